import type { Scoped } from '../../model/merged.ts';
import type { Selection } from '../../model/project.ts';
import type { Problem, Severity } from '../../findings/problem.ts';
import type { HeldForecast } from '../../impact/approvals.ts';
import type { GateFailure } from '../../impact/gates.ts';
import { isAtLeast, VERDICTS, type Forecast, type Reason, type ResourceImpact } from '../../impact/model.ts';
import { FATE_LABELS, labelOf, linkText, parameterChangeText, VERDICT_LABELS } from '../../impact/words.ts';
import { grantText, settingText } from '../../review/text.ts';
import { acceptedTable, gapAnnotations, gapTable, placeText, problemAnnotations, problemTable } from './check.ts';
import type { Annotation, Cell, Report, Table } from './model.ts';
import { GRANT_COLUMNS, grantRow } from './review.ts';

/** Without a stack and an environment, where nobody named them. */
type GatedForecast = Scoped<Omit<HeldForecast, keyof Selection>>;

interface Answered extends Pick<Report, 'decision' | 'toAccept'> {
  readonly stacks: readonly HeldForecast[];
  readonly isProject: boolean;
  /** Those of the inputs and of the forecasts together. */
  readonly problems: readonly Scoped<Problem>[];
}

const scopeOf = ({ stack, environment }: GatedForecast): string =>
  stack === undefined ? '' : `${stack} in ${environment}`;

const causeOf = ({ chain }: Reason): string => chain.slice(0, 5).map(linkText).join(' ← ');

function valuesOf({ before, after, diff }: Reason): Cell {
  return diff ?? (before === undefined && after === undefined ? '' : `${before ?? 'none'} → ${after ?? 'none'}`);
}

const reasonsOf = ({ flags, reasons }: ResourceImpact): string[] =>
  [...flags, ...reasons].map(({ message }) => message);

function parameterRows({ parameters, values }: Forecast): Cell[][] {
  return [
    ...(values ?? []).map(({ name, message }) => [name, message]),
    ...(parameters?.removed ?? []).map((name) => [name, 'removed']),
    ...(parameters?.changed ?? []).map((change) => [change.name, parameterChangeText(change)]),
    ...(parameters?.added ?? []).map((name) => [name, 'added']),
  ];
}

function severityOf({ id, verdict, dataLoss }: ResourceImpact, failures: readonly GateFailure[]): Severity {
  if (failures.some((failure) => failure.id === id)) return 'error';
  return dataLoss || isAtLeast(verdict, 'interrupt') ? 'warning' : 'info';
}

function annotationsOf(one: GatedForecast): Annotation[] {
  const { forecast, failures = [], stack = '', environment = '' } = one;
  const scoped = (message: string): string => (stack ? `${message} (${scopeOf(one)})` : message);
  const changes = forecast.resources.map((impact) => ({
    rule: impact.verdict,
    ruleTitle: `A resource is ${VERDICT_LABELS[impact.verdict]}`,
    severity: severityOf(impact, failures),
    message: scoped([`${impact.name}: ${labelOf(impact)}.`, ...reasonsOf(impact)].join(' ')),
    place: impact.place,
    identity: [stack, environment, impact.id],
  }));
  const opened = [
    ...forecast.access.gained.map((grant) => ({ ...grant, text: grantText(grant) })),
    ...forecast.access.mayChange.map((setting) => ({ ...setting, text: `May change access. ${settingText(setting)}` })),
  ];
  const gains = opened.map(({ resource, text, place }) => ({
    rule: 'access',
    ruleTitle: 'Access is gained, or may change',
    severity: failures.some(({ gate, id }) => gate === 'access' && id === resource) ? 'error' : 'warning',
    message: scoped(`${resource}: ${text}`),
    place,
    identity: [stack, environment, resource, text],
  })) satisfies Annotation[];
  const exports = forecast.flags.map(({ code, id = '', message }) => ({
    rule: code,
    ruleTitle: 'An export changes or goes',
    severity: failures.some((failure) => failure.id === id) ? 'error' : 'warning',
    message: scoped(message),
    place: undefined,
    identity: [stack, environment, id],
  })) satisfies Annotation[];
  return [...changes, ...gains, ...exports];
}

