import { createStore } from 'zustand/vanilla';
import type { Environment } from '../engine/sources/model.ts';
import { environmentOf, type Workspace } from './model.ts';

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

/** Changes the active environment. */
export function updateEnvironment(change: (environment: Environment) => Partial<Environment>): void {
  updateWorkspace((workspace) => {
    const active = environmentOf(workspace);
    return {
      environments: workspace.environments.map((other) =>
        other === active ? { ...active, ...change(active) } : other,
      ),
    };
  });
}

/** Records what a render found out about secrets. Changes nothing, and so wakes nobody, when there is no news. */
export function noteSecrecy(
  fields: readonly { readonly id: string; readonly noEcho: boolean }[],
  secretInputs: readonly string[] = [],
): void {
  const workspace = currentWorkspace();
  if (!workspace) return;
  const known = new Map(Object.entries(workspace.secrecy));
  const secrecy = new Map<string, 'public' | 'secret'>();
  // What was entered as a secret stays one while it is held, even if `NoEcho` is lost halfway through an edit.
  for (const id of workspace.environments.flatMap(({ values }) => Object.keys(values))) {
    const before = known.get(id);
    if (before) secrecy.set(id, before);
  }
  for (const { id, noEcho } of fields) secrecy.set(id, noEcho ? 'secret' : (secrecy.get(id) ?? 'public'));
  const inputs = [...new Set([...(workspace.secretInputs ?? []), ...secretInputs])];
  const isSame = secrecy.size === known.size && [...secrecy].every(([id, state]) => known.get(id) === state);
  if (isSame && inputs.length === workspace.secretInputs?.length) return;
  openWorkspace({ ...workspace, secrecy: Object.fromEntries(secrecy), secretInputs: inputs });
}
