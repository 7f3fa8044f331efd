// Each row of the long tables is brought out by an update, and stays silent for its neighbour.
import { expect, test } from 'vitest';
import { loadType } from '../../resource-types/catalog.ts';
import { propertiesAlong } from '../../resource-types/property.ts';
import { forecastOf } from '../testing.ts';
import { FIXED_RULES } from './fixed.ts';
import { IN_USE_RULES } from './in-use.ts';
import { pathsOf } from './index.ts';
import { ONE_WAY_RULES } from './one-way.ts';
import { SIDE_EFFECTS } from './side-effects.ts';

/** `«a|b|c»` is what is deployed, the change, and its neighbour. Without `c`, the neighbour is the change undone. */
const CASES = `
ApiGateway::DomainName EndpointConfiguration: {Types: [«REGIONAL|PRIVATE|EDGE»]}
Batch::JobQueue SchedulingPolicyArn: «a|!Ref AWS::NoValue|b»
ElasticLoadBalancingV2::LoadBalancer Type: gateway, Subnets: [a«, b|»]
DMS::ReplicationSubnetGroup SubnetIds: [a, b«, c|»]
DocDB::DBSubnetGroup SubnetIds: [a, b«, c|»]
ElastiCache::SubnetGroup SubnetIds: [a, b«, c|»]
MemoryDB::SubnetGroup SubnetIds: [a, b«, c|»]
Neptune::DBSubnetGroup SubnetIds: [a, b«, c|»]
RDS::DBSubnetGroup SubnetIds: [a, b«, c|»]
Redshift::ClusterSubnetGroup SubnetIds: [a, b«, c|»]
ApplicationSignals::ServiceLevelObjective «Sli: {MetricThreshold: 1}|RequestBasedSli: {MetricThreshold: 1}|Sli: {MetricThreshold: 2}»
AppRunner::Service SourceConfiguration: {«ImageRepository: {ImageIdentifier: a}|CodeRepository: {RepositoryUrl: a}|ImageRepository: {ImageIdentifier: b}»}
Backup::BackupVault LockConfiguration: {MinRetentionDays: 1«, ChangeableForDays: 3|»}
Backup::LogicallyAirGappedBackupVault MinRetentionDays: 7«, MpaApprovalTeamArn: a|»
Batch::ComputeEnvironment Type: MANAGED«, ServiceRole: a||, ServiceRole: b»
Batch::SchedulingPolicy Name: a«, FairsharePolicy: {ComputeReservation: 1}|»
Batch::SchedulingPolicy Name: a«, QuotaSharePolicy: {IdleResourceAssignmentStrategy: FIFO}|»
Cassandra::Keyspace ClientSideTimestampsEnabled: «true|false»
Cassandra::Table CdcSpecification: {Status: «ENABLED, ViewType: NEW_IMAGE|ENABLED, ViewType: KEYS_ONLY|DISABLED, ViewType: NEW_IMAGE»}
CloudFront::VpcOrigin VpcOriginEndpointConfig: {HTTPPort: «80|81|80»} ; CloudFront::Distribution DistributionConfig: {Origins: [{VpcOriginConfig: {VpcOriginId: !GetAtt R0.Id}}]}
CloudTrail::EventDataStore BillingMode: «EXTENDABLE_RETENTION_PRICING|FIXED_RETENTION_PRICING»
CloudTrail::EventDataStore Name: a«, KmsKeyId: a|»
CloudWatch::Alert Rule: {«SloRule: {a: 1}|TelemetryRule: {a: 1}|SloRule: {a: 2}»}
DMS::Endpoint RedshiftSettings: {EncryptionMode: «sse-s3|sse-kms»}
DMS::Endpoint S3Settings: {EncryptionMode: «sse-s3|sse-kms»}
DocDB::DBCluster ManageMasterUserPassword: true«|, MasterUserSecretKmsKeyId: a»
DynamoDB::GlobalTable Replicas: [{Region: a}, {Region: b}], MultiRegionConsistency: «EVENTUAL|STRONG|!Ref AWS::NoValue»
EC2::Volume «Size: 10, MultiAttachEnabled: true|Size: 20, MultiAttachEnabled: true|Size: 10, MultiAttachEnabled: true, AutoEnableIO: true»
ElastiCache::ServerlessCache Engine: «redis|memcached|valkey»
ElasticBeanstalk::Environment OptionSettings: [{OptionName: LoadBalancerType, Value: «classic|application|classic}, {OptionName: MinSize, Value: 2»}]
ElasticLoadBalancingV2::LoadBalancer SubnetMappings: [{SubnetId: a, AllocationId: «a|b|a}, {SubnetId: b»}]
FraudDetector::List Name: a«, VariableType: a|»
IoT::ThingGroup QueryString: «a|!Ref AWS::NoValue|b»
IoTAnalytics::Channel ChannelStorage: {«CustomerManagedS3: {Bucket: a}|ServiceManagedS3: {}|CustomerManagedS3: {Bucket: b}»}
IoTAnalytics::Datastore DatastoreStorage: {«CustomerManagedS3: {Bucket: a}|ServiceManagedS3: {}|CustomerManagedS3: {Bucket: b}»}
IoTSiteWise::AssetModel AssetModelProperties: [{LogicalId: a, DataType: «STRING|DOUBLE|STRING, Unit: m»}]
Kendra::Index DocumentMetadataConfigurations: [{Name: a}«, {Name: b}|»]
KinesisAnalyticsV2::Application RuntimeEnvironment: «FLINK-1_18|SQL-1_0|FLINK-1_20»
KinesisFirehose::DeliveryStream SplunkDestinationConfiguration: {S3BackupMode: «AllEvents|FailedEventsOnly»}
KinesisFirehose::DeliveryStream «Splunk|Amazonopensearchservice|HttpEndpoint»DestinationConfiguration: {S3BackupMode: a}
Macie::AllowList Criteria: {«Regex: a|S3WordsList: {ObjectKey: a}|Regex: b»}
MediaConnect::RouterInput Configuration: {«Standard: {a: 1}|Merge: {a: 1}|Standard: {a: 2}»}
MediaConnect::RouterNetworkInterface Configuration: {«Vpc: {a: 1}|Public: {a: 1}|Vpc: {a: 2}»}
MediaConnect::RouterOutput Configuration: {«Standard: {a: 1}|MediaLiveInput: {a: 1}|Standard: {a: 2}»}
MSK::Cluster StorageMode: «TIERED|LOCAL»
NetworkFirewall::Firewall SubnetMappings: [{SubnetId: a, IPAddressType: «IPV4|DUALSTACK|IPV4}, {SubnetId: b»}]
NetworkFirewall::FirewallPolicy FirewallPolicy: {TLSInspectionConfigurationArn: «a|!Ref AWS::NoValue|b»}
OpenSearchService::Domain EncryptionAtRestOptions: {EncryptionMode: «NATIVE|DISK»}
OpenSearchService::Domain OffPeakWindowOptions: {Enabled: «true|false»}
RDS::DBCluster ManageMasterUserPassword: true«|, MasterUserSecret: {KmsKeyId: a}»
RDS::DBInstance ManageMasterUserPassword: true«|, MasterUserSecret: {KmsKeyId: a}»
RDS::DBInstance BackupRetentionPeriod: «1|0|2» ; RDS::DBInstance SourceDBInstanceIdentifier: !Ref R0
RDS::OptionGroup OptionConfigurations: [{OptionName: SSL}«, {OptionName: TDE}|»]
RedshiftServerless::Workgroup Port: «5439|5440|5439, BaseCapacity: 8»
S3::Bucket ReplicationConfiguration: {Role: a}, VersioningConfiguration: {Status: «Enabled|Suspended»}
S3::Bucket OwnershipControls: {Rules: [{ObjectOwnership: BucketOwnerEnforced}]}, AccessControl: «Private|LogDeliveryWrite»
SageMaker::FeatureGroup FeatureDefinitions: [{FeatureName: a}«, {FeatureName: b}|»]
SES::DedicatedIpPool ScalingMode: «MANAGED|STANDARD»
SNS::Topic FifoThroughputScope: «MessageGroup|Topic»
VerifiedPermissions::Policy Definition: {«Static: {Statement: a}|TemplateLinked: {PolicyTemplateId: a}|Static: {Statement: b}»}
AutoScaling::AutoScalingGroup LaunchTemplate: {Version: «1|2|1»}
AutoScaling::AutoScalingGroup LaunchConfigurationName: «a|b|a»
DLM::LifecyclePolicy PolicyDetails: {Schedules: [{Name: a, RetainRule: {Count: «14|3»}}]}
DynamoDB::GlobalTable TimeToLiveSpecification: {Enabled: «false|true»}
DynamoDB::GlobalTable Replicas: [{Region: a}«, {Region: b}|»]
DynamoDB::GlobalTable Replicas: [{Region: a, PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: «true|false»}}]
DynamoDB::Table TimeToLiveSpecification: {Enabled: «false|true»}
DynamoDB::Table PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: «true|false»}
EC2::Instance InstanceType: t3.micro, UserData: «a|b|a»
ECR::Repository RepositoryName: a«|, LifecyclePolicy: {LifecyclePolicyText: a}»
ElastiCache::CacheCluster PreferredAvailabilityZone: a, NumCacheNodes: «3|2»
MSK::Configuration ServerProperties: "log.retention.«hours=72|minutes=90»"
S3::Bucket LifecycleConfiguration: {Rules: [{Status: Enabled, ExpirationInDays: «30|7»}]}
S3Express::DirectoryBucket LifecycleConfiguration: {Rules: [{Status: Enabled, ExpirationInDays: «30|7»}]}
S3Outposts::Bucket LifecycleConfiguration: {Rules: [{Status: Enabled, ExpirationInDays: «30|7»}]}
SecretsManager::Secret Name: a«|, GenerateSecretString: {PasswordLength: 9}»`
  .trim()
  .split('\n');

