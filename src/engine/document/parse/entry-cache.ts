import { indexLines, type LineIndex } from '../../base/line-index.ts';
import type { Parsed } from './syntax.ts';
import type { Fragment, Placement } from '../tree/tree.ts';

interface Entry {
  readonly fragment: Fragment;
  readonly parsed: Parsed;
}

/** Remembers the parsed entries (resources, parameters, operations) of one file's latest version, by their text. */
export class EntryCache {
  /** Where each entry stands in the latest version. The next version gets a map of its own. */
  placements = new Map<Fragment, Placement>();
  private previous = new Map<string, Entry>();
  private current = new Map<string, Entry>();
  /** By the text of an entry, that of the one which followed it. Comparing with a guess is far cheaper than hashing. */
  private followers = new Map<string, string>();
  private lastFollowers = this.followers;
  private latest = '';
  private indexes = new Map<string, LineIndex>();
  private lastIndexes = this.indexes;
  private readonly lender: EntryCache | undefined;
  private readonly isShared: boolean;

  /** `isShared`: later versions will reuse the entries. Those found in `lender` keep pointing into its file. */
  constructor(isShared = false, lender?: EntryCache) {
    this.isShared = isShared;
    this.lender = lender;
  }

  /** Goes on from the version that another has read, and leaves that one as it is. */
  continueFrom(other: EntryCache): void {
    this.current = new Map(other.current);
    [this.followers, this.indexes] = [other.followers, other.indexes];
  }

  startVersion(): void {
    // A version that broke off early has not seen its later entries, so the one before it is kept too.
    if (this.current.size < this.previous.size / 2)
      for (const [text, entry] of this.current) this.previous.set(text, entry);
    else this.previous = this.current;
    this.current = new Map();
    this.placements = new Map();
    this.lastFollowers = this.followers;
    this.followers = new Map();
    this.latest = '';
    this.lastIndexes = this.indexes;
    this.indexes = new Map();
  }

  /** Where `line` starts in a part of the file, after its first line. `name` tells the part in the next version. */
  linesIn(name: string, part: string, line: string): readonly number[] {
    const index = indexLines(part, line, this.lastIndexes.get(name));
    this.indexes.set(name, index);
    return index.starts;
  }

  parse(parent: Fragment, start: number, end: number, parser: (fragment: Fragment) => Parsed): Parsed {
    const guess = this.lastFollowers.get(this.latest);
    const written = parent.text.slice(start, end);
    const slice = guess === written ? guess : written;
    const place = { parent, offset: start };
    const borrowed = this.lender?.current.get(slice);
    if (borrowed?.fragment.json === parent.json) return borrowed.parsed;

    const isRepeat = this.current.has(slice);
    let entry = isRepeat ? undefined : this.previous.get(slice);
    if (entry?.fragment.json !== parent.json) {
      // A slice would keep the whole version of the file alive for as long as the entry.
      const fragment = { text: structuredClone(slice), json: parent.json, place: this.isShared ? parent.place : place };
      entry = { fragment, parsed: parser(fragment) };
    }
    this.followers.set(this.latest, entry.fragment.text);
    this.latest = entry.fragment.text;
    this.placements.set(entry.fragment, place);
    if (!isRepeat) this.current.set(entry.fragment.text, entry);
    return entry.parsed;
  }
}
