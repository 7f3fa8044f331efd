import { useState, type ReactNode } from 'react';
import { LinkButton } from './LinkButton.tsx';

interface Props {
  readonly label: string;
  /** Each heading with its share of the width. An empty share takes what is left. */
  readonly columns: readonly (readonly [heading: ReactNode, width?: string])[];
  readonly rows: readonly ReactNode[];
  /** How many rows are shown until more are asked for. */
  readonly first?: number;
}

const PAGE = 300;

export function Table({ label, columns, rows, first = PAGE }: Props): ReactNode {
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
        <LinkButton className="more" onClick={() => setCount(count + PAGE)}>
          {rest > PAGE ? `Show ${PAGE} more of ${rest}` : `Show ${rest} more`}
        </LinkButton>
      )}
    </>
  );
}
