// Every problem, whichever stage found it.
import { create } from 'zustand';
import { worstFirst, type Problem } from '../../engine/document/problem.ts';
import { useAnalysis } from './analysis.ts';
import { useResults } from './results.ts';

interface Problems {
  readonly all: readonly Problem[];
  /** The worst for each field. */
  readonly byField: ReadonlyMap<string, Problem>;
}

export const useProblems = create<Problems>(() => ({ all: [], byField: new Map() }));

const keyOf = ({ file, range, message }: Problem): string => `${file} ${range.line} ${range.column} ${message}`;

function gather(): void {
  const { checks, forecast } = useAnalysis.getState();
  const { problems, isStale } = useResults.getState();
  const template = new Set(problems.map(({ file }) => file));
  // The forecast resolves the same template again; what it adds is about nested stacks.
  const nested = isStale
    ? []
    : (forecast?.problems ?? []).filter(
        ({ code, file }) =>
          code === 'nested-cycle' || (!template.has(file) && forecast?.stacks.some((stack) => stack.file === file)),
      );
  const distinct = new Map([...problems, ...checks, ...nested].map((problem) => [keyOf(problem), problem]));
  const all = worstFirst([...distinct.values()]);
  const byField = new Map<string, Problem>();
  for (const problem of all)
    for (const field of problem.fields ?? []) if (!byField.has(field)) byField.set(field, problem);
  useProblems.setState({ all, byField });
}

useResults.subscribe(({ problems }, before) => problems !== before.problems && gather());
useAnalysis.subscribe(
  ({ checks, forecast }, before) => (checks !== before.checks || forecast !== before.forecast) && gather(),
);
