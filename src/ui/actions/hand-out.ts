// Downloads and the clipboard.
import { baseName } from '../../engine/sources/kind.ts';
import { exporting, live } from '../../worker/workers.ts';
import type { Workspace } from '../../workspace/model.ts';
import { useAnalysis } from '../state/analysis.ts';
import { notify } from '../state/notices.ts';
import { currentRequest, useResults } from '../state/results.ts';
import { openedWorkspace, useView } from '../state/view.ts';

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: baseName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Safari lets a page write the clipboard only during the click itself, so a text that is not ready goes as a promise. */
async function writeClipboard(text: string | Promise<string>): Promise<void> {
  if (typeof text === 'string') return navigator.clipboard.writeText(text);
  if (!('ClipboardItem' in window)) return navigator.clipboard.writeText(await text);
  const blob = text.then((ready) => new Blob([ready], { type: 'text/plain' }));
  const writing = navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  // Where the text cannot be made, its reason says more than the clipboard's.
  await Promise.all([text, writing]);
}

/** To be called in the handler of the click, before any `await`. */
export async function copy(text: string | Promise<string>, what: string): Promise<void> {
  if (!isSecureContext) throw new Error('The browser allows copying only on HTTPS. Download it instead.');
  await writeClipboard(text);
  notify({ topic: 'copied', type: 'success', message: `${what} is copied.` });
}

export const stemOf = (name: string): string => baseName(name).replace(/\.\w+$/, '');

/** The Result tab in view, as a file. */
export async function resultFile(): Promise<{ name: string; text: string }> {
  const { resultTab, output } = useView.getState();
  const { name } = openedWorkspace().template;
  if (resultTab === 'impact' || resultTab === 'graph') {
    const { forecast, isForecasting, forecastFailure } = useAnalysis.getState();
    if (!forecast || isForecasting || forecastFailure)
      throw new Error(forecastFailure ?? 'The forecast is not ready yet.');
    return {
      name: `${stemOf(name)}.impact.md`,
      text: (await import('../../engine/impact/report.ts')).forecastMarkdown(forecast),
    };
  }
  const { text, warnings } = await (resultTab === 'changes'
    ? exporting.unifiedDiff(currentRequest())
    : live.exportResult(currentRequest(), resultTab));
  if (warnings.length > 0) notify({ topic: 'export', type: 'warning', message: warnings.join(' ') });
  if (resultTab === 'changes') return { name: `${stemOf(name)}.diff`, text };
  const extension = useResults.getState().format;
  return {
    name:
      resultTab === 'resolved'
        ? `${stemOf(name)}.resolved.${extension}`
        : output.format
          ? `${stemOf(name)}.${extension}`
          : name,
    text,
  };
}

export async function downloadWorkspace(workspace: Workspace): Promise<void> {
  const { workspaceFiles, zipOf } = await import('../../workspace/zip.ts');
  download(`${stemOf(workspace.name)}.zip`, zipOf(workspaceFiles(workspace)));
}
