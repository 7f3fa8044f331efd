import type { Settings } from '../../query/settings.ts';
import { about, from, warns, within, type Fact } from './forms.ts';
import { beside, having, namedIn, usersOf } from './links.ts';
import type { OrderRule, Rule, Service } from './model.ts';
import { hasGroupInNewVpc, inOneVpc, SUBNETS_AND_GROUPS, zoneOf, zonesDiffer, zoneText } from './placement.ts';
import { assumedBy, triesAction } from './roles.ts';
import { byName, count, demands, forbids, is, isOtherThan, requires, some, texts } from './tests.ts';

const TARGET = 'AWS::ApplicationAutoScaling::ScalableTarget';

/** The types that are scaled, each with the start of its `ResourceId` and the property that names it. */
const SCALED = [
  ['AWS::ECS::Service', /^service\/[^/]+\/(.+)$/, 'ServiceName'],
  ['AWS::DynamoDB::Table', /^table\/([^/]+)/, 'TableName'],
  ['AWS::RDS::DBCluster', /^cluster:(.+)$/, 'DBClusterIdentifier'],
  ['AWS::Lambda::Alias', /^function:.+:([^:]+)$/, 'Name'],
] as const;

function stepsFault(it: Settings): string | undefined {
  const bound = (step: Settings, key: string, open: number): number => (step.has(key) ? step.number(key) : open);
  const steps = it
    .items('StepAdjustments')
    .map(
      (step) =>
        [
          bound(step, 'MetricIntervalLowerBound', -Infinity),
          bound(step, 'MetricIntervalUpperBound', Infinity),
        ] as const,
    )
    .toSorted(([a], [b]) => (a < b ? -1 : Number(a > b)));
  if (steps.some(([low, high]) => low >= high || (low === -Infinity && high === Infinity)))
    return 'A step has no range.';
  if (steps.some(([low], at) => at > 0 && low !== steps[at - 1]?.[1])) return 'Two steps overlap, or leave a gap.';
  const [low = 0, high = 0] = [steps[0]?.[0], steps.at(-1)?.[1]];
  return (low < 0 && low > -Infinity) || (high > 0 && high < Infinity) ? 'The outermost step has an end.' : undefined;
}

const STEPS: Rule = {
  on: 'StepAdjustments',
  when: stepsFault,
  says: 'Steps follow each other, and the last is open.',
  source: 'api',
};

const notifies = (type: string) => (it: Settings) =>
  it.target('NotificationTargetARN')?.type === type && ([it, 'RoleARN'] as const);

const GROUP = 'AWS::AutoScaling::AutoScalingGroup';
const MIXED = 'MixedInstancesPolicy.LaunchTemplate';

const launchOf = (group: Settings): Settings =>
  group
    .follow(
      `${group.has(MIXED) ? `${MIXED}.LaunchTemplateSpecification` : 'LaunchTemplate'}.LaunchTemplateId`,
      'AWS::EC2::LaunchTemplate',
    )
    .at('LaunchTemplateData');

/** A fault of the launch template that a group names, which EC2 stores without a word. */
const launching = (isFaulty: (launch: Settings, group: Settings) => boolean, says: string): Fact[] =>
  ['LaunchTemplate', 'MixedInstancesPolicy'].flatMap((on) =>
    about(on, (it) => it.has(on) && isFaulty(launchOf(it), it), says),
  );

const countsRequests = (each: string): OrderRule => ({
  each: `${each}.PredefinedMetricSpecification`,
  on: 'ResourceLabel',
  needs: (it, self) =>
    namedIn(self, it, 'ResourceLabel', 'AWS::ElasticLoadBalancingV2::TargetGroup').flatMap((group) =>
      ['Listener', 'ListenerRule'].flatMap((type) => usersOf(group, `AWS::ElasticLoadBalancingV2::${type}`)),
    ),
  says: 'The metric exists only once a listener forwards to the target group.',
  source: 'reports',
});

const LABEL = about(
  'ResourceLabel',
  (it, on) =>
    it.has(on) &&
    (it.target(on) !== undefined ||
      (/^\$\{\w+\}\/\$\{\w+\}$/.test(it.value(on)?.text ?? '') &&
        it.value(on)?.holes.every(({ resource, source }) => resource && source === 'own'))),
  "It is the balancer's LoadBalancerFullName and the group's TargetGroupFullName, with a slash between",
);

