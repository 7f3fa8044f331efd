// Catalog entries. Each has one workspace in this browser, which follows what the team publishes.
import type { CatalogEntry } from '../../engine/project/catalog.ts';
import { own } from '../../engine/document/plain.ts';
import { didYouMean } from '../../engine/document/problem.ts';
import { freeName } from '../../engine/project/file-names.ts';
import type { Values } from '../../engine/parameters/model.ts';
import { files } from '../../worker/workers.ts';
import { keep, recall } from '../../workspace/autosave.ts';
import { carriedOver, fetchEntry, startingPatches } from '../../workspace/catalog.ts';
import {
  environmentOf,
  newId,
  newWorkspace,
  recipeOf,
  secrecyOf,
  type Published,
  type Workspace,
} from '../../workspace/model.ts';
import { currentWorkspace, openWorkspace } from '../../workspace/store.ts';
import { loadCatalog } from '../state/catalog.ts';
import { notify, problemLines } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';

/** Sites under different paths of one host share their storage. */
export const entryWorkspaceId = (entry: string): string => `entry:${new URL('.', location.href).pathname}:${entry}`;

async function started(entry: CatalogEntry, published: Published): Promise<Workspace> {
  const workspace = newWorkspace(published.template, {
    ...published,
    id: entryWorkspaceId(entry.id),
    name: entry.title,
    patches: startingPatches(published),
    activeEnvironment: published.environments[0]?.name ?? '',
    formOnly: !entry.editor,
    origin: { entry: entry.id, published },
  });
  if (entry.baseline !== 'published') return workspace;
  const project = recipeOf(workspace);
  return {
    ...workspace,
    baseline: {
      kind: 'pinned',
      label: 'the published version',
      project,
      secrecy: secrecyOf(await files.fieldsOf(project)),
    },
  };
}

async function updated(workspace: Workspace, published: Published): Promise<Workspace> {
  const newer = carriedOver(workspace, published);
  if (!newer) return workspace;
  const details = problemLines(await files.misfitsOf(recipeOf(newer)));
  if (newer.template !== workspace.template && workspace.template.text !== workspace.origin?.published.template.text) {
    const name = `${workspace.name} (before the update)`;
    await keep({ ...workspace, id: newId(), name, origin: undefined });
    details.push(`Your edits to the template itself do not carry over. They are in the workspace "${name}".`);
  }
  const message = `A newer version of ${workspace.name} was published. Your values and patches are carried over${details.length > 0 ? ', but not all still applies:' : '.'}`;
  notify({ topic: 'published', type: details.length > 0 ? 'warning' : 'info', message, details });
  return newer;
}

/** Values that the user has entered stay: a link that contradicts them gets an environment of its own. */
async function prefilled(workspace: Workspace, given: Values): Promise<Workspace> {
  if (Object.keys(given).length === 0) return workspace;
  const fields = await files.fieldsOf(recipeOf(workspace));
  const isTaken = (id: string): boolean => fields.some((field) => field.id === id && !field.noEcho);
  const values = Object.fromEntries(Object.entries(given).filter(([id]) => isTaken(id)));
  const ids = fields.map(({ id }) => id);
  const details = Object.keys(given)
    .filter((id) => !isTaken(id))
    .map((id) => (ids.includes(id) ? `${id} is NoEcho.` : `${id} is not a parameter.${didYouMean(id, ids)}`));
  if (details.length > 0)
    notify({ topic: 'link', type: 'warning', message: 'Some values in the link were left out.', details });

  const active = environmentOf(workspace);
  const published = workspace.origin?.published.environments.find(({ name }) => name === active.name)?.values ?? {};
  const clashes = Object.entries(values).some(
    ([id, text]) => ![undefined, text, own(published, id)].includes(own(active.values, id)),
  );
  const name = clashes
    ? freeName(
        'from-link',
        workspace.environments.map((other) => other.name),
      )
    : active.name;
  const filled = { ...active, name, values: { ...active.values, ...values } };
  if (clashes)
    notify({
      topic: 'prefilled',
      type: 'info',
      message: `The link's values are in the new environment ${name}. Yours are still in ${active.name}.`,
    });
  return {
    ...workspace,
    activeEnvironment: name,
    environments: clashes
      ? [...workspace.environments, filled]
      : workspace.environments.map((other) => (other === active ? filled : other)),
  };
}

export async function openEntry(id: string, values: Values = {}): Promise<void> {
  const saved = await recall(entryWorkspaceId(id)).catch(() => undefined);
  let workspace: Workspace;
  try {
    const { entries } = await loadCatalog();
    const entry = entries.find((other) => other.id === id);
    if (!entry)
      throw new Error(
        `The catalog has no entry "${id}".${didYouMean(
          id,
          entries.map((other) => other.id),
        )}`,
      );
    const published = await fetchEntry(entry);
    const latest = currentWorkspace()?.id === saved?.id ? currentWorkspace() : saved;
    workspace = latest ? await updated(latest, published) : await started(entry, published);
  } catch (thrown) {
    if (!saved) throw thrown;
    notify({ topic: 'published', type: 'warning', message: `${(thrown as Error).message} This is your saved copy.` });
    workspace = saved;
  }
  closeDialog();
  openWorkspace(await prefilled(workspace, values));
}
