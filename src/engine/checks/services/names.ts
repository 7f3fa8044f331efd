// The characters and lengths of names. AWS's validator holds a name to its schema only where it is wholly known.
import { avoids, from, longest, within } from './forms.ts';
import type { Rule, Service } from './model.ts';

/** `signs` is what may stand in a character class. */
const name = (on: string, signs: string, most: number): Rule[] => {
  const stray = new RegExp(`[^${signs}]`);
  const words = signs
    .replace('\\w', 'A-Za-z0-9_')
    .replaceAll(/\w-\w|\\?(.)/g, (whole, sign?: string) => ` ${sign ?? whole}`);
  return from('api', avoids(on, stray, `It takes only [${words.trim()}]`), longest(on, most));
};

const IAM_SIGNS = '\\w+=,.@-';

const identifier = (on: string, most: number): Rule[] => [
  ...name(on, 'A-Za-z0-9-', most),
  ...from(
    'api',
    avoids(on, /^[\d-]|--|-$/, 'A name starts with a letter, and has no hyphen at its end or after another'),
  ),
];

export const NAMES: Service = {
  inside: {
    // Other services take any character in a tag.
    'AWS::S3::Bucket AWS::DynamoDB::Table AWS::RDS::DBInstance AWS::RDS::DBCluster AWS::Logs::LogGroup AWS::IAM::Role':
      from(
        'reports',
        within(
          'Tags.*',
          avoids(
            'Key Value',
            /[^\p{L}\p{M}\p{Z}\p{N}_.:/=+@-]/u,
            'A tag takes letters, digits, spaces and _ . : / = + @ -',
          ),
        ),
      ),
    'AWS::Athena::WorkGroup': name('Name', '\\w.-', 128),
    'AWS::Backup::BackupVault': name('BackupVaultName', '\\w-', 50),
    'AWS::CloudTrail::Trail': name('TrailName', '\\w.-', 128),
    'AWS::CloudWatch::Dashboard': name('DashboardName', '\\w-', 255),
    'AWS::CodeBuild::Project': name('Name', '\\w-', 150),
    'AWS::CodePipeline::Pipeline': name('Name', '\\w.@-', 100),
    'AWS::DynamoDB::Table AWS::DynamoDB::GlobalTable': name('TableName', '\\w.-', 255),
    'AWS::ElastiCache::CacheCluster': identifier('ClusterName', 50),
    'AWS::ElastiCache::ReplicationGroup': identifier('ReplicationGroupId', 40),
    'AWS::Events::Rule AWS::Scheduler::Schedule AWS::Pipes::Pipe': name('Name', '\\w.-', 64),
    'AWS::IAM::Group': name('GroupName', IAM_SIGNS, 128),
    'AWS::IAM::ManagedPolicy': name('ManagedPolicyName', IAM_SIGNS, 128),
    'AWS::IAM::Policy': name('PolicyName', IAM_SIGNS, 128),
    'AWS::IAM::Role AWS::IAM::User': name('RoleName UserName', IAM_SIGNS, 64),
    'AWS::Kinesis::Stream': name('Name', '\\w.-', 128),
    'AWS::KinesisFirehose::DeliveryStream': name('DeliveryStreamName', '\\w.-', 64),
    'AWS::KMS::Alias': name('AliasName', '\\w/-', 256),
    'AWS::Logs::LogGroup': name('LogGroupName', '\\w.#/-', 512),
    'AWS::MSK::Cluster': name('ClusterName', 'A-Za-z0-9-', 64),
    'AWS::OpenSearchService::Domain AWS::Elasticsearch::Domain': name('DomainName', 'a-z0-9-', 28),
    'AWS::RDS::DBCluster AWS::DocDB::DBCluster AWS::Neptune::DBCluster': identifier('DBClusterIdentifier', 63),
    'AWS::RDS::DBInstance AWS::DocDB::DBInstance AWS::Neptune::DBInstance': identifier('DBInstanceIdentifier', 63),
    'AWS::RDS::DBProxy': identifier('DBProxyName', 63),
    'AWS::Redshift::Cluster': identifier('ClusterIdentifier', 63),
    'AWS::S3::Bucket': name('BucketName', 'a-z0-9.-', 63),
    'AWS::SecretsManager::Secret': name('Name', '\\w/+=.@!-', 512),
    'AWS::SSM::Parameter': name('Name', '\\w./-', 1011),
  },
};
