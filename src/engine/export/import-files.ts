// Takes parameter files into the environments of a stack, and says what became of every key.
import { isError, type Finding } from '../findings/problem.ts';
import { nearest } from '../base/close-match.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { own } from '../document/tree/plain.ts';
import { missingFields } from '../parameters/about-field.ts';
import { Renderer } from '../pipeline/render.ts';
import { importValues, narrowed, unmasked, withImported, type ImportedSet } from '../project/import-values.ts';
import { lockOf, type Locks } from '../project/locks.ts';
import type { Recipe } from '../project/recipe.ts';
import { leavesOf, valueAt, withoutPaths } from '../sources/inputs.ts';
import type { Environment } from '../model/environment.ts';
import { SETTING_NAMES, type StackSetting } from '../parameters/stack-settings.ts';
import { ImportTargets } from './import-targets.ts';
import { withPlaces } from './with-places.ts';

export interface ImportedEnvironment {
  readonly environment: Environment;
  /** How many values, inputs, settings and tags it took. */
  readonly count: number;
  /** The keys that were left out, being no parameter; each with the parameter that it may mean. */
  readonly unknown: readonly { readonly key: string; readonly meant: string | undefined }[];
  /** The fields that were left as they are, being locked. */
  readonly locked: readonly string[];
  /** The fields that had another value. */
  readonly replaced: readonly string[];
  readonly settings: readonly { readonly name: StackSetting; readonly was: string; readonly is: string }[];
  readonly hasNewPolicy: boolean;
  readonly missing: readonly string[];
  readonly previous: readonly string[];
  readonly tags: readonly string[];
  readonly replacedTags: readonly string[];
}

export interface ImportedFiles {
  /** None if any file cannot be read. */
  readonly imported: readonly ImportedEnvironment[];
  /** About the files, and about the values that break their constraints. */
  readonly findings: readonly Finding[];
}

const MAX_SUGGESTIONS = 50;

const keysOf = ({ values, previous = [] }: ImportedSet): string[] => [...Object.keys(values), ...previous];

class Importer {
  readonly findings: Finding[] = [];
  private readonly renderer = new Renderer();
  private readonly recipe: Recipe;
  private readonly locks: Locks;

  constructor(recipe: Recipe, locks: Locks) {
    this.recipe = recipe;
    this.locks = locks;
  }

  async take(given: ImportedSet, into: Environment): Promise<ImportedEnvironment> {
    // A source's template, and with it the parameters, may depend on the inputs that come with the file.
    const { form, source } = await this.renderer.render({ ...this.recipe, environment: withImported(into, given) });
    const ids = form?.fields.map(({ id }) => id);
    const isKnown = (id: string): boolean => ids?.includes(id) ?? true;
    const isLocked = (id: string): boolean => lockOf(this.locks, id) !== undefined;
    const inputs = leavesOf(source.form?.schema ?? {})
      .filter(({ path }) => valueAt(given.inputs, path) !== undefined)
      .map(({ path }) => path.join('.'));
    const plain = unmasked(given, form?.fields ?? []);
    const set = {
      ...narrowed(plain, (id) => isKnown(id) && !isLocked(id)),
      inputs: withoutPaths(given.inputs ?? {}, inputs.filter(isLocked)),
    };
    const environment = withImported(into, set);
    const rendering = await this.renderer.render({ ...this.recipe, environment });
    const findings = withPlaces(rendering.findings, rendering);
    const isImported = ({ fields = [] }: Finding): boolean =>
      fields.some((id) => set.spans?.has(id) ?? inputs.includes(id));
    this.findings.push(
      ...findings.filter(({ code }) => code === 'invalid-value' || code === 'invalid-setting').filter(isImported),
    );
    const tags = Object.keys(set.tags ?? {});
    const others = [set.region, set.account, set.stackName, set.stackPolicy].filter(Boolean);
    const isUnchanged = (id: string): boolean =>
      Object.hasOwn(plain.values, id) &&
      own(plain.values, id) === (own(into.values, id) ?? form?.fields.find((field) => field.id === id)?.default);
    const isReplaced = (was: unknown, is: unknown): boolean =>
      was !== undefined && JSON.stringify(was) !== JSON.stringify(is);
    return {
      environment,
      count: [...keysOf(set), ...Object.keys(set.inputs), ...tags, ...others].length,
      unknown: keysOf(plain)
        .filter((key) => !isKnown(key))
        .map((key, index) => ({ key, meant: index < MAX_SUGGESTIONS ? nearest(key, ids ?? []) : undefined })),
      locked: [...keysOf(plain).filter(isKnown), ...inputs].filter((id) => isLocked(id) && !isUnchanged(id)),
      replaced: [
        ...keysOf(set).filter((id) => isReplaced(own(into.values, id), own(environment.values, id))),
        ...inputs.filter((id) =>
          isReplaced(valueAt(into.inputs, id.split('.')), valueAt(environment.inputs, id.split('.'))),
        ),
      ],
      settings: SETTING_NAMES.map((name) => ({ name, was: into[name], is: environment[name] })).filter(
        ({ was, is }) => was !== is,
      ),
      hasNewPolicy: isReplaced(environment.stackPolicy, into.stackPolicy),
      missing: [...new Set(missingFields(findings))],
      previous: set.previous ?? [],
      tags,
      replacedTags: tags.filter((key) => isReplaced(own(into.tags ?? {}, key), own(set.tags ?? {}, key))),
    };
  }
}

export interface ImportOptions extends Locks {
  /** The environment has had nothing entered, so a set with a name of its own may take its place. */
  readonly isUntouched: boolean;
}

export async function importFiles(
  recipe: Recipe,
  files: readonly SourceFile[],
  options: ImportOptions,
): Promise<ImportedFiles> {
  const importer = new Importer(recipe, options);
  const read = await Promise.all(files.map(async (file) => ({ file, ...(await importValues(recipe, file)) })));
  const findings = read.flatMap((one) => one.findings);
  if (findings.some(isError)) return { imported: [], findings };

  const imported: ImportedEnvironment[] = [];
  const targets = new ImportTargets(recipe, files, options.isUntouched);
  for (const { file, sets } of read)
    for (const set of sets) imported.push(await importer.take(set, targets.next(set, file, sets.length > 1)));
  return { imported, findings: [...findings, ...importer.findings] };
}
