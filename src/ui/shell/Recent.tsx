import type { ReactNode } from 'react';
import { saver } from '../../workspace/autosave.ts';
import { openSaved } from '../actions/routes.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { attempt } from '../state/notices.ts';
import { useView } from '../state/view.ts';

const MOST_SHOWN = 5;

/** The way back from the start page to the user's work. */
export function Recent(): ReactNode {
  // A dialog may have renamed or deleted one.
  const hasDialog = useView(({ dialog }) => dialog !== null);
  const { value: all = [] } = useAnswer(() => saver.list(), [hasDialog]);
  const recent = all.filter(({ problem }) => !problem).slice(0, MOST_SHOWN);
  if (recent.length === 0 || hasDialog) return null;
  return (
    <p className="row recent">
      <span className="muted">Go on with</span>
      {recent.map(({ id, name }) => (
        <LinkButton key={id} onClick={() => attempt(() => openSaved(id))}>
          {name || 'Untitled'}
        </LinkButton>
      ))}
    </p>
  );
}
