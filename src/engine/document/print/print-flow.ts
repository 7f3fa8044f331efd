// Splices an edited `[…]` or `{…}`, in YAML or JSON.
import { Splice, type Pieces } from '../../base/pieces.ts';
import { arrange, belongsIn } from '../tree/arrange.ts';
import type { Collection, Node, Slot, Source } from '../tree/tree.ts';

export interface FlowWriter {
  /** The node's own text, spliced if need be; nothing if it has to be written anew. */
  own(node: Node): Pieces | undefined;
  /** `indent` is that of the line the value stands on, where it has a line to itself. */
  fresh(node: Node, indent: string | undefined): string;
  key(key: string): string;
  readonly space: string;
}

const lineBreakOf = (gap: string): string | undefined => /\r?\n[ \t]*$/.exec(gap.slice(-500))?.[0];
const indentOf = (gap: string): string | undefined => lineBreakOf(gap)?.replace(/^\r?\n/, '');

function writeSlot(result: Splice, slot: Slot, value: Node, gap: string, writer: FlowWriter): void {
  if (value === slot.value) return result.copy(slot.start, slot.end);
  const own = belongsIn(slot, value) ? writer.own(value) : undefined;
  if (own === undefined && slot.indicatorEnd === undefined) result.add(writer.key(slot.key ?? ''));
  else result.copy(slot.start, slot.valueStart);
  const needsSpace =
    slot.key !== undefined && slot.valueStart === slot.indicatorEnd && !slot.value.source?.fragment.json;
  result.add(own ?? (needsSpace ? ' ' : '') + writer.fresh(value, indentOf(gap)));
}

export function spliceFlow(node: Collection, source: Source, writer: FlowWriter): Pieces | undefined {
  const { slots, fragment } = source;
  const { text } = fragment;
  const [first, second] = slots;
  const last = slots.at(-1);
  const placements = arrange(node).filter((placement) => placement.value);
  if (!first || !last || placements.length === 0) return undefined;

  const opening = text.slice(source.start, first.start);
  let closing = text.slice(last.end, source.end);
  const sample = second ? text.slice(first.end, second.start) : opening;
  const lead = lineBreakOf(sample) ?? (second ? (sample.endsWith(' ') ? ' ' : '') : writer.space);

  const result = new Splice(text);
  result.copy(source.start, first.start);
  placements.forEach(({ slot, index, key, value }, position) => {
    if (!value) return;
    const before = slot && slots[index - 1];
    let gap = position === 0 ? opening : slot && before ? text.slice(before.end, slot.start) : `,${lead}`;
    const comment = placements[position - 1]?.slot === last && /^(?: *,)?( +#[^\r\n]*)/.exec(closing);
    if (comment && lineBreakOf(lead)) {
      // The comment beside the last item stays with it.
      gap = `,${comment[1]}${lead}`;
      closing = closing.replace(comment[1] ?? '', '');
    }
    if (position > 0 && slot && before && !comment) result.copy(before.end, slot.start);
    else if (position > 0) result.add(gap);
    if (slot) writeSlot(result, slot, value, gap, writer);
    else result.add((key === undefined ? '' : writer.key(key)) + writer.fresh(value, indentOf(gap)));
  });
  result.add(closing);
  return result.done();
}
