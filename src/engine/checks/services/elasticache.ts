import type { Settings } from '../../query/settings.ts';
import { lacks } from './attributes.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  excludes,
  from,
  implies,
  items,
  matches,
  oneOf,
  range,
  unique,
  warns,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { hasGroupInNewVpc, inOneVpc, oneZone, SUBNETS_AND_GROUPS } from './placement.ts';
import { generatedWithout } from './secrets.ts';
import { byName, count, demands, is } from './tests.ts';
import { windowRules } from './windows.ts';

const [GROUP, CLUSTER] = ['AWS::ElastiCache::ReplicationGroup', 'AWS::ElastiCache::CacheCluster'];
const PARAMETERS = 'CacheParameterGroupName';

function familyFault(it: Settings): string | false {
  const family = it.target(PARAMETERS)
    ? it.follow(PARAMETERS, 'AWS::ElastiCache::ParameterGroup').text('CacheParameterGroupFamily')
    : /^default\.(.+)$/.exec(it.text(PARAMETERS))?.[1];
  const [, name, major] = /^([a-z]+)(\d+)/.exec(family?.toLowerCase() ?? '') ?? [];
  const [engine, version] = [
    it.text('Engine').toLowerCase(),
    it.sure((one) => /^\d+/.exec(one.text('EngineVersion'))?.[0]),
  ];
  const fits = (engine === '' || engine === name) && (version === undefined || version === major);
  return (
    name !== undefined &&
    !fits &&
    `The family ${name}${major} is not for ${[engine, version].filter(Boolean).join(' ')}.`
  );
}

const isSharded = (it: Settings): boolean =>
  it.target(PARAMETERS)
    ? is(it.follow(PARAMETERS, 'AWS::ElastiCache::ParameterGroup'), 'Properties.cluster-enabled', 'yes', 'true')
    : it.text(PARAMETERS).endsWith('.cluster.on');

const countsAs = (list: string, number: string): Fact[] =>
  about(
    list,
    (it) => it.has(list) && it.has(number) && count(it, list) !== it.number(number),
    `It needs as many items as ${number} says`,
  );

