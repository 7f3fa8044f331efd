// Whether a `Ref` or `GetAtt` gives what its property takes. For most types a `Ref` gives a name or an id, and not the ARN.
import type { Settings } from '../../query/settings.ts';
import { REF_IS_NO_ARN, startsWithName } from './arns.ts';
import type { Rule, Service, Table } from './model.ts';

const ROLE = 'AWS::IAM::Role';
const NAMED = new RegExp(`^(?:${[...REF_IS_NO_ARN].join('|')})$`);

/** Empty for a `Ref`. Nothing unless the whole value names a resource of one of the types. */
function attributeOf(it: Settings, types: RegExp): string | undefined {
  const target = it.target();
  return target && types.test(target.type) ? it.value()?.text.slice(target.id.length + 3, -1) : undefined;
}

const takes =
  (says: string, types: RegExp, fits: RegExp, more: Pick<Rule, 'isDoubtful'> = {}) =>
  (each: string): Rule => ({
    each,
    on: '',
    when(it) {
      const attribute = attributeOf(it, types);
      return attribute !== undefined && !fits.test(attribute);
    },
    says,
    source: 'reference',
    ...more,
  });

const arn = takes('It takes an ARN, which GetAtt with Arn gives here.', NAMED, /Arn/);
/** The resource is made with it, and fails only when it is used. */
const arnInUse = takes('It works only with an ARN, which GetAtt with Arn gives here.', NAMED, /Arn/, {
  isDoubtful: true,
});
const name = takes(
  'It takes a name, which a Ref gives here.',
  /^AWS::(?:S3::Bucket|Logs::LogGroup|IAM::(?:Role|User|Group)|Backup::BackupVault)$/,
  /^(?:BackupVaultName)?$/,
);
/** SQS may take a name for the URL. */
const url = takes('It takes the URL of a queue, which a Ref gives.', /^AWS::SQS::Queue$/, /^(?:QueueUrl|QueueName)?$/);
const pool = takes('It takes the id of a pool, which a Ref gives.', /^AWS::Cognito::UserPool$/, /^(?:UserPoolId)?$/);
const topic = takes("It takes a topic's ARN, which a Ref gives.", /^AWS::SNS::Topic$/, /^(?:TopicArn)?$/);

const noGroup = takes('A group cannot be a principal.', /^AWS::IAM::Group$/, /^$/);

const partsOfName = (each: string): Rule => ({
  each,
  on: '',
  when: (it, self) => !it.target() && startsWithName(self, it.value()?.text),
  says: 'It takes an ARN, and starts with the name that a Ref gives. Use the Arn.',
  source: 'reports',
});

const inStatements = (...documents: string[]): string =>
  documents.flatMap((document) => [`${document}.Statement.*.Resource`, `${document}.Statement.*.Resource.*`]).join(' ');

const PRINCIPALS = ['PolicyDocument', 'AssumeRolePolicyDocument', 'KeyPolicy']
  .map((document) => `${document}.Statement.*.Principal.AWS ${document}.Statement.*.Principal.AWS.*`)
  .join(' ');

const POLICY_RESOURCES = inStatements('PolicyDocument', 'Policies.*.PolicyDocument');

