// A workspace that began as a catalog entry, held to the version that the site has now.
import { DEFAULT_REGION, withEnvironments } from '../engine/helpers.ts';
import type { Project } from '../engine/index.ts';
import { carriedOver, presumedVersion } from './carry-over.ts';
import { guarded } from './guard-rails.ts';
import type { Origin, Workspace } from './model.ts';
import { withPublishedFacts } from './published-facts.ts';
import { isSame } from './same.ts';

export interface CaughtUp {
  readonly workspace: Workspace;
  readonly isUpgrade: boolean;
  /** Names all that is now different. */
  readonly details: readonly string[];
  /** Some of the user's work is not in it, or is in doubt. */
  readonly isLossy: boolean;
}

/** What a version says, without what depends on the release that published or stored it. */
const essenceOf = (project: Project): object => ({
  ...withEnvironments(project, (one) => ({
    ...one,
    region: one.region || DEFAULT_REGION,
    params: [],
    facts: [],
    origins: {},
  })),
  facts: undefined,
  files: Object.fromEntries(project.files.map(({ name, text }) => [name, text])),
});

/** For a workspace that only knows the id of its entry. */
export const presumedOrigin = ({ project }: Workspace, entry: string, published: Project): Origin => ({
  entry,
  published: presumedVersion(project, published),
  conflicts: [],
});

/** The same workspace if it is on this version, and has the team's part as it is published. */
export function caughtUp(old: Workspace, origin: Origin, published: Project): CaughtUp {
  if (isSame(essenceOf(origin.published), essenceOf(published))) {
    const { project: held, restored } = guarded(old.project, published);
    const project = withPublishedFacts(held, published);
    const isInOrder = origin === old.origin && isSame(project, old.project);
    const workspace = isInOrder ? old : { ...old, project, origin };
    return { workspace, isUpgrade: false, details: restored, isLossy: false };
  }
  const { workspace, renamed, overruled, conflicts, changes } = carriedOver(old, origin, published);
  const details = [
    ...renamed.map(
      ({ from, to }) => `Your ${from} is now called ${to}, because the team has published a file of that name.`,
    ),
    ...overruled.map((what) => `Your change to ${what} does not carry over, because the team decides that.`),
    ...changes,
  ];
  const project = withPublishedFacts(workspace.project, published);
  return {
    workspace: { ...workspace, project },
    isUpgrade: true,
    details,
    isLossy: overruled.length + conflicts.length > 0,
  };
}
