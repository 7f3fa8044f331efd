// Updates that a service refuses because of what else uses the resource, or of the state that it is left in.
import { interrupts, mayRefuse, needs, refuses } from './forms.ts';
import type { Rule, Rules } from './model.ts';
import { dropsItem } from './predicates.ts';
import type { Update } from './update.ts';

const isNamedBy = ({ linked }: Update, type: string, route: string): boolean => {
  const found = linked();
  return found !== undefined && found.it.naming(found.self, type, route).length > 0;
};

const SUBNET_IN_USE: Rule = mayRefuse(
  'SubnetIds',
  'api',
  'It fails if a database or a node lies in a subnet that goes. Move that first, or keep the subnet.',
  (update, on) => dropsItem(update, on, ''),
);

export const IN_USE_RULES: Rules = {
  ...Object.fromEntries(
    'DMS::Replication DocDB::DB ElastiCache:: MemoryDB:: Neptune::DB RDS::DB Redshift::Cluster'
      .split(' ')
      .map((start) => [`AWS::${start}SubnetGroup`, [SUBNET_IN_USE]]),
  ),
  'AWS::ElasticLoadBalancingV2::LoadBalancer': [
    refuses(
      'Subnets',
      'api',
      'A gateway load balancer keeps its subnets. Make a new one under a new logical id.',
      (update, on) => update.is.text('Type') === 'gateway' && dropsItem(update, on, ''),
    ),
  ],
  'AWS::CloudFront::VpcOrigin': [
    refuses(
      '*',
      'reports',
      'It takes no update while a distribution uses it. Make a new origin under a new logical id and name.',
      (update) =>
        isNamedBy(update, 'AWS::CloudFront::Distribution', 'DistributionConfig.Origins.VpcOriginConfig.VpcOriginId'),
    ),
  ],
  'AWS::EC2::Volume': [
    refuses(
      'Size Iops',
      'reference',
      'CloudFormation cannot resize a volume with Multi-Attach. Make a new one under a new logical id.',
      ({ was, is }) => was.isOn('MultiAttachEnabled') && is.isOn('MultiAttachEnabled'),
    ),
  ],
  'AWS::RDS::DBInstance': [
    needs(
      'BackupRetentionPeriod',
      'api',
      'The source of a replica needs backups. Remove the replica in an earlier update.',
      (update, on) =>
        isNamedBy(update, 'AWS::RDS::DBInstance', 'SourceDBInstanceIdentifier') && update.is.number(on) === 0,
    ),
  ],
  'AWS::RedshiftServerless::Workgroup': [interrupts('Port EnhancedVpcRouting', 'service', 'The workgroup restarts.')],
  'AWS::S3::Bucket': [
    needs(
      'VersioningConfiguration',
      'api',
      'Replication needs versioning. Remove ReplicationConfiguration in an earlier update.',
      ({ was, is }) =>
        [was, is].every((side) => side.has('ReplicationConfiguration')) &&
        is.text('VersioningConfiguration.Status') !== 'Enabled',
    ),
    needs(
      'AccessControl OwnershipControls',
      'api',
      'With BucketOwnerEnforced, a bucket takes no ACL. Give that access in a bucket policy.',
      ({ is }) =>
        is.items('OwnershipControls.Rules')[0]?.text('ObjectOwnership') === 'BucketOwnerEnforced' &&
        !/^(?:Private|BucketOwner\w+)$/.test(is.text('AccessControl', 'Private')),
    ),
  ],
};
