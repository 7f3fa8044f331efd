import { diffArrays } from 'diff';

/** Replaces `remove` lines of the old text, from the zero-based `line` on. Lines carry no line break. */
export interface LineEdit {
  readonly line: number;
  readonly remove: number;
  readonly insert: readonly string[];
}

/** Past this many changed lines, finding the fewest costs more than sending them all. */
const MAX_EDIT_LENGTH = 400;
const STRIDES = [16_384, 256, 1];

function commonPrefix(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let at = 0;
  for (const stride of STRIDES)
    while (at + stride <= most && a.slice(at, at + stride) === b.slice(at, at + stride)) at += stride;
  return at;
}

function commonSuffix(a: string, b: string, most: number): number {
  const piece = (text: string, back: number, size: number): string =>
    text.slice(text.length - back - size, text.length - back);
  let back = 0;
  for (const stride of STRIDES)
    while (back + stride <= most && piece(a, back, stride) === piece(b, back, stride)) back += stride;
  return back;
}

function linesBefore(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export const splitLines = (text: string): string[] => text.split(text.includes('\r') ? /\r?\n/ : '\n');

function inPlace(before: string[], after: string[], first: number): LineEdit[] {
  const edits: LineEdit[] = [];
  for (let at = 0; at < after.length; at++) {
    const start = at;
    while (at < after.length && before[at] !== after[at]) at++;
    if (at > start) edits.push({ line: first + start, remove: at - start, insert: after.slice(start, at) });
  }
  return edits;
}

function aligned(before: string[], after: string[], first: number): LineEdit[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return [{ line: first, remove: before.length, insert: after }];
  const edits: LineEdit[] = [];
  let line = first;
  for (const { added, removed, value } of parts) {
    const last = edits.at(-1);
    if (added || removed) {
      const open = last && last.line + last.remove === line ? edits.pop() : undefined;
      edits.push({
        line: open?.line ?? line,
        remove: (open?.remove ?? 0) + (removed ? value.length : 0),
        insert: added ? value : (open?.insert ?? []),
      });
    }
    if (!added) line += value.length;
  }
  return edits;
}

/** The edits that turn one text into the other, top to bottom and never touching each other. */
export function lineEdits(before: string, after: string): LineEdit[] {
  if (before === after) return [];
  const prefix = commonPrefix(before, after);
  const start = prefix === 0 ? 0 : before.lastIndexOf('\n', prefix - 1) + 1;
  const suffix = commonSuffix(before, after, Math.min(before.length, after.length) - start);
  const lineBreak = before.indexOf('\n', before.length - suffix);
  const tail = lineBreak < 0 ? 0 : before.length - lineBreak;
  const middle = (text: string): string[] => splitLines(text.slice(start, text.length - tail).replace(/\r$/, ''));
  const [oldLines, newLines] = [middle(before), middle(after)];
  const first = linesBefore(before, start);
  if (oldLines.length !== newLines.length) return aligned(oldLines, newLines, first);
  const edits = inPlace(oldLines, newLines, first);
  // A long run is more likely a block that moved by some lines than one that changed.
  return edits.some(({ remove }) => remove > 8) ? aligned(oldLines, newLines, first) : edits;
}
