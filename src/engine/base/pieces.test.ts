import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../testing/generate.ts';
import { applyLineEdits } from './apply-line-edits.ts';
import { splitLines } from './line-edits.ts';
import { byteLength } from './pieces.ts';
import { TextFollower } from './text-follower.ts';

test.each(['\n', '\r\n'])('the edits lead from each version in pieces to the next, with %j', (eol) => {
  const piece = fc
    .array(fc.constantFrom('a', 'b', eol, eol), { minLength: 1, maxLength: 7 })
    .map((all) => all.join(''));
  const change = fc.record({ at: fc.nat(12), remove: fc.nat(1), insert: fc.array(piece, { maxLength: 2 }) });
  const swap = fc.record({ at: fc.nat(12), remove: fc.constant(1), insert: fc.tuple(piece) });
  const versions = fc.array(fc.array(fc.oneof(change, swap, swap), { maxLength: 3 }), { minLength: 5 });
  const property = fc.property(fc.array(piece, { minLength: 8, maxLength: 14 }), versions, (first, later) => {
    const follower = new TextFollower(first);
    let pieces = first;
    for (const changes of later) {
      const lines = splitLines(pieces.join(''));
      pieces = changes.reduce((all, { at, remove, insert }) => all.toSpliced(at, remove, ...insert), pieces);
      fc.pre(pieces.length > 0);
      const edits = follower.editsTo(pieces);
      expect(applyLineEdits(lines, edits)).toEqual(splitLines(pieces.join('')));
      expect(edits.filter(({ line }, at) => at > 0 && line <= edits[at - 1].line + edits[at - 1].remove)).toEqual([]);
    }
  });
  fc.assert(property, runs(400));
});

test('bytes are counted whole, wherever a character falls', () => {
  for (const lead of ['', 'a', 'é', '€a']) {
    const pieces = [lead + '😀'.repeat(20_000), '€'.repeat(40_000), 'plain'];
    expect(byteLength(pieces)).toBe(Buffer.byteLength(pieces.join('')));
  }
});
