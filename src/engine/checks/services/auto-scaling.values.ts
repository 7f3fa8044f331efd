// What the two services that scale demand of values, beyond their schemas.
import type { Settings } from '../../query/settings.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  exactlyOne,
  excludes,
  from,
  inRegion,
  items,
  matches,
  needs,
  oneOf,
  ordered,
  range,
  spelling,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { is, isOtherThan, some } from './tests.ts';

const HOOK: Fact[] = [
  ...range('HeartbeatTimeout', 30, 7200),

  ...needs('NotificationTargetARN', 'RoleARN'),
  ...about(
    'RoleARN',
    (it, on) => !it.has(on) && /^AWS::S[NQ]S::/.test(it.target('NotificationTargetARN')?.type ?? ''),
    'A topic or a queue is notified with a role',
  ),
  ...about(
    'NotificationTargetARN',
    (it, on) => it.follow(on, 'AWS::SQS::Queue').isOn('FifoQueue'),
    'A hook cannot notify a FIFO queue',
  ),
];

const TRACKING: Fact[] = [
  ...exactlyOne('PredefinedMetricSpecification CustomizedMetricSpecification'),
  ...about('TargetValue', (it, on) => it.number(on) <= 0, 'It has to be more than 0'),
  ...range('TargetValue', 0, 100, 'PredefinedMetricSpecification.PredefinedMetricType=*Average*Utilization'),
  ...within('PredefinedMetricSpecification', excludes('ResourceLabel', 'PredefinedMetricType!=ALB*')),
  ...within(
    'CustomizedMetricSpecification',
    needs('MetricName Namespace Statistic', '!Metrics'),
    excludes('MetricName Namespace Statistic Dimensions', 'Metrics'),
    unique('Metrics', 'Id'),
    about(
      'Metrics',
      (it, on) => it.has(on) && it.items(on).filter((one) => one.isOn('ReturnData', true)).length !== 1,
      'Exactly one of them returns data',
    ),
    within('Metrics.*', exactlyOne('Expression MetricStat')),
  ),
];

const ADJUSTING: Fact[] = [
  ...excludes('MinAdjustmentMagnitude', 'AdjustmentType=ChangeInCapacity|ExactCapacity'),
  ...about(
    'StepAdjustments',
    (it, on) => some(it, on, (step) => step.number('ScalingAdjustment') < 0),
    'No step can be negative',
    'AdjustmentType=ExactCapacity',
  ),
];

/** By the start of a dimension: the form of what is scaled. */
const SCALED = [
  ['ecs:', /^service\/[^/:]+\/[^/:]+$/, 'service/CLUSTER/SERVICE'],
  ['dynamodb:table:', /^table\/[^/:]+$/, 'table/TABLE'],
  ['dynamodb:index:', /^table\/[^/:]+\/index\/[^/]+$/, 'table/TABLE/index/INDEX'],
  ['lambda:', /^function:[^:]+:[^:$]+$/, 'function:FUNCTION:ALIAS'],
  ['rds:', /^cluster:[^:]+$/, 'cluster:CLUSTER'],
] as const;

/** A field, an import or a piece of an ARN may stand for several parts of an id, where a resource's name is only one. */
const isSpelt = (it: Settings, path: string): boolean =>
  it.value(path)?.holes.every(({ source, text }) => source === 'own' && !text.includes('(')) ?? false;

const METRIC = 'TargetTrackingScalingPolicyConfiguration.PredefinedMetricSpecification.PredefinedMetricType';

/** By the start of a metric: the dimension that it scales. */
const DIMENSIONS = [
  ['ECSService', /^ecs:/],
  ['DynamoDBRead', /^dynamodb:.*:Read/],
  ['DynamoDBWrite', /^dynamodb:.*:Write/],
  ['Lambda', /^lambda:/],
  ['RDSReader', /^rds:/],
] as const;

const dimensionOf = (it: Settings): string =>
  (it.has('ScalingTargetId') ? it.follow('ScalingTargetId', 'AWS::ApplicationAutoScaling::ScalableTarget') : it).text(
    'ScalableDimension',
  );

const CRON_MAXIMA = [59, 23, 31, 12, 7];
const isCron = (text: string): boolean => {
  const fields = text.trim().split(/\s+/);
  return (
    fields.length === 5 &&
    fields.every((field, at) =>
      field
        .replaceAll(/\/\d+/g, '')
        .split(/\D+/)
        .every((part) => Number(part) <= (CRON_MAXIMA[at] ?? 0)),
    )
  );
};

/** A fixed day, so that a check gives the same result whenever it is run. */
const LONG_AGO = Date.UTC(2026, 0);

