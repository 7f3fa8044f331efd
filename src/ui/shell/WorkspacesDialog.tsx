import Alert from '@cloudscape-design/components/alert';
import Button from '@cloudscape-design/components/button';
import { useState, type ReactNode } from 'react';
import { deleteWorkspace, eraseEverything, keep, listWorkspaces, recall } from '../../workspace/autosave.ts';
import { newId, type Workspace } from '../../workspace/model.ts';
import { rawRecord, type Listed } from '../../workspace/storage.ts';
import { currentWorkspace, openWorkspace } from '../../workspace/store.ts';
import { download, downloadWorkspace } from '../actions/hand-out.ts';
import { openSaved } from '../actions/routes.ts';
import { useAnswer } from '../common/useAnswer.ts';
import { messageOf } from '../state/notices.ts';
import { closeDialog, useWorkspace } from '../state/view.ts';
import { Dialog } from '../common/Dialog.tsx';
import { NameInput } from '../common/NameInput.tsx';

async function withSaved(id: string, work: (workspace: Workspace) => Promise<void>): Promise<void> {
  const workspace = await recall(id);
  if (workspace) await work(workspace);
}

function rename(workspace: Workspace, name: string): Promise<void> {
  const renamed = { ...workspace, name };
  const saving = keep(renamed);
  if (currentWorkspace()?.id === workspace.id) openWorkspace(renamed);
  return saving;
}

async function erase(): Promise<void> {
  await eraseEverything();
  // The offline copy of the site goes too; it returns with the next visit.
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
  const scope = new URL('.', location.href).href;
  for (const name of isSecureContext ? await caches.keys() : [])
    if (name.includes(scope) || name.startsWith('cfn-tailor')) await caches.delete(name);
  closeDialog();
}

export function WorkspacesDialog(): ReactNode {
  const openId = useWorkspace(({ id }) => id);
  const [round, setRound] = useState(0);
  const [failure, setFailure] = useState<string>();
  const [deleted, setDeleted] = useState<{ readonly name: string; readonly undo: () => Promise<void> }>();
  const [isErasing, setErasing] = useState(false);
  const { value: all = [] } = useAnswer(listWorkspaces, [round]);
  const act = (work: () => Promise<unknown>) => (): void => {
    work()
      .catch((thrown: unknown) => setFailure(messageOf(thrown)))
      .finally(() => setRound((count) => count + 1));
  };
  const row = ({ id, name, savedAt, problem }: Listed): ReactNode => (
    <tr key={id}>
      <td>
        {problem ? (
          `${name}: ${problem}`
        ) : (
          <NameInput
            name={name}
            onRename={(wanted) => act(() => withSaved(id, (workspace) => rename(workspace, wanted)))()}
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
                withSaved(id, (workspace) => keep({ ...workspace, id: newId(), name: `${name} (copy)` })),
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
              ? download('workspace.json', JSON.stringify(await rawRecord(id)))
              : withSaved(id, downloadWorkspace),
          )}
        />
        <Button
          variant="icon"
          iconName="remove"
          ariaLabel={`Delete ${name}`}
          onClick={act(async () => setDeleted({ name, undo: await deleteWorkspace(id) }))}
        />
      </td>
    </tr>
  );
  return (
    <Dialog title="Saved workspaces" failure={failure}>
      <span>They are saved in this browser as you work, without NoEcho values.</span>
      {deleted && (
        <Alert
          type="success"
          action={<Button onClick={act(() => deleted.undo().then(() => setDeleted(undefined)))}>Undo</Button>}
        >
          Deleted {deleted.name}.
        </Alert>
      )}
      {all.length > 0 ? (
        <div className="dialog-list">
          <table className="table">
            <thead>
              <tr>
                {['Name', 'Saved', 'Actions'].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>{all.map(row)}</tbody>
          </table>
        </div>
      ) : (
        <span className="muted">There are none.</span>
      )}
      {isErasing ? (
        <Alert type="warning" action={<Button onClick={act(erase)}>Erase for good</Button>}>
          This deletes every workspace in this browser, and cannot be undone.
        </Alert>
      ) : (
        <div>
          <Button onClick={() => setErasing(true)}>Erase everything stored…</Button>
        </div>
      )}
    </Dialog>
  );
}
