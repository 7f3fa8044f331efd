import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CATALOG_INDEX, type CatalogEntry } from '../engine/index.ts';

/** The page, which is built beside the command. */
export function builtSite(): string {
  const folder = join(dirname(fileURLToPath(import.meta.url)), '../site');
  if (!existsSync(join(folder, 'index.html'))) throw new Error('The page is not built. Run npm run build.');
  return folder;
}

/** The files of a site that version 0.1 wrote. It kept no record, but its service worker and its catalog name them all. */
export function releasedSiteFiles(folder: string): string[] {
  try {
    const worker = readFileSync(join(folder, 'sw.js'), 'utf8');
    if (!worker.includes('cfn-tailor-catalog')) return [];
    const index = readFileSync(join(folder, 'catalog', CATALOG_INDEX), 'utf8');
    const { entries } = JSON.parse(index) as { entries: CatalogEntry[] };
    const published = entries.flatMap(({ template, patches = [], files = [] }) => [template, ...patches, ...files]);
    return [
      'sw.js',
      ...Array.from(worker.matchAll(/\{url:"([^"]+)",revision:/g), ([, url = '']) => url),
      ...[CATALOG_INDEX, ...published].map((name) => `catalog/${name}`),
    ];
  } catch {
    return [];
  }
}
