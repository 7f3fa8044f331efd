// Writes licenses.txt for every package in the bundles. Vite's own list leaves out workers and data files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { IAM_PACKAGES } from './iam.ts';

/** These arrive as generated files, and so are in no module graph. */
const GENERATED_FROM = [
  '@aws-cdk/aws-service-spec',
  '@aws/cloudformation-validate',
  'minijinja-js',
  'workbox-core',
  ...IAM_PACKAGES,
];

const folders = new Set(GENERATED_FROM.map((name) => join(process.cwd(), 'node_modules', name)).filter(existsSync));

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<
    string,
    string
  >;
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && /^(?:licen[cs]e|notice|third.?party)/i.test(file.name),
  );
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim()),
  ].join('\n\n');
}

/** Workers are bundled first, and only add to the list. */
export const licensesPlugin = (writes = true): Plugin => ({
  name: 'licenses',
  generateBundle() {
    for (const id of this.getModuleIds()) {
      const folder = /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0];
      if (folder && existsSync(join(folder, 'package.json'))) folders.add(folder);
    }
    if (writes)
      this.emitFile({
        type: 'asset',
        fileName: 'licenses.txt',
        source: `${[...new Set([...folders].map(noticeOf))].sort().join(`\n\n${'='.repeat(80)}\n\n`)}\n`,
      });
  },
});
