// The reviews of a project's stacks: without what it accepts, and as one.
import { groupedBy } from '../base/collections.ts';
import { CONCERN_CODES } from '../findings/codes/concerns.ts';
import type { Acceptance } from '../model/acceptance.ts';
import { acceptableGap, sifted, type Acceptable } from '../model/accepting.ts';
import type { Scoped } from '../model/merged.ts';
import type { Selection } from '../model/project.ts';
import type { Concern, Review } from './model.ts';

export interface StackReview extends Selection {
  readonly review: Review;
}

export function acceptableConcern(concern: Scoped<Concern>): Acceptable {
  const { code, resource, message, place, stack, environment } = concern;
  return { kind: 'concern', code, resources: [resource], message, place, stack, environment };
}

export function withoutAccepted(review: Review, accept: readonly Acceptance[] | undefined, where: Selection): Review {
  if (!accept?.length) return review;
  const concerns = sifted(review.concerns, accept, acceptableConcern, where);
  const gaps = sifted(review.notChecked, accept, acceptableGap, where);
  return {
    ...review,
    concerns: concerns.kept,
    notChecked: gaps.kept,
    accepted: [...concerns.accepted, ...gaps.accepted],
  };
}

/** Ids become `app/Role`, or `app/Role (prod)` for what only some of a stack's environments have. */
export function combinedReview(all: readonly StackReview[]): Review {
  const byStack = groupedBy(all, ({ stack }) => stack);
  function each<Item>(itemsOf: (review: Review) => readonly Item[], keyOf: (item: Item) => unknown) {
    return byStack.flatMap((reviews) => {
      const items = reviews.flatMap(({ environment, review }) =>
        itemsOf(review).map((item) => ({ item, environment })),
      );
      return groupedBy(items, ({ item }) => JSON.stringify(keyOf(item))).map((alike) => {
        const names = [...new Set(alike.map(({ environment }) => environment))];
        const only = names.length < reviews.length ? ` (${names.join(', ')})` : '';
        return { item: alike[0].item, named: (id: string): string => `${reviews[0].stack}/${id}${only}` };
      });
    });
  }
  const ofResources = <Item extends { readonly resource: string }>(itemsOf: (review: Review) => readonly Item[]) =>
    each(itemsOf, (item) => ({ ...item, chain: undefined, grants: undefined })).map(({ item, named }) => ({
      ...item,
      resource: named(item.resource),
    }));
  const withIds = <Item extends { readonly id: string }>(itemsOf: (review: Review) => readonly Item[]) =>
    each(itemsOf, (item) => ({ ...item, chain: undefined })).map(({ item, named }) => ({
      ...item,
      id: named(item.id),
    }));
  const shared = (key: 'imports' | 'exports') =>
    groupedBy(
      all.flatMap(({ review }) => review[key]),
      ({ name }) => name,
    ).map(([first]) => first);
  const needs = all.flatMap(({ stack, review }) => review.capabilities.map(({ name }) => ({ name, stack })));
  return {
    resources: withIds(({ resources }) => resources).map((one) => ({ ...one, generatedBy: undefined })),
    imports: shared('imports'),
    exports: shared('exports'),
    capabilities: groupedBy(needs, ({ name }) => name).map((alike) => ({
      name: alike[0].name,
      by: [...new Set(alike.map(({ stack }) => stack))],
    })),
    grants: ofResources(({ grants }) => grants),
    concerns: ofResources(({ concerns }) => concerns)
      .map((concern) => ({ ...concern, grants: [] }))
      .sort(
        (a, b) =>
          CONCERN_CODES.indexOf(a.code) - CONCERN_CODES.indexOf(b.code) || Number(b.certain) - Number(a.certain),
      ),
    settings: ofResources(({ settings }) => settings),
    notChecked: withIds(({ notChecked }) => notChecked),
    accepted: all.flatMap(({ review }) => review.accepted ?? []),
    stacks: byStack.length,
  };
}
