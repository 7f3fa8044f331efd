// The values of a rendered stack, as every export takes them, and what must be said about them.
import { picked } from '../base/records.ts';
import { own } from '../document/tree/plain.ts';
import { error, isError, warning, type Finding } from '../findings/problem.ts';
import { excerpt } from '../base/text.ts';
import { missingFields } from '../parameters/about-field.ts';
import type { Carries } from '../parameters/files/model.ts';
import type { Deployment } from '../parameters/files/write.ts';
import type { Field } from '../parameters/model.ts';
import type { StackInputs, Values } from '../model/environment.ts';
import { settingFindings, tagRefusal } from '../parameters/stack-settings.ts';
import type { Rendering } from '../pipeline/render.ts';
import { baseName } from '../sources/kind.ts';

/** What an export gives. With an error among the findings it is refused, and the text is empty. */
export interface Exported {
  readonly text: string;
  readonly findings: readonly Finding[];
}

export const exported = (findings: readonly Finding[], write: () => string): Exported => ({
  text: findings.some(isError) ? '' : write(),
  findings,
});

/** One finding about all of `names`, or none if there are none. */
export const naming = (names: readonly string[], finding: (list: string) => Finding): Finding[] =>
  names.length > 0 ? [finding(names.map((name) => excerpt(name)).join(', '))] : [];

/** What the user has to do beside deploying, if it is needed. */
export const step = (isNeeded: unknown, message: string): Finding[] =>
  isNeeded ? [warning('deploy-step', message)] : [];

export const withheldFindings = (names: readonly string[]): Finding[] =>
  naming(names, (list) => warning('secret-left-out', `Left out, being NoEcho: ${list}.`));

const idsOf = (fields: readonly Field[]): string[] => fields.map(({ id }) => id);

function previousFindings(kept: readonly Field[], carries: Carries): Finding[] {
  if (carries.previous === 'said' || carries.previous === 'omitted')
    return naming(idsOf(kept), (list) =>
      warning(
        'uses-previous',
        `These keep their deployed value, so this can update a stack but not create one: ${list}.`,
      ),
    );
  const message =
    'This format cannot say that a parameter keeps its deployed value. Choose another, or give a value to';
  return naming(idsOf(kept), (list) => error('cannot-export', `${message} ${list}.`));
}

export const resetRefusal = (names: readonly string[]): Finding[] =>
  naming(names, (list) =>
    error(
      'cannot-export',
      `Left out of this format, a NoEcho value is reset to its default: ${list}. Include NoEcho values (--include-secrets), or choose another format.`,
    ),
  );

type Treatment = 'written' | 'kept' | 'withheld' | 'reset' | 'defaulted';

/** No export gives a secret its default in place of a value that someone chose, here or in the deployed stack. */
function treatmentOf(
  field: Field,
  { values, previous = [] }: StackInputs,
  carries: Carries,
  withSecrets: boolean,
): Treatment {
  const entered = own(values, field.id);
  if (field.noEcho && carries.previous === 'creates') return 'withheld';
  if (entered === undefined && previous.includes(field.id)) return 'kept';
  if (!field.noEcho || (withSecrets && entered !== undefined)) return 'written';
  if (field.default === undefined || carries.previous === 'omitted') return 'withheld';
  if (entered === undefined || entered === field.default) return 'defaulted';
  return carries.previous === 'said' ? 'kept' : 'reset';
}

function tagFindings(tags: Values, carries: Carries): Finding[] {
  const entries = Object.entries(tags);
  if (!carries.tags && entries.length > 0)
    return [warning('tags-left-out', "This format has no place for the stack's tags.")];
  return entries.flatMap(([key, value]) => {
    const refusal = tagRefusal(key, value);
    return refusal ? [warning('tags-left-out', `The tag ${excerpt(key)} is left out. ${refusal}`)] : [];
  });
}

/** Defaults are written out, because `deploy` gives an omitted parameter its previous value instead. */
export function deploymentOf(
  { form, inputs, recipe: { environment, template } }: Rendering,
  carries: Carries,
  withSecrets: boolean,
): { deployment: Deployment; findings: Finding[] } {
  const { name, stackName, tags = {}, stackPolicy } = environment;
  const fields = form?.fields ?? [];
  const entered = (field: Field): string | undefined => own(inputs.values, field.id);
  const previous = [...(inputs.previous ?? []), ...((carries.previous === 'said' && environment.withheld) || [])];
  const treated = (...wanted: Treatment[]): Field[] =>
    fields.filter((field) => wanted.includes(treatmentOf(field, { ...inputs, previous }, carries, withSecrets)));
  const isDeferred = ({ id }: Field): boolean => own(inputs.deferred ?? {}, id) !== undefined;
  const kept = treated('kept').filter((field) => !isDeferred(field));
  const deferred = naming(idsOf(treated('kept').filter(isDeferred)), (list) =>
    error('cannot-export', `Another tool fills these in as it deploys. To export, give a value to ${list}.`),
  );
  const written = withSecrets ? treated('written', 'defaulted') : treated('written');
  const values = written.flatMap((field) => {
    const text = entered(field) ?? field.default;
    return text === undefined ? [] : [[field.id, text] as const];
  });
  const emptySecrets = written.filter((field) => field.noEcho && entered(field) === '' && field.default !== '');
  return {
    deployment: {
      name,
      region: inputs.region,
      stackName,
      stackPolicy,
      templateFile: baseName(template.name),
      values: Object.fromEntries(values),
      previous: idsOf(kept),
      numbers: idsOf(fields.filter(({ type }) => type === 'Number')),
      tags: picked(tags, (key, value) => !tagRefusal(key, value)),
    },
    findings: [
      ...settingFindings(environment, carries.settings).map((finding): Finding => ({ ...finding, severity: 'error' })),
      ...previousFindings(kept, carries),
      ...deferred,
      ...naming(idsOf(emptySecrets), (list) => warning('empty-secret', `These NoEcho values are empty: ${list}.`)),
      ...resetRefusal(idsOf(treated('reset'))),
      ...withheldFindings(idsOf([...treated('withheld'), ...kept.filter((field) => entered(field) !== undefined)])),
      ...naming(idsOf(treated('defaulted')), (list) =>
        warning(
          'secret-left-out',
          `These NoEcho parameters take their default, even in a stack that has another value: ${list}.`,
        ),
      ),
      ...tagFindings(tags, carries),
      ...step(
        stackPolicy && !carries.stackPolicy,
        'This has no place for the stack policy. Set it with "aws cloudformation set-stack-policy".',
      ),
    ],
  };
}

const ABOUT_VALUES: ReadonlySet<Finding['code']> = new Set(['invalid-value', 'invalid-default', 'rule']);

/** What is wrong with the values themselves, for a place that does not show the problems beside the export. */
export function valueFindings({ findings }: Rendering): Finding[] {
  const doubts = findings.filter((finding) =>
    ABOUT_VALUES.has(finding.code)
      ? finding.severity !== 'info'
      : isError(finding) && finding.code !== 'missing-value' && finding.fields?.length,
  );
  return [
    ...naming([...new Set(missingFields(findings))], (list) =>
      warning('missing-value', `These still need a value: ${list}.`),
    ),
    ...doubts,
  ];
}
