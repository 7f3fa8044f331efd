// The live result follows the workspace.
import { create } from 'zustand';
import { applyLineEdits, messageOf, recipeOf } from '../../engine/helpers.ts';
import type { Readout, Request, Update, View } from '../../engine/index.ts';
import { WorkerStopped } from '../../worker/client.ts';
import type { LiveUpdate, TextUpdate } from '../../worker/live-updates.ts';
import { newestWins } from '../../worker/newest-wins.ts';
import { live, liveUpdate } from '../../worker/workers.ts';
import type { InView, Workspace } from '../../workspace/model.ts';
import { currentWorkspace, noteSecrecy, workspaceStore } from '../../workspace/store.ts';
import { baselineOf } from '../../workspace/upgrade.ts';
import { dismiss, notify } from './notices.ts';
import { useShowsProject } from './page.ts';
import { openedWorkspace, resetView, useView } from './view.ts';

interface Results extends Readout {
  /** Counts the times that another workspace, stack or nested template came into view. */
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
  environment: '',
  children: [],
  childFile: undefined,
  usesAliases: false,
  usesSam: false,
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

export function requestOf(workspace: Workspace, other: Partial<InView> = {}): Request {
  const { id: workspaceId, project } = workspace;
  const selection = { ...workspace.selection, ...other };
  const { output, showsGenerated } = useView.getState();
  return {
    workspaceId,
    project,
    selection,
    baseline: baselineOf(workspace),
    output,
    showsGenerated,
  };
}

/** About what is in view, or about another stack, environment or nested template of the open workspace. */
export const currentRequest = (other?: Partial<InView>): Request => requestOf(openedWorkspace(), other);

/** About every stack of one environment. */
export const currentUpdate = (environment = openedWorkspace().selection.environment): Update => ({
  ...currentRequest(),
  selection: { environment },
});

/** Waits until the results are those of the stack and environment in view. */
export const rendered = (): Promise<void> =>
  new Promise((resolve) => {
    const isReady = ({ isRead, environment, isStale }: Results): boolean =>
      isRead && (isStale || environment === openedWorkspace().selection.environment);
    if (isReady(useResults.getState())) return resolve();
    const stop = useResults.subscribe((results) => isReady(results) && (stop(), resolve()));
    if (isPutOff) render();
  });

function apply({ readout, texts }: LiveUpdate, isNewest: boolean): void {
  for (const view of ['patched', 'resolved'] as const) {
    const update = texts?.[view];
    if (!update || ('edits' in update && update.edits.length === 0)) continue;
    resultLines[view] = 'lines' in update ? update.lines : applyLineEdits(resultLines[view], update.edits);
    for (const listener of textListeners) listener(view, update);
  }
  useResults.setState(({ version, hasResult }) => ({
    ...readout,
    version: version + 1,
    isRead: true,
    isStale: !texts,
    hasResult: hasResult || Boolean(texts),
    isSlow: false,
  }));
  const { form, sourceForm, secretInputs } = useResults.getState();
  if (isNewest && (form ?? sourceForm))
    noteSecrecy([{ stack: openedWorkspace().selection.stack, fields: form?.fields ?? [], secretInputs }]);
}

/** A worker that crashed is given the same input once more. One that was overdue would only be so again. */
const renderOrRetry = (request: Request, opening: number): Promise<LiveUpdate> =>
  liveUpdate(request, opening).catch((thrown: unknown) =>
    thrown instanceof WorkerStopped && !thrown.overdue ? liveUpdate(request, opening) : Promise.reject(thrown as Error),
  );

/** With this much text beside its template, a stack may take long to render: it may nest all that, or import from it. */
const MUCH_TEXT = 200_000;

const hasMuchBeside = ({ project, selection }: Request): boolean =>
  recipeOf(project, selection).extras.reduce((sum, { text }) => sum + text.length, 0) > MUCH_TEXT;

/** The page of a large project shows no result. Making one would only hold up the stack that the user then picks. */
let isPutOff = false;

async function showFirstForm(request: Request, opening: number): Promise<void> {
  // If this fails, so does the render that follows, and says why.
  const readout = await live.firstForm(request).catch(() => ({}));
  if (opening === useResults.getState().opening) useResults.setState(readout);
}

const render = newestWins(async (_: void, isNewest) => {
  isPutOff = false;
  const { opening, isRead } = useResults.getState();
  const timer = setTimeout(() => useResults.setState({ isSlow: true }), SLOW_MILLISECONDS);
  try {
    if (!isRead && hasMuchBeside(currentRequest())) await showFirstForm(currentRequest(), opening);
    if (opening !== useResults.getState().opening) return;
    const update = await renderOrRetry(currentRequest(), opening);
    if (opening === useResults.getState().opening) apply(update, isNewest());
    dismiss('render');
  } catch (thrown) {
    useResults.setState({ isStale: true, isSlow: false, isRead: true });
    const action = { label: 'Try again', run: () => render() };
    notify({
      topic: 'render',
      type: 'error',
      message: `The result could not be made. ${messageOf(thrown)} Your work is intact.`,
      action,
    });
  } finally {
    clearTimeout(timer);
  }
});

function renderIfWanted(): void {
  isPutOff =
    useShowsProject.getState() &&
    !useResults.getState().isRead &&
    !openedWorkspace().upgrade &&
    hasMuchBeside(currentRequest());
  if (!isPutOff) render();
}

const openingOf = (workspace: Workspace | undefined): string =>
  JSON.stringify([workspace?.id, workspace?.selection.stack, workspace?.selection.child]);

export function startResults(): void {
  workspaceStore.subscribe(({ workspace }, { workspace: before }) => {
    const isOpening = openingOf(workspace) !== openingOf(before);
    if (isOpening) {
      resultLines.patched = resultLines.resolved = [];
      useResults.setState(({ opening }) => ({ ...NOTHING, opening: opening + 1 }));
      if (workspace) resetView(workspace, workspace.id !== before?.id);
    }
    if (workspace && (isOpening || workspace.project !== before?.project || workspace.selection !== before.selection))
      renderIfWanted();
  });
  useShowsProject.subscribe(() => isPutOff && currentWorkspace() && renderIfWanted());
  useView.subscribe(({ output, showsGenerated }, before) => {
    if (currentWorkspace() && (output !== before.output || showsGenerated !== before.showsGenerated)) render();
  });
}
