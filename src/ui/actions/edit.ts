// Changes to the workspace's files and values.
import type { Problem } from '../../engine/document/problem.ts';
import type { SourceFile } from '../../engine/document/tree.ts';
import type { Values } from '../../engine/parameters/model.ts';
import type { Request } from '../../worker/session.ts';
import { PATCH_FILE_NAME, type Workspace } from '../../workspace/model.ts';
import { updateEnvironment, updateWorkspace, workspaceStore } from '../../workspace/store.ts';
import { dismiss, notify } from '../state/notices.ts';
import { currentRequest } from '../state/results.ts';
import { openedWorkspace, reveal } from '../state/view.ts';

export const filesOf = ({ template, patches, extras }: Workspace): SourceFile[] => [template, ...patches, ...extras];

export function setFileText(name: string, text: string): void {
  const changed = (files: readonly SourceFile[]): readonly SourceFile[] =>
    files.some((file) => file.name === name)
      ? files.map((file) => (file.name === name ? { name, text } : file))
      : files;
  updateWorkspace(({ template, patches, extras }) => ({
    template: template.name === name ? { name, text } : template,
    patches: changed(patches),
    extras: changed(extras),
  }));
}

export const withValue = (values: Values, key: string, value: string | undefined): Values =>
  Object.fromEntries(
    value === undefined
      ? Object.entries(values).filter(([other]) => other !== key)
      : [...Object.entries(values), [key, value]],
  );

/** No value takes the field back to its default. */
export const setValue = (id: string, value: string | undefined): void =>
  updateEnvironment(({ values }) => ({ values: withValue(values, id, value) }));

let stopWatching: (() => void) | undefined;

/** Makes a change, and offers to take back the parts of the workspace that it touched. */
export function withUndo(change: Partial<Workspace>, message: string, details: readonly string[] = []): void {
  const before = openedWorkspace();
  const keys = Object.keys(change) as (keyof Workspace)[];
  const old = Object.fromEntries(keys.map((key) => [key, before[key]]));
  updateWorkspace(() => change);
  const after = openedWorkspace();
  const run = (): void => updateWorkspace(() => old);
  // Once the user has changed the same parts again, undoing would take that with it.
  stopWatching?.();
  stopWatching = workspaceStore.subscribe(({ workspace }) => {
    if (keys.some((key) => workspace?.[key] !== after[key])) dismiss('undo');
  });
  notify({
    topic: 'undo',
    type: details.length > 0 ? 'warning' : 'success',
    message,
    details,
    action: { label: 'Undo', run },
  });
}

export function applyFix({ fix }: Problem): void {
  const text = filesOf(openedWorkspace()).find(({ name }) => name === fix?.file)?.text;
  if (!fix || text === undefined) return;
  const lines = text.split('\n');
  const offset = (line: number, column: number): number =>
    lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  const { line, column, endLine, endColumn } = fix.range;
  setFileText(fix.file, text.slice(0, offset(line, column)) + fix.text + text.slice(offset(endLine, endColumn)));
}

/** Has a job write to the last patch file. With `show`, the editor goes to the new text and selects a value on its last line. */
export async function writePatch(job: (request: Request) => Promise<string>, show = true): Promise<void> {
  if (openedWorkspace().patches.length === 0)
    updateWorkspace(() => ({ patches: [{ name: PATCH_FILE_NAME, text: '' }] }));
  const file = openedWorkspace().patches.at(-1);
  const text = await job(currentRequest());
  if (!file || openedWorkspace().patches.at(-1) !== file)
    throw new Error('The patch file changed meanwhile. Try again.');
  setFileText(file.name, text);
  const lines = text.trimEnd().split(/\r?\n/);
  const last = lines.at(-1) ?? '';
  const column = (/^\s*value: (?!\{\} #)/.exec(last)?.[0].length ?? last.length) + 1;
  if (show)
    reveal({
      file: file.name,
      range: { line: lines.length, column, endLine: lines.length, endColumn: last.length + 1 },
    });
}
