import { useState, type ReactNode } from 'react';
import { plural, VERDICT_LABELS, VERDICTS } from '../../engine/helpers.ts';
import type { Verdict } from '../../engine/index.ts';
import { Choice } from '../common/Choice.tsx';
import { FilterChip } from '../common/FilterChip.tsx';
import { Table } from '../common/Table.tsx';
import type { Opening } from '../review/tables.tsx';
import { COLUMN_COUNT, ImpactRow, VerdictRow } from './ImpactRow.tsx';
import { GROUPINGS, groupsOf, type Group, type Grouping, type Row } from './rows.ts';

const OTHER_COLUMNS = [['Resource'], ['Type', '18%'], ['Property', '19%'], ['Cause', '16%']] as const;

function GroupRow({ group: { title, rows }, ...opening }: { readonly group: Group } & Opening): ReactNode {
  const [{ impact }] = rows;
  const losses = rows.filter((row) => row.impact.dataLoss).length;
  return (
    <VerdictRow className="group" label={`Resources of ${title}`} impact={impact} {...opening}>
      <th scope="row" colSpan={COLUMN_COUNT - 1} title={title}>
        <div className="name-cell">
          <strong>{title}</strong>
          <span className="tag">{plural(rows.length, 'resource')}</span>
          {losses > 0 && <span className="tag grave">data loss in {losses}</span>}
        </div>
      </th>
    </VerdictRow>
  );
}

export function ImpactTable({ rows }: { readonly rows: readonly Row[] }): ReactNode {
  const [chosen, setChosen] = useState<Verdict>();
  const [grouping, setGrouping] = useState<Grouping>('none');
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const toggle = (key: string) => () =>
    setToggled(new Set(toggled.has(key) ? [...toggled].filter((one) => one !== key) : [...toggled, key]));
  const countOf = (verdict: Verdict): number => rows.filter(({ impact }) => impact.verdict === verdict).length;
  const present = VERDICTS.filter((verdict) => countOf(verdict) > 0);
  // A filter that matches nothing any more would hide everything behind a chip that is gone.
  const filter = present.find((verdict) => verdict === chosen);
  const shown = rows.filter(({ impact }) => impact.verdict === (filter ?? impact.verdict));

  const rowOf = (row: Row): ReactNode => (
    <ImpactRow key={row.key} row={row} isOpen={toggled.has(row.key)} onToggle={toggle(row.key)} />
  );
  function linesOf(group: Group): ReactNode[] {
    // A cause stands for its resources, while a stack only heads them.
    const isOpen = toggled.has(group.key) === (grouping === 'cause');
    return [
      <GroupRow key={group.key} group={group} isOpen={isOpen} onToggle={toggle(group.key)} />,
      ...(isOpen ? group.rows.map(rowOf) : []),
    ];
  }
  const chip = (verdict: Verdict | undefined, text: string): ReactNode => (
    <FilterChip key={text} isOn={filter === verdict} onClick={() => setChosen(verdict)}>
      {text}
    </FilterChip>
  );
  return (
    <>
      <div className="row">
        <div className="row grow" role="group" aria-label="Filter by verdict">
          {chip(undefined, `All ${rows.length}`)}
          {present.map((verdict) =>
            chip(verdict, `${verdict === 'conditional' ? verdict : VERDICT_LABELS[verdict]} ${countOf(verdict)}`),
          )}
        </div>
        <Choice ariaLabel="Group the resources" options={GROUPINGS} value={grouping} onChange={setGrouping} />
      </div>
      <Table
        label="Impact"
        columns={[['Verdict', present.includes('conditional') ? '140px' : '110px'], ...OTHER_COLUMNS]}
        rows={grouping === 'none' ? shown.map(rowOf) : groupsOf(shown, grouping).flatMap(linesOf)}
      />
    </>
  );
}
