import { unlessEmpty } from '../draft.ts';
import {
  anything,
  check,
  either,
  integer,
  map,
  mapOf,
  oneOf,
  openRecord,
  text,
  written,
  type Shapes,
} from '../shape.ts';
import { tagList } from '../tags.ts';
import type { Unit } from '../unit.ts';

export const SIMPLE_TABLE: Shapes = {
  PointInTimeRecoverySpecification: anything,
  PrimaryKey: map,
  ProvisionedThroughput: mapOf(either(integer, map)),
  SSESpecification: map,
  TableName: text,
  Tags: map,
};

const PRIMARY_KEY = written(openRecord({ Name: written(text), Type: written(oneOf('String', 'Number', 'Binary')) }));

export function expandSimpleTable(unit: Unit): void {
  const { properties } = unit;
  const key = properties.get('PrimaryKey').ifFilled;
  const name = key ? check(key, PRIMARY_KEY).get('Name') : 'id';
  unit.become('AWS::DynamoDB::Table', {
    AttributeDefinitions: [{ AttributeName: name, AttributeType: key?.get('Type').needText().charAt(0) ?? 'S' }],
    KeySchema: [{ AttributeName: name, KeyType: 'HASH' }],
    BillingMode: properties.get('ProvisionedThroughput').isFilled ? undefined : 'PAY_PER_REQUEST',
    ...properties.pickFilled(
      'PointInTimeRecoverySpecification',
      'ProvisionedThroughput',
      'SSESpecification',
      'TableName',
    ),
    Tags: unlessEmpty(tagList(properties.get('Tags').fields)),
  });
}
