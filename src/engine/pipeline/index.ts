// This folder's part of the engine's door.
export { exportView, printRoot, printView, rootOf, sizeFindings, type OutputOptions, type View } from './output.ts';
export { RecipeReader } from './read-documents.ts';
export { Renderer, type Rendering } from './render.ts';
export { withDescendants } from './stack.ts';
export { UpdateRenderer, type Assumption, type Baseline, type Update } from './baseline.ts';
export { type Import, type Offer } from './links.ts';
export { exportTemplates } from './output.ts';
export { ProjectRenderer, type RenderedStack } from './project-renderer.ts';
export { withReferencedFiles } from './referenced-files.ts';
export { type RenderOptions } from './render.ts';
export { renderingAt } from './rendering.ts';
export { type Child, type Stack } from './stack.ts';
export { openProject, openProjectFile, projectFileAmong } from './open.ts';
