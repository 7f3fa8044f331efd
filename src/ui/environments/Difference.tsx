import FormField from '@cloudscape-design/components/form-field';
import { useState, type ReactNode } from 'react';
import { explaining } from '../../worker/workers.ts';
import { Choice } from '../common/Choice.tsx';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { DiffView } from '../monaco/lazy.ts';
import { currentRequest } from '../state/results.ts';
import { openedStack } from '../state/view.ts';

/** Between the resolved templates of two environments. */
export function Difference(): ReactNode {
  const names = openedStack().environments.map(({ name }) => name);
  const [[from, to], setPair] = useState([names[0], names[1] ?? names[0]]);
  const { value, failure } = useAnswer(
    () => Promise.all([from, to].map((name) => explaining.resolvedText(currentRequest({ environment: name })))),
    [from, to],
  );
  const [before, after] = value ?? [];
  return (
    <div className="stack">
      <div className="row">
        <FormField label="From">
          <Choice options={names} value={from} onChange={(name) => setPair([name, to])} />
        </FormField>
        <FormField label="To">
          <Choice options={names} value={to} onChange={(name) => setPair([from, name])} />
        </FormField>
      </div>
      <div className="dialog-editor short">
        <Deferred>
          {failure ? (
            <p className="placeholder" role="alert">
              {failure}
            </p>
          ) : before === undefined || after === undefined ? (
            <Waiting />
          ) : before === after ? (
            <p className="placeholder">Both resolve to the same template.</p>
          ) : (
            <DiffView before={before} after={after} />
          )}
        </Deferred>
      </div>
    </div>
  );
}
