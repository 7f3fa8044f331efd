import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  exactlyOne,
  excludes,
  from,
  implies,
  inRegion,
  items,
  matches,
  needs,
  oneOf,
  range,
  unique,
  warns,
  within,
} from './forms.ts';
import { isClosedTo, letsIn } from './grants.ts';
import { beside, permissionsFor, queuePoliciesFor, topicPoliciesFor } from './links.ts';
import type { Service } from './model.ts';
import { sizeAt, tooLong } from './policy-size.ts';
import { assumedBy } from './roles.ts';
import { byName, is, oneOrMany, texts } from './tests.ts';

const BUCKET = 'AWS::S3::Bucket';
const FUNCTIONS = 'NotificationConfiguration.LambdaConfigurations';
const QUEUES = 'NotificationConfiguration.QueueConfigurations';
const TOPICS = 'NotificationConfiguration.TopicConfigurations';
const TESTS_AT_ONCE = 'S3 tests the destination of a notification at once.';

function notificationOf(it: Settings) {
  const filter = (name: string): string =>
    it
      .items('Filter.S3Key.Rules')
      .find((rule) => rule.text('Name').toLowerCase() === name)
      ?.text('Value') ?? '';
  return {
    event: it.text('Event').replace(/\*$/, ''),
    isAll: it.text('Event').endsWith('*'),
    prefix: filter('prefix'),
    suffix: filter('suffix'),
  };
}

function overlapping(bucket: Settings): boolean {
  const all = [FUNCTIONS, QUEUES, TOPICS].flatMap((path) => bucket.known(path, notificationOf));
  const eitherWay = <Item>(a: Item, b: Item, test: (a: Item, b: Item) => boolean): boolean => test(a, b) || test(b, a);
  return all.some((one, at) =>
    all
      .slice(0, at)
      .some(
        (other) =>
          eitherWay(one, other, (a, b) => (b.isAll ? a.event.startsWith(b.event) : a.event === b.event)) &&
          eitherWay(one.prefix, other.prefix, (a, b) => a.startsWith(b)) &&
          eitherWay(one.suffix, other.suffix, (a, b) => a.endsWith(b)),
      ),
  );
}

const isVersioned = (bucket: Settings): boolean => is(bucket, 'VersioningConfiguration.Status', 'Enabled');

const valuesOf = (it: Settings, path: string): string[] =>
  (it.has(path) ? oneOrMany(it, path) : [it.at(path)]).map((one) => one.value()?.text ?? '');
/** S3 takes a statement for public in spite of conditions on these. */
const OPEN_KEYS = /^aws:(?:Referer|UserAgent|SecureTransport)$|^s3:(?:prefix|ExistingObjectTag)/i;
const narrows = (statement: Settings): boolean =>
  statement.keys('Condition').some((operator) =>
    statement
      .entry('Condition', operator)
      .keys()
      .some((key) => !OPEN_KEYS.test(key)),
  );
const isForAnyone = (statement: Settings): boolean =>
  is(statement, 'Effect', 'Allow') &&
  !narrows(statement) &&
  (statement.at('Principal').spot?.node.kind === 'map'
    ? valuesOf(statement, 'Principal.AWS')
    : valuesOf(statement, 'Principal')
  ).includes('*');

/** `object` or `bucket`, where the text surely is the ARN of one. */
function levelOf(it: Settings): string | undefined {
  const { text = '', holes = [] } = it.value() ?? {};
  if (holes.some(({ source }) => source !== 'own')) return undefined;
  if (text.includes('/')) return 'object';
  return /^(?:\$\{[^{}]+\.Arn\}|arn:.+:s3:::[^*?]+)$/.test(text) ? 'bucket' : undefined;
}

const ACTION_LEVELS = [
  ['object', /^s3:(?:Get|Put|Delete)Object(?:Version)?(?:Acl|Tagging)?$/i],
  ['bucket', /^s3:(?:ListBucket(?:Versions)?|GetBucket(?:Acl|Location))$/i],
] as const;

const EVENT =
  /^s3:(?:ObjectCreated:(?:\*|Put|Post|Copy|CompleteMultipartUpload)|ObjectRemoved:(?:\*|Delete|DeleteMarkerCreated)|(?:Object(?!Created|Removed)[A-Z]\w+|Replication|LifecycleExpiration):[\w*]+|ReducedRedundancyLostObject|LifecycleTransition|IntelligentTiering)$/;

const tierDays = (it: Settings, tier: string): number =>
  it
    .items('Tierings')
    .find((one) => is(one, 'AccessTier', tier))
    ?.number('Days') ?? Number.NaN;

