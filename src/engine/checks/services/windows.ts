// The daily window for backups and the weekly one for maintenance, which databases and caches write alike.
import { from, matches } from './forms.ts';
import type { Rule } from './model.ts';

const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const DAY = 24 * 60;
const WEEK = 7 * DAY;

/** In minutes, of `03:00-04:00` or `sun:03:00-sun:04:00`. Either may run past the end of its period. */
function windowOf(text: string, period: number): { start: number; length: number } | undefined {
  const [start, end] = text
    .toLowerCase()
    .split('-')
    .map((time) => {
      const [, day = 'mon', hours, minutes] = /^(?:([a-z]{3}):)?(\d\d?):(\d\d)$/.exec(time) ?? [];
      return DAYS.includes(day) ? DAYS.indexOf(day) * DAY + Number(hours) * 60 + Number(minutes) : Number.NaN;
    });
  const length = ((end ?? Number.NaN) - (start ?? 0) + period) % period;
  return start === undefined || Number.isNaN(length) ? undefined : { start, length };
}

export const windowRules = (daily: string, leastMinutes: number, weekly = 'PreferredMaintenanceWindow'): Rule[] => [
  {
    on: daily,
    when(it) {
      const [backup, upkeep] = [windowOf(it.text(daily), DAY), windowOf(it.text(weekly), WEEK)];
      if (!backup || !upkeep) return false;
      const lead = (((upkeep.start - backup.start) % DAY) + DAY) % DAY;
      return lead < backup.length || DAY - lead < upkeep.length;
    },
    says: 'It cannot overlap the maintenance window.',
    source: 'api',
  },
  ...[daily, weekly].map((on): Rule => ({
    on,
    when: (it) => (windowOf(it.text(on), on === daily ? DAY : WEEK)?.length ?? leastMinutes) < leastMinutes,
    says: `A window lasts at least ${leastMinutes} minutes.`,
    source: 'api',
  })),
  ...from(
    'api',
    matches(daily, /^\d\d?:\d\d-\d\d?:\d\d$/, 'A daily window reads as 03:00-04:00'),
    matches(weekly, /^[a-z]{3}:\d\d?:\d\d-[a-z]{3}:\d\d?:\d\d$/i, 'A weekly window reads as sun:03:00-sun:04:00'),
  ),
];
