// This folder's part of the engine's door.
export { operationsByName } from './by-name.ts';
export { reach } from './change.ts';
export { copilotEdits } from './copilot.ts';
export { diffTrees } from './diff.ts';
export { cdkPathOf } from './likely-entry.ts';
export { type Outcome } from './outcome.ts';
export { selectPath } from './select-path.ts';
export { editNode, printOperations, withOperations, withoutSuperseded } from './write.ts';
