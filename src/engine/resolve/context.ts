// What every function needs while one entry is worked out.
import { correction, type Correction } from '../findings/fix.ts';
import type { Code } from '../findings/codes/index.ts';
import { disclose, isSecret } from '../findings/disclose.ts';
import { copyOf, joinedSteps } from '../document/tree/edit.ts';
import { argumentOf, callNode, callOf, FN } from '../document/tree/functions.ts';
import { LimitError, LIMITS } from '../document/limits.ts';
import { customTag } from '../document/tree/plain.ts';
import { type Finding, type Fix, type Severity } from '../findings/problem.ts';
import { textOf } from '../document/tree/scalars.ts';
import { stringNode, type Node, type Span, type Step } from '../document/tree/tree.ts';
import type { Decision, LookedUp, LookupKind, Surroundings, Trace } from './trace.ts';

export const NO_VALUE = 'AWS::NoValue';

export const isNoValue = (node: Node | undefined): boolean => textOf(argumentOf(node, FN.Ref)) === NO_VALUE;

export const noValueNode = (): Node => callNode(FN.Ref, stringNode(NO_VALUE), true);

/** Whether a value is deployed. A `dead` one is still read, because its names must exist. */
export type Reach =
  | { readonly state: 'live' | 'undecided' }
  | { readonly state: 'dead'; readonly reason: string; readonly inBranch: boolean };

export abstract class Context {
  reach: Reach = { state: 'live' };
  /** Conditions, rules and loop collections are read before any resource exists. */
  beforeResources = false;
  revealSecrets: boolean;
  readonly surroundings: Surroundings;
  readonly trace: Trace;

  constructor(surroundings: Surroundings, trace: Trace) {
    this.surroundings = surroundings;
    this.trace = trace;
    this.revealSecrets = surroundings.revealSecrets;
  }

  /** The node with its calls folded; nothing for `AWS::NoValue`. */
  abstract evaluate(node: Node): Node | undefined;

  read<Kind extends LookupKind>(kind: Kind, name: string): LookedUp<Kind> {
    const read = this.surroundings.reads.of(kind, name);
    this.trace.noteRead(read);
    return read.value;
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
    this.trace.findings.push({
      severity,
      code,
      message,
      span,
      ...(fields.length > 0 && { fields }),
      ...regionIn(steps),
    });
  }

  /** A fault in how something is written. Whether AWS reads a switched-off entry is not confirmed. */
  malformed(code: Code, message: string, span: Span | undefined, fix?: Fix): void {
    const isRead = this.reach.state !== 'dead' || this.reach.inBranch;
    const severity = isRead && !this.surroundings.dialect.macro ? 'error' : 'warning';
    this.trace.findings.push({ severity, code, message, span, ...(fix && { fix }) });
  }

  /** A failure that depends on the values, and so counts only where the value is deployed. */
  fails(code: Code, message: string, span: Span | undefined, steps?: readonly Step[]): void {
    if (this.reach.state === 'live') this.report('error', code, message, span, steps);
    if (this.reach.state === 'undecided')
      this.report('warning', code, `${message} This is under a condition that is undecided.`, span, steps);
  }

  /** For a name that nothing has. Even a suggestion would give away a part of a secret. */
  correctionOf(
    written: Node | undefined,
    among: Extract<LookupKind, `nearest${string}`>,
    span: Span | undefined,
  ): Correction {
    const name = knownText(written) ?? '';
    return correction(span, name, isSecret(written) ? undefined : this.read(among, name));
  }

  noteField(name: string): void {
    if (this.reach.state === 'dead') this.trace.idleFields.push([name, this.reach.reason]);
    else this.trace.noteLiveField(name);
  }

  /** A condition by name, with itself as the first step. Nothing if it cannot be read. */
  condition(written: Node, span: Span | undefined): Decision | undefined {
    const name = knownText(written) ?? '';
    const decision = this.read('condition', name);
    if (decision === 'cycle') this.report('error', 'cycle', `The condition ${named(written)} depends on itself.`, span);
    else if (!decision) {
      const { hint, fix } = this.correctionOf(written, 'nearestCondition', span);
      this.malformed('unknown-condition', `There is no condition ${shown(written)}.${hint}`, span, fix);
    }
    if (typeof decision !== 'object') return undefined;
    for (const step of decision.steps) if (step.kind === 'field') this.noteField(step.name);
    for (const field of decision.outvoted)
      this.trace.idleFields.push([field, `Other values already make ${named(written)} ${decision.value}.`]);
    return decision;
  }

  /** Joins pieces into a text, within the limit. */
  build(pieces: readonly string[], delimiter = ''): string {
    const length = pieces.reduce((sum, piece) => sum + piece.length + delimiter.length, 0);
    if (length > LIMITS.builtText) throw new LimitError('builtText');
    this.surroundings.spend(0, length);
    return pieces.join(delimiter);
  }
}

export const regionIn = (steps: readonly Step[]): Pick<Finding, 'readsRegion'> =>
  steps.some(({ kind, name }) => kind === 'pseudo' && /Region|Partition/.test(name)) ? { readsRegion: true } : {};

export function fieldsIn(steps: readonly Step[]): string[] {
  const fields = new Set<string>();
  for (const { kind, name } of steps) if (kind === 'field') fields.add(name);
  return [...fields];
}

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

export { isSecret };

/** Only AWS, or a tool that defines the tag, can say what it is. */
export const isUnknown = (node: Node | undefined): boolean => Boolean(node && (callOf(node) ?? customTag(node)));

/** The text of a scalar that is known. */
export const knownText = (node: Node | undefined): string | undefined =>
  node?.tag && isUnknown(node) ? undefined : textOf(node);

/** A value for a message, masked if it came from a `NoEcho` field. */
export const shown = (node: Node | undefined): string => (node ? disclose(node) : NO_VALUE);

/** A name for a message. It may have been computed, and so is masked like a value. */
export const named = (node: Node): string => disclose(node, { bare: true, length: 80 });

/** A new value that stands where `call` stood. */
export function computed(value: Node | string, call: Node, steps: readonly Step[]): Node {
  const copy = copyOf(typeof value === 'string' ? stringNode(value) : value);
  copy.source = call.source;
  copy.edit = 'rewrite';
  if (steps.length > 0) copy.steps = joinedSteps(copy.steps, steps);
  return copy;
}
