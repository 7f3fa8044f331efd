// Wraps minijinja-js so that it starts the same way everywhere, can be started again after a trap, and has bounded memory.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { withBoundedMemory } from './bounded-memory.ts';

const pathOf = (file: string): string => createRequire(import.meta.url).resolve(`minijinja-js/dist/web/${file}`);

/** A template that doubles a string then traps early. */
export const boundedJinjaModule = (): Buffer => withBoundedMemory(readFileSync(pathOf('minijinja_js_bg.wasm')), 256);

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
