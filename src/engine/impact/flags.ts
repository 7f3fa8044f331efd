// What a reviewer should know beyond the verdict: data, names, access and exports.
import { withoutAnchors } from '../document/anchors.ts';
import { withEntry } from '../document/edit.ts';
import { printInline } from '../document/print.ts';
import { textOf } from '../document/scalars.ts';
import { child, entriesOf, nodeAt, stringNode, type Node, type Path } from '../document/tree.ts';
import { formatPointer } from '../patch/path.ts';
import { operationNode, printOperations } from '../patch/write.ts';
import { isSecret } from '../resolve/context.ts';
import type { ResourceType } from '../resource-types/model.ts';
import { propertiesAlong } from '../resource-types/property.ts';
import { MASK } from './describe.ts';
import { differences } from './differences.ts';
import type { Flag, Remedy, Verdict } from './model.ts';
import { fingerprint, isSame } from '../resolve/normal-form.ts';
import type { Resource, Stack } from '../pipeline/stack.ts';

const TAKES_SNAPSHOTS =
  /^AWS::(?:EC2::Volume|ElastiCache::(?:CacheCluster|ReplicationGroup)|(?:Neptune|DocDB|RDS)::DBCluster|RDS::DBInstance|Redshift::Cluster)$/;

type PolicyKey = 'DeletionPolicy' | 'UpdateReplacePolicy';
const FATES = ['deleted', 'snapshot', 'retained'] as const;
type Fate = (typeof FATES)[number];

function fateOf({ type, resolved }: Resource, key: PolicyKey): Fate {
  const isOwnDatabase =
    type === 'AWS::RDS::DBCluster' ||
    (type === 'AWS::RDS::DBInstance' && !nodeAt(resolved, ['Properties', 'DBClusterIdentifier']));
  const policy = child(resolved, key)
    ? textOf(child(resolved, key))
    : key === 'DeletionPolicy' && isOwnDatabase
      ? 'Snapshot'
      : 'Delete';
  if (policy?.startsWith('Retain')) return 'retained';
  return policy === 'Snapshot' && TAKES_SNAPSHOTS.test(type) ? 'snapshot' : 'deleted';
}

/** A removal goes by the policy that is deployed, and a replacement by the new one. */
export function dataFlags(
  resource: Resource,
  type: ResourceType | undefined,
  verdict: Verdict,
  isRemoved: boolean,
): Flag[] {
  if (!type?.stateful) return [];
  const key = isRemoved ? 'DeletionPolicy' : 'UpdateReplacePolicy';
  const fate = fateOf(resource, key);
  const lead = verdict === 'conditional' ? `If it is ${isRemoved ? 'removed' : 'replaced'}, its` : 'Its';
  if (fate === 'retained')
    return [{ code: 'data-kept', message: `${lead} data stays in the old resource, outside the stack (${key}).` }];
  if (fate === 'snapshot') return [{ code: 'data-kept', message: `${lead} data is kept only as a snapshot (${key}).` }];
  const note = isRemoved
    ? 'DeletionPolicy: Retain has to be deployed before the removal.'
    : fateOf(resource, 'DeletionPolicy') === 'deleted'
      ? 'UpdateReplacePolicy: Retain would keep the old resource.'
      : 'DeletionPolicy does not cover a replacement; UpdateReplacePolicy does.';
  return [{ code: 'data-loss', message: `${lead} data is deleted. ${note}` }];
}

export function retainPatch(resource: Resource, after: Stack, isRemoved: boolean): Remedy | undefined {
  const { id, node } = resource;
  const path = (...steps: string[]): string => formatPointer(['Resources', id, ...steps]);
  const retain = (key: PolicyKey): Node => operationNode({ op: 'set', path: path(key) }, stringNode('Retain'));
  const isWritten = nodeAt(after.template, ['Resources', id]) !== undefined;
  // Patches reach neither into a nested stack nor into what a loop makes.
  if (after.prefix || (!isWritten && after.outcomes.has(id)) || node.kind !== 'map') return undefined;
  if (!isRemoved) return { title: 'Retain the old one', patch: printOperations([retain('UpdateReplacePolicy')]) };
  const keep = isWritten
    ? operationNode({ op: 'unset', path: path('Condition') })
    : operationNode({ op: 'set', path: path() }, withoutAnchors(withEntry(node, 'Condition', undefined)));
  return { title: 'Keep it, with DeletionPolicy: Retain', patch: printOperations([keep, retain('DeletionPolicy')]) };
}

