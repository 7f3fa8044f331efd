import { Command, Option } from 'commander';
import { isDeployment, isError, selectionsOf } from '../../engine/helpers.ts';
import { warning, type Input } from '../../engine/index.ts';
import { TEMPLATE_HELP, withInputs } from '../inputs.ts';
import { loadAny, refuseUnknown, type LoadOptions } from '../load-project.ts';
import { InputError, located, reportProblems, UsageError } from '../report.ts';
import { print } from '../terminal.ts';

interface Options extends LoadOptions {
  readonly shell: 'sh' | 'powershell';
}

/** Templates on their own are in no environment, so they leave no choice beside a deployment. */
function environmentOf({ project, selection }: Input): string | undefined {
  const left = new Set(selectionsOf(project, selection).map(({ environment }) => environment));
  const deployed = project.stacks.flatMap(({ environments }) =>
    environments.filter(isDeployment).map(({ name }) => name),
  );
  const names = [...left].filter((name) => left.size === 1 || deployed.includes(name));
  if (names.length > 1) throw new UsageError(`The project leaves a choice. Give --env (${names.join(', ')}).`);
  return names[0];
}

async function facts(path: string, options: Options): Promise<void> {
  const { session, input } = await loadAny(path, options);
  // The script is how facts that are broken get replaced.
  const problems = input.problems.filter(({ code }) => !code.startsWith('facts'));
  if (!input.project || problems.some(isError)) throw new InputError(input.problems);
  refuseUnknown([input.project], input.selection);
  const scope = { ...input, selection: { ...input.selection, environment: environmentOf(input) } };
  const script = await session.ask('facts').script(scope, options.shell === 'sh' ? 'posix' : 'powershell');
  if (typeof script === 'string') throw new UsageError(`${script} Give --stack.`);
  print(script.text);
  const warnings = script.warnings.map((message) => warning('facts', message));
  reportProblems([...problems, ...located(warnings, input.file)]);
}

export const command = (): Command =>
  withInputs(new Command('facts'))
    .description('print a script of read-only AWS CLI calls that gets the facts which a project needs')
    .argument('<path>', TEMPLATE_HELP)
    .addOption(new Option('--shell <shell>', 'the language of the script').choices(['sh', 'powershell']).default('sh'))
    .action(facts);
