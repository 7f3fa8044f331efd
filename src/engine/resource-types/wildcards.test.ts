import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patternCovers, patternsMeet } from './wildcards.ts';

const TEXTS = Array.from({ length: 511 }, (_, index) => (index + 1).toString(2).slice(1));
const pattern = fc.string({ unit: fc.constantFrom('0', '1', '*', '?'), maxLength: 4 });

function matchesOf(wildcard: string): Set<string> {
  const expression = new RegExp(`^${wildcard.replaceAll('?', '.').replaceAll('*', '.*')}$`);
  return new Set(TEXTS.filter((text) => expression.test(text)));
}

test('agrees with trying every short text', () => {
  const property = fc.property(pattern, pattern, (first, second) => {
    const [wide, narrow] = [matchesOf(first), [...matchesOf(second)]];
    expect(patternsMeet(first, second)).toBe(narrow.some((text) => wide.has(text)));
    const isWithin = narrow.every((text) => wide.has(text));
    // Between two patterns it may say no where the answer is yes, but never the reverse.
    expect(patternCovers(first, second)).toBe(isWithin && (!/[*?]/.test(second) || patternCovers(first, second)));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('takes an unknown for one piece of any text', () => {
  expect([patternCovers('a*', 'a${B}'), patternCovers('a?', 'a${B}'), patternCovers('*B*', '${B}')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(patternsMeet('a${B}', 'abc')).toBe(true);
});
