// This folder's part of the engine's door.
export { reach } from './change.ts';
export { copilotEdits } from './copilot.ts';
export { diffTrees } from './diff.ts';
export { type Outcome } from './outcome.ts';
export { reachesChildren, settleAcrossFiles, type Settled } from './settle.ts';
export { editNode, printOperations, withOperations } from './write.ts';
