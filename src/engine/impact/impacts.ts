// From the effects on one resource to its row in the forecast.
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

const reasonOf = ({ path, shift, verdict, risk, message, shown }: Effect): Reason => ({
  property: describePath(path),
  verdict,
  risk,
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
