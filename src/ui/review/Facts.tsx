import type { ReactNode } from 'react';

/** A term without content is left out. */
export const Facts = ({ facts }: { readonly facts: readonly (readonly [term: string, ReactNode])[] }): ReactNode => (
  <dl className="facts">
    {facts
      .filter(([, content]) => content)
      .map(([term, content]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{content}</dd>
        </div>
      ))}
  </dl>
);
