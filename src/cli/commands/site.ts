import { existsSync } from 'node:fs';
import { cp, readdir, rm } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { Command } from 'commander';
import { CATALOG_INDEX } from '../../engine/index.ts';
import { builtSite } from '../built-site.ts';
import { buildCatalog } from '../catalog.ts';
import { writeFileIn } from '../files.ts';
import { failure, UsageError } from '../report.ts';

async function site(folder: string, { out }: { readonly out: string }): Promise<void> {
  const page = builtSite();
  if (!relative(out, folder).startsWith('..') || resolve(out) === resolve(page))
    throw new UsageError('--out must be a folder of its own, which does not hold the catalog.');
  const isEarlierSite = ['sw.js', join('catalog', CATALOG_INDEX)].every((name) => existsSync(join(out, name)));
  const present: string[] = await readdir(out).catch(() => []);
  const clashes = isEarlierSite ? [] : (await readdir(page)).filter((name) => present.includes(name));
  if (clashes.length > 0)
    throw failure(`This folder already has ${clashes.join(', ')}, which would be overwritten. Choose another.`, out);
  const catalog = await buildCatalog(folder, out);
  // An entry that was withdrawn must not stay published.
  if (isEarlierSite)
    for (const name of ['catalog', 'assets']) await rm(join(out, name), { recursive: true, force: true });
  await cp(page, out, { recursive: true, filter: (path) => relative(page, path) !== 'catalog' });
  for (const [name, text] of catalog) await writeFileIn(join(out, 'catalog'), name, text);
  process.stdout.write(`The site is in ${out}. Put that folder on any static host.\n`);
}

export const command = (): Command =>
  new Command('site')
    .description("write the static site, with a team's templates in it")
    .argument('<catalog-dir>', 'a folder of templates, with an optional catalog.yaml')
    .requiredOption('--out <dir>', 'where to write the site')
    .action(site);
