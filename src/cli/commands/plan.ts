import { Command } from 'commander';
import type { Exemption } from '../../engine/index.ts';
import { once, withInputs } from '../inputs.ts';
import { writeOutput } from '../output-folder.ts';
import { InputError, printJson, reportProblems, UsageError } from '../report.ts';
import { forLog, oneLine, print } from '../terminal.ts';
import { exemption, loadUpdate, pathsOf, withSides, type SideOptions } from '../update-sides.ts';

interface Options extends SideOptions {
  readonly out?: string;
  readonly json?: boolean;
  readonly allow?: readonly Exemption[];
}

async function plan(first: string, second: string | undefined, options: Options): Promise<void> {
  const { out, allow } = options;
  if (allow?.some(({ gate }) => gate !== 'data-loss'))
    throw new UsageError('A plan takes only --allow data-loss=GLOB.');
  const { session, input } = await loadUpdate(pathsOf(first, second, options), options);
  const answer = await session.ask('planning').plan(input, allow);
  if (out !== undefined) writeOutput(out, 'plan', new Map(answer.files.map(({ name, text }) => [name, text])));
  const where = out === undefined ? 'Give --out DIR to write the steps.' : `Start with README.md in ${oneLine(out)}.`;
  if (options.json) printJson(answer.json);
  else print(forLog(answer.steps.length > 0 ? `${answer.text}\n${where}\n` : answer.text));
  reportProblems(answer.problems);
  if (answer.unsolved.length > 0) throw new InputError([]);
}

export const command = (): Command =>
  withSides(withInputs(new Command('plan')))
    .description('write the steps that get an update through, and keep what is renamed or moved')
    .option('--out <dir>', 'the folder for the templates, the README and the script', once)
    .option('--json', 'print the plan as JSON')
    .option('--allow <data-loss=glob>', 'let the data of these resources go; may be repeated', exemption)
    .action(plan);