/** All that is said of the first resource, when it goes from one alternative to another. */
async function said(text, ...picks) {
  const [before, after] = picks.map((pick) => {
    const lines = text.replaceAll(/«(.*?)»/g, (_, all) => all.split('|')[pick]).split(' ; ');
    return `Resources:\n${lines.map((line, at) => line.replace(/^(\S+) (.*)/, `  R${at}: {Type: AWS::$1, Properties: {$2}}\n`)).join('')}`;
  });
  const { reasons = [], flags = [] } = (await forecastOf(before, after)).resources.find(({ id }) => id === 'R0') ?? {};
  return [...reasons, ...flags].map(({ message }) => message).join('\n');
}

/** A case that sets one path, through each list on the way. */
async function caseAt(type, path, value) {
  const [schema, steps] = [await loadType(type), []];
  for (const step of path === '*' ? ['Any'] : path.split('.')) {
    if (propertiesAlong(schema, steps).at(-1).schema.items) steps.push(0);
    steps.push(step);
  }
  expect(path === '*' || propertiesAlong(schema, steps.slice(0, 1)).length > 1).toBe(true);
  const text = steps.reduceRight((inner, step) => (step === 0 ? `[${inner}]` : `{${step}: ${inner}}`), value);
  return `${type.slice('AWS::'.length)} ${text.slice(1, -1)}`;
}

