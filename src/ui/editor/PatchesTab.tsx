import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { freeName } from '../../engine/project/file-names.ts';
import { PATCH_FILE_NAME } from '../../workspace/model.ts';
import { updateWorkspace } from '../../workspace/store.ts';
import { filesOf, withUndo } from '../actions/edit.ts';
import { download } from '../actions/hand-out.ts';
import { Choice } from '../common/Choice.tsx';
import { Menu } from '../common/Menu.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { FileEditor } from '../monaco/lazy.ts';
import { openedWorkspace, useView, useWorkspace } from '../state/view.ts';

const unusedName = (name: string): string =>
  freeName(
    name,
    filesOf(openedWorkspace()).map((file) => file.name),
  );

function addFile(): void {
  const name = unusedName(PATCH_FILE_NAME);
  updateWorkspace(({ patches }) => ({ patches: [...patches, { name, text: '' }] }));
  useView.setState({ patchFile: name });
}

function move(from: number, to: number): void {
  updateWorkspace(({ patches }) => ({
    patches: patches.toSpliced(from, 1).toSpliced(to, 0, ...patches.slice(from, from + 1)),
  }));
}

function rename(index: number, wanted: string): void {
  const name = unusedName(wanted);
  updateWorkspace(({ patches }) => ({ patches: patches.map((file, at) => (at === index ? { ...file, name } : file)) }));
  useView.setState({ patchFile: name });
}

function remove(index: number, name: string): void {
  const rest = openedWorkspace().patches.toSpliced(index, 1);
  withUndo({ patches: rest.length > 0 ? rest : [{ name: PATCH_FILE_NAME, text: '' }] }, `Removed ${name}.`);
}

export function PatchesTab(): ReactNode {
  const names = useWorkspace(useShallow(({ patches }) => patches.map(({ name }) => name)));
  const record = useWorkspace((workspace) => workspace.record);
  const index = Math.max(0, names.indexOf(useView(({ patchFile }) => patchFile) ?? ''));
  const name = names[index] ?? '';
  const fileEntries = [
    { text: 'New patch file', run: addFile },
    {
      text: 'Rename…',
      run: () =>
        openDialog(import('../shell/opening.tsx'), 'NameDialog', {
          title: 'Rename the patch file',
          name,
          onName: (wanted) => rename(index, wanted),
        }),
    },
    {
      text: 'Apply earlier',
      disabled: index === 0,
      run: () => (useView.setState({ patchFile: name }), move(index, index - 1)),
    },
    {
      text: 'Apply later',
      disabled: index === names.length - 1,
      run: () => (useView.setState({ patchFile: name }), move(index, index + 1)),
    },
    { text: 'Save this file', run: () => download(name, openedWorkspace().patches[index]?.text ?? '') },
    { text: 'Remove this file', run: () => remove(index, name) },
    {
      text: 'Record the operations in Metadata',
      checked: record,
      run: () => updateWorkspace(() => ({ record: !record })),
    },
  ];
  const writeEntries = [
    { text: 'Override resources…', run: () => openDialog(import('./patching.tsx'), 'StarterDialog') },
    { text: 'Edit properties in a form…', run: () => openDialog(import('./PropertiesDialog.tsx'), 'PropertiesDialog') },
    { text: 'Edit a copy of the template…', run: () => openDialog(import('./patching.tsx'), 'EditCopyDialog') },
  ];
  const options = names.map((other, at) => [other, `${at + 1}. ${other}`] as const);
  return (
    <div className="pane">
      <div className="row bar">
        <div className="grow">
          {names.length > 1 ? (
            <Choice
              ariaLabel="Patch file"
              options={options}
              value={name}
              onChange={(patchFile) => useView.setState({ patchFile })}
            />
          ) : (
            <span className="muted clipped">{name}</span>
          )}
        </div>
        <Menu entries={writeEntries}>Write for me</Menu>
        <Menu variant="icon" ariaLabel="Patch file actions" entries={fileEntries} />
      </div>
      {names.length > 0 && <FileEditor name={name} kind="patch" />}
    </div>
  );
}
