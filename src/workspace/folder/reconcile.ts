import { fileIn, withFile } from '../../engine/helpers.ts';
import type { Project } from '../../engine/index.ts';
import { mergeText, withMyLines } from '../merge-text.ts';
import { mergeProjects, withTheirs, type Sides } from '../merge.ts';
import type { Conflict } from '../model.ts';

export type Side = 'mine' | 'theirs';

export const conflictsOf = (sides: Sides<Project>): Conflict[] => mergeProjects(sides, mergeText).conflicts;

/** Settles a conflict of a merged project. Nothing if the lines that it is about are no longer there. */
export function withSide(merged: Project, theirs: Project, conflict: Conflict, side?: Side): Project | undefined {
  if (conflict.kind === 'setting') return side === 'theirs' ? withTheirs(merged, theirs, conflict.path) : merged;
  if (side !== 'mine') return merged;
  const text = withMyLines(fileIn(merged, conflict.file).text, conflict);
  return text === undefined ? undefined : withFile(merged, { name: conflict.file, text });
}

/** The page's and the disk's changes together, with one choice for each of `conflictsOf(sides)`. */
export function reconciled(sides: Sides<Project>, choices: readonly Side[] = []): Project {
  const { project, conflicts } = mergeProjects(sides, mergeText);
  // From the end, so that the lines of earlier conflicts stay where they are.
  return conflicts.reduceRight(
    (result, one, at) => withSide(result, sides.theirs, one, choices[at]) ?? result,
    project,
  );
}
