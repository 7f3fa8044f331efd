import { describe, expect, test } from 'vitest';
import { review } from '../review.ts';
import { document, opened, resource, stackOf, template, versions } from '../testing.ts';
import { compareAccess } from './changes.ts';

const compared = async (text) => compareAccess(...(await versions(text)));

const policy = (more) => document(`Action: "*", Resource: "*", ${more}`);
const SCHEMES = `securityDefinitions: {users: {type: apiKey, x-amazon-apigateway-authorizer: {type: token}},
  key: {type: apiKey, name: x-api-key}}`.replace('\n', '');
const api = (root, operation) => `ApiGateway::RestApi Body: {${SCHEMES}, ${root} paths: {/a: {get: {${operation}}}}}`;
const ROUTES = `EC2::Subnet VpcId: v
  EC2::RouteTable VpcId: v
  EC2::RouteTable VpcId: v
  EC2::Route RouteTableId: !Ref R2, DestinationCidrBlock: 0.0.0.0/0, GatewayId: igw-1`;

const OPEN_AND_CLOSE = [
  api('«|security: [{users: []}],»', '«security: [{users: []}]|»'),
  api('', 'security: [{«users|key»: []}]'),
  'ApiGatewayV2::Api ProtocolType: HTTP«|, Target: !Ref Open»',
  'ApiGatewayV2::Route ApiId: a, RouteKey: GET /, AuthorizationType: JWT«, AuthorizationScopes: [admin]|»',
  'ApiGateway::Method RestApiId: a, HttpMethod: GET, ApiKeyRequired: true, AuthorizationType: «AWS_IAM|NONE»',
  'ApiGateway::RestApi EndpointConfiguration: {Types: [«PRIVATE|REGIONAL»]}',
  `ApiGateway::RestApi Name: a«, Policy: ${policy('Principal: "*", Condition: {IpAddress: {"aws:SourceIp": 1.2.3.4}}')}|»`,
  'AppSync::GraphQLApi AuthenticationType: «AWS_IAM|API_KEY»',
  'Lambda::Url TargetFunctionArn: a, AuthType: «AWS_IAM|NONE»',
  `EFS::FileSystem Encrypted: true«, FileSystemPolicy: ${policy('Principal: {AWS: "111122223333"}')}|»`,
  `Transfer::User UserName: a«, Policy: '{"Statement": [{"Effect": "Allow", "Action": "s3:Get*", "Resource": "a"}]}'|»`,
  '«EC2::SubnetNetworkAclAssociation SubnetId: a, NetworkAclId: b|»',
  '«WAFv2::WebACLAssociation ResourceArn: a, WebACLArn: b|»',
  'WAFv2::WebACL DefaultAction: {«Block|Allow»: {}}',
  'WAFv2::WebACL Rules: [«{Name: geo, Action: {Block: {}}, Statement: {GeoMatchStatement: {CountryCodes: [AQ]}}}|»]',
  'EKS::Cluster ResourcesVpcConfig: {PublicAccessCidrs: [«1.2.3.0/24|1.0.0.0/8»]}',
  'EKS::Cluster ResourcesVpcConfig: {SubnetIds: [a]«, PublicAccessCidrs: [1.2.3.0/24]|»}',
  'EKS::Cluster ResourcesVpcConfig: {SubnetIds: [a]«, EndpointPublicAccess: false, EndpointPrivateAccess: true|»}',
  '«|EKS::PodIdentityAssociation ClusterName: a, Namespace: b, ServiceAccount: c, RoleArn: d»',
  'ImageBuilder::DistributionConfiguration Distributions: [{AmiDistributionConfiguration: {Name: a«|, LaunchPermissionConfiguration: {UserGroups: [all]}»}}]',
  'S3::AccessPoint PublicAccessBlockConfiguration: {BlockPublicPolicy: «true|false»}',
  'S3::Bucket AccessControl: «Private|PublicRead»',
  'Cognito::IdentityPool AllowUnauthenticatedIdentities: «false|true»',
  'Cognito::UserPool AdminCreateUserConfig: {AllowAdminCreateUserOnly: «true|false»}',
  'Cognito::UserPool MfaConfiguration: «OPTIONAL|"OFF"»',
  'EC2::Instance ImageId: a«, MetadataOptions: {HttpEndpoint: enabled, HttpTokens: required, HttpPutResponseHopLimit: 2}|»',
  'ElasticLoadBalancingV2::ListenerRule Conditions: [{Field: path-pattern}«, {SourceIpConfig: {Values: [1.2.3.4/32]}}|»]',
  '«|IAM::AccessKey UserName: a»',
  'IAM::AccessKey UserName: a, Status: «Inactive|Active»',
  'IAM::User UserName: a«|, LoginProfile: {Password: !Ref Open}»',
  '«|IdentityStore::GroupMembership GroupId: a, MemberId: {UserId: b}»',
  'RAM::ResourceShare Name: a, AllowExternalPrincipals: «false|true»',
  'RAM::ResourceShare Name: a, Principals: [a«|, b»]',
  '«|RAM::PrincipalAssociation Principal: a, ResourceShareArn: b»',
  `OpenSearchServerless::SecurityPolicy Policy: '[{"AllowFromPublic": «false|true»}]'`,
  `OpenSearchServerless::AccessPolicy Policy: '[{"Principal": ["a"«|, "b"»]}]'`,
  'VpcLattice::Service AuthType: «AWS_IAM|NONE»',
  'RDS::DBInstance Engine: mysql«, PubliclyAccessible: false|»',
  'RDS::DBInstance PubliclyAccessible: «false|!Ref Open»',
  'RDS::DBInstance PubliclyAccessible: «false|!If [Maybe, true, false]»',
  '«|RDS::DBInstance PubliclyAccessible: true»',
  'ElasticLoadBalancingV2::LoadBalancer Name: a«, Scheme: internal|»',
  'ElasticLoadBalancingV2::Listener DefaultActions: [«{Type: authenticate-oidc, AuthenticateOidcConfig: {Issuer: a}}, |»{Type: forward}]',
  'CloudFront::Distribution DistributionConfig: {Enabled: true«, WebACLId: a|»}',
  'ECS::TaskDefinition ContainerDefinitions: [{Name: a«|, Privileged: true»}]',
  'ECS::TaskDefinition ContainerDefinitions: [{Name: a«, ReadonlyRootFilesystem: true|»}]',
  'OpenSearchService::Domain DomainName: a«, VPCOptions: {SubnetIds: [a], SecurityGroupIds: [b]}|»',
  'CloudFront::Distribution DistributionConfig: {DefaultCacheBehavior: {TrustedKeyGroups: [k]}«|, CacheBehaviors: [{PathPattern: "/a*"}]»}',
  'ElasticBeanstalk::Environment OptionSettings: [{OptionName: ELBScheme, Value: «internal|public»}]',
  'KinesisFirehose::DeliveryStream S3DestinationConfiguration: {BucketARN: «!GetAtt Data.Arn|"arn:aws:s3:::theirs"»}',
  '«|SNS::Subscription TopicArn: a, Endpoint: "https://example.com"»',
  `${ROUTES}\nEC2::SubnetRouteTableAssociation SubnetId: !Ref R0, RouteTableId: !Ref «R1|R2»`,
  `${ROUTES}\nEC2::SubnetRouteTableAssociation SubnetId: !Ref R0, RouteTableId: !Ref R2\nEC2::Instance SubnetId: !Ref «R6|R0»\nEC2::Subnet VpcId: v`,
];

