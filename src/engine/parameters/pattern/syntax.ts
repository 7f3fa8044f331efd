// Reads a Java regular expression. Its leaves are JavaScript expressions that cannot backtrack.
import { LIMITS } from '../../document/limits.ts';
import {
  complement,
  intersection,
  LINE_ENDS,
  property,
  range,
  shorthand,
  union,
  type CharacterSet,
} from './characters.ts';

export type Pattern =
  | { readonly kind: 'character' | 'anchor'; readonly source: string }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Pattern[] }
  | {
      readonly kind: 'repeat';
      readonly body: Pattern;
      readonly min: number;
      readonly max: number;
      readonly lazy: boolean;
    }
  | { readonly kind: 'group'; readonly body: Pattern; readonly index: number }
  | { readonly kind: 'atomic'; readonly body: Pattern }
  | { readonly kind: 'look'; readonly body: Pattern; readonly behind: boolean; readonly negated: boolean }
  | { readonly kind: 'reference'; readonly index: number };

export interface ParsedPattern {
  readonly root: Pattern;
  /** The groups that a back-reference names. */
  readonly referenced: ReadonlySet<number>;
}

/** The pattern is not valid Java, or uses something that is not translated. The message says which. */
export class PatternError extends Error {}

const MAX_LENGTH = 20_000;
export const DOT = `[^${LINE_ENDS}]`;
const NOT_INSIDE_CRLF = String.raw`(?!(?<=\r)\n)`;
/** Java's `$` also matches before a final line end. */
export const DOLLAR = String.raw`${NOT_INSIDE_CRLF}(?=(?:\r\n|[${LINE_ENDS}])?$)`;
const ANCHORS = new Map(Object.entries({ A: '^', G: '^', z: '$', Z: DOLLAR, b: '\\b', B: '\\B' }));
const CONTROLS = new Map(Object.entries({ t: 9, n: 10, f: 12, r: 13, a: 7, e: 27 }));

const codeOf = (character: string): number => character.codePointAt(0) ?? 0;

const withoutQuoting = (text: string): string =>
  text.replaceAll(/\\Q([^]*?)(?:\\E|$)|\\[^]/g, (escape, quoted?: string) =>
    quoted === undefined
      ? escape
      : Array.from(quoted, (character) => `\\x{${codeOf(character).toString(16)}}`).join(''),
  );

class PatternReader {
  private at = 0;
  private depth = 0;
  private groups = 0;
  private flags: ReadonlySet<string> = new Set();
  private insideLookbehind = false;
  private readonly names = new Map<string, number>();
  private readonly referenced = new Set<number>();
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  read(): ParsedPattern {
    const root = this.choice();
    if (this.at < this.text.length) throw new PatternError('it closes a group that is not open');
    return { root, referenced: this.referenced };
  }

