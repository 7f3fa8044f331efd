import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { commandPlugin } from './src/build/command.ts';
import { dataPlugins } from './src/build/data.ts';
import { hostingPlugins } from './src/build/hosting.ts';
import { jinjaPlugin } from './src/build/jinja.ts';
import { jsonSchemasPlugin } from './src/build/json-schemas.ts';
import { licensesPlugin } from './src/build/licenses.ts';

const checks = { pluginTimings: false, moduleLevelDirective: false };

/** Leaves out the slow tests, such as those of the command, generated inputs and outside material. */
const QUICK_TESTS = {
  exclude: [
    'src/cli/**',
    '**/{any-size,fuzz,generated,habit,policies,properties,real-*,recorded,refused,render,secrets,services,sources,team-work,validator-memory}.test.ts',
  ],
  env: { CFN_TAILOR_DATA: '' },
};

export default defineConfig(({ isSsrBuild, mode }) => ({
  base: './',
  plugins: [
    react(),
    dataPlugins(),
    jinjaPlugin(),
    licensesPlugin(),
    mode === 'bench' ? [] : isSsrBuild ? commandPlugin() : [jsonSchemasPlugin(), hostingPlugins()],
  ],
  worker: {
    format: 'es',
    rolldownOptions: { checks },
    plugins: () => [dataPlugins(), jinjaPlugin(), licensesPlugin(false)],
  },
  resolve: {
    alias: [
      {
        find: /^markdown-to-jsx.*/,
        replacement: fileURLToPath(new URL('src/ui/common/no-markdown.ts', import.meta.url)),
      },
    ],
  },
  // The dev server does not see what only the workers import, and would reload the page on finding it.
  optimizeDeps: { entries: ['index.html', 'src/worker/engine.worker.ts'] },
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 5000, reportCompressedSize: false, rolldownOptions: { checks } },
  test: {
    include: ['src/**/*.test.ts'],
    testTimeout: 120_000,
    maxWorkers: '100%',
    // Each process loads the engine and starts AWS's validator once, so a test has to undo what it mocks.
    isolate: false,
    restoreMocks: true,
    ...(mode === 'quick' && QUICK_TESTS),
  },
}));
