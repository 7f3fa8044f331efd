import { Command } from 'commander';
import {
  checkHeadline,
  checkJson,
  checkProject,
  checkReport,
  isError,
  locate,
  mergedGaps,
  scopeText,
  startValidator,
  withoutScope,
  type ProjectCheck,
} from '../../engine/index.ts';
import { once, repeated, TEMPLATE_HELP, withInputs } from '../inputs.ts';
import { loadStacks, type LoadOptions } from '../load-project.ts';
import { formatOf, printReport, withReport, type ReportOptions } from '../report-formats.ts';
import { InputError, printJson, problemsOfFailure, reportProblems } from '../report.ts';
import { coloured, oneLine, print, progress } from '../terminal.ts';

interface Options extends LoadOptions, ReportOptions {
  readonly against?: string;
}

interface Checked {
  readonly result: ProjectCheck;
  readonly isProject: boolean;
  readonly file: string;
}

async function checked(path: string, options: Options): Promise<Checked> {
  const { against } = options;
  startValidator();
  const { project, narrowed, readFile, findings, isProject, file } = await loadStacks(path, options);
  const { selections, problems, notChecked } = await checkProject(project, {
    narrowed,
    readFile,
    runPolicies: async (job) => (await import('../policy-runner.ts')).runPolicies(job),
    catalog: against === undefined ? undefined : await (await import('../catalog.ts')).catalogProjects(against),
    onProgress: (done, total, { stack, environment }) => progress(done, total, `Checking ${stack} in ${environment}`),
  });
  const result = {
    selections,
    problems: [...findings.map((finding) => locate(finding, file)), ...(isProject ? problems : withoutScope(problems))],
    notChecked: isProject ? notChecked : withoutScope(notChecked),
  };
  return { result, isProject, file };
}

/** Input that cannot be read is a problem like any other, so that every format can say so. */
function unread(thrown: unknown, path: string): Checked {
  const problems = problemsOfFailure(thrown);
  if (!problems) throw thrown;
  const gap = { code: 'broken', id: path, reason: 'The input has errors, so no resource was checked.' } as const;
  return { result: { selections: [], problems, notChecked: [gap] }, isProject: false, file: path };
}

function printText(result: ProjectCheck): void {
  const { problems, notChecked } = result;
  const isClean = notChecked.length === 0 && problems.every(({ severity }) => severity === 'info');
  const tone = problems.some(isError) ? 'error' : isClean ? 'passed' : 'warning';
  print(`${coloured('stdout', tone, checkHeadline(result))}\n`);
  reportProblems(problems);
  for (const gap of mergedGaps(notChecked))
    print(`${oneLine(`Not checked: ${gap.id}. ${gap.reason}${scopeText(gap) && ` (${scopeText(gap)})`}`)}\n`);
}

async function check(path: string, options: Options): Promise<void> {
  const format = formatOf(options);
  const { result, isProject, file } = await checked(path, options).catch((thrown: unknown) => unread(thrown, path));
  if (format === 'text') printText(result);
  else if (format === 'json') printJson(checkJson(result, isProject));
  else await printReport(format, checkReport(result), file);
  if (result.problems.some(isError)) throw new InputError([], file);
}

export const command = (): Command =>
  withReport(withInputs(new Command('check')))
    .description("report every problem: values, rules, functions, resources and the team's policies")
    .argument('<template>', TEMPLATE_HELP)
    .option('--policy <file>', 'Guard rules, or a folder of them; may be repeated', repeated)
    .option('--against <catalog-dir>', 'hold a handed-back project to its entry in this catalog', once)
    .action(check);