const rowsOf = (...tables) =>
  tables.flatMap(Object.entries).flatMap(([type, rows]) => rows.map((row) => ({ type, on: row.on, row })));

test.each(rowsOf(FIXED_RULES))('$type $on is fixed', async ({ type, row }) => {
  for (const path of pathsOf(row)) expect(await said(await caseAt(type, path, '«a|b»'), 0, 1)).toContain(row.because);
});

test.each(rowsOf(ONE_WAY_RULES, IN_USE_RULES, SIDE_EFFECTS))('$type $on', async ({ type, row }) => {
  const [path, sentence] = [pathsOf(row)[0], row.because ?? row.message];
  const written = CASES.filter((text) => text.startsWith(`${type.slice('AWS::'.length)} `));
  const isAbout = (text) =>
    path === '*' || pathsOf(row).some((one) => text.includes(one.split('.').at(-1)) || text.includes('»Destination'));
  // Most rows are about a number that gets smaller, and need no case of their own.
  const outcomes = [];
  for (const text of [...written.filter(isAbout), await caseAt(type, path, '«30|7»')]) {
    const neighbour = /«[^»|]*\|[^»|]*\|/.test(text) ? [0, 2] : [1, 0];
    outcomes.push([await said(text, 0, 1), await said(text, ...neighbour)].map((all) => all.includes(sentence)));
  }
  expect(outcomes).toContainEqual([true, false]);
});
