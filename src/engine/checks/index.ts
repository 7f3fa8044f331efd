// This folder's part of the engine's door.
export { checkRendering } from './check.ts';
export { CHECK_LIMITS } from './limits.ts';
export type { Checked } from './model.ts';
export { evaluatePolicies } from './policies/evaluate.ts';
export type { PolicyJob, PolicyOutcome, PolicyRunner } from './policies/model.ts';
export { startValidator } from './validator.ts';
export * from './project/index.ts';
