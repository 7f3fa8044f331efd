// The thread in which the command runs AWS's validator. It answers in the order of the questions.
import { parentPort } from 'node:worker_threads';
import { messageOf, takingTurns } from '../engine/helpers.ts';
import { startValidator, validate, type Validation } from '../engine/index.ts';

export type Answer = { readonly validation: Validation } | { readonly failure: string };

const inTurn = takingTurns();

// The bundler keeps shared code in this file, so the main thread loads it too.
if (parentPort) startValidator();
parentPort?.on('message', ([template, region]: [string, string]) => {
  void inTurn(async () => {
    const answer = await validate(template, region).then(
      (validation): Answer => ({ validation }),
      (thrown: unknown): Answer => ({ failure: messageOf(thrown) }),
    );
    parentPort?.postMessage(answer);
  });
});
