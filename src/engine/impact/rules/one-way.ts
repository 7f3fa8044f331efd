// Settings that can be made but not taken back, and resources that cannot become another kind.
import type { Settings } from '../../query/settings.ts';
import type { Rule, Rules } from './model.ts';
import {
  comesOrGoes,
  differs,
  dropsItem,
  editsItem,
  goes,
  noDowngrade,
  noShrinking,
  shrinks,
  switchesOff,
  vanishes,
} from './predicates.ts';

const oneWay = (on: string, when: NonNullable<Rule['when']>, source: Rule['source'] = 'reference'): Rule => ({
  on,
  when,
  verdict: 'refused',
  because: 'It cannot be taken back. Leave it as it is, or make a new resource under a new logical id.',
  source,
});

const setOnce = (on: string, source?: Rule['source']): Rule =>
  oneWay(on, ({ was, is }) => was.has(on) && was.print(on) !== is.print(on), source);

/** The kind shows in whether the resource has `mark`. */
const keepsKind = (on: string, mark: string, kinds: string): Rule => ({
  on,
  when: comesOrGoes(mark),
  verdict: 'refused',
  because: `It cannot change between ${kinds}. Make a new resource under a new logical id.`,
  source: 'reference',
});

const keepsSecretKey = (on: string): Rule => ({
  on,
  when: ({ was, is }) => [was, is].every((side) => side.isOn('ManageMasterUserPassword')) && is.has(on),
  verdict: 'conditional',
  risk: 'refused',
  kind: 'in-steps',
  because:
    'It fails unless the managed password already has this key. Stop managing the password in one update, and start again with the key in the next.',
  source: 'api',
});

const neverLess = (on: string, source: Rule['source']): Rule => oneWay(on, shrinks(on), source);

const WARM_THROUGHPUT = ['Read', 'Write'].map((kind) => neverLess(`WarmThroughput.${kind}UnitsPerSecond`, 'reports'));

/** The kind is the one key of the map. */
const keepsKey = (on: string): Rule => ({
  ...keepsKind(on, on, 'kinds'),
  when: ({ was, is }) => was.has(on) && is.has(on) && was.keys(on).join() !== is.keys(on).join(),
});

const SEARCH_DESTINATIONS = 'AmazonopensearchserviceDestinationConfiguration ElasticsearchDestinationConfiguration';
const TLS_INSPECTION = 'FirewallPolicy.TLSInspectionConfigurationArn';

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

const SPLUNK_BACKUP = 'SplunkDestinationConfiguration.S3BackupMode';

