/**
 * The types whose deletion destroys something that the template cannot make again: records, objects, images, messages,
 * users or key material. Model-labelled, from the list of all types. What only describes or reaches data kept elsewhere
 * is left out: a DocumentDB or Neptune instance, a DAX cluster, a Glue table.
 */
const STATEFUL = `
  ACMPCA::CertificateAuthority APS::Workspace AmazonMQ::Broker AuditManager::Assessment Backup::BackupVault
  Backup::LogicallyAirGappedBackupVault Bedrock::KnowledgeBase BedrockAgentCore::Memory Cases::Domain
  Cassandra::Keyspace Cassandra::Table Chime::AppInstance Cloud9::EnvironmentEC2 CloudFormation::Stack
  CloudFormation::StackSet CloudFront::KeyValueStore CloudHSM::Cluster CloudTrail::EventDataStore
  CodeArtifact::Domain CodeArtifact::Repository CodeCommit::Repository Cognito::IdentityPool Cognito::UserPool
  Connect::DataTable Connect::Instance CustomerProfiles::Domain DSQL::Cluster DataExchange::DataSet DataZone::Domain
  Detective::Graph DirectoryService::MicrosoftAD DirectoryService::SimpleAD DocDB::DBCluster DocDBElastic::Cluster
  DocDBElastic::ClusterSnapshot DynamoDB::GlobalTable DynamoDB::Table EC2::Snapshot EC2::Volume
  ECR::PublicPremiumRepository ECR::PublicRepository ECR::Repository EFS::FileSystem EKS::Cluster EMR::Cluster
  EMR::WALWorkspace EVS::Environment ElastiCache::CacheCluster ElastiCache::ReplicationGroup
  ElastiCache::ServerlessCache ElastiCache::ServerlessCacheSnapshot ElastiCache::Snapshot Elasticsearch::Domain
  Events::Archive FSx::Backup FSx::FileCache FSx::FileSystem FSx::Snapshot FSx::StorageVirtualMachine FSx::Volume
  FinSpace::Environment Forecast::Dataset Glue::Database Glue::Registry Glue::Schema Grafana::Workspace
  HealthImaging::Datastore HealthLake::FHIRDatastore IoTAnalytics::Channel IoTAnalytics::Dataset
  IoTAnalytics::Datastore IoTSiteWise::Asset IoTTwinMaker::Workspace KMS::Key KMS::ReplicaKey Kendra::Index
  Kinesis::Queue Kinesis::Stream KinesisAnalyticsV2::Snapshot KinesisVideo::Stream Lightsail::Bucket
  Lightsail::Database Lightsail::DatabaseSnapshot Lightsail::Disk Lightsail::DiskSnapshot Lightsail::Instance
  Lightsail::InstanceSnapshot Location::GeofenceCollection Location::Tracker Logs::LogGroup Logs::LogStream
  MSK::Cluster MSK::ServerlessCluster MSK::Topic MWAA::Environment ManagedBlockchain::Member MediaStore::Container
  MemoryDB::Cluster MemoryDB::MultiRegionCluster MemoryDB::Snapshot Neptune::DBCluster NeptuneGraph::Graph
  NeptuneGraph::GraphSnapshot ODB::AutonomousDatabase ODB::AutonomousDatabaseBackup ODB::CloudAutonomousVmCluster
  ODB::CloudExadataInfrastructure ODB::CloudVmCluster Omics::AnnotationStore Omics::ReferenceStore
  Omics::SequenceStore Omics::VariantStore OpenSearchMemory::Space OpenSearchServerless::Collection
  OpenSearchServerless::CollectionIndex OpenSearchServerless::Index OpenSearchService::Domain OpsWorksCM::Server
  Organizations::Account PaymentCryptography::Key Personalize::Dataset Pinpoint::App QBusiness::Application
  QBusiness::Index QLDB::Ledger RDS::ClusterSnapshot RDS::DBCluster RDS::DBInstance RDS::DBShardGroup
  RDS::DBSnapshot Redshift::Cluster Redshift::Snapshot RedshiftServerless::Namespace RedshiftServerless::Snapshot
  Rekognition::Collection Rekognition::Dataset S3::Bucket S3Express::DirectoryBucket S3Files::FileSystem
  S3Outposts::Bucket S3Tables::Table S3Tables::TableBucket S3Vectors::Index S3Vectors::VectorBucket SCN::Dataset
  SCN::Instance SDB::Domain SES::ContactList SES::MailManagerArchive SQS::Queue SSO::Instance SageMaker::Domain
  SageMaker::FeatureGroup SageMaker::MlflowTrackingServer SageMaker::NotebookInstance SageMaker::Space
  SecretsManager::Secret SecurityLake::DataLake StorageGateway::Tape StorageGateway::Volume Timestream::Database
  Timestream::InfluxDBBackup Timestream::InfluxDBCluster Timestream::InfluxDBInstance Timestream::Table
  VerifiedPermissions::PolicyStore VoiceID::Domain Wisdom::KnowledgeBase WorkSpaces::Workspace
  WorkspacesInstances::Volume`;

export const STATEFUL_TYPES: ReadonlySet<string> = new Set(
  STATEFUL.trim()
    .split(/\s+/)
    .map((name) => `AWS::${name}`),
);
