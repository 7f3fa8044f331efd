// The line edits from each version of a text in pieces to the next. Only the pieces that differ are searched.
import { lineEdits, linesBefore, splitLines, type LineEdit } from './line-edits.ts';
import { listed, type Pieces } from './pieces.ts';

type Pair = readonly [old: string, next: string];

/** For each piece, its line breaks, once they have been counted. */
type Counts = (number | undefined)[];

/** Without their first and last lines, if those agree. Then the lines' other parts, in other pieces, do not matter. */
function innerLines(old: string, next: string): Pair | undefined {
  const start = old.indexOf('\n') + 1;
  const [oldEnd, nextEnd] = [old.lastIndexOf('\n'), next.lastIndexOf('\n')];
  const endsAgree = old.slice(0, start) === next.slice(0, start) && old.slice(oldEnd) === next.slice(nextEnd);
  return endsAgree && Math.min(oldEnd, nextEnd) >= start
    ? [old.slice(start, oldEnd), next.slice(start, nextEnd)]
    : undefined;
}

/** The two lists are of one length. `counts` comes for the old one, and is left as it holds for the next. */
function editsBetween(old: readonly string[], next: readonly string[], counts: Counts): LineEdit[] {
  const edits: LineEdit[] = [];
  const countAt = (at: number): number => (counts[at] ??= linesBefore(old[at] ?? '', Infinity));
  let [line, counted] = [0, 0];

  function lineOf(piece: number): number {
    while (counted < piece) line += countAt(counted++);
    return line;
  }

  function wholeLines(from: number, to: number): Pair {
    const [previous = '', following = ''] = [old[from - 1], old[to]];
    const lead = previous.slice(previous.lastIndexOf('\n') + 1);
    const trail = following.slice(0, following.indexOf('\n'));
    return [lead + old.slice(from, to).join('') + trail, lead + next.slice(from, to).join('') + trail];
  }

  /** Edits must not touch each other, so only a piece that holds a whole line parts them. */
  const isBetween = (at: number): boolean => old[at] === next[at] && countAt(at) > 1;

  for (let from = 0, to = 0; from < old.length; from = ++to) {
    const differing: number[] = [];
    for (; to < old.length && !isBetween(to); to++) if (old[to] !== next[to]) differing.push(to);
    const [first, second] = differing;
    if (first === undefined) continue;
    const inner = second === undefined ? innerLines(old[first] ?? '', next[first] ?? '') : undefined;
    const top = inner ? lineOf(first) + 1 : lineOf(from);
    let growth = 0;
    for (const { line: at, remove, insert } of lineEdits(...(inner ?? wholeLines(from, to)))) {
      edits.push({ line: top + at, remove, insert });
      growth += insert.length - remove;
    }
    if (to < old.length) lineOf(to);
    for (const at of differing) {
      const count = counts[at];
      counts[at] = second === undefined && count !== undefined ? count + growth : undefined;
    }
  }
  return edits;
}

/** How many pieces two lists share at their start and at their end. One is left between them at least. */
function commonEnds(old: readonly string[], next: readonly string[]): [head: number, tail: number] {
  const most = Math.min(old.length, next.length) - 1;
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return [head, tail];
}

export class TextFollower {
  private pieces: readonly string[];
  private counts: Counts;

  constructor(text: Pieces) {
    this.pieces = listed(text);
    this.counts = this.pieces.map(() => undefined);
  }

  get lines(): string[] {
    return splitLines(this.pieces.join(''));
  }

  /** Top to bottom, and never touching each other. */
  editsTo(text: Pieces): LineEdit[] {
    const [old, next] = [this.pieces, listed(text)];
    this.pieces = next;
    if (old.length === next.length) return old === next ? [] : editsBetween(old, next, this.counts);
    const [head, tail] = commonEnds(old, next);
    const asOne = (pieces: readonly string[]): string[] =>
      pieces.toSpliced(head, pieces.length - head - tail, pieces.slice(head, pieces.length - tail).join(''));
    const counts = this.counts.toSpliced(head, old.length - head - tail, undefined);
    const edits = editsBetween(asOne(old), asOne(next), counts);
    const uncounted = next.slice(head, next.length - tail).map(() => undefined);
    this.counts = [...counts.slice(0, head), ...uncounted, ...counts.slice(head + 1)];
    return edits;
  }
}
