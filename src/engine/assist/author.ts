// Operations that are written for the user.
import { withEntry, withItem } from '../document/tree/edit.ts';
import { callOf, FN, isFunctionKey } from '../document/tree/functions.ts';
import { parseDocument } from '../document/parse/parse.ts';
import { fromPlain } from '../document/tree/plain.ts';
import { printDocument } from '../document/print/print.ts';
import {
  child,
  entriesOf,
  mapNode,
  nodeAt,
  nodesAlong,
  stringNode,
  type MapNode,
  type Node,
  type Path,
  type SourceFile,
} from '../document/tree/tree.ts';
import { operationsByName } from '../patch/write/by-name.ts';
import { diffTrees } from '../patch/write/diff.ts';
import { selectPath } from '../patch/write/select-path.ts';
import { operationNode } from '../patch/write/write.ts';
import { noValueNode } from '../resolve/context.ts';
import { resourcesOf, typeNameOf } from '../resource-types/resources.ts';

export const changeOperation = (root: Node, path: Path, value: Node | undefined): MapNode =>
  operationNode({ op: 'set', path: selectPath(root, path) }, value);

/** An `If` keeps its three arguments, so a branch is emptied instead. */
export const removeOperation = (root: Node, path: Path): MapNode =>
  path.at(-2) === FN.If
    ? changeOperation(root, path, noValueNode())
    : operationNode({ op: 'unset', path: selectPath(root, path) });

/** For a value that was edited as a whole. Only what differs is written, so that the rest stays the template's. */
export function editOperations(root: Node, path: Path, value: Node): MapNode[] {
  const present = nodeAt(root, path);
  const isPatchedWhole = present?.steps?.some(({ kind }) => kind === 'patch');
  const edits = present && !isPatchedWhole ? diffTrees(present, value, path) : undefined;
  return edits?.every((edit) => edit.path.length > path.length)
    ? operationsByName(root, edits)
    : [changeOperation(root, path, value)];
}

/** The map or list to which something is added when the user points at `path`. A function's arguments are neither. */
export function containerPath(root: Node, path: Path): Path {
  const depth = nodesAlong(root, path).findLastIndex(
    (node, at) => node.kind !== 'scalar' && !callOf(node) && !isFunctionKey(path[at - 1]),
  );
  return path.slice(0, Math.max(0, depth));
}

/** Nothing where the key exists: adding must not overwrite. */
export function addOperation(root: Node, container: Path, key: string, value: Node): MapNode | undefined {
  const node = nodeAt(root, container);
  if (node?.kind === 'list') return operationNode({ op: 'append', path: selectPath(root, container) }, value);
  return child(node, key) ? undefined : changeOperation(root, [...container, key], value);
}

/** An operation that changes nothing until properties are written into its value. */
export function starterOperation(root: Node, id: string): MapNode {
  const type = typeNameOf(resourcesOf(root).get(id)).replaceAll(/\s/g, ' ');
  const value: Node = { ...mapNode([]), comments: { above: [], beside: `# the properties of this ${type} to change` } };
  return mapNode([...operationNode({ op: 'merge', target: { id }, path: 'Properties' }).entries, ['value', value]]);
}

/** The operation for the nested template at `file`, or for the root without one. */
export function forFile(operation: Node, file: string | undefined): Node {
  const entries = [...entriesOf(operation)];
  return file === undefined ? operation : mapNode(entries.toSpliced(1, 0, ['file', stringNode(file)]));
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
