// What the form, the import and the table of environments ask.
import type { SourceFile } from '../document/tree/tree.ts';
import { importFiles, type ImportedEnvironment, type ImportOptions } from '../export/import-files.ts';
import { passedValues, type PassedValue } from '../export/passed-values.ts';
import { locateAll } from '../findings/locate.ts';
import { isError, worstFirst, type Finding, type Problem } from '../findings/problem.ts';
import { selectionsOf } from '../project/select.ts';
import { recipeIn, renderingOf, type Request } from './request.ts';
import type { Session } from './session.ts';

export async function importInto(
  _: Session,
  request: Request,
  files: readonly SourceFile[],
  options: ImportOptions,
): Promise<{ imported: readonly ImportedEnvironment[]; problems: Problem[] }> {
  const { imported, findings } = await importFiles(recipeIn(request), files, options);
  return { imported, problems: locateAll(worstFirst(findings), files[0]?.name ?? '') };
}

/** To the nested stack in view. */
export const passed = async (session: Session, request: Request): Promise<PassedValue[] | undefined> =>
  passedValues(await renderingOf(session, request), request.selection.child);

export interface Shortfall {
  readonly isMissing: boolean;
  readonly message: string;
  readonly fields: readonly string[];
}

const stopsDeployment = (finding: Finding): boolean =>
  isError(finding) || finding.code === 'missing-value' || finding.code === 'invalid-setting';

/** For each environment of the stack in view: what would stop its deployment, before the checks of resources. */
export async function shortfalls(session: Session, request: Request): Promise<Map<string, Shortfall[]>> {
  const { project, selection } = request;
  const all = new Map<string, Shortfall[]>();
  for (const { environment } of selectionsOf(project, { stack: selection.stack })) {
    const { findings } = await renderingOf(session, { ...request, selection: { ...selection, environment } });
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
