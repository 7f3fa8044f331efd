// Properties that never change, though the schema has no mark on them.
import { fixed, fixedForGood, mayRefuse, refuses, takesSteps } from './forms.ts';
import type { Rule, Rules } from './model.ts';
import { differs } from './predicates.ts';

const withoutCall = (on: string): Rule =>
  mayRefuse(
    on,
    'api',
    'The service has no call that changes it, so the update may fail or leave it as it was. Make a new resource under a new logical id.',
  );

const ONE_IN_A_REGION: Rule = takesSteps(
  'Name',
  'reference',
  'A region has only one of these. Remove it in one update, and add it under the new name in the next.',
);

export const FIXED_RULES: Rules = {
  'AWS::AppFlow::ConnectorProfile': [withoutCall('KMSArn')],
  'AWS::AppIntegrations::DataIntegration': [withoutCall('FileConfiguration ObjectConfiguration')],
  'AWS::AppSync::GraphQLApi': [fixed('Visibility', 'GLOBAL', 'reference'), fixed('ApiType', 'GRAPHQL', 'service')],
  'AWS::CloudFront::KeyValueStore': [withoutCall('ImportSource')],
  'AWS::CloudFront::PublicKey': [
    fixedForGood('PublicKeyConfig.CallerReference PublicKeyConfig.EncodedKey PublicKeyConfig.Name', 'reports'),
  ],
  'AWS::Config::ConfigurationRecorder': [ONE_IN_A_REGION],
  'AWS::Config::DeliveryChannel': [ONE_IN_A_REGION],
  'AWS::Connect::User': [withoutCall('DirectoryUserId Username')],
  'AWS::DataBrew::Project': [withoutCall('DatasetName RecipeName')],
  'AWS::DataSync::LocationAzureBlob': [fixedForGood('AgentArns')],
  'AWS::DataSync::LocationObjectStorage': [fixedForGood('AgentArns')],
  'AWS::DLM::LifecyclePolicy': [
    fixed('PolicyDetails.PolicyType', 'EBS_SNAPSHOT_MANAGEMENT', 'reference'),
    fixedForGood('PolicyDetails.ResourceTypes'),
  ],
  'AWS::DMS::ReplicationTask': [withoutCall('SourceEndpointArn TargetEndpointArn')],
  'AWS::EC2::PrefixList': [fixedForGood('AddressFamily', 'api')],
  'AWS::EC2::VerifiedAccessInstance': [withoutCall('FipsEnabled')],
  'AWS::EC2::Volume': [fixed('MultiAttachEnabled', 'false', 'reference')],
  'AWS::ElastiCache::SecurityGroupIngress': [fixedForGood('*')],
  'AWS::ElasticLoadBalancingV2::TargetGroup': [withoutCall('TargetControlPort')],
  'AWS::EMR::Studio': [withoutCall('IdpAuthUrl IdpRelayStateParameterName')],
  'AWS::Events::EventBus': [withoutCall('EventSourceName')],
  'AWS::FMS::ResourceSet': [fixedForGood('Name')],
  'AWS::FSx::Volume': [fixedForGood('OntapConfiguration.CloneConfiguration')],
  'AWS::GameLift::ContainerFleet': [fixedForGood('FleetRoleArn')],
  'AWS::GameLift::GameServerGroup': [fixedForGood('VpcSubnets')],
  'AWS::GameLiftStreams::StreamGroup': [withoutCall('LocationConfigurations.VpcTransitConfiguration.VpcId')],
  'AWS::GlobalAccelerator::Accelerator': [fixedForGood('IpAddresses')],
  'AWS::Glue::Job': [fixedForGood('Command.Name', 'service')],
  'AWS::Glue::Partition': [fixedForGood('PartitionInput.Values')],
  'AWS::Glue::SecurityConfiguration': [fixedForGood('EncryptionConfiguration', 'reports')],
  'AWS::Glue::Table': [withoutCall('OpenTableFormatInput.IcebergInput.MetadataOperation')],
  'AWS::IoT::Job': [fixedForGood('TimeoutConfig.InProgressTimeoutInMinutes', 'api')],
  'AWS::IoT::ThingType': [
    fixedForGood('ThingTypeProperties.SearchableAttributes ThingTypeProperties.ThingTypeDescription'),
  ],
  'AWS::IoTAnalytics::Datastore': [fixedForGood('FileFormatConfiguration')],
  'AWS::KinesisVideo::Stream': [withoutCall('KmsKeyId')],
  'AWS::Lambda::EventSourceMapping': [withoutCall('Queues Topics')],
  'AWS::Logs::LogAnomalyDetector': [withoutCall('DetectorName LogGroupArnList')],
  'AWS::M2::Environment': [withoutCall('HighAvailabilityConfig')],
  'AWS::ManagedBlockchain::Node': [withoutCall('NodeConfiguration')],
  'AWS::MediaConnect::Bridge': [fixedForGood('Name'), withoutCall('PlacementArn')],
  'AWS::MediaConvert::Queue': [withoutCall('PricingPlan')],
  'AWS::MediaLive::ChannelPlacementGroup': [withoutCall('Name')],
  'AWS::MediaLive::Cluster': [withoutCall('Name')],
  'AWS::MediaLive::Node': [withoutCall('Name')],
  'AWS::MediaPackage::OriginEndpoint': [fixedForGood('ChannelId')],
  'AWS::MediaPackageV2::OriginEndpoint': [fixedForGood('ContainerType')],
  'AWS::MediaTailor::Channel': [withoutCall('PlaybackMode')],
  'AWS::NetworkFirewall::Firewall': [fixedForGood('TransitGatewayId')],
  'AWS::Organizations::Account': [
    refuses(
      'AccountName Email RoleName',
      'reference',
      'The update fails, and so does its rollback. Leave it as it is, and change the account itself.',
      (update) =>
        differs(update, 'AccountName') ||
        differs(update, 'Email') ||
        differs(update, 'RoleName', 'OrganizationAccountAccessRole'),
    ),
  ],
  'AWS::Organizations::Organization': [fixed('FeatureSet', 'ALL', 'reference')],
  'AWS::OSIS::Pipeline': [withoutCall('VpcOptions')],
  'AWS::PaymentCryptography::Key': [fixedForGood('DeriveKeyUsage Exportable KeyAttributes')],
  'AWS::RDS::DBCluster': [withoutCall('EngineLifecycleSupport')],
  'AWS::RDS::DBInstance': [withoutCall('EngineLifecycleSupport')],
  'AWS::RDS::DBProxyEndpoint': [withoutCall('TargetRole')],
  'AWS::RDS::GlobalCluster': [withoutCall('EngineLifecycleSupport')],
  'AWS::RedshiftServerless::Namespace': [withoutCall('DbName')],
  'AWS::SageMaker::Space': [fixedForGood('SpaceSettings.AppType')],
  'AWS::Scheduler::Schedule': [fixed('GroupName', 'default', 'reports')],
  'AWS::SecurityLake::Subscriber': [withoutCall('AccessTypes')],
  'AWS::Transfer::Profile': [withoutCall('As2Id')],
  'AWS::Transfer::Server': [fixedForGood('CreateWithHostKey')],
  'AWS::VerifiedPermissions::PolicyStore': [withoutCall('EncryptionSettings')],
  'AWS::VpcLattice::AccessLogSubscription': [withoutCall('ServiceNetworkLogType')],
  'AWS::VpcLattice::ResourceGateway': [withoutCall('Ipv4AddressesPerEni')],
  'AWS::WAFv2::IPSet': [withoutCall('IPAddressVersion')],
  'AWS::WAFv2::RuleGroup': [fixedForGood('Capacity')],
  'AWS::WorkSpaces::Workspace': [
    fixedForGood('BundleId VolumeEncryptionKey'),
    fixed('RootVolumeEncryptionEnabled', 'false', 'reference'),
    fixed('UserVolumeEncryptionEnabled', 'false', 'reference'),
  ],
  'AWS::WorkSpacesWeb::UserSettings': [withoutCall('AdditionalEncryptionContext CustomerManagedKey')],
};
