import { Command } from 'commander';
import {
  checkResources,
  error,
  isError,
  locate,
  printView,
  Renderer,
  sizeFindings,
  spanIn,
  UnreadableFileError,
  warning,
  type Finding,
} from '../../engine/index.ts';
import { withInputs, type InputOptions } from '../inputs.ts';
import { loadProject } from '../load-project.ts';
import { InputError, printJson, report, withMissingAsErrors } from '../report.ts';

async function findingsOf(
  path: string,
  options: InputOptions,
): Promise<{ findings: readonly Finding[]; file: string }> {
  try {
    const { recipe, findings } = await loadProject(path, options);
    const rendering = await new Renderer().render(recipe, { asCloudFormation: true });
    const resources = await checkResources(rendering, true).catch(async (thrown: Error) => [
      ...(await checkResources(rendering, false)),
      warning('validator', `AWS's validator could not run: ${thrown.message}`),
    ]);
    const sizes = sizeFindings(printView(rendering, 'patched') ?? '');
    return {
      findings: [...findings, ...withMissingAsErrors(rendering.findings), ...resources, ...sizes],
      file: recipe.template.name,
    };
  } catch (thrown) {
    if (thrown instanceof UnreadableFileError)
      return {
        findings: [error('unreadable-file', thrown.message, spanIn({ name: thrown.file, text: '' }))],
        file: path,
      };
    if (thrown instanceof InputError) return { findings: thrown.findings, file: thrown.file };
    throw thrown;
  }
}

async function check(path: string, options: InputOptions & { readonly json?: boolean }): Promise<void> {
  const { findings, file } = await findingsOf(path, options);
  if (options.json) {
    const problems = findings.map((finding) => locate(finding, file));
    const rows = problems.map(({ severity, code, message, file: name, range: { line, column } }) => ({
      severity,
      code,
      message,
      file: name,
      line,
      column,
    }));
    printJson({ problems: [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()] });
  } else report(findings, file);
  if (findings.some(isError)) throw new InputError([], file);
}

export const command = (): Command =>
  withInputs(new Command('check'))
    .description("report every problem: values, rules, functions, and resources against AWS's schemas")
    .argument('<template>', 'a template, - for standard input, or a Proton bundle')
    .option('--json', 'print the problems as JSON')
    .action(check);
