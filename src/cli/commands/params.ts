import { Command, Option } from 'commander';
import {
  EXPORT_FORMATS,
  exportValues,
  findingsAboutValues,
  withMissingAsErrors,
  type ExportFormat,
} from '../../engine/index.ts';
import { TEMPLATE_HELP, withInputs, type InputOptions } from '../inputs.ts';
import { renderChosen } from '../load-project.ts';
import { reportOrStop } from '../report.ts';
import { print } from '../terminal.ts';

interface Options extends InputOptions {
  readonly to: ExportFormat;
  readonly includeSecrets?: boolean;
}

async function params(path: string, options: Options): Promise<void> {
  const { rendering, findings } = await renderChosen(path, options);
  reportOrStop([...findings, ...withMissingAsErrors(findingsAboutValues(rendering, options.to))], rendering);
  const exported = await exportValues(
    rendering,
    options.to,
    options.includeSecrets ?? false,
    path === '-' ? 'template.yaml' : rendering.recipe.template.name,
  );
  reportOrStop(exported.findings, rendering);
  print(exported.text);
}

export const command = (): Command =>
  withInputs(new Command('params'))
    .description('print the values, checked, in the format of a deploy tool')
    .argument('<template>', TEMPLATE_HELP)
    .addOption(
      new Option('--to <format>', 'the format to print').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
    )
    .option('--include-secrets', 'print NoEcho values too')
    .action(params);
