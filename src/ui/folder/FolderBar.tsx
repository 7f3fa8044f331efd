import Button from '@cloudscape-design/components/button';
import { useEffect, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { messageOf, plural } from '../../engine/helpers.ts';
import { standingOf } from '../../workspace/folder/standing.ts';
import { openDialog } from '../common/open-dialog.ts';
import { attempt } from '../state/notices.ts';
import { useWorkspace } from '../state/view.ts';
import { useFolder, type Trouble } from './state.ts';
import { allowAgain, lookForChanges, save, unlink } from './sync.ts';
import './folder.css';

const LOOK_MILLISECONDS = 1500;

function useWatching(): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isOver = false;
    async function look(): Promise<void> {
      if (!document.hidden)
        await lookForChanges().catch((thrown: unknown) =>
          useFolder.setState({ trouble: { kind: 'unreadable', details: [messageOf(thrown)] }, stamps: undefined }),
        );
      if (!isOver) timer = setTimeout(() => void look(), LOOK_MILLISECONDS);
    }
    void look();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, []);
}

function troubleText(trouble: Trouble): string {
  if (trouble.kind === 'unreadable') return `cannot be read. ${trouble.details[0] ?? ''}`;
  return trouble.kind === 'conflicts'
    ? 'has changed where you have too.'
    : 'is out of reach until you allow access again. Your work is kept in this browser.';
}

const showConflicts = (): void => openDialog(import('./FolderConflictsDialog.tsx'));

export default function FolderBar(): ReactNode {
  const { link, trouble, stamps } = useFolder();
  const { unsaved, secret } = useWorkspace(
    useShallow((workspace) => (link ? standingOf(link, workspace) : { unsaved: 0, secret: 0 })),
  );
  useWatching();
  if (!link) return null;
  const apart = secret > 0 ? `, apart from ${plural(secret, 'value')} that may be secret` : '';
  const standing =
    unsaved > 0 ? `lacks ${plural(unsaved, 'change')}.` : stamps ? `has all your changes${apart}.` : 'is being read.';
  return (
    <section className="folder-bar row" aria-label="Folder" data-trouble={trouble?.kind}>
      <span className="grow" role="status">
        The folder <strong>{link.handle.name}</strong> {trouble ? troubleText(trouble) : standing}
      </span>
      {trouble?.kind === 'permission' && <Button onClick={() => attempt(allowAgain)}>Allow access</Button>}
      {trouble?.kind === 'conflicts' && <Button onClick={showConflicts}>Choose…</Button>}
      <Button variant="inline-link" onClick={() => attempt(unlink)}>
        Unlink
      </Button>
      <Button disabled={unsaved === 0} onClick={() => attempt(save)}>
        Save to folder
      </Button>
    </section>
  );
}
