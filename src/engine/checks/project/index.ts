// This folder's part of the engine's door.
export { checkProject } from './check-project.ts';
export {
  checkHeadline,
  checkJson,
  mergedGaps,
  mergedProblems,
  scopeText,
  withMissingAsErrors,
  withoutScope,
} from './model.ts';
export type { ProjectCheck, Scoped } from './model.ts';
