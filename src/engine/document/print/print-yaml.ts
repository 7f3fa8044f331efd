import { joined, type Pieces } from '../../base/pieces.ts';
import { TAG_BY_FUNCTION } from '../tree/functions.ts';
import { withClosedEnd } from './open-end.ts';
import { blockHead, joinLead, spliceBlock, type BlockWriter } from './print-block.ts';
import { spliceFlow, type FlowWriter } from './print-flow.ts';
import { fitsLiteralBlock, yamlString } from '../tree/scalars.ts';
import type { Style } from './style.ts';
import { sourceText, type Collection, type MapNode, type Node, type ScalarNode, type Source } from '../tree/tree.ts';

const pad = (columns: number): string => ' '.repeat(Math.max(0, columns));

/** The tag and argument of a call that can be written in short form: a node takes only one tag. */
function shortCall(node: Node): { tag: string; argument: Node } | undefined {
  if (node.kind !== 'map' || !node.short || node.entries.size !== 1 || node.tag) return undefined;
  for (const [name, argument] of node.entries) {
    const tag = TAG_BY_FUNCTION.get(name);
    const isBare = !argument.tag && !argument.anchor && !argument.alias && !shortCall(argument);
    if (tag && isBare && (argument.kind !== 'scalar' || argument.type === 'string')) return { tag, argument };
  }
  return undefined;
}

const propsOf = (node: Node, tag = node.tag): string =>
  (node.anchor ? ` &${node.anchor}` : '') + (tag ? ` ${tag}` : '');

const scalarInline = (node: ScalarNode, inFlow: boolean): string =>
  node.type === 'string' ? yamlString(node.text, inFlow) : node.text || 'null';

export class YamlWriter implements BlockWriter, FlowWriter {
  readonly space = ' ';
  readonly eol: string;
  private readonly style: Style;
  private readonly spliced = new WeakMap<Node, Pieces | undefined>();

  constructor(style: Style) {
    this.style = style;
    this.eol = style.eol;
  }

  key(key: string): string {
    return `${yamlString(key, true)}: `;
  }

  own(node: Node): Pieces | undefined {
    const { source, edit } = node;
    if (!source || source.fragment.json || edit === 'rewrite') return undefined;
    if (!edit || node.kind === 'scalar') return withClosedEnd(sourceText(source), node);
    const known = this.spliced.get(node);
    if (known !== undefined || this.spliced.has(node)) return known;
    const text = this.splice(node, source);
    this.spliced.set(node, text);
    return text;
  }

  private ownText(node: Node): string | undefined {
    const own = this.own(node);
    return own && joined(own);
  }

  private splice(node: Collection, source: Source): Pieces | undefined {
    if (source.notation === 'block') return spliceBlock(node, source, this);
    if (source.notation === 'flow') return spliceFlow(node, source, this);
    return source.notation === 'short-call' && node.kind === 'map' ? this.spliceCall(node, source) : undefined;
  }

