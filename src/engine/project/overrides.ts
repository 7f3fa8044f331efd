// What a call of the command lays over a project: further patches, policies, values and settings.
import { namesOf } from '../base/records.ts';
import { spanIn } from '../findings/locate.ts';
import { parseDocument } from '../document/parse/parse.ts';
import { error, warning, type Finding } from '../findings/problem.ts';
import { didYouMean } from '../base/close-match.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { parametersOf } from '../parameters/form.ts';
import type { SourceChoice } from '../model/project.ts';
import { isYttValuesFile } from '../sources/signs.ts';
import { withFile } from './edit.ts';
import {
  importValues,
  narrowed,
  sortValues,
  sourceFormOf,
  withImported,
  withoutMasks,
  type ImportedSet,
} from './import-values.ts';
import type { Project, ProjectEnvironment, ProjectStack, Selection } from '../model/project.ts';
import { DEFAULT_ENVIRONMENT, type Recipe } from './recipe.ts';
import { recipeOf, stackIn } from './select.ts';

export interface Overrides {
  /** After the stack's own. */
  readonly patches: readonly SourceFile[];
  readonly policies: readonly SourceFile[];
  readonly mapping?: SourceFile | undefined;
  /** Over the environment's values; the later wins. */
  readonly params: readonly SourceFile[];
  /** Paths of facts, beside those that the environments name. */
  readonly facts?: readonly string[] | undefined;
  /** Which set to take from a file with several. */
  readonly instance?: string | undefined;
  /** Over all parameter files. */
  readonly given: Pick<ImportedSet, 'values' | 'region' | 'account' | 'stackName'>;
  readonly expand?: boolean | undefined;
  readonly source?: SourceChoice | undefined;
  readonly record?: boolean | undefined;
}

export interface Overridden {
  readonly project: Project;
  readonly findings: readonly Finding[];
}

interface Layer {
  readonly file: SourceFile;
  readonly sets: readonly ImportedSet[];
}

const setNames = ({ sets }: Layer): string[] => sets.flatMap(({ name }) => name ?? []);

function withFiles(project: Project, isWanted: (stack: ProjectStack) => boolean, overrides: Overrides): Project {
  const { patches, policies, mapping, params } = overrides;
  const changed = (stack: ProjectStack): ProjectStack => ({
    ...stack,
    patches: [...stack.patches, ...namesOf(patches)],
    policies: [...new Set([...stack.policies, ...namesOf(policies)])],
    mapping: mapping?.name ?? stack.mapping,
    expand: overrides.expand ?? stack.expand,
    source: overrides.source ?? stack.source,
    record: overrides.record ?? stack.record,
  });
  const { files } = [patches, policies, mapping ?? [], params.filter(isYttValuesFile)].flat().reduce(withFile, project);
  return { ...project, files, stacks: project.stacks.map((stack) => (isWanted(stack) ? changed(stack) : stack)) };
}

/** The values of one call for one stack. */
class ValueLayers {
  readonly layers: Layer[] = [];
  readonly findings: Finding[] = [];
  private readonly recipe: Recipe;
  private readonly overrides: Overrides;
  private given: ImportedSet;

  private constructor(recipe: Recipe, overrides: Overrides) {
    this.recipe = recipe;
    this.overrides = overrides;
    this.given = overrides.given;
  }

  static async read(recipe: Recipe, overrides: Overrides): Promise<ValueLayers> {
    const read = new ValueLayers(recipe, overrides);
    const { params, given } = overrides;
    const form = params.length + Object.keys(given.values).length > 0 ? await sourceFormOf(recipe) : undefined;
    read.given = { ...given, ...sortValues(given.values, form) };
    // A ytt template reads its values file by itself.
    for (const file of params.filter((one) => !(form?.kind === 'ytt' && isYttValuesFile(one)))) {
      const { sets, findings } = await importValues(recipe, file);
      read.findings.push(...findings.map((finding) => ({ ...finding, span: finding.span ?? spanIn(file) })));
      if (sets.length > 0) read.layers.push({ file, sets });
    }
    return read;
  }

  /** `names` are those that a set for this environment may have, the likeliest first. */
  async over(environment: ProjectEnvironment, names: readonly string[], drops?: (id: string) => boolean) {
    const fitting = (set: ImportedSet): ImportedSet => narrowed(set, (id) => !drops?.(id));
    const sets = [...this.layers.flatMap((layer) => this.setFor(layer, names) ?? []), this.given];
    const plain = await Promise.all(sets.map((set) => withoutMasks(this.recipe, set)));
    const filled = plain.map(fitting).reduce<ProjectEnvironment>(withImported, environment);
    const ids = plain.flatMap(({ values }) => Object.keys(values));
    const { params, given } = this.overrides;
    const hasAny = params.length + Object.keys(given.values).length > 0;
    const areForOthers = ids.length > 0 && ids.every((id) => drops?.(id));
    return hasAny && !areForOthers ? { ...filled, isGivenValues: true } : filled;
  }

