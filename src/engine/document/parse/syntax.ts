// Parses one fragment with `yaml` and words its errors for people.
import { Composer, CST, Lexer, Parser, Schema, type Tags } from 'yaml';
import { TreeBuilder } from './build.ts';
import { FUNCTION_BY_TAG } from '../tree/functions.ts';
import { LimitError, LIMITS } from '../limits.ts';
import { error, type Finding } from '../../findings/problem.ts';
import type { Fragment, Node } from '../tree/tree.ts';
import { mistakeOf, type Mistake } from './yaml-errors.ts';

export interface Parsed {
  readonly root: Node | undefined;
  readonly findings: readonly Finding[];
  readonly usesAliases: boolean;
  /** The text ends inside quotes or brackets, so what follows it in the file may belong to it. */
  readonly endsOpen?: boolean;
}

const MAX_ERRORS = 5;

// An undeclared tag raises a warning, and making one for every call costs as much as the parsing.
const FUNCTION_TAGS: Tags = [...FUNCTION_BY_TAG.keys()].flatMap((tag) => [
  { tag, resolve: (text: string) => text },
  { tag, collection: 'seq' as const },
  { tag, collection: 'map' as const },
]);

const SCHEMA = new Schema({ schema: 'failsafe', customTags: FUNCTION_TAGS });

/** Lexing alone is quick, so a text long enough to pass the limit is counted before anything is built. */
function enforceNodeLimit(text: string): void {
  if (text.length < 2 * LIMITS.nodes) return;
  let nodes = 0;
  for (const lexeme of new Lexer().lex(text))
    if ((lexeme === ',' || lexeme === '-') && ++nodes > LIMITS.nodes) throw new LimitError('nodes');
}

function tokenize(text: string): CST.Token[] {
  enforceNodeLimit(text);
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let strays = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      if (token.type === 'error') strays++;
    }
    // What follows a few stray tokens would only give more errors, each of which is costly.
    if (strays >= MAX_ERRORS) break;
    // Checked as we go, because the steps that follow recurse.
    if (parser.stack.length > LIMITS.depth + 2) throw new LimitError('depth');
  }
  return [...tokens, ...parser.end()];
}

function explain({ code, sentence, pos }: Mistake, text: string): string {
  const lineStart = text.lastIndexOf('\n', pos[0] - 1) + 1;
  const line = text.slice(lineStart, lineStart + 500).split('\n', 1)[0] ?? '';
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line))
    return 'YAML cannot be indented with tabs. Replace the tabs on this line with spaces.';
  if (/^ *\u00a0/.test(line))
    return 'This line is indented with non-breaking spaces, as text copied from a web page often is. Use plain spaces.';
  if (/[“”‘’]/.test(line)) return 'This line has curly quotes, as word processors write them. Use straight quotes.';
  if (code === 'MULTIPLE_TAGS')
    return 'A value takes only one tag. Write the outer function in long form, as in "Fn::Base64: !Sub …".';
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return `${sentence}. Check the indentation of the next line, or quote a value that contains ": ".`;
  return `${sentence}.`;
}

function read(text: string): { tokens: CST.Token[]; errors: Mistake[] } {
  const tokens = tokenize(text);
  const composer = new Composer({ schema: SCHEMA, uniqueKeys: false });
  const documents = [...composer.compose(tokens, true, text.length)];
  return { tokens, errors: documents.flatMap(({ errors }) => errors.map(mistakeOf)) };
}

const QUOTED = { '"': /"(?:[^"\\]|\\[^])*"/y, "'": /'(?:[^']|'')*'(?!')/y };

/** The start of the quoted scalar that breaks off at `end`. */
function quoteBefore(text: string, end: number): number {
  let offset = 0;
  for (const lexeme of new Lexer().lex(text)) {
    // These mark a change of state, and are no part of the text.
    if (lexeme === CST.DOCUMENT || lexeme === CST.FLOW_END || lexeme === CST.SCALAR) continue;
    if (offset + lexeme.length >= end) break;
    offset += lexeme.length;
  }
  return offset;
}

/** The stretch whose line breaks ended a quoted scalar or a flow collection early. It ends with the text if nothing closes it. */
function continuation(text: string, { leftOpen, pos }: Mistake): [start: number, end: number] | undefined {
  if (leftOpen === 'quote') {
    const start = quoteBefore(text, pos[0]);
    const pattern = text[start] === '"' ? QUOTED['"'] : QUOTED["'"];
    pattern.lastIndex = start;
    return [start, pattern.test(text) ? pattern.lastIndex - 1 : text.length];
  }
  if (leftOpen !== 'bracket') return undefined;
  return [text.slice(0, pos[0]).trimEnd().length, text.length - text.slice(pos[0]).trimStart().length];
}

/**
 * CloudFormation, unlike the YAML specification, lets quoted text and flow collections continue at any
 * indentation, and published templates rely on it. Their line breaks are blanked, which keeps every offset.
 */
function readLeniently(text: string): ReturnType<typeof read> & { endsOpen: boolean } {
  const strict = read(text);
  let [attempt, joined] = [strict, text];
  for (let passes = 1; attempt.errors[0]; passes++) {
    const [start, end] = continuation(joined, attempt.errors[0]) ?? [0, 0];
    const gap = joined.slice(start, end);
    if (end === text.length || !gap.includes('\n')) return { ...strict, endsOpen: end === text.length };
    if (passes * text.length > LIMITS.rereadText) throw new LimitError('rereadText');
    joined = joined.slice(0, start) + gap.replaceAll(/[\r\n]/g, ' ') + joined.slice(end);
    attempt = read(joined);
  }
  return { ...attempt, endsOpen: false };
}

export function parseYaml(fragment: Fragment): Parsed {
  const { text } = fragment;
  const { tokens, errors, endsOpen } = readLeniently(text);
  const findings = errors
    .filter((problem, index) => problem.pos[0] !== errors[index - 1]?.pos[0])
    .slice(0, MAX_ERRORS)
    .map((problem) => {
      const [start, end] =
        problem.leftOpen === 'quote' ? [quoteBefore(text, problem.pos[0]), problem.pos[0]] : problem.pos;
      const span = { fragment, start, end: Math.min(end, text.length) };
      return error('syntax', explain(problem, text), span);
    });
  const [document, second] = tokens.filter((token) => token.type === 'document').filter((token) => token.value);
  if (second && findings.length === 0) {
    const message = 'A second YAML document starts here. Keep one document in each file.';
    findings.push(error('several-documents', message, { fragment, start: second.offset, end: second.offset + 3 }));
  }
  if (!document || findings.length > 0) return { root: undefined, findings, usesAliases: false, endsOpen };
  const builder = new TreeBuilder(fragment);
  const root = builder.build(document.value, document.start, -1, 0);
  return { root, findings: builder.findings, usesAliases: builder.usesAliases };
}
