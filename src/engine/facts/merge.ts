// Several outputs as one set of facts.
import { uniqueBy } from '../base/collections.ts';
import type { DeployedStack, FactList, Facts, ListKind } from '../model/facts.ts';
import type { Place } from './outputs.ts';

/** The name of the stack that an output is of, where its file does not say and it is the only one of its kind. */
export const UNNAMED_STACK = '';

export const noFacts = (source: string): Facts => ({
  source,
  lists: {},
  stacks: [],
  importers: {},
  absentKeys: [],
  failed: [],
});

/** What either side leaves open is no disagreement. */
export const agree = (a: Place, b: Place): boolean =>
  (['account', 'region'] as const).every((key) => !a[key] || !b[key] || a[key] === b[key]);

export const placeText = ({ account, region }: Place): string =>
  [account && `account ${account}`, region && `region ${region}`].filter(Boolean).join(', ') || 'an unknown account';

export const dayText = (taken: string | undefined): string => taken?.slice(0, 10) ?? 'an unknown date';

const oldest = (...times: (string | undefined)[]): string | undefined =>
  times.filter((time) => time !== undefined).toSorted()[0];

/** Two pieces of one list may be pages of it, and nothing says that no page lies between them. */
function joined(kind: ListKind, a: FactList | undefined, b: FactList): FactList {
  if (!a) return b;
  return {
    items: uniqueBy([...a.items, ...b.items], ({ id }) => id),
    isComplete: kind === 'parameterNames' ? a.isComplete || b.isComplete : a.isComplete && b.isComplete,
    lacksTags: a.lacksTags ?? b.lacksTags,
    taken: oldest(a.taken, b.taken),
  };
}

/** The later wins. */
export function mergedFacts(all: readonly Facts[], source = all.map((one) => one.source).join(', ')): Facts {
  const lists: Partial<Record<ListKind, FactList>> = {};
  const stacks = new Map<string, DeployedStack>();
  for (const facts of all) {
    for (const [kind, list] of Object.entries(facts.lists) as [ListKind, FactList][])
      lists[kind] = joined(kind, lists[kind], list);
    for (const stack of facts.stacks) stacks.set(stack.name, { ...stacks.get(stack.name), ...stack });
  }
  return {
    source,
    account: all.find(({ account }) => account)?.account,
    region: all.find(({ region }) => region)?.region,
    taken: oldest(...all.map(({ taken }) => taken)),
    lists,
    stacks: [...stacks.values()],
    importers: Object.fromEntries(all.flatMap(({ importers }) => Object.entries(importers))),
    absentKeys: all.flatMap(({ absentKeys }) => absentKeys),
    failed: all.flatMap(({ failed }) => failed),
  };
}
