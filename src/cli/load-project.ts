// Reads TEMPLATE and INPUTS into a project, and narrows it to what the call is about.
import { join } from 'node:path';
import {
  didYouMean,
  ProjectRenderer,
  recipeOf,
  selectionsOf,
  templateWithOverrides,
  withOverrides,
  withReferencedFiles,
  type Finding,
  type Overrides,
  type Project,
  type Recipe,
  type Rendering,
  type Selection,
  type SourceFile,
} from '../engine/index.ts';
import { isFolder, listFiles, readTextFile } from './files.ts';
import type { InputOptions } from './inputs.ts';
import { openInput, type Opened } from './open-input.ts';
import { failure, stopOnError, UsageError } from './report.ts';

export interface LoadOptions extends InputOptions {
  readonly policy?: readonly string[] | undefined;
  readonly record?: boolean | undefined;
}

/** Its findings are about the project file and the parameter files. The caller reports them with the rest. */
export interface Loaded extends Opened {
  readonly narrowed: Partial<Selection>;
  /** For a lone template: the set of values that was taken. */
  readonly environment?: string;
}

const FLAGS = { stack: '--stack', environment: '--env' } as const;

export function refuseTwoFromInput(...paths: (string | readonly string[] | undefined)[]): void {
  if (paths.flat().filter((path) => path === '-').length > 1)
    throw new UsageError('Only one file can come from standard input.');
}

const readAll = (paths: readonly string[] = []): Promise<SourceFile[]> => Promise.all(paths.map(readTextFile));

function policyFiles(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = listFiles(path).filter((name) => /\.(?:guard|ruleset)$/i.test(name));
  if (names.length === 0) throw failure('The folder holds no .guard file.', path);
  return names.map((name) => join(path, name));
}

async function readOverrides(options: LoadOptions): Promise<Overrides> {
  const { region, account, stackName, instance, expand, source, record } = options;
  return {
    patches: await readAll(options.patch),
    policies: await readAll(options.policy?.flatMap(policyFiles)),
    mapping: options.mapping === undefined ? undefined : await readTextFile(options.mapping),
    params: await readAll(options.params),
    given: { values: Object.fromEntries(options.set ?? []), region, account, stackName },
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
  for (const [key, within] of [
    ['stack', {}],
    ['environment', { stack: narrowed.stack }],
  ] as const) {
    const [wanted, names] = [
      narrowed[key],
      namesIn(
        projects.flatMap((one) => selectionsOf(one, within)),
        key,
      ),
    ];
    if (wanted !== undefined && !names.includes(wanted))
      throw new UsageError(
        `There is no ${key} "${wanted}".${didYouMean(wanted, names)} Choose from ${names.join(', ')}.`,
      );
  }
}

async function withInputsOf(opened: Opened, options: LoadOptions): Promise<Loaded> {
  const overrides = await readOverrides(options);
  const narrowed = { stack: options.stack, environment: options.env };
  if (opened.isProject) {
    const { project, findings } = await withOverrides(opened.project, narrowed, overrides);
    return { ...opened, project, narrowed, findings: [...opened.findings, ...findings] };
  }
  const instance = options.instance ?? options.env;
  const { project, environment, findings, ambiguity } = await templateWithOverrides(opened.project, {
    ...overrides,
    instance,
  });
  const notes = ambiguity && !options.pipeline ? [ambiguity] : [];
  const chosen = { ...narrowed, environment: options.env ?? environment };
  return { ...opened, project, narrowed: chosen, environment, findings: [...opened.findings, ...findings, ...notes] };
}

/** Without `--stack` and `--env` being checked, since of two projects only one may have them. */
export async function loadSide(path: string, options: LoadOptions): Promise<Loaded> {
  refuseTwoFromInput(path, options.params, options.mapping, options.patch, options.policy);
  const loaded = await withInputsOf(await openInput(path, options.pipeline), options);
  // With a file unread, whatever came next would be about other values than were meant.
  stopOnError(loaded.findings, loaded.file);
  return loaded;
}

export async function loadStacks(path: string, options: LoadOptions): Promise<Loaded> {
  const loaded = await loadSide(path, options);
  refuseUnknown([loaded.project], loaded.narrowed);
  return loaded;
}

/** The one stack and environment that are left. Where there is a choice, the call has to make it. */
export function chosenIn({ project, narrowed }: Loaded): Selection {
  const selections = selectionsOf(project, narrowed);
  const [only] = selections;
  if (only && selections.length === 1) return only;
  const choices = (['stack', 'environment'] as const)
    .map((key) => [FLAGS[key], namesIn(selections, key)] as const)
    .flatMap(([flag, names]) => (names.length > 1 ? `${flag} (${names.join(', ')})` : []));
  throw new UsageError(`The project leaves a choice. Give ${choices.join(' and ')}.`);
}

/** The project, holding the nested templates and includes that it names. */
export const wholeProject = async ({ project, readFile }: Loaded): Promise<Project> =>
  readFile ? withReferencedFiles(project, readFile) : project;

export async function loadRecipe(
  path: string,
  options: LoadOptions,
): Promise<{ recipe: Recipe; findings: readonly Finding[] }> {
  const loaded = await loadStacks(path, options);
  const selection = chosenIn(loaded);
  return { recipe: recipeOf(await wholeProject(loaded), selection), findings: loaded.findings };
}

/** One stack in one environment, with its nested stacks, and its imports taken from the other stacks. */
export async function renderChosen(
  path: string,
  options: LoadOptions,
  withSwitchedOff = false,
): Promise<{ rendering: Rendering; findings: readonly Finding[] }> {
  const loaded = await loadStacks(path, options);
  const renderer = new ProjectRenderer({ asCloudFormation: true, readFile: loaded.readFile, withSwitchedOff });
  const [rendered] = await renderer.render(loaded.project, chosenIn(loaded));
  if (!rendered) throw failure('There is no stack to render.', loaded.file);
  return { rendering: rendered.rendering, findings: loaded.findings };
}
