import { useState, type ReactNode } from 'react';
import { leftOver, conditionText, GRANT_KINDS, plural } from '../../engine/helpers.ts';
import type { Concern, Grant, GrantKind, Review } from '../../engine/index.ts';
import { FilterChip } from '../common/FilterChip.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { Table } from '../common/Table.tsx';
import { GrantRow } from './GrantRow.tsx';
import { SettingsTable } from './groups.tsx';
import { Decision, WithReview } from './parts.tsx';
import { NotCheckedTable } from './tables.tsx';

const KIND_LABELS: Readonly<Record<GrantKind, string>> = {
  identity: 'Identity',
  trust: 'Trust',
  resource: 'Resource',
  network: 'Network',
};

const DETAILS_HEADING = <span className="visually-hidden">Details</span>;

interface Row {
  readonly grant: Grant;
  readonly concerns: readonly Concern[];
  /** Stays the same while values are typed, so that an open row stays open. */
  readonly key: string;
}

/** Those that raise a concern come first. */
function rowsOf({ grants, concerns }: Review): Row[] {
  const counts = new Map<string, number>();
  const rows = grants.map((grant, index) => {
    counts.set(grant.resource, (counts.get(grant.resource) ?? 0) + 1);
    return {
      grant,
      concerns: concerns.filter((concern) => concern.grants.includes(index)),
      key: `${grant.resource} ${counts.get(grant.resource)}`,
    };
  });
  const rank = ({ concerns: [worst] }: Row): number => (worst ? concerns.indexOf(worst) : concerns.length);
  return rows.sort((a, b) => rank(a) - rank(b));
}

const fits = (query: string, { grant, concerns }: Row): boolean =>
  isFound(
    query,
    grant.resource,
    grant.effect,
    grant.policy,
    conditionText(grant.condition),
    ...[grant.principals, grant.actions, grant.on, concerns.map(({ code }) => code)].map((texts) => texts.join(' ')),
  );

function Access({ review }: { readonly review: Review }): ReactNode {
  const [query, setQuery] = useState('');
  const [kind, setKind] = useState<GrantKind>();
  const rows = rowsOf(review);
  const found = rows.filter((row) => fits(query, row));
  const ofKind = (wanted: GrantKind | undefined): Row[] =>
    found.filter(({ grant }) => grant.kind === (wanted ?? grant.kind));
  const raising = rows.filter(({ concerns }) => concerns.length > 0).length;
  const count = rows.length > 0 ? `${plural(rows.length, 'grant')}, ${raising || 'none'} with a concern` : 'No grants';
  return (
    <>
      <Decision>{count + leftOver(review)}</Decision>
      {rows.length > 0 && (
        <>
          <div className="row" role="group" aria-label="Filter the grants">
            {[undefined, ...GRANT_KINDS].map((one) => (
              <FilterChip key={one ?? 'all'} isOn={one === kind} onClick={() => setKind(one)}>
                {one ? KIND_LABELS[one] : 'All'} {ofKind(one).length}
              </FilterChip>
            ))}
            <div className="grow finder">
              <Search label="Find a grant" query={query} onChange={setQuery} />
            </div>
          </div>
          <Table
            label="Grants"
            columns={[[DETAILS_HEADING, '24px'], ['Who', '22%'], ['Can', '25%'], ['On'], ['From', '22%']]}
            rows={ofKind(kind).map(({ key, ...row }) => (
              <GrantRow key={key} {...row} />
            ))}
          />
          {ofKind(kind).length === 0 && <p className="muted">No grant fits.</p>}
        </>
      )}
      <SettingsTable settings={review.settings} />
      <NotCheckedTable gaps={review.notChecked} />
    </>
  );
}

export default function AccessTab(): ReactNode {
  return <WithReview>{(review) => <Access review={review} />}</WithReview>;
}
