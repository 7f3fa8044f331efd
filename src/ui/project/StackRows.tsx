import Icon from '@cloudscape-design/components/icon';
import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { labelOf } from '../../engine/helpers.ts';
import type { ProjectStack, ResourceImpact } from '../../engine/index.ts';
import type { InView } from '../../workspace/model.ts';
import { select } from '../../workspace/store.ts';
import { removeStack } from '../actions/stacks.ts';
import { AddChildButton } from '../common/AddChildButton.tsx';
import { LinkButton } from '../common/LinkButton.tsx';
import { headlineOf, type Headline } from '../problems/headline.ts';
import { Standing } from '../problems/Standing.tsx';
import { showStack } from '../state/page.ts';
import { openedWorkspace, useView, useWorkspace } from '../state/view.ts';
import { isWithin, nameOf, type Cell, type Row } from './rows.ts';
import { setOpened, useOverview } from './state.ts';

/** A stack as the page lists it. */
export interface Listed {
  readonly stack: ProjectStack;
  readonly rows: readonly Row[];
  /** The environments whose checks are still to come. */
  readonly pending: readonly string[];
}

/** A column for each of these environments, one column with the name of the environment at each state, or one without. */
export type Columns = readonly string[] | 'named' | 'unnamed';

function visit(wanted: Partial<InView>): void {
  useOverview.setState({ hasLeft: true });
  select(wanted);
  showStack();
}

/** The worst that the update does here: `2 replaced, data at risk in 1`. */
function updateText(impacts: readonly ResourceImpact[]): string {
  const [worst] = impacts;
  if (!worst) return '';
  const { length } = impacts.filter((impact) => labelOf(impact) === labelOf(worst));
  const losses = impacts.filter(({ dataLoss }) => dataLoss).length;
  return `${length} ${labelOf(worst)}${losses > 0 ? `, data at risk in ${losses}` : ''}`;
}

interface RowProps extends Omit<Listed, 'rows'> {
  readonly row: Row;
  readonly columns: Columns;
  readonly isFolded: boolean;
}

const titleOf = ({ stack, row }: RowProps): string => [stack.id, ...(row.child?.id.split('/') ?? [])].join(' / ');

function State({ cell, ...props }: RowProps & { readonly cell: Cell }): ReactNode {
  const { stack, row, pending, columns, isFolded } = props;
  const { environment, presence } = cell;
  const isInView = useWorkspace(
    ({ selection }) =>
      selection.stack === stack.id && selection.child === row.path && selection.environment === environment,
  );
  const isPending = pending.includes(environment);
  if (presence === 'absent' && !isPending)
    return columns !== 'named' && <span className="muted matrix-absent">Not created</span>;
  const { problems, gaps, impacts } = isFolded ? cell.within : cell.own;
  const state: Headline =
    presence === 'unread' && problems.length === 0
      ? { tone: 'warning', text: 'Not checked' }
      : headlineOf(problems, gaps.length, isPending);
  const update = updateText(impacts);
  function open(): void {
    visit({ stack: stack.id, environment, child: presence === 'present' ? row.path : '' });
    // On a narrow screen only one pane shows, so it is the one that the cell speaks of.
    if (state.tone === 'error' || state.tone === 'warning') useView.setState({ pane: 'problems' });
    else useView.setState(update ? { pane: 'result' } : { pane: 'parameters' });
    if (update) useView.setState({ resultTab: 'impact' });
  }
  return (
    <button
      type="button"
      className="matrix-state"
      data-stop
      aria-label={`${titleOf(props)} in ${environment}: ${[state.text, update].filter(Boolean).join('; ')}`}
      aria-current={isInView}
      onClick={open}
    >
      {columns === 'named' && environment}
      <Standing {...state} />
      {update && <span className={`verdict ${impacts[0]?.verdict}`}>{update}</span>}
    </button>
  );
}

const foldKey = (stack: ProjectStack, { path }: Row): string => `row ${stack.id} ${path}`;

function Line(props: RowProps): ReactNode {
  const { stack, row, columns, isFolded } = props;
  const { child, depth, hasChildren, cells } = row;
  const canRemove = useWorkspace(({ origin, project }) => !child && !origin && project.stacks.length > 1);
  const title = titleOf(props);
  const stateOf = (cell: Cell): ReactNode => <State key={cell.environment} {...props} cell={cell} />;
  function open(): void {
    const present = cells.filter(({ presence }) => presence === 'present');
    const inView = openedWorkspace().selection.environment;
    const cell = present.find(({ environment }) => environment === inView) ?? present[0];
    visit({ stack: stack.id, child: cell ? row.path : '', ...(cell && { environment: cell.environment }) });
    useView.setState({ pane: 'parameters' });
  }
  return (
    <tr>
      <th scope="row" style={{ paddingInlineStart: 34 + 18 * depth }}>
        {hasChildren && (
          <LinkButton
            className="matrix-toggle"
            aria-label={`What ${title} nests`}
            aria-expanded={!isFolded}
            onClick={() => setOpened(foldKey(stack, row), isFolded)}
          >
            <Icon name={isFolded ? 'caret-right-filled' : 'caret-down-filled'} />
          </LinkButton>
        )}
        <LinkButton data-stop data-nested={Boolean(child)} aria-label={title} onClick={open}>
          {child ? nameOf(child) : stack.id}
        </LinkButton>{' '}
        {child && child.file === undefined ? (
          <span className="matrix-add">
            <AddChildButton stack={stack.id} id={child.owner} />
          </span>
        ) : (
          <span className="muted matrix-file">{child?.file ?? stack.template}</span>
        )}
      </th>
      {typeof columns === 'string' ? (
        <td>{cells.map(stateOf)}</td>
      ) : (
        columns.map((name) => {
          const cell = cells.find(({ environment }) => environment === name);
          return <td key={name}>{cell ? stateOf(cell) : <span className="visually-hidden">Not in it</span>}</td>;
        })
      )}
      <td className="matrix-actions">
        {canRemove && (
          <LinkButton aria-label={`Remove the stack ${stack.id}`} onClick={() => removeStack(stack.id)}>
            <Icon name="remove" />
          </LinkButton>
        )}
      </td>
    </tr>
  );
}

/** A row has its own state, and once it is folded that of all that it nests too. */
export const StackRows = memo(function StackRows({
  listed: { rows, ...rest },
  columns,
}: {
  readonly listed: Listed;
  readonly columns: Columns;
}): ReactNode {
  const folded = useOverview(
    useShallow(({ opened }) => rows.filter((row) => opened[foldKey(rest.stack, row)] === false)),
  );
  return (
    <tbody>
      {rows
        .filter((row) => !folded.some((outer) => outer !== row && isWithin(row.path, outer.path)))
        .map((row) => (
          <Line key={row.path} {...rest} row={row} columns={columns} isFolded={folded.includes(row)} />
        ))}
    </tbody>
  );
});
