// `--report`, which `check`, `review` and `impact` share.
import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option, type Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { Session, type Place, type Printable, type Stopped } from '../engine/index.ts';
import { isFile, isUnder } from './files.ts';
import { InputError, printAdvice, printJson, problemsOfFailure, reportProblems, UsageError } from './report.ts';
import { repositoryOf, upwardsFrom } from './repository.ts';
import { coloured, forLog, oneLine, print } from './terminal.ts';

const FORMATS = ['text', 'json', 'markdown', 'sarif'] as const;
type ReportFormat = (typeof FORMATS)[number];

export interface ReportOptions {
  readonly report?: ReportFormat;
  readonly json?: boolean;
  /** Of a review, list everything. */
  readonly all?: boolean;
}

export const withReport = (command: Command): Command =>
  command
    .addOption(new Option('--report <format>', 'what to print (default: text)').choices(FORMATS))
    .option('--json', 'the same as --report json');

function formatOf({ report, json }: ReportOptions): ReportFormat {
  if (json && report && report !== 'json') throw new UsageError(`Give --json or --report ${report}, not both.`);
  return report ?? (json ? 'json' : 'text');
}

/** What has no place in the new side, such as a resource that only the base branch has, is marked on the answer's file. */
function placesIn({ file: subject, command }: Stopped): (place: Place | undefined) => Place {
  const root = repositoryOf(subject) ?? process.cwd();
  const uriOf = (file: string): string =>
    isUnder(root, file)
      ? relative(root, file).split(sep).map(encodeURIComponent).join('/') || '.'
      : pathToFileURL(file).href;
  const folder = isFile(subject) ? dirname(subject) : subject;
  const isOwn = (file: string): boolean => command !== 'impact' || isUnder(root, file) || isUnder(folder, file);
  // For a file in an archive, that is the archive.
  const whole = uriOf(upwardsFrom(subject).find(isFile) ?? subject);
  return (place) =>
    place && existsSync(place.file) && isOwn(place.file)
      ? { ...place, file: uriOf(place.file) }
      : { file: whole, range: { line: 1, column: 1, endLine: 1, endColumn: 1 } };
}

const printing = () => new Session().ask('printing');

async function printReport(format: 'markdown' | 'sarif', answer: Printable | Stopped): Promise<void> {
  if (format === 'markdown') return print(forLog(await printing().markdown(answer)));
  printJson(await printing().sarif(answer, { version: manifest.version, inRepository: placesIn(answer) }));
}

/** A template's text must not move the cursor or start a line of its own. */
const linesText = (lines: readonly string[]): string => lines.map((line) => `${oneLine(line)}\n`).join('');

async function printAnswer(answer: Printable, format: ReportFormat, isWhole?: boolean): Promise<void> {
  if (format === 'markdown' || format === 'sarif') return printReport(format, answer);
  if (format === 'json') {
    const json = await printing().json(answer);
    return json && printJson(json);
  }
  const details = await printing().details(answer, isWhole);
  if (!details) return;
  const decision = oneLine(answer.decision);
  print(`${details.tone ? coloured('stdout', details.tone, decision) : decision}\n`);
  if (answer.command === 'check') reportProblems(answer.problems);
  print(linesText(details.lines));
}

/** Prints what `ask` answers. A pipeline posts the report whatever happens, so there is one even for bad input. */
export async function reportAnswer(
  command: Printable['command'],
  path: string,
  options: ReportOptions,
  ask: () => Promise<Printable>,
): Promise<void> {
  const format = formatOf(options);
  const answer = await ask().catch(async (thrown: unknown) => {
    const problems = problemsOfFailure(thrown);
    if (problems && command === 'check') return new Session().ask('checking').check({ file: path, problems });
    if (problems && (format === 'markdown' || format === 'sarif'))
      await printReport(format, { command, problems, file: path });
    throw thrown;
  });
  await printAnswer(answer, format, options.all);
  // A check's problems are its result, so each of its formats holds them.
  if (answer.command !== 'check')
    reportProblems([...answer.problems, ...('failures' in answer ? answer.failures : [])]);
  if (answer.command !== 'check' || format === 'text') printAdvice(answer.toAccept);
  if (answer.fails) throw new InputError([]);
}
