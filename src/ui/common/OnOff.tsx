import Toggle from '@cloudscape-design/components/toggle';
import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  /** The value as it will be written. */
  readonly text: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export const OnOff = ({ label, text, checked, onChange }: Props): ReactNode => (
  <div className="row">
    <Toggle ariaLabel={label} checked={checked} onChange={({ detail }) => onChange(detail.checked)} />
    <span aria-hidden>{text}</span>
  </div>
);
