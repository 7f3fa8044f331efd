import { didYouMean, nearest } from '../base/close-match.ts';
import { excerpt } from '../base/text.ts';
import { entriesOf } from '../document/tree/tree.ts';
import type { Spot } from '../query/site.ts';
import type { PathFinding } from './model.ts';

/** An error at each key of a map that is not among `known`. `otherwise` is said where none of those is near. */
export function unknownKeys(
  { node, path }: Spot,
  known: readonly string[],
  lead: string,
  otherwise = '',
): PathFinding[] {
  return [...entriesOf(node).keys()]
    .filter((key) => !known.includes(key))
    .map((key) => ({
      severity: 'error',
      code: 'unknown-property',
      message: `${lead} "${excerpt(key)}".${didYouMean(key, known) || otherwise}`,
      path: [...path, key],
      onKey: true,
      meant: nearest(key, known),
    }));
}
