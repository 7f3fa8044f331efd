// Keeps the open workspace and its folder in step. Changes on disk come in by themselves; writing takes a click.
import { isError, plural, projectFiles, takingTurns } from '../../engine/helpers.ts';
import type { Project, SourceFile } from '../../engine/index.ts';
import { folder as folderJobs } from '../../worker/workers.ts';
import { fileAt, filesIn, namesIn, stampOf, writeFile } from '../../workspace/folder/disk.ts';
import { askPermission, isAllowed, type FolderHandle } from '../../workspace/folder/handle.ts';
import { forgetLink, keepLink, withoutSecrets, type FolderLink } from '../../workspace/folder/links.ts';
import { conflictsOf, type Side } from '../../workspace/folder/reconcile.ts';
import { sidesOf, takenIn, versionsToSave } from '../../workspace/folder/standing.ts';
import { namedChanges } from '../../workspace/named-changes.ts';
import { newWorkspace, type Workspace } from '../../workspace/model.ts';
import { currentWorkspace, openWorkspace, updateWorkspace } from '../../workspace/store.ts';
import { readChosen } from '../actions/read-files.ts';
import { undoable } from '../actions/undo.ts';
import { announced, notify, problemLines } from '../state/notices.ts';
import { hasPatches, useView } from '../state/view.ts';
import { useFolder } from './state.ts';

async function read(handle: FolderHandle) {
  const listed = await filesIn(handle);
  // As files of a folder, archives among them stay packed.
  const { files: inFolder, problems: unread } = await readChosen(
    listed.map(({ name, file }) => ({ name: `./${name}`, file })),
  );
  const files = inFolder.map(({ name, text }) => ({ name: name.slice('./'.length), text }));
  const opened = await folderJobs.open(files);
  const all = new Map(listed.map(({ name, file }) => [name, stampOf(file)]));
  const { file = [], kind } = opened;
  const problems = [...(kind === 'project-file' && opened.project ? [] : unread), ...opened.problems];
  // Without one of its files, the folder would seem to have dropped a stack or an environment.
  const project = problems.some(isError) ? undefined : opened.project;
  const parameterFiles = project?.stacks.flatMap(({ environments }) =>
    environments.flatMap(({ params = [] }) => params),
  );
  const used = project ? [project.files.map(({ name }) => name), parameterFiles ?? [], file].flat() : [...all.keys()];
  const stamps = new Map(used.map((name) => [name, all.get(name) ?? '']));
  return { ...opened, project, problems, files, all, stamps, names: new Set(all.keys()) };
}

async function link(workspace: Workspace, linked: FolderLink): Promise<void> {
  if (currentWorkspace()?.id === workspace.id)
    useFolder.setState({ link: { ...linked, workspaceId: workspace.id }, trouble: undefined });
  await keepLink(workspace, linked);
}

/** A second click, or a look at the folder during a save, waits for the one before. */
const inTurn = takingTurns();

/** Merges the folder's project into the workspace, and says what that changed. */
function merge(linked: FolderLink, workspace: Workspace, disk: Project, choices?: readonly Side[]): void {
  const { project, restored } = takenIn(sidesOf(linked, workspace, disk), workspace, choices);
  if (project === workspace.project) return;
  updateWorkspace(() => ({ project }));
  const [before, after] = [withoutSecrets(workspace.project, workspace), withoutSecrets(project, workspace)];
  const details = [
    ...restored.map((what) => `The change to ${what} is not taken, because the team decides that.`),
    ...namedChanges(before, after, workspace.secrecy),
  ];
  const type = restored.length > 0 ? 'warning' : 'info';
  if (details.length > 0)
    notify({ topic: 'disk', type, message: `${linked.handle.name} has changed on disk.`, details });
}

/** Takes in what changed on disk. Gives the folder as it was read, unless something stands in the way. */
async function takeIn() {
  const { link: linked } = useFolder.getState();
  if (!linked) return undefined;
  const disk = await read(linked.handle);
  const workspace = currentWorkspace();
  if (workspace?.id !== linked.workspaceId) return undefined;
  const { project: theirs, stamps, names } = disk;
  useFolder.setState({ stamps, names });
  if (!theirs || conflictsOf(sidesOf(linked, workspace, theirs)).length > 0) {
    const details = problemLines(disk.problems);
    useFolder.setState({ trouble: theirs ? { kind: 'conflicts', theirs } : { kind: 'unreadable', details } });
    return undefined;
  }
  merge(linked, workspace, theirs);
  const next = { ...linked, base: theirs };
  await link(workspace, next);
  return { ...disk, link: next };
}

export const lookForChanges = (): Promise<void> =>
  inTurn(async () => {
    const { link: linked, stamps, names, trouble } = useFolder.getState();
    if (!linked) return;
    if (!(await isAllowed(linked.handle))) return useFolder.setState({ trouble: { kind: 'permission' } });
    const now = await Promise.all([...(stamps?.keys() ?? [])].map((name) => fileAt(linked.handle, name)));
    const isSame = stamps && [...stamps.values()].every((stamp, at) => stamp === stampOf(now[at]));
    const listed = await namesIn(linked.handle);
    const hasSameFiles = listed.length === names?.size && listed.every((name) => names.has(name));
    if (!isSame || !hasSameFiles || trouble?.kind === 'permission') await takeIn();
  });

