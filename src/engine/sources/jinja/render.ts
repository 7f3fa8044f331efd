// Runs a Jinja template as Proton did, with bounded fuel, memory and output.
import type { Environment } from 'minijinja-js';
import { LIMIT_MESSAGES, LIMITS } from '../../document/limits.ts';
import { lineSpan } from '../../findings/locate.ts';
import type { JsonObject } from '../../document/tree/plain.ts';
import { error, type Finding } from '../../findings/problem.ts';
import { lineEndOf } from '../../base/text.ts';
import type { SourceFile } from '../../document/tree/tree.ts';
import { failureOf } from './failure.ts';
import { ALIGNED_BREAK, FILTERS, pythonText } from './filters.ts';
import { readsOf, withHyphenatedNames, type Read } from './reads.ts';
import { tagsOf, type Tag } from './tags.ts';

/** Instructions. The largest sample bundle takes a few thousand. */
const FUEL = 2_000_000;
const LINE_MARK = /\ue000(\d+)\ue001/g;

export interface JinjaTemplate {
  readonly file: SourceFile;
  readonly tags: readonly Tag[];
  readonly reads: readonly Read[];
}

export function readJinja({ name, text }: SourceFile): JinjaTemplate {
  const file = { name, text: text.replace(/^\ufeff/, '') };
  const tags = withHyphenatedNames(tagsOf(file.text));
  return { file, tags, reads: readsOf(tags) };
}

/** The same lines, but every printed value passes through `_print`, and each line of text says where it came from. */
function instrumented(tag: Tag, index: number): string {
  const { kind, text, code, line } = tag;
  if (kind === 'text' && !tag.isCaptured) {
    // A mark stands beside visible text, where it cannot get in the way of `{%-` and `-%}`.
    return text
      .split('\n')
      .map((piece, at) => piece.replace(/\S/, (first) => `\ue000${line + at}\ue001${first}`))
      .join('\n');
  }
  if (kind !== 'print' && kind !== 'statement') return text;
  const [open, close] = [text[2] === '-' ? '{%-' : '{%', text.at(-3) === '-' ? '-%}' : '%}'];
  if (kind === 'statement')
    return `${open} ${code.replace(/^(\s*set\s+)(\w+(?:\s*,\s*\w+)+)(?=\s*=)/, '$1($2)')} ${close}`;
  return code.trim() === ''
    ? text
    : `${open} with _v = (${code}) %}{% if _v is defined %}{{ _v|_print(${index}, _v is float) }}{% else %}{{ _v }}{% endif %}{% endwith ${close}`;
}

function finished(file: SourceFile, output: string): SourceFile {
  const eol = lineEndOf(file.text);
  const sourceLines: number[] = [];
  const lines = output.split('\n').flatMap((marked) => {
    const line = Number(/\ue000(\d+)/.exec(marked)?.[1] ?? sourceLines.at(-1) ?? 1);
    const text = marked.replaceAll(LINE_MARK, '');
    const parts = text.split(ALIGNED_BREAK);
    for (const _ of parts) sourceLines.push(line);
    return parts.join(eol + ' '.repeat(parts.length > 1 ? Math.max(0, text.search(/\S/)) : 0));
  });
  return { name: file.name, text: lines.join('\n'), sourceLines };
}

let engine: Promise<typeof Environment> | undefined;

async function startEngine(): Promise<typeof Environment> {
  try {
    const [{ startJinja }, { readData }] = await Promise.all([import('virtual:jinja'), import('virtual:data')]);
    return await startJinja(await readData('jinja.wasm'));
  } catch (thrown) {
    engine = undefined;
    throw thrown;
  }
}

export type JinjaResult =
  | { readonly output: SourceFile; readonly failure?: undefined; readonly isMalformed?: undefined }
  | { readonly output?: undefined; readonly failure: Finding; readonly isMalformed?: boolean };

/** `onPrint` may put other text in the place of a printed value. `includes` are texts by their names. */
export async function renderJinja(
  { file, tags }: JinjaTemplate,
  context: JsonObject,
  onPrint: (text: string, tag: Tag | undefined) => string = (text) => text,
  includes: ReadonlyMap<string, string> = new Map(),
): Promise<JinjaResult> {
  const environment = new (await (engine ??= startEngine()))();
  // The engine traps on an exception from a filter, so one is kept here and reported afterwards.
  let refusal: Finding | undefined;
  const add = (name: string, filter: (value: unknown, ...rest: unknown[]) => string): void =>
    environment.addFilter(name, (value: unknown, ...rest: unknown[]) => {
      try {
        return filter(value, ...rest);
      } catch (thrown) {
        const line = tags.find(({ kind, code }) => kind !== 'comment' && code.includes(name))?.line ?? 1;
        refusal ??= error('jinja', (thrown as Error).message, lineSpan(file, line));
        return '';
      }
    });
  environment.enablePyCompat();
  environment.undefinedBehavior = 'strict';
  environment.keepTrailingNewline = true;
  environment.fuel = FUEL;
  for (const [name, filter] of Object.entries(FILTERS)) add(name, filter);
  add('_print', (value, index, isFloat) =>
    onPrint(pythonText(value) + (isFloat && Number.isInteger(value) ? '.0' : ''), tags[Number(index)]),
  );
  const tooLarge = { failure: error('limit', LIMIT_MESSAGES.builtText, lineSpan(file, 1)) };
  try {
    for (const [name, text] of includes) environment.addTemplate(name, text);
    const output = environment.renderNamedStr('template', tags.map(instrumented).join(''), context);
    environment.free();
    if (refusal) return { failure: refusal };
    if (output.length > 2 * LIMITS.builtText) return tooLarge;
    const made = finished(file, output);
    return made.text.length > LIMITS.builtText ? tooLarge : { output: made };
  } catch (thrown) {
    if (thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError) {
      // It ran out of memory or stack, and cannot be trusted again.
      engine = undefined;
      return tooLarge;
    }
    environment.free();
    return refusal ? { failure: refusal } : failureOf(thrown, file);
  }
}
