// What the Overview and Access tabs share.
import Button from '@cloudscape-design/components/button';
import StatusIndicator from '@cloudscape-design/components/status-indicator';
import type { ReactNode } from 'react';
import type { Concern, Explained, Influence, Place, Review } from '../../engine/index.ts';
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
  <ul className="plain">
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
