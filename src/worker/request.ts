// How a request crosses to a worker.
import type { Request } from '../engine/index.ts';
import { deltaOf, withDelta, type Delta } from './delta.ts';

export interface Call {
  /** The first argument, if it is a request: as its difference from the one before. */
  readonly request?: Delta;
  readonly args: readonly unknown[];
}

export const isRequest = (value: unknown): value is Request =>
  typeof value === 'object' && value !== null && 'workspaceId' in value && 'project' in value;

/** One for each worker that is started: its first request crosses whole. */
export class Sender {
  private last: Request | undefined;

  pack(args: readonly unknown[]): Call {
    const [first, ...rest] = args;
    if (!isRequest(first)) return { args };
    const request = deltaOf(this.last, first);
    this.last = first;
    return { request, args: rest };
  }
}

/** Has to see every call, in the order in which they were packed. */
export class Receiver {
  private last: Request | undefined;

  unpack({ request, args }: Call): readonly unknown[] {
    if (!request) return args;
    this.last = withDelta(this.last, request) as Request;
    return [this.last, ...args];
  }
}
