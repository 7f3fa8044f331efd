import Alert from '@cloudscape-design/components/alert';
import Button from '@cloudscape-design/components/button';
import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../engine/helpers.ts';
import { saver, shelf, tabMemory } from '../../workspace/autosave.ts';
import { forgetLink, keepLink, recallLink } from '../../workspace/folder/links.ts';
import { newId, type Workspace } from '../../workspace/model.ts';
import type { Listed } from '../../workspace/storage.ts';
import { currentWorkspace, openWorkspace } from '../../workspace/store.ts';
import { downloadWorkspace } from '../actions/downloads.ts';
import { download } from '../actions/hand-out.ts';
import { openSaved } from '../actions/routes.ts';
import { offerUndo } from '../actions/undo.ts';
import { Table } from '../common/Table.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { closeDialog, useWorkspace } from '../state/view.ts';
import { Dialog } from '../common/Dialog.tsx';
import { NameInput } from '../common/NameInput.tsx';

/** Counts the changes to the list. An undo may come after the dialog that offered it has closed. */
const useChanges = create<number>(() => 0);

async function withSaved(id: string, work: (workspace: Workspace) => Promise<void>): Promise<void> {
  const workspace = await saver.recall(id);
  if (workspace) await work(workspace);
}

async function remove(id: string, name: string): Promise<void> {
  const wasOpen = currentWorkspace()?.id === id;
  const link = await recallLink(id).catch(() => undefined);
  const restore = await saver.delete(id);
  if (link) await forgetLink(id);
  async function undo(): Promise<void> {
    await restore();
    if (link) await withSaved(id, (workspace) => keepLink(workspace, link));
    if (wasOpen && !currentWorkspace()) openWorkspace(await saver.recall(id));
    useChanges.setState((count) => count + 1, true);
  }
  offerUndo({ message: `Deleted ${name}.`, undo });
}

async function erase(): Promise<void> {
  // A link to a folder holds a copy of its project.
  await Promise.allSettled((await saver.list()).map(({ id }) => forgetLink(id)));
  await saver.erase();
  tabMemory.forget();
  // The offline copy of the site goes too; it returns with the next visit.
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
  const scope = new URL('.', location.href).href;
  for (const name of isSecureContext ? await caches.keys() : []) {
    if (name.endsWith(scope)) await caches.delete(name);
    if (!name.startsWith('cfn-tailor')) continue;
    const cache = await caches.open(name);
    for (const request of await cache.keys())
      if (request.url.startsWith(`${scope}catalog/`)) await cache.delete(request);
  }
  closeDialog();
}

export default function WorkspacesDialog(): ReactNode {
  const openId = useWorkspace(({ id }) => id);
  const round = useChanges();
  const [failure, setFailure] = useState<string>();
  const [isErasing, setErasing] = useState(false);
  const { value: all = [] } = useAnswer(() => saver.list(), [round]);
  const act = (work: () => Promise<unknown>) => (): void => {
    work()
      .catch((thrown: unknown) => setFailure(messageOf(thrown)))
      .finally(() => useChanges.setState((count) => count + 1, true));
  };
  const row = ({ id, name, savedAt, problem }: Listed): ReactNode => (
    <tr key={id}>
      <td>
        {problem ? (
          `${name}: ${problem}`
        ) : (
          <NameInput
            name={name}
            onRename={(wanted) => act(() => withSaved(id, (workspace) => saver.keep({ ...workspace, name: wanted })))()}
          />
        )}
      </td>
      <td className="muted">
        {savedAt > 0 && new Date(savedAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}
      </td>
      <td className="actions">
        {!problem && (
          <>
            <Button ariaLabel={`Open ${name}`} disabled={id === openId} onClick={act(() => openSaved(id))}>
              Open
            </Button>
            <Button
              variant="icon"
              iconName="copy"
              ariaLabel={`Duplicate ${name}`}
              onClick={act(() =>
                withSaved(id, (workspace) => saver.keep({ ...workspace, id: newId(), name: `${name} (copy)` })),
              )}
            />
          </>
        )}
        <Button
          variant="icon"
          iconName="download"
          ariaLabel={`Save ${name} as a file`}
          onClick={act(async () =>
            problem
              ? download('workspace.json', JSON.stringify(await shelf.raw(id)))
              : withSaved(id, downloadWorkspace),
          )}
        />
        <Button variant="icon" iconName="remove" ariaLabel={`Delete ${name}`} onClick={act(() => remove(id, name))} />
      </td>
    </tr>
  );
  return (
    <Dialog title="Saved workspaces" failure={failure}>
      <span>They are saved in this browser as you work, without NoEcho values.</span>
      {all.length > 0 ? (
        <div className="dialog-list table workspaces">
          <Table label="Saved workspaces" columns={[['Name'], ['Saved'], ['Actions']]} rows={all.map(row)} />
        </div>
      ) : (
        <span className="muted">There are none.</span>
      )}
      {isErasing ? (
        <Alert type="warning" action={<Button onClick={act(erase)}>Erase for good</Button>}>
          This deletes every workspace of this site in this browser, and cannot be undone.
        </Alert>
      ) : (
        <div>
          <Button onClick={() => setErasing(true)}>Erase everything stored…</Button>
        </div>
      )}
    </Dialog>
  );
}
