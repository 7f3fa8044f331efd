// Made by src/build/jinja.ts.
declare module 'virtual:jinja' {
  import type { Environment } from 'minijinja-js';

  /** Each call starts an instance of its own. */
  export function startJinja(wasm: BufferSource): Promise<typeof Environment>;
}
