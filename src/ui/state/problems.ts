// Every problem of the project, whichever stage found it.
import { create } from 'zustand';
import { distinctProblems, identityOfProblem, keyOf, worstFirst } from '../../engine/helpers.ts';
import type { Merged, Problem } from '../../engine/index.ts';
import { useChecks, type StackReport } from './checks.ts';
import { useResults } from './results.ts';
import { totalsOf, type Totals } from './totals.ts';
import { openedWorkspace } from './view.ts';

interface Problems extends Omit<Totals, 'problems'> {
  /** Those of the stack and environment in view. */
  readonly all: readonly Problem[];
  /** The worst of them for each field. */
  readonly byField: ReadonlyMap<string, Problem>;
  /** Those that only other stacks or environments have. */
  readonly elsewhere: readonly Merged<Problem>[];
}

export const useProblems = create<Problems>(() => ({
  all: [],
  byField: new Map(),
  elsewhere: [],
  notChecked: [],
  accepted: 0,
}));

/** Changes with the reports, not with each keystroke. */
let others: readonly Merged<Problem>[] = [];

/** The live result knows nothing of `accept`, and its lines may have moved since the report that does. */
function isAccepted({ code, message, range }: Problem, report: StackReport | undefined): boolean {
  const isAlike = (other: { code: string; message: string }): boolean =>
    other.code === code && other.message === message;
  const hasTwin = (): boolean => report?.problems.some(isAlike) ?? false;
  return report?.accepted?.some((one) => isAlike(one) && (one.place?.range.line === range.line || !hasTwin())) ?? false;
}

/** The live result is newer than the report, and stands in for all of it but what the checks found. */
function gather(): void {
  const { problems: live, isStale } = useResults.getState();
  const report = useChecks.getState().reports.get(keyOf(openedWorkspace().selection));
  const checks = isStale ? [] : (report?.problems.filter(({ isFromChecks }) => isFromChecks) ?? []);
  const found = [...live.filter((problem) => !isAccepted(problem, report)), ...checks];
  const all = worstFirst(distinctProblems(found));
  const byField = new Map<string, Problem>();
  for (const problem of all)
    for (const field of problem.fields ?? []) if (!byField.has(field)) byField.set(field, problem);
  const here = new Set(found.map(identityOfProblem));
  useProblems.setState({ all, byField, elsewhere: others.filter((problem) => !here.has(identityOfProblem(problem))) });
}

function gatherReports(): void {
  const { reports } = useChecks.getState();
  const inView = reports.get(keyOf(openedWorkspace().selection));
  const { problems, ...totals } = totalsOf([...reports.values()], (one) => (one === inView ? [] : one.problems));
  others = problems;
  useProblems.setState(totals);
  gather();
}

useResults.subscribe(({ problems, isStale, environment }, before) => {
  if (environment !== before.environment) gatherReports();
  else if (problems !== before.problems || isStale !== before.isStale) gather();
});
useChecks.subscribe(({ reports }, before) => reports !== before.reports && gatherReports());
