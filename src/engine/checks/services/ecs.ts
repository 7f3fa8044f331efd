import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { referrersOf } from '../../query/survey.ts';
import { about, from, warns, within } from './forms.ts';
import { attachedTo, beside, isElsewhere, isHandedOut, isStillEmpty, madeWith, usersOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import { exitOf, inOneVpc, SUBNETS_AND_GROUPS } from './placement.ts';
import { assumedBy } from './roles.ts';
import { byName, count, doubtful, forbids, is, isOtherThan, repeated, requires, some, texts } from './tests.ts';

const GROUP = 'AWS::ElasticLoadBalancingV2::TargetGroup';
const [CONTAINERS, EACH_CONTAINER] = ['ContainerDefinitions', 'ContainerDefinitions.*'];
const NETWORK = 'NetworkConfiguration.AwsvpcConfiguration';

const taskOf = (it: Settings, service: Located): Settings =>
  it.of(service).follow('TaskDefinition', 'AWS::ECS::TaskDefinition');
const isFargate = (task: Settings): boolean => some(task, 'RequiresCompatibilities', (one) => is(one, '', 'FARGATE'));
const onFargate: Rule['when'] = (it, self) => isFargate(it.of(self));
const inAwsvpc: Rule['when'] = (it, self) => is(it.of(self), 'NetworkMode', 'awsvpc');
const NOT_IN_AWSVPC = 'It is not supported in the network mode awsvpc.';
const namesNoContainer = (it: Settings, key: string, task: Settings): boolean =>
  it.has(key) && !texts(task, CONTAINERS, 'Name').includes(it.text(key));
const sumOf = (task: Settings, read: (container: Settings) => number): number =>
  task.known(CONTAINERS, read).reduce((sum, size) => sum + (size || 0), 0);

const CLUSTER = 'AWS::ECS::Cluster';
const recordsOf = (it: Settings): string[] =>
  texts(it.follow('RegistryArn', 'AWS::ServiceDiscovery::Service'), 'DnsConfig.DnsRecords', 'Type');
const runsOnFargate = (it: Settings): boolean =>
  is(it, 'LaunchType', 'FARGATE') ||
  some(it, 'CapacityProviderStrategy', (one) => one.text('CapacityProvider').startsWith('FARGATE'));
const startsTasks = (it: Settings): boolean =>
  it.sure((one) => one.number('DesiredCount')) !== 0 && is(it, 'DeploymentController.Type', '', 'ECS');

/** The cluster has no name that an instance could join by, and nothing that launches instances names it. */
function hasNoCapacity(it: Settings, self: Located): boolean {
  const cluster = madeWith(self, it, 'Cluster', CLUSTER);
  return (
    !!cluster &&
    !['ClusterName', 'CapacityProviders', 'DefaultCapacityProviderStrategy'].some((key) => it.of(cluster).has(key)) &&
    referrersOf(cluster).every(({ resource }) =>
      /^AWS::(?:ECS::Service|CloudWatch|ApplicationAutoScaling|IAM|Events)/.test(resource.type),
    ) &&
    ['AWS::AutoScaling::AutoScalingGroup', 'AWS::EC2::Instance', 'AWS::EC2::SpotFleet'].every(
      (type) => beside(self, type).length === 0,
    )
  );
}

function cannotPull(it: Settings, self: Located): boolean {
  const isPublicTask = is(it, `${NETWORK}.AssignPublicIp`, 'ENABLED');
  const isCutOff = (subnet: Settings): boolean =>
    exitOf(subnet) === 'nowhere' || (exitOf(subnet) === 'internet' && !isPublicTask);
  return (
    beside(self, 'AWS::EC2::VPCEndpoint').length === 0 &&
    it.has(`${NETWORK}.Subnets`) &&
    it.items(`${NETWORK}.Subnets`).every(isCutOff)
  );
}

export const ECS: Service = {
  order: {
    'AWS::ECS::Service': [
      {
        each: 'LoadBalancers.*',
        on: 'TargetGroupArn',
        needs(it, self) {
          const group = madeWith(self, it, 'TargetGroupArn', GROUP);
          const users = ['Listener', 'ListenerRule'].flatMap((type) =>
            usersOf(group, `AWS::ElasticLoadBalancingV2::${type}`),
          );
          return !group || (users.length === 0 && isHandedOut(group)) ? undefined : users;
        },
        ifNone: 'No listener or rule forwards to the target group.',
        losesTo: /::LoadBalancer$/,
        says: 'ECS refuses a target group that has no load balancer yet.',
        source: 'reference',
      },
      {
        on: 'CapacityProviderStrategy',
        needs: (it, self) =>
          some(
            it,
            'CapacityProviderStrategy',
            (one) => one.follow('CapacityProvider', 'AWS::ECS::CapacityProvider').text('ClusterName') === '',
          ) && !it.follow('Cluster', CLUSTER).has('CapacityProviders')
            ? attachedTo(
                madeWith(self, it, 'Cluster', CLUSTER),
                'AWS::ECS::ClusterCapacityProviderAssociations',
                'Cluster',
              )
            : undefined,
        ifNone: 'Nothing associates it.',
        says: 'A capacity provider has to be associated with the cluster first.',
        source: 'api',
      },
      byName('Cluster', 'AWS::ECS::Cluster', 'ClusterName'),
    ],
  },
  agreement: {
    'AWS::ECS::CapacityProvider': [
      {
        each: 'AutoScalingGroupProvider',
        on: 'ManagedTerminationProtection',
        when: (it) =>
          is(it, 'ManagedTerminationProtection', 'ENABLED') &&
          !it
            .follow('AutoScalingGroupArn', 'AWS::AutoScaling::AutoScalingGroup')
            .isOn('NewInstancesProtectedFromScaleIn'),
        says: 'It needs NewInstancesProtectedFromScaleIn on the group.',
        source: 'api',
      },
    ],
    'AWS::ECS::Service': [
      {
        on: 'TaskDefinition',
        when: (it, self) =>
          is(it, 'LaunchType', 'FARGATE') &&
          !isFargate(taskOf(it, self)) &&
          some(taskOf(it, self), CONTAINERS, (one) =>
            isOtherThan(one, 'LogConfiguration.LogDriver', 'awslogs', 'splunk', 'awsfirelens'),
          ),
        says: 'Fargate logs only with awslogs, splunk or awsfirelens.',
        source: 'reports',
      },
      {
        each: 'LoadBalancers.*',
        on: 'TargetGroupArn',
        when: (it, self) =>
          isOtherThan(it.follow('TargetGroupArn', GROUP), 'HealthCheckPort', 'traffic-port') &&
          is(taskOf(it, self), 'NetworkMode', '', 'bridge') &&
          taskOf(it, self)
            .items(CONTAINERS)
            .every((one) => one.items('PortMappings').every((port) => !(port.number('HostPort') > 0))),
        says: 'The tasks get any free port of their host, so a health check on a fixed port misses them.',
        source: 'reference',
        isDoubtful: true,
      },

      {
        on: 'NetworkConfiguration',
        when: (it, self) =>
          isElsewhere(self, it, 'TaskDefinition') &&
          !it.has('NetworkConfiguration') &&
          !is(it, 'LaunchType', 'FARGATE') &&
          is(taskOf(it, self), 'NetworkMode', 'awsvpc'),
        says: 'A task in the network mode awsvpc needs subnets.',
        source: 'reports',
      },
      {
        on: 'LaunchType',
        when: (it, self) =>
          isElsewhere(self, it, 'TaskDefinition') &&
          is(it, 'LaunchType', 'FARGATE') &&
          !is(taskOf(it, self), 'NetworkMode', 'awsvpc'),
        says: 'Fargate runs only tasks in the network mode awsvpc.',
        source: 'reports',
      },

      {
        each: 'LoadBalancers.* ServiceRegistries.*',
        on: 'ContainerName',
        when: (it, self) => namesNoContainer(it, 'ContainerName', taskOf(it, self)),
        says: 'The task definition has no container of this name.',
        source: 'reports',
      },
      {
        each: 'LoadBalancers.* ServiceRegistries.*',
        on: 'ContainerPort',
        when(it, self) {
          const name = it.value('ContainerName')?.text;
          const container = taskOf(it, self)
            .items(CONTAINERS)
            .find((one) => one.value('Name')?.text === name);
          const ports = container?.items('PortMappings');
          return (
            it.has('ContainerPort') &&
            ports?.every(
              (one) => !one.has('ContainerPortRange') && one.number('ContainerPort') !== it.number('ContainerPort'),
            )
          );
        },
        says: 'The container has no port mapping for this port.',
        source: 'reports',
      },
      {
        each: 'LoadBalancers.*',
        on: 'TargetGroupArn',
        when: (it, self) =>
          is(taskOf(it, self), 'NetworkMode', 'awsvpc') && !is(it.follow('TargetGroupArn', GROUP), 'TargetType', 'ip'),
        says: 'A task in the network mode awsvpc needs a target group of the TargetType ip.',
        source: 'reports',
      },
      {
        each: 'LoadBalancers.*',
        on: 'TargetGroupArn',
        when: (it, self) =>
          is(taskOf(it, self), 'NetworkMode', '', 'bridge', 'host') &&
          isOtherThan(it.follow('TargetGroupArn', GROUP), 'TargetType', 'instance'),
        says: 'A task in the network mode bridge or host needs a target group of the TargetType instance.',
        source: 'reports',
      },
      ...forbids(
        NETWORK,
        (it, self) => !is(taskOf(it, self), 'NetworkMode', 'awsvpc'),
        'It is only for a task in the network mode awsvpc.',
        'reports',
      ),
      {
        each: 'ServiceConnectConfiguration.Services.*',
        on: 'PortName',
        when: (it, self) =>
          !taskOf(it, self)
            .items(CONTAINERS)
            .some((one) => texts(one, 'PortMappings', 'Name').includes(it.text('PortName'))),
        says: 'No port mapping of the task definition has this name.',
        source: 'reports',
      },
      {
        each: 'ServiceRegistries.*',
        on: 'RegistryArn',
        when: (it, self) =>
          is(taskOf(it, self), 'NetworkMode', '', 'bridge', 'host') &&
          texts(it.follow('RegistryArn', 'AWS::ServiceDiscovery::Service'), 'DnsConfig.DnsRecords', 'Type').includes(
            'A',
          ),
        says: 'A task in the network mode bridge or host is found by SRV records only.',
        source: 'service',
        isDoubtful: true,
      },
      {
        each: 'ServiceRegistries.*',
        on: 'Port',
        when: (it) =>
          !it.has('Port') &&
          !it.has('ContainerPort') &&
          texts(it.follow('RegistryArn', 'AWS::ServiceDiscovery::Service'), 'DnsConfig.DnsRecords', 'Type').includes(
            'SRV',
          ),
        says: 'An SRV record needs a port, or a container and its port.',
        source: 'api',
      },
      inOneVpc(
        `LoadBalancers.*.TargetGroupArn ${NETWORK}.Subnets.* ${NETWORK}.SecurityGroups.*`,
        `${SUBNETS_AND_GROUPS} So do the target groups.`,
      ),
      ...from(
        'reports',
        {
          on: 'EnableExecuteCommand',
          when: (it, self) =>
            it.isOn('EnableExecuteCommand') && runsOnFargate(it) && !taskOf(it, self).has('TaskRoleArn'),
          says: 'It needs a TaskRoleArn in the task definition.',
        },
        {
          on: 'CapacityProviderStrategy',
          when: (it, self) =>
            !it.has('LaunchType') && runsOnFargate(it) && !is(taskOf(it, self), 'NetworkMode', 'awsvpc'),
          says: 'Fargate runs only tasks in the network mode awsvpc.',
        },
        about(
          'ServiceConnectConfiguration.Namespace',
          (it, on) =>
            it.isOn('ServiceConnectConfiguration.Enabled') &&
            !it.has(on) &&
            !it.follow('Cluster', CLUSTER).has('ServiceConnectDefaults.Namespace'),
          'Service Connect needs a namespace, here or in the defaults of the cluster',
        ),
        within(
          'ServiceRegistries.*',
          about(
            'ContainerPort Port',
            (it, on) => it.has(on) && recordsOf(it).length > 0 && !recordsOf(it).includes('SRV'),
            'Only an SRV record takes a port',
            '/NetworkConfiguration',
          ),
          {
            on: 'ContainerName',
            when: (it, self) =>
              !it.has('ContainerName') &&
              recordsOf(it).includes('SRV') &&
              it.has('Port') &&
              is(taskOf(it, self), 'NetworkMode', '', 'bridge', 'host'),
            says: 'In the network mode bridge or host, a container and its port are registered.',
          },
        ),
        within('VolumeConfigurations.*', {
          on: 'Name',
          when: (it, self) =>
            !taskOf(it, self)
              .items('Volumes')
              .some((one) => one.text('Name') === it.text('Name') && one.isOn('ConfiguredAtLaunch')),
          says: 'The task definition has no volume of this name that is ConfiguredAtLaunch.',
        }),
        warns(
          {
            on: 'LaunchType',
            when: (it, self) =>
              is(it, 'LaunchType', '', 'EC2') &&
              !it.has('CapacityProviderStrategy') &&
              !is(it, 'SchedulingStrategy', 'DAEMON') &&
              startsTasks(it) &&
              hasNoCapacity(it, self),
            says: 'The cluster has no instances, so the service never becomes stable. Did you mean FARGATE?',
          },
          {
            on: `${NETWORK}.Subnets`,
            when: (it, self) => runsOnFargate(it) && startsTasks(it) && cannotPull(it, self),
            says: 'The tasks cannot pull their image. They need a NAT gateway, endpoints, or AssignPublicIp in a public subnet.',
          },
          {
            on: 'TaskDefinition',
            when: (it, self) =>
              startsTasks(it) &&
              some(taskOf(it, self), CONTAINERS, (one) => isStillEmpty(self, one, 'Image', 'AWS::ECR::Repository')),
            says: 'Its image is in a repository that this deployment makes, and that is still empty.',
          },
        ),
      ),
      ...from(
        'reports',
        {
          on: 'PlatformVersion',
          when: (it, self) =>
            /^1\.[1-3]\./.test(it.text('PlatformVersion')) &&
            (taskOf(it, self).has('EphemeralStorage') ||
              some(taskOf(it, self), 'Volumes', (one) => one.has('EFSVolumeConfiguration'))),
          says: 'A file system or more storage needs 1.4.0.',
        },
        {
          on: 'ServiceConnectConfiguration',
          when: (it, self) =>
            it.isOn('ServiceConnectConfiguration.Enabled') && is(taskOf(it, self), 'NetworkMode', 'host', 'none'),
          says: 'Service Connect needs the network mode awsvpc or bridge.',
        },
        {
          on: 'CapacityProviderStrategy',
          when: (it, self) =>
            some(it, 'CapacityProviderStrategy', (one) => is(one, 'CapacityProvider', 'FARGATE_SPOT')) &&
            taskOf(it, self).text('RuntimePlatform.OperatingSystemFamily').startsWith('WINDOWS'),
          says: 'Fargate Spot does not run Windows.',
        },
      ),
    ],
    'AWS::ECS::TaskDefinition': [
      assumedBy('ExecutionRoleArn', 'ecs-tasks', { isDoubtful: true }),
      assumedBy('TaskRoleArn', 'ecs-tasks', { isDoubtful: true }),
    ],
  },
  inside: {
    'AWS::ECS::Service': [
      ...forbids(
        'LaunchType',
        (it) => it.has('CapacityProviderStrategy'),
        'A service takes a launch type or a capacity provider strategy, but not both.',
        'api',
      ),
      ...forbids(
        'PlacementConstraints PlacementStrategies',
        (it) => is(it, 'LaunchType', 'FARGATE'),
        'Fargate places tasks by itself.',
        'reports',
      ),
      ...forbids('PlatformVersion', (it) => is(it, 'LaunchType', 'EC2'), 'It is for Fargate.', 'api'),
      ...forbids(
        'Role',
        (it) => !it.has('LoadBalancers') || count(it, 'LoadBalancers') > 1,
        'A service takes a role only with exactly one load balancer.',
        'api',
      ),
      ...requires(
        'NetworkConfiguration',
        (it) => is(it, 'LaunchType', 'FARGATE') && !is(it, 'DeploymentController.Type', 'EXTERNAL'),
        'A task on Fargate needs subnets.',
        'reports',
      ),
      {
        on: `${NETWORK}.AssignPublicIp`,
        when: (it) => is(it, 'LaunchType', 'EC2') && is(it, `${NETWORK}.AssignPublicIp`, 'ENABLED'),
        says: 'A task on EC2 cannot have a public address.',
        source: 'reports',
      },
      ...['DeploymentConfiguration.DeploymentCircuitBreaker', 'DeploymentConfiguration.Alarms'].map((on): Rule => ({
        on,
        when: (it) => it.isOn(`${on}.Enable`) && isOtherThan(it, 'DeploymentController.Type', 'ECS'),
        says: 'It is only for the deployment controller ECS.',
        source: 'api',
      })),
      {
        on: 'DeploymentConfiguration.MaximumPercent',
        when: (it) =>
          is(it, 'SchedulingStrategy', 'DAEMON') && it.number('DeploymentConfiguration.MaximumPercent') > 100,
        says: 'A daemon runs once on each instance, so this is 100.',
        source: 'reports',
      },
    ],
    'AWS::ECS::TaskDefinition': [
      ...forbids(
        CONTAINERS,
        (it) => it.items(CONTAINERS).every((one) => !one.isOn('Essential', true)),
        'At least one container is essential.',
        'reports',
      ),
      {
        each: `${EACH_CONTAINER}.LogConfiguration`,
        on: 'Options',
        when: (it) =>
          is(it, 'LogDriver', 'awslogs') &&
          !['awslogs-group', 'awslogs-region'].every((key) => it.keys('Options').includes(key)),
        says: 'The driver awslogs needs the options awslogs-group and awslogs-region.',
        source: 'reference',
      },

      ...requires(
        'ExecutionRoleArn',
        (it) =>
          isFargate(it) &&
          some(
            it,
            CONTAINERS,
            (one) =>
              /\.dkr\.ecr\.|\.RepositoryUri\}/.test(one.value('Image')?.text ?? '') ||
              is(one, 'LogConfiguration.LogDriver', 'awslogs'),
          ),
        'On Fargate, an image from ECR and the driver awslogs need an execution role.',
        'reports',
      ),
      ...requires(
        'ExecutionRoleArn',
        (it) =>
          !isFargate(it) || !some(it, CONTAINERS, (one) => is(one, 'LogConfiguration.LogDriver', 'awslogs'))
            ? some(
                it,
                CONTAINERS,
                (one) => one.has('Secrets') || one.has('RepositoryCredentials') || one.has('EnvironmentFiles'),
              )
            : false,
        'Secrets, credentials and environment files are read with an execution role.',
        'reports',
      ),
      {
        on: CONTAINERS,
        when: (it) => repeated(it, CONTAINERS, 'Name'),
        says: 'Each container needs a name of its own.',
        source: 'reports',
      },
      {
        on: 'Memory',
        when: (it) =>
          sumOf(it, (one) => one.number('MemoryReservation')) > it.number('Memory') ||
          some(it, CONTAINERS, (one) => one.number('Memory') > it.number('Memory')),
        says: 'The containers ask for more memory than the task has.',
        source: 'api',
      },
      {
        on: 'Cpu',
        when: (it) => sumOf(it, (one) => one.number('Cpu')) > it.number('Cpu'),
        says: 'The containers together ask for more CPU than the task has.',
        source: 'reference',
      },
      {
        on: CONTAINERS,
        when(it) {
          const ports = it
            .known(CONTAINERS, (one) => [
              ...new Set(
                one.known('PortMappings', (port) => `${port.text('ContainerPort')}/${port.text('Protocol', 'tcp')}`),
              ),
            ])
            .flat()
            .filter((port) => !port.startsWith('/'));
          return is(it, 'NetworkMode', 'awsvpc', 'host') && new Set(ports).size < ports.length;
        },
        says: 'In this network mode, two containers cannot map the same port.',
        source: 'reports',
      },
      ...requires(
        'Memory',
        (it, self) => !it.has('MemoryReservation') && !it.of(self).has('Memory') && !onFargate(it, self),
        'Without Memory on the task, each container needs Memory or MemoryReservation.',
        'api',
        EACH_CONTAINER,
      ),
      {
        each: EACH_CONTAINER,
        on: 'MemoryReservation',
        when: (it) => it.number('MemoryReservation') > it.number('Memory'),
        says: "It cannot be more than the container's Memory.",
        source: 'api',
      },
      ...forbids('Links Hostname ExtraHosts DnsServers', inAwsvpc, NOT_IN_AWSVPC, 'reports', EACH_CONTAINER),
      ...doubtful(
        forbids(
          'PortMappings',
          (it, self) => is(it.of(self), 'NetworkMode', 'none'),
          'A task without a network has no ports.',
          'api',
          EACH_CONTAINER,
        ),
      ),
      ...doubtful(forbids('DnsSearchDomains', inAwsvpc, NOT_IN_AWSVPC, 'service', EACH_CONTAINER)),
      ...forbids(
        'LinuxParameters.Devices LinuxParameters.SharedMemorySize LinuxParameters.MaxSwap LinuxParameters.Swappiness',
        onFargate,
        'Fargate does not support it.',
        'api',
        EACH_CONTAINER,
      ),
      ...forbids(
        'Host.SourcePath DockerVolumeConfiguration',
        onFargate,
        'Fargate does not support it.',
        'reference',
        'Volumes.*',
      ),
      {
        each: EACH_CONTAINER,
        on: 'Privileged',
        when: (it, self) => it.isOn('Privileged') && onFargate(it, self),
        says: 'Fargate runs no privileged container.',
        source: 'api',
      },
      ...requires(
        'Options.awslogs-stream-prefix',
        (it, self) => is(it, 'LogDriver', 'awslogs') && it.has('Options') && onFargate(it, self),
        'On Fargate, the driver awslogs needs it.',
        'api',
        `${EACH_CONTAINER}.LogConfiguration`,
      ),
      {
        each: `${EACH_CONTAINER}.LogConfiguration`,
        on: 'LogDriver',
        when: (it, self) =>
          is(it, 'LogDriver', 'awsfirelens') &&
          !it
            .of(self)
            .items(CONTAINERS)
            .some((one) => one.has('FirelensConfiguration')),
        says: 'The driver awsfirelens needs a container with a FirelensConfiguration.',
        source: 'reports',
      },
      {
        each: `${EACH_CONTAINER}.PortMappings.*`,
        on: 'HostPort',
        when: (it, self) =>
          is(it.of(self), 'NetworkMode', 'host') &&
          it.number('HostPort') > 0 &&
          it.number('HostPort') !== it.number('ContainerPort'),
        says: "In the network mode host, it has to be the container's port.",
        source: 'reports',
      },
      {
        each: `${EACH_CONTAINER}.MountPoints.*`,
        on: 'SourceVolume',
        when: (it, self) =>
          it.has('SourceVolume') && !texts(it.of(self), 'Volumes', 'Name').includes(it.text('SourceVolume')),
        says: 'The task has no volume of this name.',
        source: 'reports',
      },
      {
        each: `${EACH_CONTAINER}.DependsOn.*`,
        on: 'ContainerName',
        when: (it, self) => namesNoContainer(it, 'ContainerName', it.of(self)),
        says: 'The task has no container of this name.',
        source: 'reports',
      },
      {
        each: `${EACH_CONTAINER}.DependsOn.*`,
        on: 'Condition',
        when: (it, self) =>
          some(
            it.of(self),
            CONTAINERS,
            (one) =>
              one.text('Name') === it.text('ContainerName') &&
              (is(it, 'Condition', 'HEALTHY')
                ? !one.has('HealthCheck')
                : is(it, 'Condition', 'SUCCESS', 'COMPLETE') && one.isOn('Essential', true)),
          ),
        says: 'HEALTHY needs a container with a health check, and SUCCESS or COMPLETE one that is not essential.',
        source: 'api',
      },
      {
        each: 'Volumes.*.EFSVolumeConfiguration',
        on: 'RootDirectory',
        when: (it) => it.has('AuthorizationConfig.AccessPointId') && isOtherThan(it, 'RootDirectory', '/'),
        says: 'An access point brings its own root.',
        source: 'reports',
      },
      {
        each: 'Volumes.*.EFSVolumeConfiguration',
        on: 'TransitEncryption',
        when: (it) =>
          (it.has('AuthorizationConfig.AccessPointId') || is(it, 'AuthorizationConfig.IAM', 'ENABLED')) &&
          !is(it, 'TransitEncryption', 'ENABLED'),
        says: 'An access point and IAM authorization need it to be ENABLED.',
        source: 'reports',
      },
    ],
  },
};