  private spliceCall(node: MapNode, source: Source): string | undefined {
    const call = shortCall(node);
    const inner = call?.argument.source;
    const isOriginal = inner?.fragment === source.fragment && inner.start > source.start && inner.end === source.end;
    if (!call || !inner || !isOriginal) return undefined;
    const before = source.fragment.text.slice(source.start, inner.start);
    const isDirect = before.replaceAll(/&\S+|#.*/g, '').trim() === call.tag;
    const argument = isDirect ? this.ownText(call.argument) : undefined;
    return argument === undefined ? undefined : joinLead(before, argument);
  }

  /** A value inside `[…]` or `{…}`. */
  fresh(node: Node): string {
    if (node.alias) return `*${node.alias.name}`;
    const notation = node.source?.notation;
    const own = notation === 'flow' || notation === 'quoted' ? this.ownText(node) : undefined;
    if (own !== undefined && !own.includes('\n')) return own;
    const call = shortCall(node);
    return `${propsOf(node, call?.tag)} ${call ? this.fresh(call.argument) : this.flowBody(node)}`.slice(1);
  }

  private flowBody(node: Node): string {
    if (node.kind === 'scalar') return scalarInline(node, true);
    if (node.kind === 'list') return `[${node.items.map((item) => this.fresh(item)).join(', ')}]`;
    return `{${Array.from(node.entries, ([key, value]) => this.key(key) + this.fresh(value)).join(', ')}}`;
  }

  attach(node: Node, column: number, afterDash: boolean): string {
    const text = this.attachBare(node, column, afterDash ? 'dash' : 'key');
    const { above = [], beside = '' } = node.comments ?? {};
    if (!text.includes('\n')) return beside && (node.kind === 'scalar' || !afterDash) ? `${text} ${beside}` : text;
    const lead = /^\r?\n */.exec(text)?.[0];
    return lead ? (beside && ` ${beside}`) + above.map((comment) => lead + comment).join('') + text : text;
  }

  private attachBare(node: Node, column: number, after: After): string {
    if (node.alias) return ` *${node.alias.name}`;
    const { source } = node;
    // The lines of a scalar that is a whole document count their indentation from another column.
    const isBound = source?.notation === 'pair' || (source?.notation === 'block-scalar' && source.parentColumn < 0);
    const own = isBound ? undefined : this.ownText(node);
    if (own && source) return this.moved(node, own, source, column, after);
    const call = shortCall(node);
    const props = propsOf(node, call?.tag);
    const next = props && after === 'dash' ? 'tagged-dash' : after;
    return props + (call ? this.attachBare(call.argument, column, next) : this.body(node, column, next));
  }

  /** Text written for another place, shifted to this one. */
  private moved(node: Node, own: string, source: Source, column: number, after: After): string {
    if (source.notation === 'block' && source.start === source.slots[0]?.start) {
      const target = this.childColumn(node, column, after);
      return joinLead(after === 'dash' ? ' ' : this.eol + pad(target), this.shift(own, target - source.column));
    }
    const content = shortCall(node)?.argument.source ?? source;
    const isIndentless = content.notation === 'block' && content.column === source.parentColumn;
    const shifted = this.shift(own, column - source.parentColumn + (isIndentless && after !== 'key' ? 2 : 0));
    const isBlock = content.notation === 'block' || content.notation === 'block-scalar';
    return ` ${isBlock ? shifted : this.indentedPast(column, shifted, content.notation === 'flow')}`;
  }

  /** Brackets let a line go on at any column. Out of them, one that is not indented would end the value. */
  private indentedPast(column: number, text: string, isFlow: boolean): string {
    return text.replaceAll(/\n( *)(?=([^ \r\n]))/g, (lineStart, indent: string, next: string) =>
      indent.length > column || (isFlow && indent.length === column && ']}'.includes(next))
        ? lineStart
        : `\n${pad(column + this.style.indent)}`,
    );
  }

  private shift(text: string, by: number): string {
    return text.replaceAll(/\r?\n( *)(?=([^\r\n]?))/g, (_, indent: string, next: string) =>
      indent === '' && next === '' ? this.eol : this.eol + pad(indent.length + by),
    );
  }

  private childColumn(node: Node, column: number, after: After): number {
    if (after !== 'key') return column + 2;
    return column + (node.kind === 'list' ? this.style.listIndent : this.style.indent);
  }

  private body(node: Node, column: number, after: After): string {
    const inner = this.childColumn(node, column, after);
    if (node.kind === 'scalar') {
      if (node.type !== 'string' || !fitsLiteralBlock(node.text)) return ` ${scalarInline(node, false)}`;
      const lines = node.text.replace(/\n$/, '');
      return (lines === node.text ? ' |-' : ' |') + this.shift(`\n${lines}`, inner);
    }
    const lines = this.lines(node, inner);
    if (lines === '') return node.kind === 'list' ? ' []' : ' {}';
    return (after === 'dash' ? ' ' : this.eol + pad(inner)) + lines;
  }

  private lines(node: Collection, column: number): string {
    const entries =
      node.kind === 'list'
        ? node.items.map((item) => `-${this.attach(item, column, true)}`)
        : Array.from(node.entries, ([key, value]) => blockHead(key) + this.attach(value, column, false));
    return entries.join(this.eol + pad(column));
  }

  /** A whole document. */
  root(node: Node): string {
    const own =
      node.source?.notation === 'block' && node.source.start === node.source.slots[0]?.start
        ? this.ownText(node)
        : undefined;
    if (own !== undefined) return this.shift(own, -(node.source?.column ?? 0));
    if (node.kind === 'scalar' && !propsOf(node)) return scalarInline(node, false);
    const isBlock = node.kind !== 'scalar' && !propsOf(node) && !shortCall(node);
    return (isBlock && this.lines(node, 0)) || this.attachBare(node, 0, 'key').trimStart();
  }
}

/** What stands before a value. A collection can start on the line of a bare dash only. */
type After = 'key' | 'dash' | 'tagged-dash';
