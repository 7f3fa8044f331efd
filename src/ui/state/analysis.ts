// Resource checks and the forecast follow the result, when the user pauses.
import { create } from 'zustand';
import type { Problem } from '../../engine/document/problem.ts';
import type { Forecast, Graph } from '../../engine/impact/model.ts';
import { recipeOf } from '../../engine/project/select.ts';
import type { Comparing } from '../../worker/jobs/analysis.ts';
import { newestWins } from '../../worker/newest-wins.ts';
import { analysis, validation } from '../../worker/workers.ts';
import { workspaceStore } from '../../workspace/store.ts';
import { messageOf } from './notices.ts';
import { currentRequest, useResults } from './results.ts';
import { useView } from './view.ts';

interface Analysis {
  readonly checks: readonly Problem[];
  readonly checking: 'idle' | 'schemas' | 'validator' | 'done' | 'no-validator' | 'no-schemas';
  readonly versions: { readonly schemas: string; readonly validator: string } | undefined;
  readonly forecast: Forecast | undefined;
  readonly graph: Graph | undefined;
  /** Why there is no forecast. */
  readonly forecastFailure: string | undefined;
  readonly isForecasting: boolean;
}

const NOTHING = {
  checks: [],
  checking: 'idle',
  forecast: undefined,
  graph: undefined,
  forecastFailure: undefined,
  isForecasting: false,
} as const;

export const useAnalysis = create<Analysis>(() => ({ ...NOTHING, versions: undefined }));

const QUICK_MILLISECONDS = 300;
const PAUSE_MILLISECONDS = 1500;

/** Counts the changes, so that an answer to an older one is dropped. */
let round = 0;
let timers: ReturnType<typeof setTimeout>[] = [];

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
    const { isComplete, ...result } = await analysis.forecast(comparing(), useView.getState().resultTab === 'graph');
    const forecastFailure = isComplete
      ? undefined
      : `The baseline cannot be read. ${result.forecast.problems[0]?.message ?? ''}`;
    publish(of, { ...result, forecastFailure, isForecasting: false });
  } catch (thrown) {
    publish(of, { forecast: undefined, forecastFailure: messageOf(thrown), isForecasting: false });
  }
}

const runQuick = newestWins(async (of: number) => {
  try {
    const [checks, versions] = await Promise.all([
      analysis.check(currentRequest(), false),
      useAnalysis.getState().versions ?? analysis.versions(),
    ]);
    if (useAnalysis.getState().checking === 'schemas') publish(of, { checks, versions, checking: 'validator' });
  } catch {
    publish(of, { checks: [], checking: 'no-schemas' });
  }
  if (of === round) await forecast(of);
});

const runValidator = newestWins(async (of: number) => {
  try {
    if (of === round) publish(of, { checks: await validation.check(currentRequest(), true), checking: 'done' });
  } catch {
    if (useAnalysis.getState().checking === 'validator') publish(of, { checking: 'no-validator' });
  }
});

function schedule(): void {
  const of = ++round;
  for (const timer of timers) clearTimeout(timer);
  const { isStale, tally } = useResults.getState();
  if (isStale || !tally)
    return useAnalysis.setState({ checks: NOTHING.checks, checking: 'idle', isForecasting: false });
  useAnalysis.setState({ checking: 'schemas', isForecasting: true });
  timers = [setTimeout(() => runQuick(of), QUICK_MILLISECONDS), setTimeout(() => runValidator(of), PAUSE_MILLISECONDS)];
}

export function startAnalysis(): void {
  useResults.subscribe(({ opening, version }, before) => {
    if (opening !== before.opening) useAnalysis.setState(NOTHING);
    if (opening !== before.opening || version !== before.version) schedule();
  });
  workspaceStore.subscribe(({ workspace }, { workspace: before }) => {
    if (workspace?.id === before?.id && workspace?.baseline !== before?.baseline) schedule();
  });
  useView.subscribe(({ resultTab }, before) => {
    if (resultTab === 'graph' && before.resultTab !== 'graph' && !useResults.getState().isStale) void forecast(round);
  });
}
