// An answer about a resource holds in a later survey for as long as its node and all that it looked up are the same.
import { remembered } from '../base/remembered.ts';
import type { Node } from '../document/tree/tree.ts';
import type { Located, Reading, Scope, Site, Survey } from './site.ts';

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

const readingsIn = remembered<Survey, [], Map<string, Reading>>(() => new Map());

function recording<Answer>(survey: Survey, readings: Survey['readings'], work: () => Answer): Answer {
  const outer = survey.readings;
  survey.readings = readings;
  try {
    return work();
  } finally {
    survey.readings = outer;
  }
}

/** There is one for each look-up in a survey, however many answers rest on it. */
function readingOf(survey: Survey, key: string, look: Reading['look'], args: Reading['args']): Reading {
  const known = readingsIn(survey);
  const reading = known.get(key) ?? {
    key,
    look,
    args,
    signs: recording(survey, undefined, () => look(survey, ...args)),
  };
  known.set(key, reading);
  return reading;
}

/**
 * A way out of a resource. Whoever takes it calls the result first. `look` gives, for any survey, values that are
 * identical where the look-up finds the same.
 */
export function lookUp(name: string, look: Reading['look']): (survey: Survey, ...args: string[]) => void {
  return (survey, ...args) => void survey.readings?.add(readingOf(survey, `${name}\n${args.join('\n')}`, look, args));
}

/** What any rule may read without a look-up. */
const contextOf = remembered(({ scopes, neighbours }: Survey): Signs => [
  neighbours.size > 0 && neighbours,
  ...scopes.flatMap(({ prefix, stack }) => [prefix, stack.template, stack.account?.facts]),
]);

type Readings = readonly Reading[];

const holds = (readings: Readings, survey: Survey): boolean =>
  readings.every(({ key, look, args, signs }) => areSame(signs, readingOf(survey, key, look, args).signs));

function recorded<Answer>(survey: Survey, work: () => Answer): { answer: Answer; readings: Readings } {
  const readings = new Set<Reading>();
  return { answer: recording(survey, readings, work), readings: [...readings] };
}

/** Gives what lives with a resource's node, made anew unless the resource stands where and as it did. */
function slots<State>(fresh: () => State): (self: Located, setting: string) => State {
  const slotOf = remembered<Node, [], { kept?: { own: Signs; context: Signs; state: State } }>(() => ({}));
  return ({ site }, setting) => {
    const [slot, context, own] = [slotOf(site.node), contextOf(site.scope.survey), [setting, ...signsOf([site])]];
    const { kept } = slot;
    const state = kept && areSame(kept.own, own) && areSame(kept.context, context) ? kept.state : fresh();
    slot.kept = { own, context, state };
    return state;
  };
}

/** The answer must hold no site, since that belongs to one survey. */
export function acrossSurveys<Answer>(work: (self: Located) => Answer): (self: Located) => Answer {
  const stateOf = slots<{ last?: { answer: Answer; readings: Readings } }>(() => ({}));
  return (self) => {
    const [{ survey }, state] = [self.site.scope, stateOf(self, '')];
    if (!state.last || !holds(state.last.readings, survey)) state.last = recorded(survey, () => work(self));
    return state.last.answer;
  };
}

/**
 * Runs each of a resource's tests, apart from those that passed on the same node and would look up the same again.
 * A resource always has the same tests, and `setting` is all else that they read.
 */
export function testsAcrossSurveys<Test>(): (
  self: Located,
  setting: string,
  tests: () => readonly Test[],
  passes: (test: Test) => boolean,
) => void {
  /** A test that failed has no readings, and one that passed without any is not here. */
  const stateOf = slots<{ open?: [Test, Readings | undefined][] }>(() => ({}));
  return (self, setting, tests, passes) => {
    const [{ survey }, state] = [self.site.scope, stateOf(self, setting)];
    const open: [Test, Readings | undefined][] = [];
    const readings = new Set<Reading>();
    function run(test: Test): void {
      const hasPassed = recording(survey, readings, () => passes(test));
      if (!hasPassed || readings.size > 0) open.push([test, hasPassed ? [...readings] : undefined]);
      if (readings.size > 0) readings.clear();
    }
    if (!state.open) for (const test of tests()) run(test);
    else
      for (const [test, read] of state.open)
        if (read && holds(read, survey)) open.push([test, read]);
        else run(test);
    state.open = open;
  };
}

/** Keeps answers with a part of one survey. Whoever gets one again has looked up all that its work did. */
export function sharedInSurvey<Key, Answer>(): (owner: Site | Scope, key: Key, work: () => Answer) => Answer {
  const answersOf = remembered<Site | Scope, [], Map<Key, { answer: Answer; readings: Readings }>>(() => new Map());
  return (owner, key, work) => {
    const { survey } = 'scope' in owner ? owner.scope : owner;
    const answers = answersOf(owner);
    let known = answers.get(key);
    if (!known) answers.set(key, (known = recorded(survey, work)));
    for (const reading of known.readings) survey.readings?.add(reading);
    return known.answer;
  };
}
