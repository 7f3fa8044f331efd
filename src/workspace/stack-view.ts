// The stack in view, with files in place of their names: what the panes read and change.
import { fileIn, freeName, namesOf, stackIn, withFile, withStack } from '../engine/helpers.ts';
import type { Project, ProjectStack, SourceFile } from '../engine/index.ts';
import { heldToLocks, heldToTeam } from './locks.ts';
import { PATCH_FILE_NAME, selectionIn, teamFilesOf, type Workspace } from './model.ts';

export interface StackView extends Omit<ProjectStack, 'template' | 'patches' | 'policies' | 'mapping'> {
  readonly template: SourceFile;
  /** The last is the user's own, for this stack alone. If it has none, that is an empty file which the project lacks. */
  readonly patches: readonly SourceFile[];
  readonly policies: readonly SourceFile[];
  readonly mapping: SourceFile | undefined;
  /** The project's other files. */
  readonly extras: readonly SourceFile[];
  readonly activeEnvironment: string;
  /** The names of the files that cannot be changed, moved or removed. */
  readonly teamFiles: readonly string[];
}

export type StackChange = Partial<Omit<StackView, 'id' | 'teamFiles' | 'locked' | 'hidden' | 'mapping'>>;

export const namesIn = ({ template, patches, policies }: ProjectStack): string[] => [template, ...patches, ...policies];

const isUsedElsewhere = ({ stacks }: Project, stack: ProjectStack, name: string): boolean =>
  stacks.some((other) => other !== stack && namesIn(other).includes(name));

let last: { readonly workspace: Workspace; readonly view: StackView } | undefined;

/** A list with the same items stays the same list, so that a component which reads it need not render again. */
const kept = <Item>(old: readonly Item[] | undefined, items: readonly Item[]): readonly Item[] =>
  old?.length === items.length && old.every((item, at) => item === items[at]) ? old : items;

function patchesOf(project: Project, stack: ProjectStack, teamFiles: readonly string[]): SourceFile[] {
  const patches = stack.patches.map((name) => fileIn(project, name));
  const final = stack.patches.at(-1);
  if (final !== undefined && !teamFiles.includes(final) && !isUsedElsewhere(project, stack, final)) return patches;
  const wanted = project.stacks.length > 1 ? `${stack.id}.${PATCH_FILE_NAME}` : PATCH_FILE_NAME;
  const name = freeName(wanted, namesOf(project.files));
  return [...patches, last?.view.patches.find((file) => file.name === name && file.text === '') ?? { name, text: '' }];
}

export function viewOf(workspace: Workspace): StackView {
  if (last?.workspace === workspace) return last.view;
  const { project, selection } = workspace;
  const stack = stackIn(project, selection.stack);
  const old = last?.view;
  const teamFiles = kept(old?.teamFiles, teamFilesOf(workspace));
  const named = new Set(namesIn(stack));
  const view = {
    ...stack,
    template: fileIn(project, stack.template),
    patches: kept(old?.patches, patchesOf(project, stack, teamFiles)),
    policies: kept(
      old?.policies,
      stack.policies.map((name) => fileIn(project, name)),
    ),
    mapping: stack.mapping === undefined ? undefined : fileIn(project, stack.mapping),
    extras: kept(
      old?.extras,
      project.files.filter(({ name }) => !named.has(name)),
    ),
    activeEnvironment: selection.environment,
    teamFiles,
  };
  last = { workspace, view };
  return view;
}

export const filesIn = (view: Pick<StackView, 'template' | 'patches' | 'policies' | 'extras'>): SourceFile[] => [
  view.template,
  ...view.patches,
  ...view.policies,
  ...view.extras,
];

/** Takes the files of `next` into the project, and drops those that it has lost, unless another stack needs them. */
function withFilesOf(project: Project, stack: ProjectStack, view: StackView, next: StackView): Project {
  const wanted = filesIn(next);
  const names = new Set([...wanted.map(({ name }) => name), ...view.teamFiles]);
  const files = project.files.filter(({ name }) => names.has(name) || isUsedElsewhere(project, stack, name));
  const present = new Set(files);
  return wanted
    .filter((file) => !present.has(file) && !view.teamFiles.includes(file.name))
    .reduce(withFile, { ...project, files });
}

/** The team's files and the locked values stay as they are, whatever the change says. */
export function withStackChange(workspace: Workspace, change: StackChange): Workspace {
  const view = viewOf(workspace);
  const stack = stackIn(workspace.project, view.id);
  const { template, patches, policies, extras, environments, activeEnvironment, ...settings } = change;
  const isTeams = (name: string): boolean => view.teamFiles.includes(name);
  const listed = (old: readonly string[], files: readonly SourceFile[] | undefined): readonly string[] =>
    files ? [...old.filter(isTeams), ...files.map(({ name }) => name).filter((name) => !isTeams(name))] : old;
  const stored = view.patches.slice(0, stack.patches.length);
  const withFiles =
    (template ?? patches ?? policies ?? extras)
      ? withFilesOf(workspace.project, stack, view, { ...view, patches: stored, ...change })
      : workspace.project;
  const team = workspace.origin?.published.stacks.find(({ id }) => id === stack.id);
  const changed: ProjectStack = {
    ...stack,
    ...settings,
    template: template?.name ?? stack.template,
    patches: listed(stack.patches, patches),
    policies: listed(stack.policies, policies),
    environments:
      environments?.map((one) => (team ? heldToTeam(team, one) : heldToLocks(stack, one)).environment) ??
      stack.environments,
  };
  const isSelectionOnly = Object.keys(change).every((key) => key === 'activeEnvironment');
  const project = isSelectionOnly ? workspace.project : withStack(withFiles, stack.id, () => changed);
  const { selection } = workspace;
  const wanted = activeEnvironment === undefined ? selection : { ...selection, environment: activeEnvironment };
  return { ...workspace, project, selection: selectionIn(project, wanted) };
}
