// One-off jobs, kept away from the live result. Each takes what it needs as arguments.
import { expose } from 'comlink';
import { openActions } from './tools/open.ts';
import { patchActions } from './tools/patches.ts';
import { sourceActions } from './tools/sources.ts';
import { valueActions } from './tools/values.ts';
import { workspaceActions } from './tools/workspaces.ts';

const actions = { ...openActions, ...patchActions, ...sourceActions, ...valueActions, ...workspaceActions };

export type ToolsApi = typeof actions;

expose(actions);
