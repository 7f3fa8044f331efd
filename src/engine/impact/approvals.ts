// An update and `accept`: which items count for it, and what they lift.
import { uniqueBy } from '../base/collections.ts';
import { noteOn, siftedProblems } from '../checks/project/accept.ts';
import { info, type Problem } from '../findings/problem.ts';
import { identityOfAcceptance, isExpired, type Acceptance } from '../model/acceptance.ts';
import { acceptableGap, holdsIn, sifted, type Acceptable, type Accepted } from '../model/accepting.ts';
import type { Project, Selection } from '../model/project.ts';
import type { Baseline } from '../pipeline/baseline.ts';
import { gateFailures, type Exemption, type Gate, type GateFailure } from './gates.ts';
import type { ForecastGap, StackForecast } from './model.ts';

/** A later last day does not make an old approval one of this change. Another reason does. */
const identityOf = (item: Acceptance): string =>
  identityOfAcceptance({
    ...item,
    reason: item.reason.trim().replaceAll(/\s+/g, ' '),
    until: undefined,
    always: false,
  });

/** The items with a gate that count. Without a baseline, nothing says which of them this change adds. */
export function approvalsIn(
  { accept = [] }: Project,
  baseline: Baseline | undefined,
): { approvals: Acceptance[]; notes: Problem[] } {
  const before = baseline?.kind === 'project' ? baseline.project.accept : undefined;
  const old = baseline && (before ?? []).map(identityOf);
  const [approvals, notes] = [new Array<Acceptance>(), new Array<Problem>()];
  const why = old
    ? 'This approval came with an earlier change, so it accepts nothing now. Delete it.'
    : 'The old side has no project file to compare with, so an item with a gate counts only with "always: true".';
  for (const item of accept.filter((one) => one.gate && !isExpired(one))) {
    const at = old?.indexOf(identityOf(item));
    if (at !== undefined && at >= 0) old?.splice(at, 1);
    if (item.always || at === -1) approvals.push(item);
    else notes.push(noteOn(item, info('accept-unused', why)));
  }
  return { approvals, notes };
}

/** The other gaps of a forecast arise from a change, or may hide one. */
const UNREAD_PARTS = new Set<ForecastGap['code']>([
  'template',
  'nested-stack',
  'macro',
  'include',
  'sam',
  'resource-type',
]);

const isLeftAlone = ({ change, code }: ForecastGap): boolean => !change && UNREAD_PARTS.has(code);

const acceptableFailure = (failure: GateFailure, { stack, environment }: Selection): Acceptable => ({
  kind: 'gate',
  code: failure.narrowest ?? failure.gate,
  resources: [failure.id],
  message: failure.text,
  stack,
  environment,
});

/** What to accept for these to pass. A part that is unread and left alone is accepted for good, by its code. */
export function toLift(failures: readonly GateFailure[], one: StackForecast): Acceptable[] {
  const { forecast, stack, environment } = one;
  const isBroken = forecast.notChecked.some(({ code }) => code === 'broken');
  const broadly = new Set(failures.filter(({ narrowest }) => narrowest === 'risk').map(({ id }) => id));
  return failures.flatMap((failure) => {
    const { id, narrowest } = failure;
    if (isBroken || !narrowest || (broadly.has(id) && narrowest !== 'risk')) return [];
    const gaps = narrowest === 'unchecked' ? forecast.notChecked.filter((gap) => gap.id === id) : [];
    return gaps.length > 0 && gaps.every(isLeftAlone)
      ? gaps.map((gap) => acceptableGap({ ...gap, stack, environment }))
      : acceptableFailure(failure, one);
  });
}

export interface Gating {
  readonly failOn: readonly Gate[];
  readonly allow?: readonly Exemption[] | undefined;
  readonly approvals: readonly Acceptance[];
}

function heldToGates(
  one: StackForecast,
  { failOn: gates, allow = [], approvals }: Gating,
): { failures: GateFailure[]; accepted: Accepted[] } {
  const standing = (items: readonly Acceptance[]): GateFailure[] =>
    gateFailures(one.forecast, gates, [...allow, ...items.map(({ gate, resource = '' }) => ({ gate, resource }))]);
  const own = approvals.filter((item) => holdsIn(item, one));
  const leftBy = (items: readonly Acceptance[]) => new Set(standing(items).map(({ message }) => message));
  const [left, alone, without] = [
    leftBy(own),
    own.map((item) => leftBy([item])),
    own.map((item) => leftBy(own.filter((other) => other !== item))),
  ];
  const accepted = standing([]).flatMap((failure): Accepted[] => {
    const [first, ...rest] = left.has(failure.message)
      ? []
      : own.filter((_, at) => !alone[at]?.has(failure.message) || without[at]?.has(failure.message));
    return first
      ? [{ ...acceptableFailure(failure, one), code: first.gate ?? failure.gate, by: [first, ...rest] }]
      : [];
  });
  // One item may lift several objections to one resource, such as its removal and the loss of its data.
  const distinct = uniqueBy(accepted, ({ code, resources }) => JSON.stringify([code, resources]));
  const merged = distinct.map((last): Accepted => {
    const alike = accepted.filter(({ code, resources }) => code === last.code && resources[0] === last.resources[0]);
    return { ...last, by: [last.by[0], ...alike.flatMap(({ by }) => by)] };
  });
  return { failures: standing(own), accepted: merged };
}

export interface HeldForecast extends StackForecast {
  /** Absent when no gate is set. */
  readonly failures: readonly GateFailure[] | undefined;
  readonly accepted: readonly Accepted[];
}

/** The forecast without what the project accepts, and with what does not pass the gates, if there are any. */
export function held(given: StackForecast, project: Project, gating: Gating | undefined): HeldForecast {
  const { isCompared, problems: all, notChecked } = given.forecast;
  const gaps = sifted(notChecked, project.accept, (gap) => (isLeftAlone(gap) ? acceptableGap(gap) : undefined), given);
  // Without its errors, an update that could not be compared would look like one that changes nothing.
  // Gates stop it all the same.
  const problems = isCompared || gating ? siftedProblems(all, project, given) : { kept: all, accepted: [] };
  const one = { ...given, forecast: { ...given.forecast, notChecked: gaps.kept, problems: problems.kept } };
  const { failures, accepted = [] } = gating ? heldToGates(one, gating) : {};
  return { ...one, failures, accepted: [...accepted, ...problems.accepted, ...gaps.accepted] };
}
