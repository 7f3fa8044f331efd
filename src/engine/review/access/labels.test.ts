import { expect, test } from 'vitest';
import { isKnownName } from '../../../build/known-words.ts';
import { loadType } from '../../resource-types/catalog.ts';
import { exceptionsOf } from './exceptions.ts';
import { labelOf } from './labels.ts';

/** The bearing of a property that a later release of AWS's data adds, inside something that is harmless. */
async function bearingOfNew(typeName, key, type) {
  const known = await loadType(typeName);
  const later = {
    ...known,
    properties: { ...known.properties, [key]: { type, unlabelled: !isKnownName(key) || undefined } },
  };
  return labelOf(later, exceptionsOf(typeName), { bearing: 'plain', schema: later }, [key]).bearing;
}

test.each([
  ['AWS::SQS::Queue', 'Doorway', 'string'],
  ['AWS::SQS::Queue', 'DoorwayTimeout', 'integer'],
  ['AWS::SQS::Queue', 'ScalingDoorway', 'boolean'],
  ['AWS::IAM::Role', 'Doorway', 'string'],
])("a name that is new in AWS's data is not taken as harmless: %s %s", async (...property) =>
  expect(await bearingOfNew(...property)).toBe('unlabelled'),
);

test('one that is made of words known to be harmless is', async () =>
  expect(await bearingOfNew('AWS::SQS::Queue', 'RetryTimeout', 'integer')).toBe('plain'));

test('the mark reaches the data', async () => {
  const { properties } = await loadType('AWS::AppSync::GraphQLApi');
  expect([properties.IntrospectionConfig.unlabelled, properties.XrayEnabled.unlabelled]).toEqual([true, undefined]);
});
