import Button from '@cloudscape-design/components/button';
import Icon from '@cloudscape-design/components/icon';
import { memo, useDeferredValue, useState, type ReactNode } from 'react';
import type { Problem } from '../../engine/document/problem.ts';
import { baseName } from '../../engine/sources/kind.ts';
import { applyFix, setValue } from '../actions/edit.ts';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { useAnalysis } from '../state/analysis.ts';
import { useProblems } from '../state/problems.ts';
import { useResults } from '../state/results.ts';
import { reveal, revealField } from '../state/view.ts';
import './problems.css';

const ICONS = { error: 'status-negative', warning: 'status-warning', info: 'status-info' } as const;
const FIRST_SHOWN = 50;

const STATUS = {
  idle: '',
  schemas: "Checking the resources against AWS's schemas…",
  validator: "AWS's validator is running…",
  done: "Checked against AWS's schemas and validator",
  'no-validator': "AWS's validator could not run; only the schemas were checked",
  'no-schemas': "AWS's schemas could not be loaded, so the resources are not checked",
};

/** The field at which the user would fix it, if it is about a value. */
function fieldOf({ code, fields = [], origin }: Problem): string | undefined {
  const { form, sourceForm, supplied } = useResults.getState();
  const isAboutValue = /^(?:missing-value|invalid-value|rule)$/.test(code) || origin === 'user';
  return isAboutValue
    ? fields.find((id) =>
        id.includes('.')
          ? sourceForm
          : !Object.hasOwn(supplied, id) && (form?.fields.some((field) => field.id === id) ?? sourceForm),
      )
    : undefined;
}

const Row = memo(
  function Row({ problem }: { readonly problem: Problem }): ReactNode {
    const { severity, message, file, range, fix, code, fields = [] } = problem;
    const [stray] =
      code === 'unknown-parameter' && !Object.hasOwn(useResults.getState().supplied, fields[0] ?? '') ? fields : [];
    function jump(): void {
      const field = fieldOf(problem);
      if (field === undefined) reveal(problem);
      else revealField(field);
    }
    return (
      <li className={`problem ${severity}`}>
        <Icon name={ICONS[severity]} ariaLabel={severity} />
        <button type="button" className="message" onClick={jump}>
          {message}
        </button>
        {fix && (
          <button type="button" className="link" onClick={() => applyFix(problem)}>
            {fix.title}
          </button>
        )}
        {stray !== undefined && (
          <button type="button" className="link" onClick={() => setValue(stray, undefined)}>
            Drop the value
          </button>
        )}
        <span className="place">
          <PlaceLink place={problem}>
            {baseName(file)}:{range.line}:{range.column}
          </PlaceLink>
        </span>
      </li>
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

function List({ problems }: { readonly problems: readonly Problem[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? problems : problems.slice(0, FIRST_SHOWN);
  return (
    <>
      <ul>
        {shown.map((problem, index) => (
          <Row key={index} problem={problem} />
        ))}
      </ul>
      {shown.length < problems.length && (
        <Button variant="link" onClick={() => setShowsAll(true)}>
          Show {problems.length - shown.length} more
        </Button>
      )}
    </>
  );
}

function Status(): ReactNode {
  const checking = useAnalysis((state) => state.checking);
  const versions = useAnalysis((state) => state.versions);
  const data = versions && checking !== 'idle' ? ` (schemas ${versions.schemas}, validator ${versions.validator})` : '';
  return <span className="muted clipped">{STATUS[checking] + data}</span>;
}

export function ProblemsPane(): ReactNode {
  const all = useDeferredValue(useProblems((state) => state.all));
  const [own, inherited] = [
    all.filter(({ origin }) => origin !== 'template'),
    all.filter(({ origin }) => origin === 'template'),
  ];
  return (
    <section className="pane problems" aria-label="Problems">
      <div className="row bar">
        <h2 aria-live="polite">Problems ({all.length})</h2>
        <Status />
      </div>
      <div className="scrolling">
        {all.length === 0 && <p className="muted">No problems.</p>}
        {own.length > 0 && <List problems={own} />}
        {inherited.length > 0 && (
          <>
            <h3>Already in the template</h3>
            <List problems={inherited} />
          </>
        )}
      </div>
    </section>
  );
}
