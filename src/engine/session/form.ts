// The form of one stack, as JSON Schema and uiSchema.
import { isError, type Finding } from '../findings/problem.ts';
import type { Selection } from '../model/project.ts';
import { FormReader } from '../parameters/form.ts';
import { withLocks } from '../project/locks.ts';
import { recipeOf, stackIn } from '../project/select.ts';
import { flatForm } from '../sources/flat-form.ts';
import { placed, type Answer, type Input } from './input.ts';
import type { Session } from './session.ts';

const ABOUT_A_VALUE: readonly Finding['code'][] = ['missing-value', 'invalid-value'];

/** The form is how one learns what is asked, so no value that is missing or wrong withholds it. */
const asRemarks = (findings: readonly Finding[]): Finding[] =>
  findings
    .filter(({ code }) => code !== 'missing-value')
    .map((finding) => (isError(finding) ? { ...finding, severity: 'warning' } : finding));

export async function form(session: Session, input: Input<Selection>): Promise<Answer<object>> {
  const { project, selection } = input;
  const recipe = recipeOf(project, selection);
  const rendering = await session.renderer.rendererOf(selection).patch(recipe, { readFile: session.host.readFile });
  const { source, patched, inputs, findings } = rendering;
  const lacksValues = source.form && findings.filter(isError).every(({ code }) => ABOUT_A_VALUE.includes(code));
  const problems = [...input.problems, ...placed(lacksValues ? asRemarks(findings) : findings, rendering)];
  if (problems.some(isError)) return { problems };

  const { previous, origins } = recipe.environment;
  const parameters = patched && new FormReader().read(patched.root, inputs.values, previous, origins);
  const whole = source.form ? flatForm(source, parameters?.form) : parameters?.form;
  return {
    result: whole ? withLocks(whole, stackIn(project, selection.stack)) : {},
    problems: [...problems, ...placed(asRemarks(parameters?.findings ?? []), rendering)],
  };
}
