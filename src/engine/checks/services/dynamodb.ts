import type { Settings } from '../../query/settings.ts';
import {
  about,
  atMostOne,
  excludes,
  from,
  implies,
  items,
  matches,
  needs,
  range,
  unique,
  warns,
  within,
} from './forms.ts';
import type { Service } from './model.ts';
import { count, forbids, is, requires, texts } from './tests.ts';

const INDEXES = 'GlobalSecondaryIndexes.* LocalSecondaryIndexes.*';
const keyOf = (it: Settings, type: string): string | undefined =>
  it
    .items('KeySchema')
    .find((one) => is(one, 'KeyType', type))
    ?.text('AttributeName');

const indexNames = (it: Settings): string[] =>
  ['Global', 'Local'].flatMap((kind) => it.known(`${kind}SecondaryIndexes`, (one) => one.value('IndexName')?.text));

function definesOthers(it: Settings): boolean {
  const keyed = [it, ...it.items('GlobalSecondaryIndexes'), ...it.items('LocalSecondaryIndexes')];
  const used = new Set(keyed.flatMap((one) => texts(one, 'KeySchema', 'AttributeName')));
  const defined = new Set(texts(it, 'AttributeDefinitions', 'AttributeName'));
  return defined.size > 0 && (used.size !== defined.size || [...used].some((name) => !defined.has(name)));
}