export const ELASTICACHE: Service = {
  order: {
    [`${GROUP} ${CLUSTER}`]: [byName('CacheSubnetGroupName', 'AWS::ElastiCache::SubnetGroup', 'CacheSubnetGroupName')],
  },
  agreement: {
    [`${GROUP} ${CLUSTER}`]: [
      {
        on: PARAMETERS,
        when: familyFault,
        says: 'A parameter group has to fit the engine and its version.',
        source: 'reports',
      },
    ],
    [GROUP]: [
      inOneVpc('CacheSubnetGroupName SecurityGroupIds.*', SUBNETS_AND_GROUPS),
      {
        on: 'MultiAZEnabled',
        when: (it) =>
          it.isOn('MultiAZEnabled') &&
          oneZone(it.follow('CacheSubnetGroupName', 'AWS::ElastiCache::SubnetGroup'), 'SubnetIds'),
        says: 'It needs subnets in two zones.',
        source: 'service',
        isDoubtful: true,
      },
      {
        on: PARAMETERS,
        when: (it) =>
          it.number('NumNodeGroups') > 1 &&
          (it.target(PARAMETERS)
            ? !is(
                it.follow(PARAMETERS, 'AWS::ElastiCache::ParameterGroup'),
                'Properties.cluster-enabled',
                'yes',
                'true',
              )
            : /^default\.[^.]+(?:\.\w)?$/.test(it.text(PARAMETERS))) &&
          !it.has('ClusterMode'),
        says: 'Several node groups need a parameter group with cluster-enabled.',
        source: 'reports',
      },
      ...from(
        'api',
        about(
          PARAMETERS,
          (it) => isSharded(it) && !(it.number('NumNodeGroups') > 1),
          'Cluster mode cannot be turned on',
          'AutomaticFailoverEnabled=false',
        ),
        about(
          'SecurityGroupIds',
          hasGroupInNewVpc,
          'The cache is in the default VPC, and its security group in another,',
          '!CacheSubnetGroupName & !PrimaryClusterId',
        ),
        generatedWithout('AuthToken', '/ " @'),
      ),
    ],
    [CLUSTER]: [
      inOneVpc('CacheSubnetGroupName VpcSecurityGroupIds.*', SUBNETS_AND_GROUPS),
      ...from(
        'reports',
        about(
          'VpcSecurityGroupIds',
          hasGroupInNewVpc,
          'The cache is in the default VPC, and its security group in another,',
          '!CacheSubnetGroupName',
        ),
      ),
      ...from('api', about(PARAMETERS, isSharded, 'Only a replication group takes parameters with cluster-enabled')),
    ],
    'AWS::ElastiCache::SubnetGroup': [inOneVpc('SubnetIds.*', 'The subnets have to be in one VPC.')],
    'AWS::ElastiCache::ServerlessCache': [
      inOneVpc('SubnetIds.* SecurityGroupIds.*', SUBNETS_AND_GROUPS),
      ...from('reports', items('SubnetIds', 2, 3)),
    ],
    'AWS::ElastiCache::UserGroup': from(
      'reports',
      about(
        'UserIds',
        (it, on) =>
          it.has(on) &&
          it.items(on).every((one) => !is(one.follow('', 'AWS::ElastiCache::User'), 'UserName', 'default')),
        'A group needs a user with the name "default"',
        'Engine=redis',
      ),
    ),
  },
  inside: {
    [`${GROUP} ${CLUSTER}`]: [
      ...windowRules('SnapshotWindow', 60),
      ...from(
        'reports',
        avoids(
          'EngineVersion',
          /^[7-9]\.\d\.\d/,
          'From 7 on, a version has two parts, such as 7.1,',
          'Engine=redis|valkey',
        ),
      ),
    ],
    [GROUP]: [
      demands(
        'NumCacheClusters',
        (text, it) => !(Number(text) < 2 && it.isOn('AutomaticFailoverEnabled', true)),
        'Automatic failover, which CloudFormation turns on by default, needs at least two clusters.',
      ),
      demands(
        'NumNodeGroups',
        (text, it) => !(Number(text) > 1) || it.isOn('AutomaticFailoverEnabled', true),
        'Cluster mode needs automatic failover.',
      ),

      {
        on: 'AuthToken',
        when: (it) => it.has('AuthToken') && !/^[^/"@]{16,128}$/.test(it.text('AuthToken')),
        says: 'A token has 16 to 128 characters, and none of / " and @.',
        source: 'reports',
      },
      {
        on: 'MultiAZEnabled',
        when: (it) =>
          it.isOn('MultiAZEnabled') &&
          (is(it, 'AutomaticFailoverEnabled', 'false') ||
            it.number('NumCacheClusters') < 2 ||
            it.number('ReplicasPerNodeGroup') < 1),
        says: 'It needs a replica and automatic failover.',
        source: 'service',
        isDoubtful: true,
      },
      ...from(
        'reference',
        excludes('AuthToken UserGroupIds', 'TransitEncryptionEnabled!=true'),
        lacks('PrimaryEndPoint', 'NumNodeGroups>1'),
        lacks('ConfigurationEndPoint', `NumCacheClusters & !NumNodeGroups & !ClusterMode & !${PARAMETERS}`),
        range(
          'ReplicasPerNodeGroup',
          1,
          Infinity,
          `AutomaticFailoverEnabled=true & NumNodeGroups=1| & !ClusterMode & !${PARAMETERS}`,
        ),
      ),
      ...from('reports', excludes('KmsKeyId', 'AtRestEncryptionEnabled=false')),
      ...from(
        'api',
        oneOf('Engine', 'redis valkey'),
        begins('CacheNodeType', /^cache\./, 'A type of node starts with "cache."'),
        countsAs('PreferredCacheClusterAZs', 'NumCacheClusters'),
        warns(countsAs('NodeGroupConfiguration', 'NumNodeGroups')),
        implies('DataTieringEnabled=true', 'CacheNodeType=cache.r*gd.*|'),
        implies('CacheNodeType=cache.r6gd.*', 'DataTieringEnabled=true'),
        excludes('NumCacheClusters SnapshottingClusterId', 'NumNodeGroups>1'),
        excludes('TransitEncryptionMode', 'TransitEncryptionEnabled=false'),
        excludes('AuthToken', 'UserGroupIds'),
        excludes('KmsKeyId', '!AtRestEncryptionEnabled & Engine=redis & !GlobalReplicationGroupId'),
        avoids('EngineVersion', /^(?:[1-6]\.|7\.[01])/, 'Versions start at 7.2', 'Engine=valkey'),
        unique('LogDeliveryConfigurations', 'LogType'),
        implies('UserGroupIds', 'EngineVersion!=3.*|4.*|5.*'),
        implies('ClusterMode=disabled & NumNodeGroups', 'NumNodeGroups=1'),
        avoids(
          PARAMETERS,
          /^default\.[^.]+(?:\.\w)?$/,
          'It needs a group that ends in .cluster.on',
          'ClusterMode=enabled',
        ),
      ),
    ],
    [CLUSTER]: [
      {
        on: 'NumCacheNodes',
        when: (it) => is(it, 'Engine', 'redis', 'valkey') && it.number('NumCacheNodes') > 1,
        says: 'Such a cluster has one node. Use a replication group for more.',
        source: 'api',
      },
      {
        on: 'SnapshotRetentionLimit',
        when: (it) => is(it, 'Engine', 'memcached') && it.number('SnapshotRetentionLimit') > 0,
        says: 'Memcached has no snapshots.',
        source: 'reports',
      },
      ...from(
        'reports',
        range('NumCacheNodes', 2, Infinity, 'AZMode=cross-az'),
        oneOf('Engine', 'redis memcached'),
        countsAs('PreferredAvailabilityZones', 'NumCacheNodes'),
        atMostOne('PreferredAvailabilityZone PreferredAvailabilityZones'),
        excludes('SnapshotName SnapshotArns', 'Engine=memcached'),
        warns(atLeastOne('VpcSecurityGroupIds CacheSecurityGroupNames', 'CacheSubnetGroupName')),
        lacks('RedisEndpoint', 'Engine=memcached'),
        lacks('ConfigurationEndpoint', 'Engine=redis'),
      ),
    ],
    [`${GROUP} ${CLUSTER} AWS::MemoryDB::Cluster`]: from(
      'reports',
      range('Port', 1150, 65_535),
      range('SnapshotRetentionLimit', 0, 35),
    ),
    'AWS::ElastiCache::User': from(
      'reports',
      atLeastOne('Passwords AuthenticationMode', 'NoPasswordRequired!=true'),
      excludes('Passwords', 'NoPasswordRequired=true'),
      matches('Passwords.* AuthenticationMode.Passwords.*', /^.{16,128}$/, 'A password has 16 to 128 characters'),
      about(
        'UserName',
        (it) => it.text('UserName') !== it.text('UserId'),
        'It has to be the same as the UserId',
        'AuthenticationMode.Type=iam',
      ),
    ),
    'AWS::MemoryDB::Cluster': [
      ...windowRules('SnapshotWindow', 60, 'MaintenanceWindow'),
      ...from('reports', range('NumReplicasPerShard', 0, 5), oneOf('ACLName', 'open-access', 'TLSEnabled=false')),
    ],
  },
};
