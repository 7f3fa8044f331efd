// What a question is about.
import { groupBy } from '../base/collections.ts';
import { locateAll } from '../findings/locate.ts';
import { isError, type Finding, type Problem } from '../findings/problem.ts';
import type { Scoped } from '../model/merged.ts';
import type { Project, Selection } from '../model/project.ts';
import type { OutputOptions } from '../pipeline/output.ts';
import type { Baseline } from '../pipeline/baseline.ts';
import { ProjectRenderer, type RenderedStack } from '../pipeline/project-renderer.ts';
import { withReferencedFiles } from '../pipeline/referenced-files.ts';
import type { Renderer } from '../pipeline/render.ts';
import type { Rendering } from '../pipeline/rendering.ts';
import { selectionsOf } from '../project/select.ts';
import type { Session } from './session.ts';

/** A project, or a part of it. The command's `Input` is one, and so is the page's `Request`. */
export interface Scope<Chosen = Partial<Selection>> {
  readonly project: Project;
  /** Without a stack or an environment, all of them. */
  readonly selection: Chosen;
  readonly output?: OutputOptions | undefined;
}

/** The new side of an update, with what it is compared with. */
export interface Update extends Scope {
  readonly baseline: Baseline;
  /** The old side has no project file, so nothing says which items of `accept` this change adds. */
  readonly lacksOldFile?: boolean | undefined;
  /** The name of the base, if nothing differs from it. */
  readonly sameAs?: string | undefined;
}

/** What was opened, where it gives no project. */
export interface Unopened {
  readonly project?: undefined;
  /** The project's own file, or the template: where a problem without a place is reported. */
  readonly file: string;
  /** About the files themselves: the project file, parameter files, and what could not be read. */
  readonly problems: readonly Problem[];
}

/** What was opened, with the patches and values of the call, and the part of it that is asked about. */
export interface Input<Chosen = Partial<Selection>> extends Scope<Chosen>, Omit<Unopened, 'project'> {
  /** Otherwise it is a lone template or a bundle, in a project that nobody wrote. */
  readonly isProject: boolean;
  /** It was read from a project file of our own. */
  readonly hasProjectFile?: boolean | undefined;
  /** The folder that was given, or that of the file. */
  readonly folder: string;
  /** For a lone template: the set of values that was taken. */
  readonly environment?: string | undefined;
  /** The call gave a file or a flag of values. */
  readonly hasValues: boolean;
}

/** A scope that was not opened just now has no files to speak of. A lone template is one that nothing names a part of. */
export const inputOf = (scope: Scope): Input => ({
  file: '',
  folder: '',
  problems: [],
  hasValues: true,
  isProject: selectionsOf(scope.project).length > 1 || scope.project.accept !== undefined,
  ...scope,
});

/** What a check, a review and a forecast all answer. */
export interface Decided<Command> {
  readonly command: Command;
  /** On one line, ending in what it does not cover. */
  readonly decision: string;
  readonly fails: boolean;
  readonly problems: readonly Scoped<Problem>[];
  /** The items of `accept`, as lines of YAML, that would let it pass. */
  readonly toAccept?: readonly string[] | undefined;
  /** Where to report what has no place of its own. */
  readonly file: string;
}

/** There is no result where an error stands in its way. The problems include those of the input. */
export interface Answer<Result> {
  readonly result?: Result | undefined;
  readonly problems: readonly Problem[];
}

export const answerOf = <Result>(result: Result | undefined, problems: readonly Problem[]): Answer<Result> => ({
  result: problems.some(isError) ? undefined : result,
  problems,
});

/** Findings that come from a rendering can only be placed with its layout. */
export const placed = (findings: readonly Finding[], { recipe, layout }: Rendering): Problem[] =>
  locateAll(findings, recipe.template.name, layout);

/** Renders one environment after the other, and holds the results of only one at a time. `verb` is for the progress. */
export async function* eachRendered(
  { renderer, host }: Pick<Session, 'renderer' | 'host'>,
  project: Project,
  wanted: readonly Selection[],
  verb: string,
): AsyncGenerator<RenderedStack> {
  let done = 0;
  for (const [environment, selections] of groupBy(wanted, (one) => one.environment)) {
    if (done > 0) renderer.forgetResults();
    const ids = new Set(selections.map(({ stack }) => stack));
    // A few stacks of many are rendered by themselves, which leaves alone all that they do not import from.
    const parts = ids.size > 1 && ids.size * 4 > project.stacks.length ? [{ environment }] : selections;
    for (const part of parts)
      for (const rendered of await renderer.render(project, part)) {
        if (!ids.has(rendered.stack)) continue;
        host.onProgress?.(done, wanted.length, `${verb} ${rendered.stack} in ${environment}`);
        done++;
        yield rendered;
      }
  }
}

/** One stack in one environment, with its nested stacks, and its imports taken from the other stacks. */
export async function resolved(
  session: Session,
  { project, selection }: Input<Selection>,
  withSwitchedOff = false,
): Promise<{ rendering: Rendering; renderer: Renderer }> {
  const renderer = new ProjectRenderer({ asCloudFormation: true, readFile: session.host.readFile, withSwitchedOff });
  const [rendered] = await renderer.render(project, selection);
  if (!rendered) throw new Error('There is no stack to render.');
  return { rendering: rendered.rendering, renderer: renderer.rendererOf(selection) };
}

/** The project, holding the nested templates and includes that it names. */
export const wholeProject = async ({ host: { readFile } }: Session, { project }: Scope): Promise<Project> =>
  readFile ? withReferencedFiles(project, readFile) : project;
