// A catalog as the files of a site. Only what an entry uses is published, and no NoEcho value.
import { picked } from '../../base/records.ts';
import { locate, spanIn } from '../../findings/locate.ts';
import { relativePath } from '../../base/paths.ts';
import { placeText } from '../../facts/merge.ts';
import { contentsOf } from '../../facts/summary.ts';
import type { Facts } from '../../model/facts.ts';
import { info, isError, warning, type Finding } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { didYouMean } from '../../base/close-match.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child } from '../../document/tree/tree.ts';
import { missingFields } from '../../parameters/about-field.ts';
import { lockOf } from '../../project/locks.ts';
import { matchesGlob } from '../../base/glob.ts';
import { ProjectRenderer } from '../../pipeline/project-renderer.ts';
import type { Rendering } from '../../pipeline/rendering.ts';
import { CATALOG_INDEX, CATALOG_VERSION, PUBLISHED_FACTS } from '../../project/catalog.ts';
import type { Catalog, CatalogEntry, CatalogEnvironment, CatalogStack } from '../../project/catalog.ts';
import { writtenPart } from '../../model/environment.ts';
import type { ProjectEnvironment, ProjectStack } from '../../model/project.ts';
import { DEFAULT_ENVIRONMENT } from '../../project/recipe.ts';
import { writtenStack } from '../../project/write.ts';
import { leavesOf, withoutPaths } from '../../sources/inputs.ts';
import { secretInputsOf } from '../../sources/secret-inputs.ts';
import type { ReadCatalog, ReadEntry } from './read.ts';

/** What the user mends by filling in the form is no fault of an entry. */
const MENDED_IN_THE_FORM = new Set<Finding['code']>(['jinja-undefined', 'missing-value', 'patch-input', 'patch-when']);

function faultsOf({ findings, failed, recipe, layout }: Rendering): Finding[] {
  const isFault = ({ code, fields }: Finding): boolean =>
    code === 'invalid-value' || (failed && !fields && !MENDED_IN_THE_FORM.has(code));
  return findings
    .filter((finding) => (isError(finding) && isFault(finding)) || finding.code === 'invalid-setting')
    .map((finding) => locate(finding, recipe.template.name, layout))
    .map(({ code, message, file, range }) => ({ severity: 'error', code, message, place: { file, range } }));
}

/** A lock on nothing holds nobody to anything, and a locked field without a value cannot be filled in. */
function lockFindings(stack: ProjectStack, { form, source, findings, recipe }: Rendering): Finding[] {
  const inputs = source.form ? leavesOf(source.form.schema).map(({ path }) => path.join('.')) : [];
  const ids = [...(form?.fields.map(({ id }) => id) ?? []), ...inputs];
  const idle = [...stack.locked, ...stack.hidden].filter((glob) => form && !ids.some((id) => matchesGlob(glob, id)));
  const empty = missingFields(findings).filter((id) => lockOf(stack, id));
  return [
    ...idle.map((glob) => `"${glob}" is locked or hidden, but no field has that name.${didYouMean(glob, ids)}`),
    ...empty.map(
      (id) => `${id} is locked, but has no value in "${recipe.environment.name}", so nobody can fill it in.`,
    ),
  ].map((message) => warning('catalog', message, spanIn(recipe.template)));
}

const filled = <Item extends object>(item: Item): Item | undefined => (Object.keys(item).length > 0 ? item : undefined);

