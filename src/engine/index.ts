// The engine's one door. The command and the worker import nothing else of it.
export * from './document/index.ts';
export * from './parameters/index.ts';
export * from './resolve/index.ts';
export * from './patch/index.ts';
export * from './expand/index.ts';
export * from './sources/index.ts';
export * from './project/index.ts';
export * from './pipeline/index.ts';
export * from './resource-types/index.ts';
export * from './checks/index.ts';
export * from './review/index.ts';
export * from './impact/index.ts';
export * from './assist/index.ts';
export * from './export/index.ts';
export { planWriteBack, type WriteBack } from './export/write-back/write-back.ts';
