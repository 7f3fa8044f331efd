import { useEffect, useState } from 'react';
import { keyOf, messageOf, selectionsOf } from '../../engine/helpers.ts';
import type { Forecast } from '../../engine/index.ts';
import { forecasting } from '../../worker/workers.ts';
import { currentUpdate } from '../state/results.ts';
import { useWorkspace } from '../state/view.ts';

export interface Forecasts {
  /** By `keyOf`. */
  readonly byStack: ReadonlyMap<string, Forecast>;
  readonly isPending: boolean;
  readonly failure?: string;
}

const WAITING: Forecasts = { byStack: new Map(), isPending: true };

/** For every environment. Nothing unless the baseline is an earlier state, since only then is there an update to make. */
export function useForecasts(): Forecasts | undefined {
  const project = useWorkspace((workspace) => workspace.project);
  const baseline = useWorkspace((workspace) => workspace.baseline);
  const isUpdate = ['pinned', 'upgrade', 'deployed'].includes(baseline.kind);
  const [forecasts, setForecasts] = useState(WAITING);
  useEffect(() => {
    let isWanted = isUpdate;
    async function forecastEach(): Promise<void> {
      const byStack = new Map<string, Forecast>();
      const left = [...new Set(selectionsOf(project).map(({ environment }) => environment))];
      for (let next = left.shift(); next !== undefined && isWanted; next = left.shift()) {
        const { stacks } = await forecasting.forecast(currentUpdate(next));
        for (const one of stacks) byStack.set(keyOf(one), one.forecast);
        if (isWanted) setForecasts({ byStack: new Map(byStack), isPending: left.length > 0 });
      }
    }
    forecastEach().catch(
      (thrown: unknown) => isWanted && setForecasts({ ...WAITING, isPending: false, failure: messageOf(thrown) }),
    );
    return () => {
      isWanted = false;
      setForecasts(WAITING);
    };
  }, [project, baseline, isUpdate]);
  return isUpdate ? forecasts : undefined;
}
