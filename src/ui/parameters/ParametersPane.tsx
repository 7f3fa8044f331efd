import { lazy, type ReactNode } from 'react';
import { Deferred, Waiting } from '../common/Deferred.tsx';
import { useResults } from '../state/results.ts';
import { useEnvironment, useWorkspace } from '../state/view.ts';
import { Assumptions } from './Assumptions.tsx';
import { Fields } from './Fields.tsx';
import { StackSettings } from './StackSettings.tsx';
import { StackTags } from './StackTags.tsx';
import './parameters.css';

const PassedValues = lazy(() => import('./PassedValues.tsx'));

const FactsBar = lazy(() => import('../facts/FactsBar.tsx'));

const WHY_NO_FIELDS = {
  none: 'This template has no parameters. A patch can change anything in it.',
  broken: 'The form appears once the template can be read.',
  other: 'This is not a CloudFormation template, so it has no form. Patches work all the same.',
};

function OwnFields(): ReactNode {
  const state = useResults(({ isRead, isStale, form, sourceForm }) => {
    if (sourceForm ?? form?.fields.length) return 'fields';
    if (!isRead) return 'reading';
    return form ? 'none' : isStale ? 'broken' : 'other';
  });
  if (state === 'reading') return <Waiting>Reading the template</Waiting>;
  if (state === 'fields') return <Fields />;
  return (
    <div className="scrolling form">
      <p className="muted aside">{WHY_NO_FIELDS[state]}</p>
      <Assumptions />
      {state === 'none' && <StackTags />}
    </div>
  );
}

export function ParametersPane(): ReactNode {
  const child = useWorkspace(({ selection }) => selection.child);
  const hasFacts = useEnvironment(({ facts }) => Boolean(facts?.length));
  return (
    <div className="pane">
      <StackSettings />
      {hasFacts && (
        <Deferred fallback={null}>
          <FactsBar />
        </Deferred>
      )}
      <section className="pane" aria-label="Parameters">
        <h2 className="visually-hidden">Parameters</h2>
        {child === '' ? (
          <OwnFields />
        ) : (
          <Deferred>
            <PassedValues path={child} />
          </Deferred>
        )}
      </section>
    </div>
  );
}