export function policyFlags(before: Resource, after: Resource): Flag[] {
  return (['DeletionPolicy', 'UpdateReplacePolicy'] as const).flatMap((key): Flag[] => {
    const [old, next] = [fateOf(before, key), fateOf(after, key)];
    if (FATES.indexOf(next) >= FATES.indexOf(old)) return [];
    const when = key === 'DeletionPolicy' ? 'removed' : 'replaced';
    return [
      {
        code: 'policy-weakened',
        message: `${key} is weakened: when it is ${when}, its data will ${next === 'deleted' ? 'be deleted' : 'be kept only as a snapshot'}.`,
      },
    ];
  });
}

export function nameFlags(
  before: Resource,
  after: Resource,
  type: ResourceType | undefined,
  changed: readonly Path[],
): Flag[] {
  const property = type?.nameProperty;
  const [old, next] = [before, after].map(({ resolved }) => nodeAt(resolved, ['Properties', property ?? '']));
  if (!next || !isSame(old, next) || changed.some((path) => path[1] === property)) return [];
  return [
    {
      code: 'name-kept',
      message: `It keeps its ${property}. The new one is made while the old one exists, so a replacement is likely to fail: change the name too.`,
    },
  ];
}

/** `changed` is absent for a resource that comes or goes. */
export function securityFlags(typeName: string, type: ResourceType | undefined, changed?: readonly Path[]): Flag[] {
  const properties = changed?.filter(([section]) => section === 'Properties');
  const isAccess = /^AWS::(?:IAM::|EC2::SecurityGroup)/.test(typeName) || type?.security;
  const grants = (path: Path): boolean =>
    Boolean(type && propertiesAlong(type, path.slice(1)).some(({ schema }) => schema.security));
  if (!(properties ? properties.some((path) => isAccess || grants(path)) : isAccess)) return [];
  return [
    {
      code: 'security',
      message: typeName.includes('SecurityGroup')
        ? 'This changes a security group.'
        : 'This changes IAM permissions or an access policy.',
    },
  ];
}

const MAX_RENAME_DIFFERENCES = 2;
const MAX_RENAME_CANDIDATES = 50;

/** New ids by old ones, where a resource that goes looks like one that comes. */
export function likelyRenames(removed: readonly Resource[], added: readonly Resource[]): Map<string, string> {
  const renames = new Map<string, string>();
  const free = new Set(added);
  for (const old of removed) {
    const size = entriesOf(child(old.resolved, 'Properties')).size;
    const candidates = [...free].filter(({ type }) => type === old.type).slice(0, MAX_RENAME_CANDIDATES);
    const [best] = candidates
      .map((next) => ({
        next,
        count: differences(old.resolved, next.resolved).filter(({ path }) => path[0] === 'Properties').length,
      }))
      .toSorted((a, b) => a.count - b.count);
    if (!best || best.count > Math.min(MAX_RENAME_DIFFERENCES, size / 2)) continue;
    renames.set(old.id, best.next.id);
    free.delete(best.next);
  }
  return renames;
}

function exportsOf({ resolution }: Stack): Map<string, { id: string; name: Node; value: Node | undefined }> {
  return new Map(
    [...entriesOf(child(resolution.root, 'Outputs'))].flatMap(([id, output]) => {
      const name = nodeAt(output, ['Export', 'Name']);
      return name ? [[fingerprint(name), { id, name, value: child(output, 'Value') }]] : [];
    }),
  );
}

export function exportFlags(before: Stack, after: Stack, shifts: (output: string) => boolean): Flag[] {
  const now = exportsOf(after);
  return [...exportsOf(before)].flatMap(([key, { name, value }]): Flag[] => {
    const next = now.get(key);
    const subject = `The export ${isSecret(name) ? MASK : (textOf(name) ?? printInline(name))}`;
    const risk = 'The update fails if another stack imports it.';
    if (!next) return [{ code: 'export-removed', message: `${subject} is removed. ${risk}` }];
    return !isSame(value, next.value) || shifts(next.id)
      ? [{ code: 'export-changed', message: `${subject} changes its value. ${risk}` }]
      : [];
  });
}
