import { plural } from '../../engine/helpers.ts';
import type { Problem } from '../../engine/index.ts';

export type Tone = Problem['severity'] | 'success' | 'pending';

export interface Headline {
  readonly tone: Tone;
  readonly text: string;
}

interface Counted extends Headline {
  /** The start of the text: the problems alone. */
  readonly found: string;
}

const NOUNS = { error: 'error', warning: 'warning', info: 'note' } as const;
const SEVERITIES = ['error', 'warning', 'info'] as const;

/** "No problems" stands alone only once everything has been looked at. */
export function headlineOf(
  problems: readonly Pick<Problem, 'severity'>[],
  notChecked: number,
  isPending: boolean,
  accepted = 0,
): Counted {
  const counts = SEVERITIES.map((severity) => ({
    severity,
    count: problems.filter((one) => one.severity === severity).length,
  })).filter(({ count }) => count > 0);
  const gaps = notChecked > 0 ? `${notChecked} not checked` : '';
  const excused = accepted > 0 ? `${accepted} accepted` : '';
  const listed = counts.map(({ severity, count }) => plural(count, NOUNS[severity])).join(', ');
  const found = listed || (gaps ? 'Nothing found' : 'No problems');
  const worst = counts[0]?.severity;
  if (!worst && isPending) return { tone: 'pending', text: 'Checking…', found };
  const tone = gaps && worst !== 'error' ? 'warning' : (worst ?? 'success');
  return { tone, text: [found, excused, gaps].filter(Boolean).join('; '), found };
}
