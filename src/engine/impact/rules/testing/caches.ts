// Updates that try the rules in ../caches.ts.
import { change, database, versions, type Cases } from './case.ts';

const ZONED = 'PreferredAvailabilityZone: a';

export const CACHE_CASES: Cases = {
  'ElastiCache::ReplicationGroup': [
    ...versions('EngineVersion'),
    change('replace', 'NumNodeGroups', '2', '3'),
    change('modify', 'NumNodeGroups', '2', '3', '', 'UseOnlineResharding: true'),
    change(
      'modify',
      'NodeGroupConfiguration',
      '[{NodeGroupId: a}]',
      '[{NodeGroupId: b}]',
      '',
      'UseOnlineResharding: true',
    ),
    ['modify', database('redis', '7.1'), database('valkey', '8.0')],
    ['conditional', database('valkey', '8.0'), database('redis', '7.1')],
    change('replace', 'AuthToken', '-', 'a'),
    change('interrupt', 'AuthToken', 'a', 'b'),
    change('refused', 'TransitEncryptionEnabled', 'false', 'true'),
    ['modify', '', 'TransitEncryptionEnabled: true, TransitEncryptionMode: preferred'],
    change('refused', 'ClusterMode', 'disabled', 'enabled'),
    change('modify', 'ClusterMode', 'disabled', 'compatible'),
  ],
  'ElastiCache::CacheCluster': [
    ...versions('EngineVersion'),
    change('refused', 'CacheNodeType', 'a', 'b', 'Engine: memcached'),
    change('modify', 'CacheNodeType', 'a', 'b', 'Engine: redis'),
    change('replace', 'NumCacheNodes', '1', '2'),
    change('interrupt', 'NumCacheNodes', '1', '2', ZONED),
    change('replace', 'PreferredAvailabilityZone', 'a', 'b'),
    [
      'conditional',
      'NumCacheNodes: 1, PreferredAvailabilityZones: [a]',
      'NumCacheNodes: 2, PreferredAvailabilityZones: [a, b]',
    ],
  ],
  'ElastiCache::ServerlessCache': versions('MajorEngineVersion'),
  'MemoryDB::Cluster': versions('EngineVersion'),
};
