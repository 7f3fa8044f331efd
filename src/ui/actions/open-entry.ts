// Catalog entries. Every workspace that began as one follows what the team publishes, however it came here.
import { didYouMean, messageOf } from '../../engine/helpers.ts';
import type { CatalogEntry, Project } from '../../engine/index.ts';
import { files } from '../../worker/workers.ts';
import { entryWorkspaceId, saver } from '../../workspace/autosave.ts';
import { fetchEntry } from '../../workspace/catalog.ts';
import { setsAnything, type EntryLink } from '../../workspace/link.ts';
import { newId, newWorkspace, type Workspace } from '../../workspace/model.ts';
import type { Received } from '../../workspace/restore.ts';
import { withSightings } from '../../workspace/secrecy.ts';
import { currentWorkspace, openWorkspace } from '../../workspace/store.ts';
import { loadCatalog } from '../state/catalog.ts';
import { notify, type Notice } from '../state/notices.ts';
import { showStack } from '../state/page.ts';
import { closeDialog } from '../state/view.ts';
import { showUpgrade } from './show-upgrade.ts';

/** Reads the template of every stack, or of `only` some, since a value is only saved once it is known to be no secret. */
async function withSecrecy(workspace: Workspace, only?: readonly string[]): Promise<Workspace> {
  const { project, secrecy } = workspace;
  return { ...workspace, secrecy: withSightings(secrecy, project, await files.sightingsOf(project, only)) };
}

/** In files as they lie in a repository, a stack without values has nothing to keep back. The checks get to it later. */
export async function openPlain(workspace: Workspace): Promise<void> {
  const withValues = workspace.project.stacks.filter(({ environments }) =>
    environments.some(({ values, inputs }) => Object.keys({ ...values, ...inputs }).length > 0),
  );
  const ids = withValues.map(({ id }) => id);
  openWorkspace(await withSecrecy(workspace, ids));
}

async function entryNamed(id: string): Promise<CatalogEntry> {
  const { entries } = await loadCatalog();
  const entry = entries.find((other) => other.id === id);
  const ids = entries.map((other) => other.id);
  if (!entry) throw new Error(`The catalog has no entry "${id}".${didYouMean(id, ids)}`);
  return entry;
}

async function started(entry: CatalogEntry, project: Project): Promise<Workspace> {
  const workspace = await withSecrecy(
    newWorkspace(project, {
      id: entryWorkspaceId(entry.id),
      name: entry.title,
      formOnly: !entry.editor,
      origin: { entry: entry.id, published: project, conflicts: [] },
    }),
  );
  if (entry.baseline !== 'published') return workspace;
  const state = { kind: 'project', project, hasValues: true } as const;
  return {
    ...workspace,
    baseline: {
      kind: 'pinned',
      reason: 'published',
      label: 'the published version',
      state,
      secrecy: workspace.secrecy,
    },
  };
}

/** Notices go with their workspace, so these wait until it is open. */
interface Arrival {
  readonly workspace: Workspace;
  readonly notices: readonly Notice[];
  readonly isUpgrade?: boolean;
}

function arrive({ workspace, notices, isUpgrade }: Arrival): void {
  if (workspace !== currentWorkspace()) openWorkspace(workspace);
  notices.forEach(notify);
  if (isUpgrade) showUpgrade();
}

const DIFFERED = 'It differed from the catalog in what the team decides. These are now as the team published them:';

async function heldToSite(old: Workspace, entry: string, published: Project): Promise<Arrival> {
  const { caughtUp, presumedOrigin } = await import('../../workspace/entry.ts');
  const next = caughtUp(old, old.origin ?? presumedOrigin(old, entry, published), published);
  const { workspace, isUpgrade, isLossy } = next;
  const details = [...next.details];
  if (!isUpgrade)
    return {
      workspace,
      notices: details.length > 0 ? [{ topic: 'published', type: 'warning', message: DIFFERED, details }] : [],
    };
  // Without its version, there is no telling the user's edits to a template from the team's.
  const isKept = isLossy || !old.origin;
  if (isKept) {
    const name = `${old.name} (before the update)`;
    await saver.keep({ ...old, id: newId(), name, origin: undefined });
    details.unshift(`Your work as it was is kept in the workspace "${name}".`);
  }
  const message = `A newer version of ${old.name} was published. Your values and patches are carried over.`;
  return {
    workspace: await withSecrecy(workspace),
    notices: [{ topic: 'published', type: isKept ? 'warning' : 'info', message, details }],
    isUpgrade,
  };
}

async function withLink(arrival: Arrival, link: EntryLink, isNew: boolean): Promise<Arrival> {
  const { prefilled } = await import('../../workspace/short-link.ts');
  const { workspace, refused, changes, spared } = prefilled(arrival.workspace, link);
  const notices = [...arrival.notices];
  if (refused.length > 0)
    notices.push({
      topic: 'link',
      type: 'warning',
      message: 'Some values in the link were left out.',
      details: refused,
    });
  if (spared !== undefined) {
    const message = `The link's values are in the environment ${workspace.selection.environment}. Yours are still in ${spared}.`;
    notices.push({ topic: 'prefilled', type: 'info', message });
  } else if (changes.length > 0 && !isNew)
    notices.push({ topic: 'prefilled', type: 'info', message: 'The link changed your values.', details: changes });
  return { ...arrival, workspace, notices };
}

/** `saved` is the id of the workspace to open: the entry's own, or that of a copy. */
export async function openEntry(id: string, link?: EntryLink, saved = entryWorkspaceId(id)): Promise<void> {
  const latest = (): Promise<Workspace | undefined> => saver.recall(saved).catch(() => undefined);
  let arrival: Arrival;
  let isNew = false;
  try {
    const entry = await entryNamed(id);
    const published = await fetchEntry(entry);
    const old = await latest();
    isNew = !old;
    arrival = old ? await heldToSite(old, id, published) : { workspace: await started(entry, published), notices: [] };
  } catch (thrown) {
    const workspace = await latest();
    if (!workspace) throw thrown;
    const message = `${messageOf(thrown)} This is your saved copy.`;
    arrival = { workspace, notices: [{ topic: 'published', type: 'warning', message }] };
  }
  closeDialog();
  if (!link || !setsAnything(link)) return arrive(arrival);
  arrive(await withLink(arrival, link, isNew));
  showStack();
}

/** Nothing where the site has no such entry. Throws where that cannot be found out. */
async function publishedAs(id: string): Promise<Project | undefined> {
  const catalog = await loadCatalog().catch((thrown: unknown) =>
    thrown instanceof TypeError ? Promise.reject(thrown) : undefined,
  );
  const entry = catalog?.entries.find((other) => other.id === id);
  return entry && fetchEntry(entry);
}

/** Opens a link or a zip. If it began as an entry of this site, the team's part is taken from the site. */
export async function openReceived({ workspace: given, entry }: Received): Promise<void> {
  const workspace = await withSecrecy(given);
  if (entry === undefined) return openWorkspace(workspace);
  try {
    const published = await publishedAs(entry);
    arrive(
      published
        ? await heldToSite(workspace, entry, published)
        : { workspace: { ...workspace, origin: undefined }, notices: [] },
    );
  } catch (thrown) {
    const message = `It could not be compared with the team's catalog, so its locked values and patches are as the sender had them. ${messageOf(thrown)}`;
    arrive({ workspace, notices: [{ topic: 'published', type: 'warning', message }] });
  }
}
