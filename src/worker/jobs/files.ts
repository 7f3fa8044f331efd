// Reading files, and what the page has to know about them before it keeps them.
import {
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

/** The recipe's environment with the values of a deployed stack: the one of the same name, if the file has several. */
export async function withDeployedValues(
  recipe: Recipe,
  file: SourceFile,
): Promise<{ environment: Environment; problems: Problem[] }> {
  const { sets, findings } = await importValues(recipe, file);
  const set = sets.find(({ name }) => name === recipe.environment.stackName) ?? sets[0];
  return {
    environment: set ? withImported(recipe.environment, await withoutMasks(recipe, set)) : recipe.environment,
    problems: findings.filter(isError).map((finding) => locate(finding, file.name)),
  };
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
