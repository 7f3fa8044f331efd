// This folder's part of the engine's door.
export { pathsOfField } from './effects.ts';
export { type Unknown } from './model.ts';
export { liveUsesOf } from './uses.ts';
