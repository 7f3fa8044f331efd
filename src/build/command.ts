// Bundles the command so that it starts quickly.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const NOTHING = '\0nothing';
/** The build of yaml for Node cannot be cut down, and reads `process.env` for every token. */
const YAML = join(dirname(createRequire(import.meta.url).resolve('yaml/package.json')), 'browser/index.js');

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
          'validator-worker': 'src/cli/validator-worker.ts',
          'policy-worker': 'src/cli/policy-worker.ts',
        },
        // CommonJS starts sooner. Every chunk lies beside the entry, and so finds the site by the same path.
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
});
