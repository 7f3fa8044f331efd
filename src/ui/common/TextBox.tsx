import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly text: string;
  readonly onChange: (text: string) => void;
  readonly placeholder?: string;
  readonly rows?: number;
}

export const TextBox = ({ label, text, onChange, placeholder, rows = 12 }: Props): ReactNode => (
  <textarea
    className="code"
    aria-label={label}
    placeholder={placeholder}
    rows={rows}
    spellCheck={false}
    value={text}
    onChange={({ target }) => onChange(target.value)}
  />
);
