// A value that nobody gave is an error only in a deployment. A template on its own is still waiting for it.
import { excerpt, plural } from '../base/text.ts';
import { own } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import { nodeAt, type Node } from '../document/tree/tree.ts';
import { isError, type Finding } from '../findings/problem.ts';
import { isDeployment } from '../model/deployment.ts';
import type { Rendering } from '../pipeline/rendering.ts';
import { withoutGuesses } from '../sources/stand-ins.ts';

const isMissing = ({ code }: Finding): boolean => code === 'missing-value';

export const withMissingAsErrors = (findings: readonly Finding[]): Finding[] =>
  findings.map((finding) => (isMissing(finding) ? { ...finding, severity: 'error' } : finding));

/** A list of empty items is blank too. */
export const isBlank = (text: string | undefined): boolean => text !== undefined && /^[\s,]*$/.test(text);

/** One note in place of a warning for each. The form still finds them all in its `fields`. */
function unknownsNote(missing: readonly Finding[]): Finding[] {
  const fields = [...new Set(missing.flatMap((finding) => finding.fields ?? []))];
  const are = fields.length === 1 ? 'needs a value, and is' : 'need a value, and are';
  const message = `${plural(fields.length, 'field')} ${are} taken as unknown: ${excerpt(fields.join(', '), 200)}.`;
  return missing.slice(0, 1).map(({ code, span }) => ({ severity: 'info', code, message, span, fields }));
}

/** As in `%BUCKET%`, `<your-vpc>` or `vpc-xxxxxxxx`: a build or a person is meant to replace it. */
const PLACEHOLDER =
  /%[A-Z][A-Z_]+%|__[A-Z][A-Z_]+__|<[A-Za-z][\w -]+>|-x{4,}\b|(?:REPLACE|CHANGE)[_-]?(?:ME|THIS|WITH)/;

/** The resolved value that it is about. A whole resource, or all its properties, is none. */
function valueOf({ subject }: Finding, { stacks }: Rendering): Node | undefined {
  const stack = stacks.find(({ prefix }) => prefix === subject?.stack);
  const node = subject && nodeAt(stack?.resolution.root, subject.path);
  return node?.kind === 'scalar' || (subject?.path.length ?? 0) > 3 ? node : undefined;
}

const isAboutPlaceholder = (finding: Finding, rendering: Rendering): boolean =>
  finding.code !== 'unknown-property' &&
  finding.code !== 'policy' &&
  PLACEHOLDER.test(textOf(valueOf(finding, rendering)) ?? '');

/** Whether filling in the form may mend it, because it comes of a value that nobody has given yet. */
export function waitsForInput(finding: Finding, rendering: Rendering): boolean {
  const { form, inputs } = rendering;
  const { code, fields = [] } = finding;
  const isUntouched = (id: string): boolean => own(inputs.values, id) === undefined && !inputs.previous?.includes(id);
  const isLeftBlank = (id: string): boolean =>
    isUntouched(id) && isBlank(form?.fields.find((one) => one.id === id)?.default);
  if (code === 'rule') return fields.length > 0 && fields.every(isUntouched);
  if (code === 'invalid-default' || code === 'invalid-parameter') return false;
  return (
    isMissing(finding) ||
    fields.some(isLeftBlank) ||
    (finding.origin !== 'user' && isAboutPlaceholder(finding, rendering))
  );
}

export const restsOnAssumedRegion = ({ readsRegion }: Finding, { recipe }: Rendering): boolean =>
  readsRegion === true && recipe.environment.region === '';

/** Each finding as grave as it is for this stack, which may be a deployment or not. */
export function judged(
  findings: readonly Finding[],
  rendering: Rendering,
  isDeployed = isDeployment(rendering.recipe.environment),
): Finding[] {
  const assumption = `No region is given, so ${rendering.inputs.region} is assumed.`;
  const sure = withoutGuesses(findings, rendering, (one) => valueOf(one, rendering)).map((one): Finding =>
    isError(one) && restsOnAssumedRegion(one, rendering)
      ? { ...one, severity: 'warning', message: `${one.message} ${assumption}` }
      : one,
  );
  if (isDeployed) return withMissingAsErrors(sure);
  // A source's input that stops its template from being made has more to say than a note could.
  const isUnknown = (finding: Finding): boolean => isMissing(finding) && !isError(finding) && Boolean(finding.fields);
  return [
    ...sure
      .filter((finding) => !isUnknown(finding))
      .map((one): Finding => (isError(one) && waitsForInput(one, rendering) ? { ...one, severity: 'warning' } : one)),
    ...unknownsNote(sure.filter(isUnknown)),
  ];
}
