// The package's index would bring all of its code into the script that the first form waits for.
import { diffArrays } from 'diff/lib/diff/array.js';
import { commonPrefix, commonSuffix } from './common-ends.ts';
import { lineStartAt } from './text.ts';

/** Replaces `remove` lines of the old text, from the zero-based `line` on. Lines carry no line break. */
export interface LineEdit {
  readonly line: number;
  readonly remove: number;
  readonly insert: readonly string[];
}

/** Past this many changed lines, finding the fewest costs more than sending them all. */
const MAX_EDIT_LENGTH = 400;

export function linesBefore(text: string, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export const splitLines = (text: string): string[] => text.split(text.includes('\r') ? /\r?\n/ : '\n');

/** A longer run of changed lines is more likely a block that moved by some lines than one that changed. */
const LONGEST_RUN = 8;

/** The edits where every line stays in its place. What lies between them is passed over in strides, and never split. */
function inPlace(before: string, after: string): LineEdit[] | undefined {
  const edits: { line: number; remove: number; insert: string[] }[] = [];
  let [old, next, line] = [before, after, 0];
  while (old !== next) {
    const start = lineStartAt(old, commonPrefix(old, next));
    const [oldEnd, nextEnd] = [old.indexOf('\n', start), next.indexOf('\n', start)];
    if (oldEnd < 0 || nextEnd < 0) return undefined;
    line += linesBefore(old, start);
    const last = edits.at(-1);
    const edit = last && last.line + last.remove === line ? last : { line, remove: 0, insert: [] };
    if (edit !== last) edits.push(edit);
    edit.insert.push(next.slice(start, nextEnd).replace(/\r$/, ''));
    if (++edit.remove > LONGEST_RUN) return undefined;
    [old, next, line] = [old.slice(oldEnd + 1), next.slice(nextEnd + 1), line + 1];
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
  const unmoved = inPlace(before, after);
  if (unmoved) return unmoved;
  const start = lineStartAt(before, commonPrefix(before, after));
  const suffix = commonSuffix(before, after, start);
  const lineBreak = before.indexOf('\n', before.length - suffix);
  const tail = lineBreak < 0 ? 0 : before.length - lineBreak;
  const middle = (text: string): string[] => splitLines(text.slice(start, text.length - tail).replace(/\r$/, ''));
  return aligned(middle(before), middle(after), linesBefore(before, start));
}
