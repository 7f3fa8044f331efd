// The stacks of a project that share a region and an account, before and after an update.
import { addTo } from '../base/collections.ts';
import { Holdings } from '../checks/claims/holdings.ts';
import type { Update } from '../pipeline/baseline.ts';
import { canSee } from '../pipeline/project-renderer.ts';
import { withDescendants, type Stack } from '../pipeline/stack.ts';
import { surveyOf, type Neighbours } from '../query/survey.ts';
import { loadTypes } from '../resource-types/catalog.ts';
import type { ResourceType } from '../resource-types/model.ts';

type Types = ReadonlyMap<string, ResourceType>;

export type Side = 'before' | 'after';

export interface Neighbour {
  readonly id: string;
  readonly before: Stack;
  readonly after: Stack | undefined;
}

/** Many updates share one, so it holds the stack that is updated too. */
export class Neighbourhood {
  readonly before: Neighbours;
  readonly after: Neighbours;
  private readonly members: readonly Neighbour[];
  /** Absent where every neighbour is to be read. */
  private readonly types: Types | undefined;
  private claims: { keys: Map<string, string[]>; holders: Map<string, string[]> } | undefined;

  constructor(members: readonly Neighbour[] = [], types?: Types) {
    this.members = members;
    this.types = types;
    const side = (name: Side) => new Map(members.flatMap(({ id, [name]: stack }) => (stack ? [[id, stack]] : [])));
    [this.before, this.after] = [side('before'), side('after')];
  }

  isSameAs({ members }: Neighbourhood): boolean {
    return (
      members.length === this.members.length &&
      members.every(({ before, after }, at) => before === this.members[at]?.before && after === this.members[at].after)
    );
  }

  /** The others, for a stack that is made anew. `leftBehind` is the old one, where it stays beside them. */
  without(old: Stack, leftBehind?: Neighbour): Neighbourhood {
    return new Neighbourhood([
      ...this.members.filter(({ before }) => before !== old),
      ...(leftBehind ? [leftBehind] : []),
    ]);
  }

  /** The ids of the stacks that may hold, in either version, something that this one claims in either. */
  rivalsOf(before: Stack, after: Stack): string[] {
    const own = this.members.find((one) => one.before === before && one.after === after);
    if (!own || !this.types || this.members.length < 2) return [...this.before.keys()];
    const { keys, holders } = (this.claims ??= this.claimed(this.types));
    const rivals = new Set(keys.get(own.id)?.flatMap((key) => holders.get(key) ?? []));
    return this.members.filter(({ id }) => rivals.has(id)).map(({ id }) => id);
  }

  private claimed(types: Types) {
    const [keys, holders] = [new Map<string, string[]>(), new Map<string, string[]>()];
    for (const stacks of [this.before, this.after]) {
      const [survey, holdings] = [surveyOf(undefined, stacks), new Holdings([], types)];
      for (const id of stacks.keys())
        for (const { key } of survey.resourcesOf(id).flatMap((resource) => holdings.of(resource))) {
          addTo(keys, id, key);
          addTo(holders, key, id);
        }
    }
    return { keys, holders };
  }
}

async function around({ after: here, environment }: Update, updates: readonly Update[]): Promise<Neighbourhood> {
  const members = updates.flatMap(({ stack: id, environment: its, before, after }) => {
    const there = before?.rendering;
    const isNear = its === environment && here && there && canSee(here.rendering, there);
    return isNear && there.stack ? { id, before: there.stack, after: after?.rendering.stack } : [];
  });
  const stacks = members.flatMap(({ before, after }) => [before, after ?? []].flat().flatMap(withDescendants));
  const names = stacks.flatMap(({ resources }) => Array.from(resources.values(), ({ type }) => type));
  return new Neighbourhood(members, await loadTypes(names));
}

/** Gives the same one to all the updates in one place. */
export function neighbourhoodsOf(updates: readonly Update[]): (update: Update) => Promise<Neighbourhood> {
  const known = new Map<string, Promise<Neighbourhood>>();
  return (update) => {
    const { region, account } = update.after?.rendering.recipe.environment ?? {};
    const place = JSON.stringify([update.environment, region, account]);
    const neighbourhood = known.get(place) ?? around(update, updates);
    known.set(place, neighbourhood);
    return neighbourhood;
  };
}
