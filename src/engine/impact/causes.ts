// Traces a difference back to the fields, conditions, mappings, patches and edits that made it.
import { callOf } from '../document/functions.ts';
import { placeOf } from '../document/locate.ts';
import { sameValue } from '../document/plain.ts';
import { excerpt, type Place } from '../document/problem.ts';
import { child, childrenOf, itemsOf, keySpan, nodeAt, type Node, type Path, type Span } from '../document/tree.ts';
import type { Change } from '../patch/change.ts';
import { describePath, MASK } from './describe.ts';
import type { Link } from './model.ts';
import { isSame } from '../resolve/normal-form.ts';
import { inDependencyOrder } from '../resolve/order.ts';
import { atMost, merged, startedBy, through, type Shift } from './shift.ts';
import { fieldOf, type Stack } from '../pipeline/stack.ts';
import { choiceOf, liveUsesOf, usesOf, type Use } from '../resolve/uses.ts';

export const placeAt = (span: Span | undefined): Place | undefined => span && placeOf(span);

const PSEUDO_INPUTS = new Map<string, 'region' | 'account' | 'stackName'>([
  ['AWS::Region', 'region'],
  ['AWS::Partition', 'region'],
  ['AWS::URLSuffix', 'region'],
  ['AWS::AccountId', 'account'],
  ['AWS::StackName', 'stackName'],
]);

const overlaps = (a: Path, b: Path): boolean => a.every((step, at) => at >= b.length || String(step) === String(b[at]));
const transition = (before: string, after: string): string => `changes from ${before} to ${after}`;
const quoted = (text: string | undefined): string => (text === undefined ? 'no value' : JSON.stringify(excerpt(text)));

/** The patches' changes by the entry that they touch, so that each resource looks only at its own. */
function byEntry(changes: readonly Change[]): (path: Path) => Change[] {
  const groups = new Map<string, Change[]>();
  for (const change of changes) {
    const key = change.path.length < 2 ? '' : change.path.slice(0, 2).join('/');
    const group = groups.get(key) ?? [];
    group.push(change);
    groups.set(key, group);
  }
  return (path) => [...(groups.get('') ?? []), ...(groups.get(path.slice(0, 2).join('/')) ?? [])];
}

/** Follows a path of the resolved entry into the written one, for as long as both have the same shape. */
function written(entry: Node | undefined, path: Path, { conditions }: Stack) {
  const switches: string[] = [];
  const steps: (string | number)[] = [];
  let node = entry;
  for (const step of path) {
    for (
      let choice = choiceOf(node);
      choice && conditions.get(choice.condition) !== undefined;
      choice = choiceOf(node)
    ) {
      const branch = conditions.get(choice.condition) ? 0 : 1;
      switches.push(choice.condition);
      steps.push('Fn::If', branch + 1);
      node = choice.branches[branch];
    }
    if (callOf(node) || itemsOf(node).some((item) => choiceOf(item))) break;
    node = child(node, step);
    steps.push(step);
  }
  return { node, steps, switches };
}

/** The fields that a patch wrote into a value with `!Input`. */
const inputsIn = (node: Node): string[] => [
  ...(node.steps ?? []).flatMap(({ kind, name }) => (kind === 'field' ? name : [])),
  ...Array.from(childrenOf(node)).flatMap(([, inner]) => inputsIn(inner)),
];

export class Causes {
  private readonly before: Stack;
  private readonly after: Stack;
  private readonly passed: (name: string) => Shift | undefined;
  private readonly changesBefore: (path: Path) => Change[];
  private readonly changesAfter: (path: Path) => Change[];
  private readonly conditions = new Map<string, Shift | undefined>();
  private readonly inputs = new Map<string, Shift | undefined>();

  /** `passed` tells how the parent stack changes a parameter. */
  constructor(before: Stack, after: Stack, passed: (name: string) => Shift | undefined) {
    this.before = before;
    this.after = after;
    this.passed = passed;
    this.changesBefore = byEntry(before.changes);
    this.changesAfter = byEntry(after.changes);
    const needs = (name: string): string[] =>
      this.conditionUses(name).flatMap((use) => (use.kind === 'condition' ? use.name : []));
    for (const name of inDependencyOrder([...after.conditions.keys(), ...before.conditions.keys()], needs))
      this.conditions.set(name, this.traceCondition(name));
  }

  /** How a parameter, pseudo parameter, mapping or condition changes, if it does. */
  of({ kind, name }: Pick<Use, 'kind' | 'name'>): Shift | undefined {
    if (kind === 'condition') return this.conditions.get(name);
    const key = `${kind} ${name}`;
    if (!this.inputs.has(key)) this.inputs.set(key, kind === 'name' ? this.traceName(name) : this.traceMapping(name));
    return this.inputs.get(key);
  }

  /** Why the value at `path` of a resource or output differs. `ofOutput` traces what nested stacks return. */
  at(entry: Path, versions: readonly [Node?, Node?], path: Path, ofOutput: (use: Use) => Shift | undefined): Shift {
    const old = written(versions[0], path, this.before);
    const next = written(versions[1], path, this.after);
    const uses = [...liveUsesOf(next.node, this.after.conditions), ...liveUsesOf(old.node, this.before.conditions)];
    const edit = this.edits([...entry, ...next.steps], old.node, next.node);
    const inputs = edit && next.node ? inputsIn(next.node) : [];
    const shifts = [
      edit,
      ...[...next.switches, ...old.switches].map((name) => this.of({ kind: 'condition', name })),
      ...inputs.map((name) => this.of({ kind: 'name', name })),
      ...uses.map((use) => (use.attribute === undefined ? this.of(use) : ofOutput(use))),
    ];
    // The value is known to differ, so whatever changed may be to blame, however unsure by itself.
    return merged(shifts.map((shift) => shift && { ...shift, certainty: 'certain' })) ?? startedBy();
  }

