// This folder's part of the engine's door.
export { convertProject, type Converted } from './convert.ts';
export { valueFindings, type Exported } from './deployment.ts';
export { importFiles, type ImportedEnvironment, type ImportOptions } from './import-files.ts';
export { passedValues, type PassedValue } from './passed-values.ts';
export { withLocks } from '../project/locks.ts';
export { exportCommand, exportLink, type CommandChoices } from './launch.ts';
export { exportValues, findingsAboutValues, isSpecExport } from './values.ts';
export * from './reports/index.ts';
export * from './catalog/index.ts';
export { planWriteBack } from './write-back/write-back.ts';
