export { withLayer, withParameterFile } from './layers.ts';
export { isAssemblyManifest, isProjectFile, PROJECT_FILE_NAMES, type OpenedProject, type Skipped } from './opened.ts';
export { DEFAULT_REGION } from './recipe.ts';
export { PROJECT_FILE_SCHEMA } from './schema.ts';
export { projectFiles } from './write.ts';
