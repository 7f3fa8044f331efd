// A condition on settings, written as text, which gives both its test and its words.
import { matchesGlob } from '../../base/glob.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';

export interface Condition {
  readonly holds: (it: Settings, self: Located) => boolean;
  readonly words: string;
}

const LISTS = {
  and: new Intl.ListFormat('en-GB'),
  or: new Intl.ListFormat('en-GB', { type: 'disjunction' }),
};

export const listed = (words: readonly string[], last: keyof typeof LISTS = 'or'): string => LISTS[last].format(words);

function termOf(term: string): Condition {
  const [, not, root, path = '', sign, operand = ''] = /^(!?)(\/?)([^!=<>~]+)(?:(!?[=~]|[<>])(.*))?$/.exec(term) ?? [];
  const choices = operand.split('|');
  const fits = (text: string): boolean => choices.some((one) => matchesGlob(one.toLowerCase(), text.toLowerCase()));
  const hasOne = (it: Settings): boolean => it.items(path).some((item) => fits(item.text('')));
  const [named, orAbsent] = [listed(choices.filter(Boolean)), choices.includes('')];
  const meanings: Record<string, readonly [string, (it: Settings) => boolean]> = {
    '=': [`is ${named}${orAbsent ? ' or left out' : ''}`, (it) => fits(it.text(path))],
    '!=': [`is ${orAbsent ? 'other than' : 'not'} ${named}`, (it) => !fits(it.text(path))],
    '~': [`holds ${named}`, hasOne],
    '!~': [`does not hold ${named}`, (it) => !hasOne(it)],
    '>': [`is more than ${named}`, (it) => it.number(path) > Number(operand)],
    '<': [`is less than ${named}`, (it) => it.number(path) < Number(operand)],
  };
  const [words, test] = meanings[sign ?? ''] ?? [not ? 'is left out' : 'is set', (it) => it.has(path) === !not];
  return { holds: (it, self) => test(root ? it.of(self) : it), words: `${path} ${words}` };
}

/**
 * Terms apart by ` & `: `A` is set, `!A` is not, `A=x|y`, `A!=x`, `A>1`, `A<1`, and for a list `A~x` and `A!~x`.
 * A choice may hold `*`, its case does not count, and an empty one stands for an absent value.
 * `/A` is a property of the resource, whichever part the rule is about.
 */
export function conditionOf(text: string): Condition {
  const terms = text.split(' & ').filter(Boolean).map(termOf);
  return {
    holds: (it, self) => terms.every(({ holds }) => holds(it, self)),
    words: listed(
      terms.map(({ words }) => words),
      'and',
    ),
  };
}
