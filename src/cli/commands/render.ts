import { Command, Option } from 'commander';
import {
  exportTemplates,
  exportView,
  printView,
  recipeOf,
  Renderer,
  sizeFindings,
  type Finding,
  type OutputOptions,
  type Rendering,
} from '../../engine/index.ts';
import { TEMPLATE_HELP, withInputs } from '../inputs.ts';
import { chosenIn, loadStacks, renderChosen, type LoadOptions } from '../load-project.ts';
import { reportOrStop, UsageError } from '../report.ts';
import { print } from '../terminal.ts';

interface Options extends LoadOptions, OutputOptions {
  readonly resolve?: boolean;
  readonly out?: string;
}

async function renderingOf(
  path: string,
  options: Options,
  renderer: Renderer,
): Promise<{ rendering: Rendering; findings: readonly Finding[] }> {
  const withSwitchedOff = options.out !== undefined;
  if (options.resolve) return renderChosen(path, options, withSwitchedOff);
  const loaded = await loadStacks(path, options);
  const recipe = recipeOf(loaded.project, chosenIn(loaded));
  const rendering = await renderer.patch(recipe, { readFile: loaded.readFile, withSwitchedOff });
  return { rendering, findings: loaded.findings };
}

async function render(path: string, options: Options): Promise<void> {
  const { resolve, format, functions, flatten, out } = options;
  if (format === 'json' && functions === 'short')
    throw new UsageError('JSON has no short form of functions: leave out --functions short.');
  const renderer = new Renderer();
  const { rendering, findings } = await renderingOf(path, options, renderer);
  const view = resolve ? 'resolved' : 'patched';
  const output = { functions, flatten, format: format ?? (functions === 'short' ? 'yaml' : undefined) };
  const sizes = resolve ? sizeFindings(printView(rendering, 'patched', output) ?? '') : [];
  reportOrStop([...findings, ...rendering.findings, ...sizes], rendering);

  if (out === undefined) {
    const result = exportView(renderer, rendering, view, output);
    reportOrStop(result.findings, rendering);
    return print(result.text ?? '');
  }
  const result = exportTemplates(renderer, rendering, view, output);
  reportOrStop(result.findings, rendering);
  const { writeTemplates } = await import('../write-templates.ts');
  writeTemplates(out, rendering, result.files);
}

export const command = (): Command =>
  withInputs(new Command('render'))
    .description('print the template with its patches applied')
    .argument('<template>', TEMPLATE_HELP)
    .option('--resolve', 'put the values in: decide conditions and fold functions')
    .addOption(new Option('--format <format>', "(default: the template's own)").choices(['yaml', 'json']))
    .addOption(new Option('--functions <form>', '!Ref or Ref:').choices(['keep', 'short', 'long']).default('keep'))
    .option('--flatten', "write out YAML's aliases and merge keys, which CloudFormation does not take")
    .option('--record', 'list the applied operations under Metadata')
    .option('--out <dir>', 'write the template and its nested templates there, at their relative paths')
    .action(render);
