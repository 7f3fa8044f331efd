// This folder's part of the engine's door.
export { CATALOG_INDEX, CATALOG_VERSION, entryFileNames, projectOfEntry } from './catalog.ts';
export type { Catalog, CatalogEntry } from './catalog.ts';
export { freeName } from './file-names.ts';
export { importValues, withImported, withoutMasks } from './import-values.ts';
export { type Project, type ProjectEnvironment, type ProjectStack, type Selection } from './model.ts';
export { DEFAULT_ENVIRONMENT, DEFAULT_REGION, newRecipe, type Recipe } from './recipe.ts';
export { withEnvironment, withFile, withStack } from './edit.ts';
export { environmentIn, fileIn, newStack, projectOf, recipeOf, selectionsOf, stackIdOf, stackIn } from './select.ts';
export { templateWithOverrides, withOverrides, type Overrides } from './overrides.ts';
export { isAssemblyManifest, isProjectFile, PROJECT_FILE_NAMES, type OpenedProject, type Skipped } from './opened.ts';
export { projectFiles } from './write.ts';