export const AUTO_SCALING_VALUES: Service = {
  agreement: {
    'AWS::ApplicationAutoScaling::ScalingPolicy': [
      ...from(
        'api',
        about(
          METRIC,
          (it) =>
            DIMENSIONS.some(
              ([start, form]) =>
                it.text(METRIC).startsWith(start) && dimensionOf(it) !== '' && !form.test(dimensionOf(it)),
            ),
          "The metric has to fit the target's ScalableDimension",
        ),
        about(
          'PolicyType',
          (it, on) =>
            is(it, on, 'StepScaling') &&
            /^(?:dynamodb|lambda|cassandra|kafka|elasticache|neptune):/.test(dimensionOf(it)),
          'This service scales only by tracking a target',
        ),
      ),
    ],
    'AWS::AutoScaling::AutoScalingGroup': [
      ...from(
        'api',
        about(
          'VPCZoneIdentifier',
          (it, on) =>
            !it.has(on) &&
            it
              .follow('LaunchConfigurationName', 'AWS::AutoScaling::LaunchConfiguration')
              .isOn('AssociatePublicIpAddress'),
          'AssociatePublicIpAddress in the launch configuration needs subnets',
        ),
      ),
    ],
    'AWS::AutoScaling::ScalingPolicy': [
      ...from(
        'api',
        about(
          'AutoScalingGroupName',
          (it, on) =>
            it.has('TargetTrackingConfiguration.PredefinedMetricSpecification.ResourceLabel') &&
            !['TargetGroupARNs', 'TrafficSources'].some((key) =>
              it.follow(on, 'AWS::AutoScaling::AutoScalingGroup').has(key),
            ),
          'To follow its requests, the group has to be attached to the target group',
        ),
      ),
    ],
  },
  inside: {
    'AWS::AutoScaling::AutoScalingGroup': [
      ...from(
        'api',
        atLeastOne('VPCZoneIdentifier AvailabilityZones AvailabilityZoneIds InstanceId'),
        atMostOne('AvailabilityZones AvailabilityZoneIds'),
        avoids('AutoScalingGroupName', /:/, 'A name has no colon'),

        range('MaxInstanceLifetime', 0, 31_536_000),
        range('MinSize HealthCheckGracePeriod Cooldown', 0),
        matches(
          'TerminationPolicies.*',
          /^(?:Default|AllocationStrategy|Oldest(?:LaunchTemplate|LaunchConfiguration|Instance)|NewestInstance|ClosestToNextInstanceHour|arn:.+)$/,
          "It is one of AWS's policies, such as OldestInstance, or a function's ARN",
        ),
        within(
          'LaunchTemplate MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification',
          avoids(
            'Version',
            /^\$(?:Latest|Default)$/,
            'CloudFormation takes a number here. Use GetAtt with LatestVersionNumber or DefaultVersionNumber',
          ),
        ),
        within(
          'MetricsCollection.*',
          oneOf('Granularity', '1Minute'),
          begins('Metrics.*', /^(?:Group|WarmPool)/, 'It is a metric of the group, such as GroupInServiceInstances'),
        ),
        within(
          'NotificationConfigurations.*',
          matches(
            'NotificationTypes.*',
            /^autoscaling:(?:EC2_INSTANCE_(?:LAUNCH|TERMINATE)(?:_ERROR)?|TEST_NOTIFICATION)$/,
            'It is a type such as autoscaling:EC2_INSTANCE_LAUNCH or autoscaling:EC2_INSTANCE_TERMINATE_ERROR',
          ),
          inRegion('TopicARN'),
        ),
        within(
          'InstanceMaintenancePolicy',

          about(
            'MaxHealthyPercentage',
            (it, on) => it.number(on) - it.number('MinHealthyPercentage') > 100,
            'It is at most 100 above MinHealthyPercentage',
          ),
        ),
        unique('LifecycleHookSpecificationList', 'LifecycleHookName'),
        within('LifecycleHookSpecificationList.*', HOOK),
        within(
          'MixedInstancesPolicy',
          about(
            'InstancesDistribution',
            (it) =>
              ['OnDemand', 'Spot'].some((kind) =>
                it.text(`InstancesDistribution.${kind}AllocationStrategy`).endsWith('prioritized'),
              ) && some(it, 'LaunchTemplate.Overrides', (one) => one.has('InstanceRequirements')),
            'Types that InstanceRequirements pick have no priority',
          ),
          within(
            'InstancesDistribution',
            range('OnDemandPercentageAboveBaseCapacity', 0, 100),
            range('SpotInstancePools', 1, 20),
            oneOf('OnDemandAllocationStrategy', 'lowest-price prioritized'),
            oneOf(
              'SpotAllocationStrategy',
              'lowest-price capacity-optimized capacity-optimized-prioritized price-capacity-optimized',
            ),
          ),
          within(
            'LaunchTemplate',
            unique('Overrides', 'InstanceType'),
            items('Overrides', 0, 40),
            about(
              'Overrides',
              (it, on) => new Set(it.known(on, (one) => one.has('WeightedCapacity'))).size > 1,
              'Either each has a WeightedCapacity, or none',
            ),
            within(
              'Overrides.*',
              atMostOne('InstanceType InstanceRequirements'),
              within(
                'InstanceRequirements',
                atMostOne('AllowedInstanceTypes ExcludedInstanceTypes'),
                within('VCpuCount MemoryMiB', ordered('Min Max')),
              ),
            ),
          ),
        ),
      ),
      ...from(
        'api',
        about(
          'DesiredCapacityType',
          (it, on) => isOtherThan(it, on, 'units') && it.has('LaunchConfigurationName'),
          'Another unit needs instance types that are picked by their attributes',
        ),
      ),
    ],
    'AWS::AutoScaling::LifecycleHook': [...from('api', HOOK)],
    'AWS::AutoScaling::ScheduledAction': [
      ...from(
        'api',
        atLeastOne('MinSize MaxSize DesiredCapacity'),
        atLeastOne('StartTime Recurrence'),
        ordered('MinSize DesiredCapacity MaxSize'),
        about(
          'Recurrence',
          (it, on) => /^[^c][^?]+$/.test(it.text(on)) && !isCron(it.text(on)),
          'It has five fields: minute, hour, day, month and day of the week',
        ),
        about(
          'EndTime',
          (it, on) => Date.parse(it.text(on)) <= Date.parse(it.text('StartTime')),
          'It has to come after StartTime',
        ),
        avoids('TimeZone', /^(?:UTC|GMT)?[+-]\d|\s/, 'It is a name such as Europe/Paris'),
      ),
      ...from(
        'reports',
        warns(
          about(
            'StartTime EndTime',
            (it, on) => Date.parse(it.text(on)) < LONG_AGO,
            'A new action cannot start or end in the past',
          ),
        ),
      ),
    ],
    'AWS::AutoScaling::ScalingPolicy': [
      ...from(
        'api',
        ADJUSTING,
        range('ScalingAdjustment', 0, Infinity, 'AdjustmentType=ExactCapacity'),
        excludes('StepAdjustments TargetTrackingConfiguration EstimatedInstanceWarmup', 'PolicyType=SimpleScaling|'),
        excludes('ScalingAdjustment TargetTrackingConfiguration', 'PolicyType=StepScaling'),

        excludes(
          'ScalingAdjustment StepAdjustments MetricAggregationType',
          'PolicyType=TargetTrackingScaling|PredictiveScaling',
        ),
        needs('PredictiveScalingConfiguration', 'PolicyType=PredictiveScaling'),
        within(
          'PredictiveScalingConfiguration',
          items('MetricSpecifications', 1, 1),
          needs('MaxCapacityBuffer', 'MaxCapacityBreachBehavior=IncreaseMaxCapacity'),
          excludes('MaxCapacityBuffer', 'MaxCapacityBreachBehavior!=IncreaseMaxCapacity'),
          range('SchedulingBufferTime', 0, 3600),
        ),
        within(
          'TargetTrackingConfiguration',
          TRACKING,
          within('PredefinedMetricSpecification', needs('ResourceLabel', 'PredefinedMetricType=ALB*')),
        ),
      ),
    ],
    'AWS::ApplicationAutoScaling::ScalableTarget': [
      ...from(
        'api',
        ...SCALED.map(([start, form, example]) =>
          about(
            'ResourceId',
            (it, on) =>
              isSpelt(it, on) && it.target(on)?.type !== 'AWS::SSM::Parameter' && !form.test(spelling(it, on)),
            `It has the form ${example}`,
            `ScalableDimension=${start}*`,
          ),
        ),
        range('MinCapacity', 1, Infinity, 'ServiceNamespace=dynamodb'),
        range('MaxCapacity', 0, 15, 'ServiceNamespace=rds'),
        unique('ScheduledActions', 'ScheduledActionName'),
        within(
          'ScheduledActions.*',
          matches(
            'Schedule',
            /^(?:at\(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\)|rate\(\d+ ?(?:minute|hour|day)s?\)|cron\(\S+(?: +\S+){4,6} *\))$/,
            'It is at(2030-01-31T08:00:00), rate(1 day), or cron(0 8 * * ? *)',
          ),
          within('ScalableTargetAction', ordered('MinCapacity MaxCapacity')),
        ),
      ),
    ],
    'AWS::ApplicationAutoScaling::ScalingPolicy': [
      ...from(
        'api',
        needs('StepScalingPolicyConfiguration', 'PolicyType=StepScaling'),
        needs('TargetTrackingScalingPolicyConfiguration', 'PolicyType=TargetTrackingScaling'),
        within('StepScalingPolicyConfiguration', ADJUSTING, needs('AdjustmentType StepAdjustments')),
        within(
          'TargetTrackingScalingPolicyConfiguration',
          TRACKING,
          range('TargetValue', 10, 90, 'PredefinedMetricSpecification.PredefinedMetricType=DynamoDB*'),
          range('TargetValue', 0.1, 0.9, 'PredefinedMetricSpecification.PredefinedMetricType=Lambda*'),
        ),
      ),
    ],
  },
};
