import { locate } from '../engine/document/locate.ts';
import { isError, type Finding, type Problem } from '../engine/document/problem.ts';

/** A wrong call: exit code 2. */
export class UsageError extends Error {}

/** An error in the input: exit code 1. It has no message when the problems have been printed. */
export class InputError extends Error {}

const oneLine = (text: string): string => text.replaceAll(/\s*\n\s*/g, ' ').replaceAll(/\p{Cc}/gu, ' ');

export const formatProblem = ({ file, range, severity, message }: Problem): string =>
  oneLine(`${file}:${range.line}:${range.column}: ${severity}: ${message}`);

/** `file` is where a finding without a place is reported. */
export function report(findings: readonly Finding[], file: string): void {
  const lines = new Set(findings.map((finding) => `${formatProblem(locate(finding, file))}\n`));
  process.stderr.write([...lines].join(''));
}

/** Reports, and ends the command if there is an error. */
export function reportOrStop(findings: readonly Finding[], file: string): void {
  report(findings, file);
  if (findings.some(isError)) throw new InputError();
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}
