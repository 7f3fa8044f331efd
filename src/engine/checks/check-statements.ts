// The statements of resource policies. AWS's validator reads those of identity and trust policies.
import { own } from '../document/tree/plain.ts';
import { disclose } from '../findings/disclose.ts';
import { excerpt } from '../base/text.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, type Node } from '../document/tree/tree.ts';
import { typeNameOf } from '../resource-types/resources.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';
import { perResource } from './per-resource.ts';
import { allAt, isOpen } from '../query/walk.ts';
import type { Spot } from '../query/site.ts';
import { unknownKeys } from './unknown-keys.ts';

/** The property that holds each type's policy, and whether its statements must name their resources. */
const POLICIES: Readonly<Record<string, { readonly property: string; readonly needsResource?: true }>> = {
  'AWS::Backup::BackupVault': { property: 'AccessPolicy' },
  'AWS::EC2::VPCEndpoint': { property: 'PolicyDocument' },
  'AWS::ECR::RegistryPolicy': { property: 'PolicyText' },
  'AWS::ECR::Repository': { property: 'RepositoryPolicyText' },
  'AWS::EFS::FileSystem': { property: 'FileSystemPolicy' },
  'AWS::Elasticsearch::Domain': { property: 'AccessPolicies' },
  'AWS::KMS::Key': { property: 'KeyPolicy', needsResource: true },
  'AWS::KMS::ReplicaKey': { property: 'KeyPolicy', needsResource: true },
  'AWS::OpenSearchService::Domain': { property: 'AccessPolicies' },
  'AWS::S3::AccessPoint': { property: 'Policy', needsResource: true },
  'AWS::S3::BucketPolicy': { property: 'PolicyDocument', needsResource: true },
  'AWS::SecretsManager::ResourcePolicy': { property: 'ResourcePolicy' },
  'AWS::SNS::TopicInlinePolicy': { property: 'PolicyDocument' },
  'AWS::SNS::TopicPolicy': { property: 'PolicyDocument' },
  'AWS::SQS::QueueInlinePolicy': { property: 'PolicyDocument' },
  'AWS::SQS::QueuePolicy': { property: 'PolicyDocument' },
};

const PAIRED = ['Principal', 'Action', 'Resource'];
const STATEMENT_KEYS = ['Sid', 'Effect', 'Condition', ...PAIRED.flatMap((key) => [key, `Not${key}`])];
const PRINCIPAL_KINDS = ['AWS', 'Service', 'Federated', 'CanonicalUser'];
const OPERATOR =
  /^(?:For(?:AllValues|AnyValue):)?(?:String(?:Not)?(?:Equals(?:IgnoreCase)?|Like)|(?:Numeric|Date)(?:(?:Not)?Equals|(?:Less|Greater)Than(?:Equals)?)|Bool|BinaryEquals|(?:Not)?IpAddress|Arn(?:Not)?(?:Equals|Like)|Null)(?:IfExists)?$/i;

const fault = ({ path }: Spot, message: string, more?: Partial<PathFinding>): PathFinding => ({
  severity: 'error',
  code: 'invalid-statement',
  message,
  path,
  ...more,
});

const known = (from: Spot, route: string): Spot[] => allAt(from, route).filter(({ node }) => !isOpen(node));

/** A single value may stand in the place of a list of them. */
const each = (from: Spot, route: string): Spot[] =>
  known(from, route).flatMap((one) => (one.node.kind === 'list' ? known(one, '*') : one));

const strangeKeys = (map: Spot, noun: string, keys: readonly string[]): PathFinding[] =>
  unknownKeys(map, keys, `${noun} has no key`, ` It has ${keys.join(', ')}.`).map((finding) => ({
    ...finding,
    code: 'invalid-statement',
  }));

const outside = (values: readonly Spot[], pattern: RegExp, says: string): PathFinding[] =>
  values
    .filter(({ node }) => !pattern.test(textOf(node) ?? ''))
    .map((one) => fault(one, `${says}, not ${disclose(one.node)}.`));

function checkStatement(statement: Spot, needsResource: boolean): PathFinding[] {
  if (statement.node.kind !== 'map')
    return [fault(statement, `A statement is a map, not ${disclose(statement.node)}.`)];
  const misspelt = strangeKeys(statement, 'A statement', STATEMENT_KEYS);
  const has = (key: string): boolean =>
    Boolean(child(statement.node, key)) || misspelt.some(({ meant }) => meant === key);
  const needed = ['Effect', 'Principal', 'Action', ...(needsResource ? ['Resource'] : [])];
  const both = (name: string): Spot[] => [...each(statement, name), ...each(statement, `Not${name}`)];
  const [named, anyone] = [
    both('Principal').filter(({ node }) => node.kind === 'map'),
    both('Principal').filter(({ node }) => node.kind !== 'map'),
  ];
  return [
    ...misspelt,
    ...needed
      .filter((key) => !has(key) && !has(`Not${key}`))
      .map((missing) => fault(statement, `A statement of this policy needs the key ${missing}.`, { missing })),
    ...PAIRED.filter((key) => child(statement.node, key) && child(statement.node, `Not${key}`)).map((key) =>
      fault(statement, `A statement takes ${key} or Not${key}, but not both.`, { names: [key, `Not${key}`] }),
    ),
    ...outside(known(statement, 'Effect'), /^(?:Allow|Deny)$/, 'Effect is Allow or Deny'),
    ...outside(both('Action'), /^\*$|:/, 'An action is written as service:Name'),
    ...outside(needsResource ? both('Resource') : [], /^(?:\*$|arn:)/, 'A resource is an ARN or "*"'),
    ...outside(anyone, /^\*$/, 'A principal is "*", or a map such as {AWS: …}'),
    ...named.flatMap((principal) => strangeKeys(principal, 'A principal', PRINCIPAL_KINDS)),
    ...known(statement, 'Condition').flatMap((condition) =>
      condition.node.kind === 'map' ? [] : fault(condition, 'Condition is a map of operators, such as StringEquals.'),
    ),
    ...known(statement, 'Condition.*')
      .filter(({ path }) => typeof path.at(-1) === 'string' && !OPERATOR.test(String(path.at(-1))))
      .map((test) =>
        fault(test, `"${excerpt(String(test.path.at(-1)))}" is not an operator of a condition.`, { onKey: true }),
      ),
  ];
}

function checkResource(resource: Node): PathFinding[] {
  const policy = own(POLICIES, typeNameOf(resource));
  const documents = policy ? known({ node: resource, path: [] }, `Properties.${policy.property}`) : [];
  // A policy that is given as JSON text is left to AWS.
  return documents
    .filter(({ node }) => node.kind === 'map')
    .flatMap((document) => [
      ...strangeKeys(document, 'A policy', ['Version', 'Id', 'Statement']),
      ...outside(
        known(document, 'Version'),
        /^20(?:08|12)-10-17$/,
        'The Version of a policy is 2012-10-17 or 2008-10-17',
      ),
      ...each(document, 'Statement').flatMap((statement) => checkStatement(statement, policy?.needsResource ?? false)),
    ]);
}

const checkAll = perResource(checkResource);

export const checkStatements = ({ root }: CheckInput): CheckReport => ({ findings: checkAll(root) });
