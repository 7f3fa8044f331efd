import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { readsStream } from './arns.ts';
import { about, from, within, type Fact } from './forms.ts';
import { serviceAt } from './lambda.values.ts';
import { beside, isStillEmpty, madeWith, textsOf, usersOf } from './links.ts';
import type { OrderRule, Rule, Service } from './model.ts';
import { inOneVpc, SUBNETS_AND_GROUPS, zoneOf, zonesDiffer } from './placement.ts';
import { assumedBy, triesAction } from './roles.ts';
import { byName, forbids, is, isOtherThan, requires, some } from './tests.ts';

const FUNCTION = 'AWS::Lambda::Function';
const MAPPING = 'AWS::Lambda::EventSourceMapping';

const reads =
  (...services: string[]): Rule['when'] =>
  (it) =>
    services.includes(serviceAt(it, 'EventSourceArn') ?? '');

/** Through an alias or a version too. */
function functionOf(it: Settings): Settings {
  const target = it.target('FunctionName');
  return target && target.type !== FUNCTION && target.type.startsWith('AWS::Lambda::')
    ? it.of(target).follow('FunctionName', FUNCTION)
    : it.follow('FunctionName', FUNCTION);
}

const roleFor = (service: string) => (it: Settings, self: Located) =>
  reads(service)(it, self) === true && ([functionOf(it), 'Role'] as const);
const deadLetters = (service: string) => (it: Settings) =>
  serviceAt(it, 'DeadLetterConfig.TargetArn') === service && ([it, 'Role'] as const);

const POLLING = [
  'sqs:ReceiveMessage',
  'sqs:DeleteMessage',
  'sqs:GetQueueAttributes',
  'kinesis:GetRecords',
  'kinesis:GetShardIterator',
  'dynamodb:GetRecords',
  'dynamodb:GetShardIterator',
  'dynamodb:DescribeStream',
];

const sendsTo = (on: string): OrderRule[] =>
  ['sqs:SendMessage', 'sns:Publish', 'lambda:InvokeFunction', 'events:PutEvents'].map((action) =>
    triesAction(on, action, (it) => action.startsWith(`${serviceAt(it, on)}:`) && [functionOf(it), 'Role']),
  );

const stillEmpty = (on: string, type: string): Fact => ({
  on,
  when: (it, self) => isStillEmpty(self, it, on, type),
  says: 'This deployment makes the place that the code is in, so it is still empty.',
  isDoubtful: true,
});

function lacksMountTarget(it: Settings, self: Located): boolean {
  const disk = it.items('FileSystemConfigs')[0]?.follow('Arn', 'AWS::EFS::AccessPoint');
  const zones = usersOf(
    disk && madeWith(self, disk, 'FileSystemId', 'AWS::EFS::FileSystem'),
    'AWS::EFS::MountTarget',
  ).map((one) => zoneOf(it.of(one), 'SubnetId'));
  return (
    zones.length > 0 &&
    some(it, 'VpcConfig.SubnetIds', (subnet) => zones.every((zone) => zonesDiffer(zone, zoneOf(subnet))))
  );
}

