// Turns what MiniJinja throws into data. It throws only a sentence, and this is the one place that reads it.
import { excerpt, messageOf } from '../../base/text.ts';
import type { SourceFile } from '../../document/tree/tree.ts';
import { lineSpan } from '../../findings/locate.ts';
import { error, type Finding } from '../../findings/problem.ts';
import { hasDynamicReference } from '../../resolve/dynamic-reference.ts';

function findingOf(raw: string, file: SourceFile): Finding {
  const span = lineSpan(file, Number(/\(in template:(\d+)\)/.exec(raw)?.[1] ?? 1));
  if (raw.includes('out of fuel'))
    return error('limit', 'The Jinja template runs past the limit of 2,000,000 steps.', span);
  if (raw.startsWith('undefined value')) return error('jinja-undefined', 'A value on this line is undefined.', span);
  const cause = excerpt((raw.split('\n')[0] ?? '').replace(/ \(in template:\d+\).*/, ''), 300);
  const isReference = hasDynamicReference(span.fragment.text.slice(span.start, span.end));
  const advice = isReference ? ' Put a dynamic reference between {% raw %} and {% endraw %}.' : '';
  return error('jinja', `Jinja: ${cause.replace(/\.?$/, '.')}${advice}`, span);
}

/** `isMalformed`: no values would mend it. */
export function failureOf(thrown: unknown, file: SourceFile): { failure: Finding; isMalformed: boolean } {
  const raw = messageOf(thrown);
  return { failure: findingOf(raw, file), isMalformed: raw.startsWith('syntax error') };
}