class Publisher {
  readonly files = new Map<string, string>();
  readonly findings: Finding[] = [];
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  async entry({ about, project, isProject }: ReadEntry): Promise<CatalogEntry> {
    const rendered = await new ProjectRenderer().render(project);
    const named = new Set(
      project.stacks.flatMap(({ template, patches, policies }) => [template, patches, policies].flat()),
    );
    const others = project.files.map(({ name }) => name).filter((name) => !named.has(name));
    for (const { name, text } of project.files) this.files.set(this.pathOf(name), text);
    const stacks = project.stacks.map((stack, at) => {
      const renderings = rendered.filter((one) => one.stack === stack.id).map(({ rendering }) => rendering);
      // The stacks of a project share their files, so the first lists them for all.
      return this.stack(stack, renderings, at === 0 ? others : []);
    });
    const own = stacks.length === 1 ? textOf(child(rendered[0]?.rendering.root, 'Description')) : undefined;
    const description = about.description ?? own?.replaceAll(/\s+/g, ' ').trim();
    const { template = '' } = stacks[0] ?? {};
    const content = isProject ? { template, stacks } : { ...stacks[0], template };
    const facts = project.facts?.map((one) => this.facts(one, about.id));
    return { ...about, description: description && excerpt(description, 300), ...content, facts, id: about.id };
  }

  private facts(facts: Facts, entry: string): Facts {
    const contents = contentsOf(facts).join(', ') || 'no lists';
    const message = `The entry ${entry} publishes facts of ${placeText(facts)}: ${contents}. Whoever can open the site can read them.`;
    this.findings.push(info('catalog', message, spanIn({ name: facts.source, text: '' })));
    return { ...facts, source: this.sourceOf(facts) };
  }

  private sourceOf({ source }: Facts): string {
    return PUBLISHED_FACTS + this.pathOf(source);
  }

  private readonly pathOf = (name: string): string => relativePath(this.folder, name);

  private stack(stack: ProjectStack, renderings: readonly Rendering[], others: readonly string[]): CatalogStack {
    this.findings.push(
      ...renderings.flatMap((rendering) => [...faultsOf(rendering), ...lockFindings(stack, rendering)]),
    );
    const environments = renderings.map((rendering) => this.environment(rendering));
    const isUntouched = JSON.stringify(environments) === JSON.stringify([publishedAs(DEFAULT_ENVIRONMENT)]);
    return {
      ...writtenStack(stack, this.pathOf),
      id: stack.id,
      patches: stack.patches.map(this.pathOf),
      files: others.map(this.pathOf),
      environments: isUntouched ? [] : environments,
    };
  }

  private environment(rendering: Rendering): CatalogEnvironment {
    const { environment, template } = rendering.recipe;
    const isPublic = (id: string): boolean =>
      rendering.form?.fields.some((field) => field.id === id && !field.noEcho) ?? false;
    const withheld = Object.keys(environment.values).filter((id) => !isPublic(id));
    const message = `Not published in "${environment.name}", being NoEcho or no parameter: ${withheld.join(', ')}.`;
    if (withheld.length > 0) this.findings.push(warning('catalog', message, spanIn(template)));
    const sources = filled([...new Set(rendering.recipe.facts?.map((facts) => this.sourceOf(facts)))]);
    const published = publishedAs({
      ...environment,
      values: picked(environment.values, isPublic),
      inputs: withoutPaths(environment.inputs, secretInputsOf(rendering)),
    });
    return { ...published, facts: sources };
  }
}

function publishedAs(environment: ProjectEnvironment): CatalogEnvironment {
  const { region, account, stackName, assumed } = environment;
  const settings = { region: region || undefined, account: account || undefined, stackName: stackName || undefined };
  return { ...writtenPart(environment), ...settings, assumed: filled(assumed) };
}

/** The texts to publish, by their paths beside the index. They must not be if the findings hold an error. */
export async function publishCatalog(
  { folder, title, entries, findings }: ReadCatalog,
  defaultTitle: string,
): Promise<{ files: ReadonlyMap<string, string>; findings: Finding[] }> {
  const publisher = new Publisher(folder);
  const published: CatalogEntry[] = [];
  for (const entry of entries) published.push(await publisher.entry(entry));
  const catalog: Catalog = { version: CATALOG_VERSION, title: title ?? defaultTitle, entries: published };
  return {
    files: publisher.files.set(CATALOG_INDEX, `${JSON.stringify(catalog, null, 2)}\n`),
    findings: [...findings, ...publisher.findings],
  };
}
