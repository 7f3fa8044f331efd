// What is in view. None of it is stored.
import type { ReactNode } from 'react';
import { create, useStore } from 'zustand';
import type { Place } from '../../engine/document/problem.ts';
import type { OutputOptions, View } from '../../engine/pipeline/output.ts';
import type { Environment } from '../../engine/sources/model.ts';
import { environmentOf, newWorkspace, type Workspace } from '../../workspace/model.ts';
import { currentWorkspace, updateWorkspace, workspaceStore } from '../../workspace/store.ts';

export type ResultTab = View | 'changes' | 'impact' | 'graph';
export type Pane = 'parameters' | 'editor' | 'result' | 'problems';

/** What the result highlights. */
export type Focus = { readonly field: string } | { readonly file: string; readonly operation: number };

interface ViewState {
  /** On a narrow screen. */
  readonly pane: Pane;
  readonly editorTab: 'template' | 'patches';
  /** By name. The first file, if absent. */
  readonly templateFile: string | undefined;
  readonly patchFile: string | undefined;
  readonly resultTab: ResultTab;
  readonly output: OutputOptions;
  readonly focus: Focus | undefined;
  /** Asks the editor to show a place, or the form a field. A new object is a new request. */
  readonly reveal: Place | undefined;
  readonly revealField: { readonly id: string } | undefined;
  readonly dialog: ReactNode;
}

const PER_WORKSPACE = {
  templateFile: undefined,
  patchFile: undefined,
  focus: undefined,
  reveal: undefined,
  revealField: undefined,
};

export const useView = create<ViewState>(() => ({
  ...PER_WORKSPACE,
  pane: 'parameters',
  editorTab: 'template',
  resultTab: 'patched',
  output: {},
  dialog: null,
}));

export const resetView = ({ patches }: Workspace): void =>
  useView.setState({
    ...PER_WORKSPACE,
    pane: 'parameters',
    editorTab: patches.some(({ text }) => text.trim()) ? 'patches' : 'template',
  });

export const closeDialog = (): void => useView.setState({ dialog: null });

export function reveal(place: Place): void {
  const { patches = [], formOnly = false } = currentWorkspace() ?? {};
  if (formOnly) updateWorkspace(() => ({ formOnly: false }));
  const isPatch = patches.some(({ name }) => name === place.file);
  useView.setState({
    pane: 'editor',
    reveal: { ...place },
    ...(isPatch
      ? { editorTab: 'patches', patchFile: place.file }
      : { editorTab: 'template', templateFile: place.file }),
  });
}

export const revealField = (id: string): void => useView.setState({ pane: 'parameters', revealField: { id } });

const NO_WORKSPACE = newWorkspace({ name: '', text: '' });

/** For components that are only shown while a workspace is open. */
export const useWorkspace = <Value>(select: (workspace: Workspace) => Value): Value =>
  useStore(workspaceStore, ({ workspace }) => select(workspace ?? NO_WORKSPACE));

export const useEnvironment = <Value>(select: (environment: Environment) => Value): Value =>
  useWorkspace((workspace) => select(environmentOf(workspace)));

export const openedWorkspace = (): Workspace => currentWorkspace() ?? NO_WORKSPACE;
