// The two sides of an update, from two inputs or from one and its base.
import { whyNothingToCompare } from '../impact/empty-comparison.ts';
import type { Project } from '../model/project.ts';
import type { Baseline } from '../pipeline/baseline.ts';
import { recipeOf } from '../project/select.ts';
import type { Base } from './base.ts';
import { wholeProject, type Input, type Update } from './input.ts';
import type { Session } from './session.ts';

/** What is deployed, as a baseline: a whole project, or else what the input selects, in the place of the stack `as`. */
export async function baselineOf(session: Session, input: Input, as?: string): Promise<Baseline> {
  const project = await wholeProject(session, input);
  if (as === undefined) return { kind: 'project', project, hasValues: true };
  const hasValues = input.isProject || input.hasValues;
  return { kind: 'stack', stack: as, recipe: recipeOf(project, input.selection), hasValues };
}

/** Where both sides are read from one file, only the other inputs can tell them apart. A text says that none does. */
export async function completed(session: Session, update: Update, isOneFile = false): Promise<Update | string> {
  const project = await wholeProject(session, update);
  return (isOneFile && whyNothingToCompare(project, update.baseline, update.selection)) || { ...update, project };
}

const NO_PROJECT: Project = { files: [], stacks: [] };

/** The input's own base as its old side. A path that the base lacks has only stacks that are added. */
export async function sinceBase(
  session: Session,
  input: Input,
  base: Base,
): Promise<Pick<Update, 'sameAs'> & { before: Input }> {
  const { followingMoves, isSameAs, sideOf } = await import('./base.ts');
  if (!base.session || !base.input?.project) return { before: { ...input, project: NO_PROJECT, problems: [] } };
  const [old, now] = [await sideOf(base.session, base.input), await sideOf(session, input)];
  const before = followingMoves(old.input, now.input, base);
  return {
    // What there is to say of the old files is no fault of this change.
    // Where neither side is given values, both have their defaults, and nothing is assumed.
    before: { ...before, problems: [], hasValues: before.hasValues || !input.hasValues },
    sameAs: isSameAs(before, now.input) ? base.name : undefined,
  };
}
