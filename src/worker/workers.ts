// The page's side of the boundary. Slow work has workers of its own, so that it never delays the result.
import { WorkerClient } from './client.ts';
import type { Jobs, Run } from './engine.worker.ts';
import url from './engine.worker.ts?worker&url';

type Calls<Group> = {
  readonly [Name in keyof Group]: Group[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

function jobsOf<Group extends keyof Jobs>(client: WorkerClient<Run>, group: Group): Calls<Jobs[Group]> {
  const get =
    (_: unknown, name: string) =>
    (...args: unknown[]) =>
      client.call((run, sender) => run(group, name, sender.pack(args)));
  return new Proxy({}, { get }) as Calls<Jobs[Group]>;
}

export const liveWorker = new WorkerClient<Run>(url, 'live');
const assistWorker = new WorkerClient<Run>(url, 'assist');
const analysisWorker = new WorkerClient<Run>(url, 'analysis', 60);

export const live = jobsOf(liveWorker, 'live');
export const files = jobsOf(liveWorker, 'files');
export const opening = jobsOf(liveWorker, 'opening');
export const folder = jobsOf(assistWorker, 'folder');
export const editing = jobsOf(assistWorker, 'editing');
export const explaining = jobsOf(assistWorker, 'explaining');
export const values = jobsOf(assistWorker, 'values');
export const exporting = jobsOf(assistWorker, 'exporting');
export const forecasting = jobsOf(analysisWorker, 'forecasting');
export const reviewing = jobsOf(analysisWorker, 'reviewing');
export const checking = jobsOf(analysisWorker, 'checking');
export const validating = jobsOf(new WorkerClient<Run>(url, 'validator', 90), 'checking');
