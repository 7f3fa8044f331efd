// A check as a gate: without what the project accepts, and without what its base had already.
import {
  acceptableProblem,
  expiryNotes,
  itemsToAccept,
  noteOn,
  siftedProblems,
  unusedNotes,
} from '../checks/project/accept.ts';
import { checkFails, type ProjectCheck } from '../checks/project/model.ts';
import { CONCERN_CODES } from '../findings/codes/concerns.ts';
import { GAP_CODES } from '../findings/codes/not-checked.ts';
import { locate } from '../findings/locate.ts';
import { info, isError, warning, type Problem } from '../findings/problem.ts';
import { acceptableGap, holdsIn, lineOf, sifted, type Accepted } from '../model/accepting.ts';
import { keyOf, type Selection } from '../model/project.ts';
import { selectionsOf } from '../project/select.ts';
import { reviewStack } from '../review/on-demand.ts';
import { withoutAccepted } from '../review/project.ts';
import type { Base, Side } from './base.ts';
import type { Input } from './input.ts';
import type { Outline } from './outline.ts';

export interface Found extends ProjectCheck {
  /** One for each stack that was checked. */
  readonly outlines: readonly Outline[];
}

type CheckAll = (side: Side, selections: readonly Selection[]) => Promise<Found>;

/** An item may be for the review, so it matches nothing only if the review has no use for it either. */
async function notesOnUnused({ session, input: { project } }: Side, accepted: readonly Accepted[]): Promise<Problem[]> {
  const used = new Set(accepted.flatMap(({ by }) => by));
  const items = (project.accept ?? []).filter(({ code }) => code !== undefined);
  const ofReview = items.filter(({ code = '' }) => [...CONCERN_CODES, ...Object.keys(GAP_CODES)].includes(code));
  const reviewed: Accepted[] = [];
  for (const selection of selectionsOf(project)) {
    if (!ofReview.some((item) => !used.has(item) && holdsIn(item, selection))) continue;
    const stack = (await session.renderer.render(project, selection))[0]?.rendering.stack;
    for (const one of (stack && withoutAccepted(await reviewStack(stack), ofReview, selection).accepted) ?? []) {
      reviewed.push(one);
      for (const item of one.by) used.add(item);
    }
  }
  return unusedNotes(items, [...accepted, ...reviewed]);
}

async function withoutAcceptedIn(side: Side, found: Found): Promise<Found> {
  const { project, hasProjectFile } = side.input;
  const problems = siftedProblems(found.problems, project);
  const gaps = sifted(found.notChecked, project.accept, acceptableGap);
  const accepted = [...problems.accepted, ...gaps.accepted];
  const isWhole = found.selections.length === selectionsOf(project).length;
  // They point into the project file, which a workspace does not keep. The page marks its items in a list of their own.
  const notes = hasProjectFile
    ? [...expiryNotes(project.accept), ...(isWhole ? await notesOnUnused(side, accepted) : [])]
    : [];
  return { ...found, problems: [...problems.kept, ...notes], notChecked: gaps.kept, accepted };
}

const allOf = ({ input }: Side): Selection[] => selectionsOf(input.project, input.selection);

async function againstBase(now: Side, base: Base, checkAll: CheckAll): Promise<Found> {
  const { name } = base;
  const nothing = { name, isSame: false, untouched: [], problems: [], notChecked: [] };
  if (!base.session || !base.input?.project) {
    const found = await withoutAcceptedIn(now, await checkAll(now, allOf(now)));
    const cause = base.input?.problems.find(isError)?.message;
    const note = base.input
      ? warning('input', `This cannot be opened at ${name}, so every problem counts as new. ${cause ?? ''}`.trim())
      : info('input', `${name} does not have this path, so every problem counts as new.`);
    return { ...found, problems: [...found.problems, locate(note, now.input.file)], base: nothing };
  }
  const { followingMoves, isSameAs, reachedBy, sideOf } = await import('./base.ts');
  const { formerSelection, sinceBase } = await import('../checks/project/since-base.ts');
  const [old, after] = [await sideOf(base.session, base.input), await sideOf(now.session, now.input)];
  const before = { ...old, input: { ...followingMoves(old.input, after.input, base), selection: {} } };
  const reached = await reachedBy(before, after);
  const isReached = (one: Selection): boolean => reached.has(keyOf(one));
  const found = await withoutAcceptedIn(after, await checkAll(after, allOf(after).filter(isReached)));
  // The base is only asked about the stacks that have something to excuse.
  const wanted = new Set(
    found.selections
      .filter((one) =>
        [...found.problems, ...found.notChecked].some((item) => !after.input.isProject || keyOf(item) === keyOf(one)),
      )
      .map((one) => keyOf(formerSelection(before.input.project, one))),
  );
  const had = await checkAll(
    before,
    allOf(before).filter((one) => wanted.has(keyOf(one))),
  );
  const { old: excused, ...fresh } = sinceBase(
    { ...had, project: before.input.project },
    { ...found, project: after.input.project },
    after.input.problems,
  );
  const untouched = allOf(after).filter((one) => !isReached(one));
  const isSame = isSameAs(before.input, after.input) && !fresh.problems.some((one) => isError(one) && one.choice);
  return { ...found, ...fresh, base: { name, isSame, untouched, ...excused } };
}

export async function gated(
  side: Side,
  checkAll: CheckAll,
  failOn: ProjectCheck['failOn'],
  base?: Base,
): Promise<Found> {
  const found = base
    ? await againstBase(side, base, checkAll)
    : await withoutAcceptedIn(side, await checkAll(side, allOf(side)));
  const { project, isProject } = side.input;
  const fails = (part: Partial<ProjectCheck>): boolean =>
    checkFails({ ...found, problems: [], notChecked: [], failOn, ...part });
  // A stack that could not be checked is to be mended or excluded. No line is offered that would hide it.
  const stopped = new Set(
    found.notChecked.filter(({ code }) => ['broken', 'crashed', 'limit'].includes(code)).map(keyOf),
  );
  const isOffered = (item: Partial<Selection>): boolean =>
    isProject && item.stack !== undefined && !stopped.has(keyOf(item));
  const failing = [
    ...found.problems
      .filter((one) => isOffered(one) && fails({ problems: [one] }))
      .map((one) => acceptableProblem(one, project)),
    ...found.notChecked.filter((gap) => isOffered(gap) && fails({ notChecked: [gap] })).map(acceptableGap),
  ];
  return { ...found, toAccept: itemsToAccept(failing, project).map(lineOf) };
}

/** Whoever hands a project back writes its `accept` and its history too, so neither counts against a catalog. */
export function ungated({ project, file }: Input, found: Found, base?: Base): Found {
  const [first] = project.accept?.filter(({ code }) => code !== undefined) ?? [];
  const notes = [
    first && noteOn(first, info('accept-unused', 'With --against, no item of accept counts.')),
    base && locate(info('input', 'With --against, every problem counts, however old it is.'), file),
  ];
  return { ...found, problems: [...found.problems, ...notes.filter((note) => note !== undefined)] };
}
