import Button from '@cloudscape-design/components/button';
import type { ReactNode } from 'react';
import { Dialog } from '../common/Dialog.tsx';
import { attempt } from '../state/notices.ts';
import { closeDialog } from '../state/view.ts';

interface Props {
  readonly names: readonly string[];
  readonly onChoose: (name: string) => Promise<void>;
}

export default function DeployedStackDialog({ names, onChoose }: Props): ReactNode {
  return (
    <Dialog title="Which stack is it?">
      <span>The file describes several stacks, and none has this environment's stack name.</span>
      <div className="dialog-list stack">
        {names.map((name) => (
          <div key={name}>
            <Button onClick={() => attempt(() => onChoose(name).then(closeDialog))}>{name}</Button>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
