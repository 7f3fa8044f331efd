// Gives the environments of a project the facts that they name, and those of a call.
import { joinPath } from '../base/paths.ts';
import { spanIn } from '../findings/locate.ts';
import { error, warning, type Finding } from '../findings/problem.ts';
import { withEnvironments } from '../model/environment.ts';
import type { Project, ProjectEnvironment, Selection } from '../model/project.ts';
import { agree } from './merge.ts';
import { readFacts, type FactFile } from './read.ts';

/** The files at a path, be it a file's or a folder's. */
export type ReadFactFiles = (path: string) => Promise<readonly FactFile[]>;

export interface WithFacts {
  readonly project: Project;
  readonly findings: readonly Finding[];
}

const environmentsOf = ({ stacks }: Project) => stacks.flatMap(({ environments }) => environments);

async function read(
  project: Project,
  paths: readonly string[],
  filesAt: ReadFactFiles,
  lack: (path: string) => Finding,
) {
  const [facts, findings] = [[...(project.facts ?? [])], new Array<Finding>()];
  for (const path of new Set(paths)) {
    if (facts.some(({ source }) => source === path)) continue;
    const files = await filesAt(path);
    const found = files.length > 0 ? readFacts(path, files) : { facts: [], findings: [lack(path)] };
    facts.push(...found.facts);
    findings.push(...found.findings);
  }
  return { project: facts.length > 0 ? { ...project, facts } : project, findings };
}

/** Facts are seldom committed, and the script that writes them is made from the project, so their lack is no error. */
export const withNamedFacts = (project: Project, filesAt: ReadFactFiles): Promise<WithFacts> =>
  read(
    project,
    environmentsOf(project).flatMap(({ facts = [] }) => facts),
    filesAt,
    (path) => warning('facts', `There are no facts at ${path} yet. "cfn-tailor facts" prints a script that gets them.`),
  );

/** Each environment takes the sources that fit it. What fits none goes to all, and is an error there. */
export function withSources(project: Project, sources: readonly string[], narrowed: Partial<Selection>): Project {
  const isWanted = (stack: string, { name }: ProjectEnvironment): boolean =>
    stack === (narrowed.stack ?? stack) && name === (narrowed.environment ?? name);
  const fits = (source: string, environment: ProjectEnvironment): boolean =>
    project.facts?.some((facts) => facts.source === source && agree(facts, environment)) ?? false;
  const wanted = project.stacks.flatMap(({ id, environments }) => environments.filter((one) => isWanted(id, one)));
  const strays = sources.filter((source) => !wanted.some((environment) => fits(source, environment)));
  function given(environment: ProjectEnvironment): ProjectEnvironment {
    const taken = sources.filter((source) => fits(source, environment) || strays.includes(source));
    const own = environment.facts ?? [];
    return { ...environment, facts: [...new Set([...own, ...(taken.length + own.length > 0 ? taken : sources)])] };
  }
  return withEnvironments(project, (one, stack) => (isWanted(stack, one) ? given(one) : one));
}

export async function withGivenFacts(
  opened: Project,
  given: readonly string[],
  narrowed: Partial<Selection>,
  filesAt: ReadFactFiles = async () => [],
): Promise<WithFacts> {
  const lack = (name: string): Finding =>
    error('facts', 'There is no such file, and no folder with facts.', spanIn({ name, text: '' }));
  const paths = given.map((path) => joinPath('', path) || '.');
  const { project, findings } = await read(opened, paths, filesAt, lack);
  return { project: withSources(project, paths, narrowed), findings };
}
