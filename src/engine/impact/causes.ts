// Traces a difference back to the fields, conditions, mappings, patches and edits that made it.
import { callOf, isLoop } from '../document/tree/functions.ts';
import { own } from '../document/tree/plain.ts';
import { child, entriesOf, nodeAt, type Node, type Path } from '../document/tree/tree.ts';
import { fieldOf, type Stack } from '../pipeline/stack.ts';
import { fieldsIn, stepsIn } from '../resolve/context.ts';
import { isSame } from '../resolve/normal-form.ts';
import { inDependencyOrder } from '../resolve/order.ts';
import { liveUsesOf, usesOf, type Use } from '../resolve/uses.ts';
import { describeChange, placeOfEntry } from './describe.ts';
import type { Difference } from './differences.ts';
import { editBetween, siteOf } from './edits.ts';
import type { Link } from './model.ts';
import { atMost, merged, startedBy, through, type Shift } from './shift.ts';

const PSEUDO_INPUTS = new Map<string, 'region' | 'account' | 'stackName'>([
  ['AWS::Region', 'region'],
  ['AWS::Partition', 'region'],
  ['AWS::URLSuffix', 'region'],
  ['AWS::AccountId', 'account'],
  ['AWS::StackName', 'stackName'],
]);

/** What a value took from other stacks, or from what the user assumes of AWS. */
const takenFromOutside = (node: Node | undefined): Link[] =>
  stepsIn(node).flatMap(({ kind, name }): Link | [] => {
    if (kind === 'assumed') return { kind: 'import', name, detail: 'is assumed', by: 'value' };
    return kind === 'export' || kind === 'fact' ? { kind: 'import', name, detail: 'changes' } : [];
  });

export class Causes {
  private readonly before: Stack;
  private readonly after: Stack;
  private readonly passed: (name: string) => Shift | undefined;
  private readonly conditions = new Map<string, Shift | undefined>();
  private readonly inputs = new Map<string, Shift | undefined>();

