// Opening files. A template starts a workspace of its own, so nothing that is open is ever overwritten.
import { LIMITS } from '../../engine/document/limits.ts';
import { isError, type Problem } from '../../engine/document/problem.ts';
import type { SourceFile } from '../../engine/document/tree.ts';
import { freeName } from '../../engine/project/file-names.ts';
import { baseName } from '../../engine/sources/kind.ts';
import { files } from '../../worker/workers.ts';
import { newWorkspace } from '../../workspace/model.ts';
import { currentWorkspace, openWorkspace, updateWorkspace } from '../../workspace/store.ts';
import { useAnalysis } from '../state/analysis.ts';
import { dismiss, notify, problemLines } from '../state/notices.ts';
import { closeDialog, openedWorkspace, useView } from '../state/view.ts';
import { filesOf, withUndo } from './edit.ts';
import { importValues } from './import-values.ts';

export interface Chosen {
  /** With its folders, if it came from one. */
  readonly name: string;
  readonly file: Blob;
}

export const chosenFrom = (list: Iterable<File>): Chosen[] =>
  Array.from(list, (file) => ({ name: file.webkitRelativePath || file.name, file }));

function report(problems: readonly Problem[], isOpened: boolean): void {
  if (problems.length === 0) return dismiss('open');
  const message = isOpened ? 'Some of it was left out.' : 'Nothing was opened.';
  notify({
    topic: 'open',
    type: problems.some(isError) ? 'error' : 'warning',
    message,
    details: problemLines(problems),
  });
}

export async function readChosen(chosen: readonly Chosen[]): Promise<{ files: SourceFile[]; problems: Problem[] }> {
  const wanted = chosen.filter(({ name }) => !/(?:^|\/)(?:\.git|node_modules)\//.test(name));
  // One byte past a limit is enough for the worker to name it.
  const parts = wanted.map(({ name, file }) => ({
    name,
    file: file.slice(0, (name.includes('/') ? LIMITS.fileBytes : LIMITS.unpackedBytes) + 1),
  }));
  if (parts.length > 1 && parts.reduce((sum, { file }) => sum + file.size, 0) > LIMITS.unpackedBytes)
    throw new Error('Together the files are larger than the limit of 50 MB.');
  return files.read(
    await Promise.all(parts.map(async ({ name, file }) => ({ name, bytes: new Uint8Array(await file.arrayBuffer()) }))),
  );
}

export async function readOne(chosen: readonly Chosen[]): Promise<SourceFile> {
  const {
    files: [file],
    problems,
  } = await readChosen(chosen);
  if (!file) throw new Error(problemLines(problems).join(' '));
  return files.unwrap(file);
}

/** A file with the name of one that is there takes its place, and that can be undone. */
function addFiles(patches: readonly SourceFile[], extras: readonly SourceFile[]): void {
  const workspace = openedWorkspace();
  let replaced: string | undefined;
  function added(old: readonly SourceFile[], fresh: readonly SourceFile[]): SourceFile[] {
    const others = filesOf(workspace).filter((file) => !old.includes(file) && file.text !== '');
    return fresh.reduce(
      (all, file) => {
        const at = old.findIndex(({ name }) => name === file.name);
        if (at >= 0) replaced = file.name;
        return at >= 0
          ? all.with(at, file)
          : [
              ...all,
              {
                ...file,
                name: freeName(
                  file.name,
                  [...all, ...others].map(({ name }) => name),
                ),
              },
            ];
      },
      [...old],
    );
  }
  const change = {
    ...(patches.length > 0 && {
      patches: added(
        workspace.patches.filter(({ text }) => text.trim() !== ''),
        patches,
      ),
    }),
    ...(extras.length > 0 && { extras: added(workspace.extras, extras) }),
  };
  if (replaced) withUndo(change, `Replaced ${replaced}.`);
  else updateWorkspace(() => change);
  if (change.patches) useView.setState({ editorTab: 'patches', patchFile: change.patches.at(-1)?.name });
}

const isMissingChild = ({ name }: SourceFile): boolean =>
  useAnalysis.getState().forecast?.stacks.some(({ wanted, file }) => !file && baseName(wanted) === baseName(name)) ??
  false;

function titleOf(template: SourceFile, extras: readonly SourceFile[], fallback: string): string {
  const isBundle = extras.some(({ name }) => /manifest\.ya?ml$/.test(name));
  return isBundle ? (/^(.+)\/\w*infrastructure\//.exec(template.name)?.[1] ?? fallback) : baseName(template.name);
}

async function openTexts(
  texts: readonly SourceFile[],
  earlier: readonly Problem[] = [],
  title = 'bundle',
): Promise<void> {
  const zipped =
    texts.some(({ name }) => baseName(name) === 'cfn-tailor.json') &&
    (await import('../../workspace/zip.ts')).workspaceFrom(texts);
  if (zipped) return openWorkspace(zipped);
  const { template, patches, extras, parameterFiles, problems } = await files.sort(texts);
  const isOpened = Boolean(template) || patches.length + extras.length + parameterFiles.length > 0;
  if (!isOpened && earlier.length + problems.length === 0)
    throw new Error('There is no template, patch file or parameter file in it.');
  report([...earlier, ...problems], isOpened);
  if (!isOpened) return;
  closeDialog();
  const current = currentWorkspace();
  const isChild = template !== undefined && isMissingChild(template);
  if (template && current?.template.text === '')
    updateWorkspace(() => ({ template, name: titleOf(template, extras, title) }));
  else if (template && !isChild) openWorkspace(newWorkspace(template, { name: titleOf(template, extras, title) }));
  else if (!current) openWorkspace(newWorkspace({ name: 'template.yaml', text: '' }));
  if (patches.length + extras.length > 0 || isChild) addFiles(patches, isChild ? [template, ...extras] : extras);
  if (parameterFiles.length > 0) await importValues(parameterFiles);
}

export async function openFiles(chosen: readonly Chosen[]): Promise<void> {
  if (chosen.length === 0) return;
  const { files: texts, problems } = await readChosen(chosen);
  await openTexts(texts, problems, chosen[0]?.name.replace(/(?:\.tar)?\.\w+$/, ''));
}

export async function openPasted(text: string): Promise<void> {
  const isJson = /^\s*[{[]/.test(text);
  const { files: texts, problems } = await readChosen([
    { name: `pasted.${isJson ? 'json' : 'yaml'}`, file: new Blob([text]) },
  ]);
  const { template } = await files.sort(texts);
  await openTexts(
    template ? [{ ...template, name: `template.${/^\s*\{/.test(template.text) ? 'json' : 'yaml'}` }] : texts,
    problems,
  );
}

async function filesIn(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile)
    return [
      {
        name: entry.fullPath.slice(1),
        file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  if (entry.name === 'node_modules' || entry.name === '.git') return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

export async function openDropped({ items, files: dropped }: DataTransfer): Promise<void> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  await openFiles(
    entries.some(({ isDirectory }) => isDirectory)
      ? (await Promise.all(entries.map(filesIn))).flat()
      : chosenFrom(dropped),
  );
}
