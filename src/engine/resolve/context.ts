// What every function needs while one entry is worked out.
import type { Code } from '../document/codes/index.ts';
import { copyOf, joinedSteps } from '../document/edit.ts';
import { callOf } from '../document/functions.ts';
import { LimitError, LIMITS } from '../document/limits.ts';
import { customTag } from '../document/plain.ts';
import { printInline } from '../document/print.ts';
import { excerpt, type Severity } from '../document/problem.ts';
import { textOf } from '../document/scalars.ts';
import { stringNode, type Node, type Span, type Step } from '../document/tree.ts';
import type { Decision, Fact, FactKind, Facts, Trace } from './trace.ts';

export const NO_VALUE = 'AWS::NoValue';

/** Whether a value is deployed. A `dead` one is still read, because its names must exist. */
export type Reach =
  | { readonly state: 'live' | 'undecided' }
  | { readonly state: 'dead'; readonly reason: string; readonly inBranch: boolean };

export abstract class Context {
  reach: Reach = { state: 'live' };
  /** Conditions, rules and loop collections are read before any resource exists. */
  beforeResources = false;
  revealSecrets: boolean;
  readonly facts: Facts;
  readonly trace: Trace;

  constructor(facts: Facts, trace: Trace) {
    this.facts = facts;
    this.trace = trace;
    this.revealSecrets = facts.revealSecrets;
  }

  /** The node with its calls folded; nothing for `AWS::NoValue`. */
  abstract evaluate(node: Node): Node | undefined;

  read<Kind extends FactKind>(kind: Kind, name: string): Fact<Kind> {
    const value = this.facts.lookUp[kind](name);
    this.trace.reads.push({ kind, name, value });
    return value;
  }

  within<Result>(reach: Reach, work: () => Result): Result {
    const outer = this.reach;
    if (outer.state !== 'dead' && reach.state !== 'live') this.reach = reach;
    const result = work();
    this.reach = outer;
    return result;
  }

  report(severity: Severity, code: Code, message: string, span: Span | undefined, steps: readonly Step[] = []): void {
    const fields = fieldsIn(steps);
    this.trace.findings.push({ severity, code, message, span, ...(fields.length > 0 && { fields }) });
  }

  /** A mistake in how something is written. Whether AWS reads a switched-off entry is not confirmed. */
  malformed(code: Code, message: string, span: Span | undefined): void {
    const isRead = this.reach.state !== 'dead' || this.reach.inBranch;
    this.report(isRead && !this.facts.dialect.macro ? 'error' : 'warning', code, message, span);
  }

  /** A failure that depends on the values, and so counts only where the value is deployed. */
  fails(code: Code, message: string, span: Span | undefined, steps?: readonly Step[]): void {
    if (this.reach.state === 'live') this.report('error', code, message, span, steps);
    if (this.reach.state === 'undecided')
      this.report('warning', code, `${message} This is under a condition that is undecided.`, span, steps);
  }

  noteField(name: string): void {
    if (this.reach.state === 'dead') this.trace.idleFields.push([name, this.reach.reason]);
    else this.trace.liveFields.push(name);
  }

  /** A condition by name, with itself as the first step. Nothing if it cannot be read. */
  condition(name: string, span: Span | undefined): Decision | undefined {
    const decision = this.read('condition', name);
    if (decision === 'cycle') this.report('error', 'cycle', `The condition ${excerpt(name)} depends on itself.`, span);
    else if (!decision) {
      const hint = this.read('nearestCondition', name);
      this.malformed('unknown-condition', `There is no condition "${excerpt(name)}".${hint}`, span);
    }
    if (typeof decision !== 'object') return undefined;
    for (const field of fieldsIn(decision.steps)) this.noteField(field);
    for (const field of decision.outvoted)
      this.trace.idleFields.push([field, `Other values already make ${name} ${decision.value}.`]);
    return decision;
  }

  /** Joins pieces into a text, within the limit. */
  build(pieces: readonly string[], delimiter = ''): string {
    const length = pieces.reduce((sum, piece) => sum + piece.length + delimiter.length, 0);
    if (length > LIMITS.builtText) throw new LimitError('builtText');
    this.facts.spend(0, length);
    return pieces.join(delimiter);
  }
}

export const fieldsIn = (steps: readonly Step[]): string[] => [
  ...new Set(steps.flatMap(({ kind, name }) => (kind === 'field' ? name : []))),
];

/** The fields that a value is made of, without those that only decided a condition on its way. */
export function fieldsMaking({ steps = [] }: Node): string[] {
  const end = steps.findIndex(({ kind }) => kind === 'condition');
  return fieldsIn(end < 0 ? steps : steps.slice(0, end));
}

/** The steps of a value and of everything in it. */
export function stepsIn(node: Node | undefined, found: Step[] = []): Step[] {
  if (!node) return found;
  for (const step of node.steps ?? []) found.push(step);
  if (node.kind !== 'scalar')
    for (const inner of node.kind === 'list' ? node.items : node.entries.values()) stepsIn(inner, found);
  return found;
}

export const isSecret = (node: Node | undefined): boolean => stepsIn(node).some((step) => step.secret);

/** Only AWS, or a tool that defines the tag, can say what it is. */
export const isUnknown = (node: Node | undefined): boolean => Boolean(node && (callOf(node) ?? customTag(node)));

/** The text of a scalar that is known. */
export const knownText = (node: Node | undefined): string | undefined =>
  node?.tag && isUnknown(node) ? undefined : textOf(node);

/** A value for a message, masked if it came from a `NoEcho` field. */
export function shown(node: Node | undefined): string {
  if (isSecret(node) && callOf(node)?.name !== 'Ref') return '****';
  const text = knownText(node);
  return text === undefined ? excerpt(node ? printInline(node) : NO_VALUE) : `"${excerpt(text, 60)}"`;
}

/** A new value that stands where `call` stood. */
export function computed(value: Node | string, call: Node, steps: readonly Step[]): Node {
  const copy = copyOf(typeof value === 'string' ? stringNode(value) : value);
  copy.source = call.source;
  copy.edit = 'rewrite';
  if (steps.length > 0) copy.steps = joinedSteps(copy.steps, steps);
  return copy;
}
