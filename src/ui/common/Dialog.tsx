import Alert from '@cloudscape-design/components/alert';
import Button from '@cloudscape-design/components/button';
import Modal, { type ModalProps } from '@cloudscape-design/components/modal';
import { useState, type ReactNode } from 'react';
import { Deferred } from './Deferred.tsx';
import { messageOf } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';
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

export function Dialog({ title, size = 'large', actions = [], failure, warnings = [], children }: Props): ReactNode {
  const [outcome, setOutcome] = useState<{ readonly done?: string; readonly failure?: string }>({});
  async function act({ run, done }: Action): Promise<void> {
    try {
      await run();
      if (done === undefined) closeDialog();
      else setOutcome({ done });
    } catch (thrown) {
      setOutcome({ failure: messageOf(thrown) });
    }
  }
  const footer = (
    <div className="row dialog-actions">
      <span className="grow" role="status">
        {outcome.done}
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
  const problem = failure ?? outcome.failure;
  return (
    <Modal visible header={title} size={size} footer={footer} closeAriaLabel="Close the dialog" onDismiss={closeDialog}>
      <div className="stack">
        <Deferred>{children}</Deferred>
        {problem && (
          <div role="alert">
            <Alert type="error">{problem}</Alert>
          </div>
        )}
        {warnings.length > 0 && (
          <Alert type="warning">
            {warnings.map((warning) => (
              <div key={warning}>{warning}</div>
            ))}
          </Alert>
        )}
      </div>
    </Modal>
  );
}
