// Instances, Auto Scaling groups, functions and EMR clusters.
import type { Settings } from '../../query/settings.ts';
import { fixedForGood, interrupts, mayReplace, modifies, needs, noShrinking, replaces, under } from './forms.ts';
import type { Rules } from './model.ts';
import { comesOrGoes, differs, editsItem, goes, turnover } from './predicates.ts';
import type { Update } from './update.ts';

/** The only families that can start from an instance store. */
const INSTANCE_STORE_ROOT = /^(?:c1|c3|d2|i2|m1|m2|m3|r3|x1)\./;
const ARM = /^(?:a1|[a-z]+\d+g[a-z]*)\./;

/** An instance type that is not known leaves the choice to the next rule, which says what it depends on. */
const hasEbsRoot = ({ was }: Update): boolean =>
  was
    .items('BlockDeviceMappings')
    .some((device) => /^\/dev\/(?:xvda|sda1)$/.test(device.text('DeviceName')) && device.has('Ebs')) ||
  !INSTANCE_STORE_ROOT.test(was.text('InstanceType', 'm1.small'));

const EBS_PARTS = under('Ebs', 'Encrypted Iops KmsKeyId SnapshotId Throughput VolumeSize VolumeType');
const DEVICE_PARTS = ['NoDevice', 'VirtualName', ...EBS_PARTS.split(' ')];
const ON_RESTART = 'InstanceType UserData EbsOptimized KernelId RamdiskId AdditionalInfo';
/** What sets off a group's `UpdatePolicy`. */
const LAUNCHING = 'LaunchConfigurationName LaunchTemplate MixedInstancesPolicy PlacementGroup VPCZoneIdentifier';

export const rollsInstances = (policy: Settings): boolean =>
  policy.has('AutoScalingRollingUpdate') || policy.has('AutoScalingInstanceRefresh');

export const COMPUTE_RULES: Rules = {
  'AWS::EC2::Instance': [
    needs(
      'InstanceType',
      'service',
      'The image does not run on the other processor architecture. Change ImageId too, which replaces the instance.',
      ({ was, is }, on) => was.has(on) && ARM.test(was.text(on)) !== ARM.test(is.text(on)),
    ),
    interrupts(
      ON_RESTART,
      'reference',
      'Its root volume is on EBS, so the instance is stopped and started.',
      hasEbsRoot,
    ),
    mayReplace(
      ON_RESTART,
      'reference',
      'The instance is restarted if its root volume is on EBS, and replaced if it is an instance store.',
    ),
    replaces(
      'BlockDeviceMappings',
      'reference',
      'Any change to its volumes but DeleteOnTermination replaces the instance.',
      (update, on) => turnover(update, on, 'DeviceName') > 0 || editsItem(update, on, 'DeviceName', ...DEVICE_PARTS),
    ),
    modifies('BlockDeviceMappings SecurityGroupIds', 'service', 'It is changed while the instance runs.'),
    interrupts(
      'Tenancy',
      'service',
      'The instance is stopped, moved and started.',
      goes('dedicated>host', 'host>dedicated'),
    ),
    replaces('Tenancy', 'service', 'Moving to or from shared hardware replaces the instance.', (update, on) =>
      differs(update, on, 'default'),
    ),
    modifies('Tenancy', 'service', 'It stays on shared hardware.'),
    interrupts('Affinity HostId PrivateDnsNameOptions', 'reference', 'The instance is stopped and started.'),
  ],
  'AWS::AutoScaling::AutoScalingGroup': [
    replaces(LAUNCHING, 'service', 'AutoScalingReplacingUpdate makes a new group, with new instances.', ({ policy }) =>
      policy.isOn('AutoScalingReplacingUpdate.WillReplace'),
    ),
    interrupts(
      LAUNCHING,
      'service',
      'The group stays, and its UpdatePolicy replaces the instances in batches.',
      ({ policy }) => rollsInstances(policy),
    ),
    interrupts(
      `VPCZoneIdentifier MixedInstancesPolicy.InstancesDistribution.OnDemandBaseCapacity
        MixedInstancesPolicy.InstancesDistribution.OnDemandPercentageAboveBaseCapacity`,
      'reference',
      'The group stays, and replaces the instances that no longer fit.',
    ),
    modifies(LAUNCHING, 'service', 'Without an UpdatePolicy, this reaches only instances that start later.'),
  ],
  'AWS::Lambda::Function': [
    replaces('DurableConfig', 'service', 'Only a new function can become durable, or stop being so.', comesOrGoes),
    modifies('DurableConfig', 'service', 'A durable function takes other settings in place.'),
  ],
  'AWS::Lambda::EventSourceMapping': [
    fixedForGood(
      'AmazonManagedKafkaEventSourceConfig.ConsumerGroupId SelfManagedKafkaEventSourceConfig.ConsumerGroupId',
    ),
  ],
  'AWS::SageMaker::NotebookInstance': [
    noShrinking('VolumeSizeInGB', 'api'),
    interrupts(
      `AcceleratorTypes AdditionalCodeRepositories DefaultCodeRepository InstanceMetadataServiceConfiguration
        InstanceType LifecycleConfigName RoleArn RootAccess VolumeSizeInGB`,
      'service',
      'The notebook is stopped for the update.',
    ),
  ],
  'AWS::EMR::Cluster': [
    modifies(
      under(
        'Instances',
        `CoreInstanceGroup.InstanceCount CoreInstanceGroup.AutoScalingPolicy CoreInstanceFleet.TargetOnDemandCapacity
          CoreInstanceFleet.TargetSpotCapacity TaskInstanceGroups.InstanceCount TaskInstanceFleets.TargetOnDemandCapacity
          TaskInstanceFleets.TargetSpotCapacity TerminationProtected UnhealthyNodeReplacement`,
      ),
      'service',
      'The running cluster is resized or set in place.',
    ),
    replaces('Instances', 'service', 'Any other change to its instances makes a new cluster.'),
  ],
};
