import dagre from '@dagrejs/dagre';
import type { Graph, GraphNode } from '../../engine/impact/model.ts';

export const NODE_SIZE = { width: 190, height: 46 };
/** More than this cannot be read at once, and takes seconds to lay out. */
const MAX_NODES = 80;
const LOOSE_PER_ROW = 4;

/** The resources that are asked for, or else those that change, and as many of their neighbours as fit. */
export function partOf({ nodes, edges }: Graph, isWanted: ((node: GraphNode) => boolean) | undefined): Graph {
  const seeds = isWanted
    ? nodes.filter(isWanted)
    : nodes.length > MAX_NODES
      ? nodes.filter(({ verdict }) => verdict)
      : nodes;
  const centre = new Set(seeds.map(({ id }) => id));
  const neighbours = edges.flatMap(({ from, to }) => (centre.has(from) ? to : centre.has(to) ? from : []));
  const ids = new Set(
    [...new Set([...centre, ...neighbours, ...(isWanted ? [] : nodes.map(({ id }) => id))])].slice(0, MAX_NODES),
  );
  return {
    nodes: nodes.filter(({ id }) => ids.has(id)),
    edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
  };
}

/** What a resource needs stands to its left. Those without references are packed in rows underneath. */
export function positionsOf({ nodes, edges }: Graph): Map<string, { x: number; y: number }> {
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const layout = new dagre.graphlib.Graph()
    .setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 50, edgesep: 2 })
    .setDefaultEdgeLabel(() => ({}));
  for (const id of linked) layout.setNode(keys.get(id) ?? '', { ...NODE_SIZE });
  for (const { from, to } of edges) layout.setEdge(keys.get(to) ?? '', keys.get(from) ?? '');
  dagre.layout(layout);
  const positions = new Map(
    Array.from(linked, (id) => {
      const { x, y } = layout.node(keys.get(id) ?? '') as { x: number; y: number };
      return [id, { x, y }];
    }),
  );
  const bottom = Math.max(0, ...Array.from(positions.values(), ({ y }) => y + 2 * NODE_SIZE.height));
  nodes
    .filter(({ id }) => !linked.has(id))
    .forEach(({ id }, index) =>
      positions.set(id, {
        x: NODE_SIZE.width / 2 + (index % LOOSE_PER_ROW) * (NODE_SIZE.width + 50),
        y: bottom + Math.floor(index / LOOSE_PER_ROW) * (NODE_SIZE.height + 12),
      }),
    );
  return positions;
}
