// Fixes that point an operation at another entry.
import type { Fix } from '../../findings/problem.ts';
import { excerpt, lineEndOf } from '../../base/text.ts';
import { child, entriesOf, keySpan, type MapNode, type Node } from '../../document/tree/tree.ts';
import { matchesGlob } from '../../base/glob.ts';
import { cdkPathOf } from './likely-entry.ts';
import { spelled, stepFix, valueFix, type Operation } from '../language/operation.ts';
import { respell } from '../language/path.ts';

/** The resource's construct path, if that singles it out. It outlives the hash in its id. */
function ownCdkPath(resources: Node | undefined, id: string): string | undefined {
  const path = cdkPathOf(child(resources, id));
  if (path === undefined) return undefined;
  const matches = [...entriesOf(resources).values()].filter((other) => matchesGlob(path, cdkPathOf(other) ?? ''));
  return matches.length === 1 ? path : undefined;
}

/** What stands between two keys of the map. */
export function pairSeparator({ source }: MapNode): string {
  if (source?.notation !== 'block') return ', ';
  return lineEndOf(source.fragment.text) + ' '.repeat(source.column);
}

type Pair = readonly [key: string, value: string | Pair];

/** Writes `pairs` in place of one key of a map and its value, in the map's own notation. */
function pairsFix(title: string, map: MapNode, key: string, pairs: readonly Pair[]): Fix | undefined {
  const [first, last] = [keySpan(map, key), map.entries.get(key)?.source];
  if (!first || !last || first.fragment !== last.fragment || last.notation === 'block-scalar') return undefined;
  const isBlock = map.source?.notation === 'block';
  const print = ([name, value]: Pair, inFlow: boolean): string =>
    `${spelled(name, last, inFlow)}: ${typeof value === 'string' ? spelled(value, last, inFlow) : `{${print(value, true)}}`}`;
  const text = pairs.map((pair) => print(pair, !isBlock)).join(pairSeparator(map));
  return { title, span: { fragment: last.fragment, start: first.start, end: last.end }, text };
}

const byCdkPath = (path: string): string => `Target the construct ${excerpt(path)}`;

/** For an operation whose target names an id. */
export function targetFix({ node }: Operation, resources: Node | undefined, id: string): Fix | undefined {
  const target = node.entries.get('target');
  if (target?.kind !== 'map') return undefined;
  const path = target.entries.has('cdkPath') ? undefined : ownCdkPath(resources, id);
  return (path && pairsFix(byCdkPath(path), target, 'id', [['cdkPath', path]])) || valueFix(target, 'id', id);
}

/** Turns a path that starts with a resource into a target and the rest of the path. */
function pathToTargetFix({ node, path }: Operation, title: string, target: Pair): Fix | undefined {
  const rest = path.steps.length > 2 ? respell(path, path.steps.slice(2)) : '';
  return pairsFix(title, node, 'path', [
    ['target', target],
    ['path', rest],
  ]);
}

/** For an operation whose path starts with a section and an id. */
export function pathFix(operation: Operation, section: Node | undefined, id: string): Fix | undefined {
  const cdkPath = operation.from ? undefined : ownCdkPath(section, id);
  return (cdkPath && pathToTargetFix(operation, byCdkPath(cdkPath), ['cdkPath', cdkPath])) || stepFix(operation, 1, id);
}
