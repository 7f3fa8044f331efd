// Locked values, which nothing in the page may change.
import { isJsonObject, lockOf, own, picked, valueAt, withValueAt } from '../engine/helpers.ts';
import type { InputPath, Json, Locks, ProjectEnvironment, ProjectStack } from '../engine/index.ts';
import { isSame, keysOf } from './same.ts';

type Locking = Locks & Pick<ProjectStack, 'environments'>;

/** A source's input goes by its dotted path. */
export function lockedInputs(locks: Locks, data: Json | undefined, path: InputPath = []): InputPath[] {
  if (path.length > 0 && lockOf(locks, path.join('.'))) return [path];
  return isJsonObject(data)
    ? Object.entries(data).flatMap(([key, inner]) => lockedInputs(locks, inner, [...path, key]))
    : [];
}

function differences(
  locks: Locks,
  a: ProjectEnvironment,
  b: ProjectEnvironment,
): { fields: string[]; inputs: InputPath[] } {
  const stateOf = ({ values, previous = [] }: ProjectEnvironment, id: string): unknown => [
    own(values, id),
    previous.includes(id),
  ];
  const ids = new Set([...keysOf(a.values, b.values), ...(a.previous ?? []), ...(b.previous ?? [])]);
  return {
    fields: [...ids].filter((id) => lockOf(locks, id) && !isSame(stateOf(a, id), stateOf(b, id))),
    inputs: [a, b]
      .flatMap(({ inputs }) => lockedInputs(locks, inputs))
      .filter((path) => !isSame(valueAt(a.inputs, path), valueAt(b.inputs, path))),
  };
}

/**
 * The environment of `stack` whose locked values this one has to have: its namesake, or else the one that it says it
 * follows. One that says nothing, such as an imported one, follows that which it is most like.
 */
export function followedIn(stack: Locking, environment: ProjectEnvironment): ProjectEnvironment {
  const named = (name: string | undefined) => stack.environments.find((other) => other.name === name);
  const lockedApart = (other: ProjectEnvironment): number =>
    Object.values(differences(stack, other, environment)).flat().length;
  const inCommon = ({ name, region, account, values }: ProjectEnvironment): number =>
    [
      environment.name.includes(name),
      region !== '' && region === environment.region,
      account !== '' && account === environment.account,
      ...Object.entries(values).map(([id, value]) => own(environment.values, id) === value),
    ].filter(Boolean).length;
  return (
    named(environment.name) ??
    named(environment.follows) ??
    stack.environments.toSorted((a, b) => lockedApart(a) - lockedApart(b) || inCommon(b) - inCommon(a))[0] ??
    environment
  );
}

interface Held {
  readonly environment: ProjectEnvironment;
  /** The locked fields that had other values. */
  readonly refused: string[];
}

/** The environment with the locked values of the one that it follows in `stack`. */
export function heldToLocks(stack: Locking, environment: ProjectEnvironment): Held {
  const model = followedIn(stack, environment);
  const { fields, inputs: paths } = differences(stack, model, environment);
  if (fields.length + paths.length === 0) return { environment, refused: [] };
  const isRefused = (id: string): boolean => fields.includes(id);
  const values = { ...picked(environment.values, (id) => !isRefused(id)), ...picked(model.values, isRefused) };
  const previous = [
    ...(environment.previous ?? []).filter((id) => !isRefused(id)),
    ...(model.previous ?? []).filter(isRefused),
  ];
  const inputs = paths.reduce((all, path) => withValueAt(all, path, valueAt(model.inputs, path)), environment.inputs);
  return {
    environment: { ...environment, values, inputs, previous: previous.length > 0 ? previous : undefined },
    refused: [...new Set([...fields, ...paths.map((path) => path.join('.'))])],
  };
}

/** Also writes down which environment of a catalog entry it follows, so that this is never guessed a second time. */
export function heldToTeam(team: Locking, given: ProjectEnvironment): Held {
  const { name } = followedIn(team, given);
  const isBound = given.follows === name || team.locked.length + team.hidden.length > 0;
  const follows = name !== given.name && isBound ? name : undefined;
  return heldToLocks(team, follows === given.follows ? given : { ...given, follows });
}
