import type { Settings } from '../../query/settings.ts';
import { isArm } from './ec2.instances.ts';
import {
  about,
  atLeastOne,
  avoids,
  below,
  exactlyOne,
  excludes,
  from,
  implies,
  items,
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
import { inOneVpc, SUBNETS_AND_GROUPS } from './placement.ts';
import { assumedBy } from './roles.ts';
import { byName, is, texts } from './tests.ts';

const [ON_EC2, ON_FARGATE, FARGATE_JOB] = ['Type=EC2|SPOT', 'Type=FARGATE*', '/PlatformCapabilities~FARGATE'];
const ENVIRONMENT = 'AWS::Batch::ComputeEnvironment';

const named = (on: string): Fact[] =>
  avoids(on, /[^\w-]|.{129}/, 'A name has up to 128 letters, digits, hyphens and underscores');

const required = (it: Settings, type: string): number =>
  it
    .items('ResourceRequirements')
    .find((one) => is(one, 'Type', type))
    ?.number('Value') ?? NaN;

/** By vCPU: the least and the most MiB, and the step between them. */
const FARGATE_SIZES: ReadonlyMap<number, readonly [number, number, number]> = new Map([
  [0.25, [512, 2048, 1024]],
  [0.5, [1024, 4096, 1024]],
  [1, [2048, 8192, 1024]],
  [2, [4096, 16_384, 1024]],
  [4, [8192, 30_720, 1024]],
  [8, [16_384, 61_440, 4096]],
  [16, [32_768, 122_880, 8192]],
]);

function isNoFargateSize(it: Settings): boolean {
  const [cpu, memory] = [required(it, 'VCPU'), required(it, 'MEMORY')];
  const [least, most, step] = FARGATE_SIZES.get(cpu) ?? [Infinity, 0, 1];
  return cpu <= 16 && memory > 0 && memory !== least && (memory < least || memory > most || memory % step !== 0);
}

const kindsIn = (it: Settings, list: string, isOfKind: (item: Settings) => boolean | undefined): number =>
  new Set(it.known(list, isOfKind)).size;

export const BATCH: Service = {
  order: {
    'AWS::Batch::JobQueue': [
      byName('ComputeEnvironmentOrder.*.ComputeEnvironment', ENVIRONMENT, 'ComputeEnvironmentName'),
    ],
  },
  agreement: {
    'AWS::Batch::ComputeEnvironment': [
      assumedBy('ServiceRole', 'batch'),
      inOneVpc('ComputeResources.Subnets.* ComputeResources.SecurityGroupIds.*', SUBNETS_AND_GROUPS),
      ...from(
        'reports',
        about(
          'ComputeResources.InstanceRole',
          (it, on) => it.target(on)?.type === 'AWS::IAM::Role' && !it.follow(on, 'AWS::IAM::Role').has('RoleName'),
          'It takes an instance profile, and not a role',
        ),
      ),
      ...from(
        'api',
        about(
          'ComputeResources.LaunchTemplate',
          (it, on) =>
            spelling(it.follow(`${on}.LaunchTemplateId`, 'AWS::EC2::LaunchTemplate'), 'LaunchTemplateData.UserData')
              .trimStart()
              .startsWith('#!'),
          "Batch adds to the template's user data, so that has to be MIME multi-part",
        ),
      ),
    ],
    'AWS::Batch::JobQueue': [
      ...from(
        'api',
        about(
          'ComputeEnvironmentOrder',
          (it, on) =>
            kindsIn(it, on, (one) =>
              one.follow('ComputeEnvironment', ENVIRONMENT).text('ComputeResources.Type').startsWith('FARGATE'),
            ) > 1,
          'A queue cannot mix Fargate and EC2',
        ),
      ),
    ],
  },
  inside: {
    'AWS::Batch::ComputeEnvironment': [
      ...from(
        'api',
        named('ComputeEnvironmentName'),
        needs('ComputeResources', 'Type=MANAGED'),
        needs('ServiceRole', 'Type=UNMANAGED'),
        excludes('UnmanagedvCpus', 'Type=MANAGED'),
        // An update can turn it off.
        warns(implies('State', 'State=ENABLED')),
        within(
          'ComputeResources',
          ordered('MinvCpus DesiredvCpus MaxvCpus'),
          needs('InstanceRole InstanceTypes', ON_EC2),
          excludes(
            'AllocationStrategy BidPercentage DesiredvCpus Ec2Configuration Ec2KeyPair ImageId InstanceRole InstanceTypes LaunchTemplate PlacementGroup SpotIamFleetRole Tags',
            ON_FARGATE,
          ),
          range('MinvCpus', 0, 0, ON_FARGATE),
          needs('SecurityGroupIds', '!LaunchTemplate'),
          items('SecurityGroupIds', 0, 5, ON_FARGATE),
          needs('SpotIamFleetRole', 'Type=SPOT & AllocationStrategy=BEST_FIT|'),
          implies('AllocationStrategy=SPOT_*', 'Type=SPOT|FARGATE*'),
          range('BidPercentage', 0, 100),
          about(
            'InstanceTypes',
            (it, on) => kindsIn(it, on, (one) => isArm(`${one.text('').replace('default_arm64', 'a1')}.`)) > 1,
            'The types need one kind of processor, and optimal is x86',
          ),
          avoids('InstanceTypes.*', /^t\d/, 'Batch does not run on burstable types'),
          within('LaunchTemplate', exactlyOne('LaunchTemplateId LaunchTemplateName')),
        ),
      ),
    ],
    'AWS::Batch::JobQueue': [
      ...from(
        'api',
        named('JobQueueName'),
        items('ComputeEnvironmentOrder', 0, 3),
        unique('ComputeEnvironmentOrder', 'Order ComputeEnvironment'),
      ),
    ],
    'AWS::Batch::JobDefinition': [
      ...from(
        'api',
        named('JobDefinitionName'),
        exactlyOne('ContainerProperties EcsProperties EksProperties', 'Type=container'),
        needs('NodeProperties', 'Type=multinode'),
        implies('Type=multinode', 'PlatformCapabilities!~FARGATE'),
        items('PlatformCapabilities', 0, 1),
        range('Timeout.AttemptDurationSeconds', 60),
        range('SchedulingPriority', 0, 9999),
        within(
          'RetryStrategy',
          range('Attempts', 1, 10),
          needs('Attempts', 'EvaluateOnExit'),
          items('EvaluateOnExit', 0, 5),
          within('EvaluateOnExit.*', atLeastOne('OnExitCode OnReason OnStatusReason')),
        ),
        within('NodeProperties', below('MainNode', 'NumNodes')),
        within(
          'ContainerProperties',
          needs('ExecutionRoleArn', FARGATE_JOB),
          needs('ExecutionRoleArn', 'Secrets & /PlatformCapabilities!~FARGATE'),
          excludes(
            'Vcpus Memory Ulimits InstanceType LinuxParameters.Devices LinuxParameters.SharedMemorySize LinuxParameters.Tmpfs LinuxParameters.MaxSwap LinuxParameters.Swappiness',
            FARGATE_JOB,
          ),
          implies('Privileged=true', '/PlatformCapabilities!~FARGATE'),
          excludes(
            'FargatePlatformConfiguration NetworkConfiguration RuntimePlatform',
            '/PlatformCapabilities!~FARGATE',
          ),
          range('EphemeralStorage.SizeInGiB', 21, 200),
          unique('ResourceRequirements', 'Type'),
          about(
            'ResourceRequirements',
            (it) =>
              (
                [
                  ['Vcpus', 'VCPU'],
                  ['Memory', 'MEMORY'],
                ] as const
              ).some(([old, type]) => it.has(old) === texts(it, 'ResourceRequirements', 'Type').includes(type)),
            'A job asks for VCPU and for MEMORY, each once',
          ),
          about(
            'ResourceRequirements',
            isNoFargateSize,
            'VCPU and MEMORY have to be a size that Fargate offers',
            FARGATE_JOB,
          ),
          about('ResourceRequirements', (it) => required(it, 'GPU') > 0, 'There is no GPU', FARGATE_JOB),
          about(
            'ResourceRequirements',
            (it) => required(it, 'VCPU') < 1,
            'VCPU is at least 1',
            '/PlatformCapabilities!~FARGATE',
          ),
          oneOf('LogConfiguration.LogDriver', 'awslogs splunk awsfirelens', FARGATE_JOB),
          within(
            'Volumes.*',
            excludes('Host.SourcePath', FARGATE_JOB),
            within(
              'EfsVolumeConfiguration',
              implies('AuthorizationConfig.AccessPointId', 'TransitEncryption=ENABLED & RootDirectory=/|'),
            ),
          ),
        ),
      ),
    ],
  },
};
