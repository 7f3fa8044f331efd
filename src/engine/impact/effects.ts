// What happens to each property of a resource that both versions have.
import type { Node, Path } from '../document/tree/tree.ts';
import type { Resource } from '../pipeline/stack.ts';
import { surelyDiffer } from '../resolve/normal-form.ts';
import { usesOf } from '../resolve/uses.ts';
import { describeDifference, describePath, nameOf, type Shown } from './describe.ts';
import { differences, isActedOn } from './differences.ts';
import type { Reason } from './model.ts';
import { DOUBTS, type Movements } from './movements.ts';
import { outcomeOf, type Change, type ComparedResource } from './outcome.ts';
import type { Progress } from './progress.ts';
import type { Versions } from './rules/update.ts';
import { atMost, isSurer, type Shift } from './shift.ts';

/** A reason, while it is still being worked out. */
export interface Effect extends Pick<Reason, 'verdict' | 'risk' | 'refusal' | 'message'> {
  readonly path: Path;
  readonly shift: Shift;
  readonly shown?: Shown | undefined;
}

interface Moved extends Omit<Change, 'certainty'>, Pick<Effect, 'shift' | 'shown'> {
  readonly what: string;
}

function written(old: Resource, next: Resource, movements: Movements): Moved[] {
  const { before, after, causes } = movements;
  const isResource = (name: string): boolean => after.resources.has(name) || before.resources.has(name);
  return differences(old.resolved, next.resolved).map((difference) => {
    const { undecided, before: was, after: is } = difference;
    const isSure = !undecided && (!was || !is || surelyDiffer(was, is, isResource));
    const origin = causes.at(['Resources', next.id], [old.node, next.node], difference, (use) =>
      movements.ofOutput(use),
    );
    const doubt = undecided
      ? `may change: it rests on ${undecided}, which is undecided`
      : 'may change: part of it is known only at deploy time';
    const what = !isSure ? doubt : !was ? 'is added' : is ? 'changes' : 'is removed';
    return {
      ...difference,
      shift: atMost(origin, isSure ? 'certain' : 'possible'),
      what,
      shown: describeDifference(difference),
    };
  });
}

/** By path: what is written differently, and what reads something that moves. */
function movedIn(old: Resource, next: Resource, movements: Movements): Moved[] {
  const found = new Map(
    written(old, next, movements).map((moved, index) => [
      moved.before && moved.after ? describePath(moved.path) : index,
      moved,
    ]),
  );
  for (const use of usesOf(next.resolved)) {
    const shift = isActedOn(String(use.path[0])) ? movements.ofUse(use) : undefined;
    if (!shift) continue;
    const known = found.get(describePath(use.path));
    if (known && !isSurer(shift.certainty, known.shift.certainty)) continue;
    const read = movements.after.resources.get(use.name);
    const what = `${DOUBTS[shift.certainty]}, because it reads ${read ? nameOf(movements.after, read) : use.name}`;
    found.set(describePath(use.path), { ...known, path: use.path, shift, what });
  }
  return [...found.values()];
}

export const isLikely = ({ shift }: Pick<Effect, 'shift'>): boolean => shift.certainty !== 'unlikely';

/** The top-level properties among them. */
export const propertiesOf = (effects: readonly Pick<Effect, 'path'>[]): Set<string> =>
  new Set(effects.flatMap(({ path: [section, name] }) => (section === 'Properties' ? String(name) : [])));

export const versionsOf = (
  old: Resource,
  next: Resource,
  changes: readonly Pick<Effect, 'path' | 'shift'>[],
  movements: Movements,
  progress: Progress,
): Versions => ({
  before: old.resolved,
  after: next.resolved,
  changed: propertiesOf(changes.filter(isLikely)),
  moves: (node: Node) => (movements.within(node)?.certainty ?? 'unlikely') !== 'unlikely',
  locate: () => progress.after.resources.get(movements.after.prefix + next.id),
});

export function propertyEffects(old: Resource, next: Resource, movements: Movements, progress: Progress): Effect[] {
  const moved = movedIn(old, next, movements);
  if (moved.length === 0) return [];
  const subject: ComparedResource = {
    typeName: next.type,
    type: progress.types.get(next.type),
    ...versionsOf(old, next, moved, movements, progress),
  };
  const judge = (isReplaced: boolean): Effect[] =>
    moved.map((change) => {
      const { path, shift, shown, what } = change;
      const { because, ...outcome } = outcomeOf(subject, { ...change, certainty: shift.certainty }, isReplaced);
      return { ...outcome, path, shift, shown, message: `${describePath(path)} ${what}. ${because}` };
    });
  const effects = judge(false);
  const mayRefuse = effects.some(({ verdict, risk }) => (risk ?? verdict) === 'refused');
  return mayRefuse && effects.some(({ verdict }) => verdict === 'replace') ? judge(true) : effects;
}
