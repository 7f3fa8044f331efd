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

const dropsSubnet =
  (path: string) =>
  ({ was, is }: Update): boolean => {
    const kept = is.by(path, '');
    return [...was.by(path, '').keys()].some((subnet) => !kept.has(subnet));
  };

const SUBNET_IN_USE: Rule = {
  on: 'SubnetIds',
  when: dropsSubnet('SubnetIds'),
  verdict: 'conditional',
  risk: 'refused',
  because: 'It fails if a database or a node lies in a subnet that goes. Move that first, or keep the subnet.',
  source: 'api',
};

export const IN_USE_RULES: Rules = {
  ...Object.fromEntries(
    'DMS::Replication DocDB::DB ElastiCache:: MemoryDB:: Neptune::DB RDS::DB Redshift::Cluster'
      .split(' ')
      .map((start) => [`AWS::${start}SubnetGroup`, [SUBNET_IN_USE]]),
  ),
  'AWS::ElasticLoadBalancingV2::LoadBalancer': [
    {
      on: 'Subnets',
      when: (update) => update.is.text('Type') === 'gateway' && dropsSubnet('Subnets')(update),
      verdict: 'refused',
      because: 'A gateway load balancer keeps its subnets. Make a new one under a new logical id.',
      source: 'api',
    },
  ],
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
