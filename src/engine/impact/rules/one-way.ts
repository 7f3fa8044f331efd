// Settings that can be made but not taken back, and resources that cannot become another kind.
import type { Settings } from '../../query/settings.ts';
import type { RuleSource } from '../../query/sources.ts';
import { mayRefuse, mayTakeSteps, noDowngrade, noShrinking, refuses, takesSteps } from './forms.ts';
import type { Rule, Rules } from './model.ts';
import {
  comesOrGoes,
  differs,
  dropsItem,
  editsItem,
  goes,
  inBoth,
  inOne,
  shrinks,
  switchesOff,
  vanishes,
} from './predicates.ts';
import type { Test } from './update.ts';

const oneWay = (on: string, when: Test, source: RuleSource = 'reference'): Rule =>
  refuses(
    on,
    source,
    'It cannot be taken back. Leave it as it is, or make a new resource under a new logical id.',
    when,
  );

const setOnce = (on: string, source?: RuleSource): Rule =>
  oneWay(on, ({ was, is }) => was.has(on) && was.print(on) !== is.print(on), source);

const keepsKind = (on: string, when: Test, kinds: string, source: RuleSource = 'reference'): Rule =>
  refuses(on, source, `It cannot change between ${kinds}. Make a new resource under a new logical id.`, when);

/** The kind shows in whether the resource has `mark`. */
const shownBy = (mark: string): Test => inOne((side) => side.has(mark));

const keepsSecretKey = (on: string): Rule =>
  mayTakeSteps(
    on,
    'api',
    'It fails unless the managed password already has this key. Stop managing the password in one update, and start again with the key in the next.',
    ({ was, is }) => [was, is].every((side) => side.isOn('ManageMasterUserPassword')) && is.has(on),
  );

const neverLess = (on: string, source: RuleSource): Rule => oneWay(on, shrinks, source);

const WARM_THROUGHPUT = ['Read', 'Write'].map((kind) => neverLess(`WarmThroughput.${kind}UnitsPerSecond`, 'reports'));

/** The kind is the one key of the map. */
const keepsKey = (on: string): Rule =>
  keepsKind(on, ({ was, is }) => was.has(on) && is.has(on) && was.keys(on).join() !== is.keys(on).join(), 'kinds');

const SEARCH_DESTINATIONS = 'AmazonopensearchserviceDestinationConfiguration ElasticsearchDestinationConfiguration';

/** Elastic Beanstalk takes these options only when it makes an environment. */
const FIXED_OPTION = /^(?:LoadBalancerType|LoadBalancerIsShared|SharedLoadBalancer|VPCId|ELBScheme)$/;

const optionsOf = (side: Settings): Map<string, string> =>
  new Map(
    side.known('OptionSettings', (item) => {
      const name = item.text('OptionName');
      return FIXED_OPTION.test(name) ? ([name, item.print('Value')] as const) : undefined;
    }),
  );

const permanentOptions = (group: Settings): number =>
  group.items('OptionConfigurations').filter((one) => /^(?:TDE|Timezone)$/.test(one.text('OptionName'))).length;

