import { expect, test } from 'vitest';
import { widenedByField } from './on-demand.ts';
import { resource, stackOf, template } from './testing.ts';

async function widenedBy(properties, ...values) {
  const text = template(resource('Db', 'RDS::DBInstance', properties));
  const [before, after] = await Promise.all(values.map((Open) => stackOf(text, { values: { Open } })));
  return (await widenedByField(before, after)).get('Open')?.mayChange.map(({ property }) => property);
}

test('a field that opens a setting is marked, and one that closes it is not', async () => {
  expect(await widenedBy('PubliclyAccessible: !Ref Open', 'false', 'true')).toEqual(['PubliclyAccessible']);
  expect(await widenedBy('PubliclyAccessible: !Ref Open', 'true', 'false')).toBeUndefined();
});

test('so is a field whose condition takes a restriction away', async () =>
  expect(await widenedBy('KmsKeyId: !If [Maybe, key, !Ref AWS::NoValue]', 'true', 'false')).toEqual(['KmsKeyId']));

test('a field that is merely not known to be harmless is not', async () =>
  expect(await widenedBy('DBName: !Ref Open', 'shop', 'store')).toBeUndefined());
