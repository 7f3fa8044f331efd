import { Command } from 'commander';
import { withInputs, type InputOptions } from '../inputs.ts';
import { loadChosen } from '../load-project.ts';
import { writeOutput } from '../output-folder.ts';
import { resultOf } from '../report.ts';
import { print } from '../terminal.ts';

async function convert(path: string, options: InputOptions & { readonly out?: string }): Promise<void> {
  const { session, input } = await loadChosen(path, options);
  const files = resultOf(await session.ask('exporting').convertedFiles(input));
  const root = input.project.stacks.find(({ id }) => id === input.selection.stack)?.template ?? input.file;
  if (options.out === undefined) print(files[0]?.text ?? '');
  else writeOutput(options.out, 'convert', new Map(files.map(({ name, text }) => [name, text])), { root });
}

export const command = (): Command =>
  withInputs(new Command('convert'))
    .description('print a Proton bundle as a plain template with Parameters')
    .argument('<bundle>', 'a folder, a .zip, a .tar.gz, a lone Jinja template, or a project with one')
    .option('--out <dir>', 'write the template, a parameter file per instance and the report there instead')
    .action(convert);
