// A grant's actions by service and access level, as in the IAM console's policy summary.
import StatusIndicator from '@cloudscape-design/components/status-indicator';
import { useState, type ReactNode } from 'react';
import { plural } from '../../engine/helpers.ts';
import type { ServiceSummary } from '../../engine/index.ts';
import { reviewing } from '../../worker/workers.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { Table } from '../common/Table.tsx';
import { useAnswer } from '../common/useAnswer.ts';

type Level = ServiceSummary['levels'][number];

/** So few are shown at once. */
const FEW = 6;

function LevelItem({ level: { level, names, total } }: { readonly level: Level }): ReactNode {
  const [isOpen, setOpen] = useState(names.length <= FEW);
  return (
    <li>
      <LinkButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {level}: {names.length === total ? `all ${total}` : `${names.length} of ${total}`}
      </LinkButton>{' '}
      {isOpen && <code>{names.join(', ')}</code>}
    </li>
  );
}

const FIRST_SERVICES = 12;

export function ActionLevels({ actions }: { readonly actions: readonly string[] }): ReactNode {
  const { value, failure } = useAnswer(() => reviewing.actions(actions), actions);
  const [query, setQuery] = useState('');
  if (failure) return <StatusIndicator type="warning">The actions could not be listed. {failure}</StatusIndicator>;
  if (!value) return <StatusIndicator type="loading">Loading</StatusIndicator>;
  const { services, unmatched } = value;
  const count = services.flatMap(({ levels }) => levels).reduce((sum, { names }) => sum + names.length, 0);
  return (
    <>
      <div>
        {count.toLocaleString('en')} {count === 1 ? 'action' : 'actions'} of {plural(services.length, 'service')}
      </div>
      {unmatched.length > 0 && (
        <StatusIndicator type="warning">No known action fits {unmatched.join(', ')}.</StatusIndicator>
      )}
      {services.length > FIRST_SERVICES && <Search label="Find a service" query={query} onChange={setQuery} />}
      {services.length > 0 && (
        <Table
          label="Actions by access level"
          first={FIRST_SERVICES}
          columns={[['Service', '30%'], ['Access level']]}
          rows={services
            .filter(({ prefix, title }) => isFound(query, prefix, title))
            .map(({ prefix, title, levels }) => (
              <tr key={prefix}>
                <th scope="row">
                  {title} <span className="muted">{prefix}</span>
                </th>
                <td>
                  <ul className="plain">
                    {levels.map((level) => (
                      <LevelItem key={level.level} level={level} />
                    ))}
                  </ul>
                </td>
              </tr>
            ))}
        />
      )}
    </>
  );
}
