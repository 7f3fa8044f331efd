// A service refuses an update in place that leads to what it would refuse at creation.
import type { Located } from '../query/site.ts';
import { describePath } from './describe.ts';
import { amended, worstFirst } from './impacts.ts';
import type { Reason, ResourceImpact } from './model.ts';
import type { Progress } from './progress.ts';

const isInPlace = ({ verdict, reasons }: ResourceImpact): boolean =>
  (verdict === 'modify' || verdict === 'interrupt') &&
  reasons.some(({ property, certainty }) => property.startsWith('Properties') && certainty === 'certain');

/** The deployed version did deploy, so a rule that it breaks too proves nothing of this resource. */
export async function withInvalidStates(
  impacts: readonly ResourceImpact[],
  progress: Progress,
  region: string,
): Promise<readonly ResourceImpact[]> {
  if (!impacts.some(isInPlace)) return impacts;
  const { faultsOf } = await import('../checks/services/check-services.ts');
  const errorsOf = (one: Located | undefined) =>
    one ? faultsOf(one, { region, known: [] }).filter(({ severity }) => severity === 'error') : [];
  function judged(impact: ResourceImpact): ResourceImpact {
    const faults = isInPlace(impact) ? errorsOf(progress.after.resources.get(impact.id)) : [];
    if (faults.length === 0 || errorsOf(progress.before.resources.get(impact.id)).length > 0) return impact;
    const reasons = faults.map(({ path, message }): Reason => {
      const property = describePath(path.slice(2));
      const cause = impact.reasons.find((one) => one.property.startsWith(property)) ?? impact.reasons[0];
      const { causedBy = [], chain = [] } = cause ?? {};
      return {
        property,
        verdict: 'refused',
        certainty: 'certain',
        refusal: { kind: 'needs' },
        message,
        causedBy,
        chain,
      };
    });
    return amended(impact, reasons);
  }
  return worstFirst(impacts.map(judged));
}
