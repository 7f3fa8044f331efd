import { useDeferredValue, useMemo, useSyncExternalStore, type ReactNode } from 'react';
import type { ProjectStack } from '../../engine/index.ts';
import { moveByArrows } from './arrow-keys.ts';
import { StackRows, type Columns, type Listed } from './StackRows.tsx';
import { useOverview } from './state.ts';

/** More than a screen holds. The others are drawn just after, where a click can cut in. */
const FIRST_STACKS = 40;
const NAME_PIXELS = 220;
const COLUMN_PIXELS = 140;

function watchWidth(onChange: () => void): () => void {
  addEventListener('resize', onChange);
  return () => removeEventListener('resize', onChange);
}

/** Where the environments do not fit side by side, each row names its own, so that no state is off the screen. */
export function useColumns(stacks: readonly ProjectStack[]): Columns {
  const names = useMemo(
    () => [...new Set(stacks.flatMap(({ environments }) => environments.map(({ name }) => name)))],
    [stacks],
  );
  const fits = useSyncExternalStore(watchWidth, () => NAME_PIXELS + names.length * COLUMN_PIXELS <= innerWidth);
  return fits ? names : 'named';
}

interface Props {
  readonly label: string;
  readonly listed: readonly Listed[];
  readonly columns: Columns;
}

export function Matrix({ label, listed, columns }: Props): ReactNode {
  const titles = columns === 'named' ? ['Environments'] : columns === 'unnamed' ? ['State'] : columns;
  const hasLeft = useOverview((overview) => overview.hasLeft);
  // On the way back from a stack, its row has to be there to take the focus.
  const shown = useDeferredValue(Infinity, hasLeft ? Infinity : FIRST_STACKS);
  if (listed.length === 0) return null;
  return (
    <table className="matrix" aria-label={label} data-wraps={columns === 'named'} onKeyDown={moveByArrows}>
      <thead>
        <tr>
          <th scope="col" style={{ width: `${titles.length > 4 ? 24 : columns === 'named' ? 36 : 44}%` }}>
            {columns === 'unnamed' ? 'Template' : 'Stack'}
          </th>
          {titles.map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
          <td className="matrix-actions" />
        </tr>
      </thead>
      {listed.slice(0, shown).map((one) => (
        <StackRows key={one.stack.id} listed={one} columns={columns} />
      ))}
    </table>
  );
}
