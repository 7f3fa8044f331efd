// From the effects on one resource to its row in the forecast.
import { uniqueBy } from '../base/collections.ts';
import { describePath } from './describe.ts';
import type { Effect } from './effects.ts';
import { VERDICTS, type Flag, type Reason, type ResourceImpact } from './model.ts';
import { chainOf, isSurer } from './shift.ts';

export const worstFirst = <Item extends Pick<Reason, 'verdict' | 'certainty'>>(items: readonly Item[]): Item[] =>
  items.toSorted(
    (a, b) =>
      VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
      Number(isSurer(b.certainty, a.certainty)) - Number(isSurer(a.certainty, b.certainty)),
  );

export const reasonOf = ({ path, shift, verdict, risk, refusal, message, shown }: Effect): Reason => ({
  property: describePath(path),
  verdict,
  risk,
  refusal,
  certainty: shift.certainty,
  message,
  ...shown,
  causedBy: [...new Set(shift.origins.flatMap(({ by }) => by ?? []))],
  chain: chainOf(shift),
});

export function impactOf(
  subject: Pick<ResourceImpact, 'id' | 'name' | 'generatedBy' | 'type' | 'place'>,
  effects: readonly Effect[],
  flags: readonly Flag[],
): ResourceImpact {
  const reasons = worstFirst(effects.map(reasonOf));
  const { verdict = 'modify', certainty = 'certain' } = reasons[0] ?? {};
  return { ...subject, verdict, certainty, dataLoss: flags.some(({ code }) => code === 'data-loss'), reasons, flags };
}

/** The row with further reasons and flags, and the verdict that they come to. */
export function amended(
  impact: ResourceImpact,
  more: readonly Reason[],
  moreFlags: readonly Flag[] = [],
): ResourceImpact {
  const reasons = worstFirst(uniqueBy([...impact.reasons, ...more], ({ message, after }) => message + after));
  const flags = uniqueBy([...impact.flags, ...moreFlags], ({ message }) => message);
  const { verdict, certainty } = reasons[0] ?? impact;
  return { ...impact, verdict, certainty, reasons, flags, dataLoss: flags.some(({ code }) => code === 'data-loss') };
}

/** One row for each resource, worst first. In a stack set, one may go from an account and change in another. */
export function oneRowEach(impacts: readonly ResourceImpact[]): ResourceImpact[] {
  const rows = new Map<string, ResourceImpact>();
  for (const impact of impacts) {
    const known = rows.get(impact.id);
    rows.set(impact.id, known ? amended(known, impact.reasons, impact.flags) : impact);
  }
  return worstFirst([...rows.values()]);
}
