// Runs Guard in a worker that can be stopped, so that a rule which hangs costs no other check.
import { CHECK_LIMITS, type PolicyRunner } from '../engine/index.ts';
import { WorkerClient } from './client.ts';
import url from './policy.worker.ts?worker&url';

const client = new WorkerClient<PolicyRunner>(url, 'policies', CHECK_LIMITS.policySeconds);

export const runPolicies: PolicyRunner = (job) =>
  client
    .call((evaluate) => evaluate(job))
    .catch((thrown: unknown) => {
      // Only the end of its worker gives back the memory of an instance that trapped.
      client.stop();
      throw thrown;
    });
