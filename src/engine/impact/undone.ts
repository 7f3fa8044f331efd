// Resources that only set something on another. A new one overwrites the old, and the clean-up then takes away what both set.
import { own } from '../document/tree/plain.ts';
import type { Located } from '../query/site.ts';
import { valuesAt, type Value } from '../query/value.ts';
import { retentionOf } from '../review/retention.ts';
import { amended } from './impacts.ts';
import type { ResourceImpact } from './model.ts';
import type { Progress } from './progress.ts';

interface Setter {
  /** The properties that name what it is set on. One value in common is enough. */
  readonly on: string;
  /** The properties that tell it from others there. */
  readonly by?: string;
  readonly what: string;
}

const PEERS =
  'CidrIp CidrIpv6 SourceSecurityGroupId SourcePrefixListId DestinationSecurityGroupId DestinationPrefixListId';
const RULE: Setter = { on: 'GroupId', by: `IpProtocol FromPort ToPort ${PEERS}`, what: 'the rule' };

const SETTERS: Readonly<Record<string, Setter>> = {
  'AWS::Cognito::IdentityPoolRoleAttachment': { on: 'IdentityPoolId', what: "the pool's roles" },
  'AWS::EC2::SecurityGroupEgress': RULE,
  'AWS::EC2::SecurityGroupIngress': RULE,
  'AWS::IAM::Policy': { on: 'Roles Users Groups', by: 'PolicyName', what: 'the inline policy' },
  'AWS::IAM::UserToGroupAddition': { on: 'Users', by: 'GroupName', what: 'the membership' },
  'AWS::S3::BucketPolicy': { on: 'Bucket', what: "the bucket's policy" },
  'AWS::SecretsManager::ResourcePolicy': { on: 'SecretId', what: "the secret's policy" },
  'AWS::SecretsManager::RotationSchedule': { on: 'SecretId', what: "the secret's rotation" },
  'AWS::SNS::Subscription': { on: 'TopicArn', by: 'Protocol Endpoint', what: 'the subscription' },
  'AWS::SNS::TopicPolicy': { on: 'Topics', what: "the topic's policy" },
  'AWS::SQS::QueuePolicy': { on: 'Queues', what: "the queue's policy" },
};

const valuesOf = ({ site }: Located, keys = ''): Value[] =>
  keys.split(' ').flatMap((key) => (key ? valuesAt(site, 'Properties', key) : []));

/** What is replaced is another thing than before, although it is written alike. */
function setsTheSame(old: Located, next: Located, { on, by }: Setter, progress: Progress): boolean {
  const stays = (value: Value): boolean => progress.replacementIn(value) !== 'certain';
  const marks = (one: Located): string => JSON.stringify(valuesOf(one, by).map(({ text }) => text));
  const targets = new Set(valuesOf(old, on).map(({ text }) => text));
  return (
    marks(old) === marks(next) &&
    valuesOf(next, by).every(stays) &&
    valuesOf(next, on).some((value) => targets.has(value.text) && stays(value))
  );
}

export function withUndone(impacts: readonly ResourceImpact[], progress: Progress): ResourceImpact[] {
  const leaving = impacts.flatMap(({ id, type, verdict, name }) => {
    const old = verdict === 'remove' && own(SETTERS, type) ? progress.before.resources.get(id) : undefined;
    const deployed = old?.site.scope.stack.resources.get(String(old.site.key));
    return old && deployed && retentionOf(deployed, 'DeletionPolicy') !== 'retained' ? { old, name } : [];
  });
  return impacts.map((impact) => {
    const setter = own(SETTERS, impact.type);
    const next = setter && leaving.length > 0 ? progress.after.resources.get(impact.id) : undefined;
    const found =
      setter && next && leaving.find(({ old }) => old.type === next.type && setsTheSame(old, next, setter, progress));
    if (!found) return impact;
    const lead = impact.verdict === 'refused' ? 'If AWS lets it overwrite' : 'It overwrites';
    const message = `${lead} what ${found.name} set, ${impact.verdict === 'refused' ? '' : 'and '}the clean-up of ${found.name} then deletes ${setter.what}. Keep the logical id, or deploy DeletionPolicy: Retain on the old one first.`;
    return amended(impact, [], [{ code: 'undone', message }]);
  });
}