  /** `token` must be sticky. */
  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.text);
    if (match) this.at = token.lastIndex;
    return match;
  }

  private nested<T>(read: () => T): T {
    if (++this.depth > LIMITS.depth) throw new PatternError('it is nested too deeply');
    const result = read();
    this.depth--;
    return result;
  }

  private choice(): Pattern {
    const parts = [this.sequence()];
    while (this.take(/\|/y)) parts.push(this.sequence());
    return { kind: 'choice', parts };
  }

  private sequence(): Pattern {
    const parts: Pattern[] = [];
    while (!this.take(/(?=[|)]|$)/y)) {
      if (!this.setFlags(/\(\?([a-zA-Z]*)(?:-([a-zA-Z]*))?\)/y)) parts.push(this.repeated(this.atom()));
    }
    return { kind: 'sequence', parts };
  }

  private setFlags(token: RegExp): boolean {
    const match = this.take(token);
    if (!match) return false;
    const [, on = '', off = ''] = match;
    const unknown = /[^ism]/.exec(on)?.[0];
    if (unknown) throw new PatternError(`the flag (?${unknown}) is not supported`);
    this.flags = new Set([...this.flags, ...on.split('')].filter((flag) => !off.includes(flag)));
    return true;
  }

  private repeated(body: Pattern): Pattern {
    const match = this.take(/(?:([*+?])|\{(\d{1,9})(,(\d{0,9}))?\})([?+]?)/y);
    if (!match) return body;
    const [, sign, least, comma, most, mode] = match;
    const min = sign ? Number(sign === '+') : Number(least);
    const max = sign === '?' ? 1 : sign || comma ? Number(most || Infinity) : min;
    if (max < min) throw new PatternError(`the repetition ${match[0]} runs backwards`);
    const repeat: Pattern = { kind: 'repeat', body, min, max, lazy: mode === '?' };
    // Java gives back nothing from within a round of a possessive repetition either.
    return mode === '+'
      ? this.atomic({ ...repeat, body: body.kind === 'character' ? body : this.atomic(body) })
      : repeat;
  }

  private atomic(body: Pattern): Pattern {
    if (this.insideLookbehind) throw new PatternError('possessive matching in a lookbehind is not supported');
    return { kind: 'atomic', body };
  }

  private atom(): Pattern {
    const multiline = this.flags.has('m');
    if (this.take(/\(/y)) return this.nested(() => this.group());
    if (this.take(/\[/y)) return { kind: 'character', source: this.characterClass().source };
    if (this.take(/\./y)) return { kind: 'character', source: this.flags.has('s') ? '[^]' : DOT };
    if (this.take(/\^/y)) return { kind: 'anchor', source: multiline ? `(?<!${DOT})${NOT_INSIDE_CRLF}(?!$)` : '^' };
    if (this.take(/\$/y)) return { kind: 'anchor', source: multiline ? `${NOT_INSIDE_CRLF}(?!${DOT})` : DOLLAR };
    const stray = this.take(/[*+?{]/y)?.[0];
    if (stray) throw new PatternError(`a "${stray}" repeats nothing, or lacks a backslash`);
    const anchor = ANCHORS.get(this.take(/\\([AGzZbB])/y)?.[1] ?? '');
    if (anchor) return { kind: 'anchor', source: anchor };
    return this.reference() ?? { kind: 'character', source: (this.namedSet() ?? this.literal()).source };
  }

  private group(): Pattern {
    const { flags, insideLookbehind } = this;
    const body = (): Pattern => {
      const inner = this.choice();
      if (!this.take(/\)/y)) throw new PatternError('a group is not closed');
      [this.flags, this.insideLookbehind] = [flags, insideLookbehind];
      return inner;
    };
    if (this.setFlags(/\?([a-zA-Z]*)(?:-([a-zA-Z]*))?:/y)) return body();
    if (this.take(/\?>/y)) return this.atomic(body());
    const look = this.take(/\?(<?)([=!])/y);
    if (look) {
      const behind = look[1] === '<';
      this.insideLookbehind ||= behind;
      return { kind: 'look', behind, negated: look[2] === '!', body: body() };
    }
    const index = ++this.groups;
    const name = this.take(/\?<([a-zA-Z][a-zA-Z\d]*)>/y)?.[1];
    if (name) this.names.set(name, index);
    return { kind: 'group', index, body: body() };
  }

  private reference(): Pattern | undefined {
    const match = this.take(/\\(?:([1-9])|k<(\w+)>)/y);
    if (!match) return undefined;
    let index = match[1] ? Number(match[1]) : (this.names.get(match[2] ?? '') ?? Infinity);
    // A further digit belongs to the reference only while it names a group that exists.
    while (match[1] && /\d/.test(this.text.charAt(this.at)) && Number(index + this.text.charAt(this.at)) <= this.groups)
      index = Number(index + this.text.charAt(this.at++));
    if (index > this.groups) throw new PatternError(`${match[0]} names no group before it`);
    if (this.flags.has('i') || this.insideLookbehind)
      throw new PatternError('a back-reference under (?i) or in a lookbehind is not supported');
    this.referenced.add(index);
    return { kind: 'reference', index };
  }

  private characterClass(): CharacterSet {
    const negated = this.take(/\^/y);
    let set = this.members(true);
    while (this.take(/&&/y)) set = intersection(set, this.members(false));
    this.take(/\]/y);
    return negated ? complement(set) : set;
  }

  /** A `]` that comes first is a member. */
  private members(first: boolean): CharacterSet {
    if (this.take(first ? /(?=&&)/y : /(?=[&\]])/y)) throw new PatternError('an "&&" lacks one of its sides');
    const sets: CharacterSet[] = [];
    do {
      if (this.at >= this.text.length) throw new PatternError('a character class is not closed');
      sets.push(this.take(/\[/y) ? this.nested(() => this.characterClass()) : (this.namedSet() ?? this.span()));
    } while (!this.take(/(?=\]|&&)/y));
    return union(sets);
  }

  private span(): CharacterSet {
    const from = this.codePoint();
    const to = this.take(/-(?=[^[\]])/y) ? this.codePoint() : from;
    if (to < from) throw new PatternError('a character range runs backwards');
    return range(from, to, this.flags.has('i'));
  }

  private literal(): CharacterSet {
    const code = this.codePoint();
    return range(code, code, this.flags.has('i'));
  }

  private namedSet(): CharacterSet | undefined {
    const match = this.take(/\\(?:([dDwWsShHvV])|([pP])(?:\{([^}]{0,60})\}|(\w)))/y);
    if (!match) return undefined;
    const set = match[1] ? shorthand(match[1]) : property(match[3] ?? match[4] ?? '', this.flags.has('i'));
    if (!set) throw new PatternError(`${match[0]} is not supported`);
    return match[2] === 'P' ? complement(set) : set;
  }

  private codePoint(): number {
    const pair = this.take(/\\u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})/iy);
    if (pair) return codeOf(String.fromCharCode(...pair.slice(1).map((unit) => parseInt(unit, 16))));
    const hex = this.take(/\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|x\{(?:10[\da-fA-F]{4}|[\da-fA-F]{1,5})\})/y);
    if (hex) return parseInt(hex[0].replace(/^\\.\{?/, ''), 16);
    const octal = this.take(/\\0([0-3][0-7]{2}|[0-7]{1,2})/y)?.[1];
    if (octal) return parseInt(octal, 8);
    const control = this.take(/\\c([@-_])/y)?.[1];
    if (control) return codeOf(control) ^ 64;
    const letter = this.take(/\\([a-zA-Z\d]|$)/y)?.[1];
    if (letter === undefined) return codeOf(this.take(/\\?([^])/uy)?.[1] ?? '');
    const code = CONTROLS.get(letter);
    if (code === undefined) throw new PatternError(`the escape \\${letter} is not supported here`);
    return code;
  }
}

export function parsePattern(text: string): ParsedPattern {
  if (text.length > MAX_LENGTH) throw new PatternError('it is too long');
  return new PatternReader(withoutQuoting(text)).read();
}
