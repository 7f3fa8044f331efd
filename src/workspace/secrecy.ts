// What is known about which values are secrets.
import {
  environmentAt,
  mapValues,
  own,
  picked,
  valueAt,
  withEnvironments,
  withoutPaths,
  withValueAt,
} from '../engine/helpers.ts';
import type { Environment, Project, ProjectStack } from '../engine/index.ts';
import { isSame } from './same.ts';

/**
 * What a stack's template has said. Only the value of a `public` field may leave memory,
 * so a value that arrives before its template was read is safe too.
 */
export interface StackSecrecy {
  readonly fields: Readonly<Record<string, 'public' | 'secret'>>;
  /** The dotted paths of the source's inputs that feed a `NoEcho` parameter. Absent until the source has been read. */
  readonly inputs?: readonly string[] | undefined;
}

/** By stack. */
export type Secrecy = Readonly<Record<string, StackSecrecy>>;

/** What one render of a stack found. */
export interface Sighting {
  readonly stack: string;
  readonly fields: readonly { readonly id: string; readonly noEcho: boolean }[];
  readonly secretInputs: readonly string[];
}

const UNREAD: StackSecrecy = { fields: {} };

export const secrecyIn = (secrecy: Secrecy, stack: string): StackSecrecy => own(secrecy, stack) ?? UNREAD;

function learnt(known: StackSecrecy, stack: ProjectStack, sightings: readonly Sighting[]): StackSecrecy {
  const fields = new Map<string, 'public' | 'secret'>();
  // What was entered as a secret stays one while it is held, even if `NoEcho` is lost halfway through an edit.
  for (const id of stack.environments.flatMap(({ values }) => Object.keys(values))) {
    const before = own(known.fields, id);
    if (before) fields.set(id, before);
  }
  for (const { id, noEcho } of sightings.flatMap((sighting) => sighting.fields))
    fields.set(id, noEcho ? 'secret' : (fields.get(id) ?? 'public'));
  const inputs = new Set([...(known.inputs ?? []), ...sightings.flatMap(({ secretInputs }) => secretInputs)]);
  return { fields: Object.fromEntries(fields), inputs: [...inputs] };
}

/** The same object when there is no news. */
export function withSightings(secrecy: Secrecy, project: Project, sightings: readonly Sighting[]): Secrecy {
  return project.stacks.reduce((all, stack) => {
    const seen = sightings.filter((sighting) => sighting.stack === stack.id);
    const known = secrecyIn(all, stack.id);
    const news = seen.length > 0 ? learnt(known, stack, seen) : known;
    return isSame(known, news) ? all : { ...all, [stack.id]: news };
  }, secrecy);
}

/** A secret on either side is one. */
export function joined(a: Secrecy, b: Secrecy): Secrecy {
  const both = mapValues(b, ({ fields, inputs }, stack): StackSecrecy => {
    const other = secrecyIn(a, stack);
    return {
      fields: { ...other.fields, ...fields, ...picked(other.fields, (_, state) => state === 'secret') },
      inputs: (inputs ?? other.inputs) && [...new Set([...(other.inputs ?? []), ...(inputs ?? [])])],
    };
  });
  return { ...a, ...both };
}

export const publicValues = (values: Environment['values'], { fields }: StackSecrecy): Environment['values'] =>
  picked(values, (id) => own(fields, id) === 'public');

/** The secrets that have, or had, a value. That much may leave memory. */
export function withheldIn(
  { values, inputs, withheld = [] }: Environment,
  secrecy: StackSecrecy,
): string[] | undefined {
  const ids = new Set([
    ...withheld,
    ...Object.keys(values).filter((id) => own(secrecy.fields, id) === 'secret'),
    ...(secrecy.inputs ?? []).filter((path) => valueAt(inputs, path.split('.')) !== undefined),
  ]);
  return ids.size > 0 ? [...ids].sort() : undefined;
}

export const publicInputs = (inputs: Environment['inputs'], secrecy: StackSecrecy): Environment['inputs'] =>
  secrecy.inputs ? withoutPaths(inputs, secrecy.inputs) : {};

/** How many values stay in memory only because no template has yet said what they are. */
export const unreadCount = ({ stacks }: Project, secrecy: Secrecy): number =>
  stacks.flatMap(({ id, environments }) => {
    const { fields, inputs } = secrecyIn(secrecy, id);
    return environments.flatMap((environment) => [
      ...Object.keys(environment.values).filter((field) => !Object.hasOwn(fields, field)),
      ...(inputs ? [] : Object.keys(environment.inputs)),
    ]);
  }).length;

/** A project that came from storage, with the values of `held` that storage never had. */
export const withHeldBack = (project: Project, held: Project, secrecy: Secrecy): Project =>
  withEnvironments(project, (environment, stack) => {
    const { fields, inputs: secretInputs = [] } = secrecyIn(secrecy, stack);
    const { values = {}, inputs } = environmentAt(held, { stack, environment: environment.name }) ?? {};
    return {
      ...environment,
      values: { ...picked(values, (id) => own(fields, id) !== 'public'), ...environment.values },
      inputs: secretInputs
        .map((path) => path.split('.'))
        .filter((path) => valueAt(inputs, path) !== undefined)
        .reduce((all, path) => withValueAt(all, path, valueAt(inputs, path)), environment.inputs),
    };
  });
