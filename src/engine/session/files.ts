// Reading files, and what the page has to know about them before it keeps them.
import { parseDocument } from '../document/parse/parse.ts';
import { parametersOnce } from '../document/parse/parsed-once.ts';
import { unwrapTemplate } from '../document/parse/unwrap.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { namesFiles } from '../expand/expander.ts';
import { locate, locateAll } from '../findings/locate.ts';
import { isError, type Problem } from '../findings/problem.ts';
import type { Environment } from '../model/environment.ts';
import type { Project } from '../model/project.ts';
import { parametersOf } from '../parameters/form.ts';
import { Renderer } from '../pipeline/render.ts';
import type { Recipe } from '../project/recipe.ts';
import { recipeOf, selectionsOf } from '../project/select.ts';
import { readFiles, type RawFile } from '../sources/archive.ts';
import { sourceKindOf } from '../sources/kind.ts';
import { isTemplateFile } from '../sources/recognize.ts';
import { sightingOf, type Sighting } from './outline.ts';
import type { Session } from './session.ts';

export async function read(
  _: Session,
  opened: readonly RawFile[],
): Promise<{ files: SourceFile[]; problems: Problem[] }> {
  const { files, findings } = await readFiles(opened);
  return { files, problems: locateAll(findings, '') };
}

export const unwrap = (_: Session, file: SourceFile): SourceFile => unwrapTemplate(file);

export const isTemplate = (_: Session, file: SourceFile): boolean => isTemplateFile(file);

/** The line alone, because a message might quote a password. */
export function firstBrokenLine(_: Session, file: SourceFile): number | undefined {
  const fault = parseDocument(file).findings.find(isError);
  return fault && locate(fault, file.name).range.line;
}

interface DeployedValues {
  readonly environment: Environment;
  /** The stack that was taken, where the file has several. */
  readonly among?: string | undefined;
  /** The file's stacks, where none of them has the wanted name. Nothing was taken. */
  readonly choices?: readonly string[] | undefined;
  readonly problems: Problem[];
}

/** The recipe's environment with the values of a deployed stack: the one of that name, if the file has several. */
export async function withDeployedValues(
  _: Session,
  recipe: Recipe,
  file: SourceFile,
  stackName = recipe.environment.stackName,
): Promise<DeployedValues> {
  const { importValues, withImported, withoutMasks } = await import('../project/import-values.ts');
  const { sets, findings } = await importValues(recipe, file);
  const isSeveral = sets.length > 1;
  const set = isSeveral ? sets.find(({ name }) => name === stackName) : sets[0];
  return {
    environment: set ? withImported(recipe.environment, await withoutMasks(recipe, set)) : recipe.environment,
    among: isSeveral ? set?.name : undefined,
    choices: isSeveral && !set ? sets.flatMap(({ name }) => name ?? []) : undefined,
    problems: locateAll(findings.filter(isError), file.name),
  };
}

/** Where no source, patch or include has a say in the parameters, they are all that has to be read. */
function plainSighting(stack: string, recipe: Recipe): Sighting | undefined {
  const isPlain = recipe.patches.length === 0 && !namesFiles(recipe.template) && !sourceKindOf(recipe);
  const fields = isPlain ? parametersOf(parametersOnce(recipe.template)) : [];
  return fields.length > 0
    ? { stack, fields: fields.map(({ id, noEcho }) => ({ id, noEcho })), secretInputs: [] }
    : undefined;
}

/** What the template of each stack, or of those that `only` names, says about its fields. */
export async function sightingsOf(_: Session, project: Project, only?: readonly string[]): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  const renderer = new Renderer();
  for (const selection of selectionsOf(project).filter(({ stack }) => only?.includes(stack) ?? true)) {
    const recipe = recipeOf(project, selection);
    const sighting =
      plainSighting(selection.stack, recipe) ?? sightingOf(selection.stack, await renderer.render(recipe));
    if (sighting) sightings.push(sighting);
  }
  return sightings;
}
