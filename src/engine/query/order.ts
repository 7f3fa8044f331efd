// Which resources CloudFormation finishes before it starts on another.
import { remembered } from '../base/remembered.ts';
import { liveUsesOf } from '../resolve/uses.ts';
import { dependenciesOf } from '../resource-types/resources.ts';
import { lookUp, signsOf } from './across-surveys.ts';
import type { Located, Scope } from './site.ts';

/** The nested stack or stack set that a resource is in. */
export function ownerOf({ site: { scope } }: Located): Located | undefined {
  const owner = scope.nestedIn;
  return owner && scope.survey.resources.get(`${owner.scope.prefix}${owner.key}`);
}

/** Stacks that are deployed as one have the same root. */
export const rootOf = (scope: Scope): Scope => (scope.nestedIn ? rootOf(scope.nestedIn.scope) : scope);

/** The resource, and then each stack around it. */
export function withOwners(resource: Located): Located[] {
  const owner = ownerOf(resource);
  return [resource, ...(owner ? withOwners(owner) : [])];
}

/** What is directly in a nested stack or a stack set. */
function contentsOf({ site }: Located): Located[] {
  const { children } = site.scope;
  return children.size === 0
    ? []
    : [...children.values()].flatMap((one) => (one.nestedIn === site ? one.resources : []));
}

/** Read before the values are put in, because a value that was assumed for a `Ref` does not undo its dependency. */
const namedBy = remembered(({ site: { scope, key, node } }: Located): Located[] => {
  const { outcomes, conditions } = scope.stack;
  const names = [
    ...dependenciesOf(node),
    ...liveUsesOf(outcomes.get(String(key))?.node, conditions).map(({ kind, name }) => kind === 'name' && name),
  ];
  return names.flatMap((name) => (name ? (scope.survey.resources.get(scope.prefix + name) ?? []) : []));
});

const allAwaitedBy = remembered((resource: Located): ReadonlySet<Located> => {
  const awaited = new Set(withOwners(resource).flatMap((one) => namedBy(one)));
  for (const one of awaited) for (const next of [...namedBy(one), ...contentsOf(one)]) awaited.add(next);
  return awaited;
});

const noteAwaited = lookUp('awaited', (survey, id = '') => {
  const resource = survey.resources.get(id);
  return signsOf(Array.from(resource ? allAwaitedBy(resource) : [], ({ site }) => site));
});

/** All that is complete before the resource starts, by a path of references and `DependsOn`, through nested stacks too. */
export function awaitedBy(resource: Located): ReadonlySet<Located> {
  noteAwaited(resource.site.scope.survey, resource.id);
  return allAwaitedBy(resource);
}
