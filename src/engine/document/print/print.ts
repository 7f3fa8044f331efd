import { concatenated, joined, type Pieces } from '../../base/pieces.ts';
import { remembered } from '../../base/remembered.ts';
import { expandBrokenAliases } from '../tree/anchors.ts';
import type { Document } from '../parse/parse.ts';
import { withEndAsWritten } from './open-end.ts';
import { joinLead, lastLeaf, safeGap, withLead } from './print-block.ts';
import { JsonWriter } from './print-json.ts';
import { YamlWriter } from './print-yaml.ts';
import { DEFAULT_STYLE, styleOf, type Style } from './style.ts';
import type { Node } from '../tree/tree.ts';

export type Format = Document['format'];

/** Writers remember the text of edited nodes, so they live as long as their style. */
const writersFor = remembered((style: Style) => ({ yaml: new YamlWriter(style), json: new JsonWriter(style) }));

const styleIn = remembered(styleOf);

/** A tree as a document of its own. */
export function printTree(root: Node, format: Format = 'yaml', style = DEFAULT_STYLE): string {
  const { yaml, json } = writersFor(style);
  return (format === 'json' ? json.fresh(root, '') : yaml.root(root)) + style.eol;
}

/** A value on one line, for messages and hovers. */
export const printInline = (node: Node): string => writersFor(DEFAULT_STYLE).yaml.fresh(node);

/** `root`, a changed version of the document's tree, with the text of all that did not change. */
export const printDocument = (document: Document, root: Node, format?: Format): string =>
  joined(printInPieces(document, root, format));

export function printInPieces(document: Document, root: Node, format: Format = document.format): Pieces {
  if (root === document.root && format === document.format) return document.file.text;
  return printChanged(root, document, format);
}

/** A value changes only the resolved tree, and the patched one then gives the very same text again. */
const printChanged = remembered((root: Node, document: Document, format: Format): Pieces => {
  const { text } = document.file;
  const original = document.root;
  const style = styleIn(document);
  const frame = original?.source;
  if (format !== document.format || !frame) return printTree(root, format, style);

  const { yaml, json } = writersFor(style);
  const [before, after] = [text.slice(0, frame.start), text.slice(frame.end)];
  if (format === 'json')
    return concatenated(before, (root.source === frame && json.own(root)) || json.fresh(root, ''), after);

  const tree = document.usesAliases ? expandBrokenAliases(root) : root;
  const own = tree.source === frame ? yaml.own(tree) : undefined;
  const tail = safeGap(after, original, tree, 0);
  // A block scalar's last line break is part of its value.
  const ending = tail === '' && safeGap('\n ', original, tree, 0) !== '\n ' ? style.eol : tail;
  if (own !== undefined) {
    const whole = concatenated(withLead(before, own, true), ending);
    return after === '' ? withEndAsWritten(whole, original, lastLeaf(tree)) : whole;
  }
  const lead = before.replace(
    /(^|\n)( *)$|([^\n])$/,
    (_, lineStart?: string, _indent?: string, last?: string) => lineStart ?? `${last?.trim()}${style.eol}`,
  );
  return joinLead(lead, yaml.root(tree), true) + ending.replace(/^[ \t]+#/, `${style.eol}#`);
});
