// Between a project and the recipe of one of its stacks.
import { uniqueBy } from '../base/collections.ts';
import { remembered } from '../base/remembered.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import type { NotChecked } from '../findings/problem.ts';
import { baseName, folderOf, MAPPING_FILE_NAME } from '../sources/kind.ts';
import type { Project, ProjectEnvironment, ProjectStack, Selection } from '../model/project.ts';
import { DEFAULT_ENVIRONMENT, type Recipe } from './recipe.ts';

/** The name that a stack takes from its template: `vpc` for `templates/vpc.yaml`. */
export const stackIdOf = (template: string): string =>
  baseName(template)
    .replace(/(?:\.(?:cfn|template))?\.\w+$/, '')
    .replaceAll(/[^\w.-]+/g, '-') || 'stack';

export const newStack = (template: string, rest: Partial<ProjectStack> = {}): ProjectStack => ({
  id: stackIdOf(template),
  template,
  patches: [],
  policies: [],
  expand: false,
  record: false,
  locked: [],
  hidden: [],
  children: {},
  environments: [DEFAULT_ENVIRONMENT],
  ...rest,
});

/** The stack of that id, or else the first. */
export const stackIn = ({ stacks }: Project, id: string | undefined): ProjectStack =>
  stacks.find((stack) => stack.id === id) ?? stacks[0] ?? newStack('');

/** The environment of that name, or else the first. */
export const environmentIn = ({ environments }: ProjectStack, name: string | undefined): ProjectEnvironment =>
  environments.find((environment) => environment.name === name) ?? environments[0] ?? DEFAULT_ENVIRONMENT;

/** A file that the project lacks reads as empty, which every reader reports. */
export const fileIn = ({ files }: Project, name: string): SourceFile =>
  files.find((file) => file.name === name) ?? { name, text: '' };

/** The files of values that every result on a stack lacks. One that a template includes was read after all. */
export const unpairedIn = ({ stacks, files }: Project, stack: string): NotChecked[] =>
  Object.entries(stacks.find(({ id }) => id === stack)?.unpaired ?? {})
    .filter(([file]) => !files.some(({ name }) => name === file))
    .map(([id, reason]) => ({ code: 'value-file', id, reason }));

/** Every stack in every environment, or those that `narrowed` names. */
export const selectionsOf = ({ stacks }: Project, narrowed: Partial<Selection> = {}): Selection[] =>
  stacks
    .filter(({ id }) => id === (narrowed.stack ?? id))
    .flatMap(({ id, environments }) => environments.map(({ name }) => ({ stack: id, environment: name })))
    .filter(({ environment }) => environment === (narrowed.environment ?? environment));

const extrasOf = remembered((stack: ProjectStack, files: Project['files'], isOneOfSeveral: boolean) => {
  const named = new Set([stack.template, ...stack.patches, ...stack.policies]);
  // A mapping file feeds whatever template it is opened with, so among several stacks it has to lie beside its own.
  const feedsAnother = (name: string): boolean =>
    name.endsWith(MAPPING_FILE_NAME) &&
    baseName(name) === MAPPING_FILE_NAME &&
    folderOf(name) !== folderOf(stack.template);
  return files.filter(({ name }) => !named.has(name) && !(isOneOfSeveral && feedsAnother(name)));
});

export function recipeOf(project: Project, selection: Partial<Selection> = {}): Recipe {
  const stack = stackIn(project, selection.stack);
  const { record, expand, source, children, environments } = stack;
  const file = (name: string): SourceFile => fileIn(project, name);
  const environment = environmentIn(stack, selection.environment);
  return {
    template: file(stack.template),
    patches: stack.patches.map(file),
    policies: stack.policies.map(file),
    mapping: stack.mapping === undefined ? undefined : file(stack.mapping),
    extras: extrasOf(stack, project.files, project.stacks.length > 1),
    record,
    expand,
    source,
    children,
    ...(project.remote && { remote: project.remote }),
    environments,
    environment,
    ...(environment.facts && { facts: project.facts?.filter(({ source }) => environment.facts?.includes(source)) }),
  };
}

/** A project of one stack, with the recipe's own environment first. */
export function projectOf(recipe: Recipe, id = stackIdOf(recipe.template.name)): Project {
  const { template, patches, policies = [], mapping, extras, environment, environments = [] } = recipe;
  const files = [...extras, ...(mapping ? [mapping] : []), ...policies, ...patches, template];
  const others = environments.filter(({ name }) => name !== environment.name);
  const stack = newStack(template.name, {
    id,
    patches: patches.map(({ name }) => name),
    policies: policies.map(({ name }) => name),
    mapping: mapping?.name,
    record: recipe.record,
    expand: recipe.expand ?? false,
    source: recipe.source,
    children: recipe.children ?? {},
    environments: [environment, ...others],
  });
  return {
    files: uniqueBy(files, ({ name }) => name),
    stacks: [stack],
    ...(recipe.remote && { remote: recipe.remote }),
    ...(recipe.facts && { facts: recipe.facts }),
  };
}
