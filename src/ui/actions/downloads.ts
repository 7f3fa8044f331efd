// Results and workspaces as files.
import { baseName } from '../../engine/helpers.ts';
import type { Printable, Request, View } from '../../engine/index.ts';
import { exporting, live, printing } from '../../worker/workers.ts';
import type { Workspace } from '../../workspace/model.ts';
import { notify } from '../state/notices.ts';
import { currentRequest, useResults } from '../state/results.ts';
import { openedStack, openedWorkspace } from '../state/view.ts';
import { download, stemOf } from './hand-out.ts';

export interface ResultFile {
  readonly name: string;
  readonly text: string;
}

/** The file of the template in view, which may be a nested one. A `TemplateBody` must not take the name of its holder. */
function nameInView(): string {
  const { childFile, children } = useResults.getState();
  const shown = children.find(({ id }) => id === openedWorkspace().selection.child);
  const isInline = shown?.wanted === '' && shown.id !== shown.owner;
  return isInline ? `${baseName(shown.owner)}.yaml` : baseName(childFile ?? openedStack().template.name);
}

function warned({ text, warnings }: { text: string; warnings: readonly string[] }): string {
  if (warnings.length > 0) notify({ topic: 'export', type: 'warning', message: warnings.join(' ') });
  return text;
}

export async function templateFile(view: View, request: Request = currentRequest()): Promise<ResultFile> {
  const text = warned(await live.exportResult(request, view));
  const [name, { format }] = [nameInView(), useResults.getState()];
  if (view === 'resolved') return { name: `${stemOf(name)}.resolved.${format}`, text };
  return { name: request.output.format ? `${stemOf(name)}.${format}` : name, text };
}

export const diffFile = async (): Promise<ResultFile> => ({
  name: `${stemOf(nameInView())}.diff`,
  text: warned(await exporting.unifiedDiff(currentRequest())),
});

export async function reportFile(asked: Promise<Printable>): Promise<ResultFile> {
  const stem = stemOf(openedStack().template.name);
  const answer = await asked;
  return { name: `${stem}.${answer.command}.md`, text: await printing.markdown(answer) };
}

/** CloudFormation itself takes no aliases or merge keys. */
export async function downloadFlattened(): Promise<void> {
  const request = currentRequest();
  const { name, text } = await templateFile('patched', { ...request, output: { ...request.output, flatten: true } });
  download(name, text);
}

export async function downloadWorkspace(workspace: Workspace): Promise<void> {
  const { workspaceFiles, zipOf } = await import('../../workspace/zip.ts');
  download(`${stemOf(workspace.name)}.zip`, zipOf(workspaceFiles(workspace)));
}
