// Where a property's name and schema mislead about access. Routes are dotted, without indexes, and apart by spaces.
import type { Bearing } from './bearing.ts';

/** `ignored` also holds what the rules for that type read in full. `*` is every property that is not named, and `''` the resource. */
type Exceptions = Partial<Record<Bearing, string>> & {
  /** What AWS assumes, where that is the open choice. */
  readonly defaults?: Readonly<Record<string, string>>;
  /** Of a long text, only what matches bears on access. */
  readonly excerpt?: RegExp;
};

const READ: Exceptions = { ignored: '*' };
const RULE: Exceptions = { ...READ, other: 'SourceSecurityGroupOwnerId EC2SecurityGroupOwnerId' };
const BODY = 'paths security info servers definitions parameters responses components.schemas components.parameters';
const OPEN_API = `${BODY.replaceAll(/\S+/g, 'Body.$&')} Body.components.responses Body.openapi Body.swagger Body.x-amazon-apigateway-binary-media-types BodyS3Location Parameters`;
const inBehaviors = (route: string): string =>
  `DistributionConfig.DefaultCacheBehavior.${route} DistributionConfig.CacheBehaviors.${route}`;
const answers = (actions: string): string => `${actions}.FixedResponseConfig ${actions}.RedirectConfig`;
const targets = (actions: string): string =>
  `${actions}.TargetGroupArn ${actions}.ForwardConfig.TargetGroups.TargetGroupArn`;
const record = (at: string): Exceptions => ({
  plain: at.slice(0, -1),
  ignored: `${at}AliasTarget`,
  unlabelled: `${at}HostedZoneId ${at}HostedZoneName`,
});
/** Such an address is public. */
const ipv6 = (at: string): string => `${at}Ipv6AddressCount ${at}Ipv6Addresses`;
const BALANCER: Exceptions = { defaults: { Scheme: 'internet-facing' } };

