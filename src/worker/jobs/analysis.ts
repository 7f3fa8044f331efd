// Resource checks and the update forecast.
import {
  checkResources,
  dataVersions,
  Forecaster,
  StackReader,
  type Forecast,
  type Graph,
  type Problem,
  type Recipe,
} from '../../engine/index.ts';
import { problemsOf, renderingOf, type Request } from '../session.ts';

export const versions = dataVersions;

export const check = async (request: Request, thorough: boolean): Promise<Problem[]> =>
  problemsOf(await checkResources(await renderingOf(request), thorough), request.recipe);

const forecaster = new Forecaster();

export interface Comparing {
  readonly before: Recipe;
  readonly after: Recipe;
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
