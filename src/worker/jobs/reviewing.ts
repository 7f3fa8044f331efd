// What the stack in view creates, and what that can do.
import {
  fieldsBehind,
  grantText,
  Renderer,
  reviewStack,
  summarizeActions,
  widenedByField,
  type Recipe,
  type Review,
  type Stack,
} from '../../engine/index.ts';
import { renderingOf, type Request } from '../session.ts';

export const actions = summarizeActions;

export interface Reviewed {
  readonly review: Review;
  /** By field, what to say at it. */
  readonly notes: ReadonlyMap<string, string>;
}

const withRest = (first: string, rest: number, tab: string): string =>
  rest > 0 ? `${first} ${tab} lists ${rest} more.` : first;

function concernNotes({ concerns }: Review): [string, string][] {
  const fields = concerns.map(fieldsBehind);
  return [...new Set(fields.flat())].flatMap((field): [string, string][] => {
    const [first, ...rest] = concerns.filter((_, index) => fields[index]?.includes(field));
    return first ? [[field, withRest(`${first.code}: ${first.message}`, rest.length, 'Overview')]] : [];
  });
}

const defaults = new Renderer();

async function wideningNotes(stack: Stack, recipe: Recipe): Promise<[string, string][]> {
  const { environment } = recipe;
  const withDefault = new Set(stack.form.fields.flatMap((field) => (field.default === undefined ? [] : field.id)));
  const entered = Object.entries(environment.values);
  const kept = entered.filter(([id]) => !withDefault.has(id));
  if (kept.length === entered.length) return [];
  const before = await defaults.render({
    ...recipe,
    environment: { ...environment, values: Object.fromEntries(kept) },
  });
  const widened = before.stack ? await widenedByField(before.stack, stack) : [];
  return [...widened].flatMap(([field, [first, ...rest]]): [string, string][] =>
    first
      ? [[field, withRest(`This gives more access than the default: ${grantText(first, 2)}`, rest.length, 'Access')]]
      : [],
  );
}

/** Nothing where there is no template to review. */
export async function review(request: Request): Promise<Reviewed | undefined> {
  const { stack } = await renderingOf(request);
  if (!stack) return undefined;
  const result = await reviewStack(stack);
  return { review: result, notes: new Map([...(await wideningNotes(stack, request.recipe)), ...concernNotes(result)]) };
}

/** For something that is not open, so it leaves the open workspace's caches alone. */
export async function preview({ recipe }: Request): Promise<Review | undefined> {
  const { stack } = await new Renderer().render(recipe);
  return stack && reviewStack(stack);
}
