// What working out one entry read and found, so that it can be reused for as long as what it read stays the same.
import type { Finding } from '../document/problem.ts';
import type { Node, Span, Step } from '../document/tree.ts';
import type { Parameter } from '../parameters/parameter.ts';
import type { Dialect } from '../document/dialect.ts';
import type { Unknown } from './model.ts';

export interface Binding {
  readonly parameter: Parameter;
  /** What was entered, or the default. */
  readonly text: string | undefined;
  readonly passed: Node | undefined;
  readonly step: Step;
}

/** The value of a condition or an assertion. */
export interface Decision {
  /** Absent when undecided. */
  readonly value: boolean | undefined;
  readonly explanation: string;
  /** The operands that settle it. */
  readonly steps: readonly Step[];
  /** Fields that it reads, but that cannot change it while the others stay as they are. */
  readonly outvoted: readonly string[];
  readonly needsAccount: boolean;
}

interface Findable {
  parameter: Binding | undefined;
  pseudo: string | undefined;
  /** `made`: a transform or a loop that is not expanded here may make it. */
  resource: 'declared' | 'made' | undefined;
  /** The false condition of a resource. */
  switchedOffBy: string | undefined;
  condition: Decision | 'cycle' | 'made' | undefined;
  mapping: Node | undefined;
  assumed: string | undefined;
  attribute: Node | undefined;
  linked: Node | undefined;
  nearestName: string;
  nearestCondition: string;
  nearestMapping: string;
}

export type LookupKind = keyof Findable;
export type LookedUp<Kind extends LookupKind> = Findable[Kind];

/** Everything outside an entry. What has not changed is the identical value from one version to the next. */
export interface Surroundings {
  readonly dialect: Dialect;
  readonly revealSecrets: boolean;
  readonly lookUp: { readonly [Kind in LookupKind]: (name: string) => LookedUp<Kind> };
  /** Properties that are maps or lists, so that a change to one property of an entry does not cost the others. */
  readonly properties: Memo<Node | undefined>;
  /** Counts work towards the limits. */
  spend(nodes: number, characters: number): void;
}

const LISTS = [
  'reads',
  'findings',
  'unknowns',
  'dynamicReferences',
  'macros',
  'needs',
  'liveFields',
  'idleFields',
] as const;

export class Trace {
  readonly reads: { readonly kind: LookupKind; readonly name: string; readonly value: unknown }[] = [];
  readonly findings: Finding[] = [];
  readonly unknowns: Unknown[] = [];
  readonly dynamicReferences: string[] = [];
  readonly macros: string[] = [];
  /** The resources that must exist first. */
  readonly needs: { readonly id: string; readonly span: Span | undefined }[] = [];
  readonly liveFields: string[] = [];
  readonly idleFields: (readonly [field: string, reason: string])[] = [];

  include(other: Trace): void {
    for (const key of LISTS) for (const item of other[key]) (this[key] as unknown[]).push(item);
  }
}

export interface Traced<Result> {
  readonly result: Result;
  readonly trace: Trace;
}

export class Memo<Result> {
  private readonly known = new WeakMap<Node, Traced<Result> & { readonly id: string }>();

  get(surroundings: Surroundings, id: string, node: Node, compute: (trace: Trace) => Result): Traced<Result> {
    const known = this.known.get(node);
    const holds =
      known?.id === id && known.trace.reads.every(({ kind, name, value }) => surroundings.lookUp[kind](name) === value);
    if (holds) return known;
    const trace = new Trace();
    const fresh = { id, trace, result: compute(trace) };
    this.known.set(node, fresh);
    return fresh;
  }
}
