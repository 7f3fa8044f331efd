// Opening files, and taking values from them.
import {
  DEFAULT_ENVIRONMENT,
  didYouMean,
  importValues,
  isTemplateFile,
  isError,
  locate,
  parseDocument,
  readFiles,
  recipeOf,
  Renderer,
  selectionsOf,
  unwrapTemplate,
  withImported,
  withoutMasks,
  type Environment,
  type Problem,
  type Project,
  type RawFile,
  type Recipe,
  type SourceFile,
} from '../../engine/index.ts';
import { sightingOf, type Sighting } from '../outline.ts';

export function read(opened: readonly RawFile[]): { files: SourceFile[]; problems: Problem[] } {
  const { files, findings } = readFiles(opened);
  return { files, problems: findings.map((finding) => locate(finding, '')) };
}

export const unwrap = unwrapTemplate;

export const isTemplate = isTemplateFile;

/** The line alone, because a message might quote a password. */
export function firstBrokenLine(file: SourceFile): number | undefined {
  const fault = parseDocument(file).findings.find(isError);
  return fault && locate(fault, file.name).range.line;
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

/** What each stack's template says about its fields. */
export async function sightingsOf(project: Project): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  const renderer = new Renderer();
  for (const selection of selectionsOf(project)) {
    const sighting = sightingOf(selection.stack, await renderer.render(recipeOf(project, selection)));
    if (sighting) sightings.push(sighting);
  }
  return sightings;
}
