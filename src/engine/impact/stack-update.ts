// Everything that follows from two versions of one stack: its resources, its settings and what stays unread.
import { mapNode } from '../document/tree/tree.ts';
import type { Environment } from '../model/environment.ts';
import { withDescendants, type Stack } from '../pipeline/stack.ts';
import { loadTypes } from '../resource-types/catalog.ts';
import { accessChanges } from '../review/on-demand.ts';
import type { AccessChanges } from '../review/model.ts';
import { Comparison } from './compare.ts';
import { localCodeOf, storedValueGaps } from './deploy-time.ts';
import { withInvalidStates } from './invalid-states.ts';
import { Neighbourhood } from './neighbourhood.ts';
import type { Types } from './progress.ts';
import { relocated, relocationOf, type Relocation } from './relocation.ts';
import { replacedByField } from './replacing-fields.ts';
import { tagChanges, withStackTags } from './stack-tags.ts';
import { UnreadParts } from './unread.ts';

export interface Version {
  readonly stack: Stack;
  readonly environment: Environment;
}

export const NO_ACCESS: AccessChanges = { gained: [], lost: [], mayChange: [], notChecked: [] };

/** The side that a stack which is added or removed does not have. */
function emptied(stack: Stack): Stack {
  const [root, none] = [mapNode([]), new Map<never, never>()];
  const trees = {
    root,
    template: root,
    patched: { ...stack.patched, root, original: root },
    changes: [],
    resolution: { ...stack.resolution, root },
  };
  return { ...stack, ...trees, conditions: none, outcomes: none, resources: none, children: none };
}

/** What a stack grants is gained in each further account that it is `spread` to, although its template says the same. */
async function accessOfUpdate(before: Stack | undefined, after: Stack | undefined, spread: readonly Stack[]) {
  const changes = await accessChanges(before, after);
  const told = new Set(changes.gained.map(({ resource }) => resource));
  const further = await Promise.all(spread.map((stack) => accessChanges(undefined, stack)));
  const gained = further.flatMap((more) => more.gained).filter(({ resource }) => !told.has(resource));
  const mayChange = [...changes.mayChange, ...further.flatMap((more) => more.mayChange)];
  return { ...changes, gained: [...changes.gained, ...gained], mayChange };
}

function compareRelocated(old: Version, next: Stack, types: Types, others: Neighbourhood, relocation: Relocation) {
  const isBeside = relocation.every(({ name }) => name === 'stackName');
  const itself = { id: old.environment.stackName, before: old.stack, after: old.stack };
  const left = new Comparison(old.stack, emptied(old.stack), types, new Neighbourhood());
  const made = new Comparison(emptied(next), next, types, others.without(old.stack, isBeside ? itself : undefined));
  const spread = relocation.some(({ name }) => name === 'account') ? [next] : [];
  const impacts = relocated(left.impacts, made.impacts, relocation);
  return { impacts, exports: left.exports, unchanged: 0, spread, gaps: [] };
}

/** No policy covers the making or the deletion of a whole stack. */
function compareWithNothing(old: Stack, next: Stack, types: Types, neighbours: Neighbourhood) {
  const { impacts, exports, unchanged, spread } = new Comparison(old, next, types, neighbours);
  return { impacts, exports, unchanged, spread, gaps: [] };
}

async function compareInPlace(before: Version, after: Version, types: Types, neighbours: Neighbourhood) {
  const comparison = new Comparison(before.stack, after.stack, types, neighbours);
  const { exports, unchanged, spread, progress } = comparison;
  const own = await withInvalidStates(comparison.impacts, progress, after.environment.region);
  const impacts = await withStackTags(own, after.stack, tagChanges(before.environment.tags, after.environment.tags));
  const [deployed, next] = [before.environment.stackPolicy, after.environment.stackPolicy];
  const judged =
    (deployed ?? next) === undefined
      ? { impacts, gaps: [] }
      : (await import('./stack-policy.ts')).underStackPolicy(impacts, deployed, next);
  return { ...judged, exports, spread, unchanged: unchanged - (impacts.length - own.length) };
}

/** `either` is the new version, or the old one of a stack that goes. */
export async function stackUpdate(
  before: Version | undefined,
  after: Version | undefined,
  either: Version,
  neighbours: Neighbourhood,
) {
  const absent = { stack: emptied(either.stack), environment: either.environment };
  const [old, next] = [before ?? absent, after ?? absent];
  const all = [old.stack, next.stack].flatMap(withDescendants);
  const types = await loadTypes(all.flatMap(({ resources }) => Array.from(resources.values(), ({ type }) => type)));
  const relocation = relocationOf(old.environment, next.environment);
  const { impacts, exports, unchanged, spread, gaps } =
    relocation.length > 0
      ? compareRelocated(old, next.stack, types, neighbours, relocation)
      : before && after
        ? await compareInPlace(before, after, types, neighbours)
        : compareWithNothing(old.stack, next.stack, types, neighbours);
  const unread = new UnreadParts(before?.stack, after?.stack, impacts);
  return {
    before: before?.stack,
    relocation,
    gaps: [...unread.gaps(types), ...gaps, ...(before && after ? storedValueGaps(after.stack, types, impacts) : [])],
    localCode: before && after ? localCodeOf(after.stack) : [],
    sharedCopies: unread.sharedCopies(),
    // Without a change, nothing can collide.
    neighbours: impacts.length > 0 ? neighbours : undefined,
    // No patch can keep what goes with its whole stack.
    impacts: after ? impacts : impacts.map((impact) => ({ ...impact, retain: undefined })),
    exports,
    unchanged,
    access: impacts.length > 0 ? await accessOfUpdate(before?.stack, after?.stack, spread) : NO_ACCESS,
    replacedByField: replacedByField(next.stack, types),
  };
}
