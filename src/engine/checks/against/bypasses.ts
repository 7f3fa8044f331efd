// Compares a template under the team's patches alone with the same under the user's as well. The user may add to what
// the team holds, but not change it, take it away, or change what it rests on.
import { uniqueBy } from '../../base/collections.ts';
import { callOf, FN } from '../../document/tree/functions.ts';
import { sameValue } from '../../document/tree/plain.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, itemsOf, keysOf, nodeAt, type Node, type Path } from '../../document/tree/tree.ts';
import { isPlainMap } from '../../patch/apply/walk.ts';
import type { Stack } from '../../pipeline/stack.ts';
import { choiceOf, usesOf } from '../../resolve/uses.ts';
import { Guarded, type Hold } from './guarded.ts';

export interface Bypass extends Hold {
  readonly path: Path;
}

/** One place in three versions of a template: without patches, with the team's, and with all. */
interface Versions {
  readonly before: Node | undefined;
  readonly team: Node | undefined;
  readonly mine: Node | undefined;
}

/** The keys by which CloudFormation's lists name their items. */
const ITEM_KEYS = ['Key', 'Name', 'Sid', 'PolicyName', 'Id'];
const DEFINING_SECTIONS = { condition: 'Conditions', mapping: 'Mappings', name: undefined } as const;
/** SAM ends the ids of an API's deployment and a function's version with a hash of their content. */
const HASHED_ID = /[\da-f]{10}$/;

const same = (a: Node | undefined, b: Node | undefined): boolean => sameValue(a, b, 'text');

const nameOf = (item: Node): string | undefined =>
  ITEM_KEYS.map((key) => textOf(child(item, key))).find((name) => name !== undefined);

const within = ({ before, team, mine }: Versions, ...path: Path): Versions => ({
  before: nodeAt(before, path),
  team: nodeAt(team, path),
  mine: nodeAt(mine, path),
});

class Comparison {
  /** The conditions and mappings that held values read, by their path as JSON. */
  private readonly needed = new Map<string, Bypass>();
  private readonly guarded: Guarded;
  private readonly hashedIds: ReadonlySet<string>;

  constructor(guarded: Guarded, hashedIds: ReadonlySet<string>) {
    this.guarded = guarded;
    this.hashedIds = hashedIds;
  }

  template(root: Versions): Bypass[] {
    const found = keysOf(root.before, root.team).flatMap((section) =>
      section === 'Resources' || section === 'Outputs'
        ? keysOf(child(root.before, section), child(root.team, section))
            .filter((id) => !this.hashedIds.has(id))
            .flatMap((id) => this.entry(within(root, section, id), [section, id]))
        : this.value(within(root, section), [section]),
    );
    for (const [name, field] of this.guarded.lockedConditions()) this.need(['Conditions', name], { field });
    for (const [name, field] of this.guarded.parameters)
      for (const key of ['Type', 'Default']) this.need(['Parameters', name, key], { field });
    // This reaches the entries that it adds, and so the conditions that conditions read.
    for (const need of this.needed.values()) {
      const { team, mine } = within(root, ...need.path);
      if (!same(team, mine)) found.push(need);
      this.needUses(team, need, need.path[0] === 'Conditions');
    }
    return found;
  }

  /** What is held in a resource counts for nothing once the resource is switched off or of another type. */
  private entry(versions: Versions, path: Path): Bypass[] {
    const { before, team, mine } = versions;
    const field = this.guarded.switchOf(team);
    const hold = this.guarded.holdOn(before, team) ?? (field === undefined ? undefined : { field });
    if (!hold) return [];
    if (!team || !mine) return team === mine ? [] : [{ ...hold, path }];
    const condition = textOf(child(team, 'Condition'));
    if (condition !== undefined) this.need(['Conditions', condition], hold);
    const frame = ['Type', 'Condition'].filter((key) => !same(child(team, key), child(mine, key)));
    return [...frame.map((key) => ({ ...hold, path: [...path, key] })), ...this.value(versions, path)];
  }

