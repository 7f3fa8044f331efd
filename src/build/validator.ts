// Supplies AWS's validator as a module that runs in the site's workers, the command and the tests.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { brotliCompressSync, constants } from 'node:zlib';
import type { Plugin } from 'vite';
import { CHECK_LIMITS } from '../engine/checks/limits.ts';
import { withBoundedMemory } from './bounded-memory.ts';
import { HOST_OBJECTS, PART_BYTES, type Held, type Image, type Instance } from './validator-image.ts';

const PACKAGE = dirname(createRequire(import.meta.url).resolve('@aws/cloudformation-validate/package.json'));
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export const boundedValidatorModule = (): Buffer =>
  withBoundedMemory(readFileSync(join(PACKAGE, 'bindings_wasm_bg.wasm')), CHECK_LIMITS.validatorMegabytes);

/** The package runs in Node only. Its glue is portable up to these lines, which read the module from disk. */
const NODE_START = `const wasmPath = \`\${__dirname}/bindings_wasm_bg.wasm\`;
const wasmBytes = require('fs').readFileSync(wasmPath);
const wasmModule = new WebAssembly.Module(wasmBytes);
let wasmInstance = new WebAssembly.Instance(wasmModule, __wbg_get_imports());
let wasm = wasmInstance.exports;
wasm.__wbindgen_start();`;

function portableGlue(): string {
  const glue = readFileSync(join(PACKAGE, 'bindings_wasm.js'), 'utf8').trimEnd();
  if (!glue.endsWith(NODE_START) || !glue.includes('class WasmCelEngine'))
    throw new Error("AWS's validator starts in a new way. Adapt src/build/validator.ts to it.");
  // The glue prints a trap's stack, which its caller reports in better words.
  return `export async function instantiate(wasmBytes) {
const exports = {};
const console = { error() {} };
${glue.slice(0, -NODE_START.length)}
const { instance: wasmInstance } = await WebAssembly.instantiate(wasmBytes, __wbg_get_imports());
const wasm = wasmInstance.exports;
wasm.__wbindgen_start();
return { wasm, CelEngine: WasmCelEngine };
}
export const startEngine = async (wasmBytes, config) => new (await instantiate(wasmBytes)).CelEngine(config);
`;
}

function heldOf(value: unknown): Held {
  const host = (['globalThis', 'performance'] as const).find((name) => HOST_OBJECTS[name] === value);
  if (host) return { host };
  if (value === undefined) return {};
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return { value };
  throw new Error("AWS's validator holds an object that cannot be saved. Adapt src/build/validator.ts to it.");
}

/** The validator prepares its rules when it first uses them, so the image is taken after this template. */
const PRACTICE = '../../public/catalog/web-service.yaml';

async function writeImage(folder: string): Promise<void> {
  const glue = `data:text/javascript,${encodeURIComponent(portableGlue())}`;
  const { instantiate } = (await import(glue)) as { instantiate: (bytes: Buffer) => Promise<Instance> };
  const { wasm, CelEngine } = await instantiate(boundedValidatorModule());
  const engine = new CelEngine({});
  engine.validateTemplate(readFileSync(here(PRACTICE)), {}, 'template');
  const [memory, table] = [new Uint8Array(wasm.memory.buffer), wasm.__wbindgen_externrefs];
  const parts = Array.from({ length: Math.ceil(memory.length / PART_BYTES) }, (_, index) => `${index}.br`);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
  for (const [index, part] of parts.entries()) {
    const bytes = memory.subarray(index * PART_BYTES, (index + 1) * PART_BYTES);
    writeFileSync(join(folder, part), brotliCompressSync(bytes, { params }));
  }
  const held = Array.from({ length: table.length }, (_, index) => heldOf(table.get(index)));
  const image: Image = { engine: engine.__wbg_ptr, held, bytes: memory.length, parts };
  writeFileSync(join(folder, 'image.json'), JSON.stringify(image));
}

async function imageFolder(): Promise<string> {
  const hash = createHash('sha256').update(boundedValidatorModule());
  for (const file of ['validator.ts', 'validator-image.ts']) hash.update(readFileSync(here(file)));
  const folder = here(`../../.generated/validator-${hash.digest('hex').slice(0, 8)}`);
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  // Filled aside and then renamed, because a build and a test run may both get here.
  const draft = mkdtempSync(`${folder}-`);
  await writeImage(draft);
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
  return folder;
}

const BUNDLED_IMAGE = 'validator';

async function moduleForNode(isBundled: boolean): Promise<string> {
  const folder = await imageFolder();
  const base = `${isBundled ? BUNDLED_IMAGE : pathToFileURL(folder).href}/`;
  return `import { skipOptimising, restoreEngine } from ${JSON.stringify(here('validator-image.ts'))};
${portableGlue()}
const moduleUrl = import.meta.url;
const image = ${readFileSync(join(folder, 'image.json'), 'utf8')};
export async function startPlainEngine(wasmBytes) {
  skipOptimising();
  return restoreEngine(await instantiate(wasmBytes), image, new URL(${JSON.stringify(base)}, moduleUrl));
}`;
}

/** The image would be a larger download than the rest of the site, so the page starts the validator itself. */
const moduleForPage = (): string => `${portableGlue()}
export const startPlainEngine = (wasmBytes) => startEngine(wasmBytes, {});`;

export const validatorPlugin = (): Plugin => ({
  name: 'validator',
  resolveId: { filter: { id: /^virtual:aws-validator$/ }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: /virtual:aws-validator$/ },
    handler() {
      const { config, mode } = this.environment;
      return config.consumer === 'server' ? moduleForNode(mode === 'build') : moduleForPage();
    },
  },
  async generateBundle({ dir }) {
    if (dir && this.environment.config.consumer === 'server')
      cpSync(await imageFolder(), join(dir, BUNDLED_IMAGE), { recursive: true });
  },
});
