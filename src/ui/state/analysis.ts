// Resource checks and the forecast follow the result, when the user pauses.
import { create } from 'zustand';
import type { Forecast, Graph } from '../../engine/impact/model.ts';
import { recipeOf } from '../../engine/project/select.ts';
import type { Comparing } from '../../worker/jobs/analysis.ts';
import { newestWins } from '../../worker/newest-wins.ts';
import { analysis } from '../../worker/workers.ts';
import { workspaceStore } from '../../workspace/store.ts';
import { messageOf } from './notices.ts';
import { currentRequest, useResults } from './results.ts';

interface Analysis {
  readonly forecast: Forecast | undefined;
  readonly graph: Graph | undefined;
  /** Why there is no forecast. */
  readonly forecastFailure: string | undefined;
  readonly isForecasting: boolean;
}

const NOTHING = {
  forecast: undefined,
  graph: undefined,
  forecastFailure: undefined,
  isForecasting: false,
} as const;

export const useAnalysis = create<Analysis>(() => NOTHING);

const QUICK_MILLISECONDS = 300;

/** Counts the changes, so that an answer to an older one is dropped. */
let round = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function publish(of: number, change: Partial<Analysis>): void {
  if (of === round) useAnalysis.setState(change);
}

export function comparing(): Comparing {
  const { project, selection, baseline, recipe: after } = currentRequest();
  const before =
    baseline.kind === 'unpatched'
      ? { ...after, patches: [], record: false }
      : baseline.kind === 'environment'
        ? recipeOf(project, { ...selection, environment: baseline.name })
        : baseline.kind === 'project'
          ? recipeOf(baseline.project, selection)
          : baseline.recipe;
  const { region, account, stackName, assumed } = after.environment;
  const environment = { ...before.environment, region, account, stackName, assumed };
  return {
    before: { ...before, environment, extras: before.extras.length > 0 ? before.extras : after.extras },
    after,
    children: after.children ?? {},
  };
}

async function forecast(of: number): Promise<void> {
  try {
    const { isComplete, ...result } = await analysis.forecast(comparing(), false);
    const forecastFailure = isComplete
      ? undefined
      : `The baseline cannot be read. ${result.forecast.problems[0]?.message ?? ''}`;
    publish(of, { ...result, forecastFailure, isForecasting: false });
  } catch (thrown) {
    publish(of, { forecast: undefined, forecastFailure: messageOf(thrown), isForecasting: false });
  }
}

const run = newestWins(forecast);

function schedule(): void {
  const of = ++round;
  clearTimeout(timer);
  const { isStale, tally } = useResults.getState();
  useAnalysis.setState({ isForecasting: !isStale && tally !== undefined });
  if (!isStale && tally) timer = setTimeout(() => run(of), QUICK_MILLISECONDS);
}

export function startAnalysis(): void {
  useResults.subscribe(({ opening, version }, before) => {
    if (opening !== before.opening) useAnalysis.setState(NOTHING);
    if (opening !== before.opening || version !== before.version) schedule();
  });
  workspaceStore.subscribe(({ workspace }, { workspace: before }) => {
    if (workspace?.id === before?.id && workspace?.baseline !== before?.baseline) schedule();
  });
}
