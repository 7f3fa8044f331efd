// The live result follows the workspace.
import { create } from 'zustand';
import { applyLineEdits } from '../../engine/document/apply-line-edits.ts';
import type { View } from '../../engine/pipeline/output.ts';
import { WorkerStopped } from '../../worker/client.ts';
import type { Facts, LiveUpdate, TextUpdate } from '../../worker/jobs/live.ts';
import { newestWins } from '../../worker/newest-wins.ts';
import type { Request } from '../../worker/session.ts';
import { live } from '../../worker/workers.ts';
import { recipeOf, type Workspace } from '../../workspace/model.ts';
import { noteSecrecy, workspaceStore } from '../../workspace/store.ts';
import { dismiss, messageOf, notify } from './notices.ts';
import { openedWorkspace, resetView, useView } from './view.ts';

interface Results extends Facts {
  /** Counts the workspaces that were opened. */
  readonly opening: number;
  /** Counts the renders. */
  readonly version: number;
  readonly isRead: boolean;
  readonly hasResult: boolean;
  /** The input is broken, and the results are those of the last good one. */
  readonly isStale: boolean;
  readonly isSlow: boolean;
}

const NOTHING = {
  problems: [],
  operations: [],
  format: 'yaml',
  form: undefined,
  idle: {},
  tally: undefined,
  unknowns: [],
  sourceForm: undefined,
  supplied: {},
  secretInputs: [],
  generated: undefined,
  isRead: false,
  hasResult: false,
  isStale: false,
  isSlow: false,
} as const;

export const useResults = create<Results>(() => ({ ...NOTHING, opening: 0, version: 0 }));

const SLOW_MILLISECONDS = 300;

/** Outside the store, because no component should render again for a change of text. */
export const resultLines: Record<View, readonly string[]> = { patched: [], resolved: [] };
export const textListeners = new Set<(view: View, update: TextUpdate) => void>();

export const currentRequest = (): Request => ({
  workspaceId: String(useResults.getState().opening),
  recipe: recipeOf(openedWorkspace()),
  output: useView.getState().output,
});

function apply({ facts, texts }: LiveUpdate, isNewest: boolean): void {
  for (const view of ['patched', 'resolved'] as const) {
    const update = texts?.[view];
    if (!update || ('edits' in update && update.edits.length === 0)) continue;
    resultLines[view] = 'lines' in update ? update.lines : applyLineEdits(resultLines[view], update.edits);
    for (const listener of textListeners) listener(view, update);
  }
  useResults.setState(({ version, hasResult }) => ({
    ...facts,
    version: version + 1,
    isRead: true,
    isStale: !texts,
    hasResult: hasResult || Boolean(texts),
    isSlow: false,
  }));
  const { form, sourceForm, secretInputs } = useResults.getState();
  if (isNewest && (form ?? sourceForm)) noteSecrecy(form?.fields ?? [], secretInputs);
}

/** A worker that crashed is given the same input once more. One that was overdue would only be so again. */
const renderOrRetry = (request: Request): Promise<LiveUpdate> =>
  live
    .render(request)
    .catch((thrown: unknown) =>
      thrown instanceof WorkerStopped && !thrown.overdue ? live.render(request) : Promise.reject(thrown as Error),
    );

const render = newestWins(async (request: Request, isNewest) => {
  const isCurrent = (): boolean => request.workspaceId === String(useResults.getState().opening);
  const timer = setTimeout(() => useResults.setState({ isSlow: true }), SLOW_MILLISECONDS);
  try {
    const update = await renderOrRetry(request);
    if (isCurrent()) apply(update, isNewest());
    dismiss('render');
  } catch (thrown) {
    useResults.setState({ isStale: true, isSlow: false, isRead: true });
    const action = { label: 'Try again', run: () => render(currentRequest()) };
    notify({
      topic: 'render',
      type: 'error',
      message: `The result could not be made. ${messageOf(thrown)} Your work is intact.`,
      action,
    });
  }
  clearTimeout(timer);
});

const RENDERED: readonly (keyof Workspace)[] = [
  'id',
  'template',
  'patches',
  'extras',
  'environments',
  'activeEnvironment',
  'record',
];

export function startResults(): void {
  workspaceStore.subscribe(({ workspace }, { workspace: before }) => {
    if (workspace?.id !== before?.id) {
      resultLines.patched = resultLines.resolved = [];
      useResults.setState(({ opening }) => ({ ...NOTHING, opening: opening + 1 }));
      dismiss('undo');
      if (workspace) resetView(workspace);
    }
    if (workspace && RENDERED.some((key) => workspace[key] !== before?.[key])) render(currentRequest());
  });
  useView.subscribe(({ output }, before) => {
    if (output !== before.output) render(currentRequest());
  });
}
