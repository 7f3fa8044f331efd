// Reads TEMPLATE and INPUTS into a project, and narrows it to what the call is about.
import { didYouMean, isError, LIMITS, selectionsOf } from '../engine/helpers.ts';
import {
  isArchive,
  Session,
  type Host,
  type Input,
  type Overrides,
  type Project,
  type Selection,
  type SourceFile,
  type Unopened,
} from '../engine/index.ts';
import {
  diskReader,
  displayName,
  isFolder,
  isInRepository,
  policyFilesIn,
  readBytes,
  readFolder,
  readTextFile,
} from './files.ts';
import type { InputOptions } from './inputs.ts';
import { failure, InputError, UsageError } from './report.ts';
import { progress } from './terminal.ts';

export interface LoadOptions extends InputOptions {
  readonly policy?: readonly string[] | undefined;
  readonly against?: string | undefined;
  readonly record?: boolean | undefined;
}

export interface Loaded<Opened = Input> {
  readonly session: Session;
  readonly input: Opened;
}

/** Where a call's files are: on disk, or in a commit. */
export interface Files {
  /** Nothing for a folder. */
  readonly given: (path: string) => Promise<Uint8Array | undefined>;
  /** A file that an option names. */
  readonly text: (path: string) => Promise<SourceFile>;
  readonly reader: () => Host['readFile'];
  readonly folder: Host['readFolder'];
  readonly shared?: Host['shared'];
}

export const DISK: Files = {
  given: async (path) => (path !== '-' && isFolder(path) ? undefined : readBytes(path, LIMITS.unpackedBytes)),
  text: readTextFile,
  reader: diskReader,
  // That file loads Node's hashes, which a lone template starts sooner without.
  folder: async (path) =>
    isFolder(path)
      ? readFolder(path, { skips: (await import('./output-folder.ts')).holdsSite, isListed: isInRepository })
      : [],
};

const HOST: Host = {
  isStrict: true,
  runPolicies: async (job) => (await import('./policy-runner.ts')).runPolicies(job),
  // Only the built command has the thread's script.
  runValidator: import.meta.env.PROD
    ? async (template, region) => (await import('./validator-thread.ts')).validatorThread.validate(template, region)
    : undefined,
  // They are of the account as it is, whichever commit the rest is from.
  readFacts: async (path) => (await import('./facts.ts')).factFiles(path),
  onProgress: progress,
};

const FLAGS = { stack: '--stack', environment: '--env' } as const;

export function refuseTwoFromInput(...paths: (string | readonly string[] | undefined)[]): void {
  if (paths.flat().filter((path) => path === '-').length > 1)
    throw new UsageError('Only one file can come from standard input.');
}

export function policyFiles(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = policyFilesIn(path);
  if (names.length === 0) throw failure('The folder holds no .guard file.', path);
  return names;
}

async function readOverrides(options: LoadOptions, { text }: Files): Promise<Overrides> {
  const readAll = (paths: readonly string[] = []): Promise<SourceFile[]> => Promise.all(paths.map(text));
  const { region, account, stackName, instance, expand, source, record } = options;
  return {
    patches: await readAll(options.patch),
    policies: await readAll(options.policy?.flatMap(policyFiles)),
    mapping: options.mapping === undefined ? undefined : await text(options.mapping),
    params: await readAll(options.params),
    given: { values: Object.fromEntries(options.set ?? []), region, account, stackName },
    facts: options.facts?.map((path) => (path === '-' ? path : displayName(path))),
    instance,
    expand,
    source,
    record,
  };
}

const namesIn = (selections: readonly Selection[], key: keyof Selection): string[] => [
  ...new Set(selections.map((selection) => selection[key])),
];

/** Refuses a `--stack` or an `--env` that none of the projects has. */
export function refuseUnknown(projects: readonly Project[], narrowed: Partial<Selection>): void {
  for (const key of ['stack', 'environment'] as const) {
    const within = key === 'stack' ? {} : { stack: narrowed.stack };
    const selections = projects.flatMap((one) => selectionsOf(one, within));
    const [wanted, names] = [narrowed[key], namesIn(selections, key)];
    if (wanted !== undefined && !names.includes(wanted))
      throw new UsageError(
        `There is no ${key} "${wanted}".${didYouMean(wanted, names)} Choose from ${names.join(', ')}.`,
      );
  }
}

/** Whatever errors it has, and without `--stack` and `--env` being checked. */
export async function loadAny(path: string, options: LoadOptions, files = DISK): Promise<Loaded<Input | Unopened>> {
  refuseTwoFromInput(path, options.params, options.mapping, options.patch, options.policy, options.facts);
  const bytes = await files.given(path);
  // An archive holds all that it may use.
  const session = new Session({
    ...HOST,
    readFolder: files.folder,
    shared: files.shared,
    readFile: bytes && isArchive(bytes) ? undefined : files.reader(),
  });
  const given = { name: displayName(path), bytes, pipeline: options.pipeline, isHeld: options.against !== undefined };
  const narrowed = { stack: options.stack, environment: options.env };
  return { session, input: await session.ask('inputs').open(given, narrowed, await readOverrides(options, files)) };
}

/** Of two projects only one may have the stack and environment that are asked for. */
export async function loadSide(path: string, options: LoadOptions): Promise<Loaded> {
  const { session, input } = await loadAny(path, options);
  if (!input.project || input.problems.some(isError)) throw new InputError(input.problems);
  return { session, input };
}

/** The one stack and environment that are left. Where there is a choice, the call has to make it. */
export function chosenIn(project: Project, narrowed: Partial<Selection>): Selection {
  refuseUnknown([project], narrowed);
  const selections = selectionsOf(project, narrowed);
  const [only] = selections;
  if (only && selections.length === 1) return only;
  const choices = (['stack', 'environment'] as const)
    .map((key) => [FLAGS[key], namesIn(selections, key)] as const)
    .flatMap(([flag, names]) => (names.length > 1 ? `${flag} (${names.join(', ')})` : []));
  throw new UsageError(`The project leaves a choice. Give ${choices.join(' and ')}.`);
}

export async function loadChosen(path: string, options: LoadOptions): Promise<Loaded<Input<Selection>>> {
  const { session, input } = await loadSide(path, options);
  return { session, input: { ...input, selection: chosenIn(input.project, input.selection) } };
}
