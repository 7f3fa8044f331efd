// What the form, the import and the table of environments ask.
import {
  importFiles,
  isError,
  locate,
  passedValues,
  ProjectRenderer,
  worstFirst,
  type ImportedEnvironment,
  type ImportOptions,
  type PassedValue,
  type Problem,
  type SourceFile,
} from '../../engine/index.ts';
import type { Request } from '../session.ts';

const projects = new ProjectRenderer();

export async function importInto(
  { recipe }: Request,
  files: readonly SourceFile[],
  options: ImportOptions,
): Promise<{ imported: readonly ImportedEnvironment[]; problems: Problem[] }> {
  const { imported, findings } = await importFiles(recipe, files, options);
  return { imported, problems: worstFirst(findings).map((finding) => locate(finding, files[0]?.name ?? '')) };
}

/** To the nested stack in view. */
export async function passed({ project, selection }: Request): Promise<PassedValue[] | undefined> {
  const [rendered] = await projects.render(project, selection);
  return rendered && passedValues(rendered.rendering, selection.child);
}

export interface Shortfall {
  readonly isMissing: boolean;
  readonly message: string;
  readonly fields: readonly string[];
}

/** For each environment of the stack in view: what would stop its deployment, as far as the pipeline sees. */
export async function shortfalls({ project, selection }: Request): Promise<Map<string, Shortfall[]>> {
  const rendered = await projects.render(project, { stack: selection.stack });
  return new Map(
    rendered.map(({ environment, rendering: { findings } }) => [
      environment,
      findings
        .filter((finding) => isError(finding) || finding.code === 'missing-value' || finding.code === 'invalid-setting')
        .map(({ code, message, brief = message, fields = [] }) => ({
          isMissing: code === 'missing-value',
          message: brief,
          fields,
        })),
    ]),
  );
}
