import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deltaOf, withDelta, withText } from './delta.ts';

test('a text arrives as it was typed, whichever of its versions are sent', () => {
  const key = fc.record({ at: fc.nat(), removed: fc.nat(2), text: fc.string({ maxLength: 2 }), isSent: fc.boolean() });
  const property = fc.property(fc.array(key), (keys) => {
    let file = { name: 'a', text: 'abc\n'.repeat(100) };
    let [sent, arrived] = [file, file];
    for (const { at, removed, text, isSent } of keys) {
      const offset = at % 300;
      file = withText(file, file.text.slice(0, offset) + text + file.text.slice(offset + removed), {
        offset,
        removed,
        text,
      });
      if (!isSent) continue;
      [sent, arrived] = [file, withDelta(arrived, structuredClone(deltaOf(sent, file)))];
      expect(arrived).toEqual(file);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
