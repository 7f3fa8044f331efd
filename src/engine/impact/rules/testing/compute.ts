// Updates that try the rules in ../compute.ts.
import { change, tagged, type Cases } from './case.ts';

const disk = (settings: string) => `BlockDeviceMappings: [{DeviceName: /dev/xvda, Ebs: {${settings}}}]`;
const REPLACING = 'AutoScalingReplacingUpdate: {WillReplace: true}';
const ROLLING = 'AutoScalingRollingUpdate: {MaxBatchSize: 1}';

export const COMPUTE_CASES: Cases = {
  'EC2::Instance': [
    change('interrupt', 'InstanceType', 't3.micro', 'm5.large'),
    change('interrupt', 'InstanceType', 'm6g.large', 'c7gn.large'),
    change('interrupt', 'InstanceType', 'm5.large', 'g4dn.xlarge'),
    change('refused', 'InstanceType', 't3.micro', 't4g.micro'),
    ['replace', 'InstanceType: t3.micro, ImageId: a', 'InstanceType: t4g.micro, ImageId: b'],
    change('conditional', 'UserData', 'a', 'b', 'InstanceType: m3.large'),
    change('interrupt', 'UserData', 'a', 'b', `InstanceType: m3.large, ${disk('VolumeSize: 8')}`),
    ['replace', disk('VolumeSize: 8'), disk('VolumeSize: 9')],
    ['modify', disk('VolumeSize: 8'), disk('VolumeSize: 8, DeleteOnTermination: false')],
    change('modify', 'SecurityGroupIds', '[a]', '[b]'),
    change('interrupt', 'Tenancy', 'dedicated', 'host'),
    change('replace', 'Tenancy', '-', 'dedicated'),
    change('modify', 'Tenancy', '-', 'default'),
    change('interrupt', 'HostId', 'a', 'b'),
  ],
  'AutoScaling::AutoScalingGroup': [
    change('replace', 'LaunchTemplate.Version', '1', '2', '', `${REPLACING}, ${ROLLING}`),
    change('interrupt', 'LaunchTemplate.Version', '1', '2', '', ROLLING),
    change('modify', 'LaunchTemplate.Version', '1', '2'),
    change('interrupt', 'VPCZoneIdentifier', '[a]', '[b]'),
    change('modify', 'MaxSize', '1', '2', '', REPLACING),
  ],
  'Lambda::Function': [
    change('replace', 'DurableConfig.ExecutionTimeout', '-', '5'),
    change('modify', 'DurableConfig.ExecutionTimeout', '5', '6'),
  ],
  'Lambda::EventSourceMapping': [
    change('refused', 'SelfManagedKafkaEventSourceConfig.ConsumerGroupId', 'a', 'b'),
    change('modify', 'BatchSize', '1', '2'),
  ],
  'SageMaker::NotebookInstance': [
    change('refused', 'VolumeSizeInGB', '20', '10'),
    change('interrupt', 'VolumeSizeInGB', '10', '20'),
    change('interrupt', 'InstanceType', 'a', 'b'),
    tagged,
  ],
  'EMR::Cluster': [
    change('modify', 'Instances.CoreInstanceGroup.InstanceCount', '1', '2'),
    change('replace', 'Instances.CoreInstanceGroup.InstanceType', 'a', 'b'),
  ],
};
