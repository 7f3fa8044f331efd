// Java's character classes, as the source of a JavaScript expression (`u` flag) that takes one code point.

/** `inside` is present when the set can stand between brackets with others. */
export interface CharacterSet {
  readonly source: string;
  readonly inside?: string;
}

const bracketed = (inside: string): CharacterSet => ({ source: `[${inside}]`, inside });

function spell(code: number, special: RegExp): string {
  if (code < 0x20 || code > 0x7e) return `\\u{${code.toString(16)}}`;
  const character = String.fromCodePoint(code);
  return special.test(character) ? `\\${character}` : character;
}

function spellRange(from: number, to: number): string {
  const [first, last] = [spell(from, /[\\\][^-]/), spell(to, /[\\\][^-]/)];
  return from === to ? first : `${first}-${last}`;
}

/** The upper-case and lower-case letters, each with the distance to the other case. Java's `(?i)` knows only ASCII. */
const CASES = [
  [0x41, 0x5a, 0x20],
  [0x61, 0x7a, -0x20],
] as const;

export function range(from: number, to: number, ignoreCase: boolean): CharacterSet {
  const twins = (ignoreCase ? CASES : []).flatMap(([first, last, shift]) => {
    const [low, high] = [Math.max(from, first), Math.min(to, last)];
    return low <= high ? [spellRange(low + shift, high + shift)] : [];
  });
  const set = bracketed(spellRange(from, to) + twins.join(''));
  return from === to && twins.length === 0 ? { ...set, source: spell(from, /[\\^$.*+?()[\]{}|]/) } : set;
}

export function union(sets: readonly CharacterSet[]): CharacterSet {
  const insides = sets.flatMap((set) => set.inside ?? []);
  if (insides.length === sets.length) return bracketed(insides.join(''));
  // In a lookahead, sets that overlap leave nothing to backtrack into.
  return { source: `(?:(?=${sets.map((set) => set.source).join('|')})[^])` };
}

export const intersection = (a: CharacterSet, b: CharacterSet): CharacterSet => ({
  source: `(?:(?=${a.source})${b.source})`,
});

export const complement = ({ source, inside }: CharacterSet): CharacterSet => ({
  source: inside === undefined ? `(?:(?!${source})[^])` : `[^${inside}]`,
});

export const LINE_ENDS = String.raw`\n\r\x85\u2028\u2029`;
const SPACE = String.raw`\t-\r `;

const SHORTHANDS = new Map([
  ['s', SPACE],
  ['h', String.raw` \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000`],
  ['v', String.raw`\v\f${LINE_ENDS}`],
]);

/** `\d`, `\S` and their like. */
export function shorthand(letter: string): CharacterSet | undefined {
  if (/^[dDwW]$/.test(letter)) return { source: `\\${letter}`, inside: `\\${letter}` };
  const inside = SHORTHANDS.get(letter.toLowerCase());
  if (inside === undefined) return undefined;
  return SHORTHANDS.has(letter) ? bracketed(inside) : complement(bracketed(inside));
}

const POSIX = new Map([
  ['Lower', 'a-z'],
  ['Upper', 'A-Z'],
  ['Alpha', 'a-zA-Z'],
  ['Digit', '0-9'],
  ['Alnum', 'a-zA-Z0-9'],
  ['XDigit', '0-9a-fA-F'],
  ['Punct', String.raw`!-/:-@\[-\x60{-~`],
  ['Graph', '!-~'],
  ['Print', ' -~'],
  ['Blank', String.raw` \t`],
  ['Space', SPACE],
  ['Cntrl', String.raw`\x00-\x1f\x7f`],
  ['ASCII', String.raw`\x00-\x7f`],
]);

const CATEGORY =
  /^(?:Is|gc=)?(L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cfo]|(?<=Is)(?:Alphabetic|Letter))$/;
const SCRIPT = /^(?:Is|sc=|script=)(Latin|Greek|Cyrillic|Arabic|Hebrew|Han|Hiragana|Katakana|Hangul|Thai)$/;

/** `\p{name}`, for the names that JavaScript can say too. */
export function property(name: string, ignoreCase: boolean): CharacterSet | undefined {
  // Java's releases disagree on what `(?i)` does to these.
  if (ignoreCase && /(?:Lower|Upper|L[ult])$/.test(name)) return undefined;
  const ascii = POSIX.get(name);
  if (ascii) return bracketed(ascii);
  const script = SCRIPT.exec(name)?.[1];
  const unicode = script ? `Script=${script}` : CATEGORY.exec(name)?.[1];
  return unicode === undefined ? undefined : bracketed(`\\p{${unicode}}`);
}
