// The words for a forecast that every report and the page share. All of it is plain text.
import { countsOf } from '../base/collections.ts';
import { countedGaps } from '../findings/codes/not-checked.ts';
import { plural } from '../base/text.ts';
import {
  VERDICTS,
  type Author,
  type Forecast,
  type Link,
  type ResourceImpact,
  type Risk,
  type Verdict,
} from './model.ts';
import type { ParameterChange, UpgradedOperation } from './upgrade/model.ts';

export const VERDICT_LABELS: Readonly<Record<Verdict, string>> = {
  refused: 'refused',
  remove: 'removed',
  replace: 'replaced',
  conditional: 'may be replaced',
  interrupt: 'interrupted',
  modify: 'modified',
  add: 'added',
};

const RISK_LABELS: Readonly<Record<Risk, string>> = {
  refused: 'may be refused',
  remove: 'may be removed',
  replace: 'may be replaced',
};

export function labelOf({ verdict, reasons: [worst] }: Pick<ResourceImpact, 'verdict' | 'reasons'>): string {
  return worst?.risk ? RISK_LABELS[worst.risk] : VERDICT_LABELS[verdict];
}

export const AUTHOR_LABELS: Readonly<Record<Author, string>> = {
  template: 'the template',
  patch: 'a patch',
  value: 'a value',
};

export const FATE_LABELS: Readonly<Record<UpgradedOperation['fate'], string>> = {
  'no-longer-applies': 'no longer applies',
  overwrites: 'overwrites a change',
  redundant: 'redundant',
  applies: 'still applies',
};

export const parameterChangeText = ({ changes }: ParameterChange): string =>
  changes.map(({ key, before = 'none', after = 'none' }) => `${key} ${before} → ${after}`).join('; ');

const NOUNS: Partial<Record<Link['kind'], string>> = {
  field: 'field ',
  parameter: 'parameter ',
  condition: 'condition ',
  mapping: 'mapping ',
  patch: 'patch: ',
  output: 'output ',
  import: 'import ',
  tag: 'tag ',
};

export const linkText = ({ kind, name, detail }: Link): string => `${NOUNS[kind] ?? ''}${name} ${detail}`.trim();

const GAPS: Parameters<typeof countedGaps>[1] = {
  policy: (count) => plural(count, 'policy document'),
  values: (count) => plural(count, 'unknown value'),
  broken: (count) => `${plural(count, 'stack')} with errors`,
};

const ASSUMED: Readonly<Record<Forecast['assumed'][number], string>> = {
  code: 'the code behind local paths is unchanged',
  values: 'the deployed values are the same as the new ones',
  'first-values': "a template's first values are those that are deployed",
  secrets: 'NoEcho values are unchanged',
  characters: 'characters outside ASCII are unchanged',
};

/** The decision on one line, ending in what it does not cover. */
export function decisionOf(forecasts: readonly Forecast[]): string {
  const resources = VERDICTS.flatMap((verdict) =>
    forecasts.flatMap((forecast) => forecast.resources.filter((impact) => impact.verdict === verdict)),
  );
  const sum = (count: (forecast: Forecast) => number): number => forecasts.reduce((all, one) => all + count(one), 0);
  const counts = Array.from(countsOf(resources.map(labelOf)), ([label, count]) => `${count} ${label}`);
  const losses = resources.filter(({ dataLoss }) => dataLoss).length;
  const gains = sum(({ access }) => new Set(access.gained.map(({ resource }) => resource)).size);
  const anew = forecasts.filter(({ isNewStack }) => isNewStack).length;
  const doubts = sum(({ access }) => new Set(access.mayChange.map(({ resource }) => resource)).size);
  const exports = sum(({ flags }) => flags.length);
  const notChecked = forecasts.flatMap((forecast) => forecast.notChecked);
  const gaps = countedGaps(notChecked, GAPS);
  const assumed = new Set(forecasts.flatMap((forecast) => forecast.assumed.map((kind) => ASSUMED[kind])));
  const nothing = forecasts.some(({ isCompared }) => isCompared) ? 'No resource changes.' : 'There is no forecast.';
  return [
    counts.length > 0 ? `${[...counts, `${sum(({ unchanged }) => unchanged)} unchanged`].join(', ')}.` : nothing,
    anew > 0 && `${anew === 1 ? 'A stack is' : `${anew} stacks are`} made anew, and the old left behind.`,
    losses > 0 && `Data is at risk in ${plural(losses, 'resource')}.`,
    gains > 0 && `Access is gained in ${plural(gains, 'resource')}.`,
    doubts > 0 && `${plural(doubts, 'resource')} may change access.`,
    exports > 0 && `${plural(exports, 'export')} changed or removed.`,
    gaps.length > 0 && `Not checked: ${gaps.join('; ')}.`,
    assumed.size > 0 && `Assumed: ${[...assumed].join('; ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What concerns no single resource. */
export const remarksOf = ({ flags, notChecked, notes }: Forecast): string[] => [
  ...flags.map(({ message }) => message),
  ...notChecked.map(({ id, reason }) => `Not checked: ${id}. ${reason}`),
  ...notes,
];
