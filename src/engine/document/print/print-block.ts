// Splices an edited block map or list: whole lines come and go, and every other line is copied.
import { concatenated, listed, Splice, type Pieces } from '../../base/pieces.ts';
import { arrange, belongsIn } from '../tree/arrange.ts';
import { withClosedEnd } from './open-end.ts';
import { yamlString } from '../tree/scalars.ts';
import { sourceText, type Collection, type Node, type Slot, type Source } from '../tree/tree.ts';

export interface BlockWriter {
  own(node: Node): Pieces | undefined;
  /** The text that follows a `key:` or a `-` standing at `column`. */
  attach(node: Node, column: number, afterDash: boolean): string;
  readonly eol: string;
}

const startsWithBreak = (text: string): boolean => text.startsWith('\n') || text.startsWith('\r\n');

/** A collection whose first entry was removed starts with a line break, and gives up the line it stood on. */
export function joinLead(before: string, text: string, atFileStart = false): string {
  if (!startsWithBreak(text)) return before + text;
  let end = before.length;
  while (before[end - 1] === ' ') end--;
  const onEmptyLine = before[end - 1] === '\n' || (end === 0 && atFileStart);
  return before.slice(0, end) + (onEmptyLine ? text.replace(/^\r?\n/, '') : text);
}

export function withLead(before: string, text: Pieces, atFileStart = false): Pieces {
  const [first = '', ...rest] = listed(text);
  const lineBreak = /^\r?\n/.exec(first)?.[0] ?? '';
  return concatenated(joinLead(before, lineBreak, atFileStart), first.slice(lineBreak.length), rest);
}

/** A map's values, if it still has just the keys of its source: the usual case, in which nothing needs arranging. */
function valuesInPlace(node: Collection): Node[] | undefined {
  const slots = node.source?.slots;
  if (node.kind !== 'map' || node.inherited || node.edit === 'rewrite' || slots?.length !== node.entries.size)
    return undefined;
  const values: Node[] = [];
  for (const [key, value] of node.entries) if (slots[values.push(value) - 1]?.key !== key) return undefined;
  return values;
}

export function lastLeaf(node: Node): Node {
  const isFlow =
    node.source?.notation === 'flow' &&
    node.source.slots.length > 0 &&
    node.edit !== 'rewrite' &&
    !node.source.fragment.json;
  if (node.kind === 'scalar' || node.alias || isFlow) return node;
  const last = valuesInPlace(node)?.at(-1) ?? arrange(node).findLast((placement) => placement.value)?.value;
  return last ? lastLeaf(last) : node;
}

/** Whether each line after the first has a comment that starts by `column`. */
function holdsOnlyComments(gap: string, column: number): boolean {
  for (let start = gap.indexOf('\n') + 1; start > 0;) {
    const [hash, next] = [gap.indexOf('#', start), gap.indexOf('\n', start) + 1];
    if (hash < 0 || hash > start + column || (next > 0 && hash >= next)) return false;
    start = next;
  }
  return true;
}

/**
 * Comments and blank lines that used to follow `was` now follow `now`. If that ends in a block scalar,
 * they could be taken for more of its text.
 */
