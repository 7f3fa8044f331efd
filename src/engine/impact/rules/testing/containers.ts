// Updates that try the rules in ../containers.ts.
import { change, versions, type Cases } from './case.ts';

export const CONTAINER_CASES: Cases = {
  'ECS::Service': [
    change('conditional', 'TaskDefinition', 'a', 'b', 'DeploymentController: {Type: CODE_DEPLOY}'),
    change('modify', 'TaskDefinition', 'a', 'b'),
    change('replace', 'LaunchType', 'EC2', 'FARGATE'),
    change('conditional', 'LaunchType', 'FARGATE', '-'),
  ],
  'EKS::Cluster': [
    ...versions('Version', 'modify', ['"1.29"', '"1.30"']),
    change('refused', 'Version', '"1.29"', '"1.31"'),
    change('refused', 'AccessConfig.AuthenticationMode', 'API', 'CONFIG_MAP'),
    change('modify', 'AccessConfig.AuthenticationMode', 'CONFIG_MAP', 'API_AND_CONFIG_MAP'),
    ['refused', 'ComputeConfig: {Enabled: true, NodeRoleArn: a}', 'ComputeConfig: {Enabled: true, NodeRoleArn: b}'],
    ['modify', '', 'ComputeConfig: {Enabled: true, NodeRoleArn: b}'],
  ],
  'EKS::Nodegroup': [
    ...versions('Version', 'interrupt', ['"1.29"', '"1.30"']),
    ['refused', 'Version: "1.29"', 'Version: "1.30", Labels: {a: b}'],
    change('replace', 'LaunchTemplate.Id', 'a', 'b'),
    change('modify', 'ScalingConfig.MaxSize', '1', '2'),
  ],
  'Batch::ComputeEnvironment': [
    ['modify', 'ComputeResources: {Type: FARGATE, Subnets: [a]}', 'ComputeResources: {Type: FARGATE, Subnets: [b]}'],
    change('replace', 'ComputeResources.ImageId', 'a', 'b'),
    change('interrupt', 'ComputeResources.ImageId', 'a', 'b', 'ReplaceComputeEnvironment: false'),
  ],
};
