// Opening files. A template or a project starts a workspace of its own, so nothing that is open is ever overwritten.
import { baseName, isError, messageOf, plural } from '../../engine/helpers.ts';
import type { AsProject, Loose, Problem, Project, SourceFile } from '../../engine/index.ts';
import { opening } from '../../worker/workers.ts';
import { emptyWorkspace, newWorkspace, projectOfTemplate } from '../../workspace/model.ts';
import type { Received } from '../../workspace/restore.ts';
import { currentWorkspace, openWorkspace, updateStack, updateWorkspace } from '../../workspace/store.ts';
import { openDialog } from '../common/open-dialog.ts';
import { prepareProjectPage } from '../project/entry.tsx';
import { announced, dismiss, notify, problemLines } from '../state/notices.ts';
import { showStack } from '../state/page.ts';
import { closeDialog, hasPatches, openedStack, useView } from '../state/view.ts';
import { importValues } from './import-values.ts';
import { isMissingChild, joinFiles } from './join-files.ts';
import { openPlain, openReceived } from './open-entry.ts';
import { readChosen, type Chosen } from './read-files.ts';

/** Notices go with their workspace, so this comes after the opening. */
function report(problems: readonly Problem[], isOpened: boolean): void {
  if (problems.length === 0) return dismiss('open');
  const lead = problems.every(({ code }) => code === 'cdk') ? 'The CDK has warnings.' : 'Some of it was left out.';
  notify({
    topic: isOpened ? 'open' : 'failure',
    type: problems.some(isError) ? 'error' : 'warning',
    message: isOpened ? lead : 'Nothing was opened.',
    details: problemLines(problems),
  });
}

async function openAround(project: Project, { files, title: name }: Read, index: string | undefined): Promise<void> {
  const plain = newWorkspace(project, { name });
  let received: Received | undefined;
  let message: string | undefined;
  try {
    received = (await import('../../workspace/zip.ts')).workspaceAround(project, files, index);
  } catch (thrown) {
    message = `The project is open, but without the name and the baseline that were saved with it. ${messageOf(thrown)}`;
  }
  await (received ? openReceived(received) : openPlain({ ...plain, formOnly: !hasPatches(plain) }));
  if (message) notify({ topic: 'stored', type: 'warning', message });
}

async function openAsProject(opened: AsProject, read: Read): Promise<boolean> {
  const { project, kind } = opened;
  const problems = [...read.problems, ...opened.problems];
  if (project) {
    closeDialog();
    await openAround(project, read, opened.file);
  }
  report(problems, project !== undefined);
  if (!project) return false;
  const unread = new Map(
    problems.filter(isError).map(({ file, message }) => [file, { file, reason: message, isUnread: true }]),
  );
  const skipped = [...unread.values(), ...opened.skipped];
  const proposedFile = kind === 'proposal' ? opened.proposedFile : undefined;
  if (proposedFile !== undefined || skipped.length > 0) useView.setState({ proposal: { proposedFile, skipped } });
  return true;
}

async function openLoose(loose: Loose, { title, problems }: Read): Promise<void> {
  const { template, patches, policies, extras, parameterFiles, isBundle } = loose;
  const current = currentWorkspace();
  const isChild = template !== undefined && current !== undefined && isMissingChild(template);
  const name = template && !isBundle ? baseName(template.name) : title;
  if (template && current && openedStack().template.text === '') {
    updateStack(() => ({ template }));
    updateWorkspace(() => ({ name }));
  } else if (template && !isChild) openWorkspace(newWorkspace(projectOfTemplate(template), { name, formOnly: true }));
  else if (!current) openWorkspace(emptyWorkspace());
  report([...problems, ...loose.problems], true);
  showStack();
  joinFiles({ patches, policies, extras: isChild ? [template, ...extras] : extras });
  if (parameterFiles.length > 0) await importValues(parameterFiles);
  closeDialog();
}

interface Read {
  readonly files: readonly SourceFile[];
  readonly problems: readonly Problem[];
  readonly title: string;
}

async function openSorted(sorted: Loose, read: Read): Promise<boolean> {
  const { template, patches, policies, extras, parameterFiles, isRecognised } = sorted;
  const problems = [...read.problems, ...sorted.problems];
  const isOpened = Boolean(template) || [patches, policies, extras, parameterFiles].some(({ length }) => length > 0);
  if (!isOpened && problems.length === 0) throw new Error('There is no template, patch file or parameter file in it.');
  if (!isOpened) report(problems, false);
  if (template && !isRecognised) {
    const onOpen = (): Promise<void> => openLoose(sorted, read);
    openDialog(import('../shell/UnrecognisedDialog.tsx'), { file: template, onOpen });
    return false;
  }
  if (isOpened) await openLoose(sorted, read);
  return isOpened;
}

/** The folder that holds them all. Its own name is no part of their paths. */
function folderOf(chosen: readonly Chosen[]): string | undefined {
  const folder = /^[^/]+(?=\/)/.exec(chosen[0]?.name ?? '')?.[0];
  return chosen.every(({ name }) => name.startsWith(`${folder}/`)) ? folder : undefined;
}

/** JSON that begins as an output of the AWS CLI does. It is only a reason to load the code that can tell. */
async function mayBeFacts({ name, file }: Chosen): Promise<boolean> {
  if (name.includes('/') && !name.endsWith('.json')) return false;
  const head = (await file.slice(0, 200).text()).replaceAll('\0', '');
  return /^\W*(?:\w+":\s*\[|NextToken|UserId|Account"|StackPolicyBody|region|taken)/.test(head);
}

export const openFiles = (chosen: readonly Chosen[]): Promise<void> =>
  announced(`Opening ${plural(chosen.length, 'file')}…`, async () => {
    const signs = await Promise.all(chosen.map(mayBeFacts));
    await (signs.includes(true)
      ? (await import('../facts/actions.ts')).openWithFacts(chosen, openAny)
      : openAny(chosen));
  });

async function openAny(chosen: readonly Chosen[]): Promise<void> {
  const [first] = chosen;
  if (!first) return;
  const folder = folderOf(chosen);
  const page = folder === undefined ? undefined : prepareProjectPage();
  const { files: all, problems } = await readChosen(chosen);
  const files = folder === undefined ? all : all.map((file) => ({ ...file, name: file.name.slice(folder.length + 1) }));
  const isArchive = chosen.length === 1 && files.some(({ name }) => name !== first.name);
  const title = folder ?? (isArchive ? first.name.replace(/(?:\.tar)?\.\w+$/, '') : 'Project');
  const opened = await opening.open(files, isArchive || chosen.some(({ name }) => name.includes('/')));
  const read = { files, problems, title };
  await page;
  await (opened.kind === 'loose' ? openSorted(opened, read) : openAsProject(opened, read));
}

/** Says whether the text was used. */
export async function openPasted(text: string): Promise<boolean> {
  const extension = /^\s*[{[]/.test(text) ? 'json' : 'yaml';
  const read = await readChosen([{ name: `pasted.${extension}`, file: new Blob([text]) }]);
  const sorted = await opening.sort(read.files);
  const template = sorted.template && {
    ...sorted.template,
    name: `template.${/^\s*\{/.test(sorted.template.text) ? 'json' : 'yaml'}`,
  };
  return openSorted({ ...sorted, template }, { ...read, title: 'Pasted' });
}
