// This folder's part of the engine's door.
export type { ReadFile } from './file-finder.ts';