  private setFor(layer: Layer, names: readonly string[]): ImportedSet | undefined {
    const { file, sets } = layer;
    const [named] = names.flatMap((wanted) => sets.filter(({ name = DEFAULT_ENVIRONMENT.name }) => name === wanted));
    const known = setNames(layer);
    if (named || known.length === 0 || (sets.length === 1 && this.overrides.instance === undefined))
      return named ?? sets[0];
    const [wanted = ''] = names;
    const message = `There is no "${wanted}" in this file.${didYouMean(wanted, known)} It has ${known.join(', ')}.`;
    this.findings.push(error('input', message, spanIn(file)));
    return undefined;
  }
}

/** Among several stacks, a value is meant for those that have such a parameter. */
function strangersTo(recipes: readonly Recipe[]): (recipe: Recipe) => (id: string) => boolean {
  const declared = new Map<Recipe, ReadonlySet<string>>();
  function knows(recipe: Recipe, id: string): boolean {
    const ids = declared.get(recipe) ?? new Set(parametersOf(parseDocument(recipe.template).root).map((one) => one.id));
    declared.set(recipe, ids);
    // A template that needs Jinja has no tree yet, and a patch may add the parameter.
    const texts = [...(ids.size === 0 ? [recipe.template] : []), ...recipe.patches];
    return ids.has(id) || texts.some(({ text }) => text.includes(id));
  }
  return (recipe) => (id) => recipes.length > 1 && !knows(recipe, id) && recipes.some((other) => knows(other, id));
}

/** For the stacks and environments that `narrowed` leaves. The others stay, since they may export to these. */
export async function withOverrides(
  given: Project,
  narrowed: Partial<Selection>,
  overrides: Overrides,
): Promise<Overridden> {
  const isWanted = ({ id }: ProjectStack): boolean => id === (narrowed.stack ?? id);
  const project = withFiles(given, isWanted, overrides);
  const recipes = new Map(project.stacks.filter(isWanted).map((one) => [one, recipeOf(project, { stack: one.id })]));
  const isStrangerTo = strangersTo([...recipes.values()]);
  const [stacks, findings] = [new Array<ProjectStack>(), new Array<Finding>()];
  for (const stack of project.stacks) {
    const recipe = recipes.get(stack);
    const values = recipe && (await ValueLayers.read(recipe, overrides));
    const environments = stack.environments.map(async (environment) => {
      if (!values || environment.name !== (narrowed.environment ?? environment.name)) return environment;
      const names = overrides.instance ?? [environment.name, environment.stackName, stack.id];
      return values.over(environment, [names].flat(), isStrangerTo(recipe));
    });
    stacks.push({ ...stack, environments: await Promise.all(environments) });
    findings.push(...(values?.findings ?? []));
  }
  return { project: { ...project, stacks }, findings };
}

/**
 * The same for a template outside any project, which has no environments of its own. It gets one for each set of
 * values, since a Proton pipeline and a conversion see all instances. `environment` is the one that was asked for.
 */
export async function templateWithOverrides(
  given: Project,
  overrides: Overrides,
): Promise<Overridden & { readonly environment: string; readonly ambiguity?: Finding | undefined }> {
  const project = withFiles(given, () => true, overrides);
  const values = await ValueLayers.read(recipeOf(project), overrides);
  const leading = values.layers.toSorted((a, b) => b.sets.length - a.sets.length).find((one) => setNames(one).length);
  const names = leading?.sets.map(({ name }) => name ?? DEFAULT_ENVIRONMENT.name) ?? [DEFAULT_ENVIRONMENT.name];
  const environment = (leading && overrides.instance) ?? names[0] ?? DEFAULT_ENVIRONMENT.name;
  const environments: ProjectEnvironment[] = [];
  let findings: readonly Finding[] = [];
  for (const name of new Set([...names, environment])) {
    const reading = values.findings.length;
    environments.push(await values.over({ ...DEFAULT_ENVIRONMENT, name }, [name]));
    const own = values.findings.splice(reading);
    if (name === environment) findings = [...values.findings, ...own];
  }
  const isAmbiguous = names.length > 1 && overrides.instance === undefined && environment !== DEFAULT_ENVIRONMENT.name;
  const message = `${leading?.file.name} holds ${names.length} sets of values, and "${environment}" is taken. Choose with --instance.`;
  return {
    project: { ...project, stacks: [{ ...stackIn(project, undefined), environments }] },
    environment,
    findings,
    ambiguity: isAmbiguous ? warning('parameter-file', message) : undefined,
  };
}
