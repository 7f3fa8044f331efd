// What the reports of several stacks come to. A cause counts once, however many stacks and environments it reaches.
import { mergedAccepted, mergedGaps, mergedProblems, worstFirst } from '../../engine/helpers.ts';
import type { Merged, NotChecked, Problem, Selection } from '../../engine/index.ts';
import type { StackReport } from './checks.ts';

export interface Totals {
  readonly problems: readonly Merged<Problem>[];
  readonly notChecked: readonly Merged<NotChecked>[];
  /** How many problems and gaps the project accepts. The lists leave them out. */
  readonly accepted: number;
}

export function totalsOf(
  reports: readonly (StackReport & { readonly selection: Selection })[],
  problemsIn: (report: StackReport) => readonly Problem[],
): Totals {
  const all = <Item>(itemsOf: (report: StackReport) => readonly Item[]) =>
    reports.flatMap((report) => itemsOf(report).map((item) => ({ ...item, ...report.selection })));
  return {
    problems: worstFirst(mergedProblems(all(problemsIn))),
    notChecked: mergedGaps(all(({ notChecked }) => notChecked)),
    accepted: mergedAccepted(reports.flatMap(({ accepted = [] }) => accepted)).length,
  };
}