export const ONE_WAY_RULES: Rules = {
  'AWS::ApiGateway::DomainName': [
    keepsKind(
      'EndpointConfiguration.Types',
      inOne((side, on) => side.items(on)[0]?.text('') === 'PRIVATE'),
      'private and public',
      'service',
    ),
  ],
  'AWS::ApplicationSignals::ServiceLevelObjective': [
    keepsKind('Sli RequestBasedSli', shownBy('Sli'), 'counting periods and counting requests'),
  ],
  'AWS::AppRunner::Service': [
    keepsKind('SourceConfiguration', shownBy('SourceConfiguration.ImageRepository'), 'an image and source code'),
  ],
  'AWS::Backup::BackupVault': [
    mayRefuse(
      'LockConfiguration',
      'reference',
      'Once its ChangeableForDays have passed, nobody can change or remove the lock. Make a new vault then.',
      ({ was }) => was.has('LockConfiguration.ChangeableForDays'),
    ),
  ],
  'AWS::Backup::LogicallyAirGappedBackupVault': [oneWay('MpaApprovalTeamArn', ({ was }, on) => was.has(on))],
  'AWS::Batch::ComputeEnvironment': [
    mayRefuse(
      'ServiceRole',
      'api',
      'It fails if that is a change between the service-linked role and another. Make a new environment then.',
      comesOrGoes,
    ),
  ],
  'AWS::Batch::JobQueue': [
    keepsKind('SchedulingPolicyArn', comesOrGoes, 'first come, first served and a fair share', 'api'),
  ],
  'AWS::Batch::SchedulingPolicy': ['FairsharePolicy', 'QuotaSharePolicy'].map((on) => oneWay(on, vanishes, 'api')),
  'AWS::Cassandra::Keyspace': [oneWay('ClientSideTimestampsEnabled', switchesOff)],
  'AWS::Cassandra::Table': [
    oneWay(
      'CdcSpecification.ViewType',
      inBoth((side, on) => side.text('CdcSpecification.Status') === 'ENABLED' && side.has(on)),
    ),
  ],
  'AWS::CloudTrail::EventDataStore': [
    oneWay(
      'BillingMode',
      goes('extendable_retention_pricing>fixed_retention_pricing', '>fixed_retention_pricing'),
      'api',
    ),
    setOnce('KmsKeyId'),
  ],
  'AWS::CloudWatch::Alert': [keepsKey('Rule')],
  'AWS::DMS::Endpoint': ['RedshiftSettings.EncryptionMode', 'S3Settings.EncryptionMode'].map((on) =>
    oneWay(on, goes('sse-s3>sse-kms', 'sse_s3>sse_kms')),
  ),
  'AWS::DocDB::DBCluster': [keepsSecretKey('MasterUserSecretKmsKeyId')],
  'AWS::DynamoDB::GlobalTable': [
    ...WARM_THROUGHPUT,
    oneWay(
      'MultiRegionConsistency',
      (update, on) => update.was.items('Replicas').length > 1 && differs(update, on, 'EVENTUAL'),
    ),
  ],
  'AWS::DynamoDB::Table': WARM_THROUGHPUT,
  'AWS::ElastiCache::GlobalReplicationGroup': [noDowngrade('EngineVersion')],
  'AWS::ElastiCache::ServerlessCache': [
    oneWay(
      'Engine',
      inOne((side, on) => /^memcached$/i.test(side.text(on))),
      'service',
    ),
  ],
  'AWS::ElasticBeanstalk::Environment': [
    oneWay(
      'OptionSettings',
      ({ was, is }) => [...optionsOf(is)].some(([name, value]) => (optionsOf(was).get(name) ?? value) !== value),
      'service',
    ),
  ],
  'AWS::ElasticLoadBalancingV2::LoadBalancer': [
    takesSteps(
      'SubnetMappings',
      'reports',
      'A subnet keeps its address. Remove the subnet in one update, and add it with the new address in the next.',
      (update, on) => editsItem(update, on, 'SubnetId', 'AllocationId', 'PrivateIPv4Address'),
    ),
  ],
  'AWS::FraudDetector::List': [setOnce('VariableType', 'api')],
  'AWS::FSx::FileSystem': [
    neverLess('LustreConfiguration.ThroughputCapacity', 'api'),
    neverLess('LustreConfiguration.MetadataConfiguration.Iops', 'api'),
  ],
  'AWS::Grafana::Workspace': [noDowngrade('GrafanaVersion', 'reference')],
  'AWS::IoT::ThingGroup': [keepsKind('QueryString', comesOrGoes, 'a static and a dynamic group')],
  'AWS::IoTAnalytics::Channel': [
    keepsKind('ChannelStorage', shownBy('ChannelStorage.CustomerManagedS3'), "your bucket and the service's"),
  ],
  'AWS::IoTAnalytics::Datastore': [
    keepsKind('DatastoreStorage', shownBy('DatastoreStorage.CustomerManagedS3'), "your bucket and the service's"),
  ],
  'AWS::IoTSiteWise::AssetModel': [
    oneWay(
      'AssetModelProperties',
      (update, on) => editsItem(update, on, 'LogicalId', 'DataType', 'Type.TypeName'),
      'api',
    ),
  ],
  'AWS::Kendra::Index': [oneWay('DocumentMetadataConfigurations', (update, on) => dropsItem(update, on, 'Name'))],
  'AWS::KinesisAnalyticsV2::Application': [
    oneWay(
      'RuntimeEnvironment',
      ({ was, is }, on) => new Set([was, is].map((side) => side.text(on).split('-')[0])).size > 1,
      'service',
    ),
  ],
  'AWS::KinesisFirehose::DeliveryStream': [
    oneWay('SplunkDestinationConfiguration.S3BackupMode', goes('allevents>failedeventsonly')),
    keepsKind(
      SEARCH_DESTINATIONS,
      inOne((side) => SEARCH_DESTINATIONS.split(' ').some((on) => side.has(on))),
      'a search domain and another destination',
      'api',
    ),
  ],
  'AWS::M2::Environment': [noDowngrade('EngineVersion')],
  'AWS::Macie::AllowList': [
    keepsKind('Criteria', shownBy('Criteria.Regex'), 'a list of words and a regular expression'),
  ],
  'AWS::MediaConnect::RouterInput': [keepsKey('Configuration')],
  'AWS::MediaConnect::RouterNetworkInterface': [keepsKey('Configuration')],
  'AWS::MediaConnect::RouterOutput': [keepsKey('Configuration')],
  'AWS::MSK::Cluster': [oneWay('StorageMode', goes('tiered>local'), 'service')],
  'AWS::MSK::Topic': [neverLess('PartitionCount', 'service')],
  'AWS::Neptune::GlobalCluster': [noDowngrade('EngineVersion')],
  'AWS::NetworkFirewall::Firewall': [
    oneWay('SubnetMappings', (update, on) => editsItem(update, on, 'SubnetId', 'IPAddressType')),
  ],
  'AWS::NetworkFirewall::FirewallPolicy': [oneWay('FirewallPolicy.TLSInspectionConfigurationArn', comesOrGoes, 'api')],
  'AWS::OpenSearchService::Domain': [
    oneWay('EncryptionAtRestOptions.EncryptionMode', goes('native>disk')),
    oneWay('OffPeakWindowOptions.Enabled', goes('true>false')),
  ],
  'AWS::RDS::DBCluster': [keepsSecretKey('MasterUserSecret.KmsKeyId')],
  'AWS::RDS::DBInstance': [keepsSecretKey('MasterUserSecret.KmsKeyId')],
  'AWS::RDS::OptionGroup': [
    mayRefuse(
      'OptionConfigurations',
      'service',
      'This option cannot leave a group that a database or a snapshot uses. Make a new group.',
      ({ was, is }) => permanentOptions(is) < permanentOptions(was),
    ),
  ],
  'AWS::SageMaker::Extension': [noDowngrade('ExtensionVersion', 'reference')],
  'AWS::SageMaker::FeatureGroup': [
    oneWay(
      'FeatureDefinitions',
      (update, on) => dropsItem(update, on, 'FeatureName') || editsItem(update, on, 'FeatureName', ''),
      'api',
    ),
  ],
  'AWS::SageMaker::Space': [noShrinking('SpaceSettings.SpaceStorageSettings.EbsStorageSettings.EbsVolumeSizeInGb')],
  'AWS::SES::DedicatedIpPool': [oneWay('ScalingMode', goes('managed>standard'))],
  'AWS::SNS::Topic': [oneWay('FifoThroughputScope', goes('messagegroup>topic'), 'service')],
  'AWS::Timestream::InfluxDBInstance': [noShrinking('AllocatedStorage')],
  'AWS::VerifiedPermissions::Policy': [
    keepsKind('Definition', shownBy('Definition.Static'), 'a static and a linked policy'),
  ],
  'AWS::WorkSpaces::Workspace': ['Root', 'User'].map((disk) => noShrinking(`WorkspaceProperties.${disk}VolumeSizeGib`)),
};
