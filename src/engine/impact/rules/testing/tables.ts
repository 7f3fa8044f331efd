// Updates that try the rules in ../tables.ts.
import { change, type Case, type Cases } from './case.ts';

const index = (name: string, key = 'g', projection = 'ALL', more = '') =>
  `{IndexName: ${name}, KeySchema: [{AttributeName: ${key}, KeyType: HASH}], Projection: {ProjectionType: ${projection}}${more}}`;
const globals = (...indexes: string[]) => `GlobalSecondaryIndexes: [${indexes.join()}]`;
const locals = (...indexes: string[]) => `LocalSecondaryIndexes: [${indexes.join()}]`;
const attributes = (...pairs: string[]) =>
  `AttributeDefinitions: [${pairs.map(([name, type]) => `{AttributeName: ${name}, AttributeType: ${type}}`).join()}]`;
const expiry = (name: string, on: boolean) => `TimeToLiveSpecification: {AttributeName: ${name}, Enabled: ${on}}`;
const replicas = (...regions: string[]) => `Replicas: [${regions.map((region) => `{Region: ${region}}`).join()}]`;

const DYNAMODB: Case[] = [
  change('replace', 'KeySchema', '[{AttributeName: a, KeyType: HASH}]', '[{AttributeName: b, KeyType: HASH}]'),
  ['replace', attributes('aS'), attributes('aN')],
  ['modify', attributes('aS', 'bN'), attributes('bN', 'aS')],
  ['modify', attributes('aS'), `${attributes('aS', 'gS')}, ${globals(index('one'))}`],
  ['modify', globals(index('one'), index('two')), globals(index('two'))],
  ['refused', '', globals(index('one'), index('two'))],
  ['refused', globals(index('one')), globals(index('renamed'))],
  ['refused', globals(index('one')), globals(index('one', 'h'))],
  ['refused', globals(index('one')), globals(index('one', 'g', 'KEYS_ONLY'))],
  ['modify', globals(index('one')), globals(index('one', 'g', 'ALL', ', WarmThroughput: {ReadUnitsPerSecond: 5}'))],
  ['replace', 'TableName: a', `TableName: b, ${globals(index('one'), index('two'))}`],
  ['refused', expiry('a', true), expiry('b', true)],
  ['modify', expiry('a', false), expiry('b', true)],
  ['modify', locals(index('one'), index('two')), locals(index('two'), index('one'))],
];

export const TABLE_CASES: Cases = {
  'DynamoDB::Table': [...DYNAMODB, ['refused', '', locals(index('one'))]],
  'DynamoDB::GlobalTable': [
    ...DYNAMODB,
    ['replace', '', locals(index('one'))],
    ['modify', replicas('a'), replicas('a', 'b')],
    ['refused', replicas('a'), replicas('a', 'b', 'c')],
  ],
  'Cassandra::Table': [
    change('refused', 'RegularColumns', '[{ColumnName: a, ColumnType: int}]', '[{ColumnName: a, ColumnType: text}]'),
    change('modify', 'RegularColumns', '-', '[{ColumnName: a, ColumnType: text}]'),
  ],
  'Timestream::Table': [
    change('refused', 'Schema.CompositePartitionKey', '[{Type: DIMENSION, Name: a}]', '[{Type: DIMENSION, Name: b}]'),
    change('modify', 'Schema.CompositePartitionKey', '[{Name: a}]', '[{Name: a, EnforcementInRecord: REQUIRED}]'),
  ],
};
