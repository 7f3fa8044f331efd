#!/usr/bin/env node
// Starts the command. Compiling is most of a short run, so the build leaves V8's bytecode beside each chunk.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

type Require = (id: string) => unknown;
interface Chunk {
  readonly script: Script;
  exports: unknown;
}

const require = createRequire(import.meta.url);
const folder = dirname(require.resolve('./program.js'));
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'serve';
/** Bytecode fits only the Node that made it. Each command has its own, so that it reads none that it does not run. */
const bytecodeFolder = join(folder, `bytecode-${process.version}-${process.platform}-${process.arch}`, command);
const chunks = new Map<string, Chunk>();

const bytecodeOf = (id: string): string => join(bytecodeFolder, `${basename(id, '.js')}.bin`);

/** Node's `require`, but for the command's own chunks. V8 compiles the text as usual if it rejects the bytecode. */
const requireCompiled: Require = (id) => {
  if (!id.startsWith('./')) return require(id) as unknown;
  let chunk = chunks.get(id);
  if (!chunk) {
    const filename = join(folder, id);
    const script = new Script(
      `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`,
      { filename, cachedData: existsSync(bytecodeOf(id)) ? readFileSync(bytecodeOf(id)) : undefined },
    );
    chunks.set(id, (chunk = { script, exports: {} }));
    const start = script.runInThisContext() as (...wrapped: unknown[]) => void;
    start(chunk.exports, requireCompiled, chunk, filename, folder);
  }
  return chunk.exports;
};

// Set by the build, for its practice runs.
if (process.env['CFN_TAILOR_SAVE_BYTECODE']) {
  mkdirSync(bytecodeFolder, { recursive: true });
  process.on('exit', () => {
    for (const [id, { script }] of chunks) writeFileSync(bytecodeOf(id), script.createCachedData());
  });
}

const hasBytecode = existsSync(bytecodeFolder);
// Otherwise Node keeps a cache of its own, from version 22.1 on.
if (!hasBytecode) (require('node:module') as { enableCompileCache?: () => unknown }).enableCompileCache?.();

const { run } = (hasBytecode ? requireCompiled : require)('./program.js') as typeof import('./program.ts');
void run(process.argv.slice(2)).then((code) => (process.exitCode ||= code));
