// The forecast as text for a terminal.
import type { Forecast, Reason, ResourceImpact, StackForecast } from './model.ts';
import { decisionOf, linkText, remarksOf, VERDICT_LABELS } from './words.ts';

export { linkText, VERDICT_LABELS };
export const summaryOf = (forecast: Forecast): string => decisionOf([forecast]);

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

export const projectForecastText = (stacks: readonly StackForecast[]): string =>
  [
    `${decisionOf(stacks.map(({ forecast }) => forecast))}\n`,
    ...stacks.map(({ stack, environment, forecast }) => `${stack} in ${environment}: ${forecastText(forecast)}`),
  ].join('\n');
