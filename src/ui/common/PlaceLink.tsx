import type { ReactNode } from 'react';
import type { Place } from '../../engine/index.ts';
import { reveal, revealField } from '../state/view.ts';
import { LinkButton } from './LinkButton.tsx';

/** Jumps to a field, or else to a place in a file. Plain text where there is neither. */
export function PlaceLink({
  place,
  field,
  children,
}: {
  readonly place?: Place | undefined;
  readonly field?: string | undefined;
  readonly children: ReactNode;
}): ReactNode {
  const jump = field === undefined ? place && (() => reveal(place)) : () => revealField(field);
  return jump ? <LinkButton onClick={jump}>{children}</LinkButton> : <span>{children}</span>;
}
