// What ECS demands of values, beyond their schemas.
import { excerpt } from '../../base/text.ts';
import type { Settings } from '../../query/settings.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  excludes,
  from,
  implies,
  items,
  matches,
  needs,
  oneOf,
  ordered,
  range,
  together,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { count, demands, is, some, texts } from './tests.ts';

const FARGATE = '/RequiresCompatibilities~FARGATE';

const named = (names: string): Fact[] =>
  avoids(names, /[^\w-]|.{256}/, 'A name has up to 255 letters, digits, hyphens and underscores');

const strategy = (list: string): Fact[] => [
  ...about(
    list,
    (it) => it.known(list, (one) => one.number('Base') > 0).filter(Boolean).length > 1,
    'Only one provider can have a Base',
  ),
  ...about(
    list,
    (it) =>
      new Set(
        it.known(list, (one) => !one.target('CapacityProvider') && one.text('CapacityProvider').startsWith('FARGATE')),
      ).size > 1,
    'Fargate cannot be mixed with other providers',
  ),
  ...unique(list, 'CapacityProvider'),
];

const weighted = (list: string): Fact[] =>
  about(
    list,
    (it) => count(it, list) > 1 && it.items(list).every((one) => !(one.number('Weight') > 0)),
    'At least one provider needs a Weight above 0',
  );

/** One that comes from outside may be the role that is linked to ECS. */
const isOwnRole = (it: Settings, on: string): boolean =>
  it.target(on) ? it.target(on)?.type === 'AWS::IAM::Role' : /^(?!.*AWSServiceRoleForECS)./.test(it.text(on));

function lacksProvider(it: Settings, path: string): boolean {
  const listed = it.items('CapacityProviders').map((one) => one.target()?.id ?? one.text(''));
  return (
    listed.length > 0 &&
    it
      .known(path, (one) => one.text('CapacityProvider'))
      .some((name) => name.startsWith('FARGATE') && !listed.includes(name))
  );
}

function sharedName(it: Settings): string | undefined {
  const variables = it.known('Environment', (one) => one.text('Name'));
  const name = it.known('Secrets', (one) => one.text('Name')).find((one) => variables.includes(one));
  return name && `${excerpt(name)} is in Environment too.`;
}

function waitsInCircle(it: Settings): boolean {
  const waits = new Map(
    it.known('ContainerDefinitions', (one) => [one.text('Name'), texts(one, 'DependsOn', 'ContainerName')] as const),
  );
  return [...waits].some(([name, first]) => {
    const reached = new Set(first);
    for (const one of reached) for (const next of waits.get(one) ?? []) reached.add(next);
    return reached.has(name);
  });
}

const namesContainer = (on: string): Fact => ({
  on,
  when: (it, self) => it.has(on) && !texts(it.of(self), 'ContainerDefinitions', 'Name').includes(it.text(on)),
  says: 'The task has no container of this name.',
});

