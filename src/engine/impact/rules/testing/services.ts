// Updates that try the rules of each service.
import { change, sizes, tagged, versions, type Case, type Cases } from './case.ts';

const index = (name: string, key = 'g', projection = 'ALL', more = '') =>
  `{IndexName: ${name}, KeySchema: [{AttributeName: ${key}, KeyType: HASH}], Projection: {ProjectionType: ${projection}}${more}}`;
const globals = (...indexes: string[]) => `GlobalSecondaryIndexes: [${indexes.join()}]`;
const locals = (...indexes: string[]) => `LocalSecondaryIndexes: [${indexes.join()}]`;
const attributes = (...pairs: string[]) =>
  `AttributeDefinitions: [${pairs.map(([name, type]) => `{AttributeName: ${name}, AttributeType: ${type}}`).join()}]`;
const expiry = (name: string, on: boolean) => `TimeToLiveSpecification: {AttributeName: ${name}, Enabled: ${on}}`;
export const database = (engine: string, version: string, more = '') =>
  `Engine: ${engine}, EngineVersion: "${version}"${more}`;
const disk = (settings: string) => `BlockDeviceMappings: [{DeviceName: /dev/xvda, Ebs: {${settings}}}]`;
const replicas = (...regions: string[]) => `Replicas: [${regions.map((region) => `{Region: ${region}}`).join()}]`;
const brokers = (size: number) => `BrokerNodeGroupInfo: {StorageInfo: {EBSStorageInfo: {VolumeSize: ${size}}}}`;
const addresses = (...all: number[]) =>
  `PrivateIpAddresses: [${all.map((last, at) => `{Primary: ${at === 0}, PrivateIpAddress: 10.0.0.${last}}`).join()}]`;

const DYNAMODB: Case[] = [
  change('replace', 'KeySchema', '[{AttributeName: a, KeyType: HASH}]', '[{AttributeName: b, KeyType: HASH}]'),
  ['replace', attributes('aS'), attributes('aN')],
  ['modify', attributes('aS', 'bN'), attributes('bN', 'aS')],
  ['modify', attributes('aS'), `${attributes('aS', 'gS')}, ${globals(index('one'))}`],
  ['modify', globals(index('one'), index('two')), globals(index('two'))],
  ['refused', '', globals(index('one'), index('two'))],
  ['refused', globals(index('one')), globals(index('renamed'))],
  ['refused', globals(index('one')), globals(index('one', 'h'))],
  ['refused', globals(index('one')), globals(index('one', 'g', 'KEYS_ONLY'))],
  ['modify', globals(index('one')), globals(index('one', 'g', 'ALL', ', WarmThroughput: {ReadUnitsPerSecond: 5}'))],
  ['replace', 'TableName: a', `TableName: b, ${globals(index('one'), index('two'))}`],
  ['refused', expiry('a', true), expiry('b', true)],
  ['modify', expiry('a', false), expiry('b', true)],
  ['modify', locals(index('one'), index('two')), locals(index('two'), index('one'))],
];

const UPGRADING = 'EnableVersionUpgrade: true';
const domain = (version: string): Case[] => [
  change('replace', version, 'OpenSearch_2.9', 'OpenSearch_2.11'),
  change('modify', version, 'OpenSearch_2.9', 'OpenSearch_2.11', '', UPGRADING),
  change('modify', version, 'Elasticsearch_7.10', 'OpenSearch_1.3', '', UPGRADING),
  change('modify', version, 'Elasticsearch_6.8', 'OpenSearch_1.3', '', UPGRADING),
  change('refused', version, 'Elasticsearch_7.10', 'OpenSearch_2.3', '', UPGRADING),
  change('refused', version, 'OpenSearch_2.11', 'OpenSearch_2.9', '', UPGRADING),
  change('refused', version, 'OpenSearch_1.3', 'Elasticsearch_7.10', '', UPGRADING),
  change('replace', 'VPCOptions.SubnetIds', '[a]', '-'),
  change('modify', 'EncryptionAtRestOptions.Enabled', '-', 'true'),
  change('replace', 'EncryptionAtRestOptions.KmsKeyId', 'a', 'b'),
  change('replace', 'AdvancedSecurityOptions.Enabled', 'true', 'false'),
  change('interrupt', 'AdvancedSecurityOptions.Enabled', 'false', 'true'),
  change('refused', 'NodeToNodeEncryptionOptions.Enabled', 'true', 'false'),
  change('modify', 'EBSOptions.VolumeSize', '10', '20'),
];

