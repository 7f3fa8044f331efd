// Workspaces in IndexedDB, one record each.
import { clear, createStore, del, entries, get, set, update } from 'idb-keyval';
import { fromSaved, toSaved, type Saved } from './format.ts';
import { newId, type Workspace } from './model.ts';

interface StoredRecord extends Saved {
  /** New with each save, so that a tab can tell whether it is about to overwrite another's. */
  readonly revision: string;
  readonly savedAt: number;
}

export interface Listed {
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
  /** Why it cannot be opened. */
  readonly problem?: string;
}

/** Starts each revision that this load of the page writes. */
export const WRITER = newId();

const database = createStore('cfn-tailor', 'workspaces');

export async function load(id: string): Promise<{ workspace: Workspace; revision: string } | undefined> {
  const record = await get<StoredRecord>(id, database);
  return record === undefined ? undefined : { workspace: { ...fromSaved(record), id }, revision: record.revision };
}

/** Saves over the given revision, or where there is nothing. Gives the new revision; nothing if something else is there. */
export async function save(workspace: Workspace, over: string | undefined): Promise<string | undefined> {
  const record: StoredRecord = { ...toSaved(workspace), revision: `${WRITER}.${newId()}`, savedAt: Date.now() };
  let isSaved = false;
  await update<StoredRecord | undefined>(
    workspace.id,
    (old) => {
      isSaved = old === undefined || (over !== undefined && old?.revision === over);
      return isSaved ? record : old;
    },
    database,
  );
  return isSaved ? record.revision : undefined;
}

export async function list(): Promise<Listed[]> {
  const listed = (await entries<string, Partial<StoredRecord> | null>(database)).map(([id, record]): Listed => {
    const savedAt = Number(record?.savedAt) || 0;
    try {
      return { id, name: fromSaved(record).name, savedAt };
    } catch (thrown) {
      return {
        id,
        name: String(record?.workspace?.name ?? 'Unreadable workspace'),
        savedAt,
        problem: (thrown as Error).message,
      };
    }
  });
  return listed.toSorted((a, b) => b.savedAt - a.savedAt);
}

export const rawRecord = (id: string): Promise<unknown> => get<unknown>(id, database);

/** Gives a function that puts it back. */
export async function remove(id: string): Promise<() => Promise<void>> {
  const record = await rawRecord(id);
  await del(id, database);
  return async () => {
    if (record !== undefined) await set((await rawRecord(id)) === undefined ? id : newId(), record, database);
  };
}

export const removeAll = (): Promise<void> => clear(database);
