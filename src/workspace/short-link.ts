// A short link: the values of one stack in one environment, for whoever has the same catalog.
import {
  didYouMean,
  environmentIn,
  freeName,
  isJsonObject,
  lockOf,
  overlaid,
  own,
  picked,
  stackIn,
  valueAt,
  withoutPaths,
  withStack,
} from '../engine/helpers.ts';
import type { InputPath, Json, ProjectEnvironment, ProjectStack } from '../engine/index.ts';
import { toSaved } from './format.ts';
import { entryHash, type EntryLink } from './link.ts';
import { followedIn, heldToTeam, lockedInputs } from './locks.ts';
import { environmentOf, type Origin, type Workspace } from './model.ts';
import { namedChanges } from './named-changes.ts';
import { isRecord, isSame, keysOf, valueOf } from './same.ts';
import { publicInputs, publicValues, secrecyIn, type StackSecrecy } from './secrecy.ts';

const pathsIn = (data: Json | undefined, path: InputPath = []): InputPath[] =>
  isJsonObject(data) ? Object.entries(data).flatMap(([key, inner]) => pathsIn(inner, [...path, key])) : [path];

const lockedPaths = (stack: ProjectStack, inputs: Json | undefined): string[] =>
  lockedInputs(stack, inputs).map((path) => path.join('.'));

export function shortHash(workspace: Workspace, { entry, published }: Origin): string {
  const mine = environmentOf(toSaved(workspace).workspace);
  const { name, values, inputs } = mine;
  const stack = stackIn(published, workspace.selection.stack);
  const theirs = followedIn(stack, mine);
  const ifOwn = (key: 'region' | 'account' | 'stackName'): string | undefined =>
    mine[key] === theirs[key] ? undefined : mine[key];
  const reset = [
    ...Object.keys(theirs.values).filter((id) => own(values, id) === undefined),
    ...pathsIn(theirs.inputs).flatMap((path) => (valueAt(inputs, path) === undefined ? path.join('.') : [])),
  ];
  const unlocked = picked(values, (id) => !lockOf(stack, id));
  return entryHash(entry, unlocked, {
    stack: published.stacks.length > 1 ? workspace.selection.stack : undefined,
    environment: name,
    follows: theirs.name === name ? undefined : theirs.name,
    region: ifOwn('region'),
    account: ifOwn('account'),
    stackName: ifOwn('stackName'),
    reset,
    keep: [...new Set([...(mine.previous ?? []), ...(mine.withheld ?? [])])].filter((id) => !lockOf(stack, id)),
    inputs: withoutPaths(inputs, lockedPaths(stack, inputs)),
  });
}

const lockedText = (id: string): string => `${id} is locked by the team that published this entry.`;

function refusalOf(id: string, stack: ProjectStack, { fields }: StackSecrecy): string | undefined {
  if (!Object.hasOwn(fields, id)) return `${id} is not a parameter.${didYouMean(id, Object.keys(fields))}`;
  if (own(fields, id) === 'secret') return `${id} is NoEcho.`;
  return lockOf(stack, id) ? lockedText(id) : undefined;
}

/** The link without what no link may set, and the reasons. */
function allowed(link: EntryLink, stack: ProjectStack, secrecy: StackSecrecy): [EntryLink, string[]] {
  const { values, inputs = {}, reset = [], keep = [] } = link;
  const refusals = new Map(Object.keys(values).map((id) => [id, refusalOf(id, stack, secrecy)]));
  const locked = [...lockedPaths(stack, inputs), ...[...reset, ...keep].filter((id) => lockOf(stack, id))];
  const rest = {
    ...link,
    values: picked(values, (id) => !refusals.get(id)),
    inputs: withoutPaths(inputs, [...(secrecy.inputs ?? []), ...locked]),
    reset: reset.filter((id) => !locked.includes(id)),
    keep: keep.filter((id) => !locked.includes(id) && Object.hasOwn(secrecy.fields, id)),
  };
  return [rest, [...refusals.values(), ...locked.map(lockedText)].filter((refusal) => refusal !== undefined)];
}

