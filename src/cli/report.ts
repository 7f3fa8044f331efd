import {
  error,
  isError,
  locate,
  mergedProblems,
  scopeText,
  UnreadableFileError,
  type Finding,
  type Problem,
  type Rendering,
  type Scoped,
} from '../engine/index.ts';
import { coloured, oneLine, print, printError } from './terminal.ts';

/** What findings are about: a file, or the rendering that gave them, without which their lines would be wrong. */
export type Subject = string | Pick<Rendering, 'recipe' | 'layout'>;

const located = (findings: readonly Finding[], subject: Subject): Problem[] =>
  findings.map((finding) =>
    typeof subject === 'string'
      ? locate(finding, subject)
      : locate(finding, subject.recipe.template.name, subject.layout),
  );

/** A wrong call: exit code 2. */
export class UsageError extends Error {}

/** An error in the input: exit code 1. Its problems have not been printed yet. */
export class InputError extends Error {
  readonly problems: readonly Problem[];

  constructor(findings: readonly Finding[], subject: Subject) {
    super(findings[0]?.message);
    this.problems = located(findings, subject);
  }
}

export const failure = (message: string, file: string): InputError => new InputError([error('input', message)], file);

const formatProblem = ({ file, range, severity, message }: Problem): string =>
  `${oneLine(file)}:${range.line}:${range.column}: ${coloured('stderr', severity, severity)}: ${oneLine(message)}`;

/** What several environments of a stack have in common is printed once. */
export function reportProblems(problems: readonly Scoped<Problem>[]): void {
  const lines = mergedProblems(problems).map((problem) => {
    const scope = oneLine(scopeText(problem));
    return `${formatProblem(problem)}${scope && ` (${scope})`}\n`;
  });
  printError([...new Set(lines)].join(''));
}

export const report = (findings: readonly Finding[], subject: Subject): void =>
  reportProblems(located(findings, subject));

export function stopOnError(findings: readonly Finding[], subject: Subject): void {
  if (findings.some(isError)) throw new InputError(findings, subject);
}

/** Reports, and ends the command if there is an error. */
export function reportOrStop(findings: readonly Finding[], subject: Subject): void {
  stopOnError(findings, subject);
  report(findings, subject);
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
  else printError(`cfn-tailor: error: ${oneLine(thrown instanceof Error ? thrown.message : String(thrown))}\n`);
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value, null, 2)}\n`);
}
