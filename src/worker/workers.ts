// The page's side of the boundary. Slow work has workers of its own, so that it never delays the result.
import type { Questions, Request, Topic } from '../engine/index.ts';
import { WorkerClient } from './client.ts';
import url from './engine.worker.ts?worker&url';
import type { Jobs } from './jobs.ts';
import type { LiveUpdate } from './live-updates.ts';

function jobsOf<Name extends Topic>(client: WorkerClient<Jobs>, topic: Name): Questions<Name> {
  const get =
    (_: unknown, question: string) =>
    (...args: unknown[]) =>
      client.call((jobs, sender) => jobs.answer(topic, question, sender.pack(args)));
  return new Proxy({}, { get }) as Questions<Name>;
}

export const liveWorker = new WorkerClient<Jobs>(url, 'live');
const assistWorker = new WorkerClient<Jobs>(url, 'assist');
const analysisWorker = new WorkerClient<Jobs>(url, 'analysis', 60);

/** `opening` changes whenever the page starts from nothing. */
export const liveUpdate = (request: Request, opening: number): Promise<LiveUpdate> =>
  liveWorker.call((jobs, sender) => jobs.update(sender.pack([request]), opening));

export const live = jobsOf(liveWorker, 'live');
export const files = jobsOf(liveWorker, 'files');
export const opening = jobsOf(liveWorker, 'opening');
export const folder = jobsOf(assistWorker, 'folder');
export const editing = jobsOf(assistWorker, 'editing');
export const explaining = jobsOf(assistWorker, 'explaining');
export const values = jobsOf(assistWorker, 'values');
export const exporting = jobsOf(assistWorker, 'exporting');
export const facts = jobsOf(assistWorker, 'facts');
export const accepting = jobsOf(assistWorker, 'accepting');
export const forecasting = jobsOf(analysisWorker, 'forecasting');
export const planning = jobsOf(analysisWorker, 'planning');
export const reviewing = jobsOf(analysisWorker, 'reviewing');
export const printing = jobsOf(analysisWorker, 'printing');
export const checking = jobsOf(analysisWorker, 'checking');
export const validating = jobsOf(new WorkerClient<Jobs>(url, 'validator', 90), 'checking');
