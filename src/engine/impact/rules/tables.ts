// DynamoDB, Keyspaces and Timestream.
import type { Settings } from '../../query/settings.ts';
import { fixedForGood, modifies, oneAtATime, refuses, replaces, takesSteps } from './forms.ts';
import type { Rule, Rules } from './model.ts';
import { differs, dropsItem, editsItem, turnover } from './predicates.ts';
import type { Test } from './update.ts';

const TTL = 'TimeToLiveSpecification';

const DYNAMODB: readonly Rule[] = [
  replaces('KeySchema', 'reference', 'Other keys need a new, empty table.'),
  replaces(
    'AttributeDefinitions',
    'reference',
    'Another type for an existing attribute needs a new, empty table.',
    (update, on) => editsItem(update, on, 'AttributeName', 'AttributeType'),
  ),
  oneAtATime(
    'GlobalSecondaryIndexes',
    'reference',
    'Only one global index can be added or removed in an update, and a renamed one counts as two. Deploy them one at a time.',
    (update, on) => turnover(update, on, 'IndexName') > 1,
  ),
  takesSteps(
    'GlobalSecondaryIndexes',
    'reference',
    "An index's keys and projection cannot change. Add an index with a new name, and remove the old one in a second update.",
    (update, on) => editsItem(update, on, 'IndexName', 'KeySchema', 'Projection'),
  ),
  modifies('GlobalSecondaryIndexes', 'reference', 'The table stays in use while an index is made, tuned or dropped.'),
  takesSteps(
    `${TTL}.AttributeName`,
    'reference',
    'The attribute cannot change while expiry is on. Switch it off in one update, and on with the new name in the next.',
    (update) =>
      update.was.isOn(`${TTL}.Enabled`) && update.is.isOn(`${TTL}.Enabled`) && differs(update, `${TTL}.AttributeName`),
  ),
];

const changesLocalIndexes: Test = (update, on) =>
  turnover(update, on, 'IndexName') > 0 || editsItem(update, on, 'IndexName', 'KeySchema', 'Projection');

const partitionKeyOf = (table: Settings): string =>
  table
    .items('Schema.CompositePartitionKey')
    .map((key) => key.print('Type') + key.print('Name'))
    .join();

export const TABLE_RULES: Rules = {
  'AWS::DynamoDB::Table': [
    ...DYNAMODB,
    refuses(
      'LocalSecondaryIndexes',
      'service',
      'Local indexes are fixed when a table is made. Use a global index, or make a new table under a new logical id.',
      changesLocalIndexes,
    ),
  ],
  'AWS::DynamoDB::GlobalTable': [
    ...DYNAMODB,
    replaces('LocalSecondaryIndexes', 'schema', 'Other local indexes need a new, empty table.', changesLocalIndexes),
    modifies('LocalSecondaryIndexes', 'service', 'The indexes only change their order.'),
    oneAtATime(
      'Replicas',
      'reference',
      'Only one replica can be added or removed in an update. Deploy them one at a time.',
      (update, on) => turnover(update, on, 'Region') > (update.is.text('MultiRegionConsistency') === 'STRONG' ? 3 : 1),
    ),
  ],
  'AWS::Cassandra::Table': [
    refuses(
      'RegularColumns',
      'service',
      'A column can be added, but neither changed nor removed. Add one with a new name.',
      (update, on) => dropsItem(update, on, 'ColumnName') || editsItem(update, on, 'ColumnName', 'ColumnType'),
    ),
    modifies('RegularColumns', 'service', 'A column is added in place.'),
  ],
  'AWS::Timestream::Table': [
    fixedForGood('Schema', 'reference', ({ was, is }) => partitionKeyOf(was) !== partitionKeyOf(is)),
  ],
};
