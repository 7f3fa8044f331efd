import type { ReactNode } from 'react';

interface Props {
  readonly isOn: boolean;
  readonly onClick: () => void;
  readonly children: ReactNode;
}

export const FilterChip = ({ isOn, ...rest }: Props): ReactNode => (
  <button type="button" className="filter" aria-pressed={isOn} {...rest} />
);
