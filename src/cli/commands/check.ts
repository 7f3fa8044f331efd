import { Command, Option } from 'commander';
import type { CheckAnswer } from '../../engine/index.ts';
import { once, repeated, TEMPLATE_HELP, withInputs } from '../inputs.ts';
import { loadAny, refuseUnknown, type LoadOptions } from '../load-project.ts';
import { reportAnswer, withReport, type ReportOptions } from '../report-formats.ts';

interface Options extends LoadOptions, ReportOptions {
  readonly against?: string;
  readonly base?: string;
  readonly failOn?: 'unchecked';
}

async function checked(path: string, options: Options): Promise<CheckAnswer> {
  const { against, failOn } = options;
  if (import.meta.env.PROD) (await import('../validator-thread.ts')).validatorThread.start();
  const { session, input } = await loadAny(path, options);
  if (input.project) refuseUnknown([input.project], input.selection);
  const catalog = against === undefined ? undefined : await (await import('../catalog.ts')).catalogProjects(against);
  const base =
    options.base === undefined || !input.project
      ? undefined
      : await (await import('../base.ts')).baseToCheck(path, options.base, options, input);
  return session.ask('checking').check(input, { catalog, failOn, base });
}

export const command = (): Command =>
  withReport(withInputs(new Command('check')))
    .description("report every problem: values, rules, functions, resources and the team's policies")
    .argument('<template>', TEMPLATE_HELP)
    .option('--policy <file>', 'Guard rules, or a folder of them; may be repeated', repeated)
    .option('--against <catalog-dir>', 'hold a handed-back project to its entry in this catalog', once)
    .option('--base <ref>', 'fail only on what is new since this branch left that one', once)
    .addOption(new Option('--fail-on <gate>', 'also exit 1 if anything was not checked').choices(['unchecked']))
    .action((path: string, options: Options) => reportAnswer('check', path, options, () => checked(path, options)));
