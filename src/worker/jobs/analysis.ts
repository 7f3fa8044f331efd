// The update forecast.
import { Forecaster, StackReader, type Forecast, type Graph, type Recipe } from '../../engine/index.ts';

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
