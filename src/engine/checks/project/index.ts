// This folder's part of the engine's door.
export { checkHeadline, mergedGaps, mergedProblems, scopeText, type ProjectCheck, type Scoped } from './model.ts';
