// This folder's part of the engine's door.
export { exportView, printRoot, printView, rootOf, sizeFindings, type OutputOptions, type View } from './output.ts';
export { RecipeReader } from './read-documents.ts';
export { Renderer, type Rendering } from './render.ts';
export { withDescendants } from './stack.ts';
