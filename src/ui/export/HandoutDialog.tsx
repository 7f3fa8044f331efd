import type { ReactNode } from 'react';
import type { Handout } from '../../engine/index.ts';
import { copy, download } from '../actions/hand-out.ts';
import { Alerts, Dialog } from '../common/Dialog.tsx';
import type { Answer } from '../common/useAnswer.ts';

interface Props {
  readonly title: string;
  readonly answer: Answer<Handout>;
  /** The name under which it can be saved. */
  readonly file?: string;
  readonly children?: ReactNode;
}

/** Shows a text to copy or save. What is wrong with it stands above it, where it cannot be missed. */
export function HandoutDialog({ title, answer, file, children }: Props): ReactNode {
  const { text = '', warnings } = answer.value ?? {};
  const disabled = answer.isPending || !answer.value;
  const actions = [
    { label: 'Copy', disabled, done: 'Copied.', run: () => copy(text, title) },
    ...(file ? [{ label: `Save ${file}`, disabled, done: 'Saved.', run: () => download(file, text) }] : []),
  ];
  return (
    <Dialog title={title} actions={actions}>
      {children}
      <Alerts failure={answer.failure} warnings={warnings} />
      {!answer.failure && (
        <textarea
          className="code"
          readOnly
          aria-label={title}
          aria-busy={answer.isPending}
          rows={Math.min(14, Math.max(4, text.split('\n').length))}
          value={text}
        />
      )}
    </Dialog>
  );
}