const TAKEN: Table<Rule> = {
  'AWS::ApiGateway::Account': [arn('CloudWatchRoleArn')],
  'AWS::ApiGateway::Authorizer': [arn('ProviderARNs.* AuthorizerCredentials')],
  'AWS::Backup::BackupPlan': [name('BackupPlan.BackupPlanRule.*.TargetBackupVault')],
  'AWS::Backup::BackupSelection': [arn('BackupSelection.IamRoleArn BackupSelection.Resources.*')],
  'AWS::CloudFormation::CustomResource': [arn('ServiceToken')],
  'AWS::CloudFront::Distribution': [arn('DistributionConfig.WebACLId')],
  'AWS::CloudTrail::Trail': [arn('CloudWatchLogsLogGroupArn CloudWatchLogsRoleArn'), name('S3BucketName')],
  'AWS::CloudWatch::Alarm AWS::SNS::Subscription AWS::SNS::TopicPolicy': [
    topic('AlarmActions.* OKActions.* TopicArn Topics.*'),
  ],
  'AWS::CloudWatch::Alarm AWS::CloudWatch::CompositeAlarm': [
    arn('AlarmActions.* OKActions.* InsufficientDataActions.*'),
  ],
  'AWS::CodeDeploy::DeploymentGroup': [arn('ServiceRoleArn')],
  'AWS::CodePipeline::Pipeline AWS::EKS::Cluster AWS::StepFunctions::StateMachine AWS::Pipes::Pipe': [arn('RoleArn')],
  'AWS::CodePipeline::Pipeline': [name('ArtifactStore.Location')],
  'AWS::CodeStarNotifications::NotificationRule': [arn('Resource')],
  'AWS::Cognito::IdentityPoolRoleAttachment': [arn('Roles.*')],
  'AWS::Cognito::UserPool': [arn('LambdaConfig.*')],
  'AWS::Cognito::UserPoolClient AWS::Cognito::UserPoolDomain AWS::Cognito::UserPoolGroup': [pool('UserPoolId')],
  'AWS::Config::ConfigurationRecorder': [arn('RoleARN')],
  'AWS::Config::DeliveryChannel': [name('S3BucketName')],
  'AWS::DynamoDB::Table': [arn('KinesisStreamSpecification.StreamArn')],
  'AWS::EKS::Nodegroup': [arn('NodeRole')],
  'AWS::ElasticLoadBalancingV2::TargetGroup': [arn('Targets.*.Id')],
  'AWS::Events::Archive AWS::Events::ApiDestination': [arn('SourceArn ConnectionArn')],
  'AWS::Events::Rule': [arn('RoleArn Targets.*.Arn Targets.*.RoleArn Targets.*.DeadLetterConfig.Arn')],
  'AWS::IAM::Policy AWS::IAM::ManagedPolicy AWS::IAM::InstanceProfile AWS::IAM::User AWS::IAM::UserToGroupAddition': [
    name('Roles.* Users.* Groups.*'),
  ],
  'AWS::IAM::UserToGroupAddition AWS::IAM::RolePolicy AWS::IAM::UserPolicy AWS::IAM::GroupPolicy AWS::IAM::AccessKey': [
    name('RoleName UserName GroupName'),
  ],
  [`AWS::IAM::Policy AWS::IAM::ManagedPolicy AWS::IAM::RolePolicy AWS::S3::BucketPolicy ${ROLE}`]: [
    arn(POLICY_RESOURCES),
    partsOfName(POLICY_RESOURCES),
  ],
  'AWS::KinesisFirehose::DeliveryStream': [arn('*.RoleARN *.BucketARN *.KinesisStreamARN')],
  'AWS::Lambda::EventSourceMapping': [arn('EventSourceArn DestinationConfig.OnFailure.Destination')],
  'AWS::Lambda::Function': [arn('Role KmsKeyArn DeadLetterConfig.TargetArn')],
  'AWS::Lambda::Permission': [arn('SourceArn')],
  'AWS::Logs::LogGroup': [arn('KmsKeyId')],
  'AWS::Logs::LogStream AWS::Logs::MetricFilter AWS::Logs::SubscriptionFilter': [
    name('LogGroupName'),
    arn('DestinationArn RoleArn'),
  ],
  'AWS::Pipes::Pipe': [arn('Source Target Enrichment')],
  'AWS::RDS::DBInstance AWS::RDS::DBCluster': [arn('MonitoringRoleArn')],
  'AWS::Redshift::Cluster': [arn('IamRoles.*')],
  'AWS::S3::Bucket': [
    arn(
      'NotificationConfiguration.*.*.Function NotificationConfiguration.*.*.Queue ReplicationConfiguration.Role ReplicationConfiguration.Rules.*.Destination.Bucket InventoryConfigurations.*.Destination.BucketArn',
    ),
    name('LoggingConfiguration.DestinationBucketName'),
  ],
  'AWS::S3::BucketPolicy': [name('Bucket')],
  [`AWS::S3::BucketPolicy AWS::SQS::QueuePolicy AWS::SNS::TopicPolicy AWS::KMS::Key ${ROLE}`]: [
    arn(PRINCIPALS),
    noGroup(PRINCIPALS),
  ],
  'AWS::Scheduler::Schedule': [arn('Target.Arn Target.RoleArn')],
  'AWS::SNS::Subscription': [arn('Endpoint RedrivePolicy.deadLetterTargetArn')],
  'AWS::SNS::Topic': [arn('Subscription.*.Endpoint')],
  'AWS::SQS::Queue': [arn('RedrivePolicy.deadLetterTargetArn')],
  'AWS::SQS::QueuePolicy': [url('Queues.*'), arnInUse(inStatements('PolicyDocument'))],
  'AWS::StepFunctions::StateMachine': [
    arn('LoggingConfiguration.Destinations.*.*.LogGroupArn Definition.States.*.Resource'),
  ],
  'AWS::WAFv2::WebACLAssociation': [arn('WebACLArn')],
};

export const REFERENCES: Service = { agreement: TAKEN };
