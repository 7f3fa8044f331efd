import { useState, type ReactNode } from 'react';
import type { Concern, Grant } from '../../engine/review/model.ts';
import { conditionLines } from '../../engine/review/text.ts';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { ActionLevels } from './ActionLevels.tsx';
import { Causes, Chain, ConcernTag, Opener } from './parts.tsx';

interface Props {
  readonly grant: Grant;
  /** Those that it raises. */
  readonly concerns: readonly Concern[];
}

const IN_ROW = 2;

function Texts({ texts, count = Infinity }: { readonly texts: readonly string[]; readonly count?: number }): ReactNode {
  const shown = texts.length > count + 1 ? texts.slice(0, count) : texts;
  return (
    <ul className="texts">
      {shown.map((text) => (
        <li key={text}>{text}</li>
      ))}
      {shown.length < texts.length && <li className="muted">and {texts.length - shown.length} more</li>}
    </ul>
  );
}

const conditionsOf = ({ condition, when = [] }: Grant): string[] => [
  ...conditionLines(condition),
  ...when.map((name) => `${name} (undecided)`),
];

function Detail({ grant, concerns }: Props): ReactNode {
  const { kind, principals, actions, on, policy, note, boundary, unread } = grant;
  const conditions = conditionsOf(grant);
  const entries: [string, ReactNode][] = [
    ['Concern', concerns.length > 0 && concerns.map(({ message }) => message).join(' ')],
    ['Note', boundary ? 'This is a permissions boundary. It limits the other grants, and gives nothing itself.' : note],
    ['Policy', policy],
    ['Who', principals.length > 0 && <Texts texts={principals} />],
    ['On', on.length > 0 && <Texts texts={on} />],
    ['If', conditions.length > 0 && <Texts texts={conditions} />],
    ['From', <Chain key="chain" of={grant} />],
    ['As written', kind !== 'network' && !unread && <code key="actions">{actions.join(', ')}</code>],
    [
      'Actions',
      kind !== 'network' &&
        (unread ? 'They are not known, because the policy could not be read.' : <ActionLevels actions={actions} />),
    ],
  ];
  return (
    <dl className="facts">
      {entries.map(
        ([term, content]) =>
          content && (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{content}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function GrantRow({ grant, concerns }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { resource, kind, effect, principals, actions, on, policy, boundary, unread, direction, place } = grant;
  const conditions = conditionsOf(grant);
  const codes = new Map(concerns.map((concern) => [concern.code, concern]));
  return (
    <>
      <tr data-open={isOpen}>
        <td>
          <Opener
            label={`Details of ${actions[0] ?? ''} in ${resource}`}
            isOpen={isOpen}
            onToggle={() => setOpen(!isOpen)}
          />
        </td>
        <th scope="row">
          {principals.length > 0 ? (
            <Texts texts={principals} count={IN_ROW} />
          ) : (
            <span className="muted">Whoever holds the policy</span>
          )}
        </th>
        <td>
          {[...codes.values()].map((concern) => (
            <ConcernTag key={concern.code} {...concern} />
          ))}
          {effect === 'Deny' && <span className="tag good">Deny</span>}
          {boundary && <span className="tag">boundary</span>}
          {unread && <span className="tag mild">not checked</span>}
          {direction === 'out' && <span className="tag">outbound</span>}
          <Texts texts={actions} count={IN_ROW} />
        </td>
        <td>
          <Texts texts={on} count={IN_ROW} />
          {conditions.length > 0 && <div className="muted clamped">if {conditions.join(' and ')}</div>}
        </td>
        <td>
          <PlaceLink place={place}>{resource}</PlaceLink>{' '}
          <span className="muted">{(!unread && policy?.split('/').at(-1)) || kind}</span>
          {grant.chain.length > 0 && <Causes of={{ chain: grant.chain }} />}
        </td>
      </tr>
      {isOpen && (
        <tr className="detail">
          <td colSpan={5}>
            <Detail grant={grant} concerns={concerns} />
          </td>
        </tr>
      )}
    </>
  );
}
