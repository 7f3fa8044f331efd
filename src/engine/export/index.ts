// This folder's part of the engine's door.
export { convertProject, type Converted } from './convert.ts';
export { deploymentOf, exportValues } from './values.ts';
