// What a review has to say at the fields of the form.
import { UpdateRenderer, type Baseline } from '../pipeline/baseline.ts';
import type { Stack } from '../pipeline/stack.ts';
import type { Concern, Review } from '../review/model.ts';
import { widenedByField } from '../review/on-demand.ts';
import { fieldsBehind, grantText, settingText } from '../review/text.ts';
import { recipeIn, renderingOf, type Request } from './request.ts';
import type { Session } from './session.ts';

const withRest = (first: string, rest: number, tab: string): string =>
  rest > 0 ? `${first} ${tab} lists ${rest} more.` : first;

/** A field that only switches the resource on has a part in the concern once the user has changed it. */
function fieldsToMark({ chain }: Concern, changed: ReadonlySet<string>): string[] {
  const firstCondition = chain.findIndex(({ kind }) => kind === 'condition');
  const making = fieldsBehind({ chain: firstCondition < 0 ? chain : chain.slice(0, firstCondition) });
  return fieldsBehind({ chain }).filter((field) => making.includes(field) || changed.has(field));
}

function concernNotes({ concerns }: Review, { form, inputs }: Stack): [string, string][] {
  const entered = new Map(Object.entries(inputs.values));
  const changed = new Set(
    form.fields.flatMap((field) => ((entered.get(field.id) ?? field.default) === field.default ? [] : field.id)),
  );
  const fields = concerns.map((concern) => fieldsToMark(concern, changed));
  return [...new Set(fields.flat())].flatMap((field): [string, string][] => {
    const [first, ...rest] = concerns.filter((_, index) => fields[index]?.includes(field));
    return first
      ? [[field, withRest(`${first.code} in ${first.resource}: ${first.message}`, rest.length, 'Overview')]]
      : [];
  });
}

const newUpdates = () => new UpdateRenderer();

/** The same stack with each field at its default, or nothing if it is that already. */
function atDefaults({ form }: Stack, request: Request): Baseline | undefined {
  const recipe = recipeIn(request);
  const withDefault = new Set(form.fields.flatMap((field) => (field.default === undefined ? [] : field.id)));
  const entered = Object.entries(recipe.environment.values);
  const kept = entered.filter(([id]) => !withDefault.has(id));
  if (kept.length === entered.length) return undefined;
  const environment = { ...recipe.environment, values: Object.fromEntries(kept) };
  return { kind: 'stack', stack: request.selection.stack, recipe: { ...recipe, environment }, hasValues: true };
}

async function wideningNotes(session: Session, stack: Stack, request: Request): Promise<[string, string][]> {
  const { project, selection, baseline: chosen } = request;
  // A baseline that takes the present values differs in no field.
  const hasValues = chosen.kind === 'environment' || ('hasValues' in chosen && chosen.hasValues);
  const baseline = hasValues ? chosen : atDefaults(stack, request);
  const all = baseline ? await session.kept(newUpdates).render(project, baseline, selection) : [];
  const update = all.find((one) => one.stack === selection.stack);
  const [before, after] = [update?.before?.rendering.stack, update?.after?.rendering.stack];
  const than = `more access than the ${hasValues ? 'baseline' : 'default'}`;
  return [...(before && after ? await widenedByField(before, after) : [])].flatMap(([field, { gained, mayChange }]) => {
    const [first, ...rest] = [
      ...gained.map((grant) => `This gives ${than}: ${grantText(grant, 2)}`),
      ...mayChange.map((setting) => `This may give ${than}: ${setting.resource}, ${settingText(setting)}`),
    ];
    return first ? [[field, withRest(first, rest.length, 'Access')] satisfies [string, string]] : [];
  });
}

/** By field: its worst concern, or else the access that it adds. */
export async function fieldNotes(session: Session, request: Request, review: Review): Promise<Map<string, string>> {
  const { stack } = await renderingOf(session, request);
  return new Map(stack ? [...(await wideningNotes(session, stack, request)), ...concernNotes(review, stack)] : []);
}
