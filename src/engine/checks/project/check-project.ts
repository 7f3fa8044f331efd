// Every stack of a project in every environment, through the pipeline and all checks.
import { locate } from '../../document/locate.ts';
import { warning, type Finding, type NotChecked, type Problem } from '../../document/problem.ts';
import type { ReadFile } from '../../expand/file-finder.ts';
import { printView, sizeFindings } from '../../pipeline/output.ts';
import { ProjectRenderer } from '../../pipeline/project-renderer.ts';
import type { Rendering } from '../../pipeline/rendering.ts';
import type { Project, Selection } from '../../project/model.ts';
import { selectionsOf } from '../../project/select.ts';
import { checkResources } from '../check.ts';
import { withMissingAsErrors, type ProjectCheck, type Scoped } from './model.ts';

export interface ProjectCheckOptions {
  readonly narrowed?: Partial<Selection>;
  readonly readFile?: ReadFile | undefined;
  /** A project for each entry of the catalog that the stacks are held to. */
  readonly catalog?: readonly Project[] | undefined;
  readonly onProgress?: (done: number, total: number, next: Selection) => void;
}

async function checkOne(rendering: Rendering): Promise<{ findings: Finding[]; notChecked: NotChecked[] }> {
  const resources = await checkResources(rendering, true).catch(async (thrown: Error) => [
    ...(await checkResources(rendering, false)),
    warning('validator', `AWS's validator could not run: ${thrown.message}`),
  ]);
  const sizes = sizeFindings(printView(rendering, 'patched') ?? '');
  return { findings: [...rendering.findings, ...resources, ...sizes], notChecked: [...rendering.notChecked] };
}

export async function checkProject(project: Project, options: ProjectCheckOptions = {}): Promise<ProjectCheck> {
  const { narrowed = {}, readFile, catalog, onProgress } = options;
  const selections = selectionsOf(project, narrowed);
  const [problems, notChecked] = [new Array<Scoped<Problem>[]>(), new Array<Scoped<NotChecked>[]>()];
  for (const environment of new Set(selections.map((selection) => selection.environment))) {
    // A renderer for each environment, so that no more than one is held in memory.
    const renderer = new ProjectRenderer({ asCloudFormation: true, readFile });
    for (const { stack, rendering } of await renderer.render(project, { ...narrowed, environment })) {
      const selection = { stack, environment };
      onProgress?.(problems.length, selections.length, selection);
      const held = catalog && (await import('../against/against.ts')).heldToCatalog(catalog, project, stack, rendering);
      const results = [(await held) ?? [], await checkOne(rendering)].flat();
      const findings = withMissingAsErrors(results.flatMap((result) => result.findings));
      problems.push(
        findings.map((finding) => ({
          ...locate(finding, rendering.recipe.template.name, rendering.layout),
          ...selection,
        })),
      );
      notChecked.push(results.flatMap((result) => result.notChecked.map((gap) => ({ ...gap, ...selection }))));
    }
  }
  return { selections, problems: problems.flat(), notChecked: notChecked.flat() };
}
