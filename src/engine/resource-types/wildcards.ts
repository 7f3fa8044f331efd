// IAM's patterns: `*` is any text and `?` any character. `${…}` is one piece of text that is not known.
import { fits } from '../base/glob.ts';

const symbolsOf = (pattern: string): readonly string[] =>
  pattern.includes('${') ? (pattern.match(/\$\{[^{}]*\}|[^]/g) ?? []) : pattern.split('');

const isUnknown = (symbol: string): boolean => symbol.length > 1;

export const hasWildcard = (pattern: string): boolean => /[*?]/.test(pattern);

const symbolCovers = (wide: string, narrow: string): boolean =>
  wide === narrow || (wide === '?' && narrow !== '*' && !isUnknown(narrow));

/** Whether `wide` surely matches everything that `narrow` does. */
export function patternCovers(wide: string, narrow: string): boolean {
  if (wide === narrow || wide === '*') return true;
  if (!hasWildcard(wide) || (wide[0] !== narrow[0] && !hasWildcard(wide[0] ?? ''))) return false;
  return fits(symbolsOf(wide), symbolsOf(narrow), '*', symbolCovers);
}

/** Whether some text may match both. */
export function patternsMeet(first: string, second: string): boolean {
  const [left, right] = [symbolsOf(first), symbolsOf(second)];
  const stretches = (symbol: string | undefined): boolean => symbol === '*' || isUnknown(symbol ?? '');
  let above: boolean[] = [];
  for (let row = 0; row <= left.length; row++) {
    const here: boolean[] = [];
    for (let column = 0; column <= right.length; column++) {
      const [a, b] = [left[row - 1], right[column - 1]];
      here[column] =
        (row === 0 && column === 0) ||
        (above[column] === true && (stretches(a) || stretches(right[column]))) ||
        (here[column - 1] === true && (stretches(b) || stretches(left[row]))) ||
        (above[column - 1] === true && (a === b || a === '?' || b === '?'));
    }
    above = here;
  }
  return above[right.length] === true;
}
