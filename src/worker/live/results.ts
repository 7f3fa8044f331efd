import { createTwoFilesPatch } from 'diff';
import { isError } from '../../engine/document/problem.ts';
import { exportView, printRoot, type OutputOptions, type View } from '../../engine/output.ts';
import type { Project } from '../../engine/project.ts';
import { liveSession, type LiveUpdate } from './session.ts';

export interface LiveRequest {
  readonly workspaceId: string;
  readonly project: Project;
  readonly output: OutputOptions;
}

export type Exported = { readonly text: string; readonly warnings: readonly string[] } | { readonly refusal: string };

function changedTexts(output: OutputOptions): { readonly before: string; readonly after: string } | undefined {
  const { shown } = liveSession();
  const template = shown?.rendering.template;
  return shown && template?.root && { before: printRoot(template, template.root, output), after: shown.texts.patched };
}

function exportResult(view: View | 'changes', output: OutputOptions): Exported {
  const { renderer, rendering } = liveSession();
  if (!rendering || rendering.failed) return { refusal: 'The result is out of date. Fix the errors under Problems first.' };
  const { text, findings } = exportView(renderer, rendering, view === 'changes' ? 'patched' : view, output);
  if (text === undefined) return { refusal: findings.find(isError)?.message ?? 'There is no result.' };
  const warnings = findings.map(({ message }) => message);
  if (view !== 'changes') return { text, warnings };
  const { name } = rendering.project.template;
  return { text: createTwoFilesPatch(`a/${name}`, `b/${name}`, changedTexts(output)?.before ?? '', text), warnings };
}

export const resultActions = {
  render: ({ workspaceId, project, output }: LiveRequest): Promise<LiveUpdate> =>
    liveSession(workspaceId).update(project, output),
  changedTexts,
  exportResult,
};
