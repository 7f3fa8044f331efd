// IAM's patterns: `*` is any text and `?` any character. `${…}` is one piece of text that is not known.

const symbolsOf = (pattern: string): readonly string[] =>
  pattern.includes('${') ? (pattern.match(/\$\{[^{}]*\}|[^]/g) ?? []) : pattern.split('');

const isUnknown = (symbol: string): boolean => symbol.length > 1;

export const hasWildcard = (pattern: string): boolean => /[*?]/.test(pattern);

/** Whether `wide` surely matches everything that `narrow` does. */
export function patternCovers(wide: string, narrow: string): boolean {
  if (wide === narrow || wide === '*') return true;
  if (!hasWildcard(wide) || (wide[0] !== narrow[0] && !hasWildcard(wide[0] ?? ''))) return false;
  const [pattern, text] = [symbolsOf(wide), symbolsOf(narrow)];
  let [at, star, resume] = [0, -1, 0];
  for (let index = 0; index < text.length;) {
    const symbol = text[index] ?? '';
    if (pattern[at] === '*') [star, resume] = [at++, index];
    else if (pattern[at] === symbol || (pattern[at] === '?' && symbol !== '*' && !isUnknown(symbol)))
      [at, index] = [at + 1, index + 1];
    else if (star >= 0) [at, index] = [star + 1, ++resume];
    else return false;
  }
  return pattern.slice(at).every((symbol) => symbol === '*');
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
