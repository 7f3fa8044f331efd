// What a tab remembers across a reload: the workspace that it had open, and edits that were still on their way.
import { toSaved, type Saved } from './format.ts';
import type { Workspace } from './model.ts';
import type { Saver, SaverHost } from './saver.ts';

interface Rescued extends Saved {
  readonly workspace: Saved['workspace'] & { readonly id?: string };
  /** The revision that the edits were made from. */
  readonly revision: string | undefined;
  readonly writer: string;
}

type Session = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;
type Key = 'open' | 'unsaved';

export class TabMemory {
  private readonly saver: Saver;
  private readonly around: SaverHost;
  private readonly site: string;
  private readonly session: () => Session;

  constructor(saver: Saver, around: SaverHost, site: string, session: () => Session) {
    this.saver = saver;
    this.around = around;
    this.site = site;
    this.session = session;
    around.opened.subscribe(({ workspace }, before) => {
      if (workspace?.id !== before.workspace?.id) this.write('open', workspace?.id ?? '');
    });
    saver.state.subscribe(({ isSaved }) => isSaved && this.write('unsaved', undefined));
  }

  /** Where the browser blocks storage, merely naming it throws. */
  private inSession<Result>(work: (session: Session) => Result): Result | undefined {
    try {
      return work(this.session());
    } catch {
      return undefined;
    }
  }

  private read(key: Key): string | undefined {
    return this.inSession((session) => session.getItem(`cfn-tailor:${key}:${this.site}`)) ?? undefined;
  }

  private write(key: Key, text: string | undefined): void {
    this.inSession((session) => {
      if (text === undefined) session.removeItem(`cfn-tailor:${key}:${this.site}`);
      else session.setItem(`cfn-tailor:${key}:${this.site}`, text);
    });
  }

  /** A write to IndexedDB may not outlive the page, but one to session storage outlives a reload. */
  rescue(): void {
    const { writer } = this.around.shelf;
    const all = this.saver
      .pending()
      .map(({ workspace, over }): Rescued => ({ ...toSaved(workspace, 'storage'), revision: over, writer }));
    if (all.length > 0) this.write('unsaved', JSON.stringify(all));
  }

  forget(): void {
    for (const key of ['open', 'unsaved'] as const) this.write(key, undefined);
  }

  private async rescued() {
    const text = this.read('unsaved');
    if (text === undefined) return [];
    const { fromSaved } = await import('./restore.ts');
    const all = this.inSession(() =>
      (JSON.parse(text) as Rescued[]).map((one) => ({ ...one, workspace: fromSaved(one, one.workspace.id) })),
    );
    return all ?? [];
  }

  /** What this tab had open before a reload, or else what was saved last. */
  async lastOpen(): Promise<Workspace | undefined> {
    const open = this.read('open');
    const rescued = await this.rescued();
    const stored = await Promise.all(
      rescued.map(({ workspace }) => this.around.shelf.load(workspace.id).catch(() => undefined)),
    );
    for (const [at, { workspace, revision, writer }] of rescued.entries()) {
      // The save that was under way may have got through after all, and then the revision is this tab's own.
      const present = stored[at]?.revision;
      void this.saver.keep(workspace, present?.startsWith(`${writer}.`) ? present : revision);
    }
    const id = open ?? (await this.saver.list()).find(({ problem }) => !problem)?.id;
    return id ? this.saver.recall(id) : undefined;
  }
}
