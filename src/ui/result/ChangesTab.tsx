import type { ReactNode } from 'react';
import { explaining } from '../../worker/workers.ts';
import { Waiting } from '../common/Deferred.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { DiffView } from '../monaco/lazy.ts';
import { currentRequest, resultLines, useResults } from '../state/results.ts';

/** A diff of a large template takes a second to draw, so it waits for a pause. */
const PAUSE_MILLISECONDS = 300;

export function ChangesTab(): ReactNode {
  const version = useResults((results) => results.version);
  const { value, failure } = useAnswer(async () => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
    if (version !== useResults.getState().version) return undefined;
    const after = resultLines.patched.join('\n');
    return { after, before: (await explaining.originalText(currentRequest())).replaceAll('\r\n', '\n') };
  }, [version]);
  if (failure) return <p className="placeholder">{failure}</p>;
  if (!value) return <Waiting>Comparing</Waiting>;
  if (value.before === '')
    return <p className="placeholder muted">There is nothing to compare with while the template cannot be read.</p>;
  return value.before === value.after ? (
    <p className="placeholder muted">The patches change nothing.</p>
  ) : (
    <DiffView {...value} />
  );
}
