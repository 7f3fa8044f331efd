// This page's saver, joined to the browser.
import { Saver, type Surroundings } from './saver.ts';
import { entryIdAt, Shelf } from './storage.ts';
import { workspaceStore } from './store.ts';
import { TabMemory } from './tab-memory.ts';

const PAUSE_MILLISECONDS = 250;

const site = new URL('.', location.href).pathname;
const tabs = new BroadcastChannel('cfn-tailor');

const around: Surroundings = {
  shelf: new Shelf(site),
  opened: workspaceStore,
  announce: (id) => tabs.postMessage(id),
  pause: () => new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS)),
};

export const { shelf } = around;
export const saver = new Saver(around);
export const tabMemory = new TabMemory(saver, around, site, () => sessionStorage);

/** Each catalog entry has one workspace in this browser. */
export const entryWorkspaceId = (entry: string): string => entryIdAt(site, entry);

export function startAutosave(): void {
  tabs.addEventListener('message', ({ data: id }: MessageEvent<string>) => void saver.hear(id));
  addEventListener('pagehide', () => tabMemory.rescue());
  addEventListener('beforeunload', (event) => {
    const isAtRisk = saver.state.getState().failure ? saver.pending().length > 0 : !tabMemory.rescue();
    if (isAtRisk) event.preventDefault();
  });
}
