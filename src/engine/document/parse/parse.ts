import { remembered } from '../../base/remembered.ts';
import { EntryCache } from './entry-cache.ts';
import { enforceLimits, LimitError, LIMITS, measure } from '../limits.ts';
import { spanIn } from '../../findings/locate.ts';
import { parseYamlEntries } from './parse-entries.ts';
import { parseJson } from './parse-json.ts';
import { pastedWrapping } from './pasted.ts';
import { error, isError, warning, type Finding } from '../../findings/problem.ts';
import { straySpace } from './stray-space.ts';
import { parseYaml, type Parsed } from './syntax.ts';
import type { Fragment, Node, Placement, SourceFile } from '../tree/tree.ts';

export interface Document extends Parsed {
  readonly file: SourceFile;
  readonly format: 'yaml' | 'json';
  /** Its part of a `Layout`. */
  readonly placements: ReadonlyMap<Fragment, Placement>;
}

const OPENS_WITH_BRACKET = /^\s*(?:[{[]|\/[/*])/;
/** Flow YAML opens with a bracket too, but seldom with a quoted key. */
const MEANT_AS_JSON = /^\s*(?:\/[/*]|[{[\s]*(?:["“]|\/[/*]))/;

function unreadable(file: SourceFile): Finding | undefined {
  const { text } = file;
  const zero = text.indexOf('\0');
  if (zero >= 0) {
    const message = 'This is not a text file, or it is UTF-16 without a byte-order mark. Save it as UTF-8.';
    return error('binary-file', message, spanIn(file, zero));
  }
  if (!text.includes('\n') && /\r[^]/.test(text) && !OPENS_WITH_BRACKET.test(text)) {
    return error(
      'line-ends',
      'The lines end in a carriage return alone. Save the file with LF or CRLF line ends.',
      spanIn(file),
    );
  }
  return undefined;
}

/** An entry that is not YAML either settles it, which spares a pass over the file on each keystroke in broken JSON. */
function mayBeYaml(entry: string | undefined): boolean {
  // YAML's own quotes and comments can hide a bracket, and then the entry may end elsewhere.
  if (entry === undefined || /['#]/.test(entry.replaceAll(/"(?:[^"\\]|\\.)*"/g, ''))) return true;
  const { root, usesAliases } = parseYaml({ text: entry, json: false, place: { file: '' } });
  return root !== undefined || usesAliases;
}

function parseEither(file: SourceFile, cache: EntryCache): Omit<Document, 'file' | 'placements'> {
  const fragment = (json: boolean): Fragment => ({
    text: file.text,
    json,
    place: { file: file.name, sourceLines: file.sourceLines },
  });
  const asYaml = (): Parsed => parseYamlEntries(fragment(false), cache) ?? parseYaml(fragment(false));
  if (!OPENS_WITH_BRACKET.test(file.text)) return { ...asYaml(), format: 'yaml' };

  const json = parseJson(fragment(true), cache);
  const [failure] = json.findings;
  if (json.root || !failure) return { ...json, format: 'json' };
  if (!MEANT_AS_JSON.test(file.text)) return { ...asYaml(), format: 'yaml' };
  const yaml = failure.code === 'syntax' && mayBeYaml(json.brokenEntry) ? asYaml() : undefined;
  if (!yaml?.root) return { ...json, format: 'json' };
  const note = warning('not-json', `${failure.message} The file is read as YAML.`, failure.span);
  return { ...yaml, findings: [note, ...yaml.findings], format: 'yaml' };
}

function readable(text: string): Node | undefined {
  const { root, findings } = parseEither({ name: '', text }, new EntryCache());
  return findings.some(isError) || root?.kind === 'scalar' ? undefined : root;
}

/** Never throws. `root` is absent when the file is empty or has errors. */
export function parseDocument(
  given: SourceFile,
  cache = new EntryCache(),
  maxLength: number = LIMITS.fileBytes,
): Document {
  const file = given.text.startsWith('\ufeff') ? { ...given, text: given.text.slice(1) } : given;
  const failed = (finding: Finding): Document => ({
    file,
    format: 'yaml',
    root: undefined,
    findings: [finding],
    usesAliases: false,
    placements: new Map(),
  });
  try {
    if (file.text.length > maxLength) throw new LimitError('fileBytes');
    const refusal = unreadable(file);
    if (refusal) return failed(refusal);
    cache.startVersion();
    const parsed = parseEither(file, cache);
    if (parsed.root) enforceLimits(measure(parsed.root));
    const root = parsed.findings.some(isError) ? undefined : parsed.root;
    const isRead = root !== undefined && root.kind !== 'scalar';
    const wrapping = !isRead && pastedWrapping(file);
    if (wrapping) return failed(wrapping);
    const stray = root && parsed.format === 'json' ? undefined : straySpace(file, isRead, readable);
    if (stray && isError(stray)) return failed(stray);
    const findings = stray ? [stray, ...parsed.findings] : parsed.findings;
    return { ...parsed, file, root, findings, placements: cache.placements };
  } catch (thrown) {
    if (!(thrown instanceof LimitError)) throw thrown;
    return failed(error('limit', thrown.message, spanIn(file)));
  }
}

/** The stacks, environments and steps that read one file share its tree, and so all that is remembered of that. */
export const firstReading = remembered((file: SourceFile) => {
  const cache = new EntryCache();
  return { cache, document: parseDocument(file, cache) };
});

/** Parses the successive versions of one file, each at the cost of what changed. */
export class DocumentReader {
  private readonly cache: EntryCache;
  private readonly isBorrower: boolean;
  private last: { readonly file: SourceFile; readonly document: Document } | undefined;

  constructor(lender?: DocumentReader) {
    this.cache = new EntryCache(true, lender?.cache);
    this.isBorrower = lender !== undefined;
  }

  /** Text that the engine built may be longer than a file, so its reader names a `maxLength`. */
  read(file: SourceFile, maxLength?: number): Document {
    if (
      this.last?.file.text !== file.text ||
      this.last.file.name !== file.name ||
      this.last.file.sourceLines !== file.sourceLines
    ) {
      const first = this.last || this.isBorrower || maxLength ? undefined : firstReading(file);
      if (first) this.cache.continueFrom(first.cache);
      this.last = { file, document: first?.document ?? parseDocument(file, this.cache, maxLength) };
    }
    return this.last.document;
  }
}