export function safeGap(gap: string, was: Node, now: Node | undefined, column: number): string {
  if (!now || was === now || gap === '') return gap;
  if (holdsOnlyComments(gap, column)) return gap;
  const leaf = lastLeaf(now);
  if (leaf.kind !== 'scalar' || (leaf.source && !leaf.edit && leaf.source === lastLeaf(was).source)) return gap;
  const header =
    leaf.source?.notation === 'block-scalar' ? /[|>][-+\d]*/.exec(sourceText(leaf.source))?.[0] : undefined;
  if (header === undefined && !leaf.text.includes('\n')) return gap;
  const tidy = gap
    .replaceAll(/\n[ \t]+(?=\r?\n|$)/g, '\n')
    .replaceAll(/\n([ \t]+)#/g, (_, indent: string) => `\n${' '.repeat(Math.min(indent.length, column))}#`);
  return header?.includes('+') ? tidy.replaceAll(/\r?\n(?=\r?\n|$)/g, '') : tidy;
}

export const blockHead = (key: string | undefined): string => {
  if (key === undefined) return '-';
  return `${yamlString(key)}:`;
};

/** Text after a key or dash whose first line can take a comment. */
const OPEN_FIRST_LINE = /^(?: [!&]\S*)*(?: [|>][-+\d]*)?(?=\r?\n)/;

function replaced(source: Source, slot: Slot, value: Node, writer: BlockWriter): string {
  const { text } = source.fragment;
  const { indicatorEnd } = slot;
  const head = indicatorEnd === undefined ? blockHead(slot.key) : text.slice(slot.start, indicatorEnd);
  const between = text.slice(indicatorEnd ?? slot.valueStart, slot.valueStart);
  const after = text.slice(slot.valueEnd, slot.end);
  const comment = after.includes('#') ? after : (/^[ \t]+#[^\r\n]*/.exec(between)?.[0] ?? '');
  const attached = writer.attach(
    comment && value.comments ? { ...value, comments: { ...value.comments, beside: '' } } : value,
    source.column,
    slot.key === undefined,
  );

  if (!attached.includes('\n')) {
    const keepsPlace =
      between !== '' && slot.value.source?.notation !== 'block' && !(slot.key === undefined && between.includes('\n'));
    return keepsPlace ? head + between + attached.slice(1) + after : head + attached + comment;
  }
  const open = OPEN_FIRST_LINE.exec(attached)?.[0];
  if (open !== undefined) return head + open + comment + attached.slice(open.length);
  return (comment && `${comment.trim()}${writer.eol}${' '.repeat(source.column)}`) + head + attached;
}

function writeSlot(body: Splice, source: Source, slot: Slot, value: Node, writer: BlockWriter): void {
  const { text } = source.fragment;
  if (value === slot.value) {
    if (slot === source.slots.at(-1)) body.add(withClosedEnd(text.slice(slot.start, slot.end), value));
    else body.copy(slot.start, slot.end);
    return;
  }
  const own = belongsIn(slot, value) ? writer.own(value) : undefined;
  if (own === undefined) return body.add(replaced(source, slot, value, writer));
  if (startsWithBreak(typeof own === 'string' ? own : (own[0] ?? '')))
    body.add(withLead(text.slice(slot.start, slot.valueStart), own));
  else {
    body.copy(slot.start, slot.valueStart);
    body.add(own);
  }
  body.copy(slot.valueEnd, slot.end);
}

/** Where the line break before a slot begins. */
function breakBefore(text: string, before: Slot, slot: Slot): number {
  let at = slot.start - 1;
  while (at > before.end && text[at] !== '\n') at--;
  return at > before.end && text[at - 1] === '\r' ? at - 1 : at;
}

export function spliceBlock(node: Collection, source: Source, writer: BlockWriter): Pieces | undefined {
  const { slots, column } = source;
  const { text } = source.fragment;
  const body = new Splice(text);
  let previous: Node | undefined;

  function write(slot: Slot | undefined, index: number, key: string | undefined, value: Node | undefined): void {
    const before = slot && index > 0 ? slots[index - 1] : undefined;
    if (slot && before) {
      const cut = breakBefore(text, before, slot);
      const gap = cut > before.end && previous !== before.value ? text.slice(before.end, cut) : '';
      const safe = safeGap(gap, before.value, previous, column);
      if (safe === gap) body.copy(before.end, cut);
      else body.add(safe);
      // The first line's indentation was written by the parent.
      if (value && !(body.isEmpty && text.endsWith(`\n${' '.repeat(column)}`, slot.start))) body.copy(cut, slot.start);
    } else if (value && !body.isEmpty) body.add(writer.eol + ' '.repeat(column));
    if (!value) return;
    if (slot) writeSlot(body, source, slot, value, writer);
    else body.add(blockHead(key) + writer.attach(value, column, key === undefined));
    previous = value;
  }

  if (!slots[0]) return undefined;
  const inPlace = valuesInPlace(node);
  if (inPlace) for (let index = 0; index < slots.length; index++) write(slots[index], index, undefined, inPlace[index]);
  else for (const { slot, index, key, value } of arrange(node)) write(slot, index, key, value);
  if (!previous) return undefined;
  return source.start === slots[0].start
    ? body.done()
    : withLead(text.slice(source.start, slots[0].start), body.done());
}
