// Builds the published catalog from a team's folder. Only the files that an entry uses are published.
import { basename, join, posix, resolve } from 'node:path';
import {
  baseName,
  CATALOG_INDEX,
  CATALOG_VERSION,
  child,
  DEFAULT_ENVIRONMENT,
  didYouMean,
  excerpt,
  folderOf,
  freeName,
  importValues,
  isError,
  isManifestName,
  isTemplateFile,
  newRecipe,
  readFiles,
  Renderer,
  secretInputsOf,
  sortFiles,
  textOf,
  warning,
  withImported,
  withoutPaths,
  type CatalogEntry,
  type CatalogEnvironment,
  type Finding,
  type Recipe,
  type Rendering,
  type SourceFile,
} from '../engine/index.ts';
import { isFolder, readFolder } from './files.ts';
import { readManifest, type Manifest } from './manifest.ts';
import { holdsSite } from './output-folder.ts';
import { failure, reportOrStop } from './report.ts';

type Draft = NonNullable<Manifest['entries']>[number];

const MANIFEST = /^catalog\.(?:json|ya?ml)$/;
/** The folder of the bundle that a manifest.yaml belongs to. */
const bundleFolder = (manifest: string): string => folderOf(folderOf(manifest).slice(0, -1));

/** Every template and bundle in the folder, with the files that it names. */
function discover(files: readonly SourceFile[]): Draft[] {
  const bundles = [
    ...new Set(
      files
        .filter(({ name }) => isManifestName(name) && name.includes('infrastructure/'))
        .map(({ name }) => bundleFolder(name)),
    ),
  ];
  const templates = files.filter(
    (file) =>
      !MANIFEST.test(file.name) && !bundles.some((folder) => file.name.startsWith(folder)) && isTemplateFile(file),
  );
  function nestedIn(parent: SourceFile): string[] {
    const found = new Set([parent]);
    for (const { text } of found)
      for (const other of text.includes('AWS::CloudFormation::Stack') ? templates : [])
        if (text.includes(baseName(other.name))) found.add(other);
    return Array.from(found, ({ name }) => name).slice(1);
  }
  return [
    ...templates.map((file) => ({ template: file.name, files: nestedIn(file) })),
    ...bundles.flatMap((folder) => {
      const { template, extras } = sortFiles(files.filter(({ name }) => name.startsWith(folder)));
      const id = folder.slice(0, -1).replaceAll(/[^\w./-]+/g, '-') || 'bundle';
      return template ? { id, title: id, template: template.name, files: extras.map(({ name }) => name) } : [];
    }),
  ];
}

class CatalogBuilder {
  readonly published = new Map<string, string>();
  readonly findings: Finding[] = [];
  private readonly ids: string[] = [];
  private readonly files: ReadonlyMap<string, SourceFile>;
  private readonly folder: string;

  constructor(folder: string, files: readonly SourceFile[]) {
    this.folder = folder;
    this.files = new Map(files.map((file) => [file.name, file]));
  }

  async entry(draft: Draft): Promise<CatalogEntry> {
    const [template, patches, files] = [
      posix.normalize(draft.template),
      ...[draft.patches, draft.files].map((names = []) => names.map((name) => posix.normalize(name))),
    ];
    const recipe = newRecipe(this.publish(template), {
      patches: patches?.map((name) => this.publish(name)) ?? [],
      extras: files?.map((name) => this.publish(name)) ?? [],
    });
    const rendering = await new Renderer().render(recipe);
    const faults = rendering.failed
      ? rendering.findings.filter(
          (finding) => isError(finding) && !finding.fields && !/^patch-(?:input|when)/.test(finding.code),
        )
      : [];
    this.findings.push(...faults);
    if (draft.id !== undefined && this.ids.includes(draft.id))
      throw failure(`Two entries have the id "${draft.id}".`, this.folder);
    const id = freeName(draft.id ?? template.replace(/\.\w+$/, '').replaceAll(/[^\w./-]+/g, '-'), this.ids);
    this.ids.push(id);
    const description =
      draft.description ?? textOf(child(rendering.root, 'Description'))?.replaceAll(/\s+/g, ' ').trim();
    const environments = await Promise.all(
      (draft.environments ?? []).map((environment) => this.environment(environment, recipe, rendering)),
    );
    return {
      ...draft,
      id,
      title: draft.title ?? template,
      description: description && excerpt(description, 300),
      template,
      patches,
      files,
      environments,
    };
  }

