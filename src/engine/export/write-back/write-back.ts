// The fewest edits to a folder's files that make it hold another version of its project.
import { own } from '../../document/tree/plain.ts';
import type { SourceFile } from '../../document/tree/tree.ts';
import { environmentAt } from '../../model/environment.ts';
import { editParameterFile } from '../../parameters/files/edit.ts';
import { readParameterFile } from '../../parameters/files/read.ts';
import { openProject } from '../../pipeline/open.ts';
import { changedFiles, changeLabel, changesBetween, stateOf } from '../../project/changes.ts';
import type { ProjectChange } from '../../project/changes.ts';
import { setFor } from '../../project/layers.ts';
import { isWellFormed, SETTING_NAMES, STACK_SETTINGS } from '../../parameters/stack-settings.ts';
import type { Project, Selection } from '../../model/project.ts';
import { isReleasedIndex, PROJECT_FILE_NAME, PROJECT_FILE_NAMES } from '../../project/opened.ts';
import { describingFile, ProjectFileEditor } from './project-file-editor.ts';

export interface WriteBack {
  /** Only the files that change or are new. */
  readonly writes: readonly SourceFile[];
  /** What the files, read back, do not say, each with the reason. */
  readonly unsaved: readonly string[];
}

type ValueChange = Extract<ProjectChange, { kind: 'value' }>;

class Folder {
  readonly texts: Map<string, string>;
  private readonly onDisk: Project;

  constructor(files: readonly SourceFile[], onDisk: Project) {
    this.texts = new Map(files.map(({ name, text }) => [name, text]));
    this.onDisk = onDisk;
  }

  get files(): SourceFile[] {
    return Array.from(this.texts, ([name, text]) => ({ name, text }));
  }

  file(name: string): SourceFile {
    return { name, text: this.texts.get(name) ?? '' };
  }

  /** Says whether a parameter file took it. A file that other environments read too is left alone, unless `isWanted` by all. */
  writeValue(change: ValueChange, value: string | undefined, isWanted: (by: Selection) => boolean): boolean {
    const environment = environmentAt(this.onDisk, change);
    const { params = [], origins = {}, name = '', stackName = '' } = environment ?? {};
    const origin = own(origins, change.key)?.file;
    if (origin !== undefined && !params.includes(origin)) return false;
    const unwilling = this.onDisk.stacks.flatMap(({ id, environments }) =>
      environments.filter((other) => !isWanted({ stack: id, environment: other.name })),
    );
    // Only the file that the value came from, or a later one, can win.
    const later = params.slice(params.indexOf(origin ?? '') + 1).toReversed();
    for (const candidate of origin === undefined ? later : [origin, ...later]) {
      const { sets } = readParameterFile(this.file(candidate));
      const others = unwilling.filter((other) => other.params?.includes(candidate));
      if (others.some((other) => sets.length === 1 || other.name === name)) continue;
      const edit = value === undefined ? { remove: [change.key] } : { set: { [change.key]: value } };
      const { text, findings } = editParameterFile(this.file(candidate), edit, setFor(sets, [name, stackName])?.name);
      if (findings.length > 0) continue;
      this.texts.set(candidate, text);
      return true;
    }
    return false;
  }
}

/** A setting that is half typed would make the whole project unreadable. */
function brokenRule(change: ProjectChange, to: Project): string | undefined {
  const setting = SETTING_NAMES.find((name) => change.kind === 'environment' && change.key === name);
  return setting && !isWellFormed(setting, environmentAt(to, change)?.[setting])
    ? STACK_SETTINGS[setting].rule
    : undefined;
}

function reasonFor(change: ProjectChange, to: Project, included: readonly string[] = []): string {
  const rule = brokenRule(change, to);
  if (included.includes(change.stack))
    return "change it by hand. It comes from another tool's files, which are only read.";
  if (rule) return `it is not valid. ${rule}`;
  return stateOf(to, change) === undefined && change.kind !== 'stack'
    ? 'take it out by hand. It comes from a parameter file, which other environments may share.'
    : 'change it by hand. The files could not be made to say it.';
}

