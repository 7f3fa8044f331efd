// Opening files. A template starts a workspace of its own, so nothing that is open is ever overwritten.
import { isError, type Problem } from '../../engine/document/problem.ts';
import type { SourceFile } from '../../engine/document/tree.ts';
import { freeName } from '../../engine/project/file-names.ts';
import { baseName } from '../../engine/sources/kind.ts';
import { files } from '../../worker/workers.ts';
import { emptyWorkspace, newWorkspace, projectOfTemplate } from '../../workspace/model.ts';
import { filesIn } from '../../workspace/stack-view.ts';
import { currentWorkspace, openWorkspace, updateStack } from '../../workspace/store.ts';
import { useAnalysis } from '../state/analysis.ts';
import { dismiss, notify, problemLines } from '../state/notices.ts';
import { closeDialog, openedStack, useView } from '../state/view.ts';
import { importValues } from './import-values.ts';
import { readChosen, type Chosen } from './read-files.ts';
import { undoable } from './undo.ts';

export { readChosen, readOne, type Chosen } from './read-files.ts';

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

/** A file with the name of one that is there takes its place, and that can be undone. */
function addFiles(patches: readonly SourceFile[], extras: readonly SourceFile[]): void {
  const workspace = openedStack();
  let replaced: string | undefined;
  function added(old: readonly SourceFile[], fresh: readonly SourceFile[]): SourceFile[] {
    const others = filesIn(workspace).filter((file) => !old.includes(file) && file.text !== '');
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
  if (replaced) undoable(`Replaced ${replaced}.`, () => updateStack(() => change));
  else updateStack(() => change);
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
    (await import('../../workspace/zip.ts')).workspaceFrom(texts)?.workspace ??
    (await import('../../workspace/zip-1.ts')).releasedWorkspaceIn(texts);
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
  if (template && current && openedStack().template.text === '') updateStack(() => ({ template }));
  else if (template && !isChild)
    openWorkspace(newWorkspace(projectOfTemplate(template), { name: titleOf(template, extras, title) }));
  else if (!current) openWorkspace(emptyWorkspace());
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