export const ONE_WAY_RULES: Rules = {
  'AWS::ApiGateway::DomainName': [
    {
      ...keepsKind('EndpointConfiguration.Types', '', 'private and public'),
      when: ({ was, is }) =>
        [was, is].filter((side) => side.items('EndpointConfiguration.Types')[0]?.text('') === 'PRIVATE').length === 1,
      source: 'service',
    },
  ],
  'AWS::ApplicationSignals::ServiceLevelObjective': [
    keepsKind('Sli RequestBasedSli', 'Sli', 'counting periods and counting requests'),
  ],
  'AWS::AppRunner::Service': [
    keepsKind('SourceConfiguration', 'SourceConfiguration.ImageRepository', 'an image and source code'),
  ],
  'AWS::Backup::BackupVault': [
    {
      on: 'LockConfiguration',
      when: ({ was }) => was.has('LockConfiguration.ChangeableForDays'),
      verdict: 'conditional',
      risk: 'refused',
      because: 'Once its ChangeableForDays have passed, nobody can change or remove the lock. Make a new vault then.',
      source: 'reference',
    },
  ],
  'AWS::Backup::LogicallyAirGappedBackupVault': [
    oneWay('MpaApprovalTeamArn', ({ was }) => was.has('MpaApprovalTeamArn')),
  ],
  'AWS::Batch::ComputeEnvironment': [
    {
      on: 'ServiceRole',
      when: comesOrGoes('ServiceRole'),
      verdict: 'conditional',
      risk: 'refused',
      because: 'It fails if that is a change between the service-linked role and another. Make a new environment then.',
      source: 'api',
    },
  ],
  'AWS::Batch::JobQueue': [
    {
      ...keepsKind('SchedulingPolicyArn', 'SchedulingPolicyArn', 'first come, first served and a fair share'),
      source: 'api',
    },
  ],
  'AWS::Batch::SchedulingPolicy': ['FairsharePolicy', 'QuotaSharePolicy'].map((on) => oneWay(on, vanishes(on), 'api')),
  'AWS::Cassandra::Keyspace': [oneWay('ClientSideTimestampsEnabled', switchesOff('ClientSideTimestampsEnabled'))],
  'AWS::Cassandra::Table': [
    oneWay('CdcSpecification.ViewType', ({ was, is }) =>
      [was, is].every(
        (side) => side.text('CdcSpecification.Status') === 'ENABLED' && side.has('CdcSpecification.ViewType'),
      ),
    ),
  ],
  'AWS::CloudTrail::EventDataStore': [
    oneWay(
      'BillingMode',
      goes('BillingMode', 'extendable_retention_pricing>fixed_retention_pricing', '>fixed_retention_pricing'),
      'api',
    ),
    setOnce('KmsKeyId'),
  ],
  'AWS::CloudWatch::Alert': [keepsKey('Rule')],
  'AWS::DMS::Endpoint': ['RedshiftSettings.EncryptionMode', 'S3Settings.EncryptionMode'].map((on) =>
    oneWay(on, goes(on, 'sse-s3>sse-kms', 'sse_s3>sse_kms')),
  ),
  'AWS::DocDB::DBCluster': [keepsSecretKey('MasterUserSecretKmsKeyId')],
  'AWS::DynamoDB::GlobalTable': [
    ...WARM_THROUGHPUT,
    oneWay(
      'MultiRegionConsistency',
      (update) => update.was.items('Replicas').length > 1 && differs('MultiRegionConsistency', 'EVENTUAL')(update),
    ),
  ],
  'AWS::DynamoDB::Table': WARM_THROUGHPUT,
  'AWS::ElastiCache::GlobalReplicationGroup': [noDowngrade('EngineVersion')],
  'AWS::ElastiCache::ServerlessCache': [
    oneWay(
      'Engine',
      ({ was, is }) => [was, is].filter((side) => /^memcached$/i.test(side.text('Engine'))).length === 1,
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
    {
      ...oneWay(
        'SubnetMappings',
        editsItem('SubnetMappings', 'SubnetId', 'AllocationId', 'PrivateIPv4Address'),
        'reports',
      ),
      kind: 'in-steps',
      because:
        'A subnet keeps its address. Remove the subnet in one update, and add it with the new address in the next.',
    },
  ],
  'AWS::FraudDetector::List': [setOnce('VariableType', 'api')],
  'AWS::FSx::FileSystem': [
    oneWay('LustreConfiguration.ThroughputCapacity', shrinks('LustreConfiguration.ThroughputCapacity'), 'api'),
    neverLess('LustreConfiguration.MetadataConfiguration.Iops', 'api'),
  ],
  'AWS::Grafana::Workspace': [noDowngrade('GrafanaVersion', 'reference')],
  'AWS::IoT::ThingGroup': [keepsKind('QueryString', 'QueryString', 'a static and a dynamic group')],
  'AWS::IoTAnalytics::Channel': [
    keepsKind('ChannelStorage', 'ChannelStorage.CustomerManagedS3', "your bucket and the service's"),
  ],
  'AWS::IoTAnalytics::Datastore': [
    keepsKind('DatastoreStorage', 'DatastoreStorage.CustomerManagedS3', "your bucket and the service's"),
  ],
  'AWS::IoTSiteWise::AssetModel': [
    oneWay('AssetModelProperties', editsItem('AssetModelProperties', 'LogicalId', 'DataType', 'Type.TypeName'), 'api'),
  ],
  'AWS::Kendra::Index': [oneWay('DocumentMetadataConfigurations', dropsItem('DocumentMetadataConfigurations', 'Name'))],
  'AWS::KinesisAnalyticsV2::Application': [
    oneWay(
      'RuntimeEnvironment',
      ({ was, is }) => new Set([was, is].map((side) => side.text('RuntimeEnvironment').split('-')[0])).size > 1,
      'service',
    ),
  ],
  'AWS::KinesisFirehose::DeliveryStream': [
    oneWay(SPLUNK_BACKUP, goes(SPLUNK_BACKUP, 'allevents>failedeventsonly')),
    {
      ...keepsKind(SEARCH_DESTINATIONS, '', 'a search domain and another destination'),
      when: ({ was, is }) =>
        [was, is].filter((side) => SEARCH_DESTINATIONS.split(' ').some((on) => side.has(on))).length === 1,
      source: 'api',
    },
  ],
  'AWS::M2::Environment': [noDowngrade('EngineVersion')],
  'AWS::Macie::AllowList': [keepsKind('Criteria', 'Criteria.Regex', 'a list of words and a regular expression')],
  'AWS::MediaConnect::RouterInput': [keepsKey('Configuration')],
  'AWS::MediaConnect::RouterNetworkInterface': [keepsKey('Configuration')],
  'AWS::MediaConnect::RouterOutput': [keepsKey('Configuration')],
  'AWS::MSK::Cluster': [oneWay('StorageMode', goes('StorageMode', 'tiered>local'), 'service')],
  'AWS::MSK::Topic': [neverLess('PartitionCount', 'service')],
  'AWS::Neptune::GlobalCluster': [noDowngrade('EngineVersion')],
  'AWS::NetworkFirewall::Firewall': [
    oneWay('SubnetMappings', editsItem('SubnetMappings', 'SubnetId', 'IPAddressType')),
  ],
  'AWS::NetworkFirewall::FirewallPolicy': [oneWay(TLS_INSPECTION, comesOrGoes(TLS_INSPECTION), 'api')],
  'AWS::OpenSearchService::Domain': [
    oneWay('EncryptionAtRestOptions.EncryptionMode', goes('EncryptionAtRestOptions.EncryptionMode', 'native>disk')),
    oneWay('OffPeakWindowOptions.Enabled', goes('OffPeakWindowOptions.Enabled', 'true>false')),
  ],
  'AWS::RDS::DBCluster': [keepsSecretKey('MasterUserSecret.KmsKeyId')],
  'AWS::RDS::DBInstance': [keepsSecretKey('MasterUserSecret.KmsKeyId')],
  'AWS::RDS::OptionGroup': [
    {
      ...oneWay('OptionConfigurations', ({ was, is }) => permanentOptions(is) < permanentOptions(was), 'service'),
      verdict: 'conditional',
      risk: 'refused',
      because: 'This option cannot leave a group that a database or a snapshot uses. Make a new group.',
    },
  ],
  'AWS::SageMaker::Extension': [noDowngrade('ExtensionVersion', 'reference')],
  'AWS::SageMaker::FeatureGroup': [
    oneWay(
      'FeatureDefinitions',
      (update) =>
        dropsItem('FeatureDefinitions', 'FeatureName')(update) ||
        editsItem('FeatureDefinitions', 'FeatureName', '')(update),
      'api',
    ),
  ],
  'AWS::SageMaker::Space': [noShrinking('SpaceSettings.SpaceStorageSettings.EbsStorageSettings.EbsVolumeSizeInGb')],
  'AWS::SES::DedicatedIpPool': [oneWay('ScalingMode', goes('ScalingMode', 'managed>standard'))],
  'AWS::SNS::Topic': [oneWay('FifoThroughputScope', goes('FifoThroughputScope', 'messagegroup>topic'), 'service')],
  'AWS::Timestream::InfluxDBInstance': [noShrinking('AllocatedStorage')],
  'AWS::VerifiedPermissions::Policy': [keepsKind('Definition', 'Definition.Static', 'a static and a linked policy')],
  'AWS::WorkSpaces::Workspace': ['Root', 'User'].map((disk) => noShrinking(`WorkspaceProperties.${disk}VolumeSizeGib`)),
};
