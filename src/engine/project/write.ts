// A project as the files of a folder, which every command and the page read back.
import { mapValues } from '../base/records.ts';
import { fromPlain, type Json } from '../document/tree/plain.ts';
import { printTree } from '../document/print/print.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { writtenAcceptance } from '../model/acceptance.ts';
import { isWellFormed } from '../parameters/stack-settings.ts';
import { saysNothing } from './changes.ts';
import { freeName, safePath } from './file-names.ts';
import { writtenPart } from '../model/environment.ts';
import type { Project, ProjectEnvironment, ProjectStack } from '../model/project.ts';
import { PROJECT_FILE_NAME, PROJECT_FILE_NAMES } from './opened.ts';
import type { WrittenEnvironment, WrittenStack } from './read-stack.ts';

/** Only the keys that say something. */
const brief = <Written extends object>(written: Written): Written =>
  Object.fromEntries(Object.entries(written).filter(([, value]) => !saysNothing(value))) as Written;

export function writtenEnvironment(environment: ProjectEnvironment): WrittenEnvironment {
  // The reader refuses a setting that is half typed, and with it the whole project.
  const [region, account, stackName] = (['region', 'account', 'stackName'] as const).map((setting) =>
    isWellFormed(setting, environment[setting]) ? environment[setting] : '',
  );
  return brief(writtenPart({ ...environment, region, account, stackName }));
}

/** An environment whose values stay in the parameter files that they were read from. */
export const byItsFiles = ({ name, params = [] }: ProjectEnvironment, pathOf: (name: string) => string) => ({
  name,
  params: params.length > 1 ? params.map(pathOf) : params.map(pathOf)[0],
});

export function writtenStack(
  stack: ProjectStack,
  pathOf: (name: string) => string,
  files: string[] = [],
): WrittenStack {
  const { id, expand, record, source, locked, hidden } = stack;
  return brief({
    id,
    template: pathOf(stack.template),
    patches: stack.patches.map(pathOf),
    policies: stack.policies.map(pathOf),
    files,
    mapping: stack.mapping && pathOf(stack.mapping),
    children: mapValues(stack.children, pathOf),
    expand,
    record,
    source,
    locked,
    hidden,
    environments: stack.environments.map(writtenEnvironment),
  });
}

export const asJson = (written: object): Json => JSON.parse(JSON.stringify(written)) as Json;

export const yamlOf = (written: object): string => printTree(fromPlain(asJson(written)));

function projectFileText(project: Project, pathOf: (name: string) => string): string {
  const named = new Set(
    project.stacks.flatMap(({ template, patches, policies, mapping = [] }) =>
      [template, patches, policies, mapping].flat(),
    ),
  );
  // Every stack sees all files of the project, so it is enough that one names the rest.
  const rest = project.files.flatMap(({ name }) => (named.has(name) ? [] : pathOf(name)));
  const stacks = project.stacks.map((stack, index) => writtenStack(stack, pathOf, index === 0 ? rest : []));
  const remote = mapValues(project.remote ?? {}, (path) => path && pathOf(path));
  return yamlOf(brief({ stacks, remote, accept: project.accept?.map(writtenAcceptance), moved: project.moved }));
}

/** With every value in the project file. Take `NoEcho` values out of the project first. */
export function projectFiles(project: Project): SourceFile[] {
  const paths = new Map<string, string>();
  for (const { name } of project.files)
    paths.set(name, freeName(safePath(name), [...PROJECT_FILE_NAMES, ...paths.values()]));
  const pathOf = (name: string): string => paths.get(name) ?? safePath(name);
  const files = project.files.map(({ name, text }) => ({ name: pathOf(name), text }));
  return [{ name: PROJECT_FILE_NAME, text: projectFileText(project, pathOf) }, ...files];
}
