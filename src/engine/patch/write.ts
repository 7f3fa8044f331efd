// Writes operations as the text of a patch file.
import { withoutAnchors } from '../document/anchors.ts';
import { withInserted, withItem } from '../document/edit.ts';
import { parseDocument } from '../document/parse.ts';
import { fromPlain, sameValue, type JsonObject } from '../document/plain.ts';
import { tagsAsKeys } from '../document/print-json.ts';
import { printDocument, printTree } from '../document/print.ts';
import { child, entriesOf, listNode, mapNode, type MapNode, type Node, type SourceFile } from '../document/tree.ts';
import type { Edit } from './change.ts';
import { formatPointer } from './path.ts';

export function operationNode(keys: JsonObject, value?: Node): MapNode {
  const entries = [...entriesOf(fromPlain(keys))];
  return mapNode(value ? [...entries, ['value', { ...withoutAnchors(value), comments: undefined }]] : entries);
}

export const editNode = ({ op, path, value }: Edit): MapNode => operationNode({ op, path: formatPointer(path) }, value);

export const printOperations = (operations: readonly Node[]): string => printTree(listNode(operations));

const isSamePlace = (a: Node, b: Node): boolean =>
  ['path', 'file', 'target', 'when', 'enabled'].every((key) => sameValue(child(a, key), child(b, key)));
const overwrites = (node: Node): boolean => ['set', 'unset'].some((op) => sameValue(child(node, 'op'), fromPlain(op)));

/**
 * The patch file with operations added at its end, in the file's own format; nothing if the file is broken.
 * With `update`, a `set` or `unset` takes the place of the last one for the same path.
 */
export function withOperations(file: SourceFile, operations: readonly Node[], update = false): string | undefined {
  const document = parseDocument(file);
  const { root, format, findings } = document;
  if (!root) {
    const lead = file.text === '' || file.text.endsWith('\n') ? file.text : `${file.text}\n`;
    return findings.length > 0 ? undefined : lead + printOperations(operations);
  }
  if (root.kind !== 'list') return undefined;
  if (root.items.length === 0 && !file.name.endsWith('.json'))
    return file.text.replace(/\[\s*\]\s*$/, '') + printOperations(operations);
  const list = operations.reduce<typeof root>((current, given) => {
    const operation = format === 'json' ? tagsAsKeys(given) : given;
    const at = update ? current.items.findLastIndex((item) => overwrites(item) && isSamePlace(item, operation)) : -1;
    return at < 0 ? withInserted(current, current.items.length, operation) : withItem(current, at, operation);
  }, root);
  return printDocument(document, list);
}
