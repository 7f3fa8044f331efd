// `Auth.ResourcePolicy`: lists of accounts, addresses and networks become the statements of a REST API's policy.
import { sub, unlessEmpty, type Draft, type Drafts } from '../draft.ts';
import type { Field } from '../field.ts';
import { allow, POLICY_VERSION } from '../iam/statements.ts';
import { legacyOrder } from '../legacy-order.ts';
import { check, either, list, listOf, literal, map, text } from '../shape.ts';
import { ANY_METHOD, methodKey, withWildcards, type Definition } from './definition.ts';

const POLICY = 'x-amazon-apigateway-policy';

/** SAM copies the document several times before it lists paths and methods. */
const COPIES = 5;

const ACCOUNT_LISTS = { AwsAccountWhitelist: 'Allow', AwsAccountBlacklist: 'Deny' };

function addresses(field: Field): Drafts | undefined {
  return field.isFilled ? { 'aws:SourceIp': field.oneOrMany } : undefined;
}

function networks(policy: Field, suffix: string): Drafts | undefined {
  const { items } = check(policy.get(`SourceVpc${suffix}`), literal(listOf(literal(text))));
  const ofKind = (kind: string): Draft =>
    unlessEmpty([
      ...items.filter((item) => item.text?.startsWith(`${kind.toLowerCase()}-`)),
      ...check(policy.get(`Intrinsic${kind}${suffix}`), literal(list)).items,
    ]);
  return unlessEmpty({ 'aws:SourceVpc': ofKind('Vpc'), 'aws:SourceVpce': ofKind('Vpce') });
}

/** By operator, the conditions under which a call is denied. */
const denials = (policy: Field): Drafts => ({
  NotIpAddress: addresses(policy.get('IpRangeWhitelist')),
  IpAddress: addresses(policy.get('IpRangeBlacklist')),
  StringEquals: networks(policy, 'Blacklist'),
  StringNotEquals: networks(policy, 'Whitelist'),
});

function methodArns(definition: Definition, path: string, stage: Draft): Draft[] {
  return definition
    .pathItems(path)
    .flatMap((item) => legacyOrder(item.keys, COPIES))
    .map((method) => (methodKey(method) === ANY_METHOD ? '*' : method.toUpperCase()))
    .map((verb) => sub(`execute-api:/\${__Stage__}/${verb}${withWildcards(path, 'Api')}`, { __Stage__: stage }));
}

/** For one path, or else for all. */
export function addResourcePolicy(
  definition: Definition,
  policy: Field,
  onlyPath: string | undefined,
  stage: Draft,
): void {
  if (!policy.isFilled) return;
  const statements = definition.get(POLICY, 'Statement');
  const isFirst = (): boolean => !definition.latest(statements).isSet;
  for (const path of onlyPath === undefined ? legacyOrder(definition.paths, COPIES) : [onlyPath]) {
    definition.putIfAbsent(definition.get(POLICY), {});
    const invoke = allow('execute-api:Invoke', methodArns(definition, path, stage));
    for (const [key, effect] of Object.entries(ACCOUNT_LISTS)) {
      if (!policy.get(key).isFilled) continue;
      const accounts = check(policy.get(key), literal(either(list, map))).oneOrMany;
      const statement = { ...invoke, Effect: effect, Principal: { AWS: accounts } };
      definition.put(statements, isFirst() ? statement : [...definition.latest(statements).oneOrMany, statement]);
    }
    for (const [operator, keys] of Object.entries(denials(policy))) {
      if (!keys) continue;
      definition.include(statements, { ...invoke, Principal: '*' });
      definition.include(statements, { ...invoke, Effect: 'Deny', Principal: '*', Condition: { [operator]: keys } });
    }
  }
  const custom = policy.get('CustomStatements').ifFilled;
  if (custom && isFirst()) definition.put(statements, custom);
  else for (const statement of custom?.oneOrMany ?? []) definition.include(statements, statement);
  if (!isFirst()) definition.put(definition.get(POLICY, 'Version'), POLICY_VERSION);
}
