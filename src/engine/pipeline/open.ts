// From files to a project that holds all that its stacks need. The readers load only when there is a project to read.
import { uniqueBy } from '../base/collections.ts';
import { baseName, folderOf, joinPath, stepsOf } from '../base/paths.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import type { ReadFile } from '../expand/file-finder.ts';
import { placeOf } from '../findings/locate.ts';
import { error } from '../findings/problem.ts';
import type { Project } from '../model/project.ts';
import { withFile } from '../project/edit.ts';
import { formatOfIndex, FORMATS, type Reach, type Reading } from '../project/formats/formats.ts';
import { assembled, PROJECT_FILE_NAMES, type OpenedProject } from '../project/opened.ts';
import { isTemplateFile } from '../sources/recognize.ts';
import { followReferences, withReferencedFiles } from './referenced-files.ts';

/** What lies beyond the files at hand. */
export type Outside = Partial<Pick<Reach, 'list' | 'vars' | 'root' | 'isHeld'>>;

type Found = OpenedProject & Pick<Reading, 'library'>;

/** A nested template that no deployment's values switch on is checked on its own, so that none is left out. */
async function covering(given: Project, { library }: Found, readFile: ReadFile): Promise<Project> {
  const whole = (library?.files ?? []).reduce(withFile, given);
  const { project, reached } = await followReferences(whole, readFile);
  const shared = project.stacks[0]?.policies.filter((name) =>
    project.stacks.every(({ policies }) => policies.includes(name)),
  );
  const more = (library?.uncovered(project.stacks, reached) ?? []).map((stack) => ({
    ...stack,
    policies: shared ?? [],
  }));
  if (more.length === 0) return project;
  const { files } = await withReferencedFiles({ ...project, stacks: more }, readFile);
  return { ...project, files, stacks: [...project.stacks, ...more] };
}

async function completed(found: Found, readFile: ReadFile): Promise<OpenedProject> {
  const { library: _, ...opened } = found;
  const project = opened.project && (await covering(opened.project, found, readFile));
  const names = new Set(project?.files.map(({ name }) => name));
  // Each environment of a stack may have met the same fault.
  const findings = uniqueBy(opened.findings, ({ message, span }) => JSON.stringify([message, span && placeOf(span)]));
  return { ...opened, project, findings, skipped: opened.skipped.filter(({ file }) => !names.has(file)) };
}

function reachOf(files: readonly SourceFile[], { list, vars = [], root = '', isHeld }: Outside): Reach {
  const isAtHand = (folder: string): boolean =>
    files.length > 0 && folder.startsWith(root) && !folder.startsWith(`${root}../`);
  return {
    root,
    vars,
    isHeld,
    remote: {},
    formats: FORMATS.slice(1),
    list: async (folder) =>
      list && !isAtHand(folder)
        ? list(folder)
        : { files: files.filter(({ name }) => name.startsWith(folder)), findings: [] },
  };
}

/** The index of a project in any format, with only the files that it leads to. `files` are those that are at hand. */
export async function openProjectFile(
  file: SourceFile,
  readFile: ReadFile,
  files: readonly SourceFile[] = [],
  outside: Outside = {},
): Promise<OpenedProject> {
  const { kind, load } = formatOfIndex(file) ?? FORMATS[0];
  const reach = { ...reachOf(files, outside), root: folderOf(joinPath('', file.name)) };
  const reading: Reading = await (await load()).read(file, readFile, [], reach);
  const { skipped = [], usedVars, included, library, proposedFile } = reading;
  return completed(
    { kind, file: file.name, skipped, usedVars, included, library, proposedFile, ...assembled(reading) },
    readFile,
  );
}

/** The files of a folder or an archive. A project file overrules all else. `readFile` reaches the files outside. */
export async function openProject(
  files: readonly SourceFile[],
  readFile?: ReadFile,
  outside: Outside = {},
): Promise<OpenedProject> {
  const byName = new Map(files.map((file) => [joinPath('', file.name), file]));
  const read: ReadFile = async (path) => byName.get(path) ?? readFile?.(path);
  const named = PROJECT_FILE_NAMES.flatMap((wanted) => files.filter(({ name }) => baseName(name) === wanted));
  const [file] = named.toSorted((a, b) => stepsOf(a.name).length - stepsOf(b.name).length);
  if (!file) {
    const { proposeProject } = await import('../project/formats/folder/propose.ts');
    return completed(await proposeProject(files, read, reachOf(files, outside)), read);
  }
  const isOutside = ({ name }: SourceFile): boolean => !name.startsWith(folderOf(file.name));
  if (!named.some(isOutside)) {
    const opened = await openProjectFile(file, read, files, outside);
    const used = new Set(opened.project?.files.map(({ name }) => name));
    const others = files.filter((one) => isOutside(one) && !used.has(one.name) && isTemplateFile(one));
    return {
      ...opened,
      skipped: [
        ...opened.skipped,
        ...others.map(({ name }) => ({ file: name, reason: `It is a template that ${file.name} does not name.` })),
      ],
    };
  }
  const folders = [...new Set(named.map(({ name }) => folderOf(name).slice(0, -1)))].join(', ');
  const findings = [error('project', `There are several projects here. Open one of ${folders}.`)];
  return { kind: 'project-file', project: undefined, findings, skipped: [] };
}
