// What a change at a path of a resource requires.
import { callOf } from '../document/functions.ts';
import { childrenOf, type Node, type Path } from '../document/tree.ts';
import { UPDATE_KINDS, type ResourceType, type UpdateKind } from '../resource-types/model.ts';
import { updateRequires } from '../resource-types/property.ts';
import { choiceOf } from '../resolve/uses.ts';
import type { Certainty, Verdict } from './model.ts';

/** The path itself, and each one inside a value that comes or goes whole. */
function* pathsIn(node: Node | undefined, path: Path): Generator<Path> {
  yield path;
  for (const branch of choiceOf(node)?.branches ?? []) yield* pathsIn(branch, path);
  if (node && !callOf(node)) for (const [step, inner] of childrenOf(node)) yield* pathsIn(inner, [...path, step]);
}

/** Nothing where there is no data. */
export function requirementAt(
  type: ResourceType | undefined,
  path: Path,
  ...values: (Node | undefined)[]
): UpdateKind | undefined {
  if (path[0] !== 'Properties') return 'no-interruption';
  const paths = [path, ...values.flatMap((value) => [...pathsIn(value, path)])];
  const kinds = new Set(paths.map((inner) => type && updateRequires(type, inner.slice(1))));
  return UPDATE_KINDS.findLast((kind) => kinds.has(kind));
}

export function verdictFor(kind: UpdateKind | undefined, certainty: Certainty): Verdict {
  if (kind === 'no-interruption') return 'modify';
  if (kind === 'some-interruption') return 'interrupt';
  return kind === 'replacement' && certainty === 'certain' ? 'replace' : 'conditional';
}

export function consequenceOf(kind: UpdateKind | undefined, type: ResourceType | undefined, typeName: string): string {
  if (kind === 'no-interruption') return 'It is updated in place.';
  if (kind === 'some-interruption') return 'Updating it interrupts the resource.';
  if (kind === 'replacement') return 'Changing it replaces the resource.';
  if (kind) return 'Some changes to it replace the resource.';
  return `There is no data on what updating ${type && !type.transform ? 'this property' : typeName || 'this type'} requires.`;
}
