// The forecast in words.
import { VERDICTS, type Forecast, type Link, type Reason, type ResourceImpact, type Verdict } from './model.ts';

export const VERDICT_LABELS: Readonly<Record<Verdict, string>> = {
  refused: 'refused',
  remove: 'removed',
  replace: 'replaced',
  conditional: 'may be replaced',
  interrupt: 'interrupted',
  modify: 'modified',
  add: 'added',
};

export function summaryOf({ resources, unchanged }: Forecast): string {
  if (resources.length === 0) return 'No resource changes.';
  const counts = VERDICTS.flatMap((verdict) => {
    const { length } = resources.filter((resource) => resource.verdict === verdict);
    return length > 0 ? `${length} ${VERDICT_LABELS[verdict]}` : [];
  });
  const losses = resources.filter(({ dataLoss }) => dataLoss).length;
  return `${[...counts, `${unchanged} unchanged`].join(', ')}.${losses > 0 ? ` Data is at risk in ${losses}.` : ''}`;
}

const NOUNS: Partial<Record<Link['kind'], string>> = {
  field: 'field ',
  parameter: 'parameter ',
  condition: 'condition ',
  mapping: 'mapping ',
  patch: 'patch: ',
  output: 'output ',
};

export const linkText = ({ kind, name, detail }: Link): string => `${NOUNS[kind] ?? ''}${name} ${detail}`.trim();

const MAX_LINKS = 10;

function reasonLines(
  { message, before, after, chain }: Reason,
  code: (text: string) => string,
  plain: (text: string) => string,
): string[] {
  const values =
    before === undefined && after === undefined
      ? []
      : [`${before === undefined ? 'none' : code(before)} → ${after === undefined ? 'none' : code(after)}`];
  const cause = chain.length > 0 ? [`Cause: ${plain(chain.slice(0, MAX_LINKS).map(linkText).join(' ← '))}`] : [];
  return [plain(message), ...values, ...cause];
}

const remarksOf = ({ flags, stacks, notes }: Forecast): string[] => [
  ...flags.map(({ message }) => message),
  ...stacks.flatMap(({ id, notChecked }) => (notChecked ? `The nested stack ${id} is not checked. ${notChecked}` : [])),
  ...notes,
];

const DISCLAIMER = 'This is a forecast from the templates, not a change set.';
const same = (text: string): string => text;

export function forecastText(forecast: Forecast): string {
  const block = ({ id, type, verdict, reasons, flags }: ResourceImpact): string =>
    [
      `${verdict.padEnd(12)}${id} (${type})`,
      ...reasons.flatMap((reason) =>
        reasonLines(reason, same, same).map((line, index) => (index > 0 ? '      ' : '    ') + line),
      ),
      ...flags.map(({ message }) => `    ! ${message}`),
    ].join('\n');
  return `${[summaryOf(forecast), ...forecast.resources.map(block), ...remarksOf(forecast), DISCLAIMER].join('\n\n')}\n`.replaceAll(
    /[^\P{Cc}\n]/gu,
    ' ',
  );
}

const escaped = (text: string): string => text.replaceAll(/[\\`*_[\]<>|#~&@]/g, '\\$&').replaceAll(/\s+/g, ' ');

function codeSpan(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text.replaceAll(/\s/g, ' ')}\``;
}

export function forecastMarkdown(forecast: Forecast): string {
  const item = ({ id, type, verdict, reasons, flags }: ResourceImpact): string =>
    [
      `- **${escaped(id)}** (${escaped(type)}): ${VERDICT_LABELS[verdict]}`,
      ...flags.map(({ message }) => `  - **Note:** ${escaped(message)}`),
      ...reasons.flatMap((reason) =>
        reasonLines(reason, codeSpan, escaped).map((line, index) => `${index > 0 ? '    ' : '  '}- ${line}`),
      ),
    ].join('\n');
  const parts = [
    '### Update forecast',
    summaryOf(forecast),
    forecast.resources.map(item).join('\n'),
    ...remarksOf(forecast).map(escaped),
    `_${DISCLAIMER}_`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
