// What a newer template asks of the user's values and patches, each with the way to settle it.
import Button from '@cloudscape-design/components/button';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { decisionOf, plural, selectionsOf } from '../../engine/helpers.ts';
import type { Forecast, StackForecast } from '../../engine/index.ts';
import { select, updateWorkspace } from '../../workspace/store.ts';
import { withoutUpgrade } from '../../workspace/upgrade.ts';
import { applyFix, setValue } from '../actions/edit.ts';
import { undoable } from '../actions/undo.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { Table } from '../common/Table.tsx';
import { openedWorkspace, useWorkspace } from '../state/view.ts';
import { enterStack, showField } from './ImpactRow.tsx';
import { useForecast } from './state.ts';
import { decisionOn, itemsOf, type Action, type Item } from './upgrade-items.ts';

function show({ stack, environments, name }: Item): void {
  const [environment] = environments;
  if (environment && !environments.includes(openedWorkspace().selection.environment)) select({ stack, environment });
  showField(stack, name);
}

/** The stack in view may not have it. */
function enterEnvironment(environment: string): void {
  const { project, selection } = openedWorkspace();
  const owners = selectionsOf(project, { environment });
  select(owners.find(({ stack }) => stack === selection.stack) ?? owners[0] ?? {});
}

function act(item: Item, action: Action): void {
  const { stack, environments, name } = item;
  switch (action.kind) {
    case 'show':
      return show(item);
    case 'decide':
      return undoable(`Settled ${name}.`, () =>
        updateWorkspace(({ decisions = [] }) => ({
          decisions: [...decisions, ...environments.map((environment) => decisionOn(item, stack, environment))],
        })),
      );
    case 'set':
      enterStack(stack);
      return undoable(action.done, () =>
        environments.forEach((environment) => setValue(name, action.value, environment)),
      );
    case 'fix':
      enterStack(stack);
      return undoable(`Changed ${action.fix?.file}.`, () => applyFix(action));
  }
}

function ItemName({ item }: { readonly item: Item }): ReactNode {
  const { name, target } = item;
  if (target !== 'field') return target ? <PlaceLink place={target}>{name}</PlaceLink> : name;
  return <LinkButton onClick={() => show(item)}>{name}</LinkButton>;
}

const isHarmful = ({ resources }: Forecast): boolean =>
  resources.some(
    ({ verdict, dataLoss }) => dataLoss || ['refused', 'remove', 'replace', 'conditional'].includes(verdict),
  );

const outcomesOf = (all: readonly StackForecast[]) =>
  [...new Set(all.map(({ environment }) => environment))].map((name) => {
    const forecasts = all.flatMap(({ environment, forecast }) => (environment === name ? forecast : []));
    return { name, text: decisionOf(forecasts), isHarmful: forecasts.some(isHarmful) };
  });

const COLUMNS = [['State', '138px'], ['Parameter or operation', '30%'], ['What to do']] as const;
const FIRST_ROWS = 5;

/** During an upgrade it covers every environment, and otherwise `inView`. */
export function UpgradeReport({ inView }: { readonly inView: readonly StackForecast[] }): ReactNode {
  const workspace = useWorkspace(useShallow(({ project, decisions, upgrade }) => ({ project, decisions, upgrade })));
  const isUpgrade = workspace.upgrade !== undefined;
  const upgraded = useForecast((state) => state.upgraded);
  // A fix names a place in the text as it was.
  const isPending = useForecast((state) => state.isPending);
  const stacks = (isUpgrade ? upgraded : undefined) ?? inView;
  const items = itemsOf(stacks, workspace);
  if (!isUpgrade && items.length === 0) return null;
  const open = items.filter(({ isOpen }) => isOpen);
  const outcomes = outcomesOf(stacks);
  const isSeveral = outcomes.length > 1;
  function count(key: 'added' | 'removed' | 'changed'): string {
    const names = stacks.flatMap(({ stack, forecast }) =>
      forecast.parameters[key].map((one) => `${stack} ${typeof one === 'string' ? one : one.name}`),
    );
    return `${new Set(names).size} ${key}`;
  }
  const isKnown = stacks.every(({ forecast }) => forecast.isCompared);
  const clear = isPending ? 'checking' : isKnown ? 'nothing to settle' : 'incomplete';
  const harmful = outcomes.filter((outcome) => outcome.isHarmful);
  // Afterwards nothing tells of these any more.
  const finish = (): void =>
    undoable('Finished the upgrade, and dropped the version before.', () => updateWorkspace(withoutUpgrade), [
      ...open.map(({ name, state, environments }) => `Not settled in ${environments.join(', ')}: ${name} (${state}).`),
      ...harmful.map(({ name, text }) => `When you deploy ${name}: ${text}`),
    ]);
  const rows = items.map((item) => (
    <tr key={item.key}>
      <td>
        <span className={item.isOpen ? 'tag mild' : 'tag'}>{item.state}</span>
      </td>
      <th scope="row">
        {workspace.project.stacks.length > 1 && `${item.stack}: `}
        <ItemName item={item} />
        {isSeveral && <div className="muted"> in {item.environments.join(', ')}</div>}
      </th>
      <td>
        {item.message}
        <div className="row actions">
          {item.actions.map((action) => (
            <LinkButton
              key={action.title}

              disabled={isPending}
              onClick={() => act(item, action)}
            >
              {action.title}
            </LinkButton>
          ))}
        </div>
      </td>
    </tr>
  ));
  return (
    <details className="upgrade" open={isUpgrade}>
      <summary>
        <strong>Upgrade report: {open.length > 0 ? `${plural(open.length, 'item')} to settle` : clear}.</strong>{' '}
        Parameters: {count('added')}, {count('removed')}, {count('changed')}.
      </summary>
      {isSeveral && (
        <ul className="plain" aria-label="Each environment">
          {outcomes.map((outcome) => (
            <li key={outcome.name}>
              <LinkButton onClick={() => enterEnvironment(outcome.name)}>{outcome.name}</LinkButton>:{' '}
              {outcome.isHarmful ? <strong>{outcome.text}</strong> : outcome.text}
            </li>
          ))}
        </ul>
      )}
      {rows.length > 0 && (
        <Table label="Upgrade report" columns={COLUMNS} rows={rows} first={FIRST_ROWS + open.length} />
      )}
      {isUpgrade && (
        <Button disabled={isPending} onClick={finish}>
          Finish the upgrade
        </Button>
      )}
    </details>
  );
}
