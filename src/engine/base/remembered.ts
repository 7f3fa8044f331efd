/**
 * A function whose answer lives with an immutable object, and is worked out once for it. With further arguments, the
 * last answer holds while they are identical too. What belongs to a run is a field of an instance instead.
 */
export function remembered<Key extends object, Rest extends readonly unknown[], Answer>(
  compute: (key: Key, ...rest: Rest) => Answer,
  isWorthKeeping?: (answer: Answer) => boolean,
): (key: Key, ...rest: Rest) => Answer {
  const kept = new WeakMap<Key, { readonly rest: Rest; readonly answer: Answer }>();
  return (key, ...rest) => {
    const last = kept.get(key);
    if (last && areIdentical(last.rest, rest)) return last.answer;
    const answer = compute(key, ...rest);
    if (isWorthKeeping?.(answer) === false) return answer;
    kept.set(key, { rest, answer });
    // Data that failed to load may load the next time.
    if (answer instanceof Promise) answer.catch(() => kept.delete(key));
    return answer;
  };
}

export function areIdentical(a: readonly unknown[], b: readonly unknown[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}
