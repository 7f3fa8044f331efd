// The size of a resolved template, added up from its entries.
import { addChild, measure, type Measure } from '../document/limits.ts';
import type { Node } from '../document/tree/tree.ts';

/** As `measure`, which remembers every large node. That costs more than it saves for the levels that a keystroke remakes. */
export function measureAnew(node: Node | undefined, levels: number): Measure {
  if (node?.kind !== 'map' || levels === 0) return node ? measure(node) : { nodes: 0, depth: 0, characters: 0 };
  const total = { nodes: 1, depth: 1, characters: 0 };
  for (const [key, value] of node.entries) addChild(total, measureAnew(value, levels - 1), key);
  return total;
}

/** With one property exchanged. Its depth never shrinks, which does no harm, since it was within the limit before. */
export function resized(size: Measure, old: Node, next: Node): Measure {
  const [removed, added] = [measure(old), measure(next)];
  return {
    nodes: size.nodes + added.nodes - removed.nodes,
    depth: Math.max(size.depth, added.depth + 2),
    characters: size.characters + added.characters - removed.characters,
  };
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
