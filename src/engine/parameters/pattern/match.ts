// A native RegExp cannot be stopped, so patterns run here: a backtracking search that counts its steps
// and never tries the same choice twice at one place. That makes `(a+)+b` linear instead of exponential.
import { PatternError, type ParsedPattern, type Pattern } from './syntax.ts';

type State =
  | { readonly kind: 'accept' }
  | { readonly kind: 'test'; readonly test: RegExp; readonly next: State }
  | { readonly kind: 'fork'; readonly id: number; readonly ways: State[] }
  | { readonly kind: 'open' | 'close' | 'reference'; readonly slot: number; readonly next: State }
  | { readonly kind: 'atomic'; readonly body: State; readonly next: State }
  | {
      readonly kind: 'look';
      readonly body: State;
      readonly behind: boolean;
      readonly negated: boolean;
      readonly next: State;
    };

interface Thread {
  readonly state: State;
  readonly at: number;
  /** Three offsets for each referenced group: where it was last opened, and the start and end of its text. */
  readonly marks: readonly number[];
}

export interface Budget {
  steps: number;
}

const ACCEPT: State = { kind: 'accept' };
const MAX_STATES = 50_000;

function compile({ root, referenced }: ParsedPattern): State {
  const tests = new Map<string, RegExp>();
  const slots = new Map([...referenced].map((index, order) => [index, order * 3]));
  let states = 0;
  const fork = (ways: State[]): State => ({ kind: 'fork', id: states++, ways });

  function repeat({ body, min, max, lazy }: Extract<Pattern, { kind: 'repeat' }>, next: State): State {
    const ordered = (again: State): State[] => (lazy ? [next, again] : [again, next]);
    let state = next;
    if (max === Infinity) {
      const ways: State[] = [];
      state = fork(ways);
      ways.push(...ordered(build(body, state)));
    } else for (let round = min; round < max; round++) state = fork(ordered(build(body, state)));
    for (let round = 0; round < min; round++) state = build(body, state);
    return state;
  }

  function build(node: Pattern, next: State): State {
    if (++states > MAX_STATES) throw new PatternError('its repetitions are too large');
    switch (node.kind) {
      case 'character':
      case 'anchor': {
        const test = tests.get(node.source) ?? new RegExp(node.source, 'uy');
        tests.set(node.source, test);
        return { kind: 'test', test, next };
      }
      case 'sequence':
        return node.parts.reduceRight((after, part) => build(part, after), next);
      case 'choice': {
        const ways = node.parts.map((part) => build(part, next));
        return ways.length === 1 && ways[0] ? ways[0] : fork(ways);
      }
      case 'repeat':
        return repeat(node, next);
      case 'group': {
        const slot = slots.get(node.index);
        if (slot === undefined) return build(node.body, next);
        return { kind: 'open', slot, next: build(node.body, { kind: 'close', slot, next }) };
      }
      case 'reference':
        return { kind: 'reference', slot: slots.get(node.index) ?? 0, next };
      case 'atomic':
      case 'look':
        return { ...node, body: build(node.body, ACCEPT), next };
    }
  }

  return build(root, ACCEPT);
}

/** The first way to the accepting state, in Java's order; with `end`, the first that arrives there. */
function search(start: Thread, text: string, budget: Budget, end?: number): Thread | undefined {
  const pending = [start];
  const tried = new Set<number | string>();
  for (let thread = pending.pop(); thread; thread = pending.pop()) {
    const { state, at, marks } = thread;
    if ((budget.steps -= 1 + marks.length) < 0) throw new PatternError('it takes too long on this value');
    if (state.kind === 'accept') {
      if (end === undefined || at === end) return thread;
    } else if (state.kind === 'fork') {
      const place = at * MAX_STATES * 2 + state.id;
      const key = marks.length === 0 ? place : `${place} ${marks.join()}`;
      if (tried.has(key)) continue;
      tried.add(key);
      budget.steps -= state.ways.length;
      for (const way of state.ways.toReversed()) pending.push({ state: way, at, marks });
    } else {
      const after = advance(state, thread, text, budget);
      if (after) pending.push({ state: state.next, at: after.at, marks: after.marks });
    }
  }
  return undefined;
}

function advance(
  state: Extract<State, { next: State }>,
  { at, marks }: Thread,
  text: string,
  budget: Budget,
): Omit<Thread, 'state'> | undefined {
  switch (state.kind) {
    case 'test':
      state.test.lastIndex = at;
      return state.test.test(text) ? { at: state.test.lastIndex, marks } : undefined;
    case 'open':
      return { at, marks: marks.with(state.slot, at) };
    case 'close':
      return { at, marks: marks.toSpliced(state.slot, 3, -1, marks[state.slot] ?? at, at) };
    case 'reference': {
      const [from = -1, to] = marks.slice(state.slot + 1);
      const captured = text.slice(from, to);
      return from >= 0 && text.startsWith(captured, at) ? { at: at + captured.length, marks } : undefined;
    }
    case 'atomic':
      return search({ state: state.body, at, marks }, text, budget);
    case 'look': {
      let found: Thread | undefined;
      for (let from = at; !found && from >= (state.behind ? 0 : at); from--)
        found = search({ state: state.body, at: from, marks }, text, budget, state.behind ? at : undefined);
      return Boolean(found) === state.negated ? undefined : { at, marks: found?.marks ?? marks };
    }
  }
}

/** Whether the whole text matches. Throws a `PatternError` when the budget runs out. */
export type Matcher = (text: string, budget: Budget) => boolean;

export function matcherFor(pattern: ParsedPattern): Matcher {
  const state = compile(pattern);
  const marks = Array.from({ length: pattern.referenced.size * 3 }, () => -1);
  return (text, budget) => search({ state, at: 0, marks }, text, budget, text.length) !== undefined;
}
