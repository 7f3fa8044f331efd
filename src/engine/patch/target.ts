import { didYouMean, excerpt, nearest, plural } from '../document/problem.ts';
import { textOf } from '../document/scalars.ts';
import { child, entriesOf, nodeAt, type Node } from '../document/tree.ts';
import { PatchFailure } from './failure.ts';
import { valueFix, type Operation, type Target, type TARGET_KEYS } from './operation.ts';

type TargetKey = (typeof TARGET_KEYS)[number];

/**
 * `*` is any text, slashes and colons included, and `?` one character. These are names and not file paths,
 * and a regular expression with many stars can take minutes to fail.
 */
function matchesGlob(glob: string, text: string): boolean {
  let [at, read, star, resume] = [0, 0, -1, 0];
  while (read < text.length) {
    if (glob[at] === '*') [star, resume] = [at++, read];
    else if (glob[at] === '?' || glob[at] === text[read]) [at, read] = [at + 1, read + 1];
    else if (star >= 0) [at, read] = [star + 1, ++resume];
    else return false;
  }
  while (glob[at] === '*') at++;
  return at === glob.length;
}

export function targetValue(key: TargetKey, id: string, resource: Node): string | undefined {
  if (key === 'id') return id;
  return textOf(key === 'type' ? child(resource, 'Type') : nodeAt(resource, ['Metadata', 'aws:cdk:path']));
}

export function matchingResources(root: Node, target: Target): [id: string, resource: Node][] {
  const resources = entriesOf(child(root, 'Resources'));
  const id = target.get('id');
  const exact = id !== undefined && !/[*?]/.test(id) ? resources.get(id) : undefined;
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

function nothingMatches(root: Node, target: Target, node: Node | undefined): PatchFailure {
  const resources = [...entriesOf(child(root, 'Resources'))];
  for (const [key, glob] of target) {
    if (matchingResources(root, new Map([[key, glob]])).length > 0) continue;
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

/** The resources that an operation runs on, if they are as many as it expects. */
export function targetedResources(root: Node, { expect, node }: Operation, target: Target): [string, Node][] {
  const found = matchingResources(root, target);
  if (expect === 'any' || found.length === expect) return found;
  if (found.length === 0) throw nothingMatches(root, target, node.entries.get('target'));
  if (expect === undefined) return found;
  const names = excerpt(found.map(([id]) => id).join(', '), 200);
  throw new PatchFailure(
    'patch-target',
    `The target matches ${plural(found.length, 'resource')} (${names}), not ${expect}.`,
    node.entries.get('expect')?.source,
  );
}
