import { LIMITS } from '../../document/limits.ts';
import { matcherFor, type Matcher } from './match.ts';
import { parsePattern, PatternError } from './syntax.ts';
import { translate } from './translate.ts';

/** Steps stand in for time, so that a verdict is the same on every machine. A slow one does more than this. */
const STEPS_PER_MILLISECOND = 500;
const REMEMBERED_PATTERNS = 400;

export type Verdict =
  | { readonly kind: 'match' }
  | { readonly kind: 'mismatch'; readonly index: number }
  | { readonly kind: 'unchecked'; readonly reason: string };

function reasonOf(thrown: unknown): string {
  if (thrown instanceof PatternError) return thrown.message;
  // The browser's own engine refuses a character class of thousands of parts.
  if (thrown instanceof SyntaxError) return 'it is too complex';
  throw thrown;
}

/** An `AllowedPattern`. */
export class JavaPattern {
  /** The same pattern for a JSON Schema; absent if it could not be read. */
  readonly translation: string | undefined;
  /** Why no value can be checked against it. */
  readonly failure: string | undefined;
  private readonly matches: Matcher | undefined;
  /** The last values that ran out of time. Editing the parameter must not pay for them again. */
  private runaways: readonly { readonly key: string; readonly verdict: Verdict }[] = [];

  constructor(text: string) {
    try {
      const parsed = parsePattern(text);
      this.translation = translate(parsed);
      this.matches = matcherFor(parsed);
    } catch (thrown) {
      this.failure = reasonOf(thrown);
    }
  }

  /** Each item must match as a whole. They share one time limit. */
  check(items: readonly string[]): Verdict {
    const { matches, failure = '' } = this;
    if (!matches) return { kind: 'unchecked', reason: failure };
    const key = JSON.stringify(items);
    const runaway = this.runaways.find((known) => known.key === key);
    if (runaway) return runaway.verdict;
    const budget = { steps: LIMITS.patternMilliseconds * STEPS_PER_MILLISECOND };
    try {
      const index = items.findIndex((item) => !matches(item, budget));
      return index < 0 ? { kind: 'match' } : { kind: 'mismatch', index };
    } catch (thrown) {
      const verdict: Verdict = { kind: 'unchecked', reason: reasonOf(thrown) };
      this.runaways = [{ key, verdict }, ...this.runaways.slice(0, 3)];
      return verdict;
    }
  }
}

const patterns = new Map<string, JavaPattern>();

/** Templates repeat a few patterns many times. */
export function javaPattern(text: string): JavaPattern {
  const pattern = patterns.get(text) ?? new JavaPattern(text);
  if (patterns.size >= REMEMBERED_PATTERNS) patterns.clear();
  patterns.set(text, pattern);
  return pattern;
}
