// Storage follows the open workspace. No tab overwrites what another one saved.
import { createStore } from 'zustand/vanilla';
import { fromSaved, toSaved } from './format.ts';
import { newId, type Workspace } from './model.ts';
import { list, load, remove, removeAll, save, WRITER, type Listed } from './storage.ts';
import { currentWorkspace, openWorkspace, workspaceStore } from './store.ts';

interface SaveState {
  readonly isSaved: boolean;
  /** Why the last save failed. */
  readonly failure: 'full' | 'blocked' | undefined;
  /** The name of the copy that this tab went on with, after another tab changed the same workspace. */
  readonly forkedAs: string | undefined;
}

export const saveStore = createStore<SaveState>(() => ({ isSaved: true, failure: undefined, forkedAs: undefined }));

const PAUSE_MILLISECONDS = 250;
const OPEN_KEY = 'cfn-tailor:open';
const UNSAVED_KEY = 'cfn-tailor:unsaved';

const revisions = new Map<string, string>();
/** What this tab has had open. It has the `NoEcho` values, and all of what could not be saved. */
const inMemory = new Map<string, Workspace>();
const unsaved = new Set<string>();
const tabs = new BroadcastChannel('cfn-tailor');
let saving: Promise<void> | undefined;

/** Where the browser blocks storage, merely naming it throws. */
function inSession<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

function fork(workspace: Workspace): void {
  const copy = { ...workspace, id: newId(), name: `${workspace.name} (this tab)` };
  inMemory.delete(workspace.id);
  inMemory.set(copy.id, copy);
  unsaved.add(copy.id);
  if (currentWorkspace()?.id === workspace.id) openWorkspace(copy);
  saveStore.setState({ forkedAs: copy.name });
}

async function saveAll(): Promise<void> {
  try {
    // A workspace that changes during its save is added again, and so comes round again.
    for (const id of unsaved) {
      const workspace = inMemory.get(id);
      const revision = workspace && (await save(workspace, revisions.get(id)));
      const latest = inMemory.get(id);
      unsaved.delete(id);
      if (!latest) continue;
      if (revision === undefined) {
        fork(latest);
        continue;
      }
      revisions.set(id, revision);
      tabs.postMessage(id);
      if (latest === workspace) continue;
      unsaved.add(id);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    }
    inSession((storage) => storage.removeItem(UNSAVED_KEY));
    saveStore.setState({ isSaved: true, failure: undefined });
  } catch (thrown) {
    saveStore.setState({ failure: (thrown as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'blocked' });
  }
  saving = undefined;
}

/** Saves a workspace, whether it is open or not. */
export function keep(workspace: Workspace): Promise<void> {
  inMemory.set(workspace.id, workspace);
  unsaved.add(workspace.id);
  saveStore.setState({ isSaved: false });
  return (saving ??= saveAll());
}

/** Throws if it is there but cannot be read. */
export async function recall(id: string): Promise<Workspace | undefined> {
  const stored = unsaved.has(id) ? undefined : await load(id);
  const held = inMemory.get(id);
  // What the user typed meanwhile is on the older revision, so its save will fork.
  if (!stored || unsaved.has(id) || (held && stored.revision === revisions.get(id))) return held;
  // Secrets are not stored, so those of this tab go with the newer version.
  const environments = stored.workspace.environments.map((environment) => {
    const mine = Object.entries(held?.environments.find(({ name }) => name === environment.name)?.values ?? {});
    return {
      ...environment,
      values: {
        ...environment.values,
        ...Object.fromEntries(mine.filter(([field]) => held?.secrecy[field] === 'secret')),
      },
    };
  });
  const workspace = { ...stored.workspace, environments };
  revisions.set(id, stored.revision);
  inMemory.set(id, workspace);
  return workspace;
}

export async function listWorkspaces(): Promise<Listed[]> {
  const stored = await list().catch(() => []);
  const pending = [...unsaved]
    .flatMap((id) => inMemory.get(id) ?? [])
    .map(({ id, name }) => ({ id, name, savedAt: Date.now() }));
  return [...pending, ...stored.filter(({ id }) => !unsaved.has(id))];
}

/** Gives a function that undoes it. */
export async function deleteWorkspace(id: string): Promise<() => Promise<void>> {
  await saving;
  const held = unsaved.has(id) ? inMemory.get(id) : undefined;
  inMemory.delete(id);
  unsaved.delete(id);
  if (currentWorkspace()?.id === id) openWorkspace(undefined);
  const restore = await remove(id).catch(() => undefined);
  return async () => (held ? keep(held) : restore?.());
}

export async function eraseEverything(): Promise<void> {
  await saving;
  for (const collection of [inMemory, unsaved, revisions]) collection.clear();
  openWorkspace(undefined);
  inSession((storage) => [OPEN_KEY, UNSAVED_KEY].forEach((key) => storage.removeItem(key)));
  await removeAll();
  saveStore.setState({ isSaved: true, failure: undefined });
}

/** What this tab had open before a reload, or else what was saved last. */
export async function lastOpen(): Promise<Workspace | undefined> {
  const rescued = inSession((storage) => {
    const { revision, writer, ...saved } = JSON.parse(storage.getItem(UNSAVED_KEY) ?? '') as {
      revision?: string;
      writer: string;
    };
    return { revision, writer, workspace: fromSaved(saved) };
  });
  if (rescued) {
    const stored = await load(rescued.workspace.id).catch(() => undefined);
    // The save that was under way may have got through after all, and then the revision is this tab's own.
    const revision = stored?.revision.startsWith(`${rescued.writer}.`) ? stored.revision : rescued.revision;
    if (revision) revisions.set(rescued.workspace.id, revision);
    void keep(rescued.workspace);
    return rescued.workspace;
  }
  const id = inSession((storage) => storage.getItem(OPEN_KEY)) ?? (await list()).find(({ problem }) => !problem)?.id;
  return id ? recall(id) : undefined;
}

/** A write to IndexedDB may not outlive the page, but one to session storage does. */
function rescue(): void {
  const workspace = currentWorkspace();
  if (!workspace || !unsaved.has(workspace.id)) return;
  inSession((storage) =>
    storage.setItem(
      UNSAVED_KEY,
      JSON.stringify({ ...toSaved(workspace), revision: revisions.get(workspace.id), writer: WRITER }),
    ),
  );
}

export function startAutosave(): void {
  workspaceStore.subscribe(({ workspace }, before) => {
    if (workspace?.id !== before.workspace?.id) inSession((storage) => storage.setItem(OPEN_KEY, workspace?.id ?? ''));
    if (workspace && workspace !== inMemory.get(workspace.id)) void keep(workspace);
  });
  tabs.addEventListener('message', ({ data: id }: MessageEvent<string>) => {
    if (currentWorkspace()?.id !== id) return;
    const follow = (newer: Workspace | undefined): void => {
      if (newer && currentWorkspace()?.id === id) openWorkspace(newer);
    };
    // What a newer release saved cannot be read here. It is left alone, and this tab's next save forks.
    recall(id).then(follow, () => undefined);
  });
  addEventListener('pagehide', rescue);
  addEventListener('beforeunload', (event) => {
    if (saveStore.getState().failure && unsaved.size > 0) event.preventDefault();
  });
}