/** The name of the bucket that a policy is for, where it is written out. */
const nameOf = (policy: Settings): string =>
  policy.target('Bucket') ? policy.follow('Bucket', BUCKET).text('BucketName') : policy.text('Bucket');

/** Each permission is for the objects of a bucket, or for one of another name. */
function isForOthers(it: Settings, self: Located): boolean {
  const permissions = permissionsFor(self, it, 'Function', 's3') ?? [];
  const isOther = (permission: Located): boolean => {
    const name = /^arn:.+:s3:::(.+)$/.exec(it.of(permission).value('SourceArn')?.text ?? '')?.[1];
    return (
      !!name &&
      (name.endsWith('/*') || (/^[a-z\d.-]+$/.test(name) && ![name, ''].includes(it.of(self).text('BucketName'))))
    );
  };
  return permissions.length > 0 && permissions.every(isOther);
}

export const S3: Service = {
  order: {
    [BUCKET]: [
      {
        each: `${FUNCTIONS}.*`,
        on: 'Function',
        needs: (it, self) => permissionsFor(self, it, 'Function', 's3'),
        ifNone: 'No permission lets S3 call the function.',
        says: TESTS_AT_ONCE,
        source: 'reference',
      },
      {
        each: `${QUEUES}.*`,
        on: 'Queue',
        needs: (it, self) => queuePoliciesFor(self, it, 'Queue'),
        ifNone: 'No policy lets S3 send to the queue.',
        says: TESTS_AT_ONCE,
        source: 'reference',
      },
      {
        each: `${TOPICS}.*`,
        on: 'Topic',
        needs: (it, self) => topicPoliciesFor(self, it, 'Topic'),
        ifNone: 'No policy lets S3 publish to the topic.',
        says: TESTS_AT_ONCE,
        source: 'reference',
      },
      byName('LoggingConfiguration.DestinationBucketName', BUCKET, 'BucketName'),
    ],
    'AWS::S3::BucketPolicy': [byName('Bucket', BUCKET, 'BucketName')],
  },
  agreement: {
    [BUCKET]: [
      {
        each: `${QUEUES}.*`,
        on: 'Queue',
        when: (it) => it.follow('Queue', 'AWS::SQS::Queue').isOn('FifoQueue'),
        says: 'S3 cannot notify a FIFO queue.',
        source: 'reports',
      },
      {
        each: `${TOPICS}.*`,
        on: 'Topic',
        when: (it) => it.follow('Topic', 'AWS::SNS::Topic').isOn('FifoTopic'),
        says: 'S3 cannot notify a FIFO topic.',
        source: 'reports',
      },
      {
        each: `${QUEUES}.*`,
        on: 'Queue',
        when: (it) => is(it.follow('Queue', 'AWS::SQS::Queue'), 'KmsMasterKeyId', 'alias/aws/sqs'),
        says: "S3 cannot use AWS's own key of the queue.",
        source: 'reports',
      },
      {
        each: `${TOPICS}.*`,
        on: 'Topic',
        when: (it) => is(it.follow('Topic', 'AWS::SNS::Topic'), 'KmsMasterKeyId', 'alias/aws/sns'),
        says: "S3 cannot use AWS's own key of the topic.",
        source: 'reports',
      },
      {
        each: 'ReplicationConfiguration.Rules.*.Destination',
        on: 'Bucket',
        when: (it) => !isVersioned(it.follow('Bucket', BUCKET)),
        says: 'The destination of a replication needs versioning.',
        source: 'reports',
      },
      assumedBy('ReplicationConfiguration.Role', 's3', { isDoubtful: true }),
      ...from(
        'api',
        warns(
          about(
            'LoggingConfiguration.DestinationBucketName',
            (it, on) => it.follow(on, BUCKET).has('ObjectLockConfiguration.Rule.DefaultRetention'),
            'S3 delivers no access logs to a bucket with a default retention',
          ),
        ),
      ),
      ...from(
        'reports',
        within(`${FUNCTIONS}.*`, {
          on: 'Function',
          when: isForOthers,
          says: "The SourceArn of the function's permission has to be this bucket's ARN.",
        }),
        within(
          `${QUEUES}.*`,
          letsIn('Queue', queuePoliciesFor, 's3', 'sqs:SendMessage'),
          about(
            'Queue',
            (it, on) => isClosedTo(it.follow(on, 'AWS::SQS::Queue'), 'KmsMasterKeyId', 's3'),
            "The policy of the queue's key has to let s3.amazonaws.com use it",
          ),
        ),
        within(
          `${TOPICS}.*`,
          letsIn('Topic', topicPoliciesFor, 's3', 'sns:Publish'),
          about(
            'Topic',
            (it, on) => isClosedTo(it.follow(on, 'AWS::SNS::Topic'), 'KmsMasterKeyId', 's3'),
            "The policy of the topic's key has to let s3.amazonaws.com use it",
          ),
        ),
      ),
    ],
    'AWS::S3::BucketPolicy': [
      {
        each: 'PolicyDocument.Statement.*',
        on: 'Principal',
        when(it, self) {
          const bucket = isForAnyone(it) && it.of(self).follow('Bucket', BUCKET);
          return (
            bucket &&
            (!bucket.has('PublicAccessBlockConfiguration') ||
              bucket.isOn('PublicAccessBlockConfiguration.BlockPublicPolicy'))
          );
        },
        says: 'A new bucket refuses a public policy, unless its BlockPublicPolicy is false.',
        source: 'reports',
      },
      {
        each: 'PolicyDocument.Statement.*',
        on: 'Resource',
        when(it, self) {
          const own = it.of(self).target('Bucket');
          const others = beside(self, BUCKET).filter((one) => one !== own);
          return (
            own &&
            valuesOf(it, 'Resource').some(
              (arn) =>
                arn === '*' || others.some(({ id }) => arn.startsWith(`\${${id}.Arn}`) || arn.includes(`:::\${${id}}`)),
            )
          );
        },
        says: "A bucket's policy can only be about that bucket and its objects.",
        source: 'reports',
      },
      {
        each: 'PolicyDocument.Statement.*',
        on: 'Resource',
        when(it, self) {
          const named = valuesOf(it, 'Resource').flatMap(
            (arn) => /^arn:.+:s3:::([a-z0-9.-]+)(?:\/|$)/.exec(arn)?.[1] ?? [],
          );
          return named.some((name) => ![name, ''].includes(nameOf(it.of(self))));
        },
        says: 'It names another bucket than the one that the policy is for.',
        source: 'reports',
      },
    ],
  },
  inside: {
    [BUCKET]: [
      {
        on: 'NotificationConfiguration',
        when: overlapping,
        says: 'Two notifications of one event have prefixes and suffixes that overlap.',
        source: 'reports',
      },
      {
        on: 'AccessControl',
        when: (it) =>
          is(it, 'AccessControl', 'PublicRead', 'PublicReadWrite') &&
          it.has('OwnershipControls') &&
          (!it.has('PublicAccessBlockConfiguration') || it.isOn('PublicAccessBlockConfiguration.BlockPublicAcls')),
        says: 'A new bucket refuses a public ACL, unless its BlockPublicAcls is false.',
        source: 'reports',
      },
      {
        on: 'AccessControl',
        when: (it) =>
          !is(it, 'AccessControl', '', 'Private', 'BucketOwnerFullControl', 'BucketOwnerRead') &&
          texts(it, 'OwnershipControls.Rules', 'ObjectOwnership').includes('BucketOwnerEnforced'),
        says: 'BucketOwnerEnforced turns ACLs off.',
        source: 'reports',
      },
      ...from(
        'reference',
        implies('ReplicationConfiguration & ObjectLockEnabled!=true', 'VersioningConfiguration.Status=Enabled'),
      ),
      ...from(
        'reports',
        implies('ObjectLockConfiguration & VersioningConfiguration.Status!=Enabled', 'ObjectLockEnabled=true'),
        avoids('BucketName', /\.\.|^\d+\.\d+\.\d+\.\d+$/, 'A name has no two dots in a row, and is no IP address'),
        avoids(
          'BucketName',
          /^(?:xn--|sthree-|amzn-s3-demo-)|(?:-s3alias|--ol-s3|\.mrap|--x-s3|--table-s3)$/,
          'S3 keeps this start or end of a name for itself',
        ),
        avoids('BucketName', /\./, 'A name has no dots', 'AccelerateConfiguration.AccelerationStatus=Enabled'),
        excludes('ObjectLockEnabled', 'ObjectLockEnabled=true & VersioningConfiguration.Status=Suspended'),
        within(
          'ObjectLockConfiguration.Rule.DefaultRetention',
          exactlyOne('Days Years', '!DefaultEventHold'),
          needs('Mode'),
        ),
        range('MetadataConfiguration.JournalTableConfiguration.RecordExpiration.Days', 7),
        within(
          'IntelligentTieringConfigurations.*',
          unique('Tierings', 'AccessTier'),
          about(
            'Tierings',
            (it) => tierDays(it, 'ARCHIVE_ACCESS') >= tierDays(it, 'DEEP_ARCHIVE_ACCESS'),
            'The deep archive comes after the archive',
          ),
        ),
        within(
          'NotificationConfiguration.*.*',
          matches('Event', EVENT, 'It has to be an event of S3, such as s3:ObjectCreated:*'),
          unique('Filter.S3Key.Rules', 'Name'),
          within('Filter.S3Key.Rules.*', oneOf('Name', 'prefix suffix')),
          inRegion('Function Queue Topic'),
        ),
        within(
          'WebsiteConfiguration',
          atLeastOne('IndexDocument RedirectAllRequestsTo'),
          avoids('IndexDocument', /\//, 'It is a name without slashes'),
          within(
            'RoutingRules.*.RedirectRule',
            atMostOne('ReplaceKeyWith ReplaceKeyPrefixWith'),
            atLeastOne('HostName HttpRedirectCode Protocol ReplaceKeyPrefixWith ReplaceKeyWith'),
          ),
        ),
        within(
          'CorsConfiguration.CorsRules.*',
          avoids('AllowedOrigins.* AllowedHeaders.*', /\*.*\*/, 'It has one wildcard at most'),
          warns(avoids('ExposedHeaders.*', /\*/, 'S3 takes no wildcard here')),
        ),
        unique('ReplicationConfiguration.Rules', 'Id Priority'),
        within(
          'ReplicationConfiguration.Rules.*',
          excludes('Prefix', 'Filter'),
          warns(excludes('Priority DeleteMarkerReplication', '!Filter')),
          within('Filter', atMostOne('Prefix TagFilter And')),
          implies('Filter.TagFilter', 'DeleteMarkerReplication.Status!=Enabled'),
          implies('Filter.And.TagFilters', 'DeleteMarkerReplication.Status!=Enabled'),
          needs('Destination.EncryptionConfiguration', 'SourceSelectionCriteria.SseKmsEncryptedObjects.Status=Enabled'),
          needs('SourceSelectionCriteria', 'Destination.EncryptionConfiguration'),
          within(
            'Destination',
            begins('Bucket', /^arn:/, "It takes the bucket's ARN"),
            needs('Account', 'AccessControlTranslation'),
            needs('Metrics', 'ReplicationTime.Status=Enabled'),
            oneOf('ReplicationTime.Time.Minutes Metrics.EventThreshold.Minutes', '15'),
          ),
        ),
        items('BucketEncryption.ServerSideEncryptionConfiguration OwnershipControls.Rules', 1, 1),
        {
          each: 'ReplicationConfiguration.Rules.*.Destination',
          on: 'Bucket',
          when: (it, self) =>
            it.of(self).has('BucketName') &&
            !!it.value('Bucket')?.text.endsWith(`:::${it.of(self).value('BucketName')?.text}`),
          says: 'A bucket cannot replicate to itself.',
        },
      ),
      ...from(
        'api',
        within(
          'BucketEncryption.ServerSideEncryptionConfiguration.*.*',
          excludes('KMSMasterKeyID', 'SSEAlgorithm=AES256'),
        ),
        within('ReplicationConfiguration.Rules.*', needs('DeleteMarkerReplication', 'Filter')),
        within('WebsiteConfiguration', excludes('IndexDocument ErrorDocument RoutingRules', 'RedirectAllRequestsTo')),
      ),
    ],
    'AWS::S3::BucketPolicy': [
      {
        on: 'PolicyDocument',
        when: (_, self) => tooLong(sizeAt(self, 'PolicyDocument'), 20_480),
        says: "A bucket's policy may have 20 KB.",
        source: 'reports',
      },

      {
        each: 'PolicyDocument.Statement.*',
        on: 'Resource',
        when: (it) =>
          ACTION_LEVELS.some(
            ([level, form]) =>
              valuesOf(it, 'Action').every((action) => form.test(action)) &&
              it.has('Resource') &&
              oneOrMany(it, 'Resource').every((arn) => (levelOf(arn) ?? level) !== level),
          ),
        says: 'The actions apply to none of the resources. Those on objects need an ARN with "/*", and those on the bucket one without.',
        source: 'reports',
      },
    ],
    'AWS::S3::AccessPoint': from('reports', avoids('Name', /-s3alias$/, 'S3 keeps this end of a name for itself')),
    'AWS::S3Express::DirectoryBucket': from(
      'api',
      about(
        'BucketName',
        (it, on) => it.has(on) && !it.text(on).endsWith(`--${it.text('LocationName')}--x-s3`),
        'It ends in --ZONE--x-s3, with the zone of LocationName',
      ),
    ),
  },
};
