// This folder's part of the engine's door.
export { exportView, printRoot, printView, rootOf, sizeFindings, type OutputOptions, type View } from './output.ts';
export { RecipeReader } from './read-documents.ts';
export { Renderer, type Rendering } from './render.ts';
export { UpdateRenderer, type Baseline } from './baseline.ts';
export { exportTemplates } from './output.ts';
export { ProjectRenderer } from './project-renderer.ts';
export { withReferencedFiles } from './referenced-files.ts';
export { renderingAt } from './rendering.ts';
export { type Child, type Stack } from './stack.ts';
export { openProject, openProjectFile } from './open.ts';
