import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { locate, warning } from '../../engine/index.ts';
import { builtSite } from '../built-site.ts';
import { buildCatalog } from '../catalog.ts';
import { isUnder, listFiles } from '../files.ts';
import { writeOutput } from '../output-folder.ts';
import type { Content } from '../replace-files.ts';
import { reportProblems, UsageError } from '../report.ts';
import { print } from '../terminal.ts';

async function site(folder: string, { out }: { readonly out: string }): Promise<void> {
  const page = builtSite();
  if (isUnder(out, folder) || isUnder(page, out))
    throw new UsageError('--out must be a folder of its own, which does not hold the catalog.');
  const files = new Map<string, Content>();
  for (const [name, text] of await buildCatalog(folder, out)) files.set(`catalog/${name}`, text);
  for (const name of listFiles(page, { skips: (path) => path === join(page, 'catalog') }))
    files.set(name, readFileSync(join(page, name)));
  const kept = writeOutput(out, 'site', files);
  const note = 'is no longer part of the site. It was edited, so it is left there.';
  reportProblems(kept.map((name) => locate(warning('output', `${name} ${note}`), out)));
  print(`The site is in ${out}. Put that folder on any static host.\n`);
}

export const command = (): Command =>
  new Command('site')
    .description("write the static site, with a team's templates in it")
    .argument('<catalog-dir>', 'a folder of templates, with an optional catalog.yaml')
    .requiredOption('--out <dir>', 'where to write the site')
    .action(site);
