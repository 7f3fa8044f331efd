import { useState, type ReactNode } from 'react';
import { conditionLines, someOf } from '../../engine/helpers.ts';
import type { Concern, Grant } from '../../engine/index.ts';
import { ActionLevels } from './ActionLevels.tsx';
import { Facts } from './Facts.tsx';
import { Causes, Chain, ConcernTag } from './parts.tsx';
import { Opener } from './tables.tsx';

interface Props {
  readonly grant: Grant;
  /** Those that it raises. */
  readonly concerns: readonly Concern[];
}

const Texts = ({ texts }: { readonly texts: readonly string[] }): ReactNode => (
  <ul className="plain">
    {texts.map((text) => (
      <li key={text}>{text}</li>
    ))}
  </ul>
);

/** On one line, cut to the column. An ARN loses its start, which says the least. */
const Line = ({ text, isMuted = false }: { readonly text: string; readonly isMuted?: boolean }): ReactNode => (
  <div className={isMuted ? 'clipped muted' : 'clipped'} title={text} dir={text.startsWith('arn:') ? 'rtl' : undefined}>
    <bdi dir="ltr">{text}</bdi>
  </div>
);

/** The first text, and below it the others with their number. */
function Brief({ texts: [first = '', ...rest] }: { readonly texts: readonly string[] }): ReactNode {
  return (
    <>
      <Line text={first} />
      {rest.length > 0 && <Line text={(rest.length > 1 ? `+${rest.length}: ` : '') + someOf(rest, 20)} />}
    </>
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
    ['Declared by', grant.resource],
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
  return <Facts facts={entries} />;
}

export function GrantRow({ grant, concerns }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { resource, kind, effect, principals, actions, on, policy, boundary, unread, direction } = grant;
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
            <Brief texts={principals} />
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
          <Brief texts={actions} />
        </td>
        <td>
          <Brief texts={on} />
          {conditions.length > 0 && <Line isMuted text={`if ${conditions.join(' and ')}`} />}
        </td>
        <td>
          <Line isMuted text={`${resource} · ${(!unread && policy?.replace(/^arn:.*\//, '')) || kind}`} />
          <Causes of={grant} count={1} />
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
