// This folder's part of the engine's door. The review itself, and its data, load on first use.
import type { Stack } from '../pipeline/stack.ts';
import type { AccessChanges } from './model.ts';

export { CONCERN_CODES, GRANT_KINDS } from './model.ts';
export type { AccessChanges, Concern, ConcernCode, Grant, GrantKind, Review, ReviewedResource } from './model.ts';
export {
  CONCERN_TITLES,
  conditionText,
  fieldsBehind,
  grantText,
  RETENTION_TEXTS,
  reviewHeadline,
  someOf,
} from './text.ts';

/** A side is absent for a stack that is added or removed. Rejects if IAM's data cannot be loaded. */
export const accessChanges = async (before: Stack | undefined, after: Stack | undefined): Promise<AccessChanges> =>
  (await import('./access/changes.ts')).compareAccess(before, after);