const EXCEPTIONS: Readonly<Record<string, Exceptions>> = {
  'IAM::Role': { ...READ, other: 'MaxSessionDuration', defaults: { MaxSessionDuration: '3600' } },
  'IAM::Group': READ,
  'IAM::User': { ...READ, party: 'LoginProfile' },
  'IAM::Policy': READ,
  'IAM::ManagedPolicy': READ,
  'IAM::RolePolicy': READ,
  'IAM::UserPolicy': READ,
  'IAM::GroupPolicy': READ,
  'IAM::UserToGroupAddition': READ,
  'IAM::InstanceProfile': { ignored: 'InstanceProfileName' },
  'IoT::Policy': READ,
  'SSO::PermissionSet': { ...READ, other: 'SessionDuration' },
  'EC2::SecurityGroup': READ,
  'EC2::SecurityGroupIngress': RULE,
  'EC2::SecurityGroupEgress': READ,
  'EC2::NetworkAclEntry': READ,
  'EC2::Route': { ...READ, opening: 'InstanceId NetworkInterfaceId' },
  'EC2::RouteTable': READ,
  'EC2::FlowLog': { ignored: 'ResourceType' },
  'DMS::ReplicationInstance': { defaults: { PubliclyAccessible: 'true' } },
  'IoT::TopicRule': { plain: 'TopicRulePayload.RuleDisabled' },
  'EC2::SubnetRouteTableAssociation': READ,
  'RDS::DBSecurityGroup': READ,
  'RDS::DBSecurityGroupIngress': RULE,
  'Redshift::ClusterSecurityGroupIngress': RULE,
  'ApiGateway::Method': {
    ignored:
      'AuthorizationType AuthorizerId AuthorizationScopes ApiKeyRequired RequestParameters RequestModels Integration.ConnectionType',
    plain:
      'MethodResponses Integration.IntegrationResponses Integration.ContentHandling Integration.PassthroughBehavior',
    pointer: 'Integration.Uri',
  },
  'ApiGatewayV2::Route': { ignored: 'AuthorizationType AuthorizerId AuthorizationScopes ApiKeyRequired' },
  'ApiGatewayV2::Integration': { pointer: 'IntegrationUri' },
  'ApiGateway::Stage': { plain: 'MethodSettings' },
  'ApiGatewayV2::Stage': { plain: 'RouteSettings DefaultRouteSettings' },
  'ApiGateway::GatewayResponse': { plain: 'StatusCode' },
  'ApiGateway::RestApi': {
    ignored: OPEN_API,
    other: 'EndpointConfiguration.Types',
    allowed: 'EndpointConfiguration.VpcEndpointIds',
  },
  'ApiGatewayV2::Api': { ignored: OPEN_API },
  'ApiGateway::DomainName': { other: 'EndpointConfiguration.Types' },
  'ApiGateway::UsagePlan': { party: 'ApiStages.Stage ApiStages.ApiId' },
  'ApiGateway::Model': READ,
  'AppSync::GraphQLSchema': { other: 'Definition', excerpt: /^.*@aws_(?!subscribe).*/gm },
  'MSK::Configuration': { other: 'ServerProperties', excerpt: /^.*(?:acl|allow|auth|users|ssl|sasl|listener).*/gm },
  'AmazonMQ::Configuration': { other: 'Data' },
  'CloudTrail::Trail': { recipient: 'S3BucketName', other: 'IsLogging EnableLogFileValidation' },
  'Config::DeliveryChannel': { recipient: 'S3BucketName' },
  'SES::ReceiptRule': { recipient: 'Rule.Actions.S3Action.BucketName' },
  'Glue::Table': { ignored: 'TableInput.Parameters', plain: 'TableInput' },
  'Pipes::Pipe': { recipient: 'Target Enrichment', plain: 'DesiredState SourceParameters TargetParameters' },
  'Transfer::User': { ignored: 'Policy' },
  'EKS::PodIdentityAssociation': { ignored: 'Policy' },
  'RolesAnywhere::Profile': { ignored: 'SessionPolicy' },
  'S3::Bucket': {
    ignored: 'PublicAccessBlockConfiguration LifecycleConfiguration',
    recipient: 'ReplicationConfiguration.Rules.Destination.Bucket',
    limit: 'OwnershipControls',
    plain: 'ReplicationConfiguration.Rules',
    unlabelled:
      'ReplicationConfiguration.Rules.Filter ReplicationConfiguration.Rules.Prefix ReplicationConfiguration.Rules.Status',
  },
  // The child is read with the values that it is given.
  'CloudFormation::Stack': READ,
  'CloudFormation::StackSet': { ignored: 'Parameters StackInstancesGroup.ParameterOverrides' },
  // A network's own addresses let nobody in.
  'EC2::VPC': READ,
  'EC2::Subnet': { ...READ, other: 'MapPublicIpOnLaunch AssignIpv6AddressOnCreation' },
  'EC2::VPCCidrBlock': { ...READ, opening: 'AmazonProvidedIpv6CidrBlock' },
  'EC2::SubnetCidrBlock': READ,
  'EC2::NatGateway': READ,
  'EC2::Instance': { other: 'SsmAssociations', opening: `${ipv6('')} ${ipv6('NetworkInterfaces.')}` },
  'EC2::NetworkInterface': { opening: ipv6('') },
  'EC2::EIP': { opening: 'InstanceId', ignored: 'Domain' },
  'EC2::LaunchTemplate': {
    group: 'LaunchTemplateData.NetworkInterfaces.Groups',
    opening: ipv6('LaunchTemplateData.NetworkInterfaces.'),
  },
  'EC2::VPCEndpoint': { ignored: 'VpcEndpointType' },
  'EKS::Cluster': {
    ignored: 'KubernetesNetworkConfig',
    defaults: {
      'ResourcesVpcConfig.EndpointPublicAccess': 'true',
      'ResourcesVpcConfig.PublicAccessCidrs': '0.0.0.0/0',
    },
  },
  'ECS::TaskDefinition': { opening: 'Volumes.Host.SourcePath', plain: 'ContainerDefinitions' },
  'ECS::Service': { plain: 'LoadBalancers.ContainerName ServiceRegistries', pointer: 'Cluster' },
  'ECS::Cluster': { plain: 'ServiceConnectDefaults' },
  'Batch::JobDefinition': { ignored: 'Parameters', plain: '', opening: 'ContainerProperties.Volumes.Host.SourcePath' },
  'ElasticLoadBalancing::LoadBalancer': { ...BALANCER, party: 'Listeners.LoadBalancerPort' },
  'ElasticLoadBalancingV2::LoadBalancer': BALANCER,
  'ElasticLoadBalancingV2::Listener': {
    other: 'DefaultActions.Type Port',
    plain: answers('DefaultActions'),
    pointer: targets('DefaultActions'),
  },
  'ElasticLoadBalancingV2::ListenerRule': {
    other: 'Actions.Type Priority',
    limit: 'Conditions.HttpHeaderConfig',
    allowed: 'Conditions.Values Conditions.PathPatternConfig Conditions.HostHeaderConfig',
    ignored: 'Conditions.Field',
    plain: answers('Actions'),
    pointer: targets('Actions'),
  },
  'ElasticLoadBalancingV2::TargetGroup': { pointer: 'Targets.Id', plain: 'TargetType' },
  'VpcLattice::Rule': { other: 'Priority' },
  'CloudFront::Distribution': {
    // A function at the edge may be what checks the caller. Its version changes with every release.
    limit: `${inBehaviors('FunctionAssociations')} ${inBehaviors('LambdaFunctionAssociations')}`,
    ignored: `${inBehaviors('LambdaFunctionAssociations.LambdaFunctionARN')} DistributionConfig.OriginGroups DistributionConfig.Origins.Id`,
    plain: `DistributionConfig.Aliases ${inBehaviors('PathPattern')}`,
    unlabelled: `DistributionConfig.CacheBehaviors ${inBehaviors('TargetOriginId')} DistributionConfig.DefaultCacheBehavior`,
  },
  'Cognito::UserPool': {
    ignored: 'Schema',
    plain: 'EmailConfiguration.From',
    limit: 'LambdaConfig.PreSignUp LambdaConfig.PreAuthentication',
  },
  'Cognito::UserPoolClient': { ignored: 'ClientName' },
  'Cognito::IdentityPool': { ignored: 'IdentityPoolName' },
  'Lightsail::Instance': { allowed: 'Networking.Ports' },
  'SNS::Subscription': { recipient: 'Endpoint' },
  'SNS::Topic': { recipient: 'Subscription.Endpoint', ignored: 'Subscription.Protocol' },
  'Logs::SubscriptionFilter': {
    recipient: 'DestinationArn',
    plain: 'FilterPattern Distribution',
    unlabelled: 'LogGroupName',
  },
  'Events::Rule': {
    recipient: 'Targets.Arn',
    plain: 'State Targets',
    opening: 'Targets.RunCommandParameters',
    variables: 'EventPattern',
    allowed: 'EventPattern.account',
  },
  'Scheduler::Schedule': { recipient: 'Target.Arn', plain: '' },
  'Lambda::EventSourceMapping': { plain: '', pointer: 'EventSourceArn FunctionName' },
  'Lambda::LayerVersion': { code: 'Content', plain: '' },
  'Lambda::Function': { ignored: 'RuntimeManagementConfig VpcConfig.SubnetIds' },
  'CodeBuild::Project': { plain: 'Environment.Type Artifacts', pointer: 'Artifacts.Location' },
  'CodePipeline::Pipeline': { plain: 'Stages ExecutionMode PipelineType' },
  'KinesisFirehose::DeliveryStream': { plain: 'ExtendedS3DestinationConfiguration.ProcessingConfiguration' },
  'Route53::RecordSet': record(''),
  'Route53::RecordSetGroup': record('RecordSets.'),
  'CertificateManager::Certificate': {
    ignored: 'DomainName SubjectAlternativeNames DomainValidationOptions ValidationMethod KeyAlgorithm',
  },
  'KMS::Key': { other: 'EnableKeyRotation Enabled' },
  'ElastiCache::ServerlessCache': { limit: 'UserGroupId' },
  'ElastiCache::ReplicationGroup': { limit: 'UserGroupIds' },
  'CodeDeploy::DeploymentGroup': { plain: '', other: 'Ec2TagFilters Ec2TagSet AutoScalingGroups' },
  'ECR::Repository': { other: 'ImageScanningConfiguration.ScanOnPush' },
  'EKS::Addon': { variables: 'ConfigurationValues', plain: 'ResolveConflicts' },
  'AppConfig::HostedConfigurationVersion': { variables: 'Content', plain: '' },
  'Athena::NamedQuery': READ,
  'Athena::PreparedStatement': READ,
  'Budgets::Budget': READ,
  'CDK::Metadata': READ,
  'ImageBuilder::Component': { script: 'Data' },
  'SSM::Association': { other: 'Name DocumentVersion Parameters' },
  'SSM::Document': { other: 'Content' },
  'SSM::MaintenanceWindowTask': { other: 'TaskInvocationParameters TaskParameters' },
  'Athena::WorkGroup': { plain: 'State RecursiveDeleteOption' },
  'Route53::HostedZone': { allowed: 'VPCs' },
  'SSM::Parameter': { ignored: 'Policies', plain: '' },
  'SecretsManager::Secret': { ignored: 'GenerateSecretString', plain: 'ReplicaRegions' },
  'StepFunctions::StateMachine': { script: 'Definition' },
  'CloudWatch::Alarm': READ,
  'QuickSight::Analysis': { ignored: 'Definition' },
  'QuickSight::Dashboard': { ignored: 'Definition' },
  'QuickSight::Template': { ignored: 'Definition' },
};

