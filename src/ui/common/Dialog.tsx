import Alert from '@cloudscape-design/components/alert';
import Button from '@cloudscape-design/components/button';
import Modal, { type ModalProps } from '@cloudscape-design/components/modal';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../engine/helpers.ts';
import { UNDO_TOPIC } from '../actions/undo.ts';
import { attempt, useNotices } from '../state/notices.ts';
import { closeDialog, useView } from '../state/view.ts';
import { Deferred } from './Deferred.tsx';
import { ignoreSecondClick } from './second-click.ts';
import './dialogs.css';

export interface Action {
  readonly label: string;
  readonly run: () => unknown;
  readonly disabled?: boolean;
  /** Shown once it has run. Without it, the dialog closes. */
  readonly done?: string;
}

interface Props {
  readonly title: string;
  readonly size?: ModalProps.Size;
  /** The last is the primary one. */
  readonly actions?: readonly Action[];
  readonly failure?: string | undefined;
  readonly warnings?: readonly string[] | undefined;
  readonly children?: ReactNode;
}

/** The page's notices lie behind a dialog, so it shows those of a topic that came while it was open. */
function useFreshNotice(topic: string) {
  const notice = useNotices(({ notices }) => notices.find((one) => one.topic === topic));
  const [earlier] = useState(notice);
  return notice === earlier ? undefined : notice;
}

export const Alerts = ({ failure, warnings = [] }: Pick<Props, 'failure' | 'warnings'>): ReactNode => (
  <>
    {failure && (
      <div role="alert">
        <Alert type="error">{failure}</Alert>
      </div>
    )}
    {warnings.length > 0 && (
      <Alert type="warning">
        <ul className="plain remarks" aria-label="Warnings">
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </Alert>
    )}
  </>
);

export function Dialog({ title, size = 'large', actions = [], failure, warnings, children }: Props): ReactNode {
  const [outcome, setOutcome] = useState<{ readonly done?: string; readonly failure?: string }>({});
  const [undo, failed] = [useFreshNotice(UNDO_TOPIC), useFreshNotice('failure')];
  async function act({ run, done }: Action): Promise<void> {
    const { dialog } = useView.getState();
    try {
      await run();
      if (done !== undefined) setOutcome({ done });
      else if (useView.getState().dialog === dialog) closeDialog();
    } catch (thrown) {
      setOutcome({ failure: messageOf(thrown) });
    }
  }
  const footer = (
    <div className="row dialog-actions">
      <span className="grow row" role="status">
        {outcome.done ?? undo?.message}
        {undo && <Button onClick={() => attempt(() => undo.action?.run())}>Undo</Button>}
      </span>
      <Button variant="link" onClick={closeDialog}>
        Close
      </Button>
      {actions.map((action, index) => (
        <Button
          key={action.label}
          variant={index === actions.length - 1 ? 'primary' : 'normal'}
          disabled={action.disabled ?? false}
          onClick={() => void act(action)}
        >
          {action.label}
        </Button>
      ))}
    </div>
  );
  const problem = failure ?? outcome.failure ?? (failed && [failed.message, ...(failed.details ?? [])].join(' '));
  return (
    <div onClickCapture={ignoreSecondClick}>
      <Modal
        visible
        header={title}
        size={size}
        footer={footer}
        closeAriaLabel="Close the dialog"
        onDismiss={closeDialog}
      >
        <div className="stack">
          <Alerts failure={problem} warnings={warnings} />
          <Deferred>{children}</Deferred>
        </div>
      </Modal>
    </div>
  );
}
