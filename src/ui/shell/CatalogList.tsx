import { useState, type ReactNode } from 'react';
import type { Catalog } from '../../engine/project/catalog.ts';
import { entryHash } from '../../workspace/link.ts';
import { openEntry } from '../actions/open-entry.ts';
import { isFound, Search } from '../common/Search.tsx';
import { attempt } from '../state/notices.ts';

export function CatalogList({ catalog }: { readonly catalog: Catalog }): ReactNode {
  const [query, setQuery] = useState('');
  const found = catalog.entries.filter(({ id, title, description }) => isFound(query, id, title, description));
  return (
    <div className="stack">
      <Search label="Search the catalog" query={query} onChange={setQuery} />
      <ul className="cards">
        {found.map(({ id, title, description }) => (
          <li key={id}>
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
          </li>
        ))}
      </ul>
      {found.length === 0 && <p className="muted">Nothing matches.</p>}
    </div>
  );
}
