import { useState, type ReactNode } from 'react';
import { plural } from '../../engine/helpers.ts';
import type { Catalog, CatalogEntry } from '../../engine/index.ts';
import { entryHash } from '../../workspace/link.ts';
import { openEntry } from '../actions/open-entry.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { openDialog } from '../common/open-dialog.ts';
import { isFound, Search } from '../common/Search.tsx';
import { attempt } from '../state/notices.ts';

const environmentsOf = (entry: CatalogEntry): string[] => [
  ...new Set((entry.stacks ?? [entry]).flatMap(({ environments = [] }) => environments.map(({ name }) => name))),
];

const wordsOf = (entry: CatalogEntry): (string | undefined)[] => [
  entry.id,
  entry.title,
  entry.description,
  ...(entry.stacks ?? [entry]).flatMap(({ id, template }) => [id, template]),
  ...environmentsOf(entry),
];

function Card({ entry }: { readonly entry: CatalogEntry }): ReactNode {
  const { id, title, description, stacks = [] } = entry;
  const environments = environmentsOf(entry).filter((name) => name !== 'default');
  return (
    <li>
      <a
        href={entryHash(id)}
        onClick={(event) => {
          if (event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          attempt(() => openEntry(id));
        }}
      >
        {title}
      </a>
      <p className="muted">{description}</p>
      <div className="row card-foot">
        <span className="muted grow">
          {[stacks.length > 1 && plural(stacks.length, 'stack'), environments.join(', ')].filter(Boolean).join(' · ')}
        </span>
        <LinkButton
          aria-label={`Overview of ${title}`}
          onClick={() => openDialog(import('./EntryDialog.tsx'), { entry })}
        >
          Overview
        </LinkButton>
      </div>
    </li>
  );
}

export function CatalogList({ catalog }: { readonly catalog: Catalog }): ReactNode {
  const [query, setQuery] = useState('');
  const found = catalog.entries.filter((entry) => isFound(query, ...wordsOf(entry)));
  return (
    <div className="stack">
      <Search label="Search the catalog" query={query} onChange={setQuery} />
      <ul className="plain cards">
        {found.map((entry) => (
          <Card key={entry.id} entry={entry} />
        ))}
      </ul>
      {found.length === 0 && <p className="muted">Nothing matches.</p>}
    </div>
  );
}
