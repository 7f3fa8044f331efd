// The size of a resolved template, added up from its entries.
import { addChild, measure, type Measure } from '../document/limits.ts';
import type { MapNode, Node } from '../document/tree/tree.ts';

/** As `measure`, which remembers every large node. That costs more than it saves for the levels that a keystroke remakes. */
export function measureAnew(node: Node | undefined, levels: number): Measure {
  if (node?.kind !== 'map' || levels === 0) return node ? measure(node) : { nodes: 0, depth: 0, characters: 0 };
  const total = { nodes: 1, depth: 1, characters: 0 };
  for (const [key, value] of node.entries) addChild(total, measureAnew(value, levels - 1), key);
  return total;
}

/**
 * The size of `node`, from that of an earlier version which shares most of it. Its depth never shrinks, which does no
 * harm, since the earlier one was within the limit.
 */
export function measureSince(
  node: Node | undefined,
  earlier: Node | undefined,
  size: Measure,
  levels: number,
): Measure {
  const total = { ...size };
  function visit(now: Node | undefined, before: Node | undefined, level: number): void {
    if (now === before) return;
    if (level < levels && now?.kind === 'map' && before?.kind === 'map' && haveSameKeys(now, before))
      return now.entries.forEach((value, key) => visit(value, before.entries.get(key), level + 1));
    const [added, removed] = [measureAnew(now, levels - level), measureAnew(before, levels - level)];
    total.nodes += added.nodes - removed.nodes;
    total.characters += added.characters - removed.characters;
    total.depth = Math.max(total.depth, added.depth + level);
  }
  visit(node, earlier, 0);
  return total;
}

function haveSameKeys(a: MapNode, b: MapNode): boolean {
  for (const key of a.entries.keys()) if (!b.entries.has(key)) return false;
  return a.entries.size === b.entries.size;
}

/** `rest` is the template without the resources, whose sizes are known. */
export function totalSize(rest: Node, resources: readonly { readonly id: string; readonly size: Measure }[]): Measure {
  const total = { ...measureAnew(rest, 1) };
  for (const { id, size } of resources) {
    total.nodes += size.nodes;
    total.characters += size.characters + id.length;
    total.depth = Math.max(total.depth, size.depth + 2);
  }
  return total;
}
