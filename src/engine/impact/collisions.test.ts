import { expect, test } from 'vitest';
import { recipeFrom } from '../testing/rendering.ts';
import { forecastOf, verdictsOf } from './testing.ts';

const template = (resources: Record<string, string>): string =>
  `Resources:\n${Object.entries(resources)
    .map(([id, text]) => `  ${id}: {Type: AWS::${text.replace(/ (.*)/s, ', Properties: {$1}')}}\n`)
    .join('')}`;
const verdicts = async (before, after) => verdictsOf(await forecastOf(template(before), template(after)));

test.each([
  ['refused', 'SQS::Queue QueueName: a', 'SQS::Queue QueueName: a, FifoQueue: true'],
  ['replace', 'SQS::Queue QueueName: a', 'SQS::Queue QueueName: a.fifo, FifoQueue: true'],
  ['replace', 'SQS::Queue DelaySeconds: 1', 'SQS::Queue DelaySeconds: 1, FifoQueue: true'],
  ['refused', 'IAM::Role RoleName: a, Path: /', 'IAM::Role RoleName: a, Path: /b/'],
  ['refused', 'EKS::Cluster Name: a, RoleArn: a', 'EKS::Cluster Name: a, RoleArn: b'],
  [
    'refused',
    'RDS::DBInstance DBInstanceIdentifier: a',
    'RDS::DBInstance DBInstanceIdentifier: a, StorageEncrypted: true',
  ],
  [
    'refused',
    'ElastiCache::ReplicationGroup ReplicationGroupId: a, Port: 1',
    'ElastiCache::ReplicationGroup ReplicationGroupId: a, Port: 2',
  ],
  [
    'refused',
    'OpenSearchService::Domain DomainName: a, EngineVersion: a',
    'OpenSearchService::Domain DomainName: a, EngineVersion: b',
  ],
  [
    'refused',
    'EC2::SecurityGroup GroupName: a, GroupDescription: a',
    'EC2::SecurityGroup GroupName: a, GroupDescription: b',
  ],
  ['replace', 'EC2::SecurityGroup GroupName: a, VpcId: a', 'EC2::SecurityGroup GroupName: a, VpcId: b'],
  ['replace', 'Lambda::Alias Name: live, FunctionName: a', 'Lambda::Alias Name: live, FunctionName: b'],
  ['replace', 'Logs::MetricFilter FilterName: a, LogGroupName: a', 'Logs::MetricFilter FilterName: a, LogGroupName: b'],
  [
    'replace',
    'EC2::SubnetRouteTableAssociation SubnetId: a, RouteTableId: a',
    'EC2::SubnetRouteTableAssociation SubnetId: a, RouteTableId: b',
  ],
  ['replace', 'Shield::Protection Name: a, ResourceArn: a', 'Shield::Protection Name: a, ResourceArn: b'],
  [
    'refused',
    'EC2::Instance ImageId: a, PrivateIpAddress: 10.0.0.4',
    'EC2::Instance ImageId: b, PrivateIpAddress: 10.0.0.4',
  ],
  [
    'replace',
    'EC2::Instance ImageId: a, PrivateIpAddress: 10.0.0.4',
    'EC2::Instance ImageId: b, PrivateIpAddress: 10.0.0.5',
  ],
  [
    'refused',
    'EC2::Instance ImageId: a, NetworkInterfaces: [{NetworkInterfaceId: e}]',
    'EC2::Instance ImageId: b, NetworkInterfaces: [{NetworkInterfaceId: e}]',
  ],
  [
    'refused',
    'EC2::Subnet CidrBlock: 10.0.0.0/24, AvailabilityZone: a',
    'EC2::Subnet CidrBlock: 10.0.0.0/24, AvailabilityZone: b',
  ],
  ['refused', 'EC2::Subnet CidrBlock: 10.0.0.0/24', 'EC2::Subnet CidrBlock: 10.0.0.0/23'],
  ['replace', 'EC2::Subnet CidrBlock: 10.0.0.0/24', 'EC2::Subnet CidrBlock: 10.0.1.0/24'],
  ['replace', 'EC2::Subnet CidrBlock: 10.0.0.0/24, VpcId: a', 'EC2::Subnet CidrBlock: 10.0.0.0/24, VpcId: b'],
])('%s: %s to %s', async (verdict, before, after) =>
  expect(await verdicts({ It: before }, { It: after })).toEqual({ It: verdict }),
);