  /** `passed` tells how the parent stack changes a parameter. */
  constructor(before: Stack, after: Stack, passed: (name: string) => Shift | undefined) {
    this.before = before;
    this.after = after;
    this.passed = passed;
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

  /** Why a value of a resource or output differs. `ofOutput` traces what nested stacks return. */
  at(
    entry: Path,
    versions: readonly [Node?, Node?],
    { path, oldPath, before, after }: Pick<Difference, 'path' | 'oldPath' | 'before' | 'after'>,
    ofOutput: (use: Use) => Shift | undefined,
  ): Shift {
    let [old, next] = [siteOf(this.before, entry, versions[0], oldPath), siteOf(this.after, entry, versions[1], path)];
    // An item that comes or goes has no counterpart: what stands at its index in the other version is a neighbour.
    const isItem = typeof path.at(-1) === 'number' && !(before && after);
    if (isItem && after) old = { ...siteOf(this.before, entry, versions[0], oldPath.slice(0, -1)), node: undefined };
    else if (isItem) next = { ...siteOf(this.after, entry, versions[1], path.slice(0, -1)), node: undefined };
    const switches = [...next.switches, ...old.switches].map((name) => this.of({ kind: 'condition', name }));
    // Where another branch is taken, or a call yields another list, the text to compare is that at one and the same place.
    const written = isItem && !after ? old : next;
    const isComputed =
      switches.some(Boolean) || (isItem && callOf(written.node) && typeof written.path.at(-1) !== 'number');
    const edit = isComputed ? this.editsAt(written.path) : editBetween(this.before, this.after, old, next);
    const uses = [...liveUsesOf(next.node, this.after.conditions), ...liveUsesOf(old.node, this.before.conditions)];
    // A patch writes a field's value into the text with `!Input`.
    const inputs = edit ? fieldsIn(stepsIn(next.node)) : [];
    const shifts = [
      edit,
      ...switches,
      ...inputs.map((name) => this.of({ kind: 'name', name })),
      ...uses.map((use) => (use.attribute === undefined ? this.of(use) : ofOutput(use))),
    ];
    // The value is known to differ, so whatever changed may be to blame, however unsure by itself.
    return (
      merged(shifts.map((shift) => shift && { ...shift, certainty: 'certain' })) ??
      startedBy(...takenFromOutside(after))
    );
  }

  /** Why a resource comes or goes. */
  presence(id: string): Shift {
    const [old, next] = [this.before.outcomes.get(id), this.after.outcomes.get(id)];
    const entry = ['Resources', id];
    const driven = old && next ? undefined : this.generating(id, old ? this.before : this.after);
    if (driven) return driven;
    const path = old && next ? ['Condition'] : [];
    const edit = editBetween(
      this.before,
      this.after,
      siteOf(this.before, entry, old?.node, path),
      siteOf(this.after, entry, next?.node, path),
    );
    const condition = old && next ? (next.condition ?? old.condition) : undefined;
    return merged([condition === undefined ? undefined : this.conditions.get(condition), edit]) ?? startedBy();
  }

  /** A loop or a SAM resource that is written as before makes other resources only because of what it reads. */
  private generating(id: string, { root, generatedBy }: Stack): Shift | undefined {
    const written = entriesOf(child(root, 'Resources'));
    const makers = written.has(id)
      ? []
      : [...written.keys()].filter((key) => key === generatedBy.get(id) || isLoop(key));
    const shifts = makers.flatMap((key) => {
      const [old, next] = [this.before, this.after].map((stack) => nodeAt(stack.root, ['Resources', key]));
      const source = isLoop(key) ? child(next, 1) : next;
      return isSame(old, next) ? usesOf(source).map((use) => this.of(use)) : [];
    });
    return merged(shifts.map((shift) => shift && { ...shift, certainty: 'certain' }));
  }

  private editsAt(path: Path): Shift | undefined {
    const siteIn = (stack: Stack) => siteOf(stack, path, nodeAt(stack.template, path), []);
    return editBetween(this.before, this.after, siteIn(this.before), siteIn(this.after));
  }

  private traceName(name: string): Shift | undefined {
    const input = PSEUDO_INPUTS.get(name);
    if (input) {
      const [old, next] = [this.before.inputs[input], this.after.inputs[input]];
      return old === next
        ? undefined
        : startedBy({ kind: 'pseudo', name, detail: describeChange(old, next), by: 'value' });
    }
    const [old, next] = [fieldOf(this.before, name), fieldOf(this.after, name)];
    if (!old || !next) return undefined;
    const place = placeOfEntry(this.after, 'Parameters', name);
    const passed = this.passed(name);
    const isStored = old.parameter.isStored || next.parameter.isStored;
    const retyped =
      old.parameter.isStored === next.parameter.isStored ? undefined : this.editsAt(['Parameters', name, 'Type']);
    let shift = retyped;
    if (passed) {
      shift = through(passed, { kind: 'parameter', name: this.after.prefix + name, detail: 'changes', place });
    } else if (old.text !== next.text && !this.after.passed.has(name)) {
      const isSecret = old.parameter.noEcho || next.parameter.noEcho;
      const detail = describeChange(old.text, next.text, isSecret);
      const isEntered = own(this.before.inputs.values, name) !== own(this.after.inputs.values, name);
      const field = startedBy({
        kind: this.after.prefix ? 'parameter' : 'field',
        name: this.after.prefix + name,
        detail,
        by: isEntered && !this.after.prefix ? 'value' : undefined,
        place,
      });
      shift = merged([
        field,
        next.text === next.parameter.default ? this.editsAt(['Parameters', name, 'Default']) : undefined,
      ]);
      // A field that is blank may yet be given the same value.
      if (shift && (old.text === undefined || next.text === undefined)) shift = atMost(shift, 'possible');
    }
    // Two keys in Parameter Store may hold the same value.
    return shift && isStored ? atMost(shift, 'possible') : shift;
  }

  private traceMapping(name: string): Shift | undefined {
    const edit = this.editsAt(['Mappings', name]);
    const by = edit?.origins.some(({ kind }) => kind === 'template') ? 'template' : undefined;
    const link: Link = {
      kind: 'mapping',
      name,
      detail: 'changes',
      by,
      place: placeOfEntry(this.after, 'Mappings', name),
    };
    return edit && atMost(startedBy(link, ...edit.origins.filter(({ kind }) => kind === 'patch')), 'possible');
  }

  private conditionUses(name: string): readonly Use[] {
    return usesOf(nodeAt(this.after.template, ['Conditions', name]), true);
  }

  private traceCondition(name: string): Shift | undefined {
    const [old, next] = [this.before.conditions.get(name), this.after.conditions.get(name)];
    if (old !== undefined && old === next) return undefined;
    const uses = this.conditionUses(name);
    // With the operands put in, two spellings of one undecided condition are the same, such as a template and its resolved form.
    const [was, is] = [this.before, this.after].map(({ resolution }) => nodeAt(resolution.root, ['Conditions', name]));
    const isAlike = old === next && is !== undefined && isSame(was, is);
    const inputs = isAlike
      ? merged(usesOf(is, true).map((use) => this.of(use)))
      : merged([this.editsAt(['Conditions', name]), ...uses.map((use) => this.of(use))]);
    if (old === next && !inputs) return undefined;
    const outcome = (value: boolean | undefined): string => String(value ?? 'undecided');
    const isNew = !this.before.conditions.has(name) || !this.after.conditions.has(name);
    const detail = isNew
      ? `is ${outcome(next ?? old)}`
      : old === next
        ? 'may change'
        : `changes from ${outcome(old)} to ${outcome(next)}`;
    const link: Link = { kind: 'condition', name, detail, place: placeOfEntry(this.after, 'Conditions', name) };
    const shift = inputs ?? startedBy();
    const traced = { ...shift, origins: [link, ...shift.origins] };
    return old === undefined || next === undefined ? atMost(traced, 'possible') : { ...traced, certainty: 'certain' };
  }
}
