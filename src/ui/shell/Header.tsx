import Button from '@cloudscape-design/components/button';
import Icon from '@cloudscape-design/components/icon';
import { lazy, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { keyOf, plural } from '../../engine/helpers.ts';
import { saver } from '../../workspace/autosave.ts';
import { unreadCount } from '../../workspace/secrecy.ts';
import { openWorkspace, updateWorkspace } from '../../workspace/store.ts';
import { openFiles } from '../actions/open.ts';
import { Deferred } from '../common/Deferred.tsx';
import { FilePicker } from '../common/FilePicker.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { useChecks } from '../state/checks.ts';
import { showProject, useShowsProject } from '../state/page.ts';
import { openedWorkspace, useEnvironment, useView, useWorkspace } from '../state/view.ts';
import { CatalogMenu, EnvironmentMenu, ExportMenu, OpenMenu, openSavedWorkspaces } from './menus.tsx';
import { filesPicker, folderPicker } from './pickers.ts';

const StackMenu = lazy(() => import('../project/StackMenu.tsx'));

/** The workspace's name leads to the page of the project, and from there back to the stack. */
function Trail(): ReactNode {
  const name = useWorkspace((workspace) => workspace.name || 'Untitled');
  const isSeveral = useWorkspace(({ project }) => project.stacks.length > 1);
  const key = useWorkspace(({ selection }) => keyOf(selection));
  const nests = useChecks(({ reports }) => Boolean(reports.get(key)?.children.length));
  const showsProject = useShowsProject();
  return (
    <>
      <button
        type="button"
        className="trail"
        aria-label={`Project: ${name}`}
        aria-expanded={showsProject}
        title={showsProject ? 'Back to the stack' : `All of ${name}`}
        onClick={() => showProject(!showsProject)}
      >
        <Icon name={isSeveral && !showsProject ? 'arrow-left' : 'folder'} />
        <span className="clipped">{name}</span>
      </button>
      {!showsProject && (
        <>
          <Deferred fallback={null}>{(isSeveral || nests) && <StackMenu />}</Deferred>
          <EnvironmentMenu />
          <Whereabouts />
        </>
      )}
    </>
  );
}

function Whereabouts(): ReactNode {
  const parts = useEnvironment(useShallow(({ region, account, stackName }) => [region, account, stackName]));
  return (
    <span className="muted whereabouts" title={parts.filter(Boolean).join(' · ')}>
      {parts.map((part, at) => part && <span key={at}>{part}</span>)}
    </span>
  );
}

function SaveState(): ReactNode {
  const id = useWorkspace((workspace) => workspace.id);
  const state = useStore(saver.state, ({ failure, isSaved, deleted }) =>
    failure || deleted.includes(id) ? 'Not saved' : isSaved ? 'Saved' : 'Saving',
  );
  const { project, secrecy } = openedWorkspace();
  const unread = state === 'Saved' ? unreadCount(project, secrecy) : 0;
  const title =
    unread > 0
      ? 'A value is only saved once its template shows that it is no secret.'
      : 'In this browser, without NoEcho values.';
  return (
    <button type="button" className="save-state" data-state={state} title={title} onClick={openSavedWorkspaces}>
      {unread > 0 ? `Saved without ${plural(unread, 'value')}` : state}
    </button>
  );
}

function EditorToggle(): ReactNode {
  const formOnly = useWorkspace((workspace) => workspace.formOnly);
  if (useShowsProject()) return null;
  function startPatch(): void {
    useView.setState({ editorTab: 'patches', resultTab: 'patched' });
    updateWorkspace(() => ({ formOnly: false }));
  }
  return (
    <span className="editor-toggle">
      {formOnly && (
        <Button iconName="edit" onClick={startPatch}>
          Write a patch
        </Button>
      )}
      <Button iconName="script" onClick={() => updateWorkspace(() => ({ formOnly: !formOnly }))}>
        {formOnly ? 'Show editor' : 'Hide editor'}
      </Button>
    </span>
  );
}

export const Header = ({ isOpen }: { readonly isOpen: boolean }): ReactNode => (
  <header className="header">
    <div className="header-start">
      <h1>
        <button type="button" title="The start page" onClick={() => openWorkspace(undefined)}>
          <img src="./icon.svg" alt="" width={22} height={22} />
          <span>cfn-tailor</span>
        </button>
      </h1>
      <OpenMenu />
      <CatalogMenu />
      <FilePicker ref={filesPicker} label="Open files" onChoose={openFiles} />
      <FilePicker ref={folderPicker} label="Open a folder" onChoose={openFiles} isFolder />
    </div>
    {isOpen && (
      <>
        <div className="header-middle">
          <Trail />
        </div>
        <div className="header-end">
          <SaveState />
          <EditorToggle />
          <Button onClick={() => openDialog(import('./ShareDialog.tsx'))}>Share</Button>
          <ExportMenu />
        </div>
      </>
    )}
  </header>
);
