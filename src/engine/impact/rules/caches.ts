// ElastiCache and MemoryDB.
import { CACHE_ENGINE_RULE, keepsFamily } from './families.ts';
import { interrupts, mayRefuse, mayReplace, modifies, noDowngrade, refuses, replaces, takesSteps } from './forms.ts';
import type { Rules } from './model.ts';
import type { Settings } from '../../query/settings.ts';
import { appears, goes, switchesOff, switchesOn } from './predicates.ts';

const hasZones = (settings: Settings): boolean =>
  settings.has('PreferredAvailabilityZone') || settings.has('PreferredAvailabilityZones');

export const CACHE_RULES: Rules = {
  'AWS::ElastiCache::ReplicationGroup': [
    modifies(
      'NumNodeGroups NodeGroupConfiguration',
      'reference',
      'UseOnlineResharding changes the shards while the cache runs.',
      ({ policy }) => policy.isOn('UseOnlineResharding'),
    ),
    replaces(
      'NumNodeGroups NodeGroupConfiguration',
      'reference',
      'Other shards make a new, empty cache. To reshard in place, set UpdatePolicy.UseOnlineResharding to true.',
    ),
    CACHE_ENGINE_RULE,
    mayRefuse(
      'Engine',
      'service',
      'Only Valkey 7.2 can go back to Redis; from a later version the update fails.',
      goes('valkey>redis'),
    ),
    noDowngrade('EngineVersion', 'reference'),
    keepsFamily('CacheParameterGroupName'),
    replaces('AuthToken', 'reference', 'A first token makes a new, empty cache.', appears),
    interrupts('AuthToken', 'reference', 'The cache stays, and its clients need the new token.'),
    takesSteps(
      'TransitEncryptionEnabled',
      'reference',
      'Encryption in transit is switched in two updates. Deploy TransitEncryptionMode: preferred in between.',
      (update, on) =>
        (switchesOn(update, on) && update.is.text('TransitEncryptionMode') !== 'preferred') ||
        (switchesOff(update, on) && update.was.text('TransitEncryptionMode') !== 'preferred'),
    ),
    takesSteps(
      'ClusterMode',
      'reference',
      'Cluster mode goes from disabled to compatible, then to enabled in another update, and never back from there.',
      goes('disabled>enabled', 'enabled>disabled', 'enabled>compatible'),
    ),
  ],
  'AWS::ElastiCache::CacheCluster': [
    noDowngrade('EngineVersion', 'reference'),
    keepsFamily('CacheParameterGroupName'),
    refuses(
      'CacheNodeType',
      'reference',
      'Memcached cannot change its node type. Make a new cluster under a new logical id.',
      ({ is }) => is.text('Engine').toLowerCase() === 'memcached',
    ),
    replaces(
      'NumCacheNodes',
      'reference',
      'Without preferred zones, another number of nodes makes a new, empty cluster.',
      ({ was, is }) => !hasZones(was) && !hasZones(is),
    ),
    replaces(
      'PreferredAvailabilityZone PreferredAvailabilityZones AZMode',
      'service',
      'Nodes cannot move to other zones, so a new, empty cluster is made.',
      ({ changed }) => !changed.has('NumCacheNodes'),
    ),
    mayReplace(
      'PreferredAvailabilityZones',
      'service',
      'It stays if the zones only follow the nodes that come or go, and is replaced if an existing node has to move.',
    ),
  ],
  'AWS::ElastiCache::ServerlessCache': [noDowngrade('MajorEngineVersion')],
  'AWS::MemoryDB::Cluster': [noDowngrade('EngineVersion')],
};