test.each(OPEN_AND_CLOSE)('opens, and the reverse does not: %s', async (text) => {
  const [before, after] = await versions(text);
  expect(opened(await compareAccess(before, after))).not.toEqual([]);
  expect(opened(await compareAccess(after, before))).toEqual([]);
});

test.each([
  'Events::Rule Targets: [{Id: a, RoleArn: «a|b»}]',
  'Scheduler::Schedule Target: {RoleArn: «a|b»}',
  'Batch::JobDefinition EcsProperties: {TaskProperties: [{TaskRoleArn: «a|b»}]}',
  'AppRunner::Service InstanceConfiguration: {InstanceRoleArn: «a|b»}',
  'ApiGateway::Method AuthorizationType: AWS_IAM, Integration: {Credentials: «a|b»}',
  api('', 'x-amazon-apigateway-integration: {credentials: «a|b»}'),
  'EC2::LaunchTemplate LaunchTemplateData: {NetworkInterfaces: [{Groups: [«a|b»]}]}',
  'ECS::TaskDefinition ExecutionRoleArn: b, TaskRoleArn: «a|b»',
  '«|Lambda::Function Role: admin»',
])('another role or group is a gain: %s', async (text) =>
  expect(await compared(text)).toMatchObject({ gained: [{ resource: 'R0' }], mayChange: [] }),
);

