// What the form, the import and the table of environments ask.
import {
  importFiles,
  isError,
  locate,
  passedValues,
  selectionsOf,
  type Finding,
  worstFirst,
  type ImportedEnvironment,
  type ImportOptions,
  type PassedValue,
  type Problem,
  type SourceFile,
} from '../../engine/index.ts';
import { renderingOf, type Request } from '../session.ts';

export async function importInto(
  { recipe }: Request,
  files: readonly SourceFile[],
  options: ImportOptions,
): Promise<{ imported: readonly ImportedEnvironment[]; problems: Problem[] }> {
  const { imported, findings } = await importFiles(recipe, files, options);
  return { imported, problems: worstFirst(findings).map((finding) => locate(finding, files[0]?.name ?? '')) };
}

/** To the nested stack in view. */
export const passed = async (request: Request): Promise<PassedValue[] | undefined> =>
  passedValues(await renderingOf(request), request.selection.child);

export interface Shortfall {
  readonly isMissing: boolean;
  readonly message: string;
  readonly fields: readonly string[];
}

const stopsDeployment = (finding: Finding): boolean =>
  isError(finding) || finding.code === 'missing-value' || finding.code === 'invalid-setting';

/** For each environment of the stack in view: what would stop its deployment, before the checks of resources. */
export async function shortfalls(request: Request): Promise<Map<string, Shortfall[]>> {
  const { project, selection } = request;
  const all = new Map<string, Shortfall[]>();
  for (const { environment } of selectionsOf(project, { stack: selection.stack })) {
    const { findings } = await renderingOf({ ...request, selection: { ...selection, environment } });
    all.set(
      environment,
      findings.filter(stopsDeployment).map(({ code, message, brief = message, fields = [] }) => ({
        isMissing: code === 'missing-value',
        message: brief,
        fields,
      })),
    );
  }
  return all;
}
