// Where two versions of a resolved value differ in meaning.
import { remembered } from '../base/remembered.ts';
import { diffArrays } from 'diff';
import { isSecret } from '../findings/disclose.ts';
import { child, keysOf, type Node, type Path } from '../document/tree/tree.ts';
import { isUnknown } from '../resolve/context.ts';
import { choiceOf } from '../resolve/uses.ts';
import { fingerprint, isSame } from '../resolve/normal-form.ts';

export interface Difference {
  /** Branches of an `If` are not steps of it. */
  readonly path: Path;
  /** The same place in the old version, where items before it came or went. */
  readonly oldPath: Path;
  readonly before: Node | undefined;
  readonly after: Node | undefined;
  /** The undecided condition on which it rests. */
  readonly undecided?: string | undefined;
  readonly secret: boolean;
}

type Context = Pick<Difference, 'path' | 'oldPath' | 'undecided' | 'secret'>;

const MAX_LIST_EDITS = 200;

const isMarkedSecret = (node: Node | undefined): boolean => node?.steps?.some((step) => step.secret) ?? false;

type Pair = [index: number, oldIndex: number, before?: Node, after?: Node];

/** Pairs the items, so that one insertion is one difference. */
function* align(before: readonly Node[], after: readonly Node[]): Generator<Pair> {
  const isAligned = before.length === after.length && before.filter((item, at) => !isSame(item, after[at])).length <= 1;
  const parts = isAligned
    ? undefined
    : diffArrays(before.map(fingerprint), after.map(fingerprint), { maxEditLength: MAX_LIST_EDITS });
  let [from, to, runFrom, runTo] = [0, 0, 0, 0];
  function* run(gone: readonly Node[], come: readonly Node[]): Generator<Pair> {
    for (let at = 0; at < Math.max(gone.length, come.length); at++)
      yield [(at < come.length ? runTo : runFrom) + at, runFrom + at, gone[at], come[at]];
  }
  for (const { added, removed, count } of parts ?? []) {
    if (!added && !removed) yield* run(before.slice(runFrom, from), after.slice(runTo, to));
    if (!added) from += count;
    if (!removed) to += count;
    if (!added && !removed) [runFrom, runTo] = [from, to];
  }
  yield* run(before.slice(runFrom), after.slice(runTo));
}

const isData = (node: Node | undefined): boolean => node?.kind === 'map' && !isUnknown(node);

function collect(before: Node | undefined, after: Node | undefined, outer: Context, found: Difference[]): void {
  if (before === after) return;
  const context = { ...outer, secret: outer.secret || isMarkedSecret(before) || isMarkedSecret(after) };
  const inside = (step: string | number, oldStep = step): Context => ({
    ...context,
    path: [...context.path, step],
    oldPath: [...context.oldPath, oldStep],
  });
  const [old, next] = [choiceOf(before), choiceOf(after)];
  // `Properties: {}` says the same as none at all.
  const isSection = context.path.length === 1 && [before, after].every((node) => !node || isData(node));
  if (isSection || (isData(before) && isData(after))) {
    for (const key of keysOf(after, before)) collect(child(before, key), child(after, key), inside(key), found);
  } else if (before?.kind === 'list' && after?.kind === 'list') {
    for (const [index, oldIndex, was, is] of align(before.items, after.items))
      collect(was, is, inside(index, oldIndex), found);
  } else if (old && next && old.condition === next.condition) {
    for (const at of [0, 1])
      collect(old.branches[at], next.branches[at], { ...context, undecided: old.condition }, found);
  } else if (!isSame(before, after)) {
    const secret = context.secret || isSecret(before) || isSecret(after);
    found.push({ ...context, before, after, secret, undecided: context.undecided ?? (next ?? old)?.condition });
  }
}

/** Whether an update acts on a key of a resource. `DependsOn` and `Condition` only order and switch it. */
export const isActedOn = (key: string): boolean => !['Type', 'DependsOn', 'Condition'].includes(key);

export const differences = (before: Node, after: Node): readonly Difference[] => differencesFrom(after, before);

const differencesFrom = remembered((after: Node, before: Node): readonly Difference[] => {
  const found: Difference[] = [];
  for (const key of keysOf(after, before).filter(isActedOn))
    collect(child(before, key), child(after, key), { path: [key], oldPath: [key], secret: false }, found);
  return found;
});
