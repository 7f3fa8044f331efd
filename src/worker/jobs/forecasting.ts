// The forecast for every stack of the environment in view.
import {
  Forecaster,
  impactReport,
  reportMarkdown,
  type Graph,
  type ProjectForecast,
  type StackForecast,
} from '../../engine/index.ts';
import type { Request } from '../session.ts';

let current = { id: '', forecaster: new Forecaster() };

function forecastOf({ workspaceId, project, baseline, selection }: Request): Promise<ProjectForecast> {
  if (workspaceId !== current.id) current = { id: workspaceId, forecaster: new Forecaster() };
  return current.forecaster.forecastProject(project, baseline, { environment: selection.environment });
}

export const forecast = async (request: Request): Promise<readonly StackForecast[]> =>
  (await forecastOf(request)).stacks;

export async function graph(request: Request, of: 'resources' | 'stacks'): Promise<Graph | undefined> {
  const { environment, stack } = request.selection;
  return (await forecastOf(request)).graphOf(environment, of === 'resources' ? stack : undefined);
}

export async function markdown(request: Request): Promise<string> {
  const stacks = await forecast(request);
  return reportMarkdown(impactReport(stacks.length > 1 ? stacks : stacks.map((one) => ({ forecast: one.forecast }))));
}