const REPLACING = 'AutoScalingReplacingUpdate: {WillReplace: true}';
const ROLLING = 'AutoScalingRollingUpdate: {MaxBatchSize: 1}';
const MAJOR = ', AllowMajorVersionUpgrade: true';
const ZONED = 'PreferredAvailabilityZone: a';
const FIREHOSE = 'ExtendedS3DestinationConfiguration';

export const SERVICE_CASES: Cases = {
  'RDS::DBInstance': [
    change('conditional', 'AllocatedStorage', '100', '105'),
    change('modify', 'AllocatedStorage', '100', '110'),
    ...sizes('AllocatedStorage'),
    ['refused', database('mysql', '8.0.39'), database('mysql', '8.4.3')],
    ['interrupt', database('mysql', '8.0.39'), database('mysql', '8.4.3', MAJOR)],
    ['interrupt', database('mysql', '8.0'), database('mysql', '8.0.40')],
    ['refused', database('mariadb', '10.6.1'), database('mariadb', '10.11.1')],
    ['interrupt', database('postgres', '15.4'), database('postgres', '15.10')],
    ['refused', database('postgres', '15.4'), database('postgres', '16.1')],
    ['refused', database('postgres', '9.5.1'), database('postgres', '9.6.1')],
    ['refused', database('postgres', '15.10'), database('postgres', '15.4', MAJOR)],
    change('interrupt', 'Engine', 'oracle-ee', 'oracle-ee-cdb'),
    ['replace', database('postgres', '15.4'), database('mysql', '8.0')],
    change('interrupt', 'Port', '3306', '3307'),
    ['interrupt', 'AvailabilityZone: a', 'MultiAZ: true'],
    change('replace', 'AvailabilityZone', 'a', 'b'),
    change('replace', 'DBSnapshotIdentifier', 'a', '-'),
    change('replace', 'DBSnapshotIdentifier', 'a', 'b'),
    change('conditional', 'SourceDBInstanceIdentifier', 'a', '-'),
    change('replace', 'SourceDBInstanceIdentifier', 'a', 'b'),
    change('modify', 'PerformanceInsightsKMSKeyId', '-', 'a'),
    change('replace', 'PerformanceInsightsKMSKeyId', 'a', 'b'),
    change('interrupt', 'BackupRetentionPeriod', '0', '7'),
    change('modify', 'BackupRetentionPeriod', '7', '14'),
    change('interrupt', 'DBParameterGroupName', 'a', 'b'),
    change('interrupt', 'StorageType', 'gp2', 'gp3'),
    change('interrupt', 'CACertificateIdentifier', 'a', 'b'),
    change('modify', 'CACertificateIdentifier', 'a', 'b', 'CertificateRotationRestart: false'),
    change('replace', 'LicenseModel', 'a', 'b', 'DBSecurityGroups: [a]'),
    change('modify', 'LicenseModel', 'a', 'b'),
    ['replace', 'DBName: a, AllocatedStorage: 100', 'DBName: b, AllocatedStorage: 50'],
  ],
  'RDS::DBCluster': [
    change('refused', 'BacktrackWindow', '-', '3600'),
    change('modify', 'BacktrackWindow', '60', '3600'),
    ...sizes('AllocatedStorage'),
    ...versions('EngineVersion', 'interrupt', ['5.7.mysql_aurora.2.11.2', '8.0.mysql_aurora.3.04.0']),
    change('interrupt', 'Engine', 'aurora', 'aurora-mysql'),
    change('replace', 'Engine', 'aurora-mysql', 'aurora-postgresql'),
    change('replace', 'SnapshotIdentifier', 'a', '-'),
    change('replace', 'SnapshotIdentifier', 'a', 'b'),
    change('interrupt', 'GlobalClusterIdentifier', 'a', '""'),
    change('replace', 'GlobalClusterIdentifier', '-', 'a'),
    change('interrupt', 'DBClusterParameterGroupName', 'a', 'b'),
    change('interrupt', 'DBClusterInstanceClass', 'a', 'b'),
  ],
  'RDS::GlobalCluster': [...versions('EngineVersion', 'interrupt'), tagged],
  'DocDB::DBCluster': [...versions('EngineVersion', 'interrupt'), tagged],
  'DocDB::DBInstance': [change('interrupt', 'DBInstanceClass', 'a', 'b'), tagged],
  'Neptune::DBCluster': [
    ...versions('EngineVersion', 'interrupt'),
    change('interrupt', 'DBClusterParameterGroupName', 'a', 'b'),
    tagged,
  ],
  'DMS::ReplicationInstance': [...sizes('AllocatedStorage'), ...versions('EngineVersion', 'interrupt')],
  'MWAA::Environment': [
    change('conditional', 'AirflowVersion', '2.10.3', '3.0.6'),
    change('interrupt', 'AirflowVersion', '2.9.2', '2.10.3'),
    change('interrupt', 'MaxWorkers', '2', '3'),
  ],
  'EC2::PrefixList': [
    ['refused', 'MaxEntries: 1', 'MaxEntries: 2, Entries: [{Cidr: 10.0.0.0/8}]'],
    change('modify', 'MaxEntries', '1', '2'),
  ],
  'Neptune::DBParameterGroup': [change('interrupt', 'Parameters', '{a: 1}', '{a: 2}'), tagged],
  'RDS::DBParameterGroup': [change('interrupt', 'Parameters', '{a: 1}', '{a: 2}'), tagged],
  'Neptune::DBInstance': [change('interrupt', 'DBParameterGroupName', 'a', 'b'), tagged],
  'Redshift::Cluster': [
    change('refused', 'Encrypted', 'true', 'false'),
    change('interrupt', 'Encrypted', 'false', 'true'),
    change('conditional', 'AvailabilityZone', 'a', 'b'),
    change('modify', 'AvailabilityZone', 'a', 'b', 'AvailabilityZoneRelocation: true'),
  ],
  'DynamoDB::Table': [...DYNAMODB, ['refused', '', locals(index('one'))]],
  'DynamoDB::GlobalTable': [
    ...DYNAMODB,
    ['replace', '', locals(index('one'))],
    ['modify', replicas('a'), replicas('a', 'b')],
    ['refused', replicas('a'), replicas('a', 'b', 'c')],
  ],
  'Cassandra::Table': [
    change('refused', 'RegularColumns', '[{ColumnName: a, ColumnType: int}]', '[{ColumnName: a, ColumnType: text}]'),
    change('modify', 'RegularColumns', '-', '[{ColumnName: a, ColumnType: text}]'),
  ],
  'Timestream::Table': [
    change('refused', 'Schema.CompositePartitionKey', '[{Type: DIMENSION, Name: a}]', '[{Type: DIMENSION, Name: b}]'),
    change('modify', 'Schema.CompositePartitionKey', '[{Name: a}]', '[{Name: a, EnforcementInRecord: REQUIRED}]'),
  ],
  'OpenSearchService::Domain': [
    ...domain('EngineVersion'),
    change('interrupt', 'VPCOptions.SubnetIds', '[a]', '[b]'),
    change('modify', 'NodeToNodeEncryptionOptions.Enabled', 'false', 'true'),
    change('refused', 'IPAddressType', 'dualstack', 'ipv4'),
    change('modify', 'IPAddressType', 'ipv4', 'dualstack'),
  ],
  'Elasticsearch::Domain': [
    ...domain('ElasticsearchVersion'),
    change('modify', 'VPCOptions.SubnetIds', '[a]', '[b]'),
    change('interrupt', 'NodeToNodeEncryptionOptions.Enabled', 'false', 'true'),
  ],
  'ElastiCache::ReplicationGroup': [
    ...versions('EngineVersion'),
    change('replace', 'NumNodeGroups', '2', '3'),
    change('modify', 'NumNodeGroups', '2', '3', '', 'UseOnlineResharding: true'),
    change(
      'modify',
      'NodeGroupConfiguration',
      '[{NodeGroupId: a}]',
      '[{NodeGroupId: b}]',
      '',
      'UseOnlineResharding: true',
    ),
    ['modify', database('redis', '7.1'), database('valkey', '8.0')],
    ['conditional', database('valkey', '8.0'), database('redis', '7.1')],
    change('replace', 'AuthToken', '-', 'a'),
    change('interrupt', 'AuthToken', 'a', 'b'),
    change('refused', 'TransitEncryptionEnabled', 'false', 'true'),
    ['modify', '', 'TransitEncryptionEnabled: true, TransitEncryptionMode: preferred'],
    change('refused', 'ClusterMode', 'disabled', 'enabled'),
    change('modify', 'ClusterMode', 'disabled', 'compatible'),
  ],
  'ElastiCache::CacheCluster': [
    ...versions('EngineVersion'),
    change('refused', 'CacheNodeType', 'a', 'b', 'Engine: memcached'),
    change('modify', 'CacheNodeType', 'a', 'b', 'Engine: redis'),
    change('replace', 'NumCacheNodes', '1', '2'),
    change('interrupt', 'NumCacheNodes', '1', '2', ZONED),
    change('replace', 'PreferredAvailabilityZone', 'a', 'b'),
    [
      'conditional',
      'NumCacheNodes: 1, PreferredAvailabilityZones: [a]',
      'NumCacheNodes: 2, PreferredAvailabilityZones: [a, b]',
    ],
  ],
  'ElastiCache::ServerlessCache': versions('MajorEngineVersion'),
  'MemoryDB::Cluster': versions('EngineVersion'),
  'EC2::Volume': [
    change('refused', 'VolumeType', 'gp2', 'standard'),
    change('modify', 'VolumeType', 'gp2', 'gp3'),
    ...sizes('Size'),
    change('refused', 'Encrypted', '-', 'true'),
    change('modify', 'Encrypted', '-', 'false'),
    change('refused', 'AvailabilityZone', 'a', 'b'),
  ],
  'EFS::FileSystem': [
    change('refused', 'ThroughputMode', 'bursting', 'elastic', 'PerformanceMode: maxIO'),
    change('modify', 'ThroughputMode', 'bursting', 'elastic'),
  ],
  'FSx::FileSystem': [
    ...sizes('StorageCapacity'),
    ...versions('FileSystemTypeVersion', 'replace'),
    change('refused', 'StorageType', 'SSD', 'HDD'),
    change('modify', 'StorageType', 'HDD', 'SSD'),
    change('replace', 'WindowsConfiguration.DeploymentType', 'SINGLE_AZ_2', 'MULTI_AZ_1'),
    change('conditional', 'LustreConfiguration.PerUnitStorageThroughput', '125', '250'),
  ],
  'S3::Bucket': [
    change('modify', 'ObjectLockEnabled', '-', 'true'),
    change('refused', 'ObjectLockEnabled', 'true', 'false'),
    change('refused', 'VersioningConfiguration.Status', 'Enabled', 'Suspended', 'ObjectLockEnabled: true'),
    change('modify', 'VersioningConfiguration.Status', 'Enabled', 'Suspended'),
  ],
  'KMS::Key': Object.entries({
    KeySpec: 'SYMMETRIC_DEFAULT',
    KeyUsage: 'ENCRYPT_DECRYPT',
    Origin: 'AWS_KMS',
    MultiRegion: 'false',
  }).flatMap(([key, usual]) => [change('refused', key, '-', 'other'), change('modify', key, '-', usual)]),
  'Logs::LogGroup': [
    change('refused', 'LogGroupClass', '-', 'INFREQUENT_ACCESS'),
    change('modify', 'LogGroupClass', '-', 'STANDARD'),
  ],
  'Glue::Database': [
    change('replace', 'DatabaseInput.Name', 'a', 'b'),
    change('modify', 'DatabaseInput.Description', 'a', 'b'),
  ],
  'EC2::Instance': [
    change('interrupt', 'InstanceType', 't3.micro', 'm5.large'),
    change('interrupt', 'InstanceType', 'm6g.large', 'c7gn.large'),
    change('interrupt', 'InstanceType', 'm5.large', 'g4dn.xlarge'),
    change('refused', 'InstanceType', 't3.micro', 't4g.micro'),
    ['replace', 'InstanceType: t3.micro, ImageId: a', 'InstanceType: t4g.micro, ImageId: b'],
    change('conditional', 'UserData', 'a', 'b', 'InstanceType: m3.large'),
    change('interrupt', 'UserData', 'a', 'b', `InstanceType: m3.large, ${disk('VolumeSize: 8')}`),
    ['replace', disk('VolumeSize: 8'), disk('VolumeSize: 9')],
    ['modify', disk('VolumeSize: 8'), disk('VolumeSize: 8, DeleteOnTermination: false')],
    change('modify', 'SecurityGroupIds', '[a]', '[b]'),
    change('interrupt', 'Tenancy', 'dedicated', 'host'),
    change('replace', 'Tenancy', '-', 'dedicated'),
    change('modify', 'Tenancy', '-', 'default'),
    change('interrupt', 'HostId', 'a', 'b'),
  ],
  'AutoScaling::AutoScalingGroup': [
    change('replace', 'LaunchTemplate.Version', '1', '2', '', `${REPLACING}, ${ROLLING}`),
    change('interrupt', 'LaunchTemplate.Version', '1', '2', '', ROLLING),
    change('modify', 'LaunchTemplate.Version', '1', '2'),
    change('interrupt', 'VPCZoneIdentifier', '[a]', '[b]'),
    change('modify', 'MaxSize', '1', '2', '', REPLACING),
  ],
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
  'Lambda::Function': [
    change('replace', 'DurableConfig.ExecutionTimeout', '-', '5'),
    change('modify', 'DurableConfig.ExecutionTimeout', '5', '6'),
  ],
  'Lambda::EventSourceMapping': [
    change('refused', 'SelfManagedKafkaEventSourceConfig.ConsumerGroupId', 'a', 'b'),
    change('modify', 'BatchSize', '1', '2'),
  ],
  'SageMaker::NotebookInstance': [
    change('refused', 'VolumeSizeInGB', '20', '10'),
    change('interrupt', 'VolumeSizeInGB', '10', '20'),
    change('interrupt', 'InstanceType', 'a', 'b'),
    tagged,
  ],
  'EMR::Cluster': [
    change('modify', 'Instances.CoreInstanceGroup.InstanceCount', '1', '2'),
    change('replace', 'Instances.CoreInstanceGroup.InstanceType', 'a', 'b'),
  ],
  'EC2::VPC': [
    change('replace', 'InstanceTenancy', '-', 'dedicated'),
    change('modify', 'InstanceTenancy', 'dedicated', 'default'),
  ],
  'EC2::Subnet': [change('modify', 'Ipv6CidrBlock', '-', 'a'), change('replace', 'Ipv6CidrBlock', 'a', 'b')],
  'EC2::NetworkInterface': [
    ['replace', addresses(4), addresses(5)],
    ['interrupt', addresses(4), addresses(4, 5)],
    change('replace', 'EnablePrimaryIpv6', 'true', 'false'),
    change('modify', 'EnablePrimaryIpv6', 'false', 'true'),
  ],
  'ElasticLoadBalancing::LoadBalancer': [
    ...['AvailabilityZones', 'Subnets'].flatMap((key) => [
      change('replace', key, '[a]', '-'),
      change('modify', key, '[a]', '[b]'),
    ]),
    change('replace', 'HealthCheck.Timeout', '-', '5'),
    change('modify', 'HealthCheck.Timeout', '5', '6'),
  ],
  'ElasticLoadBalancingV2::LoadBalancer': [
    change('refused', 'SecurityGroups', '-', '[a]', 'Type: network'),
    change('modify', 'SecurityGroups', '[a]', '[b]', 'Type: network'),
    change('modify', 'SecurityGroups', '-', '[a]'),
  ],
  'ElasticLoadBalancingV2::Listener': [
    change('interrupt', 'Certificates', '[{CertificateArn: a}]', '[{CertificateArn: b}]', 'Protocol: HTTPS'),
    change('modify', 'Certificates', '[{CertificateArn: a}]', '[{CertificateArn: b}]', 'Protocol: TLS'),
  ],
  'Route53::HostedZone': [
    change('replace', 'VPCs', '-', '[{VPCId: a}]', 'Name: a'),
    change('modify', 'VPCs', '[{VPCId: a}]', '[{VPCId: b}]'),
  ],
  'ServiceDiscovery::Service': [
    change('replace', 'DnsConfig.NamespaceId', 'a', 'b'),
    change('refused', 'DnsConfig.DnsRecords', '[{Type: A, TTL: 1}]', '[{Type: SRV, TTL: 1}]'),
    change('modify', 'DnsConfig.DnsRecords', '[{Type: A, TTL: 1}]', '[{Type: A, TTL: 2}]'),
  ],
  'ApiGateway::RestApi': [
    change('refused', 'EndpointConfiguration.Types', '[PRIVATE]', '[EDGE]'),
    change('modify', 'EndpointConfiguration.Types', '[PRIVATE]', '[REGIONAL]'),
  ],
  'Kinesis::Stream': [
    change('refused', 'ShardCount', '2', '5'),
    change('refused', 'ShardCount', '5', '2'),
    change('modify', 'ShardCount', '2', '4'),
    change('modify', 'ShardCount', '8', '-'),
  ],
  'KinesisFirehose::DeliveryStream': [
    change('refused', `${FIREHOSE}.DynamicPartitioningConfiguration.Enabled`, 'false', 'true'),
    change('modify', `${FIREHOSE}.DynamicPartitioningConfiguration.RetryOptions.DurationInSeconds`, '1', '2'),
    ...[FIREHOSE, 'RedshiftDestinationConfiguration'].flatMap((key) => [
      change('refused', `${key}.S3BackupMode`, 'Enabled', 'Disabled'),
      change('modify', `${key}.S3BackupMode`, 'Disabled', 'Enabled'),
    ]),
  ],
  'MSK::Cluster': [
    ['refused', brokers(100), brokers(50)],
    ['modify', brokers(50), brokers(100)],
    ...versions('KafkaVersion'),
    ['refused', `${brokers(50)}, NumberOfBrokerNodes: 3`, `${brokers(100)}, NumberOfBrokerNodes: 6`],
    change('conditional', 'NumberOfBrokerNodes', '6', '3'),
    change('modify', 'NumberOfBrokerNodes', '3', '6'),
  ],
  'AmazonMQ::Broker': [...versions('EngineVersion', 'interrupt'), tagged],
  'SNS::Subscription': [
    change('refused', 'Region', 'a', 'b'),
    change('conditional', 'Region', '-', 'a'),
    ['replace', 'Region: a, TopicArn: a', 'Region: b, TopicArn: b'],
    change('modify', 'RawMessageDelivery', '-', 'true'),
  ],
  'Events::Rule': [
    change('replace', 'EventBusName', '-', 'a', 'Name: a'),
    change('modify', 'EventBusName', '-', 'default'),
  ],
  'Cognito::UserPool': [
    change('refused', 'UsernameConfiguration.CaseSensitive', '-', 'false'),
    change('refused', 'UsernameAttributes', '[email]', '[email, phone_number]'),
    change('modify', 'AliasAttributes', '[email, phone_number]', '[phone_number, email]'),
    change('refused', 'Schema', '[{Name: a, Mutable: false}]', '[{Name: a, Mutable: true}]'),
    change('refused', 'Schema', '[{Name: a}, {Name: b}]', '[{Name: b}]'),
    change('refused', 'Schema', '[{Name: a}]', '[{Name: a}, {Name: b, Required: true}]'),
    change('modify', 'Schema', '[{Name: a}]', '[{Name: b}, {Name: a}]'),
  ],
  'SSM::Parameter': [
    change('refused', 'Tier', 'Advanced', 'Standard'),
    change('modify', 'Tier', 'Standard', 'Advanced'),
  ],
  'SSM::Document': [
    change('replace', 'Content', 'a', 'b'),
    change('modify', 'Content', 'a', 'b', 'UpdateMethod: NewVersion'),
  ],
  'SecretsManager::Secret': [
    change('modify', 'GenerateSecretString.PasswordLength', '16', '32'),
    change('replace', 'Name', 'a', 'b'),
  ],
  'CloudFormation::WaitCondition': [
    change('refused', 'Timeout', '1', '2'),
    ['modify', 'Timeout: 1', 'Timeout: 1', 'a: b'],
  ],
  'CloudFormation::CustomResource': [
    change('refused', 'ServiceToken', 'a', 'b'),
    change('modify', 'ServiceTimeout', '1', '2'),
    change('conditional', 'Anything', 'a', 'b'),
  ],
};
