import { indexLines, type LineIndex } from '../../base/line-index.ts';
import type { Parsed } from './syntax.ts';
import type { Fragment, Placement } from '../tree/tree.ts';

interface Entry {
  readonly fragment: Fragment;
  readonly parsed: Parsed;
  /** The last version that had it. */
  version: number;
  /** What followed it there. Comparing a text with a guess is far cheaper than hashing it. */
  next: Entry | undefined;
}

/** Remembers the parsed entries (resources, parameters, operations) of one file's latest version, by their text. */
export class EntryCache {
  /** Where each entry stands in the latest version. The next version gets a map of its own. */
  placements = new Map<Fragment, Placement>();
  private readonly entries = new Map<string, Entry>();
  private version = 0;
  /** The last version that was read to its end, as far as its number of entries tells. */
  private whole = { version: 0, count: 0 };
  private readonly start: Pick<Entry, 'next'> = { next: undefined };
  private latest = this.start;
  private indexes = new Map<string, LineIndex>();
  private lastIndexes = this.indexes;
  private readonly lender: EntryCache | undefined;
  private readonly isShared: boolean;
  private origin: EntryCache | undefined;

  /** `isShared`: later versions will reuse the entries. Those found in `lender` keep pointing into its file. */
  constructor(isShared = false, lender?: EntryCache) {
    this.isShared = isShared;
    this.lender = lender;
  }

  /** Goes on from the version that another has read, and leaves that one as it is. */
  continueFrom(other: EntryCache): void {
    this.origin = other;
    this.indexes = other.indexes;
  }

  startVersion(): void {
    for (const [text, { fragment, parsed }] of this.origin?.entries ?? [])
      this.entries.set(text, { fragment, parsed, version: this.version, next: undefined });
    const count = (this.origin ?? this).placements.size;
    this.origin = undefined;
    // A version that broke off early has not seen its later entries, so those of the one before it are kept too.
    if (count >= this.whole.count / 2) this.whole = { version: this.version, count };
    if (this.entries.size > count * 1.05) this.forgetBefore(this.whole.version);
    this.version++;
    this.placements = new Map();
    this.latest = this.start;
    this.lastIndexes = this.indexes;
    this.indexes = new Map();
  }

  private forgetBefore(version: number): void {
    for (const [text, entry] of this.entries) {
      if (entry.version >= version) continue;
      this.entries.delete(text);
      entry.next = undefined;
    }
  }

  /** Where `line` starts in a part of the file, after its first line. `name` tells the part in the next version. */
  linesIn(name: string, part: string, line: string): readonly number[] {
    const index = indexLines(part, line, this.lastIndexes.get(name));
    this.indexes.set(name, index);
    return index.starts;
  }

  parse(parent: Fragment, start: number, end: number, parser: (fragment: Fragment) => Parsed): Parsed {
    const written = parent.text.slice(start, end);
    const borrowed = this.lender?.current(written);
    if (borrowed?.fragment.json === parent.json) return borrowed.parsed;

    const place = { parent, offset: start };
    const guess = this.latest.next;
    let entry = guess?.fragment.text === written ? guess : this.entries.get(written);
    const isRepeat = entry?.version === this.version;
    if (isRepeat || entry?.fragment.json !== parent.json) {
      // A slice would keep the whole version of the file alive for as long as the entry.
      const text = structuredClone(written);
      const fragment = { text, json: parent.json, place: this.isShared ? parent.place : place };
      entry = { fragment, parsed: parser(fragment), version: this.version, next: undefined };
      if (!isRepeat) this.entries.set(text, entry);
    }
    this.placements.set(entry.fragment, place);
    if (isRepeat) return entry.parsed;
    entry.version = this.version;
    this.latest.next = entry;
    this.latest = entry;
    return entry.parsed;
  }

  /** The entry of the latest version that has this text. */
  current(text: string): Entry | undefined {
    if (this.origin) return this.origin.current(text);
    const entry = this.entries.get(text);
    return entry?.version === this.version ? entry : undefined;
  }
}
