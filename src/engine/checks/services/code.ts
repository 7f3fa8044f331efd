// CodeBuild and CodeDeploy.
import type { Settings } from '../../query/settings.ts';
import { listed } from './conditions.ts';
import {
  about,
  atMostOne,
  avoids,
  excludes,
  from,
  implies,
  matches,
  needs,
  range,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { inOneVpc } from './placement.ts';
import { assumedBy, triesAction } from './roles.ts';
import { is, texts } from './tests.ts';

const [PROJECT, GROUP] = ['AWS::CodeBuild::Project', 'AWS::CodeDeploy::DeploymentGroup'];
const ON_LAMBDA = '/Environment.Type=*LAMBDA*';

const platformOf = (group: Settings): string =>
  group.follow('ApplicationName', 'AWS::CodeDeploy::Application').text('ComputePlatform', 'Server');

/** They hold for the groups of an application on these platforms. */
const onPlatform = (platforms: string, ...facts: Fact[][]): Fact[] =>
  facts.flat().map((fact) => ({
    ...fact,
    when: (it, self) => platforms.split(' ').includes(platformOf(it)) && fact.when(it, self),
    says: `${fact.says} That holds on the platform ${listed(platforms.split(' '))}.`,
  }));

export const CODE: Service = {
  order: {
    [PROJECT]: [triesAction('VpcConfig.Subnets', 'ec2:DescribeSecurityGroups', (it) => [it, 'ServiceRole'])],
  },
  agreement: {
    [PROJECT]: [
      assumedBy('ServiceRole', 'codebuild'),
      inOneVpc(
        'VpcConfig.Subnets.* VpcConfig.SecurityGroupIds.* VpcConfig.VpcId',
        'The subnets and security groups have to be in this VPC.',
      ),
    ],
    [GROUP]: [
      assumedBy('ServiceRoleArn', 'codedeploy'),
      ...from(
        'reports',
        about(
          'DeploymentConfigName',
          (it, on) => {
            const [isAws, platform = 'Server'] = /^CodeDeployDefault\.(Lambda|ECS)?/.exec(it.text(on)) ?? [];
            return !!isAws && platform !== platformOf(it);
          },
          "It has to be for the application's platform",
        ),
        onPlatform(
          'Lambda ECS',
          about(
            'DeploymentStyle',
            (it, on) =>
              !is(it, `${on}.DeploymentType`, 'BLUE_GREEN') ||
              !is(it, `${on}.DeploymentOption`, 'WITH_TRAFFIC_CONTROL'),
            'It has to be BLUE_GREEN and WITH_TRAFFIC_CONTROL',
          ),
          excludes('Ec2TagFilters Ec2TagSet AutoScalingGroups'),
        ),
        onPlatform('Server Lambda', excludes('ECSServices')),
        onPlatform('ECS', needs('ECSServices LoadBalancerInfo BlueGreenDeploymentConfiguration')),
        onPlatform('Server', needs('LoadBalancerInfo', 'DeploymentStyle.DeploymentOption=WITH_TRAFFIC_CONTROL')),
        within(
          'LoadBalancerInfo.TargetGroupInfoList.* LoadBalancerInfo.TargetGroupPairInfoList.*.TargetGroups.*',
          about(
            'Name',
            (it, on) =>
              it.target(on)?.type.endsWith('::TargetGroup') && !it.value(on)?.text.endsWith('.TargetGroupName}'),
            'It takes the TargetGroupName, which GetAtt gives',
          ),
        ),
      ),
    ],
  },
  inside: {
    [PROJECT]: from(
      'reports',
      about(
        'Artifacts.Type',
        (it, on) => is(it, 'Source.Type', 'CODEPIPELINE') !== is(it, on, 'CODEPIPELINE'),
        'The source and the artifacts are both of the Type CODEPIPELINE, or neither is',
      ),
      within(
        'Source SecondarySources.*',
        needs('Location', 'Type=S3|CODECOMMIT|GITHUB*|GITLAB*|BITBUCKET'),
        excludes('Location', 'Type=NO_SOURCE'),
        implies('ReportBuildStatus=true', 'Type!=S3|CODECOMMIT|NO_SOURCE|CODEPIPELINE'),
        excludes('GitSubmodulesConfig', 'Type=S3|NO_SOURCE|CODEPIPELINE'),
      ),
      within(
        'Source',
        needs('BuildSpec', 'Type=NO_SOURCE'),
        matches('BuildSpec', /:/, 'It has to hold the commands, and not the name of a file,', 'Type=NO_SOURCE'),
      ),
      implies('BadgeEnabled=true', 'Source.Type!=S3|NO_SOURCE|CODEPIPELINE'),
      implies('Triggers.Webhook=true', 'Source.Type!=S3|CODECOMMIT|CODEPIPELINE'),
      about(
        'Triggers.FilterGroups.*',
        (it) => it.has('') && !texts(it, '', 'Type').includes('EVENT'),
        'Each group needs a filter of the Type EVENT',
      ),
      within('Artifacts SecondaryArtifacts.*', needs('Location', 'Type=S3'), excludes('Location', 'Type=NO_ARTIFACTS')),
      within('SecondarySources.*', needs('SourceIdentifier')),
      within('SecondaryArtifacts.*', needs('ArtifactIdentifier')),
      within(
        'Cache',
        needs('Modes', 'Type=LOCAL'),
        needs('Location', 'Type=S3'),
        implies('Type=LOCAL', '/Environment.Type!=*LAMBDA*'),
      ),
      within('LogsConfig.S3Logs', needs('Location', 'Status=ENABLED')),
      excludes('QueuedTimeoutInMinutes', ON_LAMBDA),
      range('ConcurrentBuildLimit', 1),
      within('VpcConfig', needs('VpcId SecurityGroupIds', 'Subnets')),
      within('Artifacts', implies('EncryptionDisabled=true', 'Type!=NO_ARTIFACTS')),
      within(
        'Environment',
        implies('Type=LINUX_GPU_CONTAINER', 'ComputeType!=*_MEDIUM|*XLARGE'),
        implies('RegistryCredential', 'ImagePullCredentialsType=SERVICE_ROLE'),
        warns(
          implies('Image=aws/codebuild/standard:*|aws/codebuild/*x86_64*', 'Type!=ARM_*'),
          implies('Image=aws/codebuild/*aarch64*', 'Type!=LINUX_*'),
        ),
      ),
      implies('FileSystemLocations', 'Environment.PrivilegedMode=true'),
      within(
        'Environment',
        implies('ComputeType=BUILD_LAMBDA*', 'Type=*LAMBDA*'),
        implies('Type=*LAMBDA*', 'ComputeType=BUILD_LAMBDA*|'),
        implies('Type=WINDOWS*CONTAINER', 'ComputeType!=BUILD_GENERAL1_SMALL'),
        implies('PrivilegedMode=true', 'Type!=*LAMBDA*|WINDOWS*'),
        implies('Image=aws/codebuild/*', 'ImagePullCredentialsType!=SERVICE_ROLE'),
        unique('EnvironmentVariables', 'Name'),
        within(
          'EnvironmentVariables.*',
          avoids('Name', /^CODEBUILD_(?!CONFIG_)/, 'CodeBuild keeps CODEBUILD_ for itself'),
        ),
      ),
    ),
    'AWS::CodeBuild::ReportGroup': from(
      'reports',
      within('ExportConfig', needs('S3Destination', 'ExportConfigType=S3')),
    ),
    [GROUP]: from(
      'reports',
      atMostOne('Ec2TagFilters Ec2TagSet'),
      within('Ec2TagFilters.*', excludes('Value', 'Type=KEY_ONLY')),
      within('AlarmConfiguration', needs('Alarms', 'Enabled=true')),
      within('AutoRollbackConfiguration', needs('Events', 'Enabled=true')),
      within(
        'BlueGreenDeploymentConfiguration',
        within('DeploymentReadyOption', implies('WaitTimeInMinutes>0', 'ActionOnTimeout!=CONTINUE_DEPLOYMENT')),
        range('TerminateBlueInstancesOnDeploymentSuccess.TerminationWaitTimeInMinutes', 0, 2880),
      ),
    ),
    'AWS::CodeDeploy::DeploymentConfig': from(
      'reports',
      needs('TrafficRoutingConfig', 'ComputePlatform=Lambda|ECS'),
      needs('MinimumHealthyHosts', 'ComputePlatform=Server|'),
      within('MinimumHealthyHosts', range('Value', 0, 99, 'Type=FLEET_PERCENT')),
    ),
  },
};
