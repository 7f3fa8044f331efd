// A block scalar on a file's last line, with no line break after it, has none in its value. Wherever more text
// follows it, its header has to say so with a "-".
import { joined, type Pieces } from '../../base/pieces.ts';
import { sourceText, type Node, type Source } from '../tree/tree.ts';

/** The header's "|" or ">", after any tag, anchor and comment, with its indicators. */
const HEADER = /^((?:[!&]\S*\s+|#.*\s+)*[|>])(\d?)[-+]?/;

/** The scalar with which the node's own text ends, if it is such a one. */
function openEndOf(node: Node): Source | undefined {
  const { source } = node;
  if (!source || source.end !== source.fragment.text.length) return undefined;
  if (source.notation === 'block-scalar') return source;
  const [argument] = source.notation === 'short-call' && node.kind === 'map' ? node.entries.values() : [];
  const last = source.notation === 'block' ? source.slots.at(-1)?.value : argument;
  return last && openEndOf(last);
}

const closedText = (open: Source): string => sourceText(open).replace(HEADER, '$1$2-');

/** `text`, which ends with the node's own text, made safe to be followed by more. */
export function withClosedEnd(text: string, node: Node): string {
  const open = openEndOf(node);
  return open ? text.slice(0, open.start - open.end) + closedText(open) : text;
}

/** A document that still ends with the scalar that `original` ended with keeps its header. */
export function withEndAsWritten(pieces: Pieces, original: Node | undefined, last: Node): Pieces {
  const open = original && openEndOf(original);
  if (!open || open !== last.source) return pieces;
  const text = joined(pieces);
  return text.endsWith(closedText(open)) ? text.slice(0, -closedText(open).length) + sourceText(open) : text;
}
