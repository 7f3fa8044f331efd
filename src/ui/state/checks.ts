// The checks follow the project when the user pauses: first the stack in view, then every other, beside the live result.
import { create } from 'zustand';
import { keyOf, messageOf, selectionsOf } from '../../engine/helpers.ts';
import type { CheckAnswer, Outline, Project, Selection } from '../../engine/index.ts';
import { newestWins } from '../../worker/newest-wins.ts';
import { checking, validating } from '../../worker/workers.ts';
import type { Workspace } from '../../workspace/model.ts';
import { currentWorkspace, noteSecrecy, workspaceStore } from '../../workspace/store.ts';
import { useShowsProject } from './page.ts';
import { requestOf } from './results.ts';
import { openedWorkspace } from './view.ts';

/** Of the check of one stack in one environment. */
export type StackReport = Pick<CheckAnswer, 'problems' | 'notChecked' | 'accepted'> & Outline;

export interface Checked extends StackReport {
  readonly selection: Selection;
  /** The version of the project that it is about. */
  readonly of: Project;
  readonly isThorough: boolean;
}

interface Checks {
  /** By `keyOf`. One about an earlier version stays until its successor comes. */
  readonly reports: ReadonlyMap<string, Checked>;
  /** How many stacks in their environments have no thorough report on the present version. */
  readonly pending: number;
  readonly versions: { readonly schemas: string; readonly validator: string } | undefined;
}

export const useChecks = create<Checks>(() => ({ reports: new Map(), pending: 0, versions: undefined }));

const QUICK_MILLISECONDS = 300;
const PAUSE_MILLISECONDS = 1500;
const BATCH_MILLISECONDS = 500;

export const isDone = (report: Checked | undefined, project: Project): boolean =>
  report?.of === project && report.isThorough;

function isPresent({ id, project }: Workspace): boolean {
  const workspace = currentWorkspace();
  return workspace?.id === id && workspace.project === project;
}

/** Drawing costs more than many a check, so reports wait here to be shown together. */
const waiting = new Map<string, Checked>();
let batch: ReturnType<typeof setTimeout> | undefined;

function publish(shown = useChecks.getState().reports): void {
  const { project, selection } = openedWorkspace();
  const keys = selectionsOf(project).map(keyOf);
  const wanted = new Set(keys);
  const all = [...shown, ...waiting].filter(([key]) => wanted.has(key));
  const reports = waiting.size === 0 && all.length === shown.size ? shown : new Map(all);
  // For the stack in view, only the environment in view may say that a field is public.
  const sightings = [...waiting.values()].flatMap(({ of, sighting }) =>
    of === project && sighting && sighting.stack !== selection.stack ? sighting : [],
  );
  waiting.clear();
  clearTimeout(batch);
  batch = undefined;
  useChecks.setState({ reports, pending: keys.filter((key) => !isDone(reports.get(key), project)).length });
  if (sightings.length > 0) noteSecrecy(sightings);
}

const NOTHING: StackReport = { problems: [], notChecked: [], children: [], sighting: undefined };

/** A worker that gave no answer has checked nothing more, and the report says so. */
function failed(thrown: unknown, selection: Selection, quick = NOTHING): StackReport {
  const reason = `The checks could not run. ${messageOf(thrown)}`;
  return { ...quick, notChecked: [...quick.notChecked, { code: 'crashed', id: selection.stack, reason }] };
}

async function check(workspace: Workspace, { stack, environment }: Selection, isThorough: boolean): Promise<void> {
  const { project } = workspace;
  const selection = { stack, environment };
  const key = keyOf(selection);
  const known = (): Checked | undefined => waiting.get(key) ?? useChecks.getState().reports.get(key);
  if (!isPresent(workspace) || isDone(known(), project)) return;
  const jobs = isThorough ? validating : checking;
  const report = await jobs
    .check(requestOf(workspace, selection), { isQuick: !isThorough, isListed: true })
    .then((answer): StackReport => ({ ...NOTHING, ...answer, ...answer.outlines[0] }))
    .catch((thrown: unknown) => failed(thrown, selection, known()?.of === project ? known() : undefined));
  if (!isPresent(workspace) || isDone(known(), project)) return;
  waiting.set(key, { ...report, selection, of: project, isThorough });
  if (key === keyOf(openedWorkspace().selection)) publish();
  else batch ??= setTimeout(() => publish(), BATCH_MILLISECONDS);
  if (!useChecks.getState().versions) useChecks.setState({ versions: await jobs.versions().catch(() => undefined) });
}

const checkInView = newestWins((workspace: Workspace) => check(workspace, workspace.selection, false));

const checkAll = newestWins(async (workspace: Workspace, isNewest) => {
  for (const selection of [workspace.selection, ...selectionsOf(workspace.project)])
    if (isNewest()) await check(workspace, selection, true);
  publish();
});

export function startChecks(): void {
  let timers: ReturnType<typeof setTimeout>[] = [];
  workspaceStore.subscribe(({ workspace }, { workspace: before }) => {
    const isSame = workspace?.id === before?.id;
    if (isSame && workspace?.project === before?.project && workspace?.selection === before?.selection) return;
    for (const timer of timers) clearTimeout(timer);
    if (!isSame) waiting.clear();
    if (!workspace) return;
    publish(isSame ? undefined : new Map());
    // A project that has just opened on its own page waits for all its stacks, and nobody is typing yet.
    timers =
      useShowsProject.getState() && !isSame
        ? [setTimeout(() => checkAll(workspace), QUICK_MILLISECONDS)]
        : [
            setTimeout(() => checkInView(workspace), QUICK_MILLISECONDS),
            setTimeout(() => checkAll(workspace), PAUSE_MILLISECONDS),
          ];
  });
}