export const ECS_VALUES: Service = {
  inside: {
    'AWS::ECS::Cluster AWS::ECS::ClusterCapacityProviderAssociations': [
      ...from(
        'reports',
        strategy('DefaultCapacityProviderStrategy'),
        // ECS refuses the tasks that use it, and not the cluster.
        warns(weighted('DefaultCapacityProviderStrategy')),
        about('DefaultCapacityProviderStrategy', lacksProvider, 'It can use only what CapacityProviders lists'),
      ),
    ],
    'AWS::ECS::Cluster': [
      ...from(
        'api',
        named('ClusterName'),
        within(
          'Configuration.ExecuteCommandConfiguration',
          needs('LogConfiguration', 'Logging=OVERRIDE'),
          excludes('LogConfiguration', 'Logging!=OVERRIDE'),
        ),
      ),
    ],
    'AWS::ECS::CapacityProvider': [
      ...from(
        'api',
        avoids('Name', /^(?:aws|ecs|fargate)/i, 'A name cannot start with aws, ecs or fargate'),
        within(
          'AutoScalingGroupProvider',
          implies('ManagedTerminationProtection=ENABLED', 'ManagedScaling.Status!=DISABLED'),
          within('ManagedScaling', ordered('MinimumScalingStepSize MaximumScalingStepSize')),
        ),
      ),
    ],
    'AWS::ECS::Service': [
      ...from(
        'api',
        named('ServiceName'),
        strategy('CapacityProviderStrategy'),
        weighted('CapacityProviderStrategy'),
        excludes('TaskDefinition LoadBalancers', 'DeploymentController.Type=EXTERNAL'),
        needs('LoadBalancers', 'DeploymentController.Type=CODE_DEPLOY'),
        implies('DesiredCount>0', 'SchedulingStrategy!=DAEMON'),
        excludes('PlacementStrategies CapacityProviderStrategy', 'SchedulingStrategy=DAEMON & LaunchType!=FARGATE'),
        implies(
          'AvailabilityZoneRebalancing=ENABLED',
          'SchedulingStrategy!=DAEMON & DeploymentConfiguration.MaximumPercent!=100',
        ),
        about('Role', isOwnRole, 'ECS uses its own role, so this is left out', 'NetworkConfiguration & LoadBalancers'),
        items('ServiceRegistries', 0, 1),
        items('LoadBalancers PlacementStrategies', 0, 5),
        within(
          'DeploymentConfiguration',
          range('MinimumHealthyPercent', 0, 100),
          range('MaximumPercent', 100),
          implies('MaximumPercent=100', 'MinimumHealthyPercent!=100'),
        ),
        within('NetworkConfiguration.AwsvpcConfiguration', items('Subnets', 1, 16), items('SecurityGroups', 0, 5)),
        within(
          'LoadBalancers.*',
          atMostOne('TargetGroupArn LoadBalancerName'),
          excludes('LoadBalancerName', '/NetworkConfiguration & !TargetGroupArn'),
          together('ContainerName ContainerPort'),
        ),
        within('ServiceRegistries.*', atMostOne('Port ContainerPort')),
        within(
          'PlacementStrategies.*',
          oneOf('Field', 'cpu memory', 'Type=binpack'),
          warns(excludes('Field', 'Type=random'), needs('Field', 'Type=binpack|spread')),
        ),
        within(
          'PlacementConstraints.*',
          excludes('Expression', 'Type=distinctInstance'),
          needs('Expression', 'Type=memberOf'),
        ),
        within(
          'ServiceConnectConfiguration.Services.*',
          items('ClientAliases', 0, 1),
          avoids(
            'DiscoveryName',
            /[^a-z\d_-]|^-|.{65}/,
            'It has up to 64 small letters, digits, hyphens and underscores',
          ),
        ),
        within(
          'VolumeConfigurations.*.ManagedEBSVolume',
          atLeastOne('SizeInGiB SnapshotId'),
          excludes('Iops', 'VolumeType=gp2|st1|sc1|standard'),
          excludes('Throughput', 'VolumeType!=gp3|'),
        ),
      ),
      ...from(
        'api',
        within(
          'LoadBalancers.*',
          needs('AdvancedConfiguration', '/DeploymentConfiguration.Strategy=BLUE_GREEN|LINEAR|CANARY'),
        ),
      ),
      ...from(
        'reports',
        matches('PlatformVersion', /^(?:LATEST|\d\.\d\.\d)$/i, 'It is LATEST, or a version such as 1.4.0'),
        implies('ServiceConnectConfiguration.Enabled=true', 'DeploymentController.Type=ECS|'),
        about('Role', isOwnRole, 'ECS uses its own role, so this is left out', 'ServiceRegistries & LoadBalancers'),
      ),
      ...from(
        'api',
        within(
          'PlacementStrategies.*',
          matches(
            'Field',
            /^(?:instanceId|host|attribute:.+)$/i,
            'It is instanceId, or an attribute such as attribute:ecs.availability-zone,',
            'Type=spread',
          ),
        ),
      ),
    ],
    'AWS::ECS::TaskDefinition': [
      ...from(
        'api',
        named('Family'),
        range('EphemeralStorage.SizeInGiB', 21, 200),
        excludes('IpcMode', FARGATE),
        oneOf('PidMode', 'task', FARGATE),
        implies('ProxyConfiguration', 'NetworkMode=awsvpc'),
        namesContainer('ProxyConfiguration.ContainerName'),
        implies('RuntimePlatform.OperatingSystemFamily=WINDOWS*', 'RuntimePlatform.CpuArchitecture!=ARM64'),
        range('Cpu', 1024, Infinity, `RuntimePlatform.OperatingSystemFamily=WINDOWS* & ${FARGATE}`),
        unique('Volumes', 'Name'),
        items('ContainerDefinitions', 0, 10),
        about('ContainerDefinitions', waitsInCircle, 'Containers cannot wait for each other in a circle'),
        about(
          'ContainerDefinitions',
          (it, on) => {
            const names = it
              .known(on, (one) => one.known('PortMappings', (port) => port.text('Name')))
              .flat()
              .filter(Boolean);
            return new Set(names).size < names.length;
          },
          'No two port mappings share their Name',
        ),
        within(
          'Volumes.*',
          named('Name'),
          atMostOne(
            'Host.SourcePath DockerVolumeConfiguration EFSVolumeConfiguration FSxWindowsFileServerVolumeConfiguration',
          ),
        ),
        within('Volumes.*.EFSVolumeConfiguration', implies('TransitEncryptionPort', 'TransitEncryption=ENABLED')),
        within(
          'ContainerDefinitions.*',
          named('Name'),
          avoids('Image', /\s|^https?:/, 'An image is named without spaces, and without a protocol'),
          range('Memory', 4, Infinity, 'Memory!=0'),
          unique('Secrets', 'Name'),
          about('Secrets', sharedName, 'A name is that of a secret or of a variable'),
          items('EnvironmentFiles', 0, 10),
          range('StopTimeout', 0, 120, FARGATE),
          excludes('DockerSecurityOptions', `${FARGATE} & /RuntimePlatform.OperatingSystemFamily!=WINDOWS*`),
          implies('DisableNetworking=true', '/NetworkMode!=awsvpc'),
          oneOf('LinuxParameters.Capabilities.Add.*', 'SYS_PTRACE', FARGATE),
          range('RestartPolicy.RestartAttemptPeriod', 60, 1800),
          within('ResourceRequirements.*', implies('Type=GPU', '/RequiresCompatibilities!~FARGATE')),
          within('VolumesFrom.*', namesContainer('SourceContainer')),
          within('Ulimits.*', ordered('SoftLimit HardLimit')),
          within('EnvironmentFiles.*', begins('Value', /^arn:/, "It takes an object's ARN")),
          within(
            'Secrets.*',
            matches('ValueFrom', /^arn:|^[\w./-]+$/, 'It is the ARN of a secret, or the ARN or name of a parameter'),
          ),
          within(
            'PortMappings.*',
            atMostOne('ContainerPort ContainerPortRange'),
            range('ContainerPort HostPort', 0, 65_535),
            avoids('Name', /[^a-z\d_-]|^-|.{65}/, 'It has up to 64 small letters, digits, hyphens and underscores'),
            implies('AppProtocol', 'Protocol!=udp'),
          ),
          within(
            'HealthCheck',
            needs('Command'),
            warns(
              about(
                'Command',
                (it, on) => it.has(on) && !/^(?:CMD|CMD-SHELL|NONE)$/.test(it.items(on)[0]?.text('') ?? ''),
                'Its first item is CMD or CMD-SHELL',
              ),
            ),
            range('Interval', 5, 300),
            range('Timeout', 2, 120),
            warns(range('Timeout', 0, 60, 'Timeout<121')),
            range('Retries', 1, 10),
            range('StartPeriod', 0, 300),
          ),
          within(
            'LogConfiguration',
            oneOf(
              'LogDriver',
              'json-file syslog journald gelf fluentd awslogs splunk awsfirelens logentries sumologic none',
            ),
            about(
              'Options',
              (it, on) =>
                it
                  .keys(on)
                  .some(
                    (key) =>
                      !/^(?:awslogs-(?:group|region|stream-prefix|create-group|datetime-format|multiline-pattern|endpoint)|mode|max-buffer-size)$/.test(
                        key,
                      ) && key.startsWith('awslogs'),
                  ),
              'One of these is no option of the driver',
              'LogDriver=awslogs',
            ),
            avoids('Options.awslogs-create-group', /^false$/, 'It is true, or is left out'),
          ),
        ),
      ),
      ...from(
        'reports',
        about(
          'ContainerDefinitions',
          (it, on) => it.known(on, (one) => one.has('FirelensConfiguration')).filter(Boolean).length > 1,
          'Only one container has a FirelensConfiguration',
        ),
        about(
          'TaskRoleArn',
          (it, on) =>
            !it.has(on) &&
            some(it, 'Volumes', (one) => is(one, 'EFSVolumeConfiguration.AuthorizationConfig.IAM', 'ENABLED')),
          "A file system with IAM authorization is reached with the task's role",
        ),
        within(
          'ContainerDefinitions.*',
          demands('Image', (image) => image !== '', 'A container names its image.'),
          oneOf('FirelensConfiguration.Options.config-file-type', 'file', FARGATE),
          within(
            'SystemControls.*',
            matches(
              'Namespace',
              /^(?:net\.|fs\.mqueue\.|kernel\.(?:msg|sem|shm))/,
              'Only the settings of the network and of IPC can be changed',
              FARGATE,
            ),
          ),
          warns(
            about(
              'LogConfiguration.Options.awslogs-group',
              (it, on) => it.target(on) !== undefined && it.value(on)?.text.endsWith('.Arn}'),
              "It takes a group's name, which a Ref gives",
            ),
          ),
        ),
      ),
      ...from(
        'reports',
        excludes('EphemeralStorage', 'RequiresCompatibilities~EC2 & RequiresCompatibilities!~FARGATE'),
        within(
          'ContainerDefinitions.*.PortMappings.*',
          about(
            'ContainerPortRange',
            (it, on) => it.has(on) && !(Number(it.text(on).split('-')[0]) < Number(it.text(on).split('-')[1])),
            'It runs from a lower port to a higher one, as in 8000-8010',
          ),
        ),
      ),
      ...from(
        'api',
        within('ContainerDefinitions.*.Ulimits.*', range('HardLimit', 0, 1_048_576, `Name=nofile & ${FARGATE}`)),
      ),
    ],
  },
};
