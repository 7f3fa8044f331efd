// The review as `review --json` prints it.
import { acceptedJson } from '../model/accepting.ts';
import type { Place } from '../findings/problem.ts';
import type { Explained, Review } from './model.ts';
import type { StackReview } from './project.ts';
import { concernGroups, fieldsBehind, reviewHeadline } from './text.ts';

const placeJson = (place: Place | undefined) =>
  place && { file: place.file, line: place.range.line, column: place.range.column };

function explainedJson<Item extends Explained>(item: Item) {
  const { place, chain, ...rest } = item;
  const fields = fieldsBehind(item);
  const patches = chain.flatMap((influence) => (influence.kind === 'patch' && placeJson(influence.place)) || []);
  return { ...rest, ...placeJson(place), ...(fields.length > 0 && { fields }), ...(patches.length > 0 && { patches }) };
}

export function reviewJson(review: Review) {
  const { resources, grants, concerns, settings, notChecked, imports, exports, capabilities, accepted } = review;
  const off = resources.filter(({ state }) => state === 'left-out');
  const live = resources.filter(({ state }) => state !== 'left-out');
  return {
    resources: Object.fromEntries(
      live.map(({ id, type, generatedBy, data, state }) => [
        id,
        { type, generatedBy, data, ...(state === 'undecided' && { undecided: true }) },
      ]),
    ),
    grants: grants.map(explainedJson),
    concerns: concerns.map(explainedJson),
    settings: settings.map(explainedJson),
    notChecked: notChecked.map(({ place, ...gap }) => ({ ...gap, ...placeJson(place) })),
    accepted: acceptedJson(accepted),
    switchedOff: Object.fromEntries(
      off.map((item) => [item.id, { type: item.type, condition: item.condition, fields: fieldsBehind(item) }]),
    ),
    imports: imports.map(({ name }) => name),
    exports: exports.map(({ name }) => name),
    capabilities: capabilities.map(({ name }) => name),
  };
}

/** `causes` groups the concerns of all stacks. Each row of `stacks` is what one stack by itself would print. */
export const projectReviewJson = (whole: Review, stacks: readonly StackReview[]) => ({
  decision: reviewHeadline(whole),
  causes: concernGroups(whole.concerns).map((group) => {
    const [{ code, certain, message }] = group;
    return { code, certain, message, resources: [...new Set(group.map(({ resource }) => resource))] };
  }),
  accepted: acceptedJson(whole.accepted),
  stacks: stacks.map(({ stack, environment, review }) => ({ stack, environment, ...reviewJson(review) })),
});
