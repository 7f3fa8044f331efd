// What differs between two versions of a project, in the words of a notice. No secret is among them.
import { changedAcceptances, changedFiles, changesBetween, excerpt, namesOf, stateOf } from '../engine/helpers.ts';
import type { Project, ProjectChange } from '../engine/index.ts';
import { withRename } from './environments.ts';
import type { Workspace } from './model.ts';
import { secrecyIn, type Secrecy } from './secrecy.ts';

function sentenceOf(change: ProjectChange, from: Project, to: Project, secrecy: Secrecy): string {
  const [was, is] = [stateOf(from, change), stateOf(to, change)];
  const presence = is === undefined ? 'is gone' : 'is new';
  const ofStack = to.stacks.length > 1 ? ` of ${change.stack}` : '';
  if (change.kind === 'stack' && !change.key) return `The stack ${change.stack} ${presence}.`;
  if (change.kind === 'environment' && !change.key)
    return `The environment ${change.environment}${ofStack} ${presence}.`;
  const subject =
    change.kind === 'stack'
      ? `The setting "${change.key}"${ofStack}`
      : `${change.key} in ${change.environment}${ofStack}`;
  const isHidden =
    change.kind === 'value'
      ? secrecyIn(secrecy, change.stack).fields[change.key] !== 'public'
      : change.key === 'inputs';
  if (isHidden) return `${subject} has changed.`;
  const [before, after] = [was, is].map((text) => (text === undefined ? 'not set' : excerpt(text, 200)));
  return `${subject} is now ${after}, and was ${before}.`;
}

const movesIn = ({ moved = [] }: Project): string[] => moved.map(({ from, to }) => `The move from ${from} to ${to}`);

export function namedChanges(from: Project, to: Project, secrecy: Secrecy): string[] {
  const [before, after] = [namesOf(from.files), namesOf(to.files)];
  const { added, removed } = changedAcceptances(from, to);
  const [oldMoves, newMoves] = [movesIn(from), movesIn(to)];
  return [
    ...added.map(({ code, gate }) => `An item of accept for ${code ?? gate} is new.`),
    ...removed.map(({ code, gate }) => `An item of accept for ${code ?? gate} is gone.`),
    ...newMoves.filter((move) => !oldMoves.includes(move)).map((move) => `${move} is new.`),
    ...oldMoves.filter((move) => !newMoves.includes(move)).map((move) => `${move} is gone.`),
    ...changesBetween(from, to).map((change) => sentenceOf(change, from, to, secrecy)),
    ...changedFiles(from, to).map(({ name }) => `${name} ${before.includes(name) ? 'has changed' : 'is new'}.`),
    ...before.filter((name) => !after.includes(name)).map((name) => `${name} is gone.`),
  ];
}

export function changesBesideNames(before: Workspace, after: Workspace): string[] {
  const renames = after.renames?.slice(before.renames?.length) ?? [];
  return namedChanges(renames.reduce(withRename, before.project), after.project, after.secrecy);
}
