// What services refuse in a policy whose structure is sound. check-statements.ts and AWS's validator hold the structure.
import type { Json, JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { documentAt, inDocument, isPlain, isUnsure, json, listOf, mapOf, mapsIn, quoted, spelt } from './documents.ts';
import { about, atLeastOne, excludes, from, warns, within, type Fact } from './forms.ts';
import { beside } from './links.ts';
import type { Service } from './model.ts';
import { byArn, is } from './tests.ts';

type Finder = (statement: JsonObject, it: Settings) => Json[];

/** `find` gives the values of a statement that break the rule. A list that is written out is pointed at statement by statement. */
function inStatements(name: string, find: Finder, says: string): Fact[] {
  function faultIn(statements: Json | undefined, it: Settings): string | boolean {
    const [stray] = mapsIn(statements).flatMap((statement) => find(statement, it));
    return typeof stray === 'string' ? `It holds ${quoted(stray)}.` : stray !== undefined;
  }
  const isListed = (it: Settings): boolean => it.sure((one) => one.at(`${name}.Statement`).spot?.node.kind) === 'list';
  return [
    {
      each: `${name}.Statement.*`,
      on: '',
      when: (it, self) => faultIn(documentAt(it, ''), it.of(self)),
      says: `${says}.`,
    },
    ...inDocument(name, (policy, it) => !isListed(it) && faultIn(policy['Statement'], it), says),
  ];
}

const valuesOf = (statement: JsonObject, key: string): Json[] => [
  ...listOf(statement[key]),
  ...listOf(statement[`Not${key}`]),
];
const principalsOf = (statement: JsonObject, kind: string): Json[] =>
  valuesOf(statement, 'Principal').flatMap((one) => listOf(mapOf(one)[kind]));
const showing = (values: Json[], fault: RegExp): Json[] => values.filter((one) => fault.test(spelt(one)));
const wholly = (values: Json[], fault: RegExp): Json[] => showing(values.filter(isPlain), fault);

const testedBy = (statement: JsonObject, operator: RegExp): Json[] =>
  Object.entries(mapOf(statement['Condition'])).flatMap(([name, tests]) =>
    operator.test(name) ? Object.values(mapOf(tests)).flatMap(listOf) : [],
  );

const conditionKeys = (statement: JsonObject): string[] =>
  Object.values(mapOf(statement['Condition'])).flatMap((tests) => Object.keys(mapOf(tests)));

const KEYS_WITH_SERVICE = inStatements(
  'PolicyDocument',
  (one) => wholly(conditionKeys(one), /^\w+$/),
  'The key of a condition starts with its service, as in aws:SourceArn',
);

const principals = (names: string): Fact[] => [
  ...inStatements(
    names,
    (one) => [
      ...wholly(
        principalsOf(one, 'AWS'),
        /^(?!arn:|\*$|\d{12}$|A[A-Z0-9]{15,}$).|^arn:[^:]*:iam::\d*:?$|^arn:[^:]*:iam::(?:\d{1,11}|\d{13,}):/,
      ),
      ...showing(principalsOf(one, 'AWS'), /^arn:[^:]*:iam::(?:.*\*|[^:]*:(?:group|instance-profile|policy)\/)/),
    ],
    'A principal under AWS is "*", an account, or the ARN of one role or user, without wildcards',
  ),
  ...inStatements(
    names,
    (one) => [
      ...wholly(principalsOf(one, 'Service'), /^(?!.*\.(?:amazon|aws|a2z|c2s|sc2s|cloud|csp))./),
      ...showing(principalsOf(one, 'Service'), /[*, ]|^(?:stepfunctions|eventbridge|cloudwatchlogs|api-gateway)\./),
    ],
    'No service has this principal. One reads as lambda.amazonaws.com, states.amazonaws.com or events.amazonaws.com',
  ),
];

/** A resource's own policy takes the actions of its service only. */
const ownActions = (service: string): Fact[] =>
  inStatements(
    'PolicyDocument',
    (one) => wholly(valuesOf(one, 'Action'), new RegExp(`^(?!${service}:)[\\w-]+:`, 'i')),
    `This policy takes only actions of ${service}`,
  );

const IDENTITY = [
  ...KEYS_WITH_SERVICE,
  ...warns(
    inDocument(
      'PolicyDocument',
      (policy) => (policy['Version'] ?? '2008-10-17') === '2008-10-17' && JSON.stringify(policy).includes('${aws:'),
      'A policy with variables needs the Version 2012-10-17',
    ),
  ),
  ...inStatements(
    'PolicyDocument',
    (one) =>
      [one['Action'], one['Resource']].filter((list): list is Json[] => Array.isArray(list) && list.length === 0),
    'A statement needs at least one action and one resource',
  ),
  ...json('PolicyDocument'),
  ...inStatements(
    'PolicyDocument',
    (one) => wholly([...valuesOf(one, 'Action'), ...valuesOf(one, 'NotAction')], /^(?!\*$|[^:*]+:[^:]*$)./),
    'An action is written as service:Name, without a wildcard in the service',
  ),
  ...inStatements(
    'PolicyDocument',
    (one) =>
      showing(
        valuesOf(one, 'Resource'),
        /^arn:[^:]*:(?:(?:iam|route53):[^:*$]+:|s3:(?:[^:*$]+:[^:]*|:[^:*$]+):(?!access|job|storage-lens|async-request)[^:/*]+$)/,
      ),
    'The ARN of a bucket has no region and no account, and one of IAM or Route 53 has no region',
  ),
  ...inStatements(
    'PolicyDocument',
    (one) => [
      ...showing(valuesOf(one, 'Resource'), /^arn:[^:]*:[^:]*\*[^:]*:/),
      // IAM fills the missing parts with wildcards, and then refuses a name in the place of the region or the account.
      ...wholly(valuesOf(one, 'Resource'), /^arn:[^:]*:(?:(?:s3|iam|route53)::?|[^:]*:[^:]*:)(?!aws$)[a-z][^:*]*$/i),
    ],
    'An ARN has six parts, and no wildcard in its service',
  ),
  ...inStatements(
    'PolicyDocument',
    (one) =>
      [
        ...wholly(testedBy(one, /IpAddress/), /[^\da-f.:/]/i),
        ...wholly(testedBy(one, /(?:^|:)(?:Date|Numeric)/), /^[a-z]/i),
        ...wholly(testedBy(one, /(?:^|:)Arn/), /^[^:*$]+$/),
      ].filter((value) => !spelt(value).includes('${')),
    'The value of a condition has to be of the kind that its operator compares',
  ),
];

const TRUST = 'AssumeRolePolicyDocument';
const federates = (statement: JsonObject, provider: string): boolean =>
  statement['Effect'] === 'Allow' && principalsOf(statement, 'Federated').some((one) => spelt(one).endsWith(provider));

/** Anything unknown in the condition may be the test that is looked for. */
const mayTest = (statement: JsonObject, key: RegExp): boolean =>
  isUnsure(statement['Condition']) ||
  Object.values(mapOf(statement['Condition'])).some(
    (tests) => isUnsure(tests) || Object.keys(mapOf(tests)).some((name) => key.test(name)),
  );

const anyoneIn = (statement: JsonObject): Json[] =>
  statement['Effect'] === 'Allow' && !statement['Condition']
    ? showing([...valuesOf(statement, 'Principal'), ...principalsOf(statement, 'AWS')], /^\*$/)
    : [];

const TOPIC_ACTIONS =
  /^sns:(?!(?:AddPermission|RemovePermission|DeleteTopic|[GS]etTopicAttributes|ListSubscriptionsByTopic|ListTagsForResource|Publish|Receive|Subscribe|(?:Get|Put)DataProtectionPolicy|(?:Un)?TagResource)$)\w+$/i;

/** SNS gives statements without a Sid the same one. */
function sharesIds(policy: JsonObject): boolean {
  const ids = mapsIn(policy['Statement'])
    .map((one) => one['Sid'] ?? '')
    .filter(isPlain);
  return new Set(ids).size < ids.length;
}

export const POLICIES: Service = {
  order: {
    'AWS::S3::BucketPolicy AWS::SQS::QueuePolicy AWS::SNS::TopicPolicy': [
      byArn(
        'PolicyDocument.Statement.*.Principal.AWS PolicyDocument.Statement.*.Principal.AWS.*',
        /:role\/(?:.*\/)?(.+)$/,
        'AWS::IAM::Role',
        'RoleName',
      ),
    ],
  },
  inside: {
    'AWS::IAM::Policy AWS::IAM::ManagedPolicy AWS::IAM::RolePolicy AWS::IAM::UserPolicy AWS::IAM::GroupPolicy': from(
      'reports',
      IDENTITY,
    ),
    'AWS::IAM::Role AWS::IAM::User AWS::IAM::Group': from('reports', within('Policies.*', IDENTITY)),
    'AWS::IAM::Role': from(
      'reports',
      json(TRUST),
      principals(TRUST),
      inStatements(
        TRUST,
        (one) => wholly(valuesOf(one, 'Action'), /^(?!sts:|\*$)./i),
        'A trust policy takes only actions of sts',
      ),
      inStatements(
        TRUST,
        (one) => (one['Principal'] === '*' ? ['*'] : []),
        'A trust policy names the kind of its principal, as in {AWS: "*"}',
      ),
      inStatements(
        TRUST,
        (one) => (federates(one, 'cognito-identity.amazonaws.com') && !mayTest(one, /./) ? [one] : []),
        'Trust in Cognito needs a condition on the identity pool',
      ),
      inStatements(
        TRUST,
        (one) =>
          federates(one, '/token.actions.githubusercontent.com') && !mayTest(one, /githubusercontent\.com:(?!aud$)/)
            ? [one]
            : [],
        'Trust in GitHub needs a condition on the repository, such as on token.actions.githubusercontent.com:sub',
      ),
    ),
    'AWS::S3::BucketPolicy AWS::SQS::QueuePolicy AWS::SNS::TopicPolicy': from(
      'reports',
      json('PolicyDocument'),
      principals('PolicyDocument'),
    ),
    'AWS::KMS::Key': from('reports', json('KeyPolicy'), principals('KeyPolicy')),
    'AWS::ECR::Repository': from('reports', principals('RepositoryPolicyText')),
    'AWS::SecretsManager::ResourcePolicy': from(
      'reports',
      principals('ResourcePolicy'),
      inStatements(
        'ResourcePolicy',
        (one, it) => (it.isOn('BlockPublicPolicy') ? anyoneIn(one) : []),
        'BlockPublicPolicy refuses a policy that is open to anyone',
      ),
    ),
    'AWS::S3::BucketPolicy': from(
      'reports',
      ownActions('s3'),
      KEYS_WITH_SERVICE,
      inStatements(
        'PolicyDocument',
        (one) =>
          conditionKeys(one).includes('s3:prefix') &&
          listOf(one['Action']).every((action) => /^s3:(?:Get|Put|Delete)Object/.test(spelt(action)))
            ? listOf(one['Action'])
            : [],
        'A condition on s3:prefix is for listing. For objects, put the prefix into the Resource',
      ),
      within(
        'PolicyDocument.Statement.*.Principal',
        about(
          'CanonicalUser',
          (it, on) =>
            it.target(on)?.type.startsWith('AWS::CloudFront::') && !it.value(on)?.text.endsWith('.S3CanonicalUserId}'),
          'It takes the S3CanonicalUserId of an origin access identity',
        ),
        {
          on: 'AWS',
          when: (it, self) =>
            beside(self, 'AWS::CloudFront::OriginAccessControl').some(({ id }) =>
              it.value('AWS')?.holes.some(({ resource }) => resource === id),
            ),
          says: 'An origin access control is no identity. Name the service cloudfront.amazonaws.com.',
        },
      ),
      inStatements(
        'PolicyDocument',
        (one) =>
          wholly(
            valuesOf(one, 'Action'),
            /^s3:(?:ListAllMyBuckets|CreateBucket|ListObjects(?:V2)?|ListBuckets|HeadObject|CopyObject|DeleteObjects|ListMultipartUploads|(?:Create|Complete)MultipartUpload|UploadPart)$/i,
          ),
        "A bucket's policy has no such action",
      ),
    ),
    'AWS::SQS::QueuePolicy': from(
      'reports',
      warns(ownActions('sqs')),
      warns(
        inStatements(
          'PolicyDocument',
          (one) => (listOf(one['Resource']).length > 1 ? [one] : []),
          "A statement of a queue's policy has one resource",
        ),
      ),
    ),
    'AWS::SNS::TopicPolicy AWS::SNS::TopicInlinePolicy': from(
      'reports',
      ownActions('sns'),
      inStatements(
        'PolicyDocument',
        (one) => wholly(valuesOf(one, 'Action'), TOPIC_ACTIONS),
        "A topic's policy takes only actions on one topic",
      ),
      inDocument('PolicyDocument', sharesIds, "Each statement of a topic's policy needs a Sid of its own"),
    ),
    'AWS::DynamoDB::Table': from(
      'reports',
      within('ResourcePolicy.PolicyDocument.Statement.*', atLeastOne('Principal NotPrincipal')),
    ),
    'AWS::Events::EventBusPolicy': from(
      'reports',
      within('Statement', atLeastOne('Principal NotPrincipal')),
      excludes('Action Principal Condition', 'Statement'),
    ),
    'AWS::Logs::ResourcePolicy': from('reports', json('PolicyDocument')),
    'AWS::OpenSearchServerless::SecurityPolicy AWS::OpenSearchServerless::AccessPolicy': from('api', json('Policy')),
    'AWS::OpenSearchService::Domain AWS::Elasticsearch::Domain': from(
      'reports',
      inStatements(
        'AccessPolicies',
        (one, it) => (it.has('VPCOptions') ? testedBy(one, /IpAddress/) : []),
        'A domain in a VPC takes no policy on IP addresses',
      ),
      inStatements(
        'AccessPolicies',
        (one, it) => (!it.has('VPCOptions') && !it.isOn('AdvancedSecurityOptions.Enabled') ? anyoneIn(one) : []),
        'A public domain that is open to anyone needs AdvancedSecurityOptions',
      ),
    ),
    'AWS::Organizations::Policy': from(
      'api',
      json('Content'),
      inStatements(
        'Content',
        (one, it) => (is(it, 'Type', 'SERVICE_CONTROL_POLICY') ? valuesOf(one, 'Principal') : []),
        'A service control policy has no principal',
      ),
    ),
  },
};
