// Bundles the command so that it starts quickly: see src/cli/main.ts.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const NOTHING = '\0nothing';
/** The build of yaml for Node cannot be cut down, and reads `process.env` for every token. */
const YAML = join(dirname(createRequire(import.meta.url).resolve('yaml/package.json')), 'browser/index.js');

const EXAMPLE = 'public/catalog/generated-api';
const PATCHED = [`${EXAMPLE}.yaml`, '--patch', `${EXAMPLE}.patches.yaml`];
/** V8 compiles a function when it is first called, so the bytecode holds what these calls use. */
const PRACTICE_RUNS = [
  ['render', ...PATCHED],
  ['check', ...PATCHED],
  ['review', ...PATCHED],
  ['impact', `${EXAMPLE}.yaml`, ...PATCHED],
];

export const commandPlugin = (): Plugin => ({
  name: 'command',
  enforce: 'pre',
  config: () => ({
    // The command is bundled whole, so the package has no run-time dependencies.
    ssr: { noExternal: true },
    build: {
      outDir: 'dist/cli',
      copyPublicDir: false,
      ssrEmitAssets: true,
      target: 'node20',
      rolldownOptions: {
        input: {
          'cfn-tailor': 'src/cli/main.ts',
          program: 'src/cli/program.ts',
          'policy-worker': 'src/cli/policy-worker.ts',
        },
        // Only CommonJS takes bytecode. Every chunk lies beside the entry, and so finds the site by the same path.
        output: {
          format: 'cjs',
          dynamicImportInCjs: false,
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  }),
  resolveId: {
    filter: { id: /^(?:yaml|node:child_process)$/ },
    // Commander needs child processes only for subcommands that are programs of their own, and we have none.
    handler: (id, importer) => (id === 'yaml' ? YAML : /[\\/]commander[\\/]/.test(importer ?? '') ? NOTHING : null),
  },
  load: { filter: { id: /^\0nothing$/ }, handler: () => '' },
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
  writeBundle({ dir = '' }) {
    const env = { CFN_TAILOR_SAVE_BYTECODE: '1' };
    for (const args of PRACTICE_RUNS)
      spawnSync(process.execPath, [join(dir, 'cfn-tailor.js'), ...args], { env, stdio: 'ignore' });
  },
});
