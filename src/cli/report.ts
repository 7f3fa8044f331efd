import { adviceOn, mergedProblems, messageOf, withScope } from '../engine/helpers.ts';
import {
  error,
  locate,
  UnreadableFileError,
  type Answer,
  type Finding,
  type Merged,
  type Problem,
  type Scoped,
} from '../engine/index.ts';
import { coloured, oneLine, print, printError } from './terminal.ts';

export const located = (findings: readonly Finding[], file: string): Problem[] =>
  findings.map((finding) => locate(finding, file));

/** A wrong call: exit code 2. */
export class UsageError extends Error {}

/** An error in the input: exit code 1. Its problems have not been printed yet. */
export class InputError extends Error {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

export const failure = (message: string, file: string): InputError =>
  new InputError(located([error('input', message)], file));

function formatProblem(problem: Merged<Problem>): string {
  const { file, range, severity, message } = problem;
  const text = oneLine(withScope(problem, message));
  return `${oneLine(file)}:${range.line}:${range.column}: ${coloured('stderr', severity, severity)}: ${text}`;
}

/** What several environments of a stack have in common is printed once. */
export function reportProblems(problems: readonly Scoped<Problem>[]): void {
  const lines = mergedProblems(problems).map((problem) => `${formatProblem(problem)}\n`);
  printError([...new Set(lines)].join(''));
}

/** After the problems that it is about, and so on standard error. */
export function printAdvice(toAccept: readonly string[] | undefined): void {
  const advice = adviceOn(toAccept);
  if (advice) printError(`\n${[advice.lead, ...advice.lines].map(oneLine).join('\n')}\n`);
}

/** Reports an answer's problems, and ends the command if it has no result. */
export function resultOf<Result>({ result, problems }: Answer<Result>): Result {
  if (result === undefined) throw new InputError(problems);
  reportProblems(problems);
  return result;
}

/** Nothing for what is no fault of the input. */
export function problemsOfFailure(thrown: unknown): readonly Problem[] | undefined {
  if (thrown instanceof UnreadableFileError) return [locate(error('unreadable-file', thrown.message), thrown.file)];
  return thrown instanceof InputError ? thrown.problems : undefined;
}

/** Never a stack trace. */
export function reportFailure(thrown: unknown): void {
  const problems = problemsOfFailure(thrown);
  if (problems) reportProblems(problems);
  else printError(`cfn-tailor: error: ${oneLine(messageOf(thrown))}\n`);
}

export function printJson(value: unknown): void {
  // The same data, without the marks that a pipeline's runner obeys in a log.
  print(`${JSON.stringify(value, null, 2).replaceAll(/##(?=\w*\[)/g, '#\\u0023')}\n`);
}
