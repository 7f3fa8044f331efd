import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { EXPORT_FORMATS } from '../../engine/helpers.ts';
import type { ExportFormat } from '../../engine/index.ts';
import { displayName } from '../files.ts';
import { TEMPLATE_HELP, withInputs, type InputOptions } from '../inputs.ts';
import { loadChosen } from '../load-project.ts';
import { repositoryOf } from '../repository.ts';
import { resultOf } from '../report.ts';
import { print } from '../terminal.ts';

interface Options extends InputOptions {
  readonly to: ExportFormat;
  readonly includeSecrets?: boolean;
}

/** As Git sync wants it. Outside a repository, and in an archive, the name stays as it was given. */
function pathInRepository(name: string): string {
  const root = existsSync(name) ? repositoryOf(name) : undefined;
  return root === undefined ? name : displayName(relative(root, resolve(name)));
}

async function params(path: string, options: Options): Promise<void> {
  const { session, input } = await loadChosen(path, options);
  const { to, includeSecrets = false } = options;
  const { template = path } = input.project.stacks.find(({ id }) => id === input.selection.stack) ?? {};
  const templateFile = path === '-' ? 'template.yaml' : pathInRepository(template);
  print(resultOf(await session.ask('exporting').checkedValues(input, to, includeSecrets, templateFile)));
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