test.each([
  ['refused', 'S3::Bucket BucketName: a'],
  ['add', 'S3::Bucket ObjectLockEnabled: true'],
  ['refused', 'S3::BucketPolicy Bucket: a'],
  ['refused', 'Logs::MetricFilter FilterName: a, LogGroupName: a'],
  ['refused', 'EC2::Subnet CidrBlock: 10.0.0.0/24, VpcId: a'],
  ['refused', 'EC2::Route DestinationCidrBlock: 0.0.0.0/0, RouteTableId: a'],
  ['refused', 'ElasticLoadBalancingV2::ListenerRule Priority: 1, ListenerArn: a'],
  ['refused', 'Route53::RecordSet Name: a, Type: A, HostedZoneId: z'],
  ['refused', 'CloudFront::Distribution DistributionConfig: {Aliases: [a]}'],
  ['refused', 'CloudFront::CachePolicy CachePolicyConfig: {Name: a}'],
  ['refused', 'CloudFront::OriginAccessControl OriginAccessControlConfig: {Name: a}'],
  ['refused', 'Bedrock::KnowledgeBase Name: a'],
  ['refused', 'Budgets::Budget Budget: {BudgetName: a}'],
  ['add', 'Route53::HostedZone Name: a'],
  ['add', 'EMR::Cluster Name: a'],
  ['add', 'Cognito::UserPool UserPoolName: a'],
  ['add', 'IAM::Policy PolicyName: a'],
])('%s: a new logical id for %s', async (verdict, resource) =>
  expect(await verdicts({ Old: resource }, { New: resource })).toEqual({ Old: 'remove', New: verdict }),
);

test('a name is taken by a resource that stays, or that only gives it up in the same update', async () => {
  const [a, b] = ['SQS::Queue QueueName: a', 'SQS::Queue QueueName: b'];
  expect(await verdicts({ One: a }, { One: a, Two: a })).toEqual({ Two: 'refused' });
  expect(await verdicts({ One: a }, { One: a, Two: b })).toEqual({ Two: 'add' });
  expect(await verdicts({ One: a, Two: b }, { One: b, Two: a })).toEqual({ One: 'refused', Two: 'refused' });
});

test('a subnet keeps its block in a VPC that is itself replaced', async () => {
  const Subnet = 'EC2::Subnet CidrBlock: 10.0.0.0/24, VpcId: !Ref Vpc';
  const vpc = (bits) => ({ Vpc: `EC2::VPC CidrBlock: 10.0.0.0/${bits}`, Subnet });
  expect(await verdicts(vpc(16), vpc(17))).toEqual({ Vpc: 'replace', Subnet: 'replace' });
});

test('a named resource that moves into a nested stack is in its own way', async () => {
  const moved = (Bucket) => ({
    ...recipeFrom(template({ Child: 'CloudFormation::Stack TemplateURL: child.yaml' })),
    extras: [{ name: 'child.yaml', text: template({ Bucket }) }],
  });
  for (const [name, verdict] of [
    ['!Sub "a-${AWS::AccountId}"', 'refused'],
    ['!Sub "a-${AWS::StackName}"', 'add'],
  ]) {
    const Bucket = `S3::Bucket BucketName: ${name}`;
    expect(verdictsOf(await forecastOf(template({ Bucket }), moved(Bucket)))['Child/Bucket']).toBe(verdict);
  }
});

