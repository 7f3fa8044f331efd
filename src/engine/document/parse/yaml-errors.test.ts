import { expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { mistakeOf } from './yaml-errors.ts';

const firstIn = (text) => mistakeOf(parseDocument(text).errors[0]);

test.each([
  ['a: "one', 'quote'],
  ["a:\n  b: 'one\ntwo'", 'quote'],
  ['a: [one', 'bracket'],
  ['a:\n  b: {c: 1,\nd: 2}', 'bracket'],
  ['[one', 'bracket'],
  ['a: {b: 1 c: [2] d}', undefined],
  ['a:\n    b: 1\n  c: 2', undefined],
  ['a: 1\nb', undefined],
])('the library says of %j that it leaves open: %s', (text, leftOpen) => {
  expect(firstIn(text).leftOpen).toBe(leftOpen);
});

test('the text that the library did not expect is not repeated', () => {
  const all = parseDocument('"a"\n] hunter2', { prettyErrors: false }).errors;
  expect(all.map(({ message }) => message).join()).toContain('hunter2');
  expect(JSON.stringify(all.map(mistakeOf))).not.toContain('hunter2');
});
