// The forecast follows the workspace, when the user pauses.
import { create } from 'zustand';
import { mergedAccepted, messageOf } from '../../engine/helpers.ts';
import type { Forecast, StackForecast } from '../../engine/index.ts';
import { newestWins } from '../../worker/newest-wins.ts';
import { forecasting } from '../../worker/workers.ts';
import { workspaceStore } from '../../workspace/store.ts';
import { upgradeBaselineOf } from '../../workspace/upgrade.ts';
import { currentUpdate, requestOf, useResults } from '../state/results.ts';
import { openedWorkspace } from '../state/view.ts';

interface ForecastState {
  /** Every stack of the environment in view. */
  readonly stacks: readonly StackForecast[] | undefined;
  readonly decision: string;
  /** During an upgrade: every stack in every environment, compared with the version before. */
  readonly upgraded: readonly StackForecast[] | undefined;
  /** That of the stack in view. */
  readonly forecast: Forecast | undefined;
  /** Why the last try gave nothing. */
  readonly failure: string | undefined;
  /** Something has changed since, so what there is may no longer hold. */
  readonly isPending: boolean;
}

const NOTHING: ForecastState = {
  stacks: undefined,
  decision: '',
  upgraded: undefined,
  forecast: undefined,
  failure: undefined,
  isPending: true,
};

export const useForecast = create<ForecastState>(() => NOTHING);

const PAUSE_MILLISECONDS = 300;

/** Counts the changes, so that an answer to an older one is dropped. */
let round = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

const withView = (stacks: ForecastState['stacks']) => ({
  stacks,
  forecast: stacks?.find(({ stack }) => stack === openedWorkspace().selection.stack)?.forecast,
});

async function forecasts(): Promise<Partial<ForecastState>> {
  const workspace = openedWorkspace();
  const { stacks, summary, accepted } = await forecasting.forecast(currentUpdate());
  const baseline = upgradeBaselineOf(workspace);
  const upgraded =
    baseline && (await forecasting.forecast({ ...requestOf(workspace), selection: {}, baseline })).stacks;
  const count = mergedAccepted(accepted).length;
  return { ...withView(stacks), upgraded, decision: count > 0 ? `${summary} ${count} accepted.` : summary };
}

const run = newestWins(async (of: number) => {
  const answer = await forecasts().catch((thrown: unknown) => ({ failure: messageOf(thrown) }));
  if (of === round) useForecast.setState({ ...NOTHING, ...answer, isPending: false });
});

function invalidate(): void {
  round++;
  clearTimeout(timer);
  if (!useForecast.getState().isPending) useForecast.setState({ isPending: true });
}

/** A broken input is forecast too, because the upgrade report tells why a patch fails. Other YAML is not. */
export function forecastAgain(): void {
  invalidate();
  const { isRead, isStale, tally } = useResults.getState();
  if (isRead && (isStale || tally)) timer = setTimeout(() => run(round), PAUSE_MILLISECONDS);
}

export function startForecasts(): void {
  useResults.subscribe(({ version, isStale }, before) => {
    if (version !== before.version || isStale !== before.isStale) forecastAgain();
  });
  workspaceStore.subscribe(({ workspace }, { workspace: before }) => {
    const isElsewhere =
      workspace?.id !== before?.id || workspace?.selection.environment !== before?.selection.environment;
    if (isElsewhere) useForecast.setState(NOTHING);
    else if (workspace?.selection.stack !== before?.selection.stack)
      useForecast.setState(({ stacks }) => withView(stacks));
    if (workspace && (workspace.baseline !== before?.baseline || workspace.upgrade !== before.upgrade)) forecastAgain();
    else if (isElsewhere || workspace?.project !== before?.project) invalidate();
  });
}