  private file(name: string): SourceFile {
    const file = this.files.get(name);
    if (!file)
      throw failure(
        `The manifest names "${name}", which is not a text file in the folder.${didYouMean(name, this.files.keys())}`,
        this.folder,
      );
    return { ...file, name: join(this.folder, name) };
  }

  private publish(name: string): SourceFile {
    const file = this.file(name);
    this.published.set(name, file.text);
    return file;
  }

  private async environment(
    { params, ...own }: CatalogEnvironment,
    recipe: Recipe,
    rendering: Rendering,
  ): Promise<CatalogEnvironment> {
    const { sets = [], findings = [] } =
      params === undefined ? {} : await importValues(recipe, this.file(posix.normalize(params)));
    this.findings.push(...findings);
    const imported = sets.find(({ name }) => name === own.name) ?? sets[0] ?? { values: {} };
    const { region, account, stackName, values, inputs, tags } = withImported(
      withImported(DEFAULT_ENVIRONMENT, imported),
      { values: {}, ...own },
    );
    const isPublic = (id: string): boolean =>
      rendering.form?.fields.some((field) => field.id === id && !field.noEcho) ?? false;
    const withheld = Object.keys(values).filter((id) => !isPublic(id));
    if (withheld.length > 0)
      this.findings.push(
        warning('catalog', `Not published in "${own.name}", being NoEcho or no parameter: ${withheld.join(', ')}.`),
      );
    const shown = Object.fromEntries(Object.entries(values).filter(([id]) => isPublic(id)));
    return {
      name: own.name,
      region,
      account,
      stackName,
      tags,
      values: shown,
      inputs: withoutPaths(inputs, secretInputsOf(rendering)),
    };
  }
}

/** The texts to publish under `catalog/`, by path. */
export async function buildCatalog(folder: string, skip?: string): Promise<ReadonlyMap<string, string>> {
  if (!isFolder(folder)) throw failure('This is not a folder.', folder);
  const skipped: Finding[] = [];
  function skips(path: string): boolean {
    if (skip !== undefined && resolve(path) === resolve(skip)) return true;
    if (holdsSite(path)) skipped.push(warning('catalog', `${path} is skipped: it is a site that cfn-tailor wrote.`));
    return holdsSite(path);
  }
  const raw = readFolder(folder, skips).filter(({ name }) => !/\.(?:zip|tgz|gz|tar)$/.test(name));
  const read = readFiles(raw.map(({ name, bytes }) => ({ name: `./${name}`, bytes })));
  const files = read.files.map(({ name, text }) => ({ name: name.slice(2), text }));
  const manifestFile = files.find(({ name }) => MANIFEST.test(name));
  const manifest = manifestFile ? readManifest({ ...manifestFile, name: join(folder, manifestFile.name) }) : {};
  const found = discover(files);
  const listed = (manifest.entries ?? []).map((draft) => ({
    ...found.find(({ template }) => template === posix.normalize(draft.template)),
    ...draft,
  }));
  const drafts = [
    ...listed,
    ...found.filter(({ template }) => !listed.some((draft) => posix.normalize(draft.template) === template)),
  ];
  if (drafts.length === 0) throw failure('The folder holds no template.', folder);
  const builder = new CatalogBuilder(folder, files);
  const entries: CatalogEntry[] = [];
  for (const draft of drafts) entries.push(await builder.entry(draft));
  reportOrStop(
    [
      ...skipped,
      ...read.findings.map((finding): Finding => ({ ...finding, severity: 'warning' })),
      ...builder.findings,
    ],
    folder,
  );
  const catalog = { version: CATALOG_VERSION, title: manifest.title ?? basename(resolve(folder)), entries };
  return builder.published.set(CATALOG_INDEX, `${JSON.stringify(catalog, null, 2)}\n`);
}
