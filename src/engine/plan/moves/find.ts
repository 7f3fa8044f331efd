// Which resource of the target is which deployed one: by `moved`, by a custom name, or by content that leaves no doubt.
import { groupedBy } from '../../base/collections.ts';
import { child } from '../../document/tree/tree.ts';
import { likelyRenames } from '../../impact/flags.ts';
import { RELEASED_ANEW } from '../../impact/gates.ts';
import type { Moved } from '../../model/project.ts';
import { withDescendants, type Resource } from '../../pipeline/stack.ts';
import { loadTypes } from '../../resource-types/catalog.ts';
import type { ResourceType } from '../../resource-types/model.ts';
import { holdsData } from '../../resource-types/resources.ts';
import { addressOf, areNear, customNameOf, type Shown, type View } from '../view.ts';

export interface Held {
  readonly address: string;
  /** After the nested stacks around it. */
  readonly id: string;
  readonly shown: Shown;
  readonly resource: Resource;
}

export interface Pair {
  readonly from: Held;
  readonly to: Held;
  readonly type: ResourceType | undefined;
  readonly holdsData: boolean;
  readonly isDeclared?: boolean;
}

export interface Found {
  readonly certain: readonly Pair[];
  readonly likely: readonly Pair[];
  /** Items of `moved` that cannot be followed. */
  readonly wrong: readonly { readonly from: Held; readonly why: string }[];
}

const heldIn = (view: View): Map<string, Held> =>
  new Map(
    view.stacks.flatMap((shown) =>
      withDescendants(shown.stack).flatMap(({ prefix, resources, inStackSet }) =>
        Array.from(inStackSet ? [] : resources.values(), (resource): [string, Held] => {
          const address = addressOf(shown.id, prefix + resource.id);
          return [address, { address, id: prefix + resource.id, shown, resource }];
        }),
      ),
    ),
  );

/** Items chain, so an environment that has missed several changes still arrives. */
function endOf(address: string, moved: readonly Moved[], isThere: (address: string) => boolean): string {
  const way = new Set([address]);
  for (const at of way) {
    const next = moved.find(({ from }) => from === at)?.to;
    if (next !== undefined && (at === address || !isThere(at))) way.add(next);
  }
  return [...way].at(-1) ?? address;
}

function objectionTo(from: Held, to: Held | undefined, end: string, isTaken: boolean): string | undefined {
  if (!to) return `"moved" sends it to ${end}, which the new version does not have.`;
  if (isTaken) return `"moved" sends it to ${end}, which is another resource already.`;
  if (to.resource.type !== from.resource.type) return `"moved" sends it to ${end}, which is of another type.`;
  return areNear(from.shown, to.shown) ? undefined : `"moved" sends it to ${end}, in another region or account.`;
}

export async function findMoves(before: View, after: View, moved: readonly Moved[]): Promise<Found> {
  const [olds, news] = [heldIn(before), heldIn(after)];
  const gone = new Set([...olds.values()].filter(({ address }) => !news.has(address)));
  const come = new Set([...news.values()].filter(({ address }) => !olds.has(address)));
  const types = await loadTypes([...gone, ...come].map(({ resource }) => resource.type));
  const certain: Pair[] = [];
  const wrong: Found['wrong'][number][] = [];
  const ends = new Map<string, string>();
  function pairOf(from: Held, to: Held): Pair {
    const type = types.get(from.resource.type);
    return { from, to, type, holdsData: holdsData(type, from.resource.resolved) };
  }
  function settle(from: Held, to: Held, isDeclared = false): void {
    certain.push({ ...pairOf(from, to), isDeclared });
    ends.set(from.address, to.address);
    gone.delete(from);
    come.delete(to);
  }

  for (const from of olds.values()) {
    const end = endOf(from.address, moved, (address) => news.has(address));
    // An id that is used again after its move belongs to another resource.
    if (end === from.address || (news.has(from.address) && (olds.has(end) || !news.has(end)))) continue;
    const to = news.get(end);
    const why = objectionTo(from, to, end, to !== undefined && !come.has(to));
    if (why) wrong.push({ from, why });
    else if (to) settle(from, to, true);
    gone.delete(from);
  }

  // Their new ids are there to make them anew.
  for (const held of gone) if (RELEASED_ANEW.has(held.resource.type)) gone.delete(held);

  /** Settles each key that exactly one resource has on either side. Says whether there was any. */
  function match(keyOf: (held: Held, view: View) => string | undefined): boolean {
    const keyed = (all: Set<Held>, view: View) =>
      [...all].flatMap((held) => {
        const key = keyOf(held, view);
        return key === undefined ? [] : { held, view, key: `${held.resource.type} ${key}` };
      });
    const { length } = certain;
    for (const [from, to, more] of groupedBy([...keyed(gone, before), ...keyed(come, after)], ({ key }) => key))
      if (!more && from.view === before && to?.view === after && areNear(from.held.shown, to.held.shown))
        settle(from.held, to.held);
    return certain.length > length;
  }
  const contentOf = ({ shown, resource }: Held, view: View): string =>
    view.meaningOf(shown, child(resource.resolved, 'Properties'), (at) => (view === before && ends.get(at)) || at);
  function nameOf({ resource }: Held): string | undefined {
    const type = types.get(resource.type);
    // A name that is unique only inside a parent says too little.
    return type?.primaryIdentifier.length === 1 && (type.stateful || type.primaryIdentifier[0] === type.nameProperty)
      ? customNameOf(resource, type)
      : undefined;
  }
  match(nameOf);
  // What refers to a moved resource reads the same on both sides only once that one is settled.
  while (match(contentOf) || match((held, view) => `${held.id} ${contentOf(held, view)}`));

  const likely = [...gone].flatMap((from) => {
    const near = [...come].filter((to) => to.resource.type === from.resource.type && areNear(from.shown, to.shown));
    const [alike] = likelyRenames(
      [from.resource],
      near.map(({ resource }) => resource),
    ).values();
    const to = near.find(({ id }) => id === from.id) ?? near.find(({ resource }) => resource === alike);
    // Where data is at stake, any new resource of the type is reason enough to ask, unless it has another name.
    const other = to ?? near.find((one) => [undefined, nameOf(from) ?? nameOf(one)].includes(nameOf(one)));
    const pair = other && pairOf(from, other);
    return pair && (to || pair.holdsData) ? pair : [];
  });
  return { certain, likely, wrong };
}
