// The rules by which a project and what it is compared with become the two sides of one update.
import { groupBy } from '../base/collections.ts';
import { baseName } from '../base/paths.ts';
import { picked } from '../base/records.ts';
import { own } from '../document/tree/plain.ts';
import { accountOf } from '../facts/account.ts';
import { isDeployment } from '../model/deployment.ts';
import type { DeployedStack } from '../model/facts.ts';
import { keyOf, type Project, type ProjectEnvironment, type ProjectStack, type Selection } from '../model/project.ts';
import type { Recipe } from '../project/recipe.ts';
import type { Environment, Values } from '../model/environment.ts';
import { SETTING_NAMES, type StackSetting } from '../parameters/stack-settings.ts';
import { deployedAs, deployedRecipe, droppedStacks } from './deployed.ts';
import { withLostCharacters } from './lost-characters.ts';
import { ProjectRenderer, stackRecipesOf, type RenderedStack, type StackRecipe } from './project-renderer.ts';
import type { Rendering } from './rendering.ts';
import { fieldOf } from './stack.ts';

/** What the forecast compares with. Without values of its own, a baseline takes those of the project. */
export type Baseline =
  | { readonly kind: 'unpatched' }
  /** What the facts say is deployed. */
  | { readonly kind: 'deployed' }
  /** The same files with the values of another environment. */
  | { readonly kind: 'environment'; readonly name: string }
  | { readonly kind: 'project'; readonly project: Project; readonly hasValues: boolean }
  /** One stack as it was. */
  | {
      readonly kind: 'stack';
      readonly stack: string;
      /** Without one, it holds for whichever is asked about. */
      readonly environment?: string | undefined;
      readonly recipe: Recipe;
      readonly hasValues: boolean;
      /** What all else was. Without it, all else is unchanged. */
      readonly others?: Project | undefined;
    };

/** What had to be taken for granted to compare at all. */
export interface Assumption {
  /** `values`: the baseline has none, so it took the new ones. `secrets`: only one side has these `NoEcho` values.
   * `first-values`: the baseline has the template on its own, and the new side is the first to say how it is deployed. */
  readonly kind: 'values' | 'secrets' | 'characters' | 'first-values';
  /** For `characters`, the files in which `get-template` lost some. */
  readonly parameters: readonly string[];
}

/** A stack that is new has no `before`, and one that goes has no `after`. Both sides hold secrets: never print them. */
export interface Update extends Selection {
  readonly before: RenderedStack | undefined;
  readonly after: RenderedStack | undefined;
  readonly assumptions: readonly Assumption[];
  /** What only one of two projects says about where the stack is. */
  readonly oneSided: readonly StackSetting[];
  /** Where the baseline is what is deployed: that stack, or why it is not known. `before` is then a copy of `after`. */
  readonly deployed?: DeployedStack | string | undefined;
}

/** Finds the item that is about the same stack in the same environment. */
function lookUp<Item extends Selection>(items: readonly Item[]): (selection: Selection) => Item | undefined {
  const byKey = groupBy(items, keyOf);
  return (selection) => byKey.get(keyOf(selection))?.[0];
}

const isAbout = (baseline: Extract<Baseline, { kind: 'stack' }>, { stack, environment }: Selection): boolean =>
  baseline.stack === stack && (baseline.environment ?? environment) === environment;

const withEnvironment = (one: StackRecipe, change: Partial<Environment>): StackRecipe => ({
  ...one,
  recipe: { ...one.recipe, environment: { ...one.recipe.environment, ...change } },
});

/** The environments of `next`, where `old` is a template on its own to which they give its first. */
function firstEnvironments(old: ProjectStack, next: ProjectStack | undefined): ProjectEnvironment[] | undefined {
  const [only, ...others] = old.environments;
  if (!only || !next || others.length > 0 || isDeployment(only)) return undefined;
  const hasValues = Object.keys({ ...only.values, ...only.inputs }).length > 0;
  if (hasValues || next.environments.some(({ name }) => name === only.name)) return undefined;
  return next.environments.map((one) => ({
    ...one,
    region: only.region || one.region,
    account: only.account || one.account,
    origins: undefined,
  }));
}

/** An older version under the stack ids and first environments of `project`, with the ids that got such environments. */
function alignedWith(old: Project, project: Project): { aligned: Project; firsts: Set<string> } {
  const [only] = project.stacks.length === 1 && old.stacks.length === 1 ? project.stacks : [];
  const byId = new Map(project.stacks.map((stack) => [stack.id, stack]));
  const firsts = new Set<string>();
  const stacks = old.stacks.map((stack) => {
    const id = only?.id ?? stack.id;
    const environments = firstEnvironments(stack, byId.get(id));
    if (environments) firsts.add(id);
    return { ...stack, id, environments: environments ?? stack.environments };
  });
  return { aligned: { ...old, stacks }, firsts };
}