  /** Why a resource comes or goes. */
  presence(id: string): Shift {
    const [old, next] = [this.before, this.after].map((stack) => stack.outcomes.get(id));
    const path = ['Resources', id];
    const condition = next?.condition ?? old?.condition;
    if (!old || !next) return this.edits(path, old?.node, next?.node) ?? startedBy();
    const edit = this.edits([...path, 'Condition'], child(old.node, 'Condition'), child(next.node, 'Condition'));
    return merged([condition === undefined ? undefined : this.conditions.get(condition), edit]) ?? startedBy();
  }

  /** The patches that make the two texts differ at a path, or else the edit to the template. */
  private edits(path: Path, before: Node | undefined, after: Node | undefined): Shift | undefined {
    if (isSame(before, after)) return undefined;
    const [old, next] = [this.changesBefore, this.changesAfter].map((changes) =>
      changes(path).filter((change) => overlaps(change.path, path)),
    );
    const onlyIn = (mine: Change[] = [], theirs: Change[] = []): Change[] =>
      mine.filter((a) => !theirs.some((b) => a.op === b.op && overlaps(a.path, b.path) && sameValue(a.value, b.value)));
    const added = onlyIn(next, old);
    const links = (added.length > 0 ? added : onlyIn(old, next)).map(({ step }): Link => ({
      kind: 'patch',
      name: `${step.name} ${step.detail}`.trim(),
      ...(added.length > 0 ? { detail: '', place: placeAt(step.span) } : { detail: 'no longer applies' }),
    }));
    if (links.length > 0) return startedBy(...links);
    const detail = !before ? 'is added' : after ? 'is edited' : 'is removed';
    return startedBy({ kind: 'template', name: describePath(path), detail, place: placeAt(after?.source) });
  }

  private editsAt(path: Path): Shift | undefined {
    return this.edits(path, nodeAt(this.before.template, path), nodeAt(this.after.template, path));
  }

  private placeOfEntry(section: string, name: string): Place | undefined {
    const entries = child(this.after.template, section);
    return child(entries, name) && placeAt(keySpan(entries, name));
  }

  private traceName(name: string): Shift | undefined {
    const input = PSEUDO_INPUTS.get(name);
    if (input) {
      const [old, next] = [this.before.inputs[input], this.after.inputs[input]];
      return old === next
        ? undefined
        : startedBy({ kind: 'pseudo', name, detail: transition(quoted(old), quoted(next)) });
    }
    const [old, next] = [fieldOf(this.before, name), fieldOf(this.after, name)];
    if (!old || !next) return undefined;
    const place = this.placeOfEntry('Parameters', name);
    const passed = this.passed(name);
    const isStored = old.parameter.isStored || next.parameter.isStored;
    const retyped =
      old.parameter.isStored === next.parameter.isStored ? undefined : this.editsAt(['Parameters', name, 'Type']);
    let shift = retyped;
    if (passed) {
      shift = through(passed, { kind: 'parameter', name: this.after.prefix + name, detail: 'changes', place });
    } else if (old.text !== next.text && !this.after.passed.has(name)) {
      const isSecret = old.parameter.noEcho || next.parameter.noEcho;
      const detail = isSecret ? transition(MASK, MASK) : transition(quoted(old.text), quoted(next.text));
      const field = startedBy({
        kind: this.after.prefix ? 'parameter' : 'field',
        name: this.after.prefix + name,
        detail,
        place,
      });
      shift = merged([
        field,
        next.text === next.parameter.default ? this.editsAt(['Parameters', name, 'Default']) : undefined,
      ]);
    }
    // Two keys in Parameter Store may hold the same value.
    return shift && isStored ? atMost(shift, 'possible') : shift;
  }

  private traceMapping(name: string): Shift | undefined {
    const edit = this.editsAt(['Mappings', name]);
    const link: Link = { kind: 'mapping', name, detail: 'changes', place: this.placeOfEntry('Mappings', name) };
    return edit && atMost(startedBy(link, ...edit.origins.filter(({ kind }) => kind === 'patch')), 'possible');
  }

  private conditionUses(name: string): readonly Use[] {
    return usesOf(nodeAt(this.after.template, ['Conditions', name]), true);
  }

  private traceCondition(name: string): Shift | undefined {
    const [old, next] = [this.before.conditions.get(name), this.after.conditions.get(name)];
    if (old !== undefined && old === next) return undefined;
    const inputs = merged([this.editsAt(['Conditions', name]), ...this.conditionUses(name).map((use) => this.of(use))]);
    if (old === next && !inputs) return undefined;
    const outcome = (value: boolean | undefined): string => String(value ?? 'undecided');
    const isNew = !this.before.conditions.has(name) || !this.after.conditions.has(name);
    const detail = isNew
      ? `is ${outcome(next ?? old)}`
      : old === next
        ? 'may change'
        : transition(outcome(old), outcome(next));
    const link: Link = { kind: 'condition', name, detail, place: this.placeOfEntry('Conditions', name) };
    const shift = inputs ?? startedBy();
    const traced = { ...shift, origins: [link, ...shift.origins] };
    return old === undefined || next === undefined ? atMost(traced, 'possible') : { ...traced, certainty: 'certain' };
  }
}
