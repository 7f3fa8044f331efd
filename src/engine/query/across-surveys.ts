// An answer about a resource holds in a later survey for as long as its node and all that it looked up are the same.
import { remembered } from '../base/remembered.ts';
import type { Node } from '../document/tree/tree.ts';
import type { Located, Reading, Site, Survey } from './site.ts';

type Signs = readonly unknown[];

const areSame = (a: Signs, b: Signs): boolean =>
  a === b || (a.length === b.length && a.every((one, at) => one === b[at]));

/** All that a walk from these sites can see without another look-up. */
export function signsOf(sites: Iterable<Site | undefined>): unknown[] {
  const signs: unknown[] = [];
  for (const site of sites) {
    signs.push(site?.node, site?.scope.prefix, site?.key, site?.when.length);
    for (const { name, value } of site?.when ?? []) signs.push(name, value);
  }
  return signs;
}

const signsIn = remembered<Survey, [], Map<string, Signs>>(() => new Map());

function recording<Answer>(survey: Survey, readings: Survey['readings'], work: () => Answer): Answer {
  const outer = survey.readings;
  survey.readings = readings;
  try {
    return work();
  } finally {
    survey.readings = outer;
  }
}

function signsNow(survey: Survey, key: string, { look, args }: Omit<Reading, 'signs'>): Signs {
  const known = signsIn(survey);
  const signs = known.get(key) ?? recording(survey, undefined, () => look(survey, ...args));
  known.set(key, signs);
  return signs;
}

/**
 * A way out of a resource. Whoever takes it calls the result first. `look` gives, for any survey, values that are
 * identical where the look-up finds the same.
 */
export function lookUp(name: string, look: Reading['look']): (survey: Survey, ...args: string[]) => void {
  return (survey, ...args) => {
    if (!survey.readings) return;
    const key = `${name}\n${args.join('\n')}`;
    if (!survey.readings.has(key))
      survey.readings.set(key, { look, args, signs: signsNow(survey, key, { look, args }) });
  };
}

/** What any rule may read without a look-up. */
const contextOf = remembered(({ scopes, neighbours }: Survey): Signs => [
  neighbours.size > 0 && neighbours,
  ...scopes.flatMap(({ prefix, stack }) => [prefix, stack.template, stack.account?.facts]),
]);

interface Kept<Answer> {
  readonly own: Signs;
  readonly context: Signs;
  readonly readings: ReadonlyMap<string, Reading>;
  readonly answer: Answer;
}

/** The answer must hold no site, since that belongs to one survey. */
export function acrossSurveys<Answer>(
  work: (self: Located, setting: string) => Answer,
): (self: Located, setting?: string) => Answer {
  const slotOf = remembered<Node, [], { kept?: Kept<Answer> }>(() => ({}));
  return (self, setting = '') => {
    const { survey } = self.site.scope;
    const [slot, context, own] = [slotOf(self.site.node), contextOf(survey), [setting, ...signsOf([self.site])]];
    const { kept } = slot;
    if (kept && areSame(kept.own, own) && areSame(kept.context, context) && holds(kept.readings, survey))
      return kept.answer;
    const readings = new Map<string, Reading>();
    const answer = recording(survey, readings, () => work(self, setting));
    slot.kept = { own, context, readings, answer };
    return answer;
  };
}

function holds(readings: ReadonlyMap<string, Reading>, survey: Survey): boolean {
  for (const [key, reading] of readings) if (!areSame(reading.signs, signsNow(survey, key, reading))) return false;
  return true;
}
