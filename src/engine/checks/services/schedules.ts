// The cron() and rate() of AWS's schedules, which many services share.
import { plural } from '../../base/text.ts';
import { about, type Fact } from './forms.ts';

const CRON_FIELDS = [
  ['minute', 0, 59],
  ['hour', 0, 23],
  ['day of the month', 1, 31],
  ['month', 1, 12],
  ['day of the week', 1, 7],
] as const;

/** `lengths` are the numbers of fields that the service takes. A seventh is the second, and comes first. */
function cronFault(text: string, lengths: readonly number[]): string | undefined {
  const written = /^cron\((.*)\)$/i.exec(text)?.[1]?.trim().split(/\s+/);
  if (!written) return undefined;
  if (!lengths.includes(written.length)) return `It has ${written.length} fields.`;
  // Where a service takes seconds, six fields may start with them or end with the year.
  const starts = lengths.includes(7) && written.length > 5 ? (written.length === 7 ? [1] : [0, 1]) : [0];
  const faults = starts.map((start) => {
    const fields = written.slice(start);
    if ((fields[2] === '?') === (fields[4] === '?')) return 'Exactly one of its two days has to be "?".';
    const stray = CRON_FIELDS.find(([, least, most], at) =>
      fields[at]
        ?.split(',')
        .some(
          (part) =>
            /^\d+(?:-\d+)?$/.test(part) && part.split('-').some((one) => Number(one) < least || Number(one) > most),
        ),
    );
    return stray && `The ${stray[0]} runs from ${stray[1]} to ${stray[2]}.`;
  });
  return faults.includes(undefined) ? undefined : faults[0];
}

export const cron = (names: string, lengths = [6]): Fact[] =>
  about(
    names,
    (it, on) => cronFault(it.text(on), lengths),
    'A schedule reads cron(minute hour day month weekday year)',
  );

const MINUTES: Readonly<Record<string, number>> = { m: 1, h: 60, d: 1440 };

export const slowerThan = (names: string, minutes: number): Fact[] =>
  about(
    names,
    (it, on) => {
      const [, number, unit = ''] = /^rate\((\d+) *([mhd])/.exec(it.text(on)) ?? [];
      return Number(number) * (MINUTES[unit] ?? Number.NaN) < minutes;
    },
    `A rate is at least ${plural(minutes, 'minute')}`,
  );

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** Only a name with a slash is judged, since each service has short forms of its own. */
export const timeZone = (names: string): Fact[] =>
  about(names, (it, on) => it.text(on).includes('/') && !isTimeZone(it.text(on)), 'There is no such time zone');
