// Updates of properties that never change, each beside one that does.
import { change, tagged, type Cases } from './case.ts';

const refused = (path: string, before = 'a', after = 'b') => change('refused', path, before, after);
const doubtful = (path: string, before = 'a', after = 'b') => change('conditional', path, before, after);
const inPlace = (path: string, before = 'a', after = 'b') => change('modify', path, before, after);

export const FIXED_CASES: Cases = {
  'AppFlow::ConnectorProfile': [doubtful('KMSArn'), inPlace('ConnectionMode', 'Public', 'Private')],
  'AppIntegrations::DataIntegration': [doubtful('FileConfiguration.Folders', '[a]', '[b]'), tagged],
  'AppSync::GraphQLApi': [
    refused('Visibility', '-', 'PRIVATE'),
    inPlace('Visibility', '-', 'GLOBAL'),
    refused('ApiType', 'GRAPHQL', 'MERGED'),
    inPlace('ApiType', '-', 'GRAPHQL'),
  ],
  'CloudFront::KeyValueStore': [doubtful('ImportSource.SourceArn'), inPlace('Comment')],
  'CloudFront::PublicKey': [refused('PublicKeyConfig.EncodedKey'), inPlace('PublicKeyConfig.Comment')],
  'Config::ConfigurationRecorder': [refused('Name'), inPlace('RoleARN')],
  'Config::DeliveryChannel': [refused('Name'), inPlace('S3BucketName')],
  'Connect::User': [doubtful('Username'), tagged],
  'DataBrew::Project': [doubtful('DatasetName'), inPlace('RoleArn')],
  'DLM::LifecyclePolicy': [
    refused('PolicyDetails.PolicyType', '-', 'IMAGE_MANAGEMENT'),
    inPlace('PolicyDetails.PolicyType', '-', 'EBS_SNAPSHOT_MANAGEMENT'),
    refused('PolicyDetails.ResourceTypes', '[VOLUME]', '[INSTANCE]'),
  ],
  'EC2::VerifiedAccessInstance': [doubtful('FipsEnabled', 'false', 'true'), tagged],
  'ElasticLoadBalancingV2::TargetGroup': [doubtful('TargetControlPort', '1', '2'), tagged],
  'EMR::Studio': [doubtful('IdpAuthUrl'), tagged],
  'Events::EventBus': [doubtful('EventSourceName'), tagged],
  'FMS::ResourceSet': [refused('Name'), tagged],
  'GameLift::ContainerFleet': [refused('FleetRoleArn'), tagged],
  'GameLift::GameServerGroup': [refused('VpcSubnets', '[a]', '[b]'), tagged],
  'GlobalAccelerator::Accelerator': [refused('IpAddresses', '[a]', '[b]'), tagged],
  'Glue::Job': [refused('Command.Name', 'glueetl', 'pythonshell'), inPlace('Command.ScriptLocation')],
  'Glue::Partition': [
    refused('PartitionInput.Values', '[a]', '[b]'),
    inPlace('PartitionInput.StorageDescriptor.Location'),
  ],
  'Glue::SecurityConfiguration': [
    refused('EncryptionConfiguration.CloudWatchEncryption.KmsKeyArn'),
    change('replace', 'Name', 'a', 'b'),
  ],
  'IoTAnalytics::Datastore': [refused('FileFormatConfiguration', '-', '{ParquetConfiguration: {}}'), tagged],
  'KinesisVideo::Stream': [doubtful('KmsKeyId'), tagged],
  'Lambda::EventSourceMapping': [doubtful('Topics', '[a]', '[b]')],
  'Logs::LogAnomalyDetector': [doubtful('DetectorName'), inPlace('FilterPattern')],
  'M2::Environment': [doubtful('HighAvailabilityConfig.DesiredCapacity', '1', '2'), inPlace('Tags.a')],
  'ManagedBlockchain::Node': [doubtful('NodeConfiguration.InstanceType'), inPlace('MemberId')],
  'MediaConnect::Bridge': [
    refused('Name'),
    doubtful('PlacementArn'),
    inPlace('EgressGatewayBridge.MaxBitrate', '1', '2'),
  ],
  'MediaConvert::Queue': [doubtful('PricingPlan', 'ON_DEMAND', 'RESERVED'), inPlace('Description')],
  'MediaPackage::OriginEndpoint': [refused('ChannelId'), inPlace('Description')],
  'MediaPackageV2::OriginEndpoint': [refused('ContainerType', 'TS', 'CMAF'), tagged],
  'MediaTailor::Channel': [doubtful('PlaybackMode', 'LOOP', 'LINEAR'), tagged],
  'NetworkFirewall::Firewall': [refused('TransitGatewayId'), tagged],
  'Organizations::Account': [
    refused('Email'),
    refused('RoleName', '-'),
    inPlace('RoleName', '-', 'OrganizationAccountAccessRole'),
  ],
  'OSIS::Pipeline': [doubtful('VpcOptions.SubnetIds', '[a]', '[b]'), tagged],
  'PaymentCryptography::Key': [refused('Exportable', 'true', 'false'), tagged],
  'RDS::DBCluster': [doubtful('EngineLifecycleSupport')],
  'RDS::DBInstance': [doubtful('EngineLifecycleSupport')],
  'RDS::DBProxyEndpoint': [doubtful('TargetRole', 'READ_WRITE', 'READ_ONLY'), tagged],
  'RDS::GlobalCluster': [doubtful('EngineLifecycleSupport')],
  'RedshiftServerless::Namespace': [doubtful('DbName'), inPlace('DefaultIamRoleArn')],
  'SageMaker::Space': [refused('SpaceSettings.AppType', 'JupyterLab', 'CodeEditor'), tagged],
  'SecurityLake::Subscriber': [doubtful('AccessTypes', '[S3]', '[LAKEFORMATION]'), tagged],
  'Transfer::Profile': [doubtful('As2Id'), tagged],
  'Transfer::Server': [refused('CreateWithHostKey', 'true', 'false'), tagged],
  'VerifiedPermissions::PolicyStore': [
    doubtful('EncryptionSettings', '-', '{KmsEncryptionSettings: {Key: a}}'),
    tagged,
  ],
  'VpcLattice::AccessLogSubscription': [doubtful('ServiceNetworkLogType', 'SERVICE', 'RESOURCE'), tagged],
  'VpcLattice::ResourceGateway': [doubtful('Ipv4AddressesPerEni', '1', '2'), tagged],
  'WAFv2::IPSet': [doubtful('IPAddressVersion', 'IPV4', 'IPV6'), tagged],
  'WAFv2::RuleGroup': [refused('Capacity', '10', '20'), tagged],
  'WorkSpaces::Workspace': [
    refused('BundleId'),
    ...['RootVolumeEncryptionEnabled', 'UserVolumeEncryptionEnabled'].flatMap((key) => [
      refused(key, '-', 'true'),
      change('conditional', key, '-', 'false'),
    ]),
  ],
  'WorkSpacesWeb::UserSettings': [doubtful('CustomerManagedKey'), tagged],
};
