// Workspaces in IndexedDB, one record each. Sites under one host share the database, so a record names its site.
import { createStore, entries, get, promisifyRequest } from 'idb-keyval';
import { toSaved, type Saved } from './format.ts';
import { newId, type Workspace } from './model.ts';

interface StoredRecord extends Saved {
  /** New with each edit, so that a tab can tell whether it is about to overwrite another's. */
  readonly revision: string;
  readonly savedAt: number;
  /** The site's path. Format 1 has none: every site lists such a record, until one edits it. */
  readonly site?: string | undefined;
}

export interface Listed {
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
  /** Why it cannot be opened. */
  readonly problem?: string;
}

const ENTRY = 'entry:';

export const entryIdAt = (site: string, entry: string): string => `${ENTRY}${site}:${entry}`;

/** A revision is its writer, a number of its own, and one that all later revisions of the same work keep. */
export const lineOf = (revision: string | undefined): string => revision?.split('.')[2] ?? '';

/** One site's records. */
export class Shelf {
  /** Starts each revision that this load of the page writes. */
  readonly writer = newId();
  private readonly database = createStore('cfn-tailor', 'workspaces');
  private readonly site: string;

  constructor(site: string) {
    this.site = site;
  }

  private isHere(id: string, record: Partial<StoredRecord> | null): boolean {
    if (typeof record?.site === 'string') return record.site === this.site;
    return !id.startsWith(ENTRY) || id.startsWith(entryIdAt(this.site, ''));
  }

  raw(id: string): Promise<unknown> {
    return get<unknown>(id, this.database);
  }

  async load(id: string): Promise<{ workspace: Workspace; revision: string } | undefined> {
    const record = await get<StoredRecord>(id, this.database);
    if (record === undefined) return undefined;
    const { fromSaved } = await import('./restore.ts');
    return { workspace: fromSaved(record, id), revision: record.revision };
  }

  /** Writes what `make` gives for the present record, in one transaction. Says whether it gave anything. */
  private async write(id: string, make: (old: StoredRecord | undefined) => unknown): Promise<boolean> {
    return this.database('readwrite', async (store) => {
      const record = make(await promisifyRequest(store.get(id) as IDBRequest<StoredRecord | undefined>));
      if (record !== undefined) store.put(record, id);
      await promisifyRequest(store.transaction);
      return record !== undefined;
    });
  }

  /** Saves over the given revision, or where there is nothing. Gives the new revision; nothing if something else is there. */
  async save(workspace: Workspace, over: string | undefined): Promise<string | undefined> {
    const revision = [this.writer, newId(), over === undefined ? newId() : lineOf(over)].join('.');
    const record = { ...toSaved(workspace, 'storage'), revision, savedAt: Date.now(), site: this.site };
    const isFree = (old: StoredRecord | undefined): boolean =>
      old === undefined || (over !== undefined && old?.revision === over);
    return (await this.write(workspace.id, (old) => (isFree(old) ? record : undefined))) ? revision : undefined;
  }

  /** Saves what is no edit, such as the selection. The revision stays, so it stands in no other tab's way. */
  touch(workspace: Workspace, revision: string): Promise<boolean> {
    const saved = toSaved(workspace, 'storage');
    return this.write(workspace.id, (old) => (old?.revision === revision ? { ...old, ...saved } : undefined));
  }

  async list(): Promise<Listed[]> {
    const records = await entries<string, Partial<StoredRecord> | null>(this.database);
    const own = records.filter(([id, record]) => this.isHere(String(id), record));
    if (own.length === 0) return [];
    const { fromSaved } = await import('./restore.ts');
    const listed = own.map(([id, record]): Listed => {
      const savedAt = Number(record?.savedAt) || 0;
      try {
        return { id, name: fromSaved(record).name, savedAt };
      } catch (thrown) {
        const name = String(record?.workspace?.name ?? 'Unreadable workspace');
        return { id, name, savedAt, problem: (thrown as Error).message };
      }
    });
    return listed.toSorted((a, b) => b.savedAt - a.savedAt);
  }

  /** Gives a function that puts it back, beside anything that has taken its place, and says under which id. */
  async remove(id: string): Promise<() => Promise<string>> {
    const record = await this.database('readwrite', async (store) => {
      const old: unknown = await promisifyRequest(store.get(id));
      store.delete(id);
      await promisifyRequest(store.transaction);
      return old;
    });
    const restore = async (as: string): Promise<string> =>
      record === undefined || (await this.write(as, (old) => (old === undefined ? record : undefined)))
        ? as
        : restore(newId());
    return () => restore(id);
  }
}
