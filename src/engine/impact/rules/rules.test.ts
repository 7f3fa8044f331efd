import { describe, expect, test } from 'vitest';
import { loadType } from '../../resource-types/catalog.ts';
import { propertiesAlong } from '../../resource-types/property.ts';
import { forecastOf } from '../testing.ts';
import { pathsOf, RULES } from './index.ts';
import { change, database, type Case } from './testing/case.ts';
import { CACHE_CASES } from './testing/caches.ts';
import { COMPUTE_CASES } from './testing/compute.ts';
import { CONTAINER_CASES } from './testing/containers.ts';
import { FIXED_CASES } from './testing/fixed.ts';
import { MANAGEMENT_CASES } from './testing/management.ts';
import { MESSAGING_CASES } from './testing/messaging.ts';
import { NETWORK_CASES } from './testing/network.ts';
import { ONE_WAY_CASES } from './testing/one-way.ts';
import { RDS_CASES } from './testing/rds.ts';
import { SEARCH_CASES } from './testing/search.ts';
import { STORAGE_CASES } from './testing/storage.ts';
import { TABLE_CASES } from './testing/tables.ts';

const TABLES = [
  CACHE_CASES,
  COMPUTE_CASES,
  CONTAINER_CASES,
  FIXED_CASES,
  MANAGEMENT_CASES,
  MESSAGING_CASES,
  NETWORK_CASES,
  ONE_WAY_CASES,
  RDS_CASES,
  SEARCH_CASES,
  STORAGE_CASES,
  TABLE_CASES,
];

const CASES: Record<string, Case[]> = {};
for (const [name, cases] of TABLES.flatMap(Object.entries)) CASES[name] = [...(CASES[name] ?? []), ...cases];

async function impactOf(type: string, [, before, after, policy]: Case) {
  const template = (properties, updatePolicy) =>
    `Parameters: {Open: {Type: "AWS::SSM::Parameter::Value<String>", Default: /key}}
Resources:\n  It: {Type: "${type}", Properties: {${properties}}, UpdatePolicy: {${updatePolicy ?? ''}}}\n`;
  const { resources } = await forecastOf(template(before, before === after ? '' : policy), template(after, policy));
  return resources[0];
}

describe.each(Object.entries(CASES))('%s', (name, cases) => {
  const type = `AWS::${name}`;

  test.each(cases)('%s: {%s} to {%s} %s', async (...row) => expect((await impactOf(type, row)).verdict).toBe(row[0]));

  test('each rule decides a case, and leaves a neighbour alone', async () => {
    const reasons = (await Promise.all(cases.map((row) => impactOf(type, row)))).flatMap((impact) => impact.reasons);
    for (const rule of RULES[type]) {
      const covered = reasons.filter(({ property }) =>
        pathsOf(rule).some((on) => on === '*' || property.split(/[.[]/)[1] === on.split('.')[0]),
      );
      const decides = ({ message }) => message.endsWith(rule.because);
      expect(covered.some(decides), `nothing triggers ${rule.on}: ${rule.because}`).toBe(true);
      expect((rule.when ? covered : reasons).every(decides), `nothing escapes ${rule.on}: ${rule.because}`).toBe(false);
    }
  });

  test('its rules name properties that it has', async () => {
    const schema = await loadType(type);
    const has = (path: string): boolean => {
      const steps = [];
      for (const step of path.split('.')) {
        if (propertiesAlong(schema, steps).at(-1).schema.items) steps.push(0);
        steps.push(step);
      }
      return propertiesAlong(schema, steps).length === steps.length + 1;
    };
    expect(RULES[type].flatMap(pathsOf).filter((path) => path !== '*' && !has(path))).toEqual([]);
  });
});

test('every type with rules has cases', () =>
  expect(Object.keys(RULES).toSorted()).toEqual(
    Object.keys(CASES)
      .map((name) => `AWS::${name}`)
      .toSorted(),
  ));

test('a custom type goes by the rules of a custom resource', async () =>
  expect((await impactOf('Custom::Thing', change('', 'ServiceToken', 'a', 'b'))).verdict).toBe('refused'));

test.each([
  ['AWS::EC2::Volume', change('refused', 'Size', '100', '!Ref Open')],
  ['AWS::EC2::Volume', change('refused', 'Size', '100', '"{{resolve:ssm:size}}"')],
  ['AWS::RDS::DBInstance', ['refused', database('!Ref Open', '8.0'), database('!Ref Open', '8.4')]],
  [
    'AWS::ElastiCache::ReplicationGroup',
    change('replace', 'NumNodeGroups', '2', '3', '', 'UseOnlineResharding: !Ref Open'),
  ],
])('an unknown value never passes a rule of %s', async (type, row) =>
  expect(await impactOf(type, row)).toMatchObject({ verdict: 'conditional', reasons: [{ risk: row[0] }] }),
);
