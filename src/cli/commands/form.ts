import type { RJSFSchema, UiSchema } from '@rjsf/utils';
import { Command } from 'commander';
import { flatForm, FormReader, isError, Renderer, type Finding } from '../../engine/index.ts';
import { withInputs, type InputOptions } from '../inputs.ts';
import { loadProject } from '../load-project.ts';
import { printJson, report, reportOrStop } from '../report.ts';

/** The form is how one learns what is asked, so no value that is missing or wrong withholds it. */
const asRemarks = (findings: readonly Finding[]): Finding[] =>
  findings
    .filter(({ code }) => code !== 'missing-value')
    .map((finding) => (isError(finding) ? { ...finding, severity: 'warning' } : finding));

async function printForm(path: string, options: InputOptions): Promise<void> {
  const { recipe, findings } = await loadProject(path, options);
  const { source, patched, inputs, findings: patchFindings } = await new Renderer().patch(recipe);
  const file = recipe.template.name;
  const lacksValues =
    source.form && patchFindings.every((finding) => !isError(finding) || finding.code.endsWith('-value'));
  reportOrStop([...findings, ...(lacksValues ? asRemarks(patchFindings) : patchFindings)], file);

  const parameters = patched && new FormReader().read(patched.root, inputs.values);
  report(asRemarks(parameters?.findings ?? []), file);
  const form: { schema: RJSFSchema; uiSchema: UiSchema } | undefined = source.form
    ? flatForm(source, parameters?.form)
    : parameters?.form;
  printJson({ schema: form?.schema, uiSchema: form?.uiSchema });
}

export const command = (): Command =>
  withInputs(new Command('form'))
    .description('print the form as JSON Schema and uiSchema')
    .argument('<template>', 'a template, - for standard input, or a Proton bundle')
    .action(printForm);
