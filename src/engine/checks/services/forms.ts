// The common forms of a rule. Each words its own sentence. Names are apart by spaces, and `where` is read by `conditionOf`.
import type { Settings } from '../../query/settings.ts';
import type { RuleSource } from '../../query/sources.ts';
import { DYNAMIC_REFERENCE } from '../../resolve/dynamic-reference.ts';
import { conditionOf, listed } from './conditions.ts';
import type { Rule } from './model.ts';
import { repeated } from './tests.ts';

/** A rule that does not have its source yet. */
export type Fact = Omit<Rule, 'source'>;
type Facts = Fact | readonly Fact[];

export const from = (source: RuleSource, ...facts: Facts[]): Rule[] =>
  facts.flat().map((fact) => ({ ...fact, source }));

/** The facts hold for each of these parts. */
export const within = (routes: string, ...facts: Facts[]): Fact[] =>
  facts.flat().map((fact) => {
    const inner = fact.each?.split(' ') ?? [''];
    const each = routes.split(' ').flatMap((route) => inner.map((rest) => [route, rest].filter(Boolean).join('.')));
    return { ...fact, each: each.join(' ') };
  });

export const warns = (...facts: Facts[]): Fact[] => facts.flat().map((fact) => ({ ...fact, isDoubtful: true }));

/** A fact for each name. One that ends in `.*` is about each item of a list. */
export function about(
  names: string,
  isBroken: (it: Settings, on: string) => boolean | string | undefined,
  says: string,
  where = '',
): Fact[] {
  const { holds, words } = conditionOf(where);
  return names.split(' ').map((name) => ({
    ...(name.endsWith('.*') ? { each: name, on: '' } : { on: name }),
    when(it, self) {
      const fault = isBroken(it, name.endsWith('.*') ? '' : name);
      return fault && holds(it, self) && fault;
    },
    says: words ? `${says} where ${words}.` : `${says}.`,
  }));
}

export const needs = (names: string, where = ''): Fact[] =>
  about(names, (it, on) => !it.has(on), 'It is needed', where);

export const excludes = (names: string, where = ''): Fact[] =>
  about(names, (it, on) => it.has(on), 'It cannot be set', where);

/** Where the first condition holds, so must the second. It points at the first. */
export function implies(given: string, demanded: string): Fact {
  const [first, second] = [conditionOf(given), conditionOf(demanded)];
  return {
    on: /^[\w.]*/.exec(given)?.[0] ?? '',
    when: (it, self) => first.holds(it, self) && !second.holds(it, self),
    says: `Where ${first.words}, AWS demands that ${second.words}.`,
  };
}

/** One of them needs all the others. */
export function together(names: string): Fact[] {
  const all = names.split(' ');
  const lacks = (it: Settings, on: string): boolean =>
    on === all.find((name) => !it.has(name)) && all.some((name) => it.has(name));
  return about(names, lacks, `${listed(all, 'and')} go together`);
}

function counted(names: string, fits: (count: number) => boolean, amount: string, where: string): Fact[] {
  const all = names.split(' ');
  const isBroken = (it: Settings): boolean => !fits(all.filter((name) => it.has(name)).length);
  return about('', isBroken, `It takes ${amount} of ${listed(all, 'and')}`, where);
}

export const exactlyOne = (names: string, where = ''): Fact[] => counted(names, (n) => n === 1, 'exactly one', where);
export const atMostOne = (names: string, where = ''): Fact[] => counted(names, (n) => n <= 1, 'at most one', where);
export const atLeastOne = (names: string, where = ''): Fact[] => counted(names, (n) => n >= 1, 'at least one', where);

const digits = (number: number): string => number.toLocaleString('en', { maximumFractionDigits: 4 });
const span = (least: number, most: number): string =>
  most === Infinity ? `at least ${digits(least)}` : `${least ? `${digits(least)} to` : 'at most'} ${digits(most)}`;

export const range = (names: string, least: number, most = Infinity, where = ''): Fact[] =>
  about(
    names,
    (it, on) => it.has(on) && (it.number(on) < least || it.number(on) > most),
    `It has to be ${span(least, most)}`,
    where,
  );

/** The number of a list's items, where there is a list. */
export const items = (names: string, least: number, most = Infinity, where = ''): Fact[] =>
  about(
    names,
    (it, on) =>
      it.at(on).spot?.node.kind === 'list' && (it.known(on, () => true).length > most || it.items(on).length < least),
    `The number of its items has to be ${least === most ? most : span(least, most)}`,
    where,
  );

/** The text with `filler` for each part that is not known. */
export function spelling(it: Settings, path: string, filler = 'a'): string {
  const { text = '', holes = [] } = it.value(path) ?? {};
  // A dynamic reference is a hole of its own only where its name is known.
  return holes.reduce((rest, hole) => rest.replace(hole.text, filler), text).replaceAll(DYNAMIC_REFERENCE, filler);
}

export const longest = (names: string, most: number, where = ''): Fact[] =>
  about(names, (it, on) => spelling(it, on, '').length > most, `It has at most ${digits(most)} characters`, where);

/** The case of a choice does not count, since many services ignore it. */
export function oneOf(names: string, choices: string, where = ''): Fact[] {
  const lower = new Set(choices.toLowerCase().split(' '));
  const isOther = (it: Settings, on: string): boolean => it.has(on) && !lower.has(it.text(on).toLowerCase());
  return about(names, isOther, `It has to be ${listed(choices.split(' '))}`, where);
}

/** A text that is wholly known has this form. */
export const matches = (names: string, form: RegExp, says: string, where = ''): Fact[] =>
  about(names, (it, on) => it.has(on) && !form.test(it.text(on)), says, where);

/** The known parts of a text do not show this fault. A letter stands for each unknown part. */
export const avoids = (names: string, fault: RegExp, says: string, where = ''): Fact[] =>
  about(names, (it, on) => it.has(on) && fault.test(spelling(it, on)), says, where);

/** A text whose start is known has this start. */
export const begins = (names: string, start: RegExp, says: string, where = ''): Fact[] =>
  about(
    names,
    (it, on) => /^(?!\{\{)[^$]/.test(it.value(on)?.text ?? '') && !start.test(spelling(it, on)),
    says,
    where,
  );

/** No two items of the list have the same value of a key. */
export const unique = (list: string, keys: string): Fact[] =>
  keys.split(' ').flatMap((key) => about(list, (it) => repeated(it, list, key), `No two items share their ${key}`));

/** No number is more than a later one. */
export const ordered = (names: string): Fact[] =>
  names
    .split(' ')
    .flatMap((lower, at, all) =>
      all
        .slice(at + 1)
        .flatMap((upper) =>
          about(lower, (it) => it.number(lower) > it.number(upper), `It cannot be more than ${upper}`),
        ),
    );

export const below = (lower: string, upper: string): Fact[] =>
  about(lower, (it) => it.number(lower) >= it.number(upper), `It has to be less than ${upper}`);

/** An ARN whose region is written out is in the stack's own, where the user gave that. */
export const inRegion = (names: string): Fact[] =>
  about(names, () => true, "It has to be in the stack's own region").map((fact) => ({
    ...fact,
    when(it, _, region) {
      const named = /^arn:(?:[\w-]+|\$\{[^}]+\}):[\w-]+:([a-z-]+-\d):/.exec(it.value(fact.on)?.text ?? '')?.[1];
      return !!region && !!named && named !== region;
    },
  }));
