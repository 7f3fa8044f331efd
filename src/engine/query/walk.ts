// Ways into a value, with both branches of what is undecided.
import { remembered } from '../base/remembered.ts';
import { callOf, FN, hasFunctionKey, isFunctionKey } from '../document/tree/functions.ts';
import { isNull } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, type Node } from '../document/tree/tree.ts';
import { isNoValue, isUnknown } from '../resolve/context.ts';
import { hasDynamicReference } from '../resolve/dynamic-reference.ts';
import { choiceOf, usesOf } from '../resolve/uses.ts';
import { handedOn, MAX_HOPS } from './handed-on.ts';
import { guarded, guardOf, inside, isSite, type Site, type Spot } from './site.ts';

/** Nothing can be said of it before it is deployed. */
export const isOpen = (node: Node | undefined): boolean =>
  isUnknown(node) || (node?.kind === 'scalar' ? isNull(node) || hasDynamicReference(node.text) : hasFunctionKey(node));

/** Nothing lies inside it. */
export const isLeaf = ({ node }: Spot): boolean => node.kind === 'scalar' || isUnknown(node);

/** The entries of a section, without the macros and loops that stand among them or rewrite them. */
export const plainEntries = (root: Node, section: string): readonly [string, Node][] => {
  const entries = child(root, section);
  return entries ? plainIn(entries) : [];
};

const plainIn = remembered((section: Node) =>
  [...entriesOf(section)].filter(([id, node]) => !isFunctionKey(id) && !callOf(node) && !child(node, FN.Transform)),
);

export const conditionsIn = (node: Node): string[] => [
  ...new Set(usesOf(node).flatMap(({ kind, name }) => (kind === 'condition' ? name : []))),
];

/** What may turn out to stand there: itself, or each branch of an `If`. Of a site, only what is possible and is a value. */
export function branches<At extends Spot>(at: At, hops = 0): At[] {
  // Most values are text, a list or a map of several keys, which stand for themselves.
  if (at.node.kind !== 'map' || at.node.entries.size !== 1) return isSite(at) && isNull(at.node) ? [] : [at];
  const choice = choiceOf(at.node);
  if (choice) {
    return choice.branches.slice(0, 2).flatMap((node, index) => {
      const branch = { ...inside(at, node), path: [...at.path, FN.If, index + 1] };
      const taken = isSite(branch) ? guarded(branch, [guardOf(branch.scope, choice.condition, index === 0)]) : branch;
      return taken ? branches<At>(taken, hops) : [];
    });
  }
  if (!isSite(at)) return [at];
  if (isNoValue(at.node)) return [];
  const other = hops < MAX_HOPS ? handedOn(at) : undefined;
  return other && conditionsIn(other.node).length === 0 ? branches(other as Spot as At, hops + 1) : [at];
}

/** The values at a path of keys, each taken as it is spelled. */
export function sitesAt<At extends Spot>(from: At, ...keys: (string | number)[]): At[] {
  let found = [from];
  for (const key of keys) {
    const next: At[] = [];
    for (const above of found) {
      const node = child(above.node, key);
      if (node) next.push(...branches(inside(above, node, key)));
    }
    found = next;
  }
  return found;
}

/** What stands at a dotted route, by default through every `If`. `*` is each item or entry. */
export function allAt<At extends Spot>(from: At, route: string, throughIfs = true): At[] {
  let found = throughIfs ? branches(from) : [from];
  // Every rule starts here, and `flatMap` would take most of its time.
  for (const name of route === '' ? [] : route.split('.')) {
    const next: At[] = [];
    const add = (above: At, step: string | number): void => {
      const node = isFunctionKey(step) ? undefined : child(above.node, step);
      if (node && throughIfs) next.push(...branches(inside(above, node, step)));
      else if (node) next.push(inside(above, node, step));
    };
    for (const above of found) {
      if (isUnknown(above.node)) continue;
      if (name === '*') for (const [step] of childrenOf(above.node)) add(above, step);
      else add(above, above.node.kind === 'list' ? Number(name) : name);
    }
    if (next.length === 0) return next;
    found = next;
  }
  return found;
}

/** The items of a list, or a single value in its place. */
export const itemsIn = <At extends Spot>(at: At): At[] =>
  at.node.kind === 'list' && !isUnknown(at.node)
    ? at.node.items.flatMap((item, index) => branches(inside(at, item, index)).flatMap(itemsIn))
    : [at];

export const itemsAt = <At extends Spot>(from: At, ...keys: string[]): At[] => sitesAt(from, ...keys).flatMap(itemsIn);

/** Every call other than `If`, and by default every text, at any depth. */
export function leavesIn<At extends Spot>(from: At, withTexts = true, found: At[] = []): At[] {
  for (const at of branches(from)) {
    if (at.node.kind === 'scalar' ? withTexts : callOf(at.node)) found.push(at);
    else
      for (const [key, node] of childrenOf(at.node))
        if (withTexts || node.kind !== 'scalar') leavesIn(inside(at, node, key), withTexts, found);
  }
  return found;
}

const MAX_UNDECIDED = 6;

/** The site once for each way in which the conditions inside it may come out. Nothing if they are too many. */
export function outcomesOf(site: Site): Site[] | undefined {
  const conditions = conditionsIn(site.node);
  if (conditions.length > MAX_UNDECIDED) return undefined;
  const decide = (sites: Site[], condition: string): Site[] =>
    sites.flatMap((open) =>
      [true, false].flatMap((value) => guarded(open, [guardOf(site.scope, condition, value)]) ?? []),
    );
  return conditions.reduce(decide, [site]);
}
