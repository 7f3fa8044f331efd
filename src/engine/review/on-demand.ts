// The review itself, and its data, load on first use.
import type { Stack } from '../pipeline/stack.ts';
import type { AccessChanges, ActionSummary, Review } from './model.ts';
import type { Widening } from './widening.ts';

/** A side is absent for a stack that is added or removed. Rejects if IAM's data cannot be loaded. */
export const accessChanges = async (before: Stack | undefined, after: Stack | undefined): Promise<AccessChanges> =>
  (await import('./access/changes.ts')).compareAccess(before, after);

/** Covers the stack's nested stacks too. Rejects if AWS's data cannot be loaded. */
export const reviewStack = async (stack: Stack): Promise<Review> => (await import('./review.ts')).review(stack);

/** What a grant's `actions` stand for, by service and access level. */
export const summarizeActions = async (actions: readonly string[]): Promise<ActionSummary> =>
  (await import('./actions.ts')).summarize(actions);

/** By field: what its value in `after` allows on top of all that its value in `before` does. */
export const widenedByField = async (before: Stack, after: Stack): Promise<Map<string, Widening>> =>
  (await import('./widening.ts')).widened(before, after);
