// How a workspace stands to the project that was read from its folder.
import {
  changedAcceptances,
  changedFiles,
  changesBetween,
  environmentAt,
  own,
  picked,
  selectionsOf,
  stateOf,
  withEnvironment,
} from '../../engine/helpers.ts';
import type { Moved, Project } from '../../engine/index.ts';
import { withRename } from '../environments.ts';
import { guarded } from '../guard-rails.ts';
import type { Sides } from '../merge.ts';
import type { Workspace } from '../model.ts';
import { secrecyIn } from '../secrecy.ts';
import { withoutSecrets, type FolderLink } from './links.ts';
import { reconciled, type Side } from './reconcile.ts';

export type Synced = Pick<FolderLink, 'base' | 'renames'>;

/** With the names that its environments have been given in the page since the last save. */
const renamed = (disk: Project, workspace: Workspace, { renames = 0 }: Synced): Project =>
  (workspace.renames ?? []).slice(renames).reduce(withRename, disk);

export const sidesOf = (synced: Synced, workspace: Workspace, disk: Project): Sides<Project> => ({
  base: renamed(synced.base, workspace, synced),
  mine: workspace.project,
  theirs: renamed(disk, workspace, synced),
});

/** The changes of both sides, but for those on disk that are the team's to make. `restored` names these. */
export function takenIn(sides: Sides<Project>, { origin }: Workspace, choices?: readonly Side[]) {
  const project = reconciled(sides, choices);
  return origin && project !== sides.mine ? guarded(project, origin.published) : { project, restored: [] };
}

/**
 * What a save has to turn into what. Neither has a secret that is to be left alone.
 * A value that was dropped with its parameter is in the first, since nothing says any more what kind it was.
 */
export function versionsToSave(synced: Synced, workspace: Workspace): { from: Project; to: Project } {
  const disk = renamed(synced.base, workspace, synced);
  const from = selectionsOf(disk).reduce(
    (project, selection) => {
      const { fields } = secrecyIn(workspace.secrecy, selection.stack);
      const mine = environmentAt(workspace.project, selection)?.values;
      const dropped = picked(
        environmentAt(disk, selection)?.values ?? {},
        (id) => mine && own(mine, id) === undefined && own(fields, id) === undefined,
      );
      return withEnvironment(project, selection, (one) => ({ ...one, values: { ...one.values, ...dropped } }));
    },
    withoutSecrets(disk, workspace),
  );
  return { from, to: withoutSecrets(workspace.project, workspace) };
}

const movesOnlyIn = ({ moved = [] }: Project, other: Project): Moved[] =>
  moved.filter(({ from, to }) => !other.moved?.some((one) => one.from === from && one.to === to));

export interface Standing {
  /** The changes that the folder lacks. */
  readonly unsaved: number;
  /** The values that differ from the folder's, and are never written because they may be secret. */
  readonly secret: number;
}

export function standingOf(synced: Synced, workspace: Workspace): Standing {
  const { from, to } = versionsToSave(synced, workspace);
  const newNames = selectionsOf(from).filter(
    ({ environment }, at) => environment !== selectionsOf(synced.base)[at]?.environment,
  );
  const removed = from.files.filter(({ name }) => !to.files.some((file) => file.name === name));
  const all = changesBetween(renamed(synced.base, workspace, synced), workspace.project);
  const accepted = Object.values(changedAcceptances(from, to));
  const moves = [...movesOnlyIn(from, to), ...movesOnlyIn(to, from)];
  return {
    unsaved: [newNames, removed, moves, changedFiles(from, to), changesBetween(from, to), ...accepted].flat().length,
    secret: all.filter((change) => stateOf(from, change) === stateOf(to, change)).length,
  };
}
