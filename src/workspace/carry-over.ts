// What happens to the user's work when the team publishes anew.
import { freeName, mapValues, withStack } from '../engine/helpers.ts';
import type { Project, ProjectEnvironment, ProjectStack } from '../engine/index.ts';
import { guarded } from './guard-rails.ts';
import { mergeText } from './merge-text.ts';
import { mergeProjects, type Sides } from './merge.ts';
import { PATCH_FILE_NAME, selectionIn, teamFilesOf, type Conflict, type Origin, type Workspace } from './model.ts';
import { namedChanges } from './named-changes.ts';
import { joined, secrecyIn } from './secrecy.ts';
import { withUpgrade } from './upgrade.ts';

export interface CarriedOver {
  /** With an upgrade under way. */
  readonly workspace: Workspace;
  /** The user's own files that had to make way for a file of the team's. */
  readonly renamed: readonly { readonly from: string; readonly to: string }[];
  /** What the user had changed, but is the team's to decide. */
  readonly overruled: readonly string[];
  readonly conflicts: readonly Conflict[];
  /** Every difference that it makes to the user's project. */
  readonly changes: readonly string[];
}

function withRenamedFile(project: Project, from: string, to: string): Project {
  const { files, stacks } = project;
  const renamed = (name: string): string => (name === from ? to : name);
  return {
    ...project,
    files: files.map((file) => (file.name === from ? { ...file, name: to } : file)),
    stacks: stacks.map((stack) => ({
      ...stack,
      template: renamed(stack.template),
      patches: stack.patches.map(renamed),
      policies: stack.policies.map(renamed),
      children: mapValues(stack.children, renamed),
    })),
  };
}

const has = ({ files }: Project, name: string): boolean => files.some((file) => file.name === name);

/** An entry's only stack is the same stack under any id, and a stack's template the same file under any name. */
function alignedWith(project: Project, { base, theirs }: Omit<Sides<Project>, 'mine'>): Project {
  const isSingle = base.stacks.length === 1 && theirs.stacks.length === 1;
  return base.stacks.reduce((aligned, old) => {
    const next = theirs.stacks.find(({ id }) => isSingle || id === old.id);
    if (!next) return aligned;
    const isMoved = !has(theirs, old.template) && !has(aligned, next.template);
    const moved = isMoved ? withRenamedFile(aligned, old.template, next.template) : aligned;
    return withStack(moved, old.id, (stack) => ({ ...stack, id: next.id }));
  }, project);
}

const named = (stack: ProjectStack | undefined, name: string | undefined): ProjectEnvironment | undefined =>
  stack?.environments.find((environment) => environment.name === name);

const stackOf = ({ stacks }: Project, id: string): ProjectStack | undefined => stacks.find((stack) => stack.id === id);

/**
 * A published version as it applies to `mine`: the team's environments also stand under the names of those that follow
 * them, and no longer under a name that the user gave up for one of these. `next` is the version that is being taken.
 */
export function publishedFor(mine: Project, published: Project, next = published): Project {
  const stacks = published.stacks.map((team) => {
    const [own, coming] = [stackOf(mine, team.id), stackOf(next, team.id)];
    const followers = (own?.environments ?? []).flatMap(({ name, follows }) => {
      const model = named(team, follows);
      const goesOn = named(coming, name) ?? named(coming, follows);
      return model && goesOn && !named(team, name) ? { ...model, name, follows } : [];
    });
    const kept = team.environments.filter(
      ({ name }) => named(own, name) ?? followers.every(({ follows }) => follows !== name),
    );
    return { ...team, environments: [...kept, ...followers] };
  });
  return { ...published, stacks };
}

/**
 * For a link or a zip of format 2, which names its entry but not the version. Its templates and the team's patches are
 * taken to be an older version's. A last patch file under the name that the page gives to the user's own is the user's.
 */
export function presumedVersion(mine: Project, published: Project): Project {
  const stem = PATCH_FILE_NAME.replace(/\..*/, '');
  const isPageName = (name: string): boolean => new RegExp(`(?:^|\\.)${stem}(?:-\\d+)?\\.yaml$`).test(name);
  const textOf = ({ files }: Project, name: string): string | undefined =>
    files.find((file) => file.name === name)?.text;
  const own = mine.stacks
    .flatMap(({ patches }) => patches.slice(-1))
    .filter((name) => isPageName(name) && textOf(mine, name) !== textOf(published, name));
  const isTeams = (name: string): boolean => has(mine, name) && has(published, name) && !own.includes(name);
  const stacks = published.stacks.map((team) => {
    const { locked, hidden } = stackOf(mine, team.id) ?? team;
    return { ...team, locked, hidden, patches: team.patches.filter(isTeams), policies: team.policies.filter(isTeams) };
  });
  return { ...published, files: mine.files.filter(({ name }) => isTeams(name)), stacks };
}

export function carriedOver(workspace: Workspace, origin: Origin, theirs: Project): CarriedOver {
  const versions = { base: origin.published, theirs };
  const [base, aligned] = [alignedWith(origin.published, versions), alignedWith(workspace.project, versions)];
  const taken = [...aligned.files, ...theirs.files].map(({ name }) => name);
  const renamed = aligned.files
    .filter(({ name }) => !has(base, name) && has(theirs, name))
    .map(({ name }) => ({ from: name, to: freeName(name, taken) }));
  const before = renamed.reduce((project, { from, to }) => withRenamedFile(project, from, to), aligned);

  // Held to both versions, the user's side differs from the old one only in what is the user's to decide.
  const { project: mine, restored: restoredFirst } = guarded(before, base);
  const sides = { base: publishedFor(mine, base, theirs), mine, theirs: publishedFor(mine, theirs) };
  const merged = mergeProjects(sides, mergeText);
  const { project, restored } = guarded(merged.project, theirs);
  const published = { ...origin, published: theirs };
  const teamFiles = teamFilesOf({ origin: published });
  const conflicts = merged.conflicts.filter(
    (conflict) => conflict.kind !== 'lines' || !teamFiles.includes(conflict.file),
  );

  const ids = new Map(workspace.project.stacks.map(({ id }, at) => [id, before.stacks[at]?.id ?? id]));
  const moved = <Item extends { readonly stack: string }>(item: Item): Item => ({
    ...item,
    stack: ids.get(item.stack) ?? item.stack,
  });
  const underNewIds = (known: Workspace['secrecy']): Workspace['secrecy'] =>
    Object.fromEntries(Array.from(ids, ([old, id]) => [id, secrecyIn(known, old)]));
  const { selection, baseline, decisions } = workspace;
  const secrecy = underNewIds(workspace.secrecy);
  const next: Workspace = {
    ...workspace,
    project,
    selection: selectionIn(project, moved(selection)),
    baseline:
      baseline.kind === 'pinned' && baseline.state.kind === 'stack'
        ? {
            ...baseline,
            state: moved(baseline.state),
            secrecy: joined(baseline.secrecy, underNewIds(baseline.secrecy)),
          }
        : baseline,
    decisions: decisions?.map(moved),
    secrecy,
    origin: { ...published, conflicts: [...origin.conflicts, ...conflicts] },
  };
  return {
    workspace: withUpgrade(next, { label: 'your work on the version before', project: before, secrecy }),
    renamed,
    overruled: [...new Set([...restoredFirst, ...restored])],
    conflicts,
    changes: namedChanges(before, project, secrecy),
  };
}