/** Every property of these was read, and is harmless unless its name or its value says otherwise. */
const OPERATIONAL = `ApplicationAutoScaling::ScalableTarget ApplicationAutoScaling::ScalingPolicy AutoScaling::ScalingPolicy
  AutoScaling::ScheduledAction AutoScaling::LifecycleHook AutoScaling::WarmPool AutoScalingPlans::ScalingPlan ApplicationInsights::Application
  ApplicationSignals::ServiceLevelObjective AppConfig::Deployment AppConfig::DeploymentStrategy Backup::BackupPlan Backup::BackupSelection
  Batch::ComputeEnvironment Batch::JobQueue Batch::SchedulingPolicy CE::AnomalyMonitor CE::CostCategory CloudFront::CachePolicy
  CloudWatch::AnomalyDetector CloudWatch::CompositeAlarm CloudWatch::Dashboard CloudWatch::InsightRule CodeDeploy::DeploymentConfig
  DLM::LifecyclePolicy DynamoDB::GlobalTable DynamoDB::Table ECS::CapacityProvider
  ECS::ClusterCapacityProviderAssociations Events::Archive Glue::Classifier Glue::Crawler Glue::Job Glue::Partition Glue::Trigger Glue::Workflow
  Kinesis::Stream Lambda::Alias Lambda::EventInvokeConfig Lambda::Version Logs::LogGroup Logs::LogStream Logs::MetricFilter Logs::QueryDefinition
  ResourceGroups::Group RDS::EventSubscription SES::ConfigurationSet SES::Template SQS::Queue SSM::MaintenanceWindow ServiceDiscovery::Service StepFunctions::StateMachineAlias
  StepFunctions::StateMachineVersion Synthetics::Canary Timestream::Table XRay::Group XRay::SamplingRule AppSync::Resolver
  AppSync::FunctionConfiguration SageMaker::Endpoint SageMaker::EndpointConfig`;

export interface TypeExceptions {
  readonly bearings: ReadonlyMap<string, Bearing>;
  readonly defaults: Readonly<Record<string, string>>;
  readonly excerpt: RegExp | undefined;
}

function prepared({ defaults = {}, excerpt, ...routes }: Exceptions): TypeExceptions {
  const rows = Object.entries(routes) as [Bearing, string][];
  const bearings = new Map(
    rows.flatMap(([bearing, list]) => list.split(' ').map((route) => [route, bearing] as const)),
  );
  return { defaults, excerpt, bearings };
}

const OPERATIONAL_ROWS = OPERATIONAL.split(/\s+/).map((name): [string, Exceptions] => [name, { plain: '' }]);
const BY_TYPE = new Map(
  [...OPERATIONAL_ROWS, ...Object.entries(EXCEPTIONS)].map(([name, row]) => [`AWS::${name}`, prepared(row)]),
);
const NONE = prepared({});

export const exceptionsOf = (typeName: string): TypeExceptions => BY_TYPE.get(typeName) ?? NONE;
