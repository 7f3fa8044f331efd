// The only way out of memory. Each key has a row, so a new one does not compile until its way out is decided.
import { byEnvironmentKey, mapValues, picked } from '../engine/helpers.ts';
import type { Project, ProjectEnvironment, ProjectStack, Recipe } from '../engine/index.ts';
import type { ChosenBaseline, Pinned, PinnedState, Upgrade, Workspace } from './model.ts';
import { joined, publicInputs, publicValues, secrecyIn, withheldIn, type Secrecy } from './secrecy.ts';

/** `storage` is this browser's. `sharing` is a link, a zip or a folder. */
export type Destination = 'storage' | 'sharing';

interface Way {
  readonly to: Destination;
  readonly secrecy: Secrecy;
  /** The stack that the value at hand belongs to. */
  readonly stack: string;
}

/** `shared` goes anywhere, `stored` only to storage, and a function gives the part that may go anywhere. */
type Rule<Value> = 'shared' | 'stored' | ((value: Value, way: Way) => Value);
type Rules<Shape> = { readonly [Key in keyof Required<Shape>]: Rule<NonNullable<Shape[Key]>> };

/** A key that has no row, as one from a made-up link may not, goes nowhere. */
function sift<Shape extends object>(rules: Rules<Shape>, shape: Shape, way: Way): Shape {
  const entries = Object.entries<Rule<unknown>>(rules as Record<string, Rule<unknown>>).flatMap(([key, rule]) => {
    const value: unknown = shape[key as keyof Shape];
    if (value === undefined || (rule === 'stored' && way.to !== 'storage')) return [];
    return [[key, typeof rule === 'function' ? rule(value, way) : value] as const];
  });
  return Object.fromEntries(entries) as Shape;
}

const ENVIRONMENT: Rules<ProjectEnvironment> = {
  ...byEnvironmentKey((_, reach) => (reach === 'stored' ? reach : 'shared')),
  values: (values, { secrecy, stack }) => publicValues(values, secrecyIn(secrecy, stack)),
  inputs: (inputs, { secrecy, stack }) => publicInputs(inputs, secrecyIn(secrecy, stack)),
};

const environment = (given: ProjectEnvironment, way: Way): ProjectEnvironment =>
  sift(ENVIRONMENT, { ...given, withheld: withheldIn(given, secrecyIn(way.secrecy, way.stack)) }, way);

const environments = (all: readonly ProjectEnvironment[], way: Way): ProjectEnvironment[] =>
  all.map((one) => environment(one, way));

const STACK: Rules<ProjectStack> = {
  id: 'shared',
  template: 'shared',
  patches: 'shared',
  policies: 'shared',
  mapping: 'shared',
  expand: 'shared',
  record: 'shared',
  source: 'shared',
  locked: 'shared',
  hidden: 'shared',
  children: 'shared',
  unpaired: 'shared',
  environments,
};

const PROJECT: Rules<Project> = {
  remote: 'shared',
  accept: 'shared',
  moved: 'shared',
  facts: 'stored',
  files: 'shared',
  stacks: (stacks, way) => stacks.map((stack) => sift(STACK, stack, { ...way, stack: stack.id })),
};

const RECIPE: Rules<Recipe> = {
  template: 'shared',
  patches: 'shared',
  policies: 'shared',
  extras: 'shared',
  mapping: 'shared',
  expand: 'shared',
  record: 'shared',
  source: 'shared',
  children: 'shared',
  remote: 'shared',
  facts: 'stored',
  environment,
  environments,
};

const pinnedState = (state: PinnedState, way: Way): PinnedState =>
  state.kind === 'project'
    ? { ...state, project: sift(PROJECT, state.project, way) }
    : { ...state, recipe: sift(RECIPE, state.recipe, { ...way, stack: state.stack }) };

const PINNED: Rules<Pinned> = {
  kind: 'shared',
  reason: 'shared',
  environment: 'shared',
  label: 'shared',
  secrecy: 'shared',
  state: pinnedState,
};

const UPGRADE: Rules<Upgrade> = {
  label: 'shared',
  secrecy: 'shared',
  project: (project, way) => sift(PROJECT, project, way),
};

/** An older value leaves only if its own template calls it public, and the present one does not call it secret. */
function wayOf(chosen: Pinned | Upgrade, way: Way): Way {
  const secrets = mapValues(way.secrecy, ({ fields, inputs }, stack) => ({
    fields: picked(fields, (_, state) => state === 'secret'),
    inputs: secrecyIn(chosen.secrecy, stack).inputs && inputs,
  }));
  return { ...way, secrecy: joined(chosen.secrecy, secrets) };
}

const baseline = (chosen: ChosenBaseline, way: Way): ChosenBaseline =>
  chosen.kind === 'pinned'
    ? sift(PINNED, chosen, wayOf(chosen, way))
    : chosen.kind === 'deployed' && way.to !== 'storage'
      ? { kind: 'unpatched' }
      : chosen;

const WORKSPACE: Rules<Workspace> = {
  id: 'stored',
  name: 'shared',
  project: (project, way) => sift(PROJECT, project, way),
  // What a site publishes has no secrets. A conflict may hold lines that are in no file any more.
  // It mostly repeats the project, and compresses to little straight after it.
  origin: (origin, { to }) =>
    to === 'storage' ? origin : { ...origin, published: { ...origin.published, facts: undefined }, conflicts: [] },
  selection: 'shared',
  baseline,
  formOnly: 'shared',
  secrecy: 'shared',
  upgrade: (upgrade, way) => sift(UPGRADE, upgrade, wayOf(upgrade, way)),
  decisions: 'shared',
  renames: 'stored',
};

/** Only storage gets its `id`. */
export const outbound = (workspace: Workspace, to: Destination): Omit<Workspace, 'id'> =>
  sift(WORKSPACE, workspace, { to, secrecy: workspace.secrecy, stack: '' });
