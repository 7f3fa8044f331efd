// Taking facts into the workspace, and out of it.
import { baseName, freeName, isError, LIMITS, picked, withEnvironments } from '../../engine/helpers.ts';
import type { FactFile, Facts, Project, ProjectEnvironment } from '../../engine/index.ts';
import { facts as jobs } from '../../worker/workers.ts';
import { environmentOf } from '../../workspace/model.ts';
import { currentWorkspace, updateWorkspace } from '../../workspace/store.ts';
import type { Chosen } from '../actions/read-files.ts';
import { undoable } from '../actions/undo.ts';
import { problemLines } from '../state/notices.ts';
import { currentRequest } from '../state/results.ts';
import { openedWorkspace } from '../state/view.ts';

const filesOf = (chosen: readonly Chosen[], limit: number): Promise<FactFile[]> =>
  Promise.all(
    chosen.map(async ({ name, file }) => ({
      name,
      bytes: new Uint8Array(await file.slice(0, limit).arrayBuffer()),
      modified: file instanceof File ? new Date(file.lastModified).toISOString() : undefined,
    })),
  );

/** Gives each environment the sources that `change` says, and keeps only the facts that one of them has. */
function withSources(
  project: Project,
  change: (environment: ProjectEnvironment, stack: string) => readonly string[] | undefined,
): Project {
  const { stacks } = withEnvironments(project, (one, stack) => {
    const facts = change(one, stack);
    return facts === one.facts ? one : { ...one, facts };
  });
  const used = new Set(stacks.flatMap(({ environments }) => environments.flatMap(({ facts = [] }) => facts)));
  return { ...project, stacks, facts: project.facts?.filter(({ source }) => used.has(source)) };
}

/** A list that was fetched again has lost what was deleted meanwhile, so the two are not joined. */
const outdatedBy = (added: readonly Facts[], old: Facts): Facts => ({
  ...old,
  lists: picked(old.lists, (kind) => !added.some(({ lists }) => lists[kind as keyof Facts['lists']]?.isComplete)),
});

/** For every stack that is where the one in view is. A whole folder takes the place of all that they had. */
export async function addFacts(chosen: readonly Chosen[]): Promise<void> {
  if (!currentWorkspace()) throw new Error('These are facts about an account. Open a template first, and then these.');
  const request = currentRequest();
  const visible = chosen.filter(({ name }) => !baseName(name).startsWith('.'));
  const read = await jobs.read(request, await filesOf(visible, LIMITS.unpackedBytes + 1));
  const details = problemLines(read.problems);
  if (read.problems.some(isError)) throw new Error(`The facts were not taken. ${details.join(' ')}`);
  if (openedWorkspace().id !== request.workspaceId) return;
  const isWanted = ({ name }: ProjectEnvironment, stack: string): boolean =>
    name === request.selection.environment && read.stacks.includes(stack);
  const cleared = withSources(openedWorkspace().project, (one, stack) =>
    read.isWhole && isWanted(one, stack) ? [] : one.facts,
  );
  const { facts: kept = [] } = cleared;
  const source = freeName(
    read.source,
    kept.map((one) => one.source),
  );
  const added = read.facts.map((one) => ({ ...one, source }));
  const own = environmentOf({ project: cleared, selection: request.selection }).facts ?? [];
  const facts = [...kept.map((old) => (own.includes(old.source) ? outdatedBy(added, old) : old)), ...added];
  const project = withSources({ ...cleared, facts }, (one, stack) =>
    isWanted(one, stack) ? [...(one.facts ?? []), source] : one.facts,
  );
  undoable(
    `Took the facts in ${read.source}. They stay in this browser.`,
    () => updateWorkspace(() => ({ project })),
    details,
  );
}

export const forgetFacts = (): void =>
  undoable('Forgot the facts of this environment.', () =>
    updateWorkspace(({ project, selection }) => ({
      project: withSources(project, ({ name, facts }) => (name === selection.environment ? undefined : facts)),
    })),
  );

/** Enough to tell an output by its first key, which a long token may come before. */
const HEAD_BYTES = 8000;

/** Opens the other files first, since the facts are for what is then in view. */
export async function openWithFacts(
  chosen: readonly Chosen[],
  openOthers: (others: readonly Chosen[]) => Promise<void>,
): Promise<void> {
  const names = new Set(await jobs.among(await filesOf(chosen, HEAD_BYTES)));
  const others = chosen.filter(({ name }) => !names.has(name));
  await openOthers(names.size > 0 && others.every(({ name }) => baseName(name).startsWith('.')) ? [] : others);
  if (names.size > 0) await addFacts(chosen.filter(({ name }) => names.has(name)));
}
