import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../engine/helpers.ts';

export interface Answer<Value> {
  /** The last one, while a newer is on its way. */
  readonly value?: Value | undefined;
  readonly failure?: string;
  readonly isPending: boolean;
}

/** Asks again whenever `question`, which is plain data, changes. */
export const useAnswer = <Value>(ask: () => Promise<Value>, question: readonly unknown[]): Answer<Value> =>
  useAnswerFor(JSON.stringify(question), ask);

/** Asks again whenever `key` is no longer the identical value. */
export function useAnswerFor<Value>(key: unknown, ask: () => Promise<Value>): Answer<Value> {
  const [answer, setAnswer] = useState<{ key?: unknown; value?: Value; failure?: string }>({});
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let isWanted = true;
    askNow().then(
      (value) => isWanted && setAnswer({ key, value }),
      (thrown: unknown) => isWanted && setAnswer({ key, failure: messageOf(thrown) }),
    );
    return () => void (isWanted = false);
  }, [key]);
  return { ...answer, isPending: answer.key !== key };
}
