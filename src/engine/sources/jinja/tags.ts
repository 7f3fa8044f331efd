// Splits a Jinja template into its text and its tags.

export interface Tag {
  readonly kind: 'text' | 'print' | 'statement' | 'comment' | 'raw';
  readonly text: string;
  readonly start: number;
  readonly line: number;
  /** Between the delimiters and their whitespace marks. */
  readonly code: string;
  /** Inside a block whose text becomes a value, such as a macro. */
  readonly isCaptured: boolean;
}

const TOKEN = /"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|%\}|[{}]/g;

/** Just past the tag that opens at `start`, or -1. Braces in strings and in map literals do not close it. */
function endOfTag(text: string, start: number): number {
  let depth = 0;
  TOKEN.lastIndex = start + 2;
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
    if (text[start + 1] === '%' ? token[0] === '%}' : depth === 0 && text.startsWith('}}', token.index))
      return token.index + 2;
    if (token[0] === '{') depth++;
    if (token[0] === '}') depth--;
  }
  return -1;
}

function endOfRaw(text: string, from: number): number {
  const closing = /\{%[-+]?\s*endraw\s*[-+]?%\}/g;
  closing.lastIndex = from;
  return closing.test(text) ? closing.lastIndex : text.length;
}

/** An unclosed tag is left in the last text, for the engine to report. */
export function tagsOf(text: string): Tag[] {
  const tags: Tag[] = [];
  const opening = /\{[{%#]/g;
  let [at, line, captures] = [0, 1, 0];
  function add(kind: Tag['kind'], end: number, code = ''): void {
    const piece = text.slice(at, end);
    if (piece) tags.push({ kind, text: piece, start: at, line, code, isCaptured: captures > 0 });
    line += piece.split('\n').length - 1;
    opening.lastIndex = at = end;
  }
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const { 0: opener, index } = found;
    const end = opener === '{#' ? text.indexOf('#}', index + 2) + 2 : endOfTag(text, index);
    if (end < index + 4) break;
    add('text', index);
    const code = text
      .slice(index + 2, end - 2)
      .replace(/^[-+]/, '')
      .replace(/[-+]$/, '');
    const statement = opener === '{%' ? code.trim() : '';
    if (statement === 'raw') add('raw', endOfRaw(text, end));
    else add(opener === '{{' ? 'print' : opener === '{%' ? 'statement' : 'comment', end, code);
    if (/^(?:macro|call|filter)\b|^set\s+\w+\s*(?:\||$)/.test(statement)) captures++;
    if (/^end(?:macro|call|filter|set)\b/.test(statement)) captures--;
  }
  add('text', text.length);
  return tags;
}
