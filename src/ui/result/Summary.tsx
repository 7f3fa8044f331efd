import ExpandableSection from '@cloudscape-design/components/expandable-section';
import { useState, type ReactNode } from 'react';
import { plural } from '../../engine/helpers.ts';
import type { SummaryRow } from '../../engine/index.ts';
import { explaining } from '../../worker/workers.ts';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { currentRequest, useResults } from '../state/results.ts';

function Rows({ title, rows }: { readonly title: string; readonly rows: readonly SummaryRow[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul className="plain">
        {rows.map(({ name, state, detail, place }) => (
          <li key={name}>
            <PlaceLink place={place}>{name}</PlaceLink>{' '}
            {title === 'Conditions' && <span className={`state is-${state}`}>{state}</span>}{' '}
            <span className="muted">{detail}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Details(): ReactNode {
  const version = useResults((results) => results.version);
  const { resources = [], conditions = [] } =
    useAnswer(() => explaining.summary(currentRequest()), [version]).value ?? {};
  const having = (state: string): SummaryRow[] => resources.filter((row) => row.state === state);
  return (
    <div className="summary-details">
      <Rows title="Left out" rows={having('left-out')} />
      <Rows title="Undecided" rows={having('undecided')} />
      <Rows title="Conditions" rows={conditions} />
      <Rows title="Created" rows={having('created')} />
    </div>
  );
}

export function Summary(): ReactNode {
  const tally = useResults((results) => results.tally);
  const [isOpen, setOpen] = useState(false);
  if (!tally) return null;
  const { created, leftOut, undecided, unexpanded } = tally;
  const parts = [
    `${plural(created, 'resource')} created`,
    leftOut > 0 && `${leftOut} left out`,
    undecided > 0 && `${undecided} undecided`,
    unexpanded.length > 0 && `not expanded: ${unexpanded.join(', ')}`,
  ];
  return (
    <div className="summary">
      <ExpandableSection
        variant="inline"
        headerText={parts.filter(Boolean).join(', ')}
        expanded={isOpen}
        onChange={({ detail }) => setOpen(detail.expanded)}
      >
        {isOpen && <Details />}
      </ExpandableSection>
    </div>
  );
}
