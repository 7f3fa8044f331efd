// Which findings an earlier version had too, wherever their lines and files have moved.
import { countsOf } from '../../base/collections.ts';
import { remembered } from '../../base/remembered.ts';
import type { SourceFile } from '../../document/tree/tree.ts';
import { isError, type NotChecked, type Problem } from '../../findings/problem.ts';
import { UNNAMED_ENVIRONMENT } from '../../model/deployment.ts';
import type { Scoped } from '../../model/merged.ts';
import type { Project, Selection } from '../../model/project.ts';
import { resourcesOf } from './accept.ts';
import { didNotFinish, type ProjectCheck, type SinceBase } from './model.ts';

const linesOf = remembered(({ text }: SourceFile) => text.split('\n'));

/** The text that a problem marks, however it is indented. Nothing if it marks none, or if its file is not kept. */
function markedText({ file, range }: Problem, { files }: Project): string | undefined {
  const source = files.find(({ name }) => name === file);
  const lines = source ? linesOf(source).slice(range.line - 1, range.endLine) : [];
  const cut = lines.map((line, at) =>
    line.slice(at === 0 ? range.column - 1 : 0, at === lines.length - 1 ? range.endColumn - 1 : undefined).trim(),
  );
  return cut.join(' ') || undefined;
}

/** The environment of the old version that a stack's is compared with. A template on its own stands for its first ones. */
export function formerSelection({ stacks }: Project, { stack, environment }: Selection): Selection {
  const [only, other] = stacks.find(({ id }) => id === stack)?.environments ?? [];
  return { stack, environment: only?.name === UNNAMED_ENVIRONMENT && !other ? only.name : environment };
}

type Found = Pick<ProjectCheck, 'problems' | 'notChecked'> & { readonly project: Project };

type Identity<Item> = (item: Item, project: Project) => unknown;

/**
 * Each old item excuses one that is alike in each environment, so that a second of a kind is new. Those that are alike
 * by an earlier identity are served first.
 */
function split<Item extends Partial<Selection>>(
  [had, has]: readonly [old: readonly Item[], next: readonly Item[]],
  [before, after]: readonly [Project, Project],
  identities: readonly Identity<Item>[],
  mayBeOld: (item: Item) => boolean,
): [old: Item[], fresh: Item[]] {
  const old = new Set<Item>();
  for (const identityOf of identities) {
    const keyOf = (item: Item, project: Project, environment = item.environment): string =>
      JSON.stringify([item.stack, environment, identityOf(item, project)]);
    const counts = countsOf(had.map((item) => keyOf(item, before)));
    const used = new Map<string, number>();
    for (const item of new Set([...old, ...has.filter(mayBeOld)])) {
      const { stack, environment } = item;
      const former = stack && environment ? formerSelection(before, { stack, environment }).environment : undefined;
      const key = keyOf(item, after, former);
      const turn = (used.get(`${environment} ${key}`) ?? 0) + 1;
      used.set(`${environment} ${key}`, turn);
      if (turn <= (counts.get(key) ?? 0)) old.add(item);
    }
  }
  return [has.filter((item) => old.has(item)), has.filter((item) => !old.has(item))];
}

function aboutOf(problem: Problem, project: Project): unknown {
  const { severity, code, subject } = problem;
  return [severity, code, resourcesOf(problem, project), subject?.path.filter((step) => typeof step === 'string')];
}

/** Other edits change a message too: its positions, its names of files and its guess at what was meant. */
const PROBLEM_IDENTITIES: readonly Identity<Problem>[] = [
  (problem, project) => [aboutOf(problem, project), problem.message],
  (problem, project) => [aboutOf(problem, project), markedText(problem, project) ?? problem.message],
];

const GAP_IDENTITIES: readonly Identity<NotChecked>[] = [
  ({ code, id, reason }) => [code, id, reason],
  // A file may have been renamed.
  ({ code, id, address }, { files }) => [code, address, files.some(({ name }) => name === id) ? '' : id],
];

const didNotRun = (gap: NotChecked): boolean => didNotFinish(gap) || gap.code === 'broken';

/** `unread` are the errors of the input itself. Like a check that did not run, they fail however old they are. */
export function sinceBase(before: Found, after: Found, unread: readonly Problem[]) {
  const projects = [before.project, after.project] as const;
  const stopped = after.notChecked.filter(({ code }) => code === 'broken' || code === 'limit');
  const stops = (problem: Scoped<Problem>): boolean =>
    isError(problem) &&
    (unread.includes(problem) ||
      problem.code === 'unreadable-file' ||
      problem.code === 'syntax' ||
      stopped.some(({ stack, environment }) => stack === problem.stack && environment === problem.environment));
  const [oldProblems, problems] = split(
    [before.problems, after.problems],
    projects,
    PROBLEM_IDENTITIES,
    (problem) => !stops(problem),
  );
  const [oldGaps, notChecked] = split(
    [before.notChecked, after.notChecked],
    projects,
    GAP_IDENTITIES,
    (gap) => !didNotRun(gap),
  );
  const old: Pick<SinceBase, 'problems' | 'notChecked'> = { problems: oldProblems, notChecked: oldGaps };
  return { problems, notChecked, old };
}
