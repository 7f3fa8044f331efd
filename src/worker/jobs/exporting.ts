// What leaves the page as a file, a command or a link.
import { createTwoFilesPatch } from 'diff';
import {
  convertProject,
  copilotEdits,
  editNode,
  exportCommand,
  exportLink,
  exportValues,
  isError,
  isSpecExport,
  printOperations,
  valueFindings,
  writeSchema,
  type CommandChoices,
  type Converted,
  type DeployTool,
  type Exported,
  type ExportFormat,
  type Problem,
  type Recipe,
  type Rendering,
} from '../../engine/index.ts';
import { problemsOf, renderingInView, renderingOf, type Request } from '../session.ts';
import { originalText } from './explaining.ts';
import { exportResult } from './live.ts';

export interface Handout {
  readonly text: string;
  readonly warnings: readonly string[];
}

async function current(request: Request): Promise<Rendering> {
  const rendering = await renderingOf(request);
  if (rendering.failed) throw new Error('The result is out of date. Fix the errors under Problems first.');
  return rendering;
}

/** A dialog covers the list of problems, so those with the values are said again. */
function handoutOf(rendering: Rendering, { text, findings }: Exported): Handout {
  const refusals = findings.filter(isError);
  if (refusals.length > 0) throw new Error(refusals.map(({ message }) => message).join(' '));
  return { text, warnings: [...new Set([...valueFindings(rendering), ...findings].map(({ message }) => message))] };
}

export async function parameterFile(request: Request, format: ExportFormat, withSecrets: boolean): Promise<Handout> {
  const latest = await renderingOf(request);
  const rendering = isSpecExport(latest, format) ? latest : await current(request);
  return handoutOf(rendering, await exportValues(rendering, format, withSecrets));
}

export async function protonSchema(request: Request): Promise<Handout> {
  const { root, form } = await current(request);
  if (!root || !form?.fields.length)
    throw new Error('The template has no Parameters, and a schema needs at least one.');
  return { text: writeSchema(root, form), warnings: [] };
}

export async function command(request: Request, choices: CommandChoices): Promise<Handout & { tool: DeployTool }> {
  const rendering = await current(request);
  const exported = exportCommand(rendering, choices);
  return { ...handoutOf(rendering, exported), tool: exported.tool };
}

export async function quickCreate(request: Request, templateUrl: string): Promise<Handout> {
  const rendering = await current(request);
  return handoutOf(rendering, exportLink(rendering, templateUrl));
}

export async function copilotPatches(request: Request): Promise<Handout> {
  await exportResult(request, 'patched');
  const { template, patched } = await current(request);
  if (!template?.root || !patched) throw new Error('There is no result.');
  const note = 'What "when" and !Input gave for the current values is written in for good.';
  return {
    text: printOperations(copilotEdits(template.root, patched.changes).map(editNode)),
    warnings: patched.fields.size > 0 ? [note] : [],
  };
}

export async function unifiedDiff(request: Request): Promise<Handout> {
  const { text, warnings } = await exportResult(request, 'patched');
  const name = (await renderingInView(request)).stack?.file ?? request.recipe.template.name;
  return { text: createTwoFilesPatch(`a/${name}`, `b/${name}`, await originalText(request), text), warnings };
}

export async function convert(recipe: Recipe): Promise<Omit<Converted, 'findings'> & { problems: Problem[] }> {
  const { findings, ...converted } = await convertProject(recipe);
  return { ...converted, problems: problemsOf(findings, recipe) };
}
