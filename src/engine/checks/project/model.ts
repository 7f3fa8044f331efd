// The check of a whole project as plain data.
import { uniqueBy } from '../../base/collections.ts';
import { acceptedCount, acceptedJson, type Accepted } from '../../model/accepting.ts';
import { plural } from '../../base/text.ts';
import { countedGaps } from '../../findings/codes/not-checked.ts';
import { isError, type NotChecked, type Problem } from '../../findings/problem.ts';
import { mergedGaps, mergedProblems, type Scoped } from '../../model/merged.ts';
import type { Selection } from '../../model/project.ts';

/** A deployment, a template on its own, or a template that is nested in either. */
export interface CheckedTemplate extends Selection {
  /** From the folder that was given. */
  readonly template: string;
  readonly stackName: string | null;
  readonly region: string | null;
}

export interface ProjectCheck {
  /** What was checked. */
  readonly selections: readonly Selection[];
  readonly checked: readonly CheckedTemplate[];
  readonly problems: readonly Scoped<Problem>[];
  readonly notChecked: readonly Scoped<NotChecked>[];
  /** Otherwise nobody named the stack and the environment, and nothing is said to be in them. */
  readonly isProject: boolean;
  readonly failOn?: 'unchecked' | undefined;
  /** What the project accepts, which `problems` and `notChecked` leave out. */
  readonly accepted?: readonly Accepted[] | undefined;
  /** The items of `accept`, as lines of YAML, that would let it pass. */
  readonly toAccept?: readonly string[] | undefined;
  /** With a base, `problems` and `notChecked` hold only what that does not excuse. */
  readonly base?: SinceBase | undefined;
}

export interface SinceBase {
  readonly name: string;
  /** Nothing that the project reads differs from it. */
  readonly isSame: boolean;
  /** The stacks in their environments that the change cannot reach, and that were not checked again. */
  readonly untouched: readonly Selection[];
  /** What the checked stacks had at the base too. */
  readonly problems: readonly Scoped<Problem>[];
  readonly notChecked: readonly Scoped<NotChecked>[];
}

export const didNotFinish = ({ code }: NotChecked): boolean => code === 'crashed' || code === 'limit';

function baseText({ name, isSame, untouched, problems, notChecked }: SinceBase): string {
  if (isSame) return ` Nothing differs from ${name}.`;
  const old = mergedProblems(problems.filter(({ severity }) => severity !== 'info')).length;
  const gaps = mergedGaps(notChecked).length;
  const had = [old > 0 && plural(old, 'problem'), gaps > 0 && `${gaps} not checked`].filter(Boolean).join(' and ');
  const stacks = new Set(untouched.map(({ stack }) => stack)).size;
  const parts = [
    had && `${had} that ${name} has too`,
    stacks > 0 && `${plural(stacks, 'stack')} where nothing differs from ${name}`,
  ];
  return parts.some(Boolean) ? ` Left out: ${parts.filter(Boolean).join('; ')}.` : '';
}

/** A check that did not finish fails whatever was asked for, since it may have had an error to report. */
export const checkFails = ({ problems, notChecked, failOn, base }: ProjectCheck): boolean =>
  problems.some((problem) => isError(problem) || (failOn !== undefined && problem.code === 'pattern-unchecked')) ||
  notChecked.some((gap) => failOn !== undefined || didNotFinish(gap) || (base !== undefined && gap.code === 'broken'));

/** The decision on one line, ending in what it does not cover. */
export function checkHeadline(check: ProjectCheck): string {
  const { selections, problems, notChecked, accepted, base } = check;
  // The errors of a stack that cannot be checked count however old they are.
  const fresh = base && !notChecked.some(({ code }) => code === 'broken' || code === 'limit') ? 'new ' : '';
  const all = mergedProblems(problems);
  const counts = (['error', 'warning'] as const).flatMap((wanted) => {
    const { length } = all.filter(({ severity }) => severity === wanted);
    return length > 0 ? plural(length, fresh + wanted) : [];
  });
  const distinct = (key: keyof Selection): string => plural(new Set(selections.map((one) => one[key])).size, key);
  const scope = selections.length > 1 ? ` in ${distinct('stack')} and ${distinct('environment')}` : '';
  const gaps = countedGaps(mergedGaps(notChecked));
  const found =
    checkFails(check) && !problems.some(isError)
      ? `Failed as incomplete. ${counts[0] ?? 'Nothing found'} so far${scope}`
      : `${counts.join(' and ') || `No ${fresh}problems`}${scope}`;
  const left = gaps.length > 0 ? `; not checked: ${gaps.join(', ')}` : '';
  return `${found}${acceptedCount(accepted)}${left}.${base ? baseText(base) : ''}`;
}

/** As `check --json` prints it. In a project, what belongs to no one stack has `null` for it. */
export function checkJson(check: ProjectCheck) {
  const scope = ({ stack, environment }: Partial<Selection>) =>
    check.isProject ? { stack: stack ?? null, environment: environment ?? null } : {};
  const once = <Row>(rows: Row[]): Row[] => uniqueBy(rows, (row) => JSON.stringify(row));
  const problemRows = (problems: readonly Scoped<Problem>[]) =>
    once(
      problems.map((problem) => {
        const { severity, code, message, file, range, nestedIn, choice, patch } = problem;
        return {
          severity,
          code,
          message,
          file,
          line: range.line,
          column: range.column,
          ...scope(problem),
          ...(nestedIn && { nestedIn }),
          ...(choice && { choice }),
          ...(patch && { patch }),
        };
      }),
    );
  const gapRows = (gaps: readonly Scoped<NotChecked>[]) =>
    once(gaps.map((gap) => ({ id: gap.id, reason: gap.reason, code: gap.code, ...scope(gap) })));
  const { base, toAccept = [] } = check;
  return {
    decision: checkHeadline(check),
    problems: problemRows(check.problems),
    notChecked: gapRows(check.notChecked),
    checked: once([...check.checked]),
    accepted: once(acceptedJson(check.accepted)),
    ...(toAccept.length > 0 && { toAccept }),
    ...(base && { base: { ...base, problems: problemRows(base.problems), notChecked: gapRows(base.notChecked) } }),
  };
}
