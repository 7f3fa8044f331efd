import { withEntries } from '../document/edit.ts';
import type { MapNode, Node } from '../document/tree.ts';
import { applyEdit, type Edit } from './change.ts';

/**
 * The template while operations run. A section is copied once and then changed in place, because
 * copying 500 resources for each of 10,000 operations would take seconds.
 */
export class Draft {
  private current: Node;
  private readonly owned = new Map<Node, Map<string, Node>>();

  constructor(root: Node) {
    this.current = root;
  }

  /** For reading at once: the sections may change afterwards. */
  get root(): Node {
    return this.current;
  }

  /** The tree as it stands, which will not change again. */
  snapshot(): Node {
    this.owned.clear();
    return this.current;
  }

  apply(edit: Edit): void {
    const [section, key, ...deeper] = edit.path;
    const map =
      this.current.kind === 'map' && typeof section === 'string' ? this.current.entries.get(section) : undefined;
    const entry = map?.kind === 'map' && typeof key === 'string' ? map.entries.get(key) : undefined;
    if (map?.kind !== 'map' || typeof key !== 'string' || typeof section !== 'string' || key === 'Fn::GetAtt') {
      this.current = applyEdit(this.current, edit);
      return;
    }
    const value = deeper.length > 0 && entry ? applyEdit(entry, edit, 2) : edit.value;
    const entries = this.entriesOf(section, map);
    if (value) entries.set(key, value);
    else entries.delete(key);
  }

  private entriesOf(section: string, map: MapNode): Map<string, Node> {
    let entries = this.owned.get(map);
    if (!entries) {
      entries = new Map(map.entries);
      const value = withEntries(map, entries);
      this.owned.set(value, entries);
      this.current = applyEdit(this.current, { op: 'replace', path: [section], value });
    }
    return entries;
  }
}