/** The stamps are checked before the first write, so that a file which changed meanwhile stops all of them. */
async function writeAll(handle: FolderHandle, files: readonly SourceFile[], stamps: ReadonlyMap<string, string>) {
  for (const { name } of files)
    if (stampOf(await fileAt(handle, name)) !== (stamps.get(name) ?? ''))
      throw new Error(`${name} has just changed on disk, so nothing was written. Save again.`);
  for (const file of files) await writeFile(handle, file);
}

function reportSaved(handle: FolderHandle, writes: readonly SourceFile[], unsaved: readonly string[] = []): void {
  const wrote = writes.length > 0 ? `Wrote ${plural(writes.length, 'file')} to` : 'There was nothing to write to';
  const lead = unsaved.length > 0 ? `${plural(unsaved.length, 'change')} could not be saved. ` : '';
  notify({
    topic: 'folder',
    type: unsaved.length > 0 ? 'warning' : 'success',
    message: `${lead}${wrote} ${handle.name}. NoEcho values are never written.`,
    details: unsaved,
  });
}

async function allow(handle: FolderHandle): Promise<void> {
  if (await askPermission(handle)) return;
  useFolder.setState({ trouble: { kind: 'permission' } });
  throw new Error(
    `The browser does not allow access to ${handle.name}. Your work is kept here: try again to be asked.`,
  );
}

export async function allowAgain(): Promise<void> {
  const { link: linked } = useFolder.getState();
  if (linked) await allow(linked.handle).then(lookForChanges);
}

/** What the bar says rests on what the folder holds, and not on what was meant to be written. */
async function readBack(workspace: Workspace, handle: FolderHandle): Promise<void> {
  const { project, problems, stamps, names } = await read(handle);
  if (!project) throw new Error(`The files were written, but cannot be read back. ${problemLines(problems).join(' ')}`);
  if (currentWorkspace()?.id === workspace.id) useFolder.setState({ stamps, names });
  await link(workspace, { handle, base: project, renames: workspace.renames?.length });
}

export async function save(): Promise<void> {
  const { link: linked } = useFolder.getState();
  if (!linked) return;
  const { handle } = linked;
  await allow(handle);
  await inTurn(async () => {
    const disk = await takeIn();
    const workspace = currentWorkspace();
    if (!disk || workspace?.id !== linked.workspaceId)
      throw new Error('Nothing was written: the folder has changed, and needs a look first.');
    const { from, to } = versionsToSave(disk.link, workspace);
    const { writes, unsaved } = await folderJobs.plan(disk.files, from, to);
    await writeAll(handle, writes, disk.all);
    await readBack(workspace, handle);
    reportSaved(handle, writes, unsaved);
  });
}

export async function settle(theirs: Project, choices: readonly Side[]): Promise<void> {
  const [{ link: linked }, workspace] = [useFolder.getState(), currentWorkspace()];
  if (!linked || !workspace) return;
  undoable('Merged with the folder.', () => merge(linked, workspace, theirs, choices));
  await link(workspace, { ...linked, base: theirs });
}

export async function openFolder(handle: FolderHandle): Promise<void> {
  const { project, problems, kind, skipped, proposedFile, stamps, names } = await announced(
    `Opening ${handle.name}…`,
    () => read(handle),
  );
  if (!project)
    return notify({ topic: 'failure', type: 'error', message: 'Nothing was opened.', details: problemLines(problems) });
  const opened = newWorkspace(project, { name: handle.name });
  const workspace = { ...opened, formOnly: !hasPatches(opened) };
  openWorkspace(workspace);
  useFolder.setState({ stamps, names });
  if (kind === 'proposal') useView.setState({ proposal: { proposedFile, skipped } });
  await link(workspace, { handle, base: project });
}

/** Writes the open workspace as a project into a folder that has none of its files yet, and links the two. */
export const saveInto = (handle: FolderHandle): Promise<void> =>
  inTurn(async () => {
    const workspace = currentWorkspace();
    if (!workspace) return;
    const base = withoutSecrets(workspace.project, workspace);
    const writes: SourceFile[] = [];
    for (const file of projectFiles(base)) {
      const old = await fileAt(handle, file.name);
      if (!old) writes.push(file);
      else if ((await old.text()) !== file.text)
        throw new Error(
          `${handle.name} already has another ${file.name}, so nothing was written. Choose an empty folder.`,
        );
    }
    await writeAll(handle, writes, new Map());
    await readBack(workspace, handle);
    reportSaved(handle, writes);
  });

export async function unlink(): Promise<void> {
  const { link: linked } = useFolder.getState();
  useFolder.setState({}, true);
  if (linked) await forgetLink(linked.workspaceId);
}