export const DYNAMODB: Service = {
  inside: {
    'AWS::DynamoDB::Table AWS::DynamoDB::GlobalTable': [
      {
        on: 'KeySchema',
        when: (it) =>
          it.has('KeySchema') && !['HASH', 'HASH RANGE'].includes(texts(it, 'KeySchema', 'KeyType').join(' ')),
        says: 'A key is one HASH, and then at most one RANGE.',
        source: 'api',
      },
      {
        each: INDEXES,
        on: 'KeySchema',
        when: (it) => texts(it, 'KeySchema', 'KeyType')[0] === 'RANGE',
        says: 'A key starts with its HASH.',
        source: 'api',
      },
      {
        each: 'LocalSecondaryIndexes.*',
        on: 'KeySchema',
        when: (it, self) =>
          keyOf(it, 'HASH') !== keyOf(it.of(self), 'HASH') || !keyOf(it, 'RANGE') || !keyOf(it.of(self), 'RANGE'),
        says: "A local index has the table's HASH key, and both need a RANGE key.",
        source: 'api',
      },
      ...from(
        'reports',
        unique('AttributeDefinitions', 'AttributeName'),
        within(INDEXES, needs('Projection.NonKeyAttributes', 'Projection.ProjectionType=INCLUDE')),
        within(INDEXES, excludes('Projection.NonKeyAttributes', 'Projection.ProjectionType=ALL|KEYS_ONLY')),
        about(
          'GlobalSecondaryIndexes',
          (it) => new Set(indexNames(it)).size < indexNames(it).length,
          'Each index needs a name of its own',
        ),
        matches('TableName', /.../, 'A name has at least 3 characters'),
        unique('KeySchema', 'AttributeName'),
        warns(items('GlobalSecondaryIndexes', 0, 20)),
        within(
          INDEXES,
          unique('KeySchema', 'AttributeName'),
          within('Projection', needs('ProjectionType'), items('NonKeyAttributes', 0, 20)),
        ),
        within('SSESpecification', excludes('SSEType', 'SSEEnabled=false')),
        within(
          'PointInTimeRecoverySpecification',
          excludes('RecoveryPeriodInDays', 'PointInTimeRecoveryEnabled=false'),
        ),
      ),
      ...from(
        'api',
        items('LocalSecondaryIndexes', 0, 5),
        about(
          'GlobalSecondaryIndexes',
          (it) =>
            ['Global', 'Local']
              .flatMap((kind) =>
                it.known(`${kind}SecondaryIndexes`, (one) => texts(one, 'Projection.NonKeyAttributes')),
              )
              .flat().length > 100,
          'The indexes project 100 attributes at most, in all',
        ),
        excludes('VectorIndexes', 'BillingMode=PROVISIONED|'),
      ),
      ...from('reference', within('TimeToLiveSpecification', needs('AttributeName', 'Enabled=true'))),
    ],
    'AWS::DynamoDB::Table': [
      ...requires(
        'ProvisionedThroughput',
        (it, self) => is(it.of(self), 'BillingMode', '', 'PROVISIONED') && it.of(self).has('ProvisionedThroughput'),
        'Each index of a provisioned table needs it.',
        'reports',
        'GlobalSecondaryIndexes.*',
      ),
      ...forbids(
        'ProvisionedThroughput',
        (it, self) =>
          is(it.of(self), 'BillingMode', 'PAY_PER_REQUEST') &&
          ['Read', 'Write'].some((kind) => it.number(`ProvisionedThroughput.${kind}CapacityUnits`) > 0),
        'A table that is paid per request has no provisioned throughput.',
        'api',
        ' GlobalSecondaryIndexes.*',
      ),
      ...from(
        'reports',
        within(
          ' GlobalSecondaryIndexes.*',
          range(
            'ProvisionedThroughput.ReadCapacityUnits ProvisionedThroughput.WriteCapacityUnits',
            1,
            Infinity,
            '/BillingMode=PROVISIONED|',
          ),
          excludes('OnDemandThroughput', '/BillingMode=PROVISIONED|'),
        ),
        range('WarmThroughput.ReadUnitsPerSecond', 12_000, Infinity, 'BillingMode=PAY_PER_REQUEST'),
        range('WarmThroughput.WriteUnitsPerSecond', 4000, Infinity, 'BillingMode=PAY_PER_REQUEST'),
        within('ImportSourceSpecification', excludes('InputFormatOptions', 'InputFormat!=CSV|')),
      ),
    ],
    'AWS::DynamoDB::GlobalTable': [
      ...requires(
        'StreamSpecification',
        (it) => count(it, 'Replicas') > 1 && !is(it, 'MultiRegionConsistency', 'STRONG'),
        'Several replicas need a stream.',
        'reference',
      ),
      ...from(
        'reference',
        {
          on: 'Replicas',
          when: (it, _, region) => !!region && it.has('Replicas') && !texts(it, 'Replicas', 'Region').includes(region),
          says: "One replica is in the stack's own region.",
        },
        unique('Replicas', 'Region'),
        about(
          'AttributeDefinitions',
          definesOthers,
          'It holds the attributes of the keys and indexes, and no others,',
          '!VectorIndexes',
        ),
        within(
          ' GlobalSecondaryIndexes.*',
          needs('WriteProvisionedThroughputSettings', '/BillingMode=PROVISIONED'),
          excludes('WriteProvisionedThroughputSettings', '/BillingMode=PAY_PER_REQUEST'),
          excludes('WriteOnDemandThroughputSettings', '/BillingMode=PROVISIONED'),
        ),
        within(
          'Replicas.*',
          needs('ReadProvisionedThroughputSettings', '/BillingMode=PROVISIONED & !/ReadProvisionedThroughputSettings'),
        ),
        {
          each: 'Replicas.*.GlobalSecondaryIndexes.*',
          on: 'IndexName',
          when: (it, self) => !texts(it.of(self), 'GlobalSecondaryIndexes', 'IndexName').includes(it.text('IndexName')),
          says: 'The table has no such index.',
        },
        about(
          'Replicas',
          (it) => new Set(it.known('Replicas', (one) => one.has('SSESpecification'))).size > 1,
          'Each replica has a key of its own, or none has',
        ),
        about(
          'Replicas',
          (it) => it.has('Replicas') && count(it, 'Replicas') + count(it, 'GlobalTableWitnesses') !== 3,
          'Replicas and witnesses are three in all',
          'MultiRegionConsistency=STRONG',
        ),
        implies('MultiRegionConsistency=STRONG', 'TimeToLiveSpecification.Enabled!=true & !LocalSecondaryIndexes'),
        excludes('GlobalTableWitnesses', 'MultiRegionConsistency!=STRONG'),
        within(
          'Replicas.*.ReadProvisionedThroughputSettings',
          atMostOne('ReadCapacityUnits ReadCapacityAutoScalingSettings'),
        ),
      ),
    ],
  },
};
