import Icon from '@cloudscape-design/components/icon';
import type { ReactNode } from 'react';
import { identityOfAcceptance, isExpired } from '../../engine/helpers.ts';
import type { Acceptance } from '../../engine/index.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { useChecks } from '../state/checks.ts';
import { itemText, removeItem } from './items.ts';

/** The project's items, each with the problems that it keeps out of the list. */
export default function AcceptedList({ items }: { readonly items: readonly Acceptance[] }): ReactNode {
  const reports = useChecks((checks) => checks.reports);
  const accepted = [...reports.values()].flatMap((report) => report.accepted ?? []);
  function row(item: Acceptance, index: number): ReactNode {
    const identity = identityOfAcceptance(item);
    const own = accepted.filter(({ by }) => by.some((one) => identityOfAcceptance(one) === identity));
    const messages = [...new Set(own.map(({ message }) => message))];
    const isOver = isExpired(item);
    return (
      <li key={index} className={`problem ${isOver ? 'warning' : 'info'}`}>
        <Icon name={isOver ? 'status-warning' : 'check'} ariaLabel={isOver ? 'ended' : 'accepted'} />
        <span className="message">
          <strong>{itemText(item)}</strong>: {item.reason}{' '}
          {item.until && (isOver ? `It ended on ${item.until}, so it accepts nothing. ` : `Until ${item.until}. `)}
          <span className="muted">
            {messages[0]}
            {messages.length > 1 && ` And ${messages.length - 1} more.`}
          </span>
        </span>
        <LinkButton onClick={({ detail }) => detail < 2 && removeItem(item)}>Take back</LinkButton>
      </li>
    );
  }
  return (
    <>
      <h3>Accepted</h3>
      <ul className="plain">{items.map(row)}</ul>
    </>
  );
}
