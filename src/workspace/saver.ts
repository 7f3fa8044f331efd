// Storage follows the open workspace. No tab overwrites what another one saved, and a tab without edits only follows.
import { createStore, type StoreApi } from 'zustand/vanilla';
import { takingTurns } from '../engine/helpers.ts';
import { newId, type Workspace } from './model.ts';
import { followed } from './other-tab.ts';
import { unreadCount } from './secrecy.ts';
import { lineOf, type Listed, type Shelf } from './storage.ts';
import type { Opened } from './store.ts';

export interface SaveState {
  readonly isSaved: boolean;
  /** Why the last save failed. */
  readonly failure: 'full' | 'blocked' | undefined;
  /** The name of the copy that this tab went on with, after another tab changed the same workspace. */
  readonly forkedAs: string | undefined;
  /** The workspaces of this tab that another one deleted. */
  readonly deleted: readonly string[];
  /** The secrets that went with an environment which another tab removed. */
  readonly lostSecrets: readonly string[];
}

export interface SaverHost {
  readonly shelf: Shelf;
  readonly opened: StoreApi<Opened>;
  /** Tells the other tabs that a record has changed or gone. They pass it to `hear`. */
  readonly announce: (id: string) => void;
  /** Between two saves of a workspace that is being typed in. */
  readonly pause: () => Promise<void>;
}

interface Held {
  /** With the `NoEcho` values, and all of what could not be saved. */
  latest: Workspace;
  /** What `latest` was when it and storage last agreed. */
  agreed?: { readonly workspace: Workspace; readonly revision: string } | undefined;
  /** The revision that it was made from. */
  over: string | undefined;
}

const WORK = ['name', 'project', 'baseline', 'origin', 'upgrade', 'decisions'] as const;

/** Learning that a value is public counts, since that is when the value is first saved. */
function isEdited({ latest, agreed }: Held): boolean {
  if (!agreed || WORK.some((key) => latest[key] !== agreed.workspace[key])) return true;
  return unreadCount(latest.project, latest.secrecy) < unreadCount(latest.project, agreed.workspace.secrecy);
}

export class Saver {
  readonly state = createStore<SaveState>(() => ({
    isSaved: true,
    failure: undefined,
    forkedAs: undefined,
    deleted: [],
    lostSecrets: [],
  }));
  private readonly held = new Map<string, Held>();
  private readonly unsaved = new Set<string>();
  private readonly around: SaverHost;
  /** Reads and writes take turns, so that none acts on what another is about to change. */
  private readonly inTurn = takingTurns();
  private saving: Promise<void> | undefined;

  constructor(around: SaverHost) {
    this.around = around;
    around.opened.subscribe(({ workspace }, before) => {
      if (workspace?.id !== before.workspace?.id) this.state.setState({ forkedAs: undefined, lostSecrets: [] });
      if (workspace && workspace !== this.held.get(workspace.id)?.latest) void this.keep(workspace);
    });
  }

  private replaceOpen(id: string, workspace: Workspace | undefined): void {
    if (this.around.opened.getState().workspace?.id === id) this.around.opened.setState({ workspace });
  }

  private markDeleted(id: string, isDeleted: boolean): void {
    const { deleted } = this.state.getState();
    if (deleted.includes(id) !== isDeleted)
      this.state.setState({ deleted: isDeleted ? [...deleted, id] : deleted.filter((other) => other !== id) });
  }

  private fork({ latest }: Held): void {
    const copy = { ...latest, id: newId(), name: `${latest.name} (this tab)` };
    this.held.delete(latest.id);
    this.unsaved.delete(latest.id);
    void this.keep(copy);
    this.replaceOpen(latest.id, copy);
    this.state.setState({ forkedAs: copy.name });
  }

  /** Takes in what is stored, unless there are edits here: their save will fork. */
  private async refresh(id: string): Promise<Workspace | undefined> {
    const stored = await this.around.shelf.load(id);
    const held = this.held.get(id);
    if (held && isEdited(held)) return held.latest;
    this.markDeleted(id, Boolean(held) && !stored);
    if (!stored || (held && stored.revision === held.over)) return held?.latest;
    // A catalog entry that was deleted and opened anew has the same id, but is no later version of this work.
    const isAnother = held !== undefined && lineOf(stored.revision) !== lineOf(held.over);
    if (isAnother && this.around.opened.getState().workspace?.id === id) this.fork(held);
    const { workspace, lost = [] } =
      held && !isAnother ? followed(stored.workspace, held.latest) : { workspace: stored.workspace };
    if (lost.length > 0) this.state.setState({ lostSecrets: lost });
    this.held.set(id, { latest: workspace, agreed: { workspace, revision: stored.revision }, over: stored.revision });
    this.replaceOpen(id, workspace);
    return workspace;
  }