export const AUTO_SCALING: Service = {
  order: {
    'AWS::AutoScaling::LifecycleHook': [
      triesAction('NotificationTargetARN', 'sqs:SendMessage', notifies('AWS::SQS::Queue')),
      triesAction('NotificationTargetARN', 'sns:Publish', notifies('AWS::SNS::Topic')),
    ],
    [TARGET]: [
      {
        on: 'ResourceId',
        needs: (it, self) =>
          SCALED.flatMap(([type, form, key]) =>
            having(self, type, key, form.exec(it.value('ResourceId')?.text ?? '')?.[1]),
          ),
        says: 'What is scaled is named as text, and has to exist.',
        source: 'reference',
      },
    ],
    'AWS::ApplicationAutoScaling::ScalingPolicy': [
      {
        on: 'ResourceId',
        needs: (it, self) => having(self, TARGET, 'ResourceId', it.value('ResourceId')?.text),
        says: 'A policy needs its scalable target to be registered.',
        source: 'api',
      },
      countsRequests('TargetTrackingScalingPolicyConfiguration'),
    ],
    'AWS::AutoScaling::ScalingPolicy': [
      byName('AutoScalingGroupName', 'AWS::AutoScaling::AutoScalingGroup', 'AutoScalingGroupName'),
      countsRequests('TargetTrackingConfiguration'),
    ],
    'AWS::AutoScaling::AutoScalingGroup': [
      byName('LaunchTemplate.LaunchTemplateName', 'AWS::EC2::LaunchTemplate', 'LaunchTemplateName'),
    ],
  },
  agreement: {
    'AWS::AutoScaling::ScalingPolicy': [
      {
        on: 'PolicyType',
        when(it) {
          const group =
            is(it, 'PolicyType', 'TargetTrackingScaling') &&
            it.follow('AutoScalingGroupName', 'AWS::AutoScaling::AutoScalingGroup');
          return group && group.number('MinSize') === group.number('MaxSize');
        },
        says: 'The group cannot follow a target, because its MinSize is its MaxSize.',
        source: 'service',
        isDoubtful: true,
      },
    ],
    'AWS::AutoScaling::LifecycleHook': [assumedBy('RoleARN', 'autoscaling')],
    [TARGET]: [
      {
        on: 'ResourceId',
        when(it, self) {
          const table = beside(self, 'AWS::DynamoDB::Table').find(({ id }) =>
            `${it.value('ResourceId')?.text}/`.startsWith(`table/\${${id}}/`),
          );
          return table && is(it.of(table), 'BillingMode', 'PAY_PER_REQUEST');
        },
        says: 'A table that is paid per request cannot be scaled.',
        source: 'reports',
      },
      {
        on: 'ResourceId',
        when(it, self) {
          const [, id, index] =
            /^table\/\$\{([^}]+)\}\/index\/([\w.-]+)$/.exec(it.value('ResourceId')?.text ?? '') ?? [];
          const table = beside(self, 'AWS::DynamoDB::Table').find((one) => one.id === id);
          return table && !texts(it.of(table), 'GlobalSecondaryIndexes', 'IndexName').includes(index ?? '');
        },
        says: 'The table has no global index of this name.',
        source: 'reports',
      },
    ],
    'AWS::AutoScaling::AutoScalingGroup': [
      {
        on: 'AvailabilityZones',
        when: (it) =>
          it.has('AvailabilityZones') &&
          some(it, 'VPCZoneIdentifier', (subnet) =>
            it.items('AvailabilityZones').every((zone) => zonesDiffer(zoneText(zone.value()), zoneOf(subnet))),
          ),
        says: 'The subnets have to be in these zones.',
        source: 'api',
      },

      {
        on: 'PlacementGroup',
        when: (it) =>
          is(it.follow('PlacementGroup', 'AWS::EC2::PlacementGroup'), 'Strategy', 'cluster') &&
          (count(it, 'AvailabilityZones') > 1 ||
            it
              .known('VPCZoneIdentifier', (subnet) => zoneOf(subnet))
              .some((zone, _, [first]) => zonesDiffer(zone, first))),
        says: 'A placement group of the Strategy cluster lies in one zone.',
        source: 'api',
        isDoubtful: true,
      },
      {
        each: 'LoadBalancerNames.*',
        on: '',
        when: (it) => it.target()?.type.startsWith('AWS::ElasticLoadBalancingV2::'),
        says: 'It is for classic balancers. Put a target group into TargetGroupARNs.',
        source: 'reports',
      },
      inOneVpc('TargetGroupARNs.* VPCZoneIdentifier.*', 'The subnets and target groups have to be in one VPC.'),
      inOneVpc('LaunchTemplate.LaunchTemplateId LaunchConfigurationName VPCZoneIdentifier.*', SUBNETS_AND_GROUPS),
      {
        each: 'TargetGroupARNs.*',
        on: '',
        when: (it) => isOtherThan(it.follow('', 'AWS::ElasticLoadBalancingV2::TargetGroup'), 'TargetType', 'instance'),
        says: 'A group of instances needs target groups of the TargetType instance.',
        source: 'reports',
      },
      ...from(
        'reports',
        launching(
          (launch, group) => !launch.has('ImageId') && !group.has(`${MIXED}.Overrides`),
          'A group needs a launch template that names an image',
        ),
        launching(
          (launch, group) => launch.has('SecurityGroups') && group.has('VPCZoneIdentifier'),
          'In subnets, a launch template takes SecurityGroupIds, and not SecurityGroups',
        ),
        launching(
          (launch, group) => launch.has('InstanceMarketOptions.MarketType') && group.has(MIXED),
          'With mixed instances, the launch template cannot ask for Spot itself',
        ),
        launching(
          (launch) => is(launch, 'InstanceMarketOptions.SpotOptions.SpotInstanceType', 'persistent'),
          "A group's Spot requests are one-time",
        ),
        launching(
          (launch) => some(launch, 'NetworkInterfaces', (one) => one.has('PrivateIpAddress')),
          'The instances of a group cannot have a fixed address',
        ),
        about(
          'VPCZoneIdentifier',
          (it, on) =>
            !it.has(on) &&
            it.has('AvailabilityZones') &&
            (it.has('LaunchConfigurationName')
              ? hasGroupInNewVpc(
                  it.follow('LaunchConfigurationName', 'AWS::AutoScaling::LaunchConfiguration'),
                  'SecurityGroups',
                )
              : hasGroupInNewVpc(launchOf(it), 'SecurityGroupIds')),
          'Without subnets, the instances are in the default VPC, and their security group is in another',
        ),
      ),
      ...from(
        'reports',
        warns(
          launching(
            (launch, group) =>
              launch.has('ImageId') &&
              !group.has(MIXED) &&
              !launch.has('InstanceType') &&
              !launch.has('InstanceRequirements'),
            'A group needs a launch template that names an instance type',
          ),
        ),
        launching(
          (launch) => some(launch, 'NetworkInterfaces', (one) => !one.has('DeviceIndex')),
          'Each network interface of the launch template needs its DeviceIndex',
        ),
        warns({
          on: 'MinSize',
          when: (it, self) =>
            it.whole(self).number('CreationPolicy.ResourceSignal.Count') >
              Math.max(it.number(it.has('DesiredCapacity') ? 'DesiredCapacity' : 'MinSize'), 0) &&
            !it.whole(self).has('CreationPolicy.AutoScalingCreationPolicy'),
          says: 'The CreationPolicy waits for more signals than the group starts instances.',
        }),
      ),
    ],
    'AWS::AutoScaling::ScalingPolicy AWS::ApplicationAutoScaling::ScalingPolicy': [
      ...from(
        'api',
        within(
          'TargetTrackingConfiguration.PredefinedMetricSpecification TargetTrackingScalingPolicyConfiguration.PredefinedMetricSpecification',
          LABEL,
        ),
      ),
    ],
    'AWS::AutoScaling::WarmPool': [
      ...from(
        'api',
        about(
          'AutoScalingGroupName',
          (it, on) => {
            const group = it.follow(on, GROUP);
            return group.has(MIXED)
              ? group.number('MixedInstancesPolicy.InstancesDistribution.OnDemandPercentageAboveBaseCapacity') < 100 ||
                  some(group, `${MIXED}.Overrides`, (one) => one.has('WeightedCapacity'))
              : is(launchOf(group), 'InstanceMarketOptions.MarketType', 'spot');
          },
          'A group with Spot instances or weights takes no warm pool',
        ),
      ),
    ],
  },
  inside: {
    'AWS::AutoScaling::ScheduledAction': [
      {
        on: 'Recurrence',
        when: (it) => /^cron\(|\?/.test(it.text('Recurrence')),
        says: 'It is five plain fields, without cron() and without a question mark.',
        source: 'reports',
      },
    ],
    'AWS::AutoScaling::AutoScalingGroup': [
      demands(
        'HealthCheckType',
        (text) => !/EC2\s*,|,\s*EC2/.test(text),
        'The health check EC2 cannot be combined with others.',
      ),

      {
        on: 'MaxSize',
        when: (it, self) =>
          it.whole(self).number('UpdatePolicy.AutoScalingRollingUpdate.MinInstancesInService') >=
          Math.max(it.number('MaxSize'), 1),
        says: 'It has to be more than MinInstancesInService of the UpdatePolicy, or a rolling update fails.',
        source: 'reference',
        isDoubtful: true,
      },

      {
        on: 'DesiredCapacity',
        when: (it) =>
          it.number('DesiredCapacity') < it.number('MinSize') || it.number('DesiredCapacity') > it.number('MaxSize'),
        says: 'It has to lie between MinSize and MaxSize.',
        source: 'reports',
      },
      {
        on: 'MaxInstanceLifetime',
        when: (it) => it.number('MaxInstanceLifetime') > 0 && it.number('MaxInstanceLifetime') < 86_400,
        says: 'It is 0, or at least a day: 86,400 seconds.',
        source: 'api',
      },
      ...forbids(
        'SpotInstancePools',
        (it) => isOtherThan(it, 'SpotAllocationStrategy', 'lowest-price'),
        'It is for the strategy lowest-price.',
        'api',
        'MixedInstancesPolicy.InstancesDistribution',
      ),
    ],
    'AWS::AutoScaling::ScalingPolicy': [
      ...requires(
        'AdjustmentType ScalingAdjustment',
        (it) => is(it, 'PolicyType', '', 'SimpleScaling'),
        'A simple policy, which is the default, needs it.',
        'api',
      ),
      ...requires(
        'AdjustmentType StepAdjustments',
        (it) => is(it, 'PolicyType', 'StepScaling'),
        'A step policy needs it.',
        'api',
      ),
      ...requires(
        'TargetTrackingConfiguration',
        (it) => is(it, 'PolicyType', 'TargetTrackingScaling'),
        'A policy that tracks a target needs it.',
        'api',
      ),
      STEPS,
    ],
    [TARGET]: [
      {
        on: 'MinCapacity',
        when: (it) => it.number('MinCapacity') > it.number('MaxCapacity'),
        says: 'It cannot be more than MaxCapacity.',
        source: 'reports',
      },
      {
        on: 'ScalableDimension',
        when: (it) =>
          it.has('ScalableDimension') &&
          it.has('ServiceNamespace') &&
          !it.text('ScalableDimension').startsWith(`${it.text('ServiceNamespace')}:`),
        says: 'It has to start with the ServiceNamespace.',
        source: 'reports',
      },
      {
        on: 'ResourceId',
        when: (it, self) =>
          beside(self, 'AWS::ECS::Service').some(({ id }) => it.value('ResourceId')?.text.endsWith(`/\${${id}}`)),
        says: 'A Ref to a service gives its ARN. Use GetAtt with Name.',
        source: 'reports',
      },
    ],
    'AWS::ApplicationAutoScaling::ScalingPolicy': [
      { ...STEPS, each: 'StepScalingPolicyConfiguration' },
      ...requires(
        'ResourceLabel',
        (it) => is(it, 'PredefinedMetricType', 'ALBRequestCountPerTarget'),
        'This metric needs the label of a target group.',
        'reports',
        'TargetTrackingScalingPolicyConfiguration.PredefinedMetricSpecification',
      ),
    ],
  },
};
