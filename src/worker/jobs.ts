// The worker's side of the boundary: it unpacks a call, and asks the session of the open workspace.
import { Session, type Host, type Request, type Topic } from '../engine/index.ts';
import { liveUpdates } from './live-updates.ts';
import { isRequest, Receiver, type Call } from './request.ts';

export function jobsOver(host: Host) {
  const [receiver, updateOf] = [new Receiver(), liveUpdates()];
  let current = { id: '', session: new Session(host) };

  function sessionFor(first: unknown): Session {
    if (isRequest(first) && first.workspaceId !== current.id)
      current = { id: first.workspaceId, session: new Session(host) };
    return current.session;
  }

  return {
    answer(topic: Topic, question: string, call: Call): unknown {
      const args = receiver.unpack(call);
      const questions: object = sessionFor(args[0]).ask(topic);
      return (questions as Record<string, (...given: readonly unknown[]) => unknown>)[question]?.(...args);
    },
    async update(call: Call, opening: number) {
      const request = receiver.unpack(call)[0] as Request;
      return updateOf(await sessionFor(request).ask('live').render(request), opening);
    },
  };
}

export type Jobs = ReturnType<typeof jobsOver>;
