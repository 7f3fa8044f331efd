import { wrap, type Remote } from 'comlink';
import { Sender } from './request.ts';

/** A worker started from a URL escapes the page's Content-Security-Policy; one started from a Blob inherits it. */
export function startWorker(url: string, name: string): Worker {
  const source = `import ${JSON.stringify(new URL(url, location.href).href)};`;
  const blobUrl = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(blobUrl, { type: 'module', name });
  URL.revokeObjectURL(blobUrl);
  return worker;
}

/** The worker crashed, could not load or was overdue. The next call starts a new one. */
export class WorkerStopped extends Error {
  readonly overdue: boolean;
  constructor(message: string, overdue = false) {
    super(message);
    this.overdue = overdue;
  }
}

interface Running<Api> {
  readonly worker: Worker;
  readonly api: Remote<Api>;
  readonly sender: Sender;
  readonly pending: Set<(reason: WorkerStopped) => void>;
}

/** Owns one worker: starts it on the first call, and replaces it when it crashes or misses the deadline. */
export class WorkerClient<Api> {
  private running: Running<Api> | undefined;
  private readonly url: string;
  private readonly name: string;
  private readonly deadlineSeconds: number;

  constructor(url: string, name: string, deadlineSeconds = 30) {
    this.url = url;
    this.name = name;
    this.deadlineSeconds = deadlineSeconds;
  }

  call<Result>(request: (api: Remote<Api>, sender: Sender) => Promise<Result>): Promise<Result> {
    const running = this.start();
    return new Promise((resolve, reject) => {
      const overdue = (): void =>
        this.stop(new WorkerStopped(`The work took longer than ${this.deadlineSeconds} s and was stopped.`, true));
      const timer = setTimeout(overdue, this.deadlineSeconds * 1000);
      const abandon = (reason: WorkerStopped): void => {
        clearTimeout(timer);
        reject(reason);
      };
      running.pending.add(abandon);
      void request(running.api, running.sender)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          running.pending.delete(abandon);
        });
    });
  }

  start(): Running<Api> {
    if (!this.running) {
      const worker = startWorker(this.url, this.name);
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        const cause = event.message || 'its script could not be loaded';
        if (this.running?.worker === worker) this.stop(new WorkerStopped(`The worker stopped: ${cause}.`));
      });
      this.running = { worker, api: wrap<Api>(worker), sender: new Sender(), pending: new Set() };
    }
    return this.running;
  }

  stop(reason = new WorkerStopped('The work was cancelled.')): void {
    const { running } = this;
    this.running = undefined;
    running?.worker.terminate();
    for (const abandon of running?.pending ?? []) abandon(reason);
  }
}
