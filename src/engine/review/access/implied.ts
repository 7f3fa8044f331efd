// What AWS allows or blocks where a template says nothing. Taking a line out can bring these back, and so gain access.
import { addTo } from '../../base/collections.ts';
import { own } from '../../document/tree/plain.ts';
import type { Located } from '../../query/site.ts';
import { sitesAt } from '../../query/walk.ts';
import { fixed, referenceTo, resourceNamedBy, valuesAt } from '../../query/value.ts';
import { action } from './permission.ts';
import { ENDPOINT } from './resource-policies.ts';
import { everything, only, type Statement } from './statement.ts';

type Implied = Pick<Statement, 'kind' | 'principals' | 'actions' | 'note'> & Partial<Statement>;

/** `written` holds the statements that are attached to the resource for sure. */
type Default = (located: Located, written: readonly Statement[]) => Implied[];

const PUBLIC_BLOCKS = ['BlockPublicAcls', 'BlockPublicPolicy', 'IgnorePublicAcls', 'RestrictPublicBuckets'];

const withoutPolicy =
  (principal: string, actions: string, note: string): Default =>
  ({ site }, written) =>
    written.length > 0
      ? []
      : [{ kind: 'resource', principals: only(fixed(site, principal, 'AWS')), actions: action(site, actions), note }];

const WITHOUT_SESSION_POLICY = withoutPolicy('*', '*', 'Without a session policy, it can do all that its role can.');

function outsideVpc({ site }: Located): Implied[] {
  if (sitesAt(site, 'Properties', 'VPCOptions').some(({ when }) => when.length === site.when.length)) return [];
  const note = 'Outside a VPC, no security group stands before it.';
  return [{ kind: 'network', principals: only(fixed(site, '0.0.0.0/0')), actions: action(site, 'all'), note }];
}

const DEFAULTS: Readonly<Record<string, Default>> = {
  'AWS::EC2::SecurityGroup'(group, written) {
    if (written.some(({ direction }) => direction === 'out')) return [];
    const { site } = group;
    const principals = only(fixed(site, '0.0.0.0/0'), fixed(site, '::/0'));
    const [targets, note] = [[referenceTo(group, 'GroupId')], 'A group without egress rules lets all traffic out.'];
    return [{ kind: 'network', direction: 'out', principals, actions: action(site, 'all'), targets, note }];
  },
  'AWS::S3::Bucket'({ site }) {
    const settings = sitesAt(site, 'Properties', 'PublicAccessBlockConfiguration');
    const isOn = (key: string): boolean =>
      settings.every((block) => valuesAt(block, key)[0]?.text.toLowerCase() === 'true');
    const actions = action(site, ...PUBLIC_BLOCKS.filter(isOn));
    const note = 'These settings block public access to the bucket.';
    return [
      { site: settings[0] ?? site, kind: 'resource', effect: 'Deny', principals: everything(site), actions, note },
    ];
  },
  'AWS::KMS::Key': (key, written) =>
    withoutPolicy(
      key.site.scope.stack.inputs.account || '${AWS::AccountId}',
      'kms:*',
      'A key without a policy is open to the whole account.',
    )(key, written),
  'AWS::EFS::FileSystem': withoutPolicy(
    '*',
    '*',
    'A file system without a policy lets in every client that reaches it.',
  ),
  'AWS::OpenSearchService::Domain': outsideVpc,
  'AWS::Elasticsearch::Domain': outsideVpc,
  'AWS::Transfer::User': WITHOUT_SESSION_POLICY,
  'AWS::EKS::PodIdentityAssociation': WITHOUT_SESSION_POLICY,
  'AWS::RolesAnywhere::Profile': WITHOUT_SESSION_POLICY,
  'AWS::ApiGateway::RestApi'(api, written) {
    // On a private API, and for callers that IAM checks, a policy gives access and does not only filter.
    const isGiving =
      valuesAt(api.site, 'Properties', 'EndpointConfiguration', 'Types').some(({ text }) => text === 'PRIVATE') ||
      written.some(({ tests }) =>
        tests.some(({ key, values }) => key === 'Authorizer' && /iam|sigv4/i.test(values[0]?.text ?? '')),
      );
    const policies = written.filter(({ channel }) => !channel);
    return isGiving
      ? []
      : withoutPolicy('*', '*', 'An API without a policy takes requests from anywhere.')(api, policies);
  },
  [ENDPOINT]: withoutPolicy('*', '*', 'An endpoint without a policy lets every request through.'),
};

export function impliedStatements(resources: Iterable<Located>, statements: readonly Statement[]): Statement[] {
  const attached = new Map<string | undefined, Statement[]>();
  for (const statement of statements)
    for (const id of statement.targets.map(resourceNamedBy)) addTo(attached, id, statement);
  return [...resources].flatMap((located) => {
    const { id, type, site } = located;
    const written = (attached.get(id) ?? []).filter((statement) => statement.site.when.length <= site.when.length);
    const common = { site, resource: id, targets: [referenceTo(located, 'Arn')], tests: [], isImplied: true };
    return (own(DEFAULTS, type)?.(located, written) ?? []).map((implied): Statement => ({
      ...common,
      effect: 'Allow',
      ...implied,
    }));
  });
}
