// What the forecast says beside its resources: access, exports, gaps and assumptions.
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { settingText, grantText } from '../../engine/helpers.ts';
import type { NestedStack, StackForecast } from '../../engine/index.ts';
import { updateStack } from '../../workspace/store.ts';
import { withValue } from '../actions/edit.ts';
import { AddChildButton } from '../common/AddChildButton.tsx';
import { Choice } from '../common/Choice.tsx';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { Table } from '../common/Table.tsx';
import { NotCheckedTable } from '../review/tables.tsx';
import { useStack } from '../state/view.ts';
import { FlagLine } from './ImpactRow.tsx';
import { useForecast } from './state.ts';

const FIRST_GRANTS = 10;

type Access = StackForecast['forecast']['access'];

const WAYS = [
  {
    way: 'gained',
    tag: 'tag mild',
    itemsOf: ({ gained }: Access) => gained.map((one) => ({ ...one, text: grantText(one) })),
  },
  {
    way: 'may change',
    tag: 'tag mild',
    itemsOf: ({ mayChange }: Access) => mayChange.map((one) => ({ ...one, text: settingText(one) })),
  },
  // What is lost stood in the baseline, which is not in the editor.
  {
    way: 'lost',
    tag: 'tag',
    itemsOf: ({ lost }: Access) => lost.map((one) => ({ ...one, place: undefined, text: grantText(one) })),
  },
];

function NestedStacks({ nested }: { readonly nested: readonly NestedStack[] }): ReactNode {
  const names = useStack(useShallow(({ extras }) => extras.map(({ name }) => name)));
  const stack = useStack(({ id }) => id);
  if (nested.length === 0) return null;
  const rows = nested.map(({ id, file }) => (
    <tr key={id}>
      <th scope="row">{id}</th>
      <td>
        {names.length > 0 && (
          <Choice
            ariaLabel={`Template of ${id}`}
            placeholder="Choose its template"
            options={names}
            value={file}
            onChange={(name) => updateStack(({ children }) => ({ children: withValue(children, id, name) }))}
          />
        )}
        {!file && <AddChildButton stack={stack} id={id} />}
      </td>
    </tr>
  ));
  return (
    <details open={nested.some(({ file }) => !file)}>
      <summary>The templates of the nested stacks</summary>
      <Table label="Nested stacks" columns={[['Nested stack', '30%'], ['Template']]} rows={rows} />
    </details>
  );
}

export function Remarks({ stacks }: { readonly stacks: readonly StackForecast[] }): ReactNode {
  const nested = useForecast(({ forecast }) => forecast?.stacks);
  const inStack = (stack: string, text: string): string =>
    stacks.length > 1 && text !== stack ? `${stack}: ${text}` : text;
  const grants = WAYS.flatMap(({ way, tag, itemsOf }) =>
    stacks.flatMap(({ stack, forecast: { access, resources } }) =>
      itemsOf(access).map(({ resource, place, text }, index) => (
        <tr key={`${way} ${stack} ${index}`}>
          <td>
            <span className={tag}>{way}</span>
          </td>
          <th scope="row">
            <PlaceLink place={place}>
              {inStack(stack, resources.find(({ id }) => id === resource)?.name ?? resource)}
            </PlaceLink>
          </th>
          <td>{text}</td>
        </tr>
      )),
    ),
  );
  const gaps = stacks.flatMap(({ stack, forecast }) =>
    forecast.notChecked.map((gap) => ({ ...gap, id: inStack(stack, gap.id) })),
  );
  return (
    <>
      {grants.length > 0 && (
        <Table
          label="Access gained and lost"
          columns={[['Access', '7rem'], ['Resource', '28%'], ['Grant or setting']]}
          rows={grants}
          first={FIRST_GRANTS}
        />
      )}
      <NotCheckedTable gaps={gaps} />
      {stacks.map(({ stack, presence, forecast: { flags, notes } }) => (
        <div key={stack}>
          {presence && (
            <p>
              The stack {stack} is {presence}.
            </p>
          )}
          {flags.map((flag) => (
            <FlagLine key={flag.message} flag={{ ...flag, message: inStack(stack, flag.message) }} />
          ))}
          {notes.map((note) => (
            <p key={note} className="muted">
              {inStack(stack, note)}
            </p>
          ))}
        </div>
      ))}
      {nested && <NestedStacks nested={nested} />}
    </>
  );
}
