// What leaves the page as a file, a command or a link.
import { createTwoFilesPatch } from 'diff';
import {
  capabilitiesOf,
  convertProject,
  copilotEdits,
  deployCommand,
  deploymentOf,
  editNode,
  exportValues,
  isError,
  printOperations,
  printView,
  quickCreateLink,
  sizeFindings,
  writeSchema,
  type Converted,
  type ExportFormat,
  type Problem,
  type Recipe,
  type Rendering,
  type Shell,
} from '../../engine/index.ts';
import { problemsOf, renderingOf, type Request } from '../session.ts';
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

function valueWarnings(rendering: Rendering): string[] {
  const { missing } = deploymentOf(rendering, false);
  const wrong = new Set(rendering.findings.flatMap((finding) => (isError(finding) ? (finding.fields ?? []) : [])));
  return [
    ...(missing.length > 0 ? [`These still need a value: ${missing.join(', ')}.`] : []),
    ...(wrong.size > 0 ? [`These have a value that CloudFormation would refuse: ${[...wrong].join(', ')}.`] : []),
  ];
}

export async function parameterFile(request: Request, format: ExportFormat, withSecrets: boolean): Promise<Handout> {
  const rendering = await renderingOf(request);
  const isSpec = format === 'proton' && rendering.source.form;
  const { text, findings } = await exportValues(isSpec ? rendering : await current(request), format, withSecrets);
  return { text, warnings: [...valueWarnings(rendering), ...findings.map(({ message }) => message)] };
}

export async function protonSchema(request: Request): Promise<Handout> {
  const { root, form } = await current(request);
  if (!root || !form?.fields.length)
    throw new Error('The template has no Parameters, and a schema needs at least one.');
  return { text: writeSchema(root, form), warnings: [] };
}

export async function command(request: Request, shell: Shell, withSecrets: boolean, bucket: string): Promise<Handout> {
  const rendering = await current(request);
  const { root, resolution } = rendering;
  if (!root || !resolution) throw new Error('This document is not a CloudFormation template.');
  const deployment = deploymentOf(rendering, withSecrets);
  const capabilities = capabilitiesOf(root, resolution.root, resolution.unexpanded.length > 0);
  const needsBucket = !bucket && sizeFindings(printView(rendering, 'patched') ?? '').length > 0;
  return {
    text: deployCommand(
      { ...deployment, stackName: deployment.stackName || 'my-stack' },
      { shell, capabilities, bucket },
    ),
    warnings: [
      ...(deployment.stackName
        ? []
        : ['The stack has no name yet, so the command says my-stack. Set one above the form.']),
      ...(needsBucket ? ['The template is over 51,200 bytes, so the command needs an S3 bucket.'] : []),
      ...valueWarnings(rendering),
      ...(deployment.withheld.length > 0 ? [`Left out, being NoEcho: ${deployment.withheld.join(', ')}.`] : []),
    ],
  };
}

export async function quickCreate(request: Request, templateUrl: string): Promise<Handout> {
  const rendering = await current(request);
  if (!/^https:\/\/\S+$/.test(templateUrl))
    throw new Error('Upload the patched template to S3, and enter its https:// address.');
  const deployment = deploymentOf(rendering, false);
  const text = quickCreateLink(deployment, templateUrl);
  if (text === undefined) throw new Error(`The console for ${deployment.region} has no public address.`);
  const withheld =
    deployment.withheld.length > 0
      ? [`A link never holds NoEcho values, so the console will ask for ${deployment.withheld.join(', ')}.`]
      : [];
  return { text, warnings: [...valueWarnings(rendering), ...withheld] };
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
  const { name } = request.recipe.template;
  return { text: createTwoFilesPatch(`a/${name}`, `b/${name}`, await originalText(request), text), warnings };
}

export async function convert(recipe: Recipe): Promise<Omit<Converted, 'findings'> & { problems: Problem[] }> {
  const { findings, ...converted } = await convertProject(recipe);
  return { ...converted, problems: problemsOf(findings, recipe) };
}
