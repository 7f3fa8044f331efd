// What the Overview and Access tabs share.
import Button from '@cloudscape-design/components/button';
import Icon from '@cloudscape-design/components/icon';
import StatusIndicator from '@cloudscape-design/components/status-indicator';
import { useState, type ReactNode } from 'react';
import type { Place } from '../../engine/document/problem.ts';
import type { Concern, Explained, Influence, Review } from '../../engine/review/model.ts';
import { Waiting } from '../common/Deferred.tsx';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { reviewAgain, useReview } from './state.ts';
import './review.css';

/** The review of what is open, or why there is none. */
export function WithReview({ children }: { readonly children: (review: Review) => ReactNode }): ReactNode {
  const review = useReview(({ reviewed }) => reviewed?.review);
  const failure = useReview((state) => state.failure);
  if (review) return <div className="review scrolling padded">{children(review)}</div>;
  if (failure === undefined) return <Waiting>Reviewing</Waiting>;
  return (
    <div className="placeholder" role="alert">
      <p>Nothing was reviewed. {failure}</p>
      <Button onClick={reviewAgain}>Try again</Button>
    </div>
  );
}

export function Decision({ children }: { readonly children: string }): ReactNode {
  const isPending = useReview((state) => state.isPending);
  return (
    <div className="row spread decision">
      <div role="status">
        <h2>{children}</h2>
      </div>
      {isPending && <StatusIndicator type="loading">Working</StatusIndicator>}
    </div>
  );
}

export const ConcernTag = ({ code, certain }: Pick<Concern, 'code' | 'certain'>): ReactNode => (
  <span className={`tag ${code === 'runs-code' || code === 'remote-content' || !certain ? 'mild' : 'grave'}`}>
    {code}
    {!certain && '?'}
  </span>
);

const lineOf = ({ file, range }: Place): string => `${file.split('/').at(-1)}:${range.line}`;

const InfluenceLink = ({ influence: { kind, name, place } }: { readonly influence: Influence }): ReactNode => (
  <PlaceLink place={place} field={kind === 'field' ? name : undefined}>
    {kind === 'patch' && place ? `patch ${lineOf(place)}` : `${kind} ${name}`}
  </PlaceLink>
);

/** The first few fields and patches behind something, or else its line. */
export function Causes({ of: { chain, place }, count }: { readonly of: Explained; readonly count: number }): ReactNode {
  // A patch comes first, because it has the last word.
  const causes = ['patch', 'field'].flatMap((wanted) => chain.filter(({ kind }) => kind === wanted));
  if (causes.length === 0) return place && <PlaceLink place={place}>{lineOf(place)}</PlaceLink>;
  return (
    <>
      {causes.slice(0, count).map((influence, index) => (
        <span key={index}>
          {index > 0 && ', '}
          <InfluenceLink influence={influence} />
        </span>
      ))}
      {causes.length > count && <span className="muted"> +{causes.length - count}</span>}
    </>
  );
}

export const Chain = ({ of: { chain, place } }: { readonly of: Explained }): ReactNode => (
  <ul>
    {place && (
      <li>
        <PlaceLink place={place}>{lineOf(place)}</PlaceLink>
      </li>
    )}
    {chain.map((influence, index) => (
      <li key={index}>
        <InfluenceLink influence={influence} /> <span className="muted">{influence.detail}</span>
      </li>
    ))}
  </ul>
);

export const Opener = (props: {
  readonly label: string;
  readonly isOpen: boolean;
  readonly onToggle: () => void;
}): ReactNode => (
  <button
    type="button"
    className="link opener"
    aria-label={props.label}
    aria-expanded={props.isOpen}
    onClick={props.onToggle}
  >
    <Icon name={props.isOpen ? 'caret-down-filled' : 'caret-right-filled'} />
  </button>
);

interface TableProps {
  readonly label: string;
  /** Each heading with its share of the width. An empty share takes what is left. */
  readonly columns: readonly (readonly [heading: ReactNode, width?: string])[];
  readonly rows: readonly ReactNode[];
  /** How many rows are shown until more are asked for. */
  readonly first?: number;
}

const PAGE = 300;

export function Table({ label, columns, rows, first = PAGE }: TableProps): ReactNode {
  const [count, setCount] = useState(first);
  const rest = rows.length - count;
  return (
    <>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(([heading, width], index) => (
              <th key={index} scope="col" style={{ width }}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.slice(0, count)}</tbody>
      </table>
      {rest > 0 && (
        <button type="button" className="link more" onClick={() => setCount(count + PAGE)}>
          {rest > PAGE ? `Show ${PAGE} more of ${rest}` : `Show ${rest} more`}
        </button>
      )}
    </>
  );
}

export const NotCheckedTable = ({ gaps }: { readonly gaps: Review['notChecked'] }): ReactNode =>
  gaps.length > 0 && (
    <Table
      label="Not checked"
      first={4}
      columns={[['Not checked', '30%'], ['Why']]}
      rows={gaps.map(({ id, reason, place }, index) => (
        <tr key={index}>
          <th scope="row">
            <PlaceLink place={place}>{id}</PlaceLink>
          </th>
          <td>{reason}</td>
        </tr>
      ))}
    />
  );
