// Opening files, and taking values from them.
import {
  DEFAULT_ENVIRONMENT,
  didYouMean,
  importValues,
  locate,
  readFiles,
  Renderer,
  sortFiles,
  unwrapTemplate,
  withImported,
  withoutMasks,
  type Environment,
  type Field,
  type Problem,
  type RawFile,
  type Recipe,
  type SortedFiles,
  type SourceFile,
} from '../../engine/index.ts';

export function read(opened: readonly RawFile[]): { files: SourceFile[]; problems: Problem[] } {
  const { files, findings } = readFiles(opened);
  return { files, problems: findings.map((finding) => locate(finding, '')) };
}

export function sort(files: readonly SourceFile[]): Omit<SortedFiles, 'findings'> & { problems: Problem[] } {
  const { findings, ...sorted } = sortFiles(files);
  return { ...sorted, problems: findings.map((finding) => locate(finding, files[0]?.name ?? '')) };
}

export const unwrap = unwrapTemplate;

export async function fieldsOf(recipe: Recipe): Promise<readonly Field[]> {
  return (await new Renderer().render(recipe)).form?.fields ?? [];
}

export interface ImportedValues {
  /** The name that the file gives it, if any. */
  readonly name: string | undefined;
  /** What it was imported into, with the values. */
  readonly environment: Environment;
  readonly unknown: readonly string[];
  readonly missing: readonly string[];
}

/** One set of values goes into `into`; of several, each goes into the environment of its name, or a new one. */
export async function importFile(
  recipe: Recipe,
  file: SourceFile,
  into = recipe.environment,
  keepsUnknown = false,
): Promise<{ sets: ImportedValues[]; problems: Problem[] }> {
  const { sets, findings } = await importValues(recipe, file);
  const imported = sets.map(async (given): Promise<ImportedValues> => {
    const name = given.name ?? DEFAULT_ENVIRONMENT.name;
    const base =
      sets.length === 1
        ? into
        : (recipe.environments?.find((other) => other.name === name) ?? { ...DEFAULT_ENVIRONMENT, name });
    const set = await withoutMasks(recipe, given);
    const { form, findings: problems } = await new Renderer().render({
      ...recipe,
      environment: withImported(base, set),
    });
    const ids = form?.fields.map(({ id }) => id);
    const [known, unknown] = [true, false].map((wanted) =>
      Object.entries(set.values).filter(([id]) => (ids?.includes(id) ?? true) === wanted),
    );
    return {
      name: given.name,
      environment: withImported(base, keepsUnknown ? set : { ...set, values: Object.fromEntries(known ?? []) }),
      unknown: (unknown ?? [])
        .slice(0, 50)
        .map(([id]) => `${id}${didYouMean(id, ids ?? []).replace(/ Did you mean (.*)\?/, ' (did you mean $1?)')}`),
      missing: [...new Set(problems.flatMap(({ code, fields = [] }) => (code === 'missing-value' ? fields : [])))],
    };
  });
  return { sets: await Promise.all(imported), problems: findings.map((finding) => locate(finding, file.name)) };
}

/** The values and patches that do not fit the template. */
export async function misfitsOf(recipe: Recipe): Promise<Problem[]> {
  const found = new Map<string, Problem>();
  for (const environment of recipe.environments ?? [recipe.environment]) {
    const { findings } = await new Renderer().render({ ...recipe, environment });
    for (const finding of findings)
      if (/^(?:patch-|unknown-parameter|invalid-value)/.test(finding.code))
        found.set(finding.message, locate(finding, recipe.template.name));
  }
  return [...found.values()];
}
