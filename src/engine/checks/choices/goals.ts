// All that some choice has to reach: each resource and branch, and each allowed value wherever it is used.
import { argumentOf, FN } from '../../document/tree/functions.ts';
import { textOf } from '../../document/tree/scalars.ts';
import { child, entriesOf, nodeAt, type Node } from '../../document/tree/tree.ts';
import { parametersOf } from '../../parameters/form.ts';
import type { Stack } from '../../pipeline/stack.ts';
import { conditionsIn } from '../../query/walk.ts';
import { usesOf, type Use } from '../../resolve/uses.ts';
import { dependenciesOf, typeNameOf } from '../../resource-types/resources.ts';
import { Formulas, type Demand, type Formula } from './formulas.ts';
import { REGION, UNKNOWN, Variable, type Assignment, type Bindings, type Value } from './variables.ts';

export interface Goal {
  readonly demands: readonly Demand[];
  /** Each is a goal of its own. One that is empty asks only for a resource or a branch. */
  readonly settings: readonly Assignment[];
}

type Guards = Use['guards'];

/** The two keys of a lookup are tried in every pair, up to this many. */
const MAX_PAIRS = 100;

/** The types that hold settings for another resource, which have to agree with its own. */
const HOLDS_SETTINGS = /::\w*(?:ParameterGroup|OptionGroup)$/;
const BOTH_WAYS = [true, false].flatMap((a) => [true, false].map((b) => [a, b] as const));

const NO_SETTING = [new Map<Variable, Value>()];

function guardOf(entry: Node | undefined, wanted = true): Guards {
  const name = textOf(child(entry, 'Condition'));
  return name === undefined ? [] : [[name, wanted]];
}

const settingsOf = ([first, ...rest]: readonly Variable[]): Assignment[] =>
  first
    ? first.offered.flatMap((value) => settingsOf(rest).map((more) => new Map([[first, value], ...more])))
    : NO_SETTING;

/** A nested template's parameter follows a field only where that is passed as it is. */
function passedBindings(resource: Node | undefined, nested: Stack, outer: Bindings): Bindings {
  const passed = nodeAt(resource, ['Properties', 'Parameters']);
  const bindings = parametersOf(nested.template).map(({ id, default: initial }) => {
    const node = child(passed, id);
    const binding = node ? (textOf(node) ?? outer.get(textOf(argumentOf(node, FN.Ref)) ?? '')) : initial;
    return [id, binding ?? UNKNOWN] as const;
  });
  return new Map([...bindings, [REGION, outer.get(REGION) ?? UNKNOWN]]);
}

class TemplateGoals {
  readonly formulas: Formulas;
  readonly goals = new Map<string, Goal>();
  private readonly stack: Stack;
  private readonly bindings: Bindings;
  private readonly outer: readonly Demand[];

  constructor(stack: Stack, bindings: Bindings, outer: readonly Demand[]) {
    this.stack = stack;
    this.bindings = bindings;
    this.outer = outer;
    this.formulas = new Formulas(stack, bindings);
    // SAM and loops put values in as they expand, so the template as it is written may use more.
    const written = stack.root === stack.template ? [] : entriesOf(child(stack.root, 'Resources')).values();
    const resources = stack.resolution.resources.map(({ node }) => node);
    for (const entry of [...resources, ...written, ...entriesOf(child(stack.template, 'Outputs')).values()])
      this.entry(entry);
    for (const field of stack.patched.fields) this.values([], [field]);
  }

  demandsOf(guards: Guards): Demand[] {
    return [...this.outer, ...guards.map(([name, wanted]): Demand => [this.formulas.condition(name), wanted])];
  }

  private entry(entry: Node): void {
    const own = guardOf(entry);
    const uses = usesOf(entry);
    this.add(own);
    for (const use of uses) {
      const { kind, name } = use;
      const guards = [...own, ...use.guards];
      if (kind === 'condition') for (const wanted of [true, false]) this.add([...guards, [name, wanted]]);
      if (kind === 'name') this.values(guards, [name]);
      if (kind === 'name') this.without(guards, name);
      if (kind !== 'mapping') continue;
      const keys = uses.filter((other) => other.path === use.path && other.guards === use.guards && other.partial);
      this.values(
        guards,
        keys.map((key) => key.name),
      );
    }
    this.pairs(entry);
    for (const id of dependenciesOf(entry)) this.without(own, id);
  }

  /** The branches of a resource are tried together with those of its settings. */
  private pairs(entry: Node): void {
    const named = new Set(
      usesOf(entry).flatMap(({ kind, name }) => (kind === 'name' && this.stack.outcomes.get(name)?.node) || []),
    );
    for (const other of [...named].filter((node) => HOLDS_SETTINGS.test(typeNameOf(node)))) {
      const theirs = conditionsIn(other);
      for (const mine of conditionsIn(entry))
        for (const their of theirs.filter((name) => name !== mine))
          for (const [a, b] of BOTH_WAYS) this.add([...guardOf(entry), ...guardOf(other), [mine, a], [their, b]]);
    }
  }

  /** A reference fails if what it names can be switched off while the reference is not. */
  private without(guards: Guards, id: string): void {
    const off = guardOf(this.stack.outcomes.get(id)?.node, false);
    if (off.length > 0) this.add([...guards, ...off]);
  }

  private values(guards: Guards, names: readonly string[]): void {
    const variables = [...new Set(names.map((name) => this.bindings.get(name)))].filter(
      (one): one is Variable => one instanceof Variable && one.id !== REGION && one.offered.length > 0,
    );
    const count = variables.reduce((product, { offered }) => product * offered.length, 1);
    if (variables.length === 1 || (variables.length > 1 && count <= MAX_PAIRS)) this.add(guards, variables);
  }

  private add(guards: Guards, variables: readonly Variable[] = []): void {
    const key = JSON.stringify([guards, variables.map(({ id }) => id)]);
    if (!this.goals.has(key)) this.goals.set(key, { demands: this.demandsOf(guards), settings: settingsOf(variables) });
  }
}

/** `stacks` are the root and all that may be nested in it. */
export function goalsOf(stacks: readonly Stack[], bindings: Bindings): { goals: Goal[]; rules: Formula[] } {
  const byPrefix = new Map(stacks.map((stack) => [stack.prefix, stack]));
  const goals: Goal[] = [];
  const rules: Formula[] = [];
  function visit(stack: Stack, bound: Bindings, outer: readonly Demand[]): void {
    const own = new TemplateGoals(stack, bound, outer);
    for (const goal of own.goals.values()) goals.push(goal);
    if (stack.prefix === '') rules.push(...own.formulas.rules());
    for (const { id, node } of stack.resolution.resources) {
      const nested = byPrefix.get(`${stack.prefix}${id}/`);
      if (nested) visit(nested, passedBindings(node, nested, bound), own.demandsOf(guardOf(node)));
    }
  }
  if (stacks[0]) visit(stacks[0], bindings, []);
  return { goals, rules };
}
