import type { Pieces } from '../../base/pieces.ts';
import { mapChildren } from '../tree/edit.ts';
import { FN, getAttList } from '../tree/functions.ts';
import { customTag } from '../tree/plain.ts';
import { spliceFlow, type FlowWriter } from './print-flow.ts';
import { jsonScalar, quote } from '../tree/scalars.ts';
import type { Style } from './style.ts';
import { mapNode, sourceText, type Node } from '../tree/tree.ts';

export class JsonWriter implements FlowWriter {
  readonly space: string;
  private readonly style: Style;
  private readonly spliced = new WeakMap<Node, Pieces | undefined>();

  constructor(style: Style) {
    this.style = style;
    this.space = style.jsonSpace;
  }

  key(key: string): string {
    return `${quote(key)}:${this.space}`;
  }

  own(node: Node): Pieces | undefined {
    const { source, edit } = node;
    if (!source?.fragment.json || edit === 'rewrite') return undefined;
    if (!edit || node.kind === 'scalar') return sourceText(source);
    if (!this.spliced.has(node)) this.spliced.set(node, spliceFlow(node, source, this));
    return this.spliced.get(node);
  }

  fresh(node: Node, indent: string | undefined): string {
    if (node.kind === 'scalar') return jsonScalar(node);
    const { eol, jsonIndent } = this.style;
    const inner = indent === undefined || !jsonIndent ? undefined : indent + jsonIndent;
    const parts =
      node.kind === 'list'
        ? node.items.map((item) => this.fresh(item, inner))
        : Array.from(node.entries, ([key, value]) => {
            const isShortGetAtt = node.short && key === FN.GetAtt;
            return this.key(key) + this.fresh(isShortGetAtt ? getAttList(value) : value, inner);
          });
    const [open, close] = node.kind === 'list' ? ['[', ']'] : ['{', '}'];
    if (inner === undefined || parts.length === 0) return open + parts.join(`,${this.space}`) + close;
    return `${open}${eol}${inner}${parts.join(`,${eol}${inner}`)}${eol}${indent}${close}`;
  }
}

/** JSON has no tags, so `!Tag x` becomes `{"Tag": x}`: the long form of tools that define their own, such as rain. */
export function tagsAsKeys(node: Node): Node {
  const inner = mapChildren(node, tagsAsKeys);
  const tag = customTag(node);
  return tag ? mapNode([[tag.slice(1), { ...inner, tag: undefined, edit: 'rewrite' }]]) : inner;
}
