// The header's menus.
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { emptyWorkspace } from '../../workspace/model.ts';
import { openWorkspace, select } from '../../workspace/store.ts';
import { downloadFlattened, downloadWorkspace } from '../actions/downloads.ts';
import { openEntry } from '../actions/open-entry.ts';
import { Menu } from '../common/Menu.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { openFolderEntry, saveIntoFolderEntry } from '../folder/entry.tsx';
import { useCatalog } from '../state/catalog.ts';
import { useShowsProject } from '../state/page.ts';
import { useResults } from '../state/results.ts';
import { openedWorkspace, useStack } from '../state/view.ts';
import { filesPicker, folderPicker } from './pickers.ts';

const MENU_ENTRIES = 8;
const NAME_LENGTH = 24;

export const openSavedWorkspaces = (): void => openDialog(import('./WorkspacesDialog.tsx'));

export const OpenMenu = (): ReactNode => (
  <Menu
    entries={[
      { text: 'Files…', run: () => filesPicker.current?.click() },
      { text: 'Folder…', run: () => folderPicker.current?.click() },
      openFolderEntry(),
      { text: 'Paste…', run: () => openDialog(import('./PasteDialog.tsx')) },
      { text: 'Empty template', run: () => openWorkspace(emptyWorkspace()) },
      { text: 'Saved workspaces…', run: openSavedWorkspaces },
    ]}
  >
    Open
  </Menu>
);

export function CatalogMenu(): ReactNode {
  const catalog = useCatalog((state) => state.catalog);
  if (!catalog) return null;
  const entries = catalog.entries
    .slice(0, MENU_ENTRIES)
    .map(({ id, title }) => ({ text: title, run: () => openEntry(id) }));
  return (
    <Menu entries={[...entries, { text: 'Search all…', run: () => openDialog(import('./CatalogDialog.tsx')) }]}>
      {catalog.title === 'Examples' ? 'Examples' : 'Catalog'}
    </Menu>
  );
}

export function EnvironmentMenu(): ReactNode {
  const names = useStack(useShallow(({ environments }) => environments.map(({ name }) => name)));
  const active = useStack(({ activeEnvironment }) => activeEnvironment);
  const items = names.map((name) => ({
    text: name,
    checked: name === active,
    run: () => select({ environment: name }),
  }));
  return (
    <Menu
      ariaLabel={`Environment: ${active}`}
      entries={[
        { text: 'Switch to', items },
        {
          text: 'Manage and compare…',
          run: () => openDialog(import('../environments/EnvironmentsDialog.tsx')),
        },
        { text: 'Facts from your account…', run: () => openDialog(import('../facts/FactsDialog.tsx')) },
      ]}
    >
      {active.length > NAME_LENGTH ? `${active.slice(0, NAME_LENGTH - 1)}…` : active}
    </Menu>
  );
}

export function ExportMenu(): ReactNode {
  const kind = useResults(({ sourceForm }) => sourceForm?.kind);
  const usesAliases = useResults((results) => results.usesAliases);
  const isOfStack = !useShowsProject();
  const deploy = [
    {
      text: 'Parameter file…',
      run: () => openDialog(import('../export/ParameterFileDialog.tsx')),
    },
    { text: 'Deploy command…', run: () => openDialog(import('../export/CommandDialog.tsx')) },
    {
      text: 'Quick-create link…',
      run: () => openDialog(import('../export/QuickCreateDialog.tsx')),
    },
    usesAliases && { text: 'Template with its aliases written out', run: downloadFlattened },
  ];
  const whole = [
    saveIntoFolderEntry(),
    { text: 'Workspace as a zip', run: () => downloadWorkspace(openedWorkspace()) },
  ];
  const other = [
    { text: 'Patches for Copilot…', run: () => openDialog(import('../export/CopilotDialog.tsx')) },
    kind === 'proton'
      ? {
          text: 'Convert to a plain template…',
          run: () => openDialog(import('../export/ConvertDialog.tsx')),
        }
      : { text: 'Proton schema…', run: () => openDialog(import('../export/SchemaDialog.tsx')) },
  ];
  return (
    <Menu
      variant="primary"
      entries={[
        isOfStack && { text: 'To deploy', items: deploy },
        { text: 'To keep', items: isOfStack ? [...whole, ...other] : whole },
      ]}
    >
      Export
    </Menu>
  );
}