export const LAMBDA: Service = {
  order: {
    [FUNCTION]: [
      ...['CreateNetworkInterface', 'DescribeNetworkInterfaces', 'DeleteNetworkInterface'].map((action) =>
        triesAction('VpcConfig.SubnetIds', `ec2:${action}`, (it) => [it, 'Role']),
      ),
      triesAction('DeadLetterConfig.TargetArn', 'sqs:SendMessage', deadLetters('sqs')),
      triesAction('DeadLetterConfig.TargetArn', 'sns:Publish', deadLetters('sns')),
      {
        each: 'FileSystemConfigs.*',
        on: 'Arn',
        needs: (it, self) =>
          usersOf(
            madeWith(self, it.follow('Arn', 'AWS::EFS::AccessPoint'), 'FileSystemId', 'AWS::EFS::FileSystem'),
            'AWS::EFS::MountTarget',
          ),
        needsAll: true,
        ifNone: 'The file system has no mount target.',
        says: 'A function needs the mount targets of its file system.',
        source: 'reports',
      },
    ],
    [MAPPING]: [
      ...POLLING.map((action) => triesAction('EventSourceArn', action, roleFor(action.split(':')[0] ?? ''))),
      ...sendsTo('DestinationConfig.OnFailure.Destination'),
    ],
    'AWS::Lambda::EventInvokeConfig': [
      ...sendsTo('DestinationConfig.OnFailure.Destination'),
      ...sendsTo('DestinationConfig.OnSuccess.Destination'),
      {
        on: 'Qualifier',
        needs: (it, self) =>
          usersOf(madeWith(self, it, 'FunctionName', FUNCTION), 'AWS::Lambda::Alias').filter((one) =>
            textsOf(one, 'Name').includes(it.text('Qualifier')),
          ),
        says: 'The alias is named as text, and has to exist.',
        source: 'api',
      },
    ],
    [`AWS::Lambda::Permission ${MAPPING} AWS::Lambda::Version AWS::Lambda::Alias`]: [
      byName('FunctionName', FUNCTION, 'FunctionName'),
    ],
    'AWS::Lambda::Url': [
      {
        on: 'Qualifier',
        needs: (it, self) =>
          usersOf(madeWith(self, it, 'TargetFunctionArn', FUNCTION), 'AWS::Lambda::Alias').filter((one) =>
            textsOf(one, 'Name').includes(it.text('Qualifier')),
          ),
        says: 'The alias is named as text, and has to exist.',
        source: 'api',
      },
    ],
    [`AWS::Lambda::Permission ${MAPPING}`]: [
      {
        on: 'FunctionName',
        needs(it, self) {
          const [, id, alias = ''] =
            /^\$\{([^.}]+)(?:\.Arn)?\}:([\w-]+)$/.exec(it.value('FunctionName')?.text ?? '') ?? [];
          return usersOf(
            beside(self, FUNCTION).find((one) => one.id === id),
            'AWS::Lambda::Alias',
          ).filter((one) => textsOf(one, 'Name').includes(alias));
        },
        says: 'The alias is named as text, and has to exist.',
        source: 'reports',
      },
    ],
  },
  agreement: {
    'AWS::Lambda::EventInvokeConfig': [
      {
        each: 'DestinationConfig.*',
        on: 'Destination',
        when: (it) => it.follow('Destination', 'AWS::SQS::Queue').isOn('FifoQueue'),
        says: 'A FIFO queue cannot be a destination.',
        source: 'reports',
      },
    ],
    'AWS::Lambda::Alias': [
      {
        on: 'FunctionVersion',
        when: (it) =>
          it.target('FunctionVersion')?.type === 'AWS::Lambda::Version' &&
          !it.value('FunctionVersion')?.text.endsWith('.Version}'),
        says: 'A Ref to a version gives its ARN. Use GetAtt with Version.',
        source: 'reference',
      },
      ...from(
        'reports',
        about(
          'FunctionVersion',
          (it, on) =>
            [it.follow(on, 'AWS::Lambda::Version').target('FunctionName'), it.target('FunctionName')].every(
              (one, _, both) => one && both[0] !== both[1],
            ),
          'It is a version of another function',
        ),
      ),
    ],
    [FUNCTION]: [
      {
        on: 'ReservedConcurrentExecutions',
        when(it, self) {
          const reserved = (one: Located): number => Number(textsOf(one, 'ReservedConcurrentExecutions')[0]) || 0;
          const sharing = it.has('ReservedConcurrentExecutions') ? beside(self, FUNCTION).filter(reserved) : [];
          return sharing.at(-1) === self && sharing.reduce((sum, one) => sum + reserved(one), 0) > 900;
        },
        says: "The functions reserve more than 900 together, which passes an account's default quota.",
        source: 'reference',
        isDoubtful: true,
      },

      assumedBy('Role', 'lambda'),
      inOneVpc('VpcConfig.SubnetIds.* VpcConfig.SecurityGroupIds.*', SUBNETS_AND_GROUPS),
      {
        on: 'DeadLetterConfig.TargetArn',
        when: (it) => it.follow('DeadLetterConfig.TargetArn', 'AWS::SQS::Queue').isOn('FifoQueue'),
        says: 'A function cannot send its dead letters to a FIFO queue.',
        source: 'reports',
      },
      ...from(
        'reports',
        stillEmpty('Code.S3Bucket', 'AWS::S3::Bucket'),
        stillEmpty('Code.ImageUri', 'AWS::ECR::Repository'),
        {
          on: 'FileSystemConfigs',
          when: lacksMountTarget,
          says: "The file system needs a mount target in the zone of each of the function's subnets.",
        },
        about(
          'VpcConfig.SubnetIds',
          (it, on) =>
            some(it, on, (one) =>
              is(one.follow('', 'AWS::EC2::Subnet').follow('VpcId', 'AWS::EC2::VPC'), 'InstanceTenancy', 'dedicated'),
            ),
          'A function cannot be in a VPC of dedicated tenancy',
        ),
      ),
      ...from(
        'api',
        within(
          'FileSystemConfigs.*',
          about(
            'Arn',
            (it, on) => it.target(on)?.type === 'AWS::EFS::FileSystem',
            'It takes an access point, and not the file system itself',
          ),
        ),
      ),
    ],
    [MAPPING]: [
      ...from('reference', readsStream('EventSourceArn')),
      {
        on: 'EventSourceArn',
        when(it) {
          const [visible, timeout] = [
            it.follow('EventSourceArn', 'AWS::SQS::Queue').text('VisibilityTimeout', '30'),
            functionOf(it).text('Timeout', '3'),
          ];
          return (
            Number(visible) < Number(timeout) &&
            `The queue hides a message for ${visible} seconds, and the function may run for ${timeout}.`
          );
        },
        says: "The visibility time-out cannot be shorter than the function's.",
        extends: 'aws-E3505',
        source: 'reports',
      },
      {
        on: 'MaximumBatchingWindowInSeconds',
        when: (it) =>
          it.number('MaximumBatchingWindowInSeconds') > 0 &&
          it.follow('EventSourceArn', 'AWS::SQS::Queue').isOn('FifoQueue'),
        says: 'A FIFO queue takes no batching window.',
        source: 'reports',
      },
      ...from(
        'reports',
        about(
          'ScalingConfig.MaximumConcurrency',
          (it, on) =>
            it.number(on) > functionOf(it).number('ReservedConcurrentExecutions') &&
            functionOf(it).number('ReservedConcurrentExecutions') > 0,
          "It cannot be more than the function's reserved concurrency",
        ),
      ),
    ],
    'AWS::Lambda::Alias AWS::Lambda::Version': [
      {
        on: 'ProvisionedConcurrencyConfig',
        when: (it) =>
          it.number('ProvisionedConcurrencyConfig.ProvisionedConcurrentExecutions') >
          functionOf(it).number('ReservedConcurrentExecutions'),
        says: "It cannot be more than the function's reserved concurrency.",
        source: 'reports',
      },
      ...forbids(
        'ProvisionedConcurrencyConfig',
        (it) => is(functionOf(it), 'SnapStart.ApplyOn', 'PublishedVersions'),
        'A function with SnapStart takes no provisioned concurrency.',
        'reference',
      ),
    ],
    'AWS::Lambda::LayerVersion': [...from('reports', stillEmpty('Content.S3Bucket', 'AWS::S3::Bucket'))],
  },
  inside: {
    [MAPPING]: [
      ...requires('StartingPosition', reads('kinesis', 'dynamodb'), 'A stream needs a position to start from.', 'api'),
      ...forbids(
        'StartingPosition ParallelizationFactor MaximumRetryAttempts MaximumRecordAgeInSeconds DestinationConfig.OnFailure TumblingWindowInSeconds',
        reads('sqs'),
        'It is for streams, and not for a queue.',
        'api',
      ),
      {
        on: 'BisectBatchOnFunctionError',
        when: (it, self) => it.isOn('BisectBatchOnFunctionError') && reads('sqs')(it, self),
        says: 'It is for streams, and not for a queue.',
        source: 'api',
      },
      ...forbids('ScalingConfig.MaximumConcurrency', reads('kinesis', 'dynamodb'), 'It is for queues.', 'api'),
      {
        on: 'BatchSize',
        when: (it, self) =>
          it.number('BatchSize') > 10 && !(it.number('MaximumBatchingWindowInSeconds') > 0) && reads('sqs')(it, self),
        says: 'More than 10 messages need a MaximumBatchingWindowInSeconds.',
        source: 'api',
      },
      {
        on: 'StartingPosition',
        when: (it, self) =>
          is(it, 'StartingPosition', 'AT_TIMESTAMP') &&
          (reads('dynamodb')(it, self) || !it.has('StartingPositionTimestamp')),
        says: 'AT_TIMESTAMP needs a StartingPositionTimestamp, and is not for DynamoDB.',
        source: 'api',
      },
    ],
    [FUNCTION]: [
      {
        each: 'Environment',
        on: 'Variables',
        when: (it) =>
          new TextEncoder().encode(
            it
              .keys('Variables')
              .map((key) => key + (it.sure((one) => one.entry('Variables', key).text('')) ?? ''))
              .join(''),
          ).length > 4096,
        says: 'The variables of a function may have 4 KB in all.',
        source: 'reports',
      },
      ...forbids(
        'ApplicationLogLevel SystemLogLevel',
        (it) => is(it, 'LogFormat', 'Text'),
        'Only logs in JSON have levels.',
        'reports',
        'LoggingConfig',
      ),

      ...requires(
        'VpcConfig',
        (it) => it.has('FileSystemConfigs'),
        'A function reaches a file system through a VPC.',
        'reports',
      ),
      ...requires(
        'SecurityGroupIds',
        (it) => it.has('SubnetIds'),
        'Subnets and security groups go together.',
        'reports',
        'VpcConfig',
      ),
      ...requires(
        'SubnetIds',
        (it) => it.has('SecurityGroupIds'),
        'Subnets and security groups go together.',
        'reports',
        'VpcConfig',
      ),
      ...requires('PackageType', (it) => it.has('Code.ImageUri'), 'An image needs the PackageType Image.', 'reports'),
      ...requires(
        'Handler Runtime',
        (it) => !is(it, 'PackageType', 'Image') && it.has('Code.S3Key'),
        'Code in a zip file needs it.',
        'api',
      ),
      {
        on: 'SnapStart',
        when: (it) =>
          is(it, 'SnapStart.ApplyOn', 'PublishedVersions') &&
          (it.has('FileSystemConfigs') || it.number('EphemeralStorage.Size') > 512),
        says: 'It does not work with a file system, or with more than 512 MB of storage.',
        source: 'reference',
      },
    ],
    'AWS::Lambda::Alias': forbids(
      'ProvisionedConcurrencyConfig RoutingConfig.AdditionalVersionWeights',
      (it) => is(it, 'FunctionVersion', '$LATEST'),
      'It needs a published version.',
      'reports',
    ),
    'AWS::Lambda::Permission': forbids(
      'FunctionUrlAuthType',
      (it) => isOtherThan(it, 'Action', 'lambda:InvokeFunctionUrl'),
      'It is for the action lambda:InvokeFunctionUrl.',
      'reports',
    ),
  },
};