  private async saveOne(id: string): Promise<void> {
    const held = this.held.get(id);
    if (!held) return void this.unsaved.delete(id);
    const { latest: workspace, agreed } = held;
    if (agreed && !isEdited(held)) {
      // What a newer release saved cannot be read here. It is left alone, and an edit will fork.
      if (!(await this.around.shelf.touch(workspace, agreed.revision))) await this.refresh(id).catch(() => undefined);
    } else {
      const revision = await this.around.shelf.save(workspace, held.over);
      if (revision === undefined) return this.fork(held);
      Object.assign(held, { agreed: { workspace, revision }, over: revision });
      this.markDeleted(id, false);
      this.around.announce(id);
    }
    if (held.latest === workspace) this.unsaved.delete(id);
  }

  private async saveAll(): Promise<void> {
    try {
      while (this.unsaved.size > 0) {
        for (const id of Array.from(this.unsaved)) await this.inTurn(() => this.saveOne(id));
        if (this.unsaved.size > 0) await this.around.pause();
      }
      this.saving = undefined;
      this.state.setState({ isSaved: true, failure: undefined });
    } catch (thrown) {
      this.saving = undefined;
      this.state.setState({ failure: (thrown as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'blocked' });
    }
  }

  /** Saves a workspace, whether it is open or not. `over` is for one that an earlier load of the page had. */
  keep(workspace: Workspace, over?: string): Promise<void> {
    const held = this.held.get(workspace.id);
    if (held) held.latest = workspace;
    else this.held.set(workspace.id, { latest: workspace, over });
    this.unsaved.add(workspace.id);
    this.replaceOpen(workspace.id, workspace);
    if (this.state.getState().isSaved) this.state.setState({ isSaved: false });
    return (this.saving ??= this.saveAll());
  }

  /** For a workspace that another tab deleted. */
  async saveAgain(id: string): Promise<void> {
    const held = this.held.get(id);
    if (!held) return;
    held.agreed = undefined;
    await this.keep(held.latest);
  }

  /** Throws if it is there but cannot be read. */
  recall(id: string): Promise<Workspace | undefined> {
    return this.inTurn(() => {
      const held = this.held.get(id);
      return held && isEdited(held) ? Promise.resolve(held.latest) : this.refresh(id);
    });
  }

  async hear(id: string): Promise<void> {
    if (this.held.has(id)) await this.recall(id).catch(() => undefined);
  }

  /** The edits that are not in storage yet, each with the revision that it was made from. */
  pending(): { workspace: Workspace; over: string | undefined }[] {
    return [...this.held.values()].filter(isEdited).map(({ latest, over }) => ({ workspace: latest, over }));
  }

  async list(): Promise<Listed[]> {
    const stored = await this.inTurn(() => this.around.shelf.list()).catch(() => []);
    const pending = this.pending().map(({ workspace: { id, name } }) => ({ id, name, savedAt: Date.now() }));
    return [...pending, ...stored.filter(({ id }) => !pending.some((other) => other.id === id))];
  }

  /** Gives a function that undoes it. */
  async delete(id: string): Promise<() => Promise<void>> {
    await this.saving;
    const { shelf, announce } = this.around;
    const { held, restore } = await this.inTurn(async () => {
      const mine = this.held.get(id);
      this.held.delete(id);
      this.unsaved.delete(id);
      this.markDeleted(id, false);
      this.replaceOpen(id, undefined);
      // Where storage is blocked, the workspace was only ever in memory.
      const back = await shelf
        .remove(id)
        .catch((thrown: unknown) => (mine ? undefined : Promise.reject(thrown as Error)));
      return { held: mine, restore: back };
    });
    announce(id);
    return async () => {
      const restoredAs = await this.inTurn(async () => restore?.());
      announce(id);
      if (!held) return;
      const isBack = (restoredAs ?? id) === id && !this.held.has(id);
      if (isBack) this.held.set(id, held);
      if (isEdited(held)) await this.keep(isBack ? held.latest : { ...held.latest, id: newId() });
    };
  }

  async erase(): Promise<void> {
    for (const id of new Set([...this.held.keys(), ...(await this.list()).map((listed) => listed.id)]))
      await this.delete(id);
    this.state.setState({ isSaved: true, failure: undefined });
  }
}
