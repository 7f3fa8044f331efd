// Adding, ordering, renaming and removing the patch and policy files of the stack in view.
import { freeName, namesOf } from '../../engine/helpers.ts';
import type { SourceFile } from '../../engine/index.ts';
import { filesIn } from '../../workspace/stack-view.ts';
import { updateStack } from '../../workspace/store.ts';
import { download } from '../actions/hand-out.ts';
import { undoable } from '../actions/undo.ts';
import { openDialog } from '../common/open-dialog.ts';
import { openedStack, useView } from '../state/view.ts';

export type FileList = 'patches' | 'policies' | 'extras';

const allFiles = (): SourceFile[] => filesIn(openedStack());

const unusedName = (name: string): string => freeName(name, namesOf(allFiles()));

const show = (list: FileList, name: string): void =>
  useView.setState(list === 'patches' ? { patchFile: name } : { templateFile: name });

const change = (list: FileList, changed: (files: readonly SourceFile[]) => readonly SourceFile[]): void =>
  updateStack((stack) => ({ [list]: changed(stack[list]) }));

export function addFile(list: FileList, wanted: string, text = ''): void {
  const name = unusedName(wanted);
  change(list, (files) => [...files, { name, text }]);
  show(list, name);
}

export function moveFile(list: FileList, name: string, by: number): void {
  show(list, name);
  change(list, (files) => {
    const from = files.findIndex((file) => file.name === name);
    return files.toSpliced(from, 1).toSpliced(from + by, 0, ...files.slice(from, from + 1));
  });
}

export function askToRename(list: FileList, name: string): void {
  function onName(wanted: string): void {
    const free = unusedName(wanted);
    change(list, (files) => files.map((file) => (file.name === name ? { ...file, name: free } : file)));
    show(list, free);
  }
  openDialog(import('../common/NameDialog.tsx'), { title: 'Rename the file', name, onName });
}

export const removeFile = (list: FileList, name: string): void =>
  undoable(`Removed ${name}.`, () => change(list, (files) => files.filter((file) => file.name !== name)));

export const saveFile = (name: string): void =>
  download(name, allFiles().find((file) => file.name === name)?.text ?? '');
