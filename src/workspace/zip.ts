// A workspace as a project folder, which the command line takes as it is.
import { strToU8, zipSync } from 'fflate';
import type { SourceFile } from '../engine/document/tree.ts';
import { safePath } from '../engine/project/file-names.ts';
import { toSaved } from './format.ts';
import { received, type Received } from './link.ts';
import type { Workspace } from './model.ts';

/** What the page knows beyond the project. */
const PAGE_FILE = '.cfn-tailor/workspace.json';

export const zipOf = (files: readonly SourceFile[]): Uint8Array<ArrayBuffer> =>
  new Uint8Array(zipSync(Object.fromEntries(files.map(({ name, text }) => [safePath(name), strToU8(text)]))));

export function workspaceFiles(given: Workspace): SourceFile[] {
  const saved = toSaved(given);
  return [...saved.workspace.project.files, { name: PAGE_FILE, text: JSON.stringify(saved) }];
}

export function workspaceFrom(files: readonly SourceFile[]): Received | undefined {
  const file = files.find(({ name }) => name.endsWith(PAGE_FILE));
  return file && received(JSON.parse(file.text));
}
