// Opening files, and taking values from them.
import { locate } from '../../engine/document/locate.ts';
import { didYouMean, type Problem } from '../../engine/document/problem.ts';
import type { SourceFile } from '../../engine/document/tree.ts';
import { unwrapTemplate } from '../../engine/document/unwrap.ts';
import { importValues, withImported, withoutMasks } from '../../engine/import-values.ts';
import type { Field } from '../../engine/parameters/model.ts';
import { DEFAULT_ENVIRONMENT, type Project } from '../../engine/project.ts';
import { Renderer } from '../../engine/render.ts';
import { readFiles, type RawFile } from '../../engine/sources/archive.ts';
import type { Environment } from '../../engine/sources/model.ts';
import { sortFiles, type SortedFiles } from '../../engine/sources/recognize.ts';

export function read(opened: readonly RawFile[]): { files: SourceFile[]; problems: Problem[] } {
  const { files, findings } = readFiles(opened);
  return { files, problems: findings.map((finding) => locate(finding, '')) };
}

export function sort(files: readonly SourceFile[]): Omit<SortedFiles, 'findings'> & { problems: Problem[] } {
  const { findings, ...sorted } = sortFiles(files);
  return { ...sorted, problems: findings.map((finding) => locate(finding, files[0]?.name ?? '')) };
}

export const unwrap = unwrapTemplate;

export async function fieldsOf(project: Project): Promise<readonly Field[]> {
  return (await new Renderer().render(project)).form?.fields ?? [];
}

export interface ImportedValues {
  /** The name that the file gives it, if any. */
  readonly name: string | undefined;
  /** What it was imported into, with the values. */
  readonly environment: Environment;
  readonly unknown: readonly string[];
  readonly missing: readonly string[];
}

/** One set of values goes into `into`; of several, each goes into the environment of its name, or a new one. */
export async function importFile(
  project: Project,
  file: SourceFile,
  into = project.environment,
  keepsUnknown = false,
): Promise<{ sets: ImportedValues[]; problems: Problem[] }> {
  const { sets, findings } = await importValues(project, file);
  const imported = sets.map(async (given): Promise<ImportedValues> => {
    const name = given.name ?? DEFAULT_ENVIRONMENT.name;
    const base =
      sets.length === 1
        ? into
        : (project.environments?.find((other) => other.name === name) ?? { ...DEFAULT_ENVIRONMENT, name });
    const set = await withoutMasks(project, given);
    const { form, findings: problems } = await new Renderer().render({
      ...project,
      environment: withImported(base, set),
    });
    const ids = form?.fields.map(({ id }) => id);
    const [known, unknown] = [true, false].map((wanted) =>
      Object.entries(set.values).filter(([id]) => (ids?.includes(id) ?? true) === wanted),
    );
    return {
      name: given.name,
      environment: withImported(base, keepsUnknown ? set : { ...set, values: Object.fromEntries(known ?? []) }),
      unknown: (unknown ?? [])
        .slice(0, 50)
        .map(([id]) => `${id}${didYouMean(id, ids ?? []).replace(/ Did you mean (.*)\?/, ' (did you mean $1?)')}`),
      missing: [...new Set(problems.flatMap(({ code, fields = [] }) => (code === 'missing-value' ? fields : [])))],
    };
  });
  return { sets: await Promise.all(imported), problems: findings.map((finding) => locate(finding, file.name)) };
}

/** The values and patches that do not fit the template. */
export async function misfitsOf(project: Project): Promise<Problem[]> {
  const found = new Map<string, Problem>();
  for (const environment of project.environments ?? [project.environment]) {
    const { findings } = await new Renderer().render({ ...project, environment });
    for (const finding of findings)
      if (/^(?:patch-|unknown-parameter|invalid-value)/.test(finding.code))
        found.set(finding.message, locate(finding, project.template.name));
  }
  return [...found.values()];
}
