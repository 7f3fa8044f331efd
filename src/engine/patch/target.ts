import { didYouMean, excerpt, nearest, plural } from '../document/problem.ts';
import { textOf } from '../document/scalars.ts';
import { child, entriesOf, nodeAt, type Node } from '../document/tree.ts';
import { PatchFailure } from './failure.ts';
import { isGlob, matchesGlob } from './glob.ts';
import { valueFix, type Operation, type Target, type TARGET_KEYS } from './operation.ts';

type TargetKey = (typeof TARGET_KEYS)[number];

export function targetValue(key: TargetKey, id: string, resource: Node): string | undefined {
  if (key === 'id') return id;
  return textOf(key === 'type' ? child(resource, 'Type') : nodeAt(resource, ['Metadata', 'aws:cdk:path']));
}

export function matchingResources(root: Node, target: Target): [id: string, resource: Node][] {
  const resources = entriesOf(child(root, 'Resources'));
  const id = target.get('id');
  const exact = id !== undefined && !isGlob(id) ? resources.get(id) : undefined;
  const tests = [...target];
  const candidates: [string, Node][] = id !== undefined && exact ? [[id, exact]] : [...resources];
  return candidates.filter(
    ([name, resource]) =>
      resource.kind === 'map' &&
      tests.every(([key, glob]) => {
        const value = targetValue(key, name, resource);
        return value !== undefined && matchesGlob(glob, value);
      }),
  );
}

function nothingMatches(roots: readonly Node[], target: Target, node: Node | undefined): PatchFailure {
  const resources = roots.flatMap((root) => [...entriesOf(child(root, 'Resources'))]);
  for (const [key, glob] of target) {
    if (roots.some((root) => matchingResources(root, new Map([[key, glob]])).length > 0)) continue;
    const values = resources.flatMap(([id, resource]) => targetValue(key, id, resource) ?? []);
    const meant = nearest(glob, values);
    const message = `No resource has the ${key} "${excerpt(glob)}".${didYouMean(glob, values)} Add "expect: any" if none is fine.`;
    const fix = meant !== undefined && node?.kind === 'map' ? valueFix(node, key, meant) : undefined;
    return new PatchFailure('patch-target', message, child(node, key)?.source, fix);
  }
  return new PatchFailure(
    'patch-target',
    'No resource matches all parts of the target. Add "expect: any" if none is fine.',
    node?.source,
  );
}

/** Why the resources that a target matched in `roots` are not as many as the operation expects. */
export function unmetExpectation(
  { expect, node }: Operation,
  target: Target,
  matched: readonly string[],
  roots: readonly Node[],
): PatchFailure | undefined {
  if (expect === 'any' || matched.length === expect) return undefined;
  if (matched.length === 0) return nothingMatches(roots, target, node.entries.get('target'));
  if (expect === undefined) return undefined;
  return new PatchFailure(
    'patch-target',
    `The target matches ${plural(matched.length, 'resource')} (${excerpt(matched.join(', '), 200)}), not ${expect}.`,
    node.entries.get('expect')?.source,
  );
}

/** The ids that an operation runs on. With `file`, their number is judged later, over all templates. */
export function targetedResources(root: Node, operation: Operation, target: Target): string[] {
  const ids = matchingResources(root, target).map(([id]) => id);
  const failure = operation.file === undefined && unmetExpectation(operation, target, ids, [root]);
  if (failure) throw failure;
  return ids;
}