function baselineRecipes(
  baseline: Baseline,
  project: Project,
  stackRecipes: readonly StackRecipe[],
  environment?: string,
): StackRecipe[] {
  const each = (change: (one: StackRecipe) => Partial<Recipe>): StackRecipe[] =>
    stackRecipes.map((one) => ({ ...one, recipe: { ...one.recipe, ...change(one) } }));
  switch (baseline.kind) {
    case 'unpatched':
      return each(() => ({ patches: [], record: false }));
    case 'deployed': {
      const kept = stackRecipes.flatMap((one) => {
        const stack = deployedAs(one.recipe, project.stacks.length === 1);
        if (typeof stack === 'string') return one;
        return stack.isAbsent ? [] : { ...one, recipe: deployedRecipe(one.recipe, stack) };
      });
      return [
        ...kept,
        ...droppedStacks(stackRecipes, environment === undefined ? stackRecipes : stackRecipesOf(project)),
      ];
    }
    case 'environment':
      return each(({ recipe }) => ({
        environment: recipe.environments?.find(({ name }) => name === baseline.name) ?? recipe.environment,
      }));
    case 'stack': {
      const { others, recipe } = baseline;
      const all = others
        ? baselineRecipes({ kind: 'project', project: others, hasValues: true }, project, stackRecipes, environment)
        : stackRecipes;
      const known = lookUp(all);
      const unknown = stackRecipes.filter((one) => isAbout(baseline, one) && !known(one));
      return [...all, ...unknown].map((one) => (isAbout(baseline, one) ? { ...one, recipe } : one));
    }
    case 'project':
      return stackRecipesOf(alignedWith(baseline.project, project).aligned, environment);
  }
}

/** What Parameter Store held at the last update gives way to what it holds now. */
function withoutKnown(assumed: Values, { facts = [], environment }: Recipe): Values {
  const account = accountOf(facts, environment);
  return account ? picked(assumed, (key) => !account.value(key)) : assumed;
}

/** What one side knows of AWS holds for the other. Only a baseline with values of its own can be of another stack. */
function sharing(side: StackRecipe, old: Environment, next: Environment, baseline: Baseline): StackRecipe {
  const { environment } = side.recipe;
  const other = environment === old ? next : old;
  const first = 'hasValues' in baseline && baseline.hasValues ? environment : next;
  const setting = (name: StackSetting): string => first[name] || next[name] || old[name];
  const shared = withEnvironment(side, {
    region: setting('region'),
    account: setting('account'),
    stackName: setting('stackName'),
    // What AWS prints of a stack never has its policy, and an update that gives no tags keeps them.
    ...((baseline.kind === 'stack' || baseline.kind === 'deployed') && {
      stackPolicy: environment.stackPolicy ?? (baseline.kind === 'deployed' ? old : other).stackPolicy,
      tags: environment.tags ?? old.tags,
    }),
    assumed: {
      ...(environment === old ? other.assumed : withoutKnown(other.assumed, side.recipe)),
      ...environment.assumed,
    },
  });
  // AWS never tells a `NoEcho` value, so one that only one side has is taken to be the same on both.
  return { ...shared, secretsFrom: other.values };
}

function withValuesOf(side: StackRecipe, { environment, environments }: Recipe): StackRecipe {
  const { values, inputs, previous, withheld, tags, stackPolicy } = environment;
  const taken = { values, inputs, previous, withheld, tags, stackPolicy, origins: undefined };
  return withEnvironment({ ...side, recipe: { ...side.recipe, environments } }, taken);
}

/** `UsePreviousValue` takes what the baseline has in force, which may be its default. */
function withPrevious(side: StackRecipe, before: Rendering | undefined): StackRecipe {
  const { values, previous = [] } = side.recipe.environment;
  const kept = previous.flatMap((id) => {
    const text = before?.stack && !before.inputs.previous?.includes(id) ? fieldOf(before.stack, id)?.text : undefined;
    return text === undefined ? [] : [[id, text] as const];
  });
  return kept.length > 0 ? withEnvironment(side, { values: { ...Object.fromEntries(kept), ...values } }) : side;
}

