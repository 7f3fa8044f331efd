import type { ReactNode } from 'react';
import type { Review } from '../../engine/review/model.ts';
import { reviewFacts } from '../../engine/review/text.ts';

export const Facts = ({ review }: { readonly review: Review }): ReactNode => (
  <dl className="facts">
    {reviewFacts(review).map(([term, text]) => (
      <div key={term}>
        <dt>{term}</dt>
        <dd>{text}</dd>
      </div>
    ))}
  </dl>
);