test.each([
  'Lambda::Function Role: a, MemorySize: «128|256», Code: {S3Key: «a|b»}',
  'Lambda::Function Environment: {Variables: {«|ADMIN_ROLE_ARN: a, PUBLIC: "true"»}}',
  'Lambda::Function Role: a\n«|Lambda::Function Role: a, KmsKeyArn: b»',
  'ECS::TaskDefinition ContainerDefinitions: [«|{Name: log, User: root}, »{Name: a, User: app, Image: «a|b», Environment: [{Name: AUTH, Value: «a|b»}]}]',
  '«|CloudWatch::Alarm AlarmActions: [a], Dimensions: [{Name: Role, Value: a}]»',
  'Scheduler::Schedule ScheduleExpression: «a|b», Target: {RoleArn: a, RetryPolicy: {MaximumRetryAttempts: «1|2»}}',
  'SQS::Queue VisibilityTimeout: «1|2»«|, KmsMasterKeyId: a, RedrivePolicy: {maxReceiveCount: 3}»',
  'EC2::Instance ImageId: «a|b», UserData: «a|b», BlockDeviceMappings: [{Ebs: {VolumeSize: «8|9»}}]',
  'RDS::DBInstance AllowMajorVersionUpgrade: «false|true», Tags: [{Key: public, Value: «a|b»}]',
  '«|RDS::DBInstance MasterUsername: a, MasterUserPassword: !Ref Open, PubliclyAccessible: false»',
  '«|EC2::Route RouteTableId: a, DestinationCidrBlock: 0.0.0.0/0, NatGatewayId: b»',
  'ApiGateway::RestApi Name: a«|, EndpointConfiguration: {Types: [REGIONAL]}»',
  'SageMaker::Model PrimaryContainer: {Environment: {AUTH_MODE: «a|b»}}',
  'AppSync::GraphQLSchema Definition: "type A @aws_iam {\\n «a|b»: Int }"',
  '«|SNS::Topic»\n«|SNS::Subscription TopicArn: !Ref R0, Protocol: email, Endpoint: ops@example.com»',
  '«|ApiGateway::Authorizer Type: TOKEN»',
  'WAFv2::WebACL Description: «a|b», VisibilityConfig: {MetricName: «a|b»}',
  api('info: {version: «a|b»},', 'summary: «a|b», security: [{users: []}]'),
])('an everyday change opens nothing: %s', async (text) => expect(opened(await compared(text))).toEqual([]));

describe('what no rule reads', () => {
  test.each([
    'Transfer::Server IdentityProviderDetails: {SftpAuthenticationMethods: «PUBLIC_KEY|PUBLIC_KEY_OR_PASSWORD»}',
    'EC2::ClientVpnEndpoint AuthenticationOptions: [{Type: a}«, {Type: b}|»]',
    'WAFv2::IPSet Addresses: [«0.0.0.0/0|1.2.3.4/32»]',
  ])('does not pass for closing where it only looks so: %s', async (text) =>
    expect((await compared(text)).mayChange).not.toEqual([]),
  );

  test('is listed with both values', async () =>
    expect(opened(await compared('Cognito::UserPoolClient CallbackURLs: [«https://a|https://b»]'))).toEqual([
      'CallbackURLs: https://a → https://b.',
    ]));

  test("includes a property that AWS's data lacks", async () =>
    expect(opened(await compared('SQS::Queue Doorway: «a|b»'))).toEqual([
      'Doorway: a → b. It is not known to be harmless.',
    ]));

  test('keeps a secret', async () => {
    const text = template(resource('Db', 'RDS::DBInstance', 'MasterUserPassword: !Ref Open'));
    const side = (Open) =>
      stackOf(text.replace('String', 'String, NoEcho: true'), { values: { Open }, revealSecrets: true });
    const changes = await compareAccess(await side('hush-1'), await side('hush-2'));
    expect(opened(changes)).toEqual(['MasterUserPassword: **** → ****.']);
    expect(JSON.stringify(changes)).not.toContain('hush');
  });

  test('is counted by a review, as are a body in S3 and a prefix list from elsewhere', async () => {
    const [stack] = await versions(`LakeFormation::Permissions Permissions: [ALL]
      ApiGateway::RestApi BodyS3Location: {Bucket: a, Key: b}
      EC2::SecurityGroupIngress GroupId: a, IpProtocol: "-1", SourcePrefixListId: !ImportValue offices`);
    const { settings, notChecked } = await review(stack);
    expect([settings.map(({ resource: id }) => id), notChecked.map(({ id }) => id).sort()]).toEqual([
      ['R0'],
      ['R1', 'R2'],
    ]);
  });

  test('includes a body in S3 that changes', async () =>
    expect((await compared('ApiGateway::RestApi BodyS3Location: {Bucket: a, Key: «b|c»}')).notChecked).not.toEqual([]));
});
