// Every worker runs this, and loads only the jobs that it is asked for.
import { expose } from 'comlink';
import { recipeOf } from '../engine/index.ts';
import * as live from './jobs/live.ts';
import { Receiver, type Call } from './request.ts';

const JOBS = {
  live: () => Promise.resolve(live),
  files: () => import('./jobs/files.ts'),
  opening: () => import('./jobs/opening.ts'),
  folder: () => import('./jobs/folder.ts'),
  editing: () => import('./jobs/editing.ts'),
  explaining: () => import('./jobs/explaining.ts'),
  values: () => import('./jobs/values.ts'),
  exporting: () => import('./jobs/exporting.ts'),
  checking: () => import('./jobs/checking.ts'),
  forecasting: () => import('./jobs/forecasting.ts'),
  reviewing: () => import('./jobs/reviewing.ts'),
};

export type Jobs = { readonly [Group in keyof typeof JOBS]: Awaited<ReturnType<(typeof JOBS)[Group]>> };

const receiver = new Receiver(recipeOf);

async function run(group: keyof Jobs, name: string, call: Call): Promise<unknown> {
  const args = receiver.unpack(call);
  const jobs: object = await JOBS[group]();
  return (jobs as Record<string, (...given: readonly unknown[]) => unknown>)[name]?.(...args);
}

export type Run = typeof run;

expose(run);
