// What working out one entry read and found, so that it can be reused for as long as what it read stays the same.
import { areIdentical } from '../base/remembered.ts';
import type { Finding } from '../findings/problem.ts';
import type { Node, Span, Step } from '../document/tree/tree.ts';
import type { Parameter } from '../parameters/parameter.ts';
import type { Dialect } from '../document/tree/dialect.ts';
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
  fact: Node | undefined;
  nearestName: string | undefined;
  nearestParameter: string | undefined;
  nearestResource: string | undefined;
  nearestCondition: string | undefined;
  nearestMapping: string | undefined;
}

export type LookupKind = keyof Findable;
export type LookedUp<Kind extends LookupKind> = Findable[Kind];

/** Everything outside an entry. What has not changed is the identical value from one version to the next. */
export interface Surroundings {
  readonly dialect: Dialect;
  readonly revealSecrets: boolean;
  readonly reads: Reads;
  /** Each property by itself, so that a change to one property of an entry does not cost the others. */
  readonly properties: Memo<Node | undefined>;
  /** Counts work towards the limits. */
  spend(nodes: number, characters: number): void;
}

export type LookUp = { readonly [Kind in LookupKind]: (name: string) => LookedUp<Kind> };

/** All the entries that read a name in one version share this, so it is looked up once in each later version. */
export interface Read<Kind extends LookupKind = LookupKind> {
  readonly kind: Kind;
  readonly name: string;
  readonly value: LookedUp<Kind>;
  /** The version in which it was last looked up, and whether it had the same value there. */
  version: number;
  holds: boolean;
}

/** A condition may be met while it is being decided, or before a loop has made it. Any other answer stands. */
const isFinal = (kind: LookupKind, value: unknown): boolean => kind !== 'condition' || typeof value === 'object';

let versions = 0;

/** What is read of one version. */
export class Reads {
  private readonly version = ++versions;
  private readonly byKind = new Map<LookupKind, Map<string, Read>>();
  private readonly lookUp: LookUp;

  constructor(lookUp: LookUp) {
    this.lookUp = lookUp;
  }

  of<Kind extends LookupKind>(kind: Kind, name: string): Read<Kind> {
    let byName = this.byKind.get(kind);
    if (!byName) this.byKind.set(kind, (byName = new Map<string, Read>()));
    const known = byName.get(name);
    if (known) return known as Read<Kind>;
    const value = this.lookUp[kind](name);
    const read = { kind, name, value, version: isFinal(kind, value) ? this.version : 0, holds: true };
    if (read.version > 0) byName.set(name, read);
    return read;
  }

  allHold(reads: readonly Read[]): boolean {
    for (const read of reads) if (!(read.version === this.version ? read.holds : this.holds(read))) return false;
    return true;
  }

  private holds(read: Read): boolean {
    const value = this.lookUp[read.kind](read.name);
    read.version = isFinal(read.kind, value) ? this.version : 0;
    return (read.holds = value === read.value);
  }
}

/** An entry reads the same few names over and over. Looking this far back finds most repeats, at no cost to a long list. */
const LOOK_BACK = 8;

function append<Item>(list: Item[], more: readonly Item[]): void {
  for (const item of more) list.push(item);
}

const partsOf = (item: object): unknown[] => Object.entries(item).flat();

/** Item by item, and each of their own keys by identity. */
export function areAlike(ours: readonly (string | object)[], theirs: readonly (string | object)[]): boolean {
  if (ours.length !== theirs.length) return false;
  for (let at = 0; at < ours.length; at++) {
    const [a, b] = [ours[at], theirs[at]];
    if (a !== b && !(typeof a === 'object' && typeof b === 'object' && areIdentical(partsOf(a), partsOf(b))))
      return false;
  }
  return true;
}

export class Trace {
  readonly reads: Read[] = [];
  readonly findings: Finding[] = [];
  readonly unknowns: Unknown[] = [];
  readonly dynamicReferences: string[] = [];
  readonly macros: string[] = [];
  /** The resources that must exist first. */
  readonly needs: { readonly id: string; readonly span: Span | undefined }[] = [];
  readonly liveFields: string[] = [];
  readonly idleFields: (readonly [field: string, reason: string])[] = [];

  noteRead(read: Read): void {
    if (!this.reads.includes(read, -LOOK_BACK)) this.reads.push(read);
  }

  noteLiveField(name: string): void {
    if (!this.liveFields.includes(name, -LOOK_BACK)) this.liveFields.push(name);
  }

  include(other: Trace): void {
    for (const read of other.reads) this.noteRead(read);
    this.includeEffects(other);
  }

  /** All that it found, without what it read. */
  includeEffects(other: Trace): void {
    for (const name of other.liveFields) this.noteLiveField(name);
    append(this.findings, other.findings);
    append(this.unknowns, other.unknowns);
    append(this.dynamicReferences, other.dynamicReferences);
    append(this.macros, other.macros);
    append(this.needs, other.needs);
    append(this.idleFields, other.idleFields);
  }

  hasEffectsOf(other: Trace): boolean {
    return (
      areAlike(this.liveFields, other.liveFields) &&
      areAlike(this.findings, other.findings) &&
      areAlike(this.unknowns, other.unknowns) &&
      areAlike(this.dynamicReferences, other.dynamicReferences) &&
      areAlike(this.macros, other.macros) &&
      areAlike(this.needs, other.needs) &&
      areAlike(this.idleFields, other.idleFields)
    );
  }
}

export interface Traced<Result> {
  readonly result: Result;
  readonly trace: Trace;
}

export class Memo<Result> {
  /** Each in a cell, because writing to a WeakMap slows every collection of garbage that follows. */
  private readonly cells = new WeakMap<Node, { latest: Traced<Result> & { readonly id: string } }>();

  /** `revise` may bring the last result and its trace up to date, at less cost than `compute`. */
  get(
    { reads }: Surroundings,
    id: string,
    node: Node,
    compute: (trace: Trace) => Result,
    revise?: (last: Traced<Result>) => Result | undefined,
  ): Traced<Result> {
    const cell = this.cells.get(node);
    const last = cell?.latest.id === id ? cell.latest : undefined;
    if (last && reads.allHold(last.trace.reads)) return last;
    const revised = last && revise?.(last);
    const trace = last && revised ? last.trace : new Trace();
    const latest = { id, trace, result: revised ?? compute(trace) };
    if (cell) cell.latest = latest;
    else this.cells.set(node, { latest });
    return latest;
  }
}
