// What leaves the page as a file, a command or a link.
import { withMissingAsErrors } from '../checks/on-its-own.ts';
import { createTwoFilesPatch } from 'diff';
import { convertProject, type Converted } from '../export/convert.ts';
import { valueFindings, type Exported } from '../export/deployment.ts';
import { exportCommand, exportLink, type CommandChoices } from '../export/launch.ts';
import { exportValues, findingsAboutValues, isSpecExport } from '../export/values.ts';
import { isError, type Problem } from '../findings/problem.ts';
import type { Selection } from '../model/project.ts';
import type { DeployTool } from '../parameters/deploy-command.ts';
import type { ExportFormat } from '../parameters/files/model.ts';
import { copilotEdits } from '../patch/write/copilot.ts';
import { editNode, printOperations } from '../patch/write/write.ts';
import type { Rendering } from '../pipeline/render.ts';
import { recipeOf } from '../project/select.ts';
import { writeSchema } from '../sources/proton/spec.ts';
import { originalText } from './explaining.ts';
import { answerOf, placed, resolved, wholeProject, type Answer, type Input, type Scope } from './input.ts';
import { exportResult } from './live.ts';
import { problemsOf, recipeIn, renderingInView, renderingOf, type Request } from './request.ts';
import type { Session } from './session.ts';

export interface Handout {
  readonly text: string;
  readonly warnings: readonly string[];
}

async function current(session: Session, request: Request): Promise<Rendering> {
  const rendering = await renderingOf(session, request);
  if (rendering.failed) throw new Error('The result is out of date. Fix the errors under Problems first.');
  return rendering;
}

/** A dialog covers the list of problems, so those with the values are said again. */
function handoutOf(rendering: Rendering, { text, findings }: Exported): Handout {
  const refusals = findings.filter(isError);
  if (refusals.length > 0) throw new Error(refusals.map(({ message }) => message).join(' '));
  return { text, warnings: [...new Set([...valueFindings(rendering), ...findings].map(({ message }) => message))] };
}

export async function parameterFile(
  session: Session,
  request: Request,
  format: ExportFormat,
  withSecrets: boolean,
): Promise<Handout> {
  const latest = await renderingOf(session, request);
  const rendering = isSpecExport(latest, format) ? latest : await current(session, request);
  return handoutOf(rendering, await exportValues(rendering, format, withSecrets));
}

export async function protonSchema(session: Session, request: Request): Promise<Handout> {
  const { root, form } = await current(session, request);
  if (!root || !form?.fields.length)
    throw new Error('The template has no Parameters, and a schema needs at least one.');
  return { text: writeSchema(root, form), warnings: [] };
}

export async function command(
  session: Session,
  request: Request,
  choices: CommandChoices,
): Promise<Handout & { tool: DeployTool }> {
  const rendering = await current(session, request);
  const exported = exportCommand(rendering, choices);
  return { ...handoutOf(rendering, exported), tool: exported.tool };
}

export async function quickCreate(session: Session, request: Request, templateUrl: string): Promise<Handout> {
  const rendering = await current(session, request);
  return handoutOf(rendering, exportLink(rendering, templateUrl));
}

export async function copilotPatches(session: Session, request: Request): Promise<Handout> {
  await exportResult(session, request, 'patched');
  const { template, patched } = await current(session, request);
  if (!template?.root || !patched) throw new Error('There is no result.');
  const note = 'What "when" and !Input gave for the current values is written in for good.';
  return {
    text: printOperations(copilotEdits(template.root, patched.changes).map(editNode)),
    warnings: patched.fields.size > 0 ? [note] : [],
  };
}

export async function unifiedDiff(session: Session, request: Request): Promise<Handout> {
  const { text, warnings } = await exportResult(session, request, 'patched');
  const name = (await renderingInView(session, request)).stack?.file ?? recipeIn(request).template.name;
  return { text: createTwoFilesPatch(`a/${name}`, `b/${name}`, await originalText(session, request), text), warnings };
}

export async function convert(
  session: Session,
  scope: Scope,
): Promise<Omit<Converted, 'findings'> & { problems: Problem[] }> {
  const recipe = recipeOf(await wholeProject(session, scope), scope.selection);
  const { findings, ...converted } = await convertProject(recipe);
  return { ...converted, problems: problemsOf(findings, recipe) };
}

/** A parameter file is made to deploy with, so it is refused while a value is missing or wrong. */
export async function checkedValues(
  session: Session,
  input: Input<Selection>,
  format: ExportFormat,
  withSecrets: boolean,
  templateFile?: string,
): Promise<Answer<string>> {
  const { rendering } = await resolved(session, input);
  const faults = withMissingAsErrors(findingsAboutValues(rendering, format));
  const name = templateFile ?? rendering.recipe.template.name;
  const exported = faults.some(isError) ? undefined : await exportValues(rendering, format, withSecrets, name);
  return answerOf(exported?.text, [
    ...input.problems,
    ...placed([...faults, ...(exported?.findings ?? [])], rendering),
  ]);
}

export async function convertedFiles(session: Session, input: Input<Selection>): Promise<Answer<Converted['files']>> {
  const { files, problems } = await convert(session, input);
  return answerOf(files, [...input.problems, ...problems]);
}
