// Builds the product, bundles the benchmark with the engine as the page has it, and runs it.
import { spawnSync } from 'node:child_process';
import { build } from 'vite';

const run = (...args) => spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;

await build({ logLevel: 'warn' });
await build({ logLevel: 'warn', build: { ssr: true } });
await build({
  logLevel: 'warn',
  mode: 'bench',
  ssr: { noExternal: true, external: ['@playwright/test'] },
  build: { ssr: true, outDir: 'dist/bench', copyPublicDir: false, rolldownOptions: { input: 'e2e/bench/bench.ts' } },
});
process.exitCode = run('--expose-gc', 'dist/bench/bench.js', ...process.argv.slice(2));
