// Runs AWS's validator beside the other checks, on a second core.
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Validation } from '../engine/index.ts';
import type { Answer } from './validator-worker.ts';

export class ValidatorThread {
  private readonly script: URL;
  private worker: Worker | undefined;
  private readonly waiting: ((answer: Answer) => void)[] = [];

  constructor(script: URL) {
    this.script = script;
  }

  /** Lets it load beside other work. */
  start(): Worker {
    if (this.worker) return this.worker;
    // V8 optimises on the other cores too. With less inlining, that takes half the time, and the code is as quick.
    setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
    // Where memory is plentiful, V8 lets garbage grow to several times what is in use.
    setFlagsFromString('--heap-growing-percent=40');
    const worker = new Worker(this.script, { resourceLimits: { maxYoungGenerationSizeMb: 4 } });
    let failure = 'Its thread ended.';
    worker.on('message', (answer: Answer) => {
      this.waiting.shift()?.(answer);
      if (this.waiting.length === 0) worker.unref();
    });
    worker.on('error', ({ message }: Error) => (failure = message));
    worker.on('exit', () => {
      this.worker = undefined;
      for (const settle of this.waiting.splice(0)) settle({ failure });
    });
    // An idle thread must not keep the command from ending.
    worker.unref();
    return (this.worker = worker);
  }

  async validate(template: string, region: string): Promise<Validation> {
    const worker = this.start();
    worker.ref();
    worker.postMessage([template, region]);
    const answer = await new Promise<Answer>((settle) => this.waiting.push(settle));
    if ('failure' in answer) throw new Error(answer.failure);
    return answer.validation;
  }
}

/** The build puts it beside every chunk of the command. */
const SCRIPT = 'validator-worker.js';

export const validatorThread = new ValidatorThread(new URL(SCRIPT, import.meta.url));
