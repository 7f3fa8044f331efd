import Button from '@cloudscape-design/components/button';
import Icon from '@cloudscape-design/components/icon';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { plural } from '../../engine/helpers.ts';
import { saver } from '../../workspace/autosave.ts';
import { workspaceStore } from '../../workspace/store.ts';
import { downloadWorkspace } from '../actions/downloads.ts';
import { UNDO_TOPIC } from '../actions/undo.ts';
import { openDialog } from '../common/open-dialog.ts';
import { ICONS } from '../problems/Standing.tsx';
import { attempt, dismiss, useNotices, type Notice } from '../state/notices.ts';
import { openedWorkspace, useView } from '../state/view.ts';

/** One without a topic stays for as long as its cause does. */
function Banner(notice: Omit<Notice, 'topic'> & { readonly topic?: string }): ReactNode {
  const { topic, type, message, details = [], action, onDismiss } = notice;
  function act(): void {
    if (topic) dismiss(topic);
    attempt(() => action?.run());
  }
  const close = onDismiss ?? (topic === undefined ? undefined : () => dismiss(topic));
  return (
    <div className={`notice ${type}`} role={type === 'error' ? 'alert' : 'status'}>
      <Icon name={ICONS[type]} />
      <div className="notice-text">
        {message}
        {details.length > 0 && (
          <ul tabIndex={details.length > 3 ? 0 : undefined}>
            {[...new Set(details)].map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        )}
      </div>
      {action && <Button onClick={act}>{action.label}</Button>}
      {close && <Button variant="icon" iconName="close" ariaLabel="Dismiss" onClick={close} />}
    </div>
  );
}

function StorageNotices(): ReactNode {
  const id = useStore(workspaceStore, ({ workspace }) => workspace?.id);
  const { failure, forkedAs, lostSecrets, deleted } = useStore(saver.state);
  return (
    <>
      {failure && (
        <Banner
          type="error"
          message={`The browser's storage is ${failure}, so your work is not saved. It lasts until this tab closes.`}
          action={{ label: 'Save as a zip', run: () => downloadWorkspace(openedWorkspace()) }}
        />
      )}
      {id !== undefined && deleted.includes(id) && (
        <Banner
          type="warning"
          message="Another tab deleted this workspace. It lasts until this tab closes, unless you change it or save it again."
          action={{ label: 'Save it again', run: () => saver.saveAgain(id) }}
        />
      )}
      {lostSecrets.length > 0 && (
        <Banner
          type="warning"
          message="Another tab removed an environment, and with it the NoEcho values that were entered here."
          details={lostSecrets}
          onDismiss={() => saver.state.setState({ lostSecrets: [] })}
        />
      )}
      {forkedAs && (
        <Banner
          type="warning"
          message={`Another tab changed this workspace too. Both versions are kept: this one is now "${forkedAs}".`}
          onDismiss={() => saver.state.setState({ forkedAs: undefined })}
        />
      )}
    </>
  );
}

function ConflictsNotice(): ReactNode {
  const count = useStore(workspaceStore, ({ workspace }) => workspace?.origin?.conflicts.length ?? 0);
  const action = { label: 'Settle them', run: () => openDialog(import('./ConflictsDialog.tsx')) };
  return (
    count > 0 && (
      <Banner
        type="warning"
        message={`Your work has ${plural(count, 'conflict')} with the team's newer version.`}
        action={action}
      />
    )
  );
}

/** They take room of their own, so they cover nothing. */
export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  const hasDialog = useView(({ dialog }) => dialog !== null);
  return (
    <div className="notices">
      <StorageNotices />
      <ConflictsNotice />
      {notices
        .filter(({ topic }) => !hasDialog || (topic !== UNDO_TOPIC && topic !== 'failure'))
        .map((notice) => (
          <Banner key={notice.topic} {...notice} />
        ))}
    </div>
  );
}
