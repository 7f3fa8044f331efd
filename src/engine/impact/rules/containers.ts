// ECS, EKS and Batch.
import {
  interrupts,
  mayRefuse,
  mayReplace,
  modifies,
  noDowngrade,
  oneAtATime,
  replaces,
  takesSteps,
  under,
} from './forms.ts';
import type { Rules } from './model.ts';
import type { Settings } from '../../query/settings.ts';
import { goes, inBoth, versionIn } from './predicates.ts';

const minorOf = (settings: Settings): number => versionIn(settings, 'Version')[1] ?? NaN;
const BATCH_INSTANCES = under(
  'ComputeResources',
  `AllocationStrategy BidPercentage Ec2Configuration Ec2KeyPair ImageId InstanceRole InstanceTypes LaunchTemplate
    PlacementGroup SecurityGroupIds Subnets Tags Type`,
);

export const CONTAINER_RULES: Rules = {
  'AWS::ECS::Service': [
    mayRefuse(
      'TaskDefinition NetworkConfiguration LoadBalancers PlatformVersion',
      'service',
      'CodeDeploy controls this service, so ECS refuses the change unless the blue/green hook deploys it.',
      inBoth((side) => side.text('DeploymentController.Type') === 'CODE_DEPLOY'),
    ),
    replaces(
      'LaunchType',
      'service',
      'Another launch type makes a new service.',
      ({ was, is }, on) => was.has(on) && is.has(on),
    ),
    mayReplace(
      'LaunchType',
      'service',
      'A service stays when it moves between a launch type and a capacity provider of a kind that ECS can convert; otherwise it is replaced.',
    ),
  ],
  'AWS::EKS::Cluster': [
    noDowngrade('Version'),
    takesSteps(
      'Version',
      'service',
      'Kubernetes goes up by one minor version at a time. Deploy each in turn.',
      ({ was, is }) => minorOf(is) - minorOf(was) > 1,
    ),
    takesSteps(
      'AccessConfig.AuthenticationMode',
      'service',
      'The mode goes from CONFIG_MAP to API_AND_CONFIG_MAP, then to API in another update, and never back.',
      goes('api>api_and_config_map', 'api>config_map', 'api_and_config_map>config_map', 'config_map>api'),
    ),
    takesSteps(
      'ComputeConfig.NodeRoleArn',
      'reference',
      'The role cannot change while Auto Mode is on. Switch it off in one update, and on in the next.',
      inBoth((side, on) => side.isOn('ComputeConfig.Enabled') && side.has(on)),
    ),
  ],
  'AWS::EKS::Nodegroup': [
    noDowngrade('Version'),
    oneAtATime(
      'Version ReleaseVersion',
      'reference',
      'No other property can change together with the version. Deploy the version alone.',
      ({ changed }) =>
        [...changed].some(
          (name) => !['Version', 'ReleaseVersion', 'ForceUpdateEnabled', 'LaunchTemplate', 'Tags'].includes(name),
        ),
    ),
    replaces('LaunchTemplate.Id LaunchTemplate.Name', 'service', 'Another launch template makes a new node group.'),
    interrupts(
      'Version ReleaseVersion LaunchTemplate',
      'service',
      'The group stays, and its nodes are drained and replaced in turn.',
    ),
  ],
  'AWS::Batch::ComputeEnvironment': [
    modifies(
      BATCH_INSTANCES,
      'reference',
      'A Fargate environment is updated in place.',
      inBoth((side) => side.text('ComputeResources.Type').startsWith('FARGATE')),
    ),
    replaces(
      BATCH_INSTANCES,
      'reference',
      'It makes a new environment, unless ReplaceComputeEnvironment was set to false in an earlier update.',
      ({ is }) => is.isOn('ReplaceComputeEnvironment', true),
    ),
    interrupts(BATCH_INSTANCES, 'reference', 'The environment stays, and its instances are replaced.'),
  ],
};
