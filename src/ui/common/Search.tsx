import Input from '@cloudscape-design/components/input';
import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly query: string;
  readonly onChange: (query: string) => void;
}

export const Search = ({ label, query, onChange }: Props): ReactNode => (
  <Input
    type="search"
    value={query}
    placeholder={label}
    ariaLabel={label}
    clearAriaLabel="Clear"
    onChange={({ detail }) => onChange(detail.value)}
  />
);

/** Whether each word of the query is in one of the texts. */
export function isFound(query: string, ...texts: (string | undefined)[]): boolean {
  const all = texts.join(' ').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
