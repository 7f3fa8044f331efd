// Wraps minijinja-js so that it starts the same way everywhere, can be started again after a trap, and has bounded memory.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const pathOf = (file: string): string => createRequire(import.meta.url).resolve(`minijinja-js/dist/web/${file}`);

const MEMORY_SECTION = 5;
/** 4,096 pages, which is 256 MB, as a variable-length integer. */
const MAX_PAGES = [0x80, 0x20];

/** The module declares its memory without a maximum. With one, a template that doubles a string traps early. */
export function boundedJinjaModule(): Buffer {
  const bytes = readFileSync(pathOf('minijinja_js_bg.wasm'));
  let at = 8;
  function readNumber(): number {
    let [value, shift, byte] = [0, 0, 0x80];
    for (; byte & 0x80; shift += 7) value |= ((byte = bytes.readUInt8(at++)) & 0x7f) << shift;
    return value;
  }
  while (bytes[at++] !== MEMORY_SECTION) {
    const size = readNumber();
    at += size;
  }
  const [size, count, hasMaximum, initial = 0] = bytes.subarray(at, at + 4);
  if (size !== 3 || count !== 1 || hasMaximum !== 0)
    throw new Error('minijinja-js declares its memory in a new way. Adapt src/build/jinja.ts to it.');
  return Buffer.concat([bytes.subarray(0, at), Buffer.from([5, 1, 1, initial, ...MAX_PAGES]), bytes.subarray(at + 4)]);
}

function jinjaModule(): string {
  const glue = readFileSync(pathOf('minijinja_js.js'), 'utf8')
    .replaceAll(/^export (?:\{.*|default .*)$/gm, '')
    .replaceAll(/^export /gm, '')
    .replace(/new URL\(.*import\.meta\.url\)/, 'undefined');
  return `export async function startJinja(bytes) {\n${glue}\nawait __wbg_init({ module_or_path: bytes });\nreturn Environment;\n}`;
}

export const jinjaPlugin = (): Plugin => ({
  name: 'jinja',
  resolveId: { filter: { id: /^virtual:jinja$/ }, handler: (id) => `\0${id}` },
  load: { filter: { id: /virtual:jinja$/ }, handler: jinjaModule },
});
