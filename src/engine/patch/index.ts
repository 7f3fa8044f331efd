// This folder's part of the engine's door.
export { operationsByName } from './by-name.ts';
export { reach } from './change.ts';
export { copilotEdits } from './copilot.ts';
export { diffTrees } from './diff.ts';
export { operationFates, type OperationFate } from './fates.ts';
export { matchesGlob, matchesPath } from './glob.ts';
export { PATCH_FILE_SCHEMA } from './json-schema.ts';
export { cdkPathOf } from './likely-entry.ts';
export { type Outcome } from './outcome.ts';
export { selectPath } from './select-path.ts';
export { reachesChildren, settleAcrossFiles, type Settled } from './settle.ts';
export { undoneOperations } from './undone.ts';
export { editNode, printOperations, withOperations, withoutSuperseded } from './write.ts';
