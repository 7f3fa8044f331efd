// A person sees one cause once, however many stacks and environments it reaches.
import { addTo, uniqueBy } from '../base/collections.ts';
import type { NotChecked, Problem } from '../findings/problem.ts';
import type { Accepted } from './accepting.ts';
import type { Selection } from './project.ts';

/** Without a stack and an environment, it is about the project as a whole. */
export type Scoped<Item> = Item & Partial<Selection>;

export type Merged<Item> = Item & { readonly where: readonly Selection[] };

function merged<Item>(items: readonly Scoped<Item>[], identityOf: (item: Item) => string): Merged<Item>[] {
  const all = new Map<string, Item & { readonly where: Selection[] }>();
  for (const item of items) {
    const { stack, environment = '' } = item;
    const identity = identityOf(item);
    const first = all.get(identity) ?? { ...item, where: [] };
    all.set(identity, first);
    if (stack !== undefined && !first.where.some((one) => one.stack === stack && one.environment === environment))
      first.where.push({ stack, environment });
  }
  return [...all.values()];
}

export const identityOfProblem = ({ severity, code, file, range, message }: Problem): string =>
  `${severity} ${code} ${file} ${range.line} ${range.column} ${message}`;

const causeOf = ({ code, file, range }: Problem): string => `${code} ${file} ${range.line} ${range.column}`;

/**
 * The problems of one stack, each once, whichever stages found it. A warning about what the present values leave out
 * gives way to the error that a choice shows in the same place.
 */
export function distinctProblems(found: readonly Problem[]): Problem[] {
  const problems = uniqueBy(found, identityOfProblem);
  const proven = new Set(problems.filter(({ choice, severity }) => choice && severity === 'error').map(causeOf));
  return problems.filter((one) => proven.size === 0 || one.severity === 'error' || !proven.has(causeOf(one)));
}

export const mergedProblems = (problems: readonly Scoped<Problem>[]): Merged<Scoped<Problem>>[] =>
  merged(problems, identityOfProblem);

export const mergedGaps = (gaps: readonly Scoped<NotChecked>[]): Merged<Scoped<NotChecked>>[] =>
  merged<NotChecked>(
    gaps,
    ({ code, id, reason, place, address }) => address ?? `${code} ${place?.file} ${id} ${reason}`,
  );

const identityOfAccepted = ({ code, resources, message, place, stack }: Accepted): string =>
  JSON.stringify([code, resources, message, place ?? stack]);

export const mergedAccepted = (all: readonly Accepted[]): Merged<Accepted>[] =>
  merged<Accepted>(all, identityOfAccepted);

/** `app, jobs in dev, prod; network in prod`, or nothing for the project as a whole. */
export function scopeText({ where }: Merged<unknown>): string {
  const stacks = new Map<string, string[]>();
  for (const id of new Set(where.map(({ stack }) => stack))) {
    const names = where.flatMap(({ stack, environment }) => (stack === id && environment) || []).join(', ');
    addTo(stacks, names, id);
  }
  return Array.from(stacks, ([names, ids]) => ids.join(', ') + (names && ` in ${names}`)).join('; ');
}

/** `text`, and after it where the item is, if it is anywhere. */
export const withScope = (item: Merged<unknown>, text: string): string =>
  item.where.length === 0 ? text : `${text} (${scopeText(item)})`;
