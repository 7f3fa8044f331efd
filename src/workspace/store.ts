import { createStore } from 'zustand/vanilla';
import type { Environment } from '../engine/sources/model.ts';
import type { Workspace } from './model.ts';

/** The open workspace; none on a first visit. Results are derived from it, and storage follows it. */
export const workspaceStore = createStore<{ readonly workspace: Workspace | undefined }>(() => ({
  workspace: undefined,
}));

export const currentWorkspace = (): Workspace | undefined => workspaceStore.getState().workspace;

export function openWorkspace(workspace: Workspace | undefined): void {
  workspaceStore.setState({ workspace });
}

export function updateWorkspace(change: (workspace: Workspace) => Partial<Workspace>): void {
  const workspace = currentWorkspace();
  if (workspace) openWorkspace({ ...workspace, ...change(workspace) });
}

/** Changes the named environment, or else the active one. */
export function updateEnvironment(change: (environment: Environment) => Partial<Environment>, name?: string): void {
  updateWorkspace(({ environments, activeEnvironment }) => ({
    environments: environments.map((environment) =>
      environment.name === (name ?? activeEnvironment) ? { ...environment, ...change(environment) } : environment,
    ),
  }));
}
