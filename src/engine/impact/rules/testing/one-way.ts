// Updates that try to take a setting back, each beside one that goes the allowed way.
import { change, sizes, type Case, type Cases } from './case.ts';

const onlyFrom = (path: string, first: string, last: string) => [
  change('modify', path, first, last),
  change('refused', path, last, first),
];

const kinds = (path: string, one: string, sameKind: string, otherKind: string) => [
  change('modify', path, one, sameKind),
  change('refused', path, one, otherKind),
  change('refused', path, otherKind, one),
];

const MANAGED = 'ManageMasterUserPassword: true';
const secretKey = (path: string): Case[] => [
  change('conditional', path, 'a', 'b', MANAGED),
  ['modify', '', change('modify', path, '-', 'a', MANAGED)[2]],
];

const features = (...all: string[]) =>
  `[${all.map(([name, type]) => `{FeatureName: ${name}, FeatureType: ${type}}`).join()}]`;

export const ONE_WAY_CASES: Cases = {
  'ApplicationSignals::ServiceLevelObjective': [
    ['refused', 'Sli: {MetricThreshold: 1}', 'RequestBasedSli: {MetricThreshold: 1}'],
    change('modify', 'Sli.MetricThreshold', '1', '2'),
  ],
  'AppRunner::Service': kinds(
    'SourceConfiguration',
    '{ImageRepository: {ImageIdentifier: a}}',
    '{ImageRepository: {ImageIdentifier: b}}',
    '{CodeRepository: {RepositoryUrl: a}}',
  ),
  'Backup::BackupVault': [
    change('conditional', 'LockConfiguration', '{MinRetentionDays: 1, ChangeableForDays: 3}', '-'),
    change('modify', 'LockConfiguration.MinRetentionDays', '1', '2'),
  ],
  'Backup::LogicallyAirGappedBackupVault': onlyFrom('MpaApprovalTeamArn', '-', 'a'),
  'Batch::ComputeEnvironment': [
    change('conditional', 'ServiceRole', 'a', '-'),
    change('modify', 'ServiceRole', 'a', 'b'),
  ],
  'Cassandra::Keyspace': onlyFrom('ClientSideTimestampsEnabled', '-', 'true'),
  'CloudTrail::EventDataStore': onlyFrom('BillingMode', 'FIXED_RETENTION_PRICING', 'EXTENDABLE_RETENTION_PRICING'),
  'DMS::Endpoint': onlyFrom('RedshiftSettings.EncryptionMode', 'SSE_KMS', 'SSE_S3'),
  'DocDB::DBCluster': secretKey('MasterUserSecretKmsKeyId'),
  'FSx::FileSystem': sizes('LustreConfiguration.ThroughputCapacity'),
  'IoT::ThingGroup': kinds('QueryString', 'a', 'b', '-'),
  'KinesisFirehose::DeliveryStream': onlyFrom(
    'SplunkDestinationConfiguration.S3BackupMode',
    'FailedEventsOnly',
    'AllEvents',
  ),
  'Macie::AllowList': kinds('Criteria', '{Regex: a}', '{Regex: b}', '{S3WordsList: {BucketName: a}}'),
  'OpenSearchService::Domain': onlyFrom('OffPeakWindowOptions.Enabled', 'false', 'true'),
  'Organizations::Organization': onlyFrom('FeatureSet', 'CONSOLIDATED_BILLING', 'ALL'),
  'RDS::DBCluster': secretKey('MasterUserSecret.KmsKeyId'),
  'RDS::DBInstance': secretKey('MasterUserSecret.KmsKeyId'),
  'SageMaker::FeatureGroup': [
    ...onlyFrom('FeatureDefinitions', features('aS'), features('aS', 'bS')),
    change('refused', 'FeatureDefinitions', features('aS'), features('aN')),
  ],
  'VerifiedPermissions::Policy': kinds(
    'Definition',
    '{Static: {Statement: a}}',
    '{Static: {Statement: b}}',
    '{TemplateLinked: {PolicyTemplateId: a}}',
  ),
};
