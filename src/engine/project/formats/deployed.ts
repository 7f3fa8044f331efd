// What the readers of other tools' files share.
import { folderOf, joinPath, relativePath } from '../../base/paths.ts';
import { namesOf } from '../../base/records.ts';
import { excerpt } from '../../base/text.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { itemsOf, stringNode, type Node, type SourceFile, type Span } from '../../document/tree/tree.ts';
import { adviceOnCopy, knownAddress, localCopyOf, type ReadFile } from '../../expand/file-finder.ts';
import { error, warning, type Finding } from '../../findings/problem.ts';
import type { Values } from '../../model/environment.ts';
import type { ProjectEnvironment, ProjectStack } from '../../model/project.ts';
import { standInFor } from '../../sources/unread.ts';
import { freeName } from '../file-names.ts';
import { declaredIn, withImported, withoutMasks, type ImportedSet } from '../import-values.ts';
import type { ReadStack } from '../read-stack.ts';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../recipe.ts';
import { newStack, stackIdOf } from '../select.ts';
import { SAYS_NOTHING } from './folder/roots.ts';

/** Something else fills such a value in first, or a person. */
export const PLACEHOLDER =
  /^<[^<>]+>$|\$\{\w+\}|^\$[A-Z_]+$|\{\{\s*(?!resolve:)[\w.]|^(?:replace|change)[-_ ]?me|^\W*override\W*$|^__\w+__$|^%\w+%$/i;

export const textsIn = (list: Node | undefined): string[] => itemsOf(list).flatMap((item) => textOf(item) ?? []);

export const asId = (name: string): string => name.replaceAll(/[^\w./-]+/g, '-') || 'stack';

/** After the file, or after its folder where the file is only called `template`. */
export function idOfTemplate(name: string, root: string): string {
  const [id, folder] = [stackIdOf(name), folderOf(relativePath(root, name))];
  return SAYS_NOTHING.test(id) && /[^./]\/$/.test(folder) ? stackIdOf(`${folder.slice(0, -1)}.x`) : id;
}

export const noTemplate = (path: string, span: Span | undefined): Finding =>
  error('project', `There is no template "${excerpt(path, 200)}".`, span);

/** A file by its path, or the copy of a remote one. An address without a copy gives a file that says so. */
export async function templateAt(path: string, folder: string, readFile: ReadFile, remote: Values) {
  const address = knownAddress(stringNode(path));
  if (address === undefined) return readFile(joinPath(folder, path));
  const copy = localCopyOf(address, remote);
  const read = copy === undefined ? undefined : await readFile(copy);
  return read ?? standInFor(address, `There is no local copy of it. ${adviceOnCopy(copy)}`);
}

export const environmentOf = async (
  template: SourceFile,
  name: string,
  set: ImportedSet,
): Promise<ProjectEnvironment> =>
  withImported<ProjectEnvironment>(
    { ...DEFAULT_ENVIRONMENT, name, isGivenValues: true },
    await withoutMasks(newRecipe(template), set),
  );

/** For a tool that also takes values from outside the repository, where one that is missing here may well be. */
export async function withRestDeferred(
  template: SourceFile,
  set: ImportedSet,
  from: string,
  span: Span | undefined,
): Promise<{ set: ImportedSet; faults: Finding[] }> {
  const given = { ...set.values, ...set.deferred };
  const missing = (await declaredIn(newRecipe(template))).filter(
    ({ id, default: initial }) => initial === undefined && !Object.hasOwn(given, id),
  );
  const named = missing.flatMap(({ id, noEcho }) => (noEcho ? [] : id));
  const message = `There is no value here for ${excerpt(named.join(', '), 200)}. Each has to come from ${from}.`;
  return {
    set: { ...set, deferred: { ...set.deferred, ...Object.fromEntries(missing.map(({ id }) => [id, from])) } },
    faults: named.length > 0 ? [warning('missing-value', message, span)] : [],
  };
}

export const deployed = (
  template: SourceFile,
  rest: Partial<ProjectStack>,
  others: readonly SourceFile[] = [],
): ReadStack => ({
  stack: newStack(template.name, rest),
  files: [template, ...others],
  findings: [],
});

/** Stacks with the same id and template become one, with the environments of all. */
export function gathered(stacks: readonly ReadStack[]): ReadStack[] {
  const all = new Map<string, ReadStack>();
  for (const one of stacks) {
    const key = `${one.stack.id} ${one.stack.template}`;
    const first = all.get(key) ?? { ...one, files: [], findings: [], stack: { ...one.stack, environments: [] } };
    const environments = [...first.stack.environments];
    for (const environment of one.stack.environments)
      environments.push({ ...environment, name: freeName(environment.name, namesOf(environments)) });
    all.set(key, {
      stack: { ...first.stack, environments },
      files: [...new Set([...first.files, ...one.files])],
      findings: [...first.findings, ...one.findings],
    });
  }
  return [...all.values()];
}

/** The folder of the Sceptre project that one of its `config.yaml` lies in. */
export const sceptreFolderOf = (config: string): string =>
  config.replace(/(^|.*\/)config\/(?:.*\/)?config\.yaml$/, '$1');