/** The environments of `project` under the names that they have, place for place, in `named`. */
const namedAs = (project: Project, named: Project): Project => ({
  ...project,
  stacks: project.stacks.map((stack, at) => ({
    ...stack,
    environments: stack.environments.map((one, index) => ({
      ...one,
      name: named.stacks[at]?.environments[index]?.name ?? one.name,
    })),
  })),
});

/**
 * `from` is the folder's project and `to` the wanted one, both without their secrets: what neither has is not touched.
 * An environment that has another name in `from` than on disk is renamed where it stands, and so keeps its files.
 * Throws where writing would destroy something.
 */
export async function planWriteBack(files: readonly SourceFile[], from: Project, to: Project): Promise<WriteBack> {
  const opened = await openProject(files);
  if (!opened.project) throw new Error('The project in the folder cannot be read.');
  const folder = new Folder(files, namedAs(opened.project, from));
  const edited = changedFiles(from, to);
  for (const { name, text } of edited) {
    const isOurs = from.files.some((file) => file.name === name);
    if (PROJECT_FILE_NAMES.includes(name) || (!isOurs && (folder.texts.get(name) ?? text) !== text))
      throw new Error(`The folder already has another file called ${name}. Rename yours, and save again.`);
    folder.texts.set(name, text);
  }
  const changes = changesBetween(from, to);
  function isWritten(change: ValueChange): boolean {
    const value = stateOf(to, change);
    const isWanted = (by: Selection): boolean =>
      stateOf(to, { ...change, ...by }) === value && stateOf(from, { ...change, ...by }) !== value;
    return folder.writeValue(change, value, isWanted);
  }
  const rest = changes
    .filter((change) => (change.kind === 'value' ? !isWritten(change) : !brokenRule(change, to)))
    .filter(({ stack }) => !opened.included?.includes(stack));

  const existing = opened.kind === 'project-file' ? folder.file(opened.file ?? '') : undefined;
  const fresh =
    opened.proposedFile === undefined ? describingFile(from) : { name: PROJECT_FILE_NAME, text: opened.proposedFile };
  const editor = new ProjectFileEditor(existing && !isReleasedIndex(existing) ? existing : fresh, from, opened);
  async function readBack(isEdited: boolean): Promise<Project> {
    if (isEdited) folder.texts.set(editor.file.name, editor.file.text);
    const { project, findings } = await openProject(folder.files);
    if (!project) throw new Error(`The folder's project would not open any more. ${findings[0]?.message ?? ''}`);
    return project;
  }
  // A folder without a project file gets one only where its files alone no longer say the right thing.
  const isRenamed = editor.rename(opened.project);
  const hasOtherMoves = editor.moved(to);
  const needsFile =
    editor.accept(to) ||
    hasOtherMoves ||
    isRenamed ||
    rest.length > 0 ||
    (!existing && changesBetween(to, await readBack(false)).some(({ kind }) => kind !== 'value'));
  for (const change of rest) editor.apply(change, to);
  let project = await readBack(needsFile);
  const lost = changedFiles(project, to);
  for (const { name } of lost) editor.name(name);
  if (lost.length > 0) project = await readBack(true);

  // What was read back has the secrets, of which neither version says anything.
  const isSecret = (change: ProjectChange): boolean =>
    (change.kind === 'value' || change.key === 'inputs') && stateOf(from, change) === stateOf(to, change);
  const before = new Map(files.map(({ name, text }) => [name, text]));
  return {
    writes: folder.files.filter(({ name, text }) => before.get(name) !== text),
    unsaved: [
      ...changesBetween(project, to)
        .filter((change) => !isSecret(change))
        .map((change) => `${changeLabel(change)}: ${reasonFor(change, to, opened.included)}`),
      ...project.files.flatMap(({ name }) =>
        to.files.some((file) => file.name === name) ? [] : `${name}: delete it by hand. No file is ever deleted.`,
      ),
    ],
  };
}
