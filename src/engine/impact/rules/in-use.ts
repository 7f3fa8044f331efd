// Updates that a service refuses because of what else uses the resource, or of the state that it is left in.
import type { Rule, Rules } from './model.ts';
import type { Update } from './update.ts';

const isNamedBy = ({ linked }: Update, type: string, route: string): boolean => {
  const found = linked();
  return found !== undefined && found.it.naming(found.self, type, route).length > 0;
};

const needs = (on: string, when: NonNullable<Rule['when']>, because: string, source: Rule['source']): Rule => ({
  on,
  when,
  verdict: 'refused',
  kind: 'needs',
  because,
  source,
});

export const IN_USE_RULES: Rules = {
  'AWS::CloudFront::VpcOrigin': [
    {
      on: '*',
      when: (update) =>
        isNamedBy(update, 'AWS::CloudFront::Distribution', 'DistributionConfig.Origins.VpcOriginConfig.VpcOriginId'),
      verdict: 'refused',
      because: 'It takes no update while a distribution uses it. Make a new origin under a new logical id and name.',
      source: 'reports',
    },
  ],
  'AWS::EC2::Volume': [
    {
      on: 'Size Iops',
      when: ({ was, is }) => was.isOn('MultiAttachEnabled') && is.isOn('MultiAttachEnabled'),
      verdict: 'refused',
      because: 'CloudFormation cannot resize a volume with Multi-Attach. Make a new one under a new logical id.',
      source: 'reference',
    },
  ],
  'AWS::RDS::DBInstance': [
    needs(
      'BackupRetentionPeriod',
      (update) =>
        isNamedBy(update, 'AWS::RDS::DBInstance', 'SourceDBInstanceIdentifier') &&
        update.is.number('BackupRetentionPeriod') === 0,
      'The source of a replica needs backups. Remove the replica in an earlier update.',
      'api',
    ),
  ],
  'AWS::RedshiftServerless::Workgroup': [
    { on: 'Port EnhancedVpcRouting', verdict: 'interrupt', because: 'The workgroup restarts.', source: 'service' },
  ],
  'AWS::S3::Bucket': [
    needs(
      'VersioningConfiguration',
      ({ was, is }) =>
        [was, is].every((side) => side.has('ReplicationConfiguration')) &&
        is.text('VersioningConfiguration.Status') !== 'Enabled',
      'Replication needs versioning. Remove ReplicationConfiguration in an earlier update.',
      'api',
    ),
    needs(
      'AccessControl OwnershipControls',
      ({ is }) =>
        is.items('OwnershipControls.Rules')[0]?.text('ObjectOwnership') === 'BucketOwnerEnforced' &&
        !/^(?:Private|BucketOwner\w+)$/.test(is.text('AccessControl', 'Private')),
      'With BucketOwnerEnforced, a bucket takes no ACL. Give that access in a bucket policy.',
      'api',
    ),
  ],
};
