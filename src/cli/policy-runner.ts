// Runs Guard in a thread that can be stopped, one template at a time.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { takingTurns } from '../engine/helpers.ts';
import { CHECK_LIMITS, type PolicyJob, type PolicyOutcome, type PolicyRunner } from '../engine/index.ts';
import type { Answer } from './policy-worker.ts';

export function policyRunner(script: URL, seconds: number): PolicyRunner {
  let worker: Worker | undefined;
  const inTurn = takingTurns();

  async function run(job: PolicyJob): Promise<PolicyOutcome> {
    const running = (worker ??= new Worker(script, { resourceLimits: { maxOldGenerationSizeMb: 256 } }));
    const signal = AbortSignal.timeout(seconds * 1000);
    try {
      running.ref();
      running.postMessage(job);
      const [answer] = (await once(running, 'message', { signal })) as [Answer];
      if ('failure' in answer) throw new Error(answer.failure);
      // An idle thread must not keep the command from ending.
      running.unref();
      return answer.outcome;
    } catch (thrown) {
      const isOverdue = signal.aborted;
      worker = undefined;
      await running.terminate();
      throw isOverdue ? new Error(`Guard took longer than the limit of ${seconds} s and was stopped.`) : thrown;
    }
  }

  return (job) => inTurn(() => run(job));
}

/** The build puts it beside every chunk of the command. */
const SCRIPT = 'policy-worker.js';

export const runPolicies = policyRunner(new URL(SCRIPT, import.meta.url), CHECK_LIMITS.policySeconds);
