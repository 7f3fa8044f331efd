import { useEffect, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { workspaceStore } from '../../workspace/store.ts';
import { openFiles } from '../actions/open.ts';
import { chosenByDrop } from '../actions/read-files.ts';
import { useStarting } from '../actions/routes.ts';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { LinkedFolder } from '../folder/entry.tsx';
import { ProjectPage } from '../project/entry.tsx';
import { attempt } from '../state/notices.ts';
import { useShowsProject } from '../state/page.ts';
import { useView } from '../state/view.ts';
import { Header } from './Header.tsx';
import { Notices } from './Notices.tsx';
import { Panes } from './Panes.tsx';
import { Welcome } from './Welcome.tsx';
import './shell.css';
import './welcome.css';

/** Whether files are being dragged over the page. */
function useDrop(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    function handle(event: DragEvent): void {
      const { dataTransfer, type, relatedTarget } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setOver(type === 'dragover' || (type === 'dragleave' && relatedTarget !== null));
      if (type === 'drop') attempt(async () => openFiles(await chosenByDrop(dataTransfer)));
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, handle, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isOver;
}

function Opened(): ReactNode {
  return useShowsProject() ? (
    <Deferred>
      <ProjectPage />
    </Deferred>
  ) : (
    <Panes />
  );
}

export function App(): ReactNode {
  const name = useStore(workspaceStore, ({ workspace }) => workspace?.name);
  const id = useStore(workspaceStore, ({ workspace }) => workspace?.id);
  const isStarting = useStarting();
  const dialog = useView((view) => view.dialog);
  const isDropping = useDrop();
  useEffect(() => void (document.title = name ? `${name} · cfn-tailor` : 'cfn-tailor'), [name]);
  return (
    <div className="app" data-dropping={isDropping}>
      <Header isOpen={name !== undefined} />
      <LinkedFolder />
      <main>
        {name === undefined ? isStarting ? <Waiting /> : <Welcome /> : <Opened key={id} />}
        <Notices />
      </main>
      {dialog && <Deferred fallback={null}>{dialog}</Deferred>}
    </div>
  );
}
