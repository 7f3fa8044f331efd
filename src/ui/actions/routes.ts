// What the address asks for, and otherwise what was open last.
import { create } from 'zustand';
import { lastOpen, recall } from '../../workspace/autosave.ts';
import { entryHash, routeOf, unpackWorkspace } from '../../workspace/link.ts';
import type { Workspace } from '../../workspace/model.ts';
import { currentWorkspace, openWorkspace, workspaceStore } from '../../workspace/store.ts';
import { loadCatalog } from '../state/catalog.ts';
import { attempt, messageOf, notify } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';
import { entryWorkspaceId, openEntry } from './open-entry.ts';

export const useStarting = create<boolean>(() => true);

const entryOf = (workspace: Workspace | undefined): string | undefined =>
  workspace?.origin && workspace.id === entryWorkspaceId(workspace.origin.entry) ? workspace.origin.entry : undefined;

/** A link's contents do not stay in the address, so a reload goes on with the work instead of opening the link again. */
function showAddress(): void {
  const entry = entryOf(currentWorkspace());
  history.replaceState(null, '', location.pathname + location.search + (entry ? entryHash(entry) : ''));
}

async function show(workspace: Workspace | undefined): Promise<void> {
  const entry = entryOf(workspace);
  if (entry) await openEntry(entry);
  else if (workspace) openWorkspace(workspace);
}

export async function openSaved(id: string): Promise<void> {
  await show(await recall(id));
  closeDialog();
}

async function follow(hash: string): Promise<boolean> {
  const route = routeOf(hash);
  if (!route) return false;
  try {
    if (route.kind === 'entry') await openEntry(route.id, route.values);
    else openWorkspace(await unpackWorkspace(route.packed));
    return true;
  } catch (thrown) {
    notify({ topic: 'link', type: 'error', message: `The link cannot be opened. ${messageOf(thrown)}` });
    return false;
  } finally {
    showAddress();
  }
}

async function start(): Promise<void> {
  const { hash } = location;
  const last = await lastOpen().catch((thrown: unknown) => {
    // Blocked storage is reported when there is something to save.
    if (!(thrown instanceof DOMException))
      notify({
        topic: 'stored',
        type: 'warning',
        message: `The last workspace cannot be opened, and is kept as it is. ${messageOf(thrown)}`,
      });
    return undefined;
  });
  if (!(await follow(hash)) && !currentWorkspace()) await show(last);
}

export function startRouting(): void {
  workspaceStore.subscribe(({ workspace }, before) => workspace?.id !== before.workspace?.id && showAddress());
  addEventListener('hashchange', () => void follow(location.hash));
  attempt(() => start().finally(() => useStarting.setState(false, true)));
  // A site without a catalog simply lists nothing.
  loadCatalog().catch(() => undefined);
}
