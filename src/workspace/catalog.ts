// The site's catalog, and what happens to the user's work when the team publishes anew.
import { CATALOG_INDEX, CATALOG_VERSION, type Catalog, type CatalogEntry } from '../engine/project/catalog.ts';
import { own } from '../engine/document/plain.ts';
import type { SourceFile } from '../engine/document/tree.ts';
import { freeName } from '../engine/project/file-names.ts';
import type { Values } from '../engine/parameters/model.ts';
import { DEFAULT_ENVIRONMENT } from '../engine/project/recipe.ts';
import type { Environment } from '../engine/sources/model.ts';
import { environmentOf, PATCH_FILE_NAME, type Published, type Workspace } from './model.ts';

async function fetchFile(name: string): Promise<SourceFile> {
  const response = await fetch(`catalog/${name.split('/').map(encodeURIComponent).join('/')}`, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${name} could not be loaded (HTTP ${response.status}).`);
  return { name, text: await response.text() };
}

export async function fetchCatalog(): Promise<Catalog> {
  const catalog = JSON.parse((await fetchFile(CATALOG_INDEX)).text) as Catalog;
  if (catalog.version !== CATALOG_VERSION || !Array.isArray(catalog.entries))
    throw new Error('It was not written by this version of cfn-tailor site.');
  return catalog;
}

export async function fetchEntry({
  template,
  patches = [],
  files = [],
  environments = [],
}: CatalogEntry): Promise<Published> {
  const [main, patchFiles, extras] = await Promise.all([
    fetchFile(template),
    Promise.all(patches.map(fetchFile)),
    Promise.all(files.map(fetchFile)),
  ]);
  const all = environments.map((environment) => ({ ...DEFAULT_ENVIRONMENT, ...environment }));
  return { template: main, patches: patchFiles, extras, environments: all.length > 0 ? all : [DEFAULT_ENVIRONMENT] };
}

/** The team's patches, then a file for the user's own. */
export const startingPatches = ({ patches }: Published): SourceFile[] => [
  ...patches,
  {
    name: freeName(
      PATCH_FILE_NAME,
      patches.map(({ name }) => name),
    ),
    text: '',
  },
];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The user's version where they changed it, and otherwise the team's new one. */
const merged = <Value>(old: Value, mine: Value, next: Value): Value => (isSame(old, mine) ? next : mine);

function mergedValues(old: Values, mine: Values, next: Values): Values {
  const ids = [...new Set([...Object.keys(next), ...Object.keys(mine)])];
  return Object.fromEntries(
    ids
      .map((id) => [id, merged(own(old, id), own(mine, id), own(next, id))])
      .filter(([, value]) => value !== undefined),
  ) as Values;
}

function mergedByName<Item extends { readonly name: string }>(
  [old, mine, next]: readonly [readonly Item[], readonly Item[], readonly Item[]],
  merge: (old: Item | undefined, mine: Item | undefined, next: Item | undefined) => Item | undefined = merged,
): Item[] {
  const named = (items: readonly Item[], name: string): Item | undefined => items.find((item) => item.name === name);
  const added = next.filter(({ name }) => !named(old, name) && !named(mine, name));
  const at = mine.findLastIndex(({ name }) => named(old, name)) + 1;
  return mine
    .toSpliced(at, 0, ...added)
    .flatMap(({ name }) => merge(named(old, name), named(mine, name), named(next, name)) ?? []);
}

function mergedEnvironment(
  old: Environment | undefined,
  mine: Environment | undefined,
  next: Environment | undefined,
): Environment | undefined {
  if (!old || !mine || !next) return merged(old, mine, next);
  const setting = <Key extends keyof Environment>(key: Key): Environment[Key] => merged(old[key], mine[key], next[key]);
  const settings = {
    region: setting('region'),
    account: setting('account'),
    stackName: setting('stackName'),
    inputs: setting('inputs'),
    tags: setting('tags'),
  };
  return { ...mine, ...settings, values: mergedValues(old.values, mine.values, next.values) };
}

/** The workspace on the team's newer files, with the user's values and patches. Nothing if there is no newer version. */
export function carriedOver(workspace: Workspace, next: Published): Workspace | undefined {
  const { origin } = workspace;
  if (!origin || isSame(origin.published, next)) return undefined;
  const old = origin.published;
  const kept = mergedByName([old.environments, workspace.environments, next.environments], mergedEnvironment);
  const environments = kept.length > 0 ? kept : next.environments;
  return {
    ...workspace,
    template: isSame(old.template, next.template) ? workspace.template : next.template,
    patches: mergedByName([old.patches, workspace.patches, next.patches]),
    extras: mergedByName([old.extras, workspace.extras, next.extras]),
    environments,
    activeEnvironment: environmentOf({ ...workspace, environments }).name,
    origin: { ...origin, published: next },
  };
}
