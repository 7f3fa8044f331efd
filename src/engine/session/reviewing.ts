// What the stacks create, and what that can do.
import { judged } from '../checks/on-its-own.ts';
import { expiryNotes, siftedProblems, unusedNotes } from '../checks/project/accept.ts';
import { CONCERN_CODES } from '../findings/codes/concerns.ts';
import { isError, type Problem } from '../findings/problem.ts';
import type { Scoped } from '../model/merged.ts';
import { ProjectRenderer } from '../pipeline/project-renderer.ts';
import { withoutTemplate, type Rendering } from '../pipeline/rendering.ts';
import { selectionsOf, stackIn, unpairedIn } from '../project/select.ts';
import type { Review } from '../review/model.ts';
import { reviewStack, summarizeActions } from '../review/on-demand.ts';
import { combinedReview, withoutAccepted, type StackReview } from '../review/project.ts';
import { reviewHeadline } from '../review/text.ts';
import { eachRendered, inputOf, placed, type Decided, type Scope } from './input.ts';
import type { Request } from './request.ts';
import type { Session } from './session.ts';

export const actions = (_: Session, names: readonly string[]) => summarizeActions(names);

export interface ReviewAnswer extends Decided<'review'> {
  readonly stacks: readonly StackReview[];
  /** That of the only stack, or else of all together. Absent where the only stack has no template to review. */
  readonly whole?: Review | undefined;
}

const unreviewed = ({ source }: Rendering): Review => ({
  resources: [],
  imports: [],
  exports: [],
  capabilities: [],
  grants: [],
  concerns: [],
  settings: [],
  notChecked: [
    {
      code: 'broken',
      id: 'Resources',
      reason: source.notChecked?.[0]?.reason ?? 'It or a patch has an error, so nothing was reviewed.',
    },
  ],
});

/** Every stack that the scope leaves. One with errors is reviewed as far as it goes. Lesser problems are left to the check. */
export async function review(session: Pick<Session, 'renderer' | 'host'>, scope: Scope): Promise<ReviewAnswer> {
  const input = inputOf(scope);
  const { project } = input;
  const selections = selectionsOf(project, input.selection);
  const isOne = selections.length === 1;
  const file = isOne ? stackIn(project, selections[0]?.stack).template : input.file;
  const stacks: StackReview[] = [];
  const problems: Scoped<Problem>[] = input.problems.filter(isError);
  for await (const { stack, environment, rendering } of eachRendered(session, project, selections, 'Reviewing')) {
    const findings = judged(rendering.findings, rendering);
    const root = rendering.failed ? undefined : rendering.stack;
    if (!root && isOne) {
      const causes = [...input.problems, ...placed([...findings, ...withoutTemplate(rendering)], rendering)];
      return { command: 'review', decision: 'Nothing was reviewed.', fails: true, file, stacks, problems: causes };
    }
    const where = { stack, environment };
    const { kept, accepted } = siftedProblems(placed(findings.filter(isError), rendering), project, where);
    for (const problem of kept) problems.push(isOne ? problem : { ...problem, ...where });
    const all = root ? await reviewStack(root) : unreviewed(rendering);
    const notChecked = [...all.notChecked, ...unpairedIn(project, stack)];
    const result = withoutAccepted({ ...all, notChecked }, project.accept, where);
    stacks.push({ ...where, review: { ...result, accepted: [...(result.accepted ?? []), ...accepted] } });
  }
  const whole = isOne && stacks[0] ? stacks[0].review : combinedReview(stacks);
  const items = project.accept?.filter(({ code }) => CONCERN_CODES.some((concern) => concern === code)) ?? [];
  const isWhole = selections.length === selectionsOf(project).length;
  problems.push(...expiryNotes(items), ...(isWhole ? unusedNotes(items, whole.accepted ?? []) : []));
  const fails = problems.some(isError);
  return { command: 'review', decision: reviewHeadline(whole), fails, file, stacks, whole, problems };
}

export interface Reviewed {
  readonly review: Review;
  /** By field, what to say at it. */
  readonly notes: ReadonlyMap<string, string>;
}

/** The review of the stack in view, for the page with its form. */
export async function withNotes(session: Session, request: Request): Promise<Reviewed | undefined> {
  const { whole } = await review(session, request);
  const { fieldNotes } = await import('./field-notes.ts');
  return whole && { review: whole, notes: await fieldNotes(session, request, whole) };
}

/** For something that is not open, so it leaves the open workspace's caches alone. */
export const preview = (_: Session, scope: Scope): Promise<ReviewAnswer> =>
  review({ host: {}, renderer: new ProjectRenderer() }, scope);
