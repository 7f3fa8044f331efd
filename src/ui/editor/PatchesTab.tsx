import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { PATCH_FILE_NAME } from '../../workspace/model.ts';
import { updateStack } from '../../workspace/store.ts';
import { Menu } from '../common/Menu.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { useStack, useView } from '../state/view.ts';
import { setExpand } from './expand-setting.ts';
import { addFile, askToRename, moveFile, removeFile, saveFile } from './file-lists.ts';
import { FileBar } from './FileBar.tsx';
import { HOUSE_RULES } from './house-rules.ts';
import { FileEditor } from './lazy-editor.ts';

const WRITE_ENTRIES = [
  { text: 'Override resources…', run: () => openDialog(import('./StarterDialog.tsx')) },
  { text: 'Edit properties in a form…', run: () => openDialog(import('./PropertiesDialog.tsx')) },
  { text: 'Edit a copy of the template…', run: () => openDialog(import('./EditCopyDialog.tsx')) },
  { text: 'House rules', items: HOUSE_RULES },
];

export function PatchesTab(): ReactNode {
  const names = useStack(useShallow(({ patches }) => patches.map(({ name }) => name)));
  const [teamFiles, record, expand] = useStack(useShallow((one) => [one.teamFiles, one.record, one.expand] as const));
  const wanted = useView(({ patchFile }) => patchFile);
  const name = names.find((other) => other === wanted) ?? names[0] ?? '';
  const isTeams = teamFiles.includes(name);
  // The team's files come first, and the user's are ordered among themselves.
  const own = names.filter((other) => !teamFiles.includes(other));
  const fileEntries = [
    { text: 'New patch file', run: () => addFile('patches', PATCH_FILE_NAME) },
    { text: 'Rename…', disabled: isTeams, run: () => askToRename('patches', name) },
    { text: 'Apply earlier', disabled: isTeams || name === own[0], run: () => moveFile('patches', name, -1) },
    { text: 'Apply later', disabled: isTeams || name === own.at(-1), run: () => moveFile('patches', name, 1) },
    { text: 'Save this file', run: () => saveFile(name) },
    { text: 'Remove this file', disabled: isTeams, run: () => removeFile('patches', name) },
    { text: 'Expand loops, includes and SAM first', checked: Boolean(expand), run: () => setExpand(!expand) },
    {
      text: 'Record the operations in Metadata',
      checked: Boolean(record),
      run: () => updateStack(() => ({ record: !record })),
    },
  ];
  return (
    <div className="pane">
      <FileBar
        label="Patch file"
        files={names.map((other, at) => [
          other,
          `${at + 1}. ${other}${teamFiles.includes(other) ? " (the team's)" : ''}`,
        ])}
        name={name}
        isTeams={isTeams}
        onChoose={(patchFile) => useView.setState({ patchFile })}
      >
        <Menu entries={WRITE_ENTRIES}>Write for me</Menu>
        <Menu variant="icon" ariaLabel="Patch file actions" entries={fileEntries} />
      </FileBar>
      <FileEditor name={name} kind="patch" isTeams={isTeams} />
    </div>
  );
}
