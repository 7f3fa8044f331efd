// This folder's part of the engine's door.
export {
  addOperation,
  changeOperation,
  containerPath,
  forFile,
  removeOperation,
  starterOperation,
  withOperationSwitched,
} from './author.ts';
export { complete, type Completion } from './complete.ts';
export { damageOf } from './damage.ts';
export { explain, marksIn, pathAtOffset, rangesOf, type Explanation, type Mark, type Shown } from './explain.ts';
export { hover, type Hover } from './hover.ts';
export { inPatched, inResolved, isNoValue, type Pointed } from './point.ts';
export { propertyRows, type PropertyRow } from './typed-overrides.ts';