export function impactReport({ stacks, isProject, problems, decision, toAccept }: Answered): Report {
  const all = stacks.map((one): GatedForecast =>
    isProject ? one : { ...one, stack: undefined, environment: undefined },
  );
  const table = (title: string, columns: string[], rowsOf: (one: GatedForecast) => Cell[][], folded = true): Table => ({
    title,
    columns: ['Stack', ...columns],
    rows: all.flatMap((one) => rowsOf(one).map((row) => [scopeOf(one), ...row])),
    folded,
  });
  const impacts = VERDICTS.flatMap((verdict) =>
    all.flatMap((one) =>
      one.forecast.resources.flatMap((impact) =>
        impact.verdict === verdict ? { scope: scopeOf(one), ...impact } : [],
      ),
    ),
  );
  const changes = (title: string, isGrave: boolean): Table => ({
    title,
    columns: ['Verdict', 'Stack', 'Resource', 'Type', 'Why'],
    rows: impacts
      .filter(({ verdict }) => isAtLeast(verdict, 'interrupt') === isGrave)
      .map((impact) => [labelOf(impact), impact.scope, impact.name, impact.type, reasonsOf(impact)]),
    folded: !isGrave,
  });
  const gaps = all.flatMap(({ stack, environment, forecast }) =>
    (forecast.notChecked ?? []).map((gap) => ({ ...gap, stack, environment })),
  );
  return {
    command: 'impact',
    decision,
    toAccept,
    tables: [
      problemTable('Errors', problems, 'error'),
      changes('Changes that need care', true),
      gapTable(gaps),
      acceptedTable(all.flatMap(({ accepted }) => accepted)),
      table('Exports', ['Change'], ({ forecast }) => forecast.flags.map(({ message }) => [message]), false),
      table('Failed gates', ['Reason'], ({ failures = [] }) => failures.map(({ message }) => [message])),
      table('Access gained', GRANT_COLUMNS, ({ forecast }) => forecast.access?.gained.map(grantRow) ?? [], false),
      table(
        'May change access',
        ['Resource', 'Property', 'Before', 'After', 'Note'],
        ({ forecast }) =>
          forecast.access.mayChange.map(({ resource, type, property, before = '', after = '', note = '' }) => [
            resource,
            property || type,
            before,
            after,
            note,
          ]),
        false,
      ),
      table('Patches to look at', ['Operation', 'State', 'Why', 'Place'], ({ forecast: { operations } }) =>
        operations
          .filter(({ fate }) => fate !== 'applies')
          .map(({ title, fate, message, place }) => [title, FATE_LABELS[fate], message ?? '', placeText(place)]),
      ),
      changes('Other changes', false),
      table('Parameters', ['Parameter', 'Change'], ({ forecast }) => parameterRows(forecast)),
      problemTable('Warnings', problems, 'warning'),
      table('Assumptions', ['Note'], ({ forecast }) => forecast.notes.map((note) => [note])),
      table('Access lost', GRANT_COLUMNS, ({ forecast }) => forecast.access?.lost.map(grantRow) ?? []),
      {
        title: 'Changed values',
        columns: ['Stack', 'Resource', 'Property', 'Change', 'Cause'],
        rows: impacts.flatMap(({ scope, name, reasons }) =>
          reasons
            .filter(({ property }) => property !== '')
            .map((reason) => [scope, name, reason.property, valuesOf(reason), causeOf(reason)]),
        ),
        folded: true,
      },
    ],
    annotations: [...problemAnnotations(problems), ...all.flatMap(annotationsOf), ...gapAnnotations(gaps)],
  };
}
