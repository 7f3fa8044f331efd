// Resource checks and the update forecast.
import { checkResources } from '../../engine/check.ts';
import type { Problem } from '../../engine/document/problem.ts';
import { Forecaster, StackReader } from '../../engine/forecast.ts';
import type { Forecast, Graph } from '../../engine/impact/model.ts';
import type { Project } from '../../engine/project.ts';
import { dataVersions } from '../../engine/resource-types/catalog.ts';
import { problemsOf, renderingOf, type Request } from '../session.ts';

export const versions = dataVersions;

export const check = async (request: Request, thorough: boolean): Promise<Problem[]> =>
  problemsOf(await checkResources(await renderingOf(request), thorough), request.project);

const forecaster = new Forecaster();

export interface Comparing {
  readonly before: Project;
  readonly after: Project;
  readonly children: Readonly<Record<string, string>>;
}

export async function forecast(
  { before, after, children }: Comparing,
  withGraph: boolean,
): Promise<{ forecast: Forecast; isComplete: boolean; graph: Graph | undefined }> {
  const result = await forecaster.forecast(before, after, children);
  return {
    forecast: result.forecast,
    isComplete: result.graph !== undefined,
    graph: withGraph ? result.graph?.() : undefined,
  };
}

export const previewChild = ({ after, children }: Comparing, id: string): Promise<string | undefined> =>
  new StackReader().preview(after, children, id);
