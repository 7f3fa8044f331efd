// All that is wrong with one stack in one environment, and all that could not be looked at.
import { checkResources, dataVersions, type NotChecked, type Problem } from '../../engine/index.ts';
import { problemsOf, renderingOf, type Request } from '../session.ts';
import { childrenOf, sightingOf, type NestedTemplate, type Sighting } from '../outline.ts';

export interface Report {
  /** What the pipeline found. */
  readonly problems: readonly Problem[];
  /** What the checks found. */
  readonly checks: readonly Problem[];
  readonly notChecked: readonly NotChecked[];
  readonly children: readonly NestedTemplate[];
  readonly sighting: Sighting | undefined;
}

export const versions = dataVersions;

/** `thorough` adds AWS's validator and the policies. */
export async function report(request: Request, thorough: boolean): Promise<Report> {
  const rendering = await renderingOf(request);
  return {
    problems: problemsOf(rendering.findings, request.recipe, rendering.layout),
    checks: problemsOf(await checkResources(rendering, thorough), request.recipe, rendering.layout),
    notChecked: rendering.notChecked,
    children: childrenOf(rendering),
    sighting: sightingOf(request.selection.stack, rendering),
  };
}
