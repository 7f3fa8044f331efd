import { expect, test } from 'vitest';
import { placeOf } from '../../findings/locate.ts';
import { readJinja, renderJinja } from './render.ts';

test.each([
  ['{{ missing.name }}', 'jinja-undefined', false],
  ['{% if %}', 'jinja', true],
  ['{{ 1|nothing }}', 'jinja', false],
  ['{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}', 'limit', false],
])('what the engine says of %s becomes %s, at its line', async (line, code, isMalformed) => {
  const result = await renderJinja(readJinja({ name: 't.j2', text: `a: 1\nb: ${line}\n` }), {});
  expect([result.failure.code, placeOf(result.failure.span).range.line]).toEqual([code, 2]);
  expect(result.isMalformed).toBe(isMalformed);
});
