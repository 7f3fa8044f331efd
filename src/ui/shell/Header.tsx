import Button from '@cloudscape-design/components/button';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { saver } from '../../workspace/autosave.ts';
import { emptyWorkspace } from '../../workspace/model.ts';
import { openWorkspace, updateWorkspace } from '../../workspace/store.ts';
import { downloadWorkspace } from '../actions/hand-out.ts';
import { openEntry } from '../actions/open-entry.ts';
import { openFiles } from '../actions/open.ts';
import { FilePicker } from '../common/FilePicker.tsx';
import { Menu } from '../common/Menu.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { useCatalog } from '../state/catalog.ts';
import { useResults } from '../state/results.ts';
import { openedWorkspace, useWorkspace } from '../state/view.ts';
import { filesPicker, folderPicker } from './pickers.ts';

const MENU_ENTRIES = 8;

function CatalogMenu(): ReactNode {
  const catalog = useCatalog((state) => state.catalog);
  if (!catalog) return null;
  const entries = catalog.entries
    .slice(0, MENU_ENTRIES)
    .map(({ id, title }) => ({ text: title, run: () => openEntry(id) }));
  return (
    <Menu
      entries={[...entries, { text: 'Search all…', run: () => openDialog(import('./opening.tsx'), 'CatalogDialog') }]}
    >
      {catalog.title === 'Examples' ? 'Examples' : 'Catalog'}
    </Menu>
  );
}

function EnvironmentMenu(): ReactNode {
  const names = useWorkspace(useShallow(({ environments }) => environments.map(({ name }) => name)));
  const active = useWorkspace(({ activeEnvironment }) => activeEnvironment);
  const items = names.map((name) => ({
    text: name,
    checked: name === active,
    run: () => updateWorkspace(() => ({ activeEnvironment: name })),
  }));
  return (
    <Menu
      entries={[
        { text: 'Switch to', items },
        {
          text: 'Manage and compare…',
          run: () => openDialog(import('../environments/EnvironmentsDialog.tsx'), 'EnvironmentsDialog'),
        },
      ]}
    >
      Environment: {active.length > 24 ? `${active.slice(0, 23)}…` : active}
    </Menu>
  );
}

function ExportMenu(): ReactNode {
  const kind = useResults(({ sourceForm }) => sourceForm?.kind);
  const deploy = [
    { text: 'Parameter file…', run: () => openDialog(import('../export/handouts.tsx'), 'ParameterFileDialog') },
    { text: 'Deploy command…', run: () => openDialog(import('../export/handouts.tsx'), 'CommandDialog') },
    { text: 'Quick-create link…', run: () => openDialog(import('../export/handouts.tsx'), 'QuickCreateDialog') },
  ];
  const other = [
    { text: 'Workspace as a zip', run: () => downloadWorkspace(openedWorkspace()) },
    { text: 'Patches for Copilot…', run: () => openDialog(import('../export/handouts.tsx'), 'CopilotDialog') },
    kind === 'proton'
      ? { text: 'Convert to a plain template…', run: () => openDialog(import('./previews.tsx'), 'ConvertDialog') }
      : { text: 'Proton schema…', run: () => openDialog(import('../export/handouts.tsx'), 'SchemaDialog') },
  ];
  return (
    <Menu
      variant="primary"
      entries={[
        { text: 'To deploy', items: deploy },
        { text: 'To keep', items: other },
      ]}
    >
      Export
    </Menu>
  );
}

function SaveState(): ReactNode {
  const text = useStore(saver.state, ({ failure, isSaved }) => (failure ? 'Not saved' : isSaved ? 'Saved' : 'Saving'));
  return <span className="save-state muted">{text}</span>;
}

export function Header({ name }: { readonly name: string | undefined }): ReactNode {
  const formOnly = useWorkspace((workspace) => workspace.formOnly);
  const isOpen = name !== undefined;
  const entries = [
    { text: 'Files…', run: () => filesPicker.current?.click() },
    { text: 'Folder…', run: () => folderPicker.current?.click() },
    { text: 'Paste…', run: () => openDialog(import('./opening.tsx'), 'PasteDialog') },
    { text: 'Empty template', run: () => openWorkspace(emptyWorkspace()) },
    { text: 'Saved workspaces…', run: () => openDialog(import('./WorkspacesDialog.tsx'), 'WorkspacesDialog') },
  ];
  return (
    <header className="header">
      <h1>
        <img src="./icon.svg" alt="" width={24} height={24} />
        cfn-tailor
      </h1>
      <Menu entries={entries}>Open</Menu>
      <CatalogMenu />
      <FilePicker ref={filesPicker} label="Open files" onChoose={openFiles} />
      <FilePicker ref={folderPicker} label="Open a folder" onChoose={openFiles} isFolder />
      {isOpen && (
        <>
          <div className="workspace-name">
            <button
              type="button"
              className="link clipped"
              title="Saved workspaces"
              onClick={() => openDialog(import('./WorkspacesDialog.tsx'), 'WorkspacesDialog')}
            >
              {name || 'Untitled'}
            </button>
            <SaveState />
          </div>
          <EnvironmentMenu />
          <Button onClick={() => updateWorkspace(() => ({ formOnly: !formOnly }))}>
            {formOnly ? 'Show editor' : 'Hide editor'}
          </Button>
          <Button onClick={() => openDialog(import('../export/handouts.tsx'), 'ShareDialog')}>Share</Button>
          <ExportMenu />
        </>
      )}
    </header>
  );
}
