import { Command, Option } from 'commander';
import { exportView, printView, Renderer, sizeFindings, type OutputOptions } from '../../engine/index.ts';
import { withInputs, type InputOptions } from '../inputs.ts';
import { loadProject } from '../load-project.ts';
import { reportOrStop, UsageError } from '../report.ts';
import { print } from '../terminal.ts';

interface Options extends InputOptions, OutputOptions {
  readonly resolve?: boolean;
  readonly record?: boolean;
}

async function render(path: string, options: Options): Promise<void> {
  const { resolve = false, record = false, format, functions } = options;
  if (format === 'json' && functions === 'short')
    throw new UsageError('JSON has no short form of functions: leave out --functions short.');
  const { recipe, findings } = await loadProject(path, options);
  const renderer = new Renderer();
  const rendering = await (resolve
    ? renderer.render({ ...recipe, record }, { asCloudFormation: true })
    : renderer.patch({ ...recipe, record }));
  const output = { functions, format: format ?? (functions === 'short' ? 'yaml' : undefined) };
  const sizes = resolve ? sizeFindings(printView(rendering, 'patched', output) ?? '') : [];
  reportOrStop([...findings, ...rendering.findings, ...sizes], recipe.template.name);

  const result = exportView(renderer, rendering, resolve ? 'resolved' : 'patched', output);
  reportOrStop(result.findings, recipe.template.name);
  print(result.text ?? '');
}

export const command = (): Command =>
  withInputs(new Command('render'))
    .description('print the template with its patches applied')
    .argument('<template>', 'a YAML or JSON file, - for standard input, or a Proton bundle')
    .option('--resolve', 'put the values in: decide conditions and fold functions')
    .addOption(new Option('--format <format>', "(default: the template's own)").choices(['yaml', 'json']))
    .addOption(new Option('--functions <form>', '!Ref or Ref:').choices(['keep', 'short', 'long']).default('keep'))
    .option('--record', 'list the applied operations under Metadata')
    .action(render);
