// What refers to what: the resources of a stack, or the stacks of a project.
import { plural } from '../base/text.ts';
import type { Update } from '../pipeline/baseline.ts';
import { withDescendants, type Stack } from '../pipeline/stack.ts';
import { usesOf } from '../resolve/uses.ts';
import { dependenciesOf } from '../resource-types/resources.ts';
import { someOf } from '../review/text.ts';
import { nameOf, placeAt, placeOfResource } from './describe.ts';
import type { Graph, GraphEdge, GraphNode, ResourceImpact, StackForecast } from './model.ts';

/** The resources of the new version, and those that it removes. */
export function resourceGraph(top: Stack, impacts: readonly ResourceImpact[]): Graph {
  const verdicts = new Map(impacts.map(({ id, verdict }) => [id, verdict]));
  const nodes = new Map<string, GraphNode>(
    impacts.map(({ id, name, type, verdict, place }) => [id, { id, name, type, verdict, switchedOff: false, place }]),
  );
  const edges = new Map<string, GraphEdge>();
  const stacks = withDescendants(top);
  const owners = new Map(
    stacks.flatMap(({ children }) => Array.from(children.values(), ({ id, owner }) => [`${id}/`, owner])),
  );
  for (const stack of stacks) {
    const { prefix, outcomes, resources } = stack;
    for (const outcome of outcomes.values()) {
      const { id, type, state, node } = outcome;
      const from = prefix + id;
      const [name, place] = [nameOf(stack, outcome), placeOfResource(stack, outcome)];
      nodes.set(from, { id: from, name, type, verdict: verdicts.get(from), switchedOff: state === 'left-out', place });
      const shown = resources.get(id)?.resolved ?? node;
      const link = (to: string, kind: GraphEdge['kind']): void => {
        if (to !== id && outcomes.has(to)) edges.set(`${from} ${to}`, { from, to: prefix + to, kind });
      };
      for (const to of dependenciesOf(shown)) link(to, 'depends-on');
      for (const use of usesOf(shown)) if (use.kind === 'name') link(use.name, 'reference');
      const owner = owners.get(prefix);
      if (owner) edges.set(`${from} `, { from, to: owner, kind: 'contains' });
    }
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

/** The stacks of one environment, each with the worst that happens in it. */
export function stackGraph(updates: readonly Update[], forecasts: readonly StackForecast[]): Graph {
  const nodes = updates.map(({ stack, before, after }): GraphNode => {
    const count = (after ?? before)?.rendering.stacks.reduce((sum, { resources }) => sum + resources.size, 0) ?? 0;
    const verdict = forecasts.find((one) => one.stack === stack)?.forecast.resources[0]?.verdict;
    const place = after && placeAt(after.rendering, after.rendering.template?.root?.source);
    return { id: stack, name: stack, type: plural(count, 'resource'), verdict, switchedOff: false, place };
  });
  const edges = updates.flatMap(({ stack, before, after }) => {
    // An import of what the update removes is in the baseline only, and is the one that matters most.
    const offers = [...(after?.imports ?? []), ...(before?.imports ?? [])].map(({ from }) => from);
    return Array.from(new Set(offers.map((offer) => offer.stack)), (to): GraphEdge => {
      const names = new Set(offers.flatMap((offer) => (offer.stack === to ? offer.name : [])));
      return { from: stack, to, kind: 'import', label: someOf([...names], 1) };
    });
  });
  return { nodes, edges };
}
