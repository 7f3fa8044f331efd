// This folder's part of the engine's door.
export { type Outcome } from './apply.ts';
export { reach } from './change.ts';
export { copilotEdits } from './copilot.ts';
export { diffTrees } from './diff.ts';
export { editNode, printOperations, withOperations } from './write.ts';
