import {
  error,
  isError,
  locate,
  mergedProblems,
  scopeText,
  UnreadableFileError,
  type Finding,
  type Problem,
  type Scoped,
} from '../engine/index.ts';
import { coloured, oneLine, print, printError } from './terminal.ts';

/** A wrong call: exit code 2. */
export class UsageError extends Error {}

/** An error in the input: exit code 1. Its findings have not been printed yet. */
export class InputError extends Error {
  readonly findings: readonly Finding[];
  readonly file: string;

  constructor(findings: readonly Finding[], file: string) {
    super(findings[0]?.message);
    this.findings = findings;
    this.file = file;
  }
}

export const failure = (message: string, file: string): InputError => new InputError([error('input', message)], file);

export { withMissingAsErrors } from '../engine/index.ts';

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

/** `file` is where a finding without a place is reported. */
export const report = (findings: readonly Finding[], file: string): void =>
  reportProblems(findings.map((finding) => locate(finding, file)));

export function stopOnError(findings: readonly Finding[], file: string): void {
  if (findings.some(isError)) throw new InputError(findings, file);
}

/** Reports, and ends the command if there is an error. */
export function reportOrStop(findings: readonly Finding[], file: string): void {
  stopOnError(findings, file);
  report(findings, file);
}

/** Nothing for what is no fault of the input. */
export function problemsOfFailure(thrown: unknown): Problem[] | undefined {
  if (thrown instanceof UnreadableFileError) return [locate(error('unreadable-file', thrown.message), thrown.file)];
  return thrown instanceof InputError ? thrown.findings.map((finding) => locate(finding, thrown.file)) : undefined;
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
