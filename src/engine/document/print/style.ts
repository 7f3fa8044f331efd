import type { Document } from '../parse/parse.ts';
import { childrenOf, type Node } from '../tree/tree.ts';

/** How a document lays out its text, so that new text can do the same. */
export interface Style {
  readonly eol: string;
  /** Columns from a key to the keys of its map. */
  readonly indent: number;
  /** Columns from a key to the dashes of its list: 0 in an indentless list. */
  readonly listIndent: number;
  /** One level of JSON indentation; empty in JSON on one line. */
  readonly jsonIndent: string;
  /** What follows a colon or a comma in JSON on one line. */
  readonly jsonSpace: string;
}

export const DEFAULT_STYLE: Style = { eol: '\n', indent: 2, listIndent: 2, jsonIndent: '  ', jsonSpace: ' ' };

/** The indentation of the first block collection of a kind that stands under a key. */
export function indentOf(node: Node, kind: Node['kind'], budget = { nodes: 2000 }): number | undefined {
  for (const [step, value] of childrenOf(node)) {
    if (budget.nodes-- <= 0) return undefined;
    if (value.kind === 'scalar') continue;
    const { source } = value;
    if (
      typeof step === 'string' &&
      !node.source?.fragment.json &&
      source?.notation === 'block' &&
      value.kind === kind
    ) {
      if (node.source?.notation === 'block') return source.column - source.parentColumn;
    }
    const inner = indentOf(value, kind, budget);
    if (inner !== undefined) return inner;
  }
  return undefined;
}

const styles = new Map<string, Style>();

/** Equal styles are the same object, which lets printed text be remembered across versions of a file. */
export function styleOf({ file: { text }, root, format }: Document): Style {
  const eol = text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
  const indent = (root && indentOf(root, 'map')) ?? 2;
  const head = text.slice(0, 2000).trim();
  const style: Style =
    format === 'yaml'
      ? { ...DEFAULT_STYLE, eol, indent, listIndent: (root && indentOf(root, 'list')) ?? indent }
      : {
          ...DEFAULT_STYLE,
          eol,
          jsonIndent: /\n([ \t]+)\S/.exec(head)?.[1] ?? '',
          jsonSpace: /":\S/.test(head) && !/": /.test(head) ? '' : ' ',
        };
  const key = JSON.stringify(style);
  if (!styles.has(key)) styles.set(key, style);
  return styles.get(key) ?? style;
}
