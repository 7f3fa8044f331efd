import { Command } from 'commander';
import {
  flatForm,
  FormReader,
  isError,
  recipeOf,
  Renderer,
  stackIn,
  withLocks,
  type Finding,
} from '../../engine/index.ts';
import { TEMPLATE_HELP, withInputs, type InputOptions } from '../inputs.ts';
import { chosenIn, loadStacks } from '../load-project.ts';
import { printJson, report, reportOrStop } from '../report.ts';

const ABOUT_A_VALUE: readonly Finding['code'][] = ['missing-value', 'invalid-value'];

/** The form is how one learns what is asked, so no value that is missing or wrong withholds it. */
const asRemarks = (findings: readonly Finding[]): Finding[] =>
  findings
    .filter(({ code }) => code !== 'missing-value')
    .map((finding) => (isError(finding) ? { ...finding, severity: 'warning' } : finding));

async function printForm(path: string, options: InputOptions): Promise<void> {
  const loaded = await loadStacks(path, options);
  const { project, findings, readFile } = loaded;
  const selection = chosenIn(loaded);
  const recipe = recipeOf(project, selection);
  const rendering = await new Renderer().patch(recipe, { readFile });
  const { source, patched, inputs, findings: own } = rendering;
  const lacksValues = source.form && own.filter(isError).every(({ code }) => ABOUT_A_VALUE.includes(code));
  reportOrStop([...findings, ...(lacksValues ? asRemarks(own) : own)], rendering);

  const { previous, origins } = recipe.environment;
  const parameters = patched && new FormReader().read(patched.root, inputs.values, previous, origins);
  report(asRemarks(parameters?.findings ?? []), rendering);
  const form = source.form ? flatForm(source, parameters?.form) : parameters?.form;
  printJson(form ? withLocks(form, stackIn(project, selection.stack)) : {});
}

export const command = (): Command =>
  withInputs(new Command('form'))
    .description('print the form as JSON Schema and uiSchema')
    .argument('<template>', TEMPLATE_HELP)
    .action(printForm);
