import type { Collection, ListNode, MapNode, Node, Step } from './tree.ts';

/** An alias has no text of its own to splice into, so its edited copy is written out. */
function edited(node: Collection): Pick<Node, 'edit' | 'alias'> {
  return { edit: node.alias || node.edit === 'rewrite' ? 'rewrite' : 'splice', alias: undefined };
}

export function withEntries(map: MapNode, entries: ReadonlyMap<string, Node>): MapNode {
  return { ...map, ...edited(map), entries };
}

export function withEntry(map: MapNode, key: string, value: Node | undefined): MapNode {
  const entries = new Map(map.entries);
  if (value) entries.set(key, value);
  else entries.delete(key);
  return withEntries(map, entries);
}

export const placesOf = (list: ListNode): readonly number[] => list.places ?? list.items.map((_, index) => index);

export function withItems(list: ListNode, items: readonly Node[], places: readonly number[]): ListNode {
  return { ...list, ...edited(list), items, places };
}

export function withItem(list: ListNode, index: number, value: Node | undefined): ListNode {
  const places = placesOf(list);
  return value
    ? withItems(list, list.items.with(index, value), places)
    : withItems(list, list.items.toSpliced(index, 1), places.toSpliced(index, 1));
}

export function withInserted(list: ListNode, index: number, value: Node): ListNode {
  return withItems(list, list.items.toSpliced(index, 0, value), placesOf(list).toSpliced(index, 0, -1));
}

/** Maps the children, dropping those that give `undefined`. Returns the same node if none changed. */
export function mapChildren(node: Node, change: (child: Node, step: string | number) => Node | undefined): Node {
  if (node.kind === 'scalar') return node;
  if (node.kind === 'list') {
    const results = node.items.map(change);
    if (results.every((result, index) => result === node.items[index])) return node;
    const places = placesOf(node).filter((_, index) => results[index]);
    return withItems(
      node,
      results.filter((result) => result !== undefined),
      places,
    );
  }
  let entries: Map<string, Node> | undefined;
  for (const [key, value] of node.entries) {
    const result = change(value, key);
    if (result === value) continue;
    entries ??= new Map(node.entries);
    if (result) entries.set(key, result);
    else entries.delete(key);
  }
  return entries ? withEntries(node, entries) : node;
}

/** Adds to the chain that explains a value. */
export function withSteps<T extends Node>(node: T, steps: readonly Step[]): T {
  if (steps.length === 0) return node;
  const all = [...(node.steps ?? []), ...steps];
  // Joins of joins would otherwise double the chain at every level.
  const unique = new Map(all.map((step) => [`${step.kind} ${step.name} ${step.detail}`, step]));
  return { ...node, steps: [...unique.values()] };
}
