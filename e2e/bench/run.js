// Builds the product, bundles the benchmark with the engine as the page has it, and runs it.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { build } from 'vite';

const run = (...args) => spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;

// The page and the command both ship the browser build of yaml. The baseline keeps the one that Node loads.
const shippedYaml = {
  name: 'shipped-yaml',
  enforce: 'pre',
  resolveId: (id, importer) =>
    id === 'yaml' && importer?.includes('/src/') ? resolve('node_modules/yaml/browser/index.js') : null,
};

await build({ logLevel: 'warn' });
await build({ logLevel: 'warn', build: { ssr: true } });
await build({
  logLevel: 'warn',
  mode: 'bench',
  plugins: [shippedYaml],
  ssr: { noExternal: true, external: ['@playwright/test'] },
  build: { ssr: true, outDir: 'dist/bench', copyPublicDir: false, rolldownOptions: { input: 'e2e/bench/bench.ts' } },
});
process.exitCode = run('--expose-gc', 'dist/bench/bench.js', ...process.argv.slice(2));
