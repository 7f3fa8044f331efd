import { child, nodeAt } from '../document/tree/tree.ts';
import type { Resource } from '../pipeline/stack.ts';
import { knownText } from '../resolve/context.ts';
import { WITH_SNAPSHOTS } from '../resource-types/resources.ts';
import type { Retention } from './model.ts';

/** What becomes of a resource when it is removed, or replaced. */
export function retentionOf(
  { type, resolved }: Pick<Resource, 'type' | 'resolved'>,
  key: 'DeletionPolicy' | 'UpdateReplacePolicy',
): Retention {
  const isOwnDatabase =
    type === 'AWS::RDS::DBCluster' ||
    (type === 'AWS::RDS::DBInstance' && !nodeAt(resolved, ['Properties', 'DBClusterIdentifier']));
  const byDefault = key === 'DeletionPolicy' && isOwnDatabase ? 'Snapshot' : 'Delete';
  const policy = child(resolved, key) ? knownText(child(resolved, key)) : byDefault;
  if (policy === undefined) return 'unknown';
  if (policy.startsWith('Retain')) return 'retained';
  return policy === 'Snapshot' && WITH_SNAPSHOTS.has(type) ? 'snapshot' : 'deleted';
}
