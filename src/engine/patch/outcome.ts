import type { Change } from './change.ts';
import type { PatchItem } from './operation.ts';

/** Where an operation did different things in different templates, the earlier state speaks for all. */
const STATES = ['failed', 'applied', 'passed', 'unchanged', 'skipped', 'off', 'elsewhere'] as const;

/** What one item of a patch file did. */
export interface Outcome {
  readonly item: PatchItem;
  /** `elsewhere`: the operation is for another template of the stack. */
  readonly state: (typeof STATES)[number];
  /** How many resources, or places, it changed. */
  readonly count: number;
  /** The ids of the resources that its target matched. */
  readonly matched: readonly string[];
  readonly changes: readonly Change[];
}

/** One operation's outcomes in several templates, as one. */
export function mergeOutcomes(item: PatchItem, outcomes: readonly Outcome[]): Outcome {
  const state = STATES.find((candidate) => outcomes.some((outcome) => outcome.state === candidate));
  return {
    item,
    state: state === undefined || state === 'elsewhere' ? 'unchanged' : state,
    count: outcomes.reduce((sum, { count }) => sum + count, 0),
    matched: outcomes.flatMap(({ matched }) => matched),
    changes: outcomes.flatMap(({ changes }) => changes),
  };
}
