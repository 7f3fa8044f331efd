// Above the fields: the search, the index of groups, the filters, and the way to the next field that needs a value.
import Button from '@cloudscape-design/components/button';
import type { ReactNode } from 'react';
import type { Group } from '../../engine/index.ts';
import { FilterChip } from '../common/FilterChip.tsx';
import { LinkButton } from '../common/LinkButton.tsx';
import { Menu } from '../common/Menu.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { Search } from '../common/Search.tsx';
import { revealField } from '../state/view.ts';
import { FILTERS, type Filter } from './field-sets.ts';

interface Props {
  /** With only the fields that can be shown. */
  readonly groups: readonly Group[];
  readonly count: number;
  readonly sets: Readonly<Record<Filter, readonly string[]>>;
  readonly query: string;
  readonly filter: Filter | undefined;
  readonly onQuery: (query: string) => void;
  readonly onFilter: (filter: Filter | undefined) => void;
  readonly onNextNeeded: () => void;
}

function GroupIndex({ groups, sets }: Pick<Props, 'groups' | 'sets'>): ReactNode {
  const entries = groups.map(({ title, fields }) => {
    const counts = (['needed', 'problems'] as const).flatMap((filter) => {
      const { length } = sets[filter].filter((id) => fields.includes(id));
      return length > 0 ? `, ${length} ${filter === 'needed' ? 'needed' : 'with problems'}` : [];
    });
    // The menu takes the focus back as it closes, so the field asks for it after that.
    return { text: `${title} (${fields.length}${counts.join('')})`, run: () => setTimeout(revealField, 0, fields[0]) };
  });
  return groups.length > 1 && <Menu entries={entries}>Groups</Menu>;
}

export function FormTools({ groups, count, sets, query, filter, onQuery, onFilter, onNextNeeded }: Props): ReactNode {
  const toggle = (name: Filter | undefined, label: string, total: number): ReactNode => (
    <FilterChip key={label} isOn={filter === name} onClick={() => onFilter(filter === name ? undefined : name)}>
      {label} <b>{total}</b>
    </FilterChip>
  );
  return (
    <div className="form-tools">
      <div className="row">
        <div className="search">
          <Search label="Search the fields" query={query} onChange={onQuery} />
        </div>
        <GroupIndex groups={groups} sets={sets} />
        <Button variant="inline-link" onClick={() => openDialog(import('./ImportDialog.tsx'))}>
          Import values
        </Button>
      </div>
      <div className="row" role="group" aria-label="Filters">
        {toggle(undefined, 'All', count)}
        {(Object.keys(FILTERS) as Filter[]).map((name) => toggle(name, FILTERS[name], sets[name].length))}
        {sets.needed.length > 0 && (
          <LinkButton className="next" title="Ctrl+Enter" aria-keyshortcuts="Control+Enter" onClick={onNextNeeded}>
            Next needed <kbd aria-hidden>Ctrl+Enter</kbd>
          </LinkButton>
        )}
      </div>
    </div>
  );
}