function assumptionsOf(
  sides: readonly (Rendering | undefined)[],
  tookValues: boolean,
  isFirst: boolean,
  restored: readonly string[] = [],
): Assumption[] {
  const [before, after] = sides;
  const taken = tookValues && after ? (before?.form?.fields.map(({ id }) => id) ?? []) : [];
  const borrowed = sides.flatMap((side) =>
    (side?.form?.fields ?? []).flatMap(({ id, noEcho }) => {
      const isEntered = side && own(side.recipe.environment.values, id) !== undefined;
      const isSupplied = side?.source.supplied?.has(id);
      return side && noEcho && !isEntered && !isSupplied && own(side.inputs.values, id) !== undefined ? id : [];
    }),
  );
  const all: Assumption[] = [
    { kind: 'values', parameters: taken },
    { kind: 'first-values', parameters: isFirst && after ? Object.keys(after.recipe.environment.values) : [] },
    { kind: 'secrets', parameters: [...new Set(borrowed)] },
    { kind: 'characters', parameters: restored },
  ];
  return all.filter(({ parameters }) => parameters.length > 0);
}

/** A child that one side switches off is checked on its own there. That is no stack that comes or goes. */
function isChildSwitchedOff(
  { rendering }: RenderedStack,
  side: readonly RenderedStack[],
  other: readonly RenderedStack[],
): boolean {
  const name = baseName(rendering.recipe.template.name);
  const namesIt = (one: RenderedStack): boolean =>
    one.rendering !== rendering && one.rendering.stacks.some(({ document }) => document.file.text.includes(name));
  const nestsIt = (one: RenderedStack): boolean =>
    one.rendering.stacks.slice(1).some(({ file }) => baseName(file) === name);
  return !isDeployment(rendering.recipe.environment) && other.some(nestsIt) && side.some(namesIt);
}

/** Renders both sides of the successive versions of an update. */
export class UpdateRenderer {
  private readonly before = new ProjectRenderer({ revealSecrets: true, asCloudFormation: true });
  private readonly after = new ProjectRenderer({ revealSecrets: true, asCloudFormation: true });

  async render(project: Project, baseline: Baseline, narrowed: Partial<Selection> = {}): Promise<Update[]> {
    const news = stackRecipesOf(project, narrowed.environment);
    const olds = baselineRecipes(baseline, project, news, narrowed.environment);
    const [oldAt, newAt] = [lookUp(olds), lookUp(news)];
    const takesValues = (selection: Selection): boolean =>
      'hasValues' in baseline && !baseline.hasValues && (baseline.kind === 'project' || isAbout(baseline, selection));

    const firsts = baseline.kind === 'project' ? alignedWith(baseline.project, project).firsts : new Set<string>();
    const restored = new Map<StackRecipe | undefined, string[]>();
    const oldSides = olds.map((old) => {
      const next = newAt(old)?.recipe;
      if (!next) return old;
      const { recipe, names } = withLostCharacters(old.recipe, next);
      restored.set(old, names);
      const side = sharing(
        { ...old, recipe: next.facts ? { ...recipe, facts: next.facts } : recipe },
        old.recipe.environment,
        next.environment,
        baseline,
      );
      return takesValues(old) ? withValuesOf(side, next) : side;
    });
    const befores = await this.before.renderEach(oldSides, narrowed.stack);
    const beforeAt = lookUp(befores);
    const newSides = news.map((next) => {
      const old = oldAt(next)?.recipe.environment;
      const side = old ? sharing(next, old, next.recipe.environment, baseline) : next;
      return withPrevious(side, beforeAt(next)?.rendering);
    });
    const afters = await this.after.renderEach(newSides, narrowed.stack);
    const afterAt = lookUp(afters);

    const selections = [
      ...afters.filter((after) => beforeAt(after) || !isChildSwitchedOff(after, afters, befores)),
      ...befores.filter((before) => !afterAt(before) && !isChildSwitchedOff(before, befores, afters)),
    ];
    return selections.map((selection) => {
      const [before, after] = [beforeAt(selection), afterAt(selection)];
      const assumptions = assumptionsOf(
        [before?.rendering, after?.rendering],
        takesValues(selection),
        firsts.has(selection.stack),
        restored.get(oldAt(selection)),
      );
      const [old, next] = [oldAt, newAt].map((sideAt) => sideAt(selection)?.recipe.environment);
      const oneSided =
        baseline.kind === 'project' && old && next ? SETTING_NAMES.filter((name) => !old[name] !== !next[name]) : [];
      const recipe = baseline.kind === 'deployed' ? newAt(selection)?.recipe : undefined;
      const deployed = recipe && deployedAs(recipe, project.stacks.length === 1);
      const { stack, environment } = selection;
      return { stack, environment, before, after, assumptions, oneSided, deployed };
    });
  }
}
