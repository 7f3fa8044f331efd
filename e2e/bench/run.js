// Bundles the benchmark as the command is bundled, so that it measures the code that ships, and runs it.
import { spawnSync } from 'node:child_process';
import { build } from 'vite';

const outDir = '.generated/bench';
await build({ logLevel: 'warn' });
await build({
  logLevel: 'warn',
  ssr: { external: ['@playwright/test'] },
  build: { ssr: true, outDir, rolldownOptions: { input: { bench: 'e2e/bench/bench.ts' } } },
});
const args = ['--expose-gc', `${outDir}/bench.js`, ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
