import type { Accepted } from '../../model/accepting.ts';
import { entryOf } from '../../findings/codes/index.ts';
import type { ProjectCheck } from '../../checks/project/model.ts';
import { mergedAccepted, mergedGaps, mergedProblems, scopeText, withScope, type Scoped } from '../../model/merged.ts';
import type { NotChecked, Place, Problem, Severity } from '../../findings/problem.ts';
import type { Annotation, Report, Table } from './model.ts';

export const placeText = (place: Place | undefined): string => (place ? `${place.file}:${place.range.line}` : '');

export function problemTable(title: string, problems: readonly Scoped<Problem>[], wanted: Severity): Table {
  const rows = mergedProblems(problems.filter(({ severity }) => severity === wanted));
  return {
    title,
    columns: ['Stack', 'Place', 'Problem', 'Code'],
    rows: rows.map((problem) => [scopeText(problem), placeText(problem), problem.message, problem.code]),
    folded: wanted !== 'error',
  };
}

export const gapTable = (gaps: readonly Scoped<NotChecked>[]): Table => ({
  title: 'Not checked',
  columns: ['Stack', 'What', 'Why'],
  rows: mergedGaps(gaps).map((gap) => [scopeText(gap), gap.id, gap.reason]),
});

export const acceptedTable = (accepted: readonly Accepted[] = []): Table => ({
  title: 'Accepted',
  columns: ['Stack', 'What', 'Code or gate', 'Reason', 'Until'],
  rows: mergedAccepted(accepted).map((one) => {
    const [{ reason, until = '' }] = one.by;
    return [
      scopeText(one),
      [one.kind === 'gate' ? '' : one.resources.join(', '), one.message],
      one.code,
      reason,
      until,
    ];
  }),
});

/** The words of a line without its numbers, which may be line numbers. */
const withoutNumbers = (message: string): string => message.replaceAll(/\b\d+\b/g, '');

export const problemAnnotations = (problems: readonly Scoped<Problem>[]): Annotation[] =>
  mergedProblems(problems).map((problem) => ({
    rule: problem.code,
    ruleTitle: entryOf(problem.code)?.[1] ?? problem.code,
    severity: problem.severity,
    message: withScope(problem, problem.message),
    place: { file: problem.file, range: problem.range },
    identity: [problem.stack ?? '', withoutNumbers(problem.message)],
  }));

export const gapAnnotations = (gaps: readonly Scoped<NotChecked>[]): Annotation[] =>
  mergedGaps(gaps).map((gap) => ({
    rule: 'not-checked',
    ruleTitle: 'The result does not cover this',
    severity: 'warning',
    message: withScope(gap, `Not checked: ${gap.id}. ${gap.reason}`),
    place: gap.place,
    identity: [gap.stack ?? '', gap.code, gap.id],
  }));

type Answered = Pick<Report, 'command' | 'decision'> &
  Pick<ProjectCheck, 'problems' | 'notChecked' | 'accepted' | 'toAccept'>;

export function checkReport({ command, decision, problems, notChecked, accepted, toAccept }: Answered): Report {
  return {
    command,
    decision,
    tables: [
      problemTable('Errors', problems, 'error'),
      gapTable(notChecked),
      acceptedTable(accepted),
      problemTable('Warnings', problems, 'warning'),
      problemTable('Remarks', problems, 'info'),
    ],
    annotations: [...problemAnnotations(problems), ...gapAnnotations(notChecked)],
    toAccept,
  };
}
