import { expect, test } from 'vitest';
import { ValidatorThread } from './validator-thread.ts';

const STAND_IN = `import { parentPort } from 'node:worker_threads';
parentPort.on('message', ([template, region]) => {
  if (template === 'throw') throw new Error('Thrown.');
  parentPort.postMessage(template === 'trap' ? { failure: 'Trapped.' } : { validation: { diagnostics: [template + region] } });
});`;
const script = new URL(`data:text/javascript,${encodeURIComponent(STAND_IN)}`);

test('each question gets its own answer, and a trap fails only its own', async () => {
  const thread = new ValidatorThread(script);
  expect(await Promise.allSettled(['a', 'trap', 'b'].map((template) => thread.validate(template, '1')))).toMatchObject([
    { value: { diagnostics: ['a1'] } },
    { reason: { message: 'Trapped.' } },
    { value: { diagnostics: ['b1'] } },
  ]);
});

test('a crash fails all that wait, and the next question gets a new thread', async () => {
  const thread = new ValidatorThread(script);
  expect(await Promise.allSettled(['throw', 'a'].map((template) => thread.validate(template, '')))).toMatchObject([
    { reason: { message: 'Thrown.' } },
    { reason: { message: 'Thrown.' } },
  ]);
  expect(await thread.validate('b', '')).toEqual({ diagnostics: ['b'] });
});
