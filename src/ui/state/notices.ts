import { create } from 'zustand';
import { messageOf } from '../../engine/helpers.ts';
import type { Problem } from '../../engine/index.ts';
import { workspaceStore } from '../../workspace/store.ts';

export interface Notice {
  /** A notice replaces an earlier one on the same topic. */
  readonly topic: string;
  readonly type: 'success' | 'info' | 'warning' | 'error';
  readonly message: string;
  readonly details?: readonly string[];
  readonly action?: { readonly label: string; readonly run: () => unknown };
  readonly onDismiss?: () => void;
  /** It is not about the open workspace, and so stays when another opens. */
  readonly isLasting?: boolean;
}

const BRIEF_MILLISECONDS = 4000;

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }));

const keepOnly = (test: (notice: Notice) => boolean): void =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter(test) }));

export const dismiss = (topic: string): void => keepOnly((notice) => notice.topic !== topic);

workspaceStore.subscribe(({ workspace }, before) => {
  if (before.workspace && workspace?.id !== before.workspace.id) keepOnly(({ isLasting = false }) => isLasting);
});

export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ topic }) => topic !== notice.topic), notice],
  }));
  if (notice.type === 'success' && !notice.action && !notice.details?.length)
    setTimeout(() => keepOnly((other) => other !== notice), BRIEF_MILLISECONDS);
}

/** Runs what the user asked for, and says so if it fails. */
export function attempt(work: () => unknown, lead = ''): void {
  dismiss('failure');
  new Promise((resolve) => resolve(work())).catch((thrown: unknown) =>
    notify({ topic: 'failure', type: 'error', message: `${lead} ${messageOf(thrown)}`.trim() }),
  );
}

export const problemLines = (problems: readonly Problem[]): string[] =>
  problems
    .slice(0, 10)
    .map(
      ({ file, range, message }) =>
        `${file}${range.line > 1 || range.column > 1 ? `:${range.line}:${range.column}` : ''}: ${message}`,
    );

const UNNOTICED_MILLISECONDS = 400;

/** Says what is going on for as long as it does, unless it is over at once. */
export async function announced<Result>(message: string, work: () => Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => notify({ topic: 'busy', type: 'info', message }), UNNOTICED_MILLISECONDS);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    dismiss('busy');
  }
}
