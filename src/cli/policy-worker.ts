// The thread in which the command runs Guard.
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../engine/helpers.ts';
import { evaluatePolicies, type PolicyJob, type PolicyOutcome } from '../engine/index.ts';

export type Answer = { readonly outcome: PolicyOutcome } | { readonly failure: string };

const answer = (message: Answer): void => parentPort?.postMessage(message);

parentPort?.on('message', (job: PolicyJob) => {
  evaluatePolicies(job).then(
    (outcome) => answer({ outcome }),
    (thrown: unknown) => answer({ failure: messageOf(thrown) }),
  );
});
