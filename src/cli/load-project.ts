// Reads TEMPLATE and INPUTS into a recipe.
import { posix, sep } from 'node:path';
import {
  decodeFile,
  DEFAULT_ENVIRONMENT,
  didYouMean,
  error,
  importValues,
  isArchive,
  isManifestName,
  isPipelineTemplate,
  isYttValuesFile,
  LIMITS,
  newRecipe,
  readFiles,
  sortFiles,
  sortValues,
  sourceFormOf,
  unpackArchive,
  withImported,
  withoutMasks,
  type Finding,
  type ImportedSet,
  type RawFile,
  type Recipe,
  type SourceFile,
} from '../engine/index.ts';
import { displayName, isFolder, readBytes, readFolder, readTextFile } from './files.ts';
import type { InputOptions } from './inputs.ts';
import { failure, reportOrStop, UsageError } from './report.ts';

type Files = Pick<Recipe, 'template' | 'extras'>;

function bundleOf(path: string, raw: readonly RawFile[], pipeline: boolean): Files {
  const folder = path.split(sep).join('/');
  const read = readFiles(
    raw.map(({ name, bytes }) => ({ name: `${posix.normalize(folder).replace(/\/$/, '')}/${name}`, bytes })),
  );
  const { template, extras, findings } = sortFiles(read.files);
  const isBundle = extras.some(({ name }) => isManifestName(name));
  const noManifest = error(
    'bundle-manifest',
    'This is not a Proton bundle: it has no infrastructure folder with a manifest.yaml.',
  );
  reportOrStop(
    [...findings, ...(template && isBundle ? [] : [...read.findings, ...(findings.length > 0 ? [] : [noManifest])])],
    path,
  );
  const all = template ? [template, ...extras] : [];
  const chosen = pipeline
    ? all.find(
        (file) =>
          isPipelineTemplate(file) && !isManifestName(file.name) && !file.name.endsWith('stack-parameters.jinja'),
      )
    : template;
  if (!chosen) throw failure(`The bundle has no ${pipeline ? 'pipeline ' : ''}template.`, path);
  return { template: chosen, extras: all.filter((file) => file !== chosen) };
}

async function readTemplate(path: string, pipeline = false): Promise<Files> {
  if (path !== '-' && isFolder(path)) return bundleOf(path, readFolder(path), pipeline);
  const file = { name: displayName(path), bytes: await readBytes(path, LIMITS.unpackedBytes) };
  return isArchive(file.bytes)
    ? bundleOf(file.name, unpackArchive(file), pipeline)
    : { template: decodeFile(file.name, file.bytes), extras: [] };
}

function chosenSet(
  sets: readonly ImportedSet[],
  file: SourceFile,
  { instance }: InputOptions,
): ImportedSet | undefined {
  const names = sets.flatMap(({ name }) => name ?? []);
  if (instance === undefined || names.length === 0) return sets[0];
  if (names.includes(instance)) return sets.find(({ name }) => name === instance);
  throw failure(
    `There is no "${instance}" in this file.${didYouMean(instance, names)} It has ${names.join(', ')}.`,
    file.name,
  );
}

export interface LoadedProject {
  readonly recipe: Recipe;
  /** About the parameter file. The caller reports them with the rest. */
  readonly findings: readonly Finding[];
}

export async function loadProject(path: string, options: InputOptions): Promise<LoadedProject> {
  if ([path, options.params, options.mapping, ...(options.patch ?? [])].filter((name) => name === '-').length > 1)
    throw new UsageError('Only one file can come from standard input.');
  const { template, extras } = await readTemplate(path, options.pipeline);
  const patches = await Promise.all((options.patch ?? []).map(readTextFile));
  const mapping = options.mapping === undefined ? undefined : await readTextFile(options.mapping);
  const given = options.params === undefined ? undefined : await readTextFile(options.params);
  const isYtt = given !== undefined && isYttValuesFile(given);
  const recipe = newRecipe(template, { extras: isYtt ? [...extras, given] : extras, patches, mapping });
  const form = await sourceFormOf(recipe);

  const { sets, findings } = given && !(isYtt && form) ? await importValues(recipe, given) : { sets: [], findings: [] };
  reportOrStop(sets.length === 0 ? findings : [], given?.name ?? '');
  const chosen = given && chosenSet(sets, given, options);
  const { region, account, stackName } = options;
  const flags = { ...sortValues(Object.fromEntries(options.set ?? []), form), region, account, stackName };
  const environments = await Promise.all(
    (sets.length > 0 ? sets : [{ values: {} }]).map(async (set: ImportedSet) => {
      const imported = withImported(
        { ...DEFAULT_ENVIRONMENT, name: set.name ?? DEFAULT_ENVIRONMENT.name },
        await withoutMasks(recipe, set),
      );
      return withImported(imported, flags);
    }),
  );
  const environment = environments[chosen ? sets.indexOf(chosen) : 0] ?? DEFAULT_ENVIRONMENT;
  const isAmbiguous =
    sets.length > 1 && options.instance === undefined && !options.pipeline && environment.name !== 'default';
  const message = `${given?.name} holds ${sets.length} sets of values, and "${environment.name}" is taken. Choose with --instance.`;
  const note: Finding[] = isAmbiguous ? [{ severity: 'warning', code: 'parameter-file', message }] : [];
  return { recipe: { ...recipe, environment, environments }, findings: [...findings, ...note] };
}
