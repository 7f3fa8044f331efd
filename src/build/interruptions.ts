/**
 * Properties whose update interrupts the resource, which the service specification does not record.
 * The facts are from the 2023 CloudFormation User Guide. `A.B` is property B of the type's definition A.
 */
const INTERRUPTING: Readonly<Record<string, string>> = {
  'AWS::AmazonMQ::Broker': 'Configuration HostInstanceType',
  'AWS::AuditManager::Assessment': 'AWSAccount.EmailAddress AWSAccount.Id AWSAccount.Name',
  'AWS::AutoScaling::AutoScalingGroup': `
    VPCZoneIdentifier InstancesDistribution.OnDemandBaseCapacity
    InstancesDistribution.OnDemandPercentageAboveBaseCapacity`,
  'AWS::Batch::ComputeEnvironment': `
    ComputeResources.AllocationStrategy ComputeResources.BidPercentage ComputeResources.Ec2Configuration
    ComputeResources.Ec2KeyPair ComputeResources.ImageId ComputeResources.InstanceRole
    ComputeResources.InstanceTypes ComputeResources.LaunchTemplate ComputeResources.PlacementGroup
    ComputeResources.SecurityGroupIds ComputeResources.Subnets ComputeResources.Tags ComputeResources.Type
    Ec2ConfigurationObject.ImageIdOverride Ec2ConfigurationObject.ImageKubernetesVersion
    Ec2ConfigurationObject.ImageType LaunchTemplateSpecification.LaunchTemplateId
    LaunchTemplateSpecification.LaunchTemplateName LaunchTemplateSpecification.Version`,
  'AWS::Cassandra::Table': 'Column.ColumnName Column.ColumnType',
  'AWS::CodeCommit::Repository': 'Triggers',
  'AWS::DynamoDB::GlobalTable': 'Projection.ProjectionType',
  'AWS::DynamoDB::Table': 'SSESpecification',
  'AWS::EC2::Instance': `
    AdditionalInfo Affinity BlockDeviceMappings EbsOptimized HostId InstanceType KernelId PrivateDnsNameOptions
    RamdiskId SecurityGroupIds Tenancy UserData`,
  'AWS::EC2::NetworkInterface': `
    PrivateIpAddresses PrivateIpAddressSpecification.Primary PrivateIpAddressSpecification.PrivateIpAddress`,
  'AWS::EC2::SecurityGroup': 'SecurityGroupEgress SecurityGroupIngress',
  'AWS::EC2::Subnet': 'Ipv6CidrBlock',
  'AWS::EC2::VPC': 'InstanceTenancy',
  'AWS::EMR::Cluster': `
    Instances JobFlowInstancesConfig.TaskInstanceFleets JobFlowInstancesConfig.TaskInstanceGroups`,
  'AWS::EMRServerless::Application': `
    Architecture AutoStartConfiguration AutoStopConfiguration ImageConfiguration InitialCapacity MaximumCapacity
    NetworkConfiguration ReleaseLabel WorkerTypeSpecifications AutoStartConfiguration.Enabled
    AutoStopConfiguration.Enabled AutoStopConfiguration.IdleTimeoutMinutes ImageConfigurationInput.ImageUri
    InitialCapacityConfig.WorkerConfiguration InitialCapacityConfig.WorkerCount
    InitialCapacityConfigKeyValuePair.Key InitialCapacityConfigKeyValuePair.Value MaximumAllowedResources.Cpu
    MaximumAllowedResources.Disk MaximumAllowedResources.Memory NetworkConfiguration.SecurityGroupIds
    NetworkConfiguration.SubnetIds WorkerConfiguration.Cpu WorkerConfiguration.Disk WorkerConfiguration.Memory
    WorkerTypeSpecificationInput.ImageConfiguration`,
  'AWS::ElastiCache::CacheCluster': 'AZMode NumCacheNodes PreferredAvailabilityZone PreferredAvailabilityZones',
  'AWS::ElastiCache::ReplicationGroup': `
    AuthToken NodeGroupConfiguration NumNodeGroups NodeGroupConfiguration.NodeGroupId`,
  'AWS::ElasticLoadBalancing::LoadBalancer': `
    AvailabilityZones HealthCheck Subnets Listeners.InstancePort Listeners.InstanceProtocol
    Listeners.LoadBalancerPort Listeners.PolicyNames Listeners.Protocol Listeners.SSLCertificateId`,
  'AWS::Elasticsearch::Domain': `
    AdvancedSecurityOptions ElasticsearchVersion EncryptionAtRestOptions NodeToNodeEncryptionOptions
    EncryptionAtRestOptions.Enabled NodeToNodeEncryptionOptions.Enabled`,
  'AWS::LakeFormation::Resource': 'UseServiceLinkedRole',
  'AWS::Lightsail::Container': 'ContainerServiceDeployment',
  'AWS::Lightsail::Database': 'BackupRetention',
  'AWS::Lightsail::Instance': 'Hardware Hardware.Disks',
  'AWS::MWAA::Environment': `
    AirflowConfigurationOptions DagS3Path EnvironmentClass ExecutionRoleArn LoggingConfiguration MaxWorkers
    MinWorkers PluginsS3ObjectVersion PluginsS3Path RequirementsS3ObjectVersion RequirementsS3Path Schedulers
    SourceBucketArn StartupScriptS3ObjectVersion StartupScriptS3Path Tags WebserverAccessMode
    WeeklyMaintenanceWindowStart`,
  'AWS::Neptune::DBInstance': 'DBInstanceClass',
  'AWS::OpenSearchService::Domain': 'VPCOptions DomainEndpointOptions.EnforceHTTPS',
  'AWS::RDS::DBCluster': 'Engine EngineVersion GlobalClusterIdentifier MasterUsername',
  'AWS::RDS::DBInstance': `
    AutoMinorVersionUpgrade AvailabilityZone BackupRetentionPeriod DBClusterSnapshotIdentifier DBInstanceClass
    DBParameterGroupName DBSnapshotIdentifier Engine EngineVersion MultiAZ PreferredMaintenanceWindow RestoreTime
    SourceDBClusterIdentifier SourceDBInstanceAutomatedBackupsArn SourceDBInstanceIdentifier SourceDbiResourceId
    StorageType UseLatestRestorableTime`,
  'AWS::Route53Resolver::ResolverRule': 'DomainName',
  'AWS::SES::DedicatedIpPool': 'ScalingMode',
  'AWS::SSM::Document': `
    Attachments Content DocumentFormat Requires TargetType VersionName AttachmentsSource.Key AttachmentsSource.Name
    AttachmentsSource.Values DocumentRequires.Name DocumentRequires.Version`,
  'AWS::SageMaker::Domain': `
    ResourceSpec.InstanceType ResourceSpec.LifecycleConfigArn ResourceSpec.SageMakerImageArn
    ResourceSpec.SageMakerImageVersionArn`,
  'AWS::SageMaker::ModelPackage': `
    ModelInput.DataInputConfig ModelPackageContainerDefinition.ContainerHostname
    ModelPackageContainerDefinition.Environment ModelPackageContainerDefinition.Framework
    ModelPackageContainerDefinition.FrameworkVersion ModelPackageContainerDefinition.Image
    ModelPackageContainerDefinition.ImageDigest ModelPackageContainerDefinition.ModelDataUrl
    ModelPackageContainerDefinition.ModelInput ModelPackageContainerDefinition.NearestModelName`,
  'AWS::Transfer::Server': 'EndpointDetails.AddressAllocationIds',
  'AWS::WorkSpaces::Workspace': 'DirectoryId',
};

export const interruptingProperties = (typeName: string): ReadonlySet<string> =>
  new Set(INTERRUPTING[typeName]?.trim().split(/\s+/));
