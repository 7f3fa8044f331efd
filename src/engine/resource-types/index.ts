// This folder's part of the engine's door.
export { dataVersions, loadType, typeNames } from './catalog.ts';
export { resourcesOf, typeNameOf } from './resources.ts';
export { suggestKeys } from './suggest.ts';
