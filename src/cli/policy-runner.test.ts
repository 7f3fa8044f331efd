import { expect, test } from 'vitest';
import { policyRunner } from './policy-runner.ts';

const STAND_IN = `import { parentPort } from 'node:worker_threads';
parentPort.on('message', ({ template }) => {
  while (template === 'hang');
  if (template === 'throw') throw new Error('Thrown.');
  parentPort.postMessage(template === 'trap' ? { failure: 'Trapped.' } : { outcome: { failures: [], errors: [] } });
});`;
const script = new URL(`data:text/javascript,${encodeURIComponent(STAND_IN)}`);
const job = (template: string) => ({ policies: [], template });

test('a thread that hangs is stopped', () =>
  expect(policyRunner(script, 0.2)(job('hang'))).rejects.toThrow('longer than the limit of 0.2 s'));

test('the job after a trap or a crash gets a thread of its own', async () => {
  const run = policyRunner(script, 60);
  expect(
    await Promise.allSettled(['trap', 'fine', 'throw', 'fine'].map((template) => run(job(template)))),
  ).toMatchObject([
    { reason: { message: 'Trapped.' } },
    { value: { failures: [] } },
    { reason: { message: 'Thrown.' } },
    { value: { failures: [] } },
  ]);
});
