import type { Draft } from './draft.ts';
import type { Field } from './field.ts';
import { legacyOrder } from './legacy-order.ts';
import type { Unit } from './unit.ts';

export const tag = (key: string, value: Draft): Draft => ({ Key: key, Value: value });

export const tagList = (tags: readonly Field[]): Draft[] => tags.map((field) => tag(field.name, field.ifSet ?? ''));

const RESERVED = ['lambda:createdBy', 'serverlessrepo:applicationId', 'serverlessrepo:semanticVersion'];

/** The tags of a function or an application: SAM's own, then the user's. */
export function markedTags(tags: Field, more: readonly Draft[] = []): Draft[] {
  const reserved = RESERVED.find((key) => tags.has(key));
  if (reserved) throw tags.get(reserved).refusal('is a tag that only SAM may set');
  return [tag('lambda:createdBy', 'SAM'), ...more, ...tagList(tags.fields)];
}

/** The keys of an API's map, in the order in which SAM walks them. */
export const walkOrder = (unit: Unit, keys: readonly string[]): readonly string[] =>
  unit.read((world) => world.usesLegacyOrder) ? legacyOrder(keys) : keys;

const TAKE_TAGS = new Set(
  [
    'ApiGateway::ApiKey',
    'ApiGateway::DomainName',
    'ApiGateway::DomainNameAccessAssociation',
    'ApiGateway::DomainNameV2',
    'ApiGateway::RestApi',
    'ApiGateway::Stage',
    'ApiGateway::UsagePlan',
    'ApiGatewayV2::DomainName',
    'ApiGatewayV2::Stage',
    'IAM::Role',
    'IoT::TopicRule',
    'Lambda::Function',
    'SNS::Topic',
    'SQS::Queue',
    'StepFunctions::StateMachine',
  ].map((type) => `AWS::${type}`),
);

/** The user's tags, where `PropagateTags` is on and there are any. */
export const propagatedTags = (properties: Field): Field | undefined =>
  properties.get('PropagateTags').isFilled ? properties.get('Tags').ifFilled : undefined;

/** Gives the tags to all that has been made and takes any. They replace what it had, SAM's own mark included. */
export function retag(unit: Unit, tags: Draft): void {
  for (const { type, properties } of unit.pending) if (TAKE_TAGS.has(type)) properties['Tags'] = tags;
}

export function propagateTags(unit: Unit): void {
  const tags = propagatedTags(unit.properties);
  if (tags) retag(unit, tagList(tags.fields));
}
