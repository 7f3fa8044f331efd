// A workspace as a project folder, which the command line takes as it is.
import { strToU8, zipSync } from 'fflate';
import { fileIn, isJsonObject, isReleasedIndex, parametersOf, parseDocument, projectFiles } from '../engine/helpers.ts';
import type { Project, SourceFile } from '../engine/index.ts';
import { toSaved } from './format.ts';
import type { Workspace } from './model.ts';
import { received, type Received } from './restore.ts';

/** What the page knows beyond the project: its name, what is in view, the baseline and the catalog entry. */
const PAGE_FILE = '.cfn-tailor/workspace.json';

export const zipOf = (files: readonly SourceFile[]): Uint8Array<ArrayBuffer> =>
  new Uint8Array(zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)]))));

/** A project file says `previous` for a secret that must not fall back to its default. */
function keepingSecrets(project: Project): Project {
  const stacks = project.stacks.map((stack) => {
    const declared = parametersOf(parseDocument(fileIn(project, stack.template)).root);
    const isAskedFor = (id: string): boolean =>
      stack.patches.every((name) => !fileIn(project, name).text.includes(id)) &&
      declared.some((parameter) => parameter.id === id && parameter.default === undefined);
    const environments = stack.environments.map(({ previous = [], withheld = [], ...rest }) => ({
      ...rest,
      previous: [...new Set([...previous, ...withheld.filter((id) => !isAskedFor(id))])],
    }));
    return { ...stack, environments };
  });
  return { ...project, stacks };
}

export function workspaceFiles(given: Workspace): SourceFile[] {
  const { version, workspace } = toSaved(given);
  const { project, ...rest } = workspace;
  const page = { version, workspace: rest };
  return [...projectFiles(keepingSecrets(project)), { name: PAGE_FILE, text: `${JSON.stringify(page, null, 2)}\n` }];
}

/**
 * The workspace around a project that was read from `files`, if they say more about it. Throws if that is unreadable.
 * In format 1, the `index` that describes the project says that too.
 */
export function workspaceAround(project: Project, files: readonly SourceFile[], index?: string): Received | undefined {
  const file = files.find((one) => one.name === PAGE_FILE || (one.name === index && isReleasedIndex(one)));
  if (!file) return undefined;
  const page: unknown = JSON.parse(file.text);
  const { workspace, ...rest } = isJsonObject(page) ? page : {};
  return received({ ...rest, workspace: { ...(isJsonObject(workspace) ? workspace : {}), project } });
}