function filled(environment: ProjectEnvironment, link: EntryLink, { fields }: StackSecrecy): ProjectEnvironment {
  const { region = environment.region, account = environment.account, stackName = environment.stackName } = link;
  const { reset = [], keep = [], inputs = {} } = link;
  const [secrets, deployed] = [true, false].map((wanted) =>
    keep.filter((id) => (own(fields, id) === 'secret') === wanted),
  );
  const kept = picked(environment.values, (id) => !reset.includes(id) && !deployed?.includes(id));
  const joined = (old: readonly string[] = [], more: readonly string[] = []): string[] => [
    ...new Set([...old, ...more]),
  ];
  return {
    ...environment,
    region,
    account,
    stackName,
    values: { ...kept, ...link.values },
    ...(deployed?.length && { previous: joined(environment.previous, deployed) }),
    ...(secrets?.length && { withheld: joined(environment.withheld, secrets) }),
    inputs: overlaid(withoutPaths(environment.inputs, reset), inputs),
  };
}

/** Whether `next` changes anything that the user has made differ from what was published. */
function isOverwritten(published: unknown, mine: unknown, next: unknown): boolean {
  if (isSame(mine, next) || isSame(mine, published)) return false;
  if (!isRecord(mine) || !isRecord(next)) return true;
  return keysOf(mine, next).some((key) =>
    isOverwritten(valueOf(published, key), valueOf(mine, key), valueOf(next, key)),
  );
}

export interface Prefilled {
  readonly workspace: Workspace;
  /** What the link may not set, with the reasons. */
  readonly refused: readonly string[];
  /** What it changed in an environment that the user had. */
  readonly changes: readonly string[];
  /** The environment that it contradicts, and so left alone. */
  readonly spared?: string | undefined;
}

const FROM_LINK = 'from-link';

/**
 * A link means the same whatever was last in view.
 * What the user has entered stays: a link that contradicts it gets an environment of its own.
 */
export function prefilled(workspace: Workspace, given: EntryLink): Prefilled {
  const { project, selection, origin, secrecy } = workspace;
  const stack = stackIn(project, given.stack);
  if (given.stack !== undefined && given.stack !== stack.id)
    throw new Error(`The entry has no stack "${given.stack}".`);
  const team = stackIn(origin?.published ?? project, stack.id);
  const known = secrecyIn(secrecy, stack.id);
  const [link, refused] = allowed(given, stack, known);
  const named = (name: string | undefined, among = stack): ProjectEnvironment | undefined =>
    among.environments.find((one) => one.name === name);

  const { environment: wantedName = environmentIn(team, undefined).name } = link;
  const present = named(wantedName);
  const asked = named(wantedName, team) ?? named(link.follows, team);
  if (!asked && link.follows !== undefined)
    refused.push(`The entry has no environment "${link.follows}", which ${wantedName} follows.`);
  const model = asked ?? (present ? followedIn(team, present) : environmentIn(team, undefined));
  const isFree =
    present && followedIn(team, present) === model && !isOverwritten(model, present, filled(present, link, known));
  const fresh = (name: string): ProjectEnvironment =>
    heldToTeam(team, { ...filled(model, link, known), name, follows: model.name }).environment;
  // The secrets that were typed since are no difference.
  const shown = (one: ProjectEnvironment): object => ({
    ...one,
    withheld: undefined,
    values: publicValues(one.values, known),
    inputs: publicInputs(one.inputs, known),
  });
  const earlier = stack.environments.find(
    (one) => one.name.startsWith(FROM_LINK) && isSame(shown(one), shown(fresh(one.name))),
  );
  const names = stack.environments.map(({ name }) => name);
  const target = isFree
    ? filled(present, link, known)
    : ((present && earlier) ?? fresh(freeName(present ? FROM_LINK : wantedName, names)));
  const old = named(target.name);
  const environments = old
    ? stack.environments.map((one) => (one === old ? target : one))
    : [...stack.environments, target];
  const next = isSame(old, target) ? project : withStack(project, stack.id, () => ({ ...stack, environments }));
  return {
    workspace: {
      ...workspace,
      project: next,
      selection: {
        stack: stack.id,
        environment: target.name,
        child: stack.id === selection.stack ? selection.child : '',
      },
    },
    refused,
    changes: old ? namedChanges(project, next, secrecy) : [],
    spared: isFree ? undefined : present?.name,
  };
}
