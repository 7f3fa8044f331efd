import { Command, Option } from 'commander';
import {
  Forecaster,
  forecastText,
  isAtLeast,
  isError,
  linkText,
  Renderer,
  VERDICT_LABELS,
  VERDICTS,
  type Forecast,
  type Verdict,
} from '../../engine/index.ts';
import { withChildren } from '../children.ts';
import { withInputs, type InputOptions } from '../inputs.ts';
import { loadProject } from '../load-project.ts';
import { failure, formatProblem, InputError, printJson, reportOrStop, UsageError } from '../report.ts';
import { print, printError } from '../terminal.ts';

interface Options extends InputOptions {
  readonly beforeParams?: string;
  readonly json?: boolean;
  readonly failOn?: Verdict;
}

function jsonOf({ resources, flags, stacks, notes }: Forecast): unknown {
  const entries = resources.map(({ id, type, verdict, dataLoss, reasons, flags: own }) => [
    id,
    {
      verdict,
      dataLoss,
      type,
      reasons: reasons.map(({ chain, ...reason }) => ({ ...reason, chain: chain.map(linkText) })),
      flags: own,
    },
  ]);
  const notChecked = stacks.flatMap(({ id, notChecked: reason }) => (reason ? { id, reason } : []));
  return { resources: Object.fromEntries(entries) as unknown, flags, notChecked, notes };
}

async function impact(beforePath: string, afterPath: string, options: Options): Promise<void> {
  const { beforeParams } = options;
  if ([beforePath, afterPath, beforeParams, options.params].filter((path) => path === '-').length > 1)
    throw new UsageError('Only one file can come from standard input.');
  const after = await loadProject(afterPath, options);
  const { region, account, stackName, instance, pipeline, mapping } = options;
  const before = await loadProject(beforePath, {
    params: beforeParams,
    region,
    account,
    stackName,
    instance: beforeParams && instance,
    pipeline,
    mapping,
  });
  // Both are the same stack, so what one side knows of its place holds for the other.
  const [old, next] = [before.recipe.environment, after.recipe.environment];
  const place = {
    region: next.region === 'us-east-1' && !region ? old.region : next.region,
    account: next.account || old.account,
    stackName: next.stackName || old.stackName,
  };
  const hasValues = options.params !== undefined || beforeParams === undefined;
  const environment = { ...next, ...place, assumed: hasValues ? next.assumed : { ...old.assumed, ...next.assumed } };
  const { findings } = await new Renderer().render({ ...after.recipe, environment }, { asCloudFormation: true });
  const blocking = findings.filter(({ code }) => code === 'invalid-value' || code === 'missing-value');
  reportOrStop([...before.findings, ...after.findings, ...blocking], after.recipe.template.name);

  const { forecast, graph } = await new Forecaster().forecast(
    await withChildren(
      beforeParams === undefined
        ? { ...before.recipe, environment, environments: after.recipe.environments }
        : { ...before.recipe, environment: { ...old, ...place, assumed: { ...next.assumed, ...old.assumed } } },
    ),
    await withChildren({ ...after.recipe, environment }),
  );
  printError(forecast.problems.map((problem) => `${formatProblem(problem)}\n`).join(''));
  if (graph && options.json) printJson(jsonOf(forecast));
  else if (graph) print(forecastText(forecast));
  if (forecast.problems.some(isError)) throw new InputError([], afterPath);
  const { failOn } = options;
  const worst = failOn && forecast.resources.find(({ verdict }) => isAtLeast(verdict, failOn));
  if (worst)
    throw failure(
      `${worst.id}: ${VERDICT_LABELS[worst.verdict]}, and --fail-on is ${failOn}.`,
      after.recipe.template.name,
    );
}

export const command = (): Command =>
  withInputs(new Command('impact'))
    .description('forecast what updating a stack would replace, interrupt or delete')
    .argument('<before>', 'the deployed template, or the output of get-template')
    .argument('<after>', 'the new template, to which the inputs apply')
    .option(
      '--before-params <file>',
      'the deployed values, such as the output of describe-stacks (default: the same values)',
    )
    .option('--json', 'print the forecast as JSON')
    .addOption(
      new Option('--fail-on <verdict>', 'exit 1 on this verdict or a worse one; worst first').choices(VERDICTS),
    )
    .action(impact);
