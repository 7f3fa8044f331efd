// Two resources that hold what only one can, in one stack or in two.
import { remembered } from '../../base/remembered.ts';
import { nodeAt, type Path } from '../../document/tree/tree.ts';
import { rootOf } from '../../query/order.ts';
import { upFrom, type Guard, type Located, type Survey } from '../../query/site.ts';
import { resourcesIn } from '../../query/survey.ts';
import { shown } from '../../query/value.ts';
import { fieldsMaking } from '../../resolve/context.ts';
import { loadTypes } from '../../resource-types/catalog.ts';
import type { CheckInput, CheckReport, PathFinding } from '../model.ts';
import { HELD_TWICE_CODES } from '../validator-rules.ts';
import { areHeldApart, Holdings, type Holding } from './holdings.ts';

export const holdingsOf = async (resources: readonly Located[]): Promise<Holdings> =>
  new Holdings(resources, await loadTypes(resources.map(({ type }) => type)));

const ownHoldingsIn = remembered(({ own }: Survey) => holdingsOf([...own.values()]));

const guardsOf = ({ value }: Holding): readonly Guard[] => value.site.when;

const implies = (a: readonly Guard[], b: readonly Guard[]): boolean =>
  b.every((one) => a.some(({ key, value }) => key === one.key && value === one.value));

/** Under different undecided conditions, two holders are usually alternatives. */
export const clash = (a: Holding, b: Holding): boolean =>
  a.resource !== b.resource &&
  areHeldApart(a, b) === true &&
  (implies(guardsOf(a), guardsOf(b)) || implies(guardsOf(b), guardsOf(a)));

/** A value that another stack hands over is pointed at where this one takes it. */
function pathOf({ resource, value, property }: Holding): Path {
  const { scope, path: top } = resource.site;
  const own = [...upFrom(value.site)].find((site) => site.scope === scope && site.path[1] === top[1]);
  const written = [...top, ...(property ? ['Properties', ...property.split('.')] : ['Type'])];
  return nodeAt(scope.stack.resolution.root, written) ? written : (own?.path ?? top);
}

export function heldTwice(holding: Holding, other: Holding, otherName: string): PathFinding {
  const { claim, property, value, within } = holding;
  const parents = (claim.within?.match(/\S+/g) ?? []).filter((_, at) => within[at]?.text);
  const where = parents.length > 0 ? `, with the same ${parents.map((one) => /[\w.]*/.exec(one)).join(' and ')}` : '';
  const what = other.value.text === value.text ? 'it too' : shown(other.value, 80);
  const isSure = !claim.isDoubtful && guardsOf(holding).length + guardsOf(other).length === 0;
  const says =
    claim.says ?? (claim.isDoubtful ? 'As a rule, only one resource can have it.' : 'Only one resource can have it.');
  const nearby = [holding, other].filter((one) => one.value.site.scope === holding.resource.site.scope);
  return {
    severity: isSure ? 'error' : 'warning',
    code: 'held-twice',
    message: `${property || 'Type'} is ${shown(value, 80)}, and ${otherName} has ${what}${where}. ${says}`,
    path: pathOf(holding),
    fields: nearby.flatMap((one) => [one.value, ...one.within]).flatMap(({ site }) => fieldsMaking(site.node)),
  };
}

/** The first holder has it, and each later one is at fault. */
export function earlierRival(holdings: Holdings, holding: Holding): Holding | undefined {
  for (const other of holdings.rivalsOf(holding)) {
    if (other.resource === holding.resource) break;
    const isOneStack = rootOf(other.resource.site.scope) === rootOf(holding.resource.site.scope);
    if (isOneStack && clash(holding, other)) return other;
  }
  return undefined;
}

export async function checkClaims({ stack, survey, known }: CheckInput): Promise<CheckReport> {
  const holdings = await ownHoldingsIn(survey());
  const findings = resourcesIn(survey(), stack).flatMap((resource) => {
    const [first] = holdings.of(resource).flatMap((holding) => {
      const other = earlierRival(holdings, holding);
      return other ? [{ holding, other }] : [];
    });
    if (!first) return [];
    const { holding, other } = first;
    const ids = [resource, other.resource].flatMap(({ site }) => (site.scope.stack === stack ? site.key : []));
    const isTold = known.some(({ code, path }) => HELD_TWICE_CODES.has(code) && ids.includes(path[1]));
    return isTold && ids.length > 1 ? [] : heldTwice(holding, other, other.resource.id);
  });
  return { findings };
}
