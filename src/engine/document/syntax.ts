// Parses one fragment with `yaml` and words its errors for people.
import { Composer, CST, Lexer, Parser, Schema, type Tags, type YAMLError } from 'yaml';
import { TreeBuilder } from './build.ts';
import { FUNCTION_BY_TAG } from './functions.ts';
import { LimitError, LIMITS } from './limits.ts';
import { error, type Finding } from './problem.ts';
import type { Fragment, Node } from './tree.ts';

export interface Parsed {
  readonly root: Node | undefined;
  readonly findings: readonly Finding[];
  readonly usesAliases: boolean;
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

function explain({ code, message, pos }: YAMLError, text: string): string {
  const lineStart = text.lastIndexOf('\n', pos[0] - 1) + 1;
  const line = text.slice(lineStart, lineStart + 500).split('\n', 1)[0] ?? '';
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line))
    return 'YAML cannot be indented with tabs. Replace the tabs on this line with spaces.';
  if (/^ *\u00a0/.test(line))
    return 'This line is indented with non-breaking spaces, as text copied from a web page often is. Use plain spaces.';
  if (/^\s*```/.test(text)) return 'The text is inside a Markdown code fence. Remove the lines with ```.';
  if (/[“”‘’]/.test(line)) return 'This line has curly quotes, as word processors write them. Use straight quotes.';
  if (code === 'MULTIPLE_TAGS')
    return 'A value takes only one tag. Write the outer function in long form, as in "Fn::Base64: !Sub …".';
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return `${message}. Check the indentation of the next line, or quote a value that contains ": ".`;
  // The library quotes the text that it did not expect, and that may be a secret.
  return `${message.replace(/(in YAML \w+): .*/s, '$1')}.`;
}

function read(text: string): { tokens: CST.Token[]; errors: YAMLError[] } {
  const tokens = tokenize(text);
  const composer = new Composer({ schema: SCHEMA, uniqueKeys: false });
  return { tokens, errors: [...composer.compose(tokens, true, text.length)].flatMap((document) => document.errors) };
}

/** Blanks the line break that ended a quoted scalar or a flow collection early, keeping every offset. */
function joinContinuation(text: string, { code, message, pos }: YAMLError): string | undefined {
  const inQuotes = code === 'MISSING_CHAR' && message.includes('quote');
  if (!inQuotes && !(code === 'BAD_INDENT' && message.startsWith('Flow'))) return undefined;
  const start = text.slice(0, pos[0]).trimEnd().length;
  const end = text.length - text.slice(pos[0]).trimStart().length;
  const gap = text.slice(start, end);
  return gap.includes('\n') && end < text.length
    ? text.slice(0, start) + ' '.repeat(gap.length) + text.slice(end)
    : undefined;
}

/**
 * CloudFormation, unlike the YAML specification, lets quoted text and flow collections continue at any
 * indentation, and published templates rely on it. Each such line costs another pass, hence the budget.
 */
function readLeniently(text: string): ReturnType<typeof read> {
  const strict = read(text);
  let [attempt, joined] = [strict, text];
  for (let passes = Math.min(100, 500_000 / text.length); attempt.errors[0] && passes >= 1; passes--) {
    const next = joinContinuation(joined, attempt.errors[0]);
    if (next === undefined) break;
    [attempt, joined] = [read(next), next];
  }
  return attempt.errors.length === 0 ? attempt : strict;
}

export function parseYaml(fragment: Fragment): Parsed {
  const { text } = fragment;
  const { tokens, errors } = readLeniently(text);
  const findings = errors
    .filter((problem, index) => problem.pos[0] !== errors[index - 1]?.pos[0])
    .slice(0, MAX_ERRORS)
    .map((problem) => {
      const span = { fragment, start: problem.pos[0], end: Math.min(problem.pos[1], text.length) };
      return error('syntax', explain(problem, text), span);
    });
  const [document, second] = tokens.filter((token) => token.type === 'document').filter((token) => token.value);
  if (second && findings.length === 0) {
    const message = 'A second YAML document starts here. Keep one document in each file.';
    findings.push(error('several-documents', message, { fragment, start: second.offset, end: second.offset + 3 }));
  }
  if (!document || findings.length > 0) return { root: undefined, findings, usesAliases: false };
  const builder = new TreeBuilder(fragment);
  const root = builder.build(document.value, document.start, -1, 0);
  return { root, findings: builder.findings, usesAliases: builder.usesAliases };
}
