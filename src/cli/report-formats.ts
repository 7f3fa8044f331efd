// `--report`, which `check`, `review` and `impact` share.
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Option, type Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { failedReport, reportMarkdown, reportSarif, type Place, type Report } from '../engine/index.ts';
import { isFile } from './files.ts';
import { printJson, problemsOfFailure, UsageError } from './report.ts';
import { print } from './terminal.ts';

const FORMATS = ['text', 'json', 'markdown', 'sarif'] as const;
export type ReportFormat = (typeof FORMATS)[number];

export interface ReportOptions {
  readonly report?: ReportFormat;
  readonly json?: boolean;
}

export const withReport = (command: Command): Command =>
  command
    .addOption(new Option('--report <format>', 'what to print (default: text)').choices(FORMATS))
    .option('--json', 'the same as --report json');

export function formatOf({ report, json }: ReportOptions): ReportFormat {
  if (json && report && report !== 'json') throw new UsageError(`Give --json or --report ${report}, not both.`);
  return report ?? (json ? 'json' : 'text');
}

/** The path itself, then each folder above it. */
function upwardsFrom(path: string): string[] {
  const paths = new Set([resolve(path)]);
  for (const inner of paths) paths.add(dirname(inner));
  return [...paths];
}

/** What has no place in the repository, such as a resource that only the base branch has, is marked on `subject`. */
function placesIn(subject: string): (place: Place | undefined) => Place {
  const root = upwardsFrom(subject).find((folder) => existsSync(join(folder, '.git'))) ?? process.cwd();
  const pathOf = (file: string): string => relative(root, file).split(sep).join('/');
  const isInside = (file: string): boolean =>
    isFile(file) && !pathOf(file).startsWith('../') && !isAbsolute(pathOf(file));
  // For a file in an archive, that is the archive.
  const whole = pathOf(upwardsFrom(subject).find(isFile) ?? subject) || '.';
  return (place) =>
    place && isInside(place.file)
      ? { ...place, file: pathOf(place.file) }
      : { file: whole, range: { line: 1, column: 1, endLine: 1, endColumn: 1 } };
}

/** Prints Markdown or SARIF. `subject` is the project's file, or the template. */
export async function printReport(format: 'markdown' | 'sarif', report: Report, subject: string): Promise<void> {
  if (format === 'markdown') print(await reportMarkdown(report));
  else printJson(await reportSarif(report, { version: manifest.version, inRepository: placesIn(subject) }));
}

/** A pipeline posts the report whatever happens, so there is one even when `work` stops at bad input. */
export async function reportingFailure<Result>(
  command: Report['command'],
  format: ReportFormat,
  subject: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (thrown) {
    const problems = problemsOfFailure(thrown);
    if (problems && (format === 'markdown' || format === 'sarif'))
      await printReport(format, failedReport(command, problems), subject);
    throw thrown;
  }
}