  private value(versions: Versions, path: Path): Bypass[] {
    const { before, team, mine } = versions;
    const hold = this.guarded.holdOn(before, team);
    if (!hold) return [];
    if (isPlainMap(team) && isPlainMap(mine)) {
      // A macro may rewrite all that stands beside it.
      if (!same(child(team, FN.Transform), child(mine, FN.Transform))) return [{ ...hold, path }];
      const keys = keysOf(isPlainMap(before) ? before : undefined, team);
      return keys.flatMap((key) => this.value(within(versions, key), [...path, key]));
    }
    if (team?.kind === 'list' && mine?.kind === 'list') return this.list(versions, path, hold);
    const condition = choiceOf(team)?.condition;
    if (condition !== undefined && condition === choiceOf(mine)?.condition) {
      this.need(['Conditions', condition], hold);
      return [1, 2].flatMap((branch) => this.value(within(versions, FN.If, branch), [...path, FN.If, branch]));
    }
    if (usesOf(team).some(({ name }) => this.hashedIds.has(name)) && callOf(team)?.name === FN.Ref) return [];
    this.needUses(team, hold);
    return same(team, mine) ? [] : [{ ...hold, path }];
  }

  /** Items are told by their content and their names, since a patch moves those after the one that it adds. */
  private list(versions: Versions, path: Path, hold: Hold): Bypass[] {
    const [before, team, mine] = [itemsOf(versions.before), itemsOf(versions.team), itemsOf(versions.mine)];
    const namesakes = (item: Node, items: readonly Node[]): Node[] =>
      nameOf(item) === undefined ? [] : items.filter((other) => nameOf(other) === nameOf(item));
    const origins = team.map(
      (item, at) =>
        before.find((other) => same(other, item)) ??
        namesakes(item, before)[0] ??
        (before.length === team.length && isPlainMap(item) && nameOf(item) === undefined ? before[at] : undefined),
    );
    const found = team.flatMap((item, at): Bypass[] => {
      const [origin, here] = [origins[at], [...path, at]];
      const itemHold = this.guarded.holdOn(origin, item);
      if (!itemHold) return [];
      if (!origin) this.needUses(item, itemHold);
      // What the team added stays as it is: one more key, such as a statement's `Condition`, could void it.
      const bypassesOf = (other: Node): Bypass[] =>
        origin
          ? this.value({ before: origin, team: item, mine: other }, here)
          : [{ ...itemHold, path: here }].filter(() => !same(item, other));
      // Of two items with one name either may win, so all have to hold.
      const rivals = namesakes(item, team).length === 1 ? namesakes(item, mine) : [];
      if (rivals.length > 0) return rivals.flatMap(bypassesOf);
      return mine.some((other) => bypassesOf(other).length === 0) ? [] : [{ ...itemHold, path: here }];
    });
    // Where the team took something out of a list, only an item of another name may come in.
    const dropped = before.filter((item) => !origins.includes(item) && !team.some((other) => same(other, item)));
    const isBack = (item: Node): boolean =>
      !team.some((other) => same(other, item)) && (nameOf(item) === undefined || namesakes(item, dropped).length > 0);
    return dropped.length > 0 && mine.some(isBack) ? [...found, { ...hold, path }] : found;
  }

  private need(path: Path, { field }: Hold): void {
    const key = JSON.stringify(path);
    if (!this.needed.has(key)) this.needed.set(key, { path, field });
  }

  private needUses(node: Node | undefined, hold: Hold, inCondition = false): void {
    for (const { kind, name } of usesOf(node, inCondition)) {
      const section = DEFINING_SECTIONS[kind];
      if (section) this.need([section, name], hold);
    }
  }
}

/** `locked` gives, for each of the template's own parameters that a locked field feeds, that field. */
export function bypassesIn(
  before: Stack | undefined,
  team: Stack,
  mine: Stack,
  locked: ReadonlyMap<string, string>,
): Bypass[] {
  const generated = [before, team].flatMap((stack) => [...(stack?.generatedBy.keys() ?? [])]);
  const comparison = new Comparison(
    new Guarded(team.template, locked),
    new Set(generated.filter((id) => HASHED_ID.test(id))),
  );
  const found = comparison.template({
    before: before?.template ?? team.patched.original,
    team: team.template,
    mine: mine.template,
  });
  return uniqueBy(found, ({ path }) => JSON.stringify(path));
}
