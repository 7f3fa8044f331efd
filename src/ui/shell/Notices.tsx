import Button from '@cloudscape-design/components/button';
import Icon from '@cloudscape-design/components/icon';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { saveStore } from '../../workspace/autosave.ts';
import { downloadWorkspace } from '../actions/hand-out.ts';
import { attempt, dismiss, useNotices, type Notice } from '../state/notices.ts';
import { openedWorkspace } from '../state/view.ts';

const ICONS = {
  success: 'status-positive',
  info: 'status-info',
  warning: 'status-warning',
  error: 'status-negative',
} as const;

function Banner({
  notice: { type, message, details = [], action },
  onDismiss,
}: {
  readonly notice: Omit<Notice, 'topic'>;
  readonly onDismiss?: () => void;
}): ReactNode {
  function act(): void {
    onDismiss?.();
    attempt(() => action?.run());
  }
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
      {onDismiss && <Button variant="icon" iconName="close" ariaLabel="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  const failure = useStore(saveStore, (state) => state.failure);
  const forkedAs = useStore(saveStore, (state) => state.forkedAs);
  const rescue = { label: 'Save as a zip', run: () => downloadWorkspace(openedWorkspace()) };
  return (
    <div className="notices">
      {failure && (
        <Banner
          notice={{
            type: 'error',
            message: `The browser's storage is ${failure}, so your work is not saved. It lasts until this tab closes.`,
            action: rescue,
          }}
        />
      )}
      {forkedAs && (
        <Banner
          notice={{
            type: 'warning',
            message: `Another tab changed this workspace too. Both versions are kept: this one is now "${forkedAs}".`,
          }}
          onDismiss={() => saveStore.setState({ forkedAs: undefined })}
        />
      )}
      {notices.map((notice) => (
        <Banner key={notice.topic} notice={notice} onDismiss={() => dismiss(notice.topic)} />
      ))}
    </div>
  );
}
