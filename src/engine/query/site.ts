// Where a value stands, and under which undecided conditions.
import { nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import type { Stack } from '../pipeline/stack.ts';
import { fingerprint } from '../resolve/normal-form.ts';

/** A node and the way to it. A walk from here sees that node alone, so its answer can be remembered by the node. */
export interface Spot {
  readonly node: Node;
  readonly path: Path;
}

/** A spot of a stack's resolved template. A walk from here follows values into other stacks. */
export interface Site extends Spot {
  readonly scope: Scope;
  /** Where the walk came from, and by which key. */
  readonly above: Site | undefined;
  readonly key?: string | number | undefined;
  readonly when: readonly Guard[];
}

/** One outcome of an undecided condition. */
export interface Guard {
  readonly name: string;
  /** Changes with the condition's expression, so that two versions do not take different conditions for one. */
  readonly key: string;
  readonly value: boolean;
}

export interface Scope {
  readonly survey: Survey;
  readonly stack: Stack;
  /** Goes before each name in it: empty, `Network/` in a nested stack, or `shared:` in a neighbour. */
  readonly prefix: string;
  /** The resource of the parent stack that makes this one. */
  readonly nestedIn: Site | undefined;
  readonly children: Map<string, Scope>;
  /** Without those of its nested stacks. */
  readonly resources: Located[];
}

export interface Located {
  /** With the prefix of its scope. */
  readonly id: string;
  readonly type: string;
  readonly site: Site;
}

/** By id, without those that are switched off. */
export type Resources = ReadonlyMap<string, Located>;

/** Stacks that are read together. A neighbour is read only once something in it is asked for. */
export interface Survey {
  /** The stack and those nested in it. */
  readonly scopes: readonly Scope[];
  /** The resources of `scopes`. */
  readonly own: Resources;
  /** With those of the neighbours, all of which `values` has to read. */
  readonly resources: Pick<Resources, 'get' | 'has'> & { values(): Located[] };
  resourcesOf(neighbour: string): Located[];
  /** The value of the output that is exported under a name. */
  exported(name: string): Site | undefined;
  scopeAt(prefix: string): Scope | undefined;
  readonly neighbours: Neighbours;
  /** What the work that is under way has looked up, if its answer is to be kept. */
  readings: Set<Reading> | undefined;
}

/** By id. The stack that is surveyed may be among them, so that many surveys can share one map. */
export type Neighbours = ReadonlyMap<string, Stack>;

/** One look-up, in a form that holds on to no survey. */
export interface Reading {
  readonly key: string;
  readonly look: (survey: Survey, ...args: string[]) => readonly unknown[];
  readonly args: readonly string[];
  readonly signs: readonly unknown[];
}

export const alone = (node: Node): Spot => ({ node, path: [] });

export const isSite = (spot: Spot): spot is Site => 'scope' in spot;

/** A part of a template that is in no resource. */
export const siteIn = (scope: Scope, node: Node, path: Path = []): Site => ({
  node,
  path,
  scope,
  above: scope.nestedIn,
  when: scope.nestedIn?.when ?? [],
});

/** Without a key, `node` stands in the same place: an argument of the call there, or what was made of it. */
export function inside<At extends Spot>(above: At, node: Node, key?: string | number): At {
  const path = key === undefined ? above.path : [...above.path, key];
  // Written out, because a spread would slow every walk.
  const spot: Spot | Site = isSite(above)
    ? { node, path, scope: above.scope, above, key, when: above.when }
    : { node, path };
  return spot as At;
}

export function* upFrom(start: Site | undefined): Generator<Site> {
  for (let site = start; site; site = site.above) yield site;
}

export function guardOf({ stack, prefix }: Scope, condition: string, value: boolean): Guard {
  const name = prefix + condition;
  const expression = nodeAt(stack.resolution.root, ['Conditions', condition]);
  const operands = stack.resolution.conditions.find((outcome) => outcome.name === condition)?.explanation;
  return { name, key: `${name} ${expression && fingerprint(expression)} ${operands}`, value };
}

/** Nothing where the guards contradict the site's own. */
export function guarded<At extends Site>(site: At, guards: readonly Guard[]): At | undefined {
  const known = (guard: Guard): Guard | undefined => site.when.find(({ name }) => name === guard.name);
  if (guards.some((guard) => known(guard)?.value === !guard.value)) return undefined;
  return { ...site, when: [...site.when, ...guards.filter((guard) => !known(guard))] };
}
