// Parses block YAML entry by entry, so that an edit costs one entry and not the file.
import { listFromSlots, mapFromSlots } from './build.ts';
import type { EntryCache } from './entry-cache.ts';
import { isError, type Finding } from '../../findings/problem.ts';
import { parseYaml, type Parsed } from './syntax.ts';
import type { Fragment, Node, Slot, Source } from '../tree/tree.ts';

type Extent = readonly [start: number, end: number];

const KEY_LINE = String.raw`[\w"'][^\n]*:(?:\s|$)`;
const ITEM_LINE = String.raw`-(?:\s|$)`;
const MARKER_LINE = String.raw`---|\.\.\.|%`;
/** However it is indented: a line that this passed over would be lost. */
const CONTENT_LINE = /^[ \t]*[^ \t\r\n#]/gm;
const SECTION_HEAD = /([A-Za-z]\w*):(?: +(?:#[^\n]*)?)?\r?\n/y;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

const shifted = (slot: Slot, by: number): Slot => ({
  key: slot.key,
  value: slot.value,
  isMerge: slot.isMerge,
  start: slot.start + by,
  keyEnd: slot.keyEnd + by,
  indicatorEnd: slot.indicatorEnd === undefined ? undefined : slot.indicatorEnd + by,
  valueStart: slot.valueStart + by,
  valueEnd: slot.valueEnd + by,
  end: slot.end + by,
});

class EntryParser {
  readonly findings: Finding[] = [];
  /** Set when the entries cannot be trusted to mean alone what they mean together. */
  inDoubt = false;
  private readonly file: Fragment;
  private readonly cache: EntryCache;

  constructor(file: Fragment, cache: EntryCache) {
    this.file = file;
    this.cache = cache;
  }

  /** Where each entry starts, with `line`, and then where the last ends. Nothing if the text does not start with one. */
  boundsOf(name: string, [from, to]: Extent, line: string): number[] {
    const part = this.file.text.slice(from, to);
    if (!new RegExp(line, 'y').test(part)) return [];
    return [from].concat(
      this.cache.linesIn(name, part, line).map((start) => from + start),
      to,
    );
  }

  entries(bounds: readonly number[], kind: Node['kind']): Slot[] {
    const slots: Slot[] = [];
    const last = bounds.length - 1;
    const end = bounds[last] ?? 0;
    for (let index = 0; index < last && !this.inDoubt;) {
      const start = bounds[index] ?? end;
      let count = 1;
      let parsed = this.cache.parse(this.file, start, bounds[index + count] ?? end, parseYaml);
      // A line inside quotes or brackets can look like the start of the next entry.
      while (parsed.endsOpen && index + count < last)
        parsed = this.cache.parse(this.file, start, bounds[index + (count *= 2)] ?? end, parseYaml);
      const { root, findings, usesAliases, endsOpen } = parsed;
      for (const finding of findings) this.findings.push(finding);
      if (usesAliases || (root && (root.kind !== kind || root.source?.notation !== 'block'))) this.inDoubt = true;
      if (endsOpen && end !== this.file.text.length) this.inDoubt = true;
      for (const slot of root?.source?.slots ?? []) slots.push(shifted(slot, start));
      index += count;
    }
    return slots;
  }

  section(range: Extent): Slot[] {
    const [start, end] = range;
    const { text } = this.file;
    const head = matchAt(SECTION_HEAD, text, start);
    const first = head && matchAt(CONTENT_LINE, text, start + head[0].length);
    const column = first ? first[0].length - 1 : 0;
    const key = head?.[1];
    const line = ` {${column}}${KEY_LINE}`;
    const bounds = first && first.index < end && column > 0 ? this.boundsOf(`${key}:`, [first.index, end], line) : [];
    if (key === undefined || bounds.length === 0) return this.entries(range, 'map');

    const earlier = this.findings.length;
    const source = this.frame(this.entries(bounds, 'map'), column, 0);
    // A key that does not look like one, such as `.job`, ends the section inside its last entry.
    if (this.findings.slice(earlier).some(isError) && /\n[^\s#]/.test(text.slice(start, end))) {
      this.findings.length = earlier;
      return this.entries(range, 'map');
    }
    const value = mapFromSlots(source, this.findings);
    const keyEnd = start + key.length;
    const { start: valueStart, end: valueEnd } = source;
    return [
      {
        key: structuredClone(key),
        value,
        start,
        keyEnd,
        indicatorEnd: keyEnd + 1,
        valueStart,
        valueEnd,
        end: valueEnd,
      },
    ];
  }

  frame(slots: Slot[], column: number, parentColumn: number): Source {
    const [start, end] = [slots[0]?.start ?? 0, slots.at(-1)?.end ?? 0];
    return { fragment: this.file, start, end, notation: 'block', column, parentColumn, slots };
  }
}

/** A document marker, or a line break that the patterns here do not see. Searched apart, which is several times faster. */
const breaksEntries = (text: string, from: number, cache: EntryCache): boolean =>
  ['\u2028', '\u2029'].some((separator) => text.includes(separator)) ||
  cache.linesIn('markers', text.slice(from), MARKER_LINE).length > 0 ||
  (text.includes('\r') && /\r(?!\n)/.test(text));

/** Gives nothing when the document has to be parsed whole. */
export function parseYamlEntries(file: Fragment, cache: EntryCache): Parsed | undefined {
  const { text } = file;
  let first = matchAt(CONTENT_LINE, text, 0);
  if (first && matchAt(/--- *\r?\n/y, text, first.index)) first = matchAt(CONTENT_LINE, text, first.index + 4);
  if (!first || breaksEntries(text, first.index, cache)) return undefined;

  const parser = new EntryParser(file, cache);
  const sections = parser.boundsOf('sections', [first.index, text.length], KEY_LINE);
  const items = parser.boundsOf('items', [first.index, text.length], ITEM_LINE);
  if (sections.length + items.length === 0 || text.slice(0, first.index).includes('\t')) return undefined;
  const slots = [
    ...sections.slice(1).flatMap((end, at) => parser.section([sections[at] ?? end, end])),
    ...parser.entries(items, 'list'),
  ];
  const source = parser.frame(slots, 0, -1);
  const root = items.length > 0 ? listFromSlots(source) : mapFromSlots(source, parser.findings);
  if (parser.inDoubt) return undefined;
  const errors = parser.findings.filter(isError);
  if (errors.length > 0) return { root: undefined, findings: errors.slice(0, 5), usesAliases: false };
  return { root, findings: [...new Set(parser.findings)], usesAliases: false };
}
