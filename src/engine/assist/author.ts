// Operations that are written for the user.
import { hitsAt } from '../document/cursor.ts';
import { withEntry, withItem } from '../document/edit.ts';
import { callOf, FN } from '../document/functions.ts';
import { parseDocument } from '../document/parse.ts';
import { fromPlain } from '../document/plain.ts';
import { printDocument } from '../document/print.ts';
import {
  child,
  childrenOf,
  mapNode,
  nodeAt,
  nodesAlong,
  type Node,
  type Path,
  type SourceFile,
} from '../document/tree.ts';
import { selectPath } from '../patch/select-path.ts';
import { operationNode } from '../patch/write.ts';
import { resourcesOf, typeNameOf } from '../resource-types/resources.ts';
import type { Shown } from './explain.ts';

function pathToSource(node: Node | undefined, source: Node['source']): Path | undefined {
  if (!node || node.source === source) return node && [];
  for (const [step, inner] of childrenOf(node)) {
    const rest = pathToSource(inner, source);
    if (rest) return [step, ...rest];
  }
  return undefined;
}

/**
 * The path in the patched template of what is at an offset of a result. In Resolved, branches and items have
 * gone, so the node is found again by its source. A path ends at any call but an If.
 */
export function pointedPath({ document, root }: Shown, patched: Node, offset: number): Path {
  const shownPath = hitsAt(document, offset).at(-1)?.path ?? [];
  const entry = shownPath.slice(0, 2);
  let path = shownPath;
  if (root !== patched) {
    const nodes = nodesAlong(root, shownPath);
    const depth = nodes.findLastIndex(({ source }) => source && pathToSource(nodeAt(patched, entry), source));
    const found = depth < 2 ? undefined : pathToSource(nodeAt(patched, entry), nodes[depth]?.source);
    // A value from a mapping has its source there, so its own key is added to its parent's path.
    path = found
      ? [...entry, ...found, ...shownPath.slice(depth).filter((step, at) => at === 0 && typeof step === 'string')]
      : entry;
  }
  const along = nodesAlong(patched, path);
  const call = along.findIndex(
    (node, depth) => callOf(node) && !(callOf(node)?.name === FN.If && Number(path[depth + 1]) > 0),
  );
  return path.slice(0, call < 0 ? along.length - 1 : call);
}

export const changeOperation = (root: Node, path: Path, value: Node | undefined): Node =>
  operationNode({ op: 'set', path: selectPath(root, path) }, value);

export const removeOperation = (root: Node, path: Path): Node =>
  operationNode({ op: 'unset', path: selectPath(root, path) });

/** The map or list to which something is added when the user points at `path`. */
export function containerPath(root: Node, path: Path): Path {
  const depth = nodesAlong(root, path).findLastIndex(
    (node, at) => node.kind !== 'scalar' && !callOf(node) && path[at - 1] !== FN.If,
  );
  return path.slice(0, Math.max(0, depth));
}

export const addOperation = (root: Node, container: Path, key: string, value: Node): Node =>
  nodeAt(root, container)?.kind === 'list'
    ? operationNode({ op: 'append', path: selectPath(root, container) }, value)
    : changeOperation(root, [...container, key], value);

/** An operation that changes nothing until properties are written into its value. */
export function starterOperation(root: Node, id: string): Node {
  const type = typeNameOf(resourcesOf(root).get(id)).replaceAll(/\s/g, ' ');
  const value: Node = { ...mapNode([]), comments: { above: [], beside: `# the properties of this ${type} to change` } };
  return mapNode([...operationNode({ op: 'merge', target: { id }, path: 'Properties' }).entries, ['value', value]]);
}

export function withOperationSwitched(file: SourceFile, index: number, enabled: boolean): string | undefined {
  const document = parseDocument(file);
  const item = child(document.root, index);
  if (document.root?.kind !== 'list' || item?.kind !== 'map') return undefined;
  return printDocument(
    document,
    withItem(document.root, index, withEntry(item, 'enabled', enabled ? undefined : fromPlain(false))),
  );
}