test('a new version of a launch template reaches the group by its UpdatePolicy', async () => {
  const group = (image, policy) =>
    `${template({ Launch: `EC2::LaunchTemplate LaunchTemplateData: {ImageId: ${image}}` })}  Group:
    Type: AWS::AutoScaling::AutoScalingGroup
    UpdatePolicy: {${policy}}
    Properties: {LaunchTemplate: {LaunchTemplateId: !Ref Launch, Version: !GetAtt Launch.LatestVersionNumber}}\n`;
  const policies = {
    replace: 'AutoScalingReplacingUpdate: {WillReplace: true}',
    interrupt: 'AutoScalingRollingUpdate: {}',
    modify: '',
  };
  for (const [verdict, policy] of Object.entries(policies))
    expect(verdictsOf(await forecastOf(group('a', policy), group('b', policy)))).toEqual({
      Launch: 'modify',
      Group: verdict,
    });
});

test('rules see a value that changes only through what it refers to', async () => {
  const stack = (name, tag = 'a') => ({
    Key: `KMS::Alias AliasName: ${name}`,
    Server: `EC2::Instance Tags: [{Key: a, Value: ${tag}}], BlockDeviceMappings: [{DeviceName: a, Ebs: {KmsKeyId: !Ref Key}}]`,
    Disk: 'EC2::Volume AvailabilityZone: !GetAtt Server.AvailabilityZone',
  });
  expect(await verdicts(stack('a'), stack('b'))).toEqual({ Key: 'replace', Server: 'replace', Disk: 'conditional' });
  expect(await verdicts(stack('a'), stack('a', 'b'))).toEqual({ Server: 'modify', Disk: 'modify' });
});

test('what a check only warns of is no certain refusal', async () => {
  const resource = 'Cognito::IdentityPoolRoleAttachment IdentityPoolId: a';
  expect(await verdicts({ Old: resource }, { New: resource })).toEqual({ Old: 'remove', New: 'conditional' });
  const cluster = (subnet) => ({
    It: `MSK::Cluster ClusterName: a, BrokerNodeGroupInfo: {ClientSubnets: [${subnet}]}`,
  });
  expect(await verdicts(cluster('a'), cluster('b'))).toEqual({ It: 'refused' });
});

test.each([
  'S3::BucketPolicy Bucket: a',
  'SQS::QueuePolicy Queues: [a, c]',
  'SNS::TopicPolicy Topics: [a]',
  'SNS::Subscription TopicArn: t, Protocol: sqs, Endpoint: a',
  'IAM::Policy PolicyName: a, Roles: [r]',
  'IAM::UserToGroupAddition GroupName: a, Users: [u]',
  'EC2::SecurityGroupIngress GroupId: g, IpProtocol: tcp, SourceSecurityGroupId: a',
  'EC2::SecurityGroupEgress GroupId: a, IpProtocol: tcp',
  'SecretsManager::ResourcePolicy SecretId: a',
  'SecretsManager::RotationSchedule SecretId: a',
  'Cognito::IdentityPoolRoleAttachment IdentityPoolId: a',
])('the clean-up undoes a new logical id for %s', async (resource) => {
  const isUndone = async (before, New) =>
    (await forecastOf(before, template({ New }))).resources.some(({ flags }) =>
      flags.some(({ code }) => code === 'undone'),
    );
  const before = template({ Old: resource });
  expect(await isUndone(before, resource)).toBe(true);
  expect(await isUndone(before, resource.replaceAll(/\b[ac]\b/g, 'b'))).toBe(false);
  expect(await isUndone(before.replace('{Type', '{DeletionPolicy: Retain, Type'), resource)).toBe(false);
});

test('a mount target cannot move within its zone', async () => {
  const subnet = (zone, block) => `EC2::Subnet AvailabilityZone: eu-west-1${zone}, CidrBlock: 10.0.${block}.0/24`;
  const stack = (id, block = 0) => ({
    A: subnet('a', block),
    Beside: subnet('a', 1),
    B: subnet('b', 2),
    It: `EFS::MountTarget FileSystemId: f, SubnetId: !Ref ${id}`,
  });
  const moved = await Promise.all([stack('Beside'), stack('A', 9), stack('B')].map((one) => verdicts(stack('A'), one)));
  expect(moved.map(({ It }) => It)).toEqual(['refused', 'refused', 'replace']);
});
