// AWS's validator spends seconds on building its schemas at each start, always with the same result. So the build
// saves the memory of a started one, and the command reads that back. This file is bundled into the command.
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { brotliDecompress } from 'node:zlib';
import type { Engine } from 'virtual:aws-validator';

export interface Instance {
  readonly wasm: { readonly memory: WebAssembly.Memory; readonly __wbindgen_externrefs: WebAssembly.Table };
  readonly CelEngine: new (config: object) => Engine & { __wbg_ptr: number };
}

/** The objects of the host that the module holds on to. */
export const HOST_OBJECTS = { globalThis, performance } as const;

/** A JavaScript value that the module holds: one of the host's objects by name, or a primitive. */
export type Held = { readonly host: keyof typeof HOST_OBJECTS } | { readonly value?: string | boolean | null };

export interface Image {
  /** Where the engine lies in the memory. */
  readonly engine: number;
  readonly held: readonly Held[];
  readonly bytes: number;
  /** The compressed memory, in parts that can be unpacked side by side. */
  readonly parts: readonly string[];
}

export const PART_BYTES = 8 << 20;
const PAGE_BYTES = 1 << 16;
/** More would only hold more parts in memory at a time. */
const LANES = 3;

/**
 * V8 optimises WebAssembly that runs for a few milliseconds, which for the validator costs more time and memory than
 * a run gets back, and Node waits for it before it exits.
 */
export function skipOptimising(): void {
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
}

/** What is handed to a closed port is freed at once. As garbage, the parts would double the validator's memory for a while. */
function release({ buffer }: Uint8Array<ArrayBuffer>): void {
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(undefined, [buffer]);
}

export async function restoreEngine({ wasm, CelEngine }: Instance, image: Image, folder: URL): Promise<Engine> {
  const { memory, __wbindgen_externrefs: table } = wasm;
  memory.grow((image.bytes - memory.buffer.byteLength) / PAGE_BYTES);
  const parts = image.parts.entries();
  async function unpack(): Promise<void> {
    for (const [index, file] of parts) {
      const packed = await readFile(new URL(file, folder));
      const bytes = await promisify(brotliDecompress)(packed, { chunkSize: PART_BYTES + 1 });
      new Uint8Array(memory.buffer).set(bytes, index * PART_BYTES);
      release(bytes);
    }
  }
  await Promise.all(Array.from({ length: LANES }, unpack));
  table.grow(image.held.length - table.length);
  for (const [index, held] of image.held.entries())
    table.set(index, 'host' in held ? HOST_OBJECTS[held.host] : held.value);
  return Object.assign(Object.create(CelEngine.prototype as object) as Engine, { __wbg_ptr: image.engine });
}
