// The services that have few claims beyond those of their schemas.
import { lowerCase, name, onlyOne, place, priority, type Claim, type Claims } from '../claims/model.ts';

const trackedMetric = (configuration: string, scaled: string): Claim => ({
  ...place(`${configuration}.PredefinedMetricSpecification.PredefinedMetricType`, `ResourceLabel ${scaled}`, 'reports'),
  says: 'One policy tracks each metric.',
});

const iamName = (on: string): Claim[] => [{ ...name(on), spelling: lowerCase }];

export const OTHER_CLAIMS: Claims = {
  'AWS::ApplicationAutoScaling::ScalingPolicy': [
    { ...name('PolicyName', 'ScalingTargetId ResourceId ScalableDimension', 'reports'), isDoubtful: true },
    trackedMetric('TargetTrackingScalingPolicyConfiguration', 'ScalingTargetId ResourceId ScalableDimension'),
  ],
  'AWS::AutoScaling::ScalingPolicy': [trackedMetric('TargetTrackingConfiguration', 'AutoScalingGroupName')],
  'AWS::Batch::JobDefinition': [],
  'AWS::Bedrock::Agent': [{ ...name('AgentName', '', 'service'), isDoubtful: true }],
  'AWS::Bedrock::DataSource': [name('Name', 'KnowledgeBaseId', 'reports')],
  'AWS::Bedrock::Guardrail': [{ ...name('Name', '', 'service'), isDoubtful: true }],
  'AWS::Bedrock::KnowledgeBase': [name('Name', '', 'reports')],
  'AWS::Budgets::Budget': [name('Budget.BudgetName')],
  'AWS::CodeBuild::Project': [name('Name')],
  'AWS::Config::ConfigurationRecorder': [onlyOne],
  'AWS::Config::DeliveryChannel': [onlyOne],
  'AWS::DirectoryService::MicrosoftAD': [],
  'AWS::DirectoryService::SimpleAD': [],
  'AWS::DynamoDB::GlobalTable': [{ ...name('TableName'), pool: 'table' }],
  'AWS::DynamoDB::Table': [{ ...name('TableName'), pool: 'table' }],
  'AWS::Elasticsearch::Domain': [{ ...name('DomainName'), pool: 'search domain' }],
  'AWS::EMR::Cluster': [],
  'AWS::Events::Rule': [name('Name', 'EventBusName=default')],
  'AWS::Glue::Database': [name('DatabaseInput.Name DatabaseName', 'CatalogId')],
  'AWS::Glue::Table': [name('TableInput.Name', 'DatabaseName CatalogId')],
  'AWS::GuardDuty::Detector': [onlyOne],
  'AWS::IAM::Group': iamName('GroupName'),
  'AWS::IAM::ManagedPolicy': iamName('ManagedPolicyName'),
  'AWS::IAM::OIDCProvider': [{ ...name('Url'), says: 'An account has one provider for each URL.' }],
  'AWS::IAM::Role': iamName('RoleName'),
  'AWS::IAM::User': iamName('UserName'),
  'AWS::ImageBuilder::Component': [{ ...name('Name', 'Version', 'service'), isDoubtful: true }],
  'AWS::ImageBuilder::ContainerRecipe': [name('Name', 'Version')],
  'AWS::ImageBuilder::ImageRecipe': [name('Name', 'Version')],
  'AWS::Macie::Session': [onlyOne],
  'AWS::OpenSearchService::Domain': [{ ...name('DomainName'), pool: 'search domain' }],
  'AWS::Scheduler::Schedule': [name('Name', 'GroupName=default')],
  'AWS::SecretsManager::ResourcePolicy': [{ ...place('SecretId', '', 'reports'), isDoubtful: true }],
  'AWS::SecretsManager::Secret': [name('Name')],
  'AWS::SecretsManager::SecretTargetAttachment': [
    { ...place('SecretId', '', 'reports'), says: 'A secret is attached to one database.' },
  ],
  'AWS::SecurityHub::Hub': [onlyOne],
  'AWS::SNS::Topic': [name('TopicName', '', 'reports')],
  'AWS::SQS::Queue': [name('QueueName', '', 'reports')],
  'AWS::StepFunctions::StateMachine': [name('StateMachineName')],
  'AWS::VpcLattice::Rule': [priority('Priority', 'ListenerIdentifier'), name('Name', 'ListenerIdentifier')],
  'AWS::WAFv2::IPSet': [name('Name', 'Scope')],
  'AWS::WAFv2::RuleGroup': [name('Name', 'Scope')],
  'AWS::WAFv2::WebACL': [name('Name', 'Scope')],
};
