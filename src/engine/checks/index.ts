// This folder's part of the engine's door.
export { checkResources } from './check.ts';
export * from './project/index.ts';
