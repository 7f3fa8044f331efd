// This folder's part of the engine's door.
export {
  addOperation,
  changeOperation,
  containerPath,
  pointedPath,
  removeOperation,
  starterOperation,
  withOperationSwitched,
} from './author.ts';
export { complete, type Completion } from './complete.ts';
export { explain, marksIn, rangesOf, type Explanation, type Mark, type Shown } from './explain.ts';
export { hover, type Hover } from './hover.ts';
export { propertyRows, type PropertyRow } from './typed-overrides.ts';
