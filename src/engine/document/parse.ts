import { EntryCache } from './entry-cache.ts';
import { enforceLimits, LimitError, LIMITS, measure } from './limits.ts';
import { spanIn } from './locate.ts';
import { parseYamlEntries } from './parse-entries.ts';
import { parseJson } from './parse-json.ts';
import { error, isError, warning, type Finding } from './problem.ts';
import { parseYaml, type Parsed } from './syntax.ts';
import type { Fragment, SourceFile } from './tree.ts';

export interface Document extends Parsed {
  readonly file: SourceFile;
  readonly format: 'yaml' | 'json';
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

function parseEither(file: SourceFile, cache: EntryCache): Omit<Document, 'file'> {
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
  const yaml = failure.code === 'syntax' && file.text.length < 100_000 ? asYaml() : undefined;
  if (!yaml?.root) return { ...json, format: 'json' };
  const note = warning('not-json', `${failure.message} The file is read as YAML.`, failure.span);
  return { ...yaml, findings: [note, ...yaml.findings], format: 'yaml' };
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
  });
  try {
    if (file.text.length > maxLength) throw new LimitError('fileBytes');
    const refusal = unreadable(file);
    if (refusal) return failed(refusal);
    cache.startVersion();
    const parsed = parseEither(file, cache);
    if (parsed.root) enforceLimits(measure(parsed.root));
    return { ...parsed, file, root: parsed.findings.some(isError) ? undefined : parsed.root };
  } catch (thrown) {
    if (!(thrown instanceof LimitError)) throw thrown;
    return failed(error('limit', thrown.message, spanIn(file)));
  }
}

/** Parses the successive versions of one file, each at the cost of what changed. */
export class DocumentReader {
  private readonly cache: EntryCache;
  private last: { readonly file: SourceFile; readonly document: Document } | undefined;

  constructor(lender?: DocumentReader) {
    this.cache = new EntryCache(lender?.cache);
  }

  /** Text that the engine built may be longer than a file, so its reader names a `maxLength`. */
  read(file: SourceFile, maxLength?: number): Document {
    if (
      this.last?.file.text !== file.text ||
      this.last.file.name !== file.name ||
      this.last.file.sourceLines !== file.sourceLines
    ) {
      this.last = { file, document: parseDocument(file, this.cache, maxLength) };
    }
    return this.last.document;
  }
}
