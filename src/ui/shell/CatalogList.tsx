import Input from '@cloudscape-design/components/input';
import { useState, type ReactNode } from 'react';
import type { Catalog } from '../../engine/catalog.ts';
import { entryHash } from '../../workspace/link.ts';
import { openEntry } from '../actions/open-entry.ts';
import { attempt } from '../state/notices.ts';

export function CatalogList({ catalog }: { readonly catalog: Catalog }): ReactNode {
  const [query, setQuery] = useState('');
  const words = query.toLowerCase().split(/\s+/);
  const found = catalog.entries.filter(({ id, title, description = '' }) =>
    words.every((word) => `${id} ${title} ${description}`.toLowerCase().includes(word)),
  );
  return (
    <div className="stack">
      <Input
        type="search"
        value={query}
        onChange={({ detail }) => setQuery(detail.value)}
        placeholder="Search"
        ariaLabel="Search the catalog"
        clearAriaLabel="Clear"
      />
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
