import { textOf } from '../document/scalars.ts';
import { child, itemsOf, keySpan } from '../document/tree.ts';
import { usesOf } from '../resolve/uses.ts';
import { placeAt } from './causes.ts';
import type { Graph, GraphEdge, GraphNode, ResourceImpact } from './model.ts';
import { withDescendants, type Stack } from '../pipeline/stack.ts';

/** The resources of the new version, and those that it removes. */
export function graphOf(top: Stack, impacts: readonly ResourceImpact[]): Graph {
  const verdicts = new Map(impacts.map(({ id, verdict }) => [id, verdict]));
  const nodes = new Map<string, GraphNode>(
    impacts.map(({ id, type, verdict }) => [id, { id, type, verdict, switchedOff: false }]),
  );
  const edges = new Map<string, GraphEdge>();
  for (const { prefix, outcomes, resources, template } of withDescendants(top)) {
    const section = child(template, 'Resources');
    for (const { id, type, state, node } of outcomes.values()) {
      const from = prefix + id;
      const place = placeAt(child(section, id) ? keySpan(section, id) : node.source);
      nodes.set(from, { id: from, type, verdict: verdicts.get(from), switchedOff: state === 'left-out', place });
      const shown = resources.get(id)?.resolved ?? node;
      const link = (name: string | undefined, kind: GraphEdge['kind']): void => {
        if (name !== undefined && name !== id && outcomes.has(name))
          edges.set(`${from} ${name}`, { from, to: prefix + name, kind });
      };
      const dependsOn = child(shown, 'DependsOn');
      for (const item of [dependsOn, ...itemsOf(dependsOn)]) link(textOf(item), 'depends-on');
      for (const use of usesOf(shown)) if (use.kind === 'name') link(use.name, 'reference');
      if (prefix) edges.set(`${from} `, { from, to: prefix.slice(0, -1), kind: 'contains' });
    }
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}
