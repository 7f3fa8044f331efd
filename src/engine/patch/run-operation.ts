// Runs one operation on the draft, entry by entry, remembering what it made of each.
import { callOf } from '../document/functions.ts';
import { sameValue } from '../document/plain.ts';
import { tagsAsKeys } from '../document/print-json.ts';
import { excerpt, warning, type Finding } from '../document/problem.ts';
import { child, mapNode, type Node, type Step } from '../document/tree.ts';
import { applyEdit, type Change, type Edit } from './change.ts';
import type { Draft } from './draft.ts';
import { Execution } from './execute.ts';
import { operationSpan, type Operation } from './operation.ts';
import { stepsOf } from './path.ts';
import { targetedResources } from './target.ts';
import { inputsIn, inputValue, prepareValue, type FieldValues } from './value.ts';

export interface Effect {
  readonly changes: readonly Change[];
  readonly findings: readonly Finding[];
}

interface Prepared {
  readonly inputNodes: readonly Node[];
  readonly inputs: readonly Node[];
  readonly intoJson: boolean;
  readonly value: Node | undefined;
  readonly step: Step;
  readonly findings: readonly Finding[];
  /** An unchanged entry gives the identical result, which later stages then recognise. */
  readonly byEntry: WeakMap<Node, Effect & { readonly place: string; readonly result: Node | undefined }>;
}

const prepared = new WeakMap<Operation, Prepared>();

function prepare(operation: Operation, root: Node, fields: FieldValues, intoJson: boolean): Prepared {
  const known = prepared.get(operation);
  const inputNodes = known?.inputNodes ?? (operation.value ? inputsIn(operation.value) : []);
  const inputs = inputNodes.map((input) => inputValue(input, root, fields));
  const isSame = (input: Node, index: number): boolean =>
    sameValue(input, known?.inputs[index]) && input.steps?.[0]?.span === known?.inputs[index]?.steps?.[0]?.span;
  if (known?.intoJson === intoJson && inputs.every(isSame)) return known;

  const { op, path, raw, node } = operation;
  const span = operationSpan(node);
  const written = operation.value && prepareValue(operation, operation.value, inputs);
  const value = written && intoJson ? tagsAsKeys(written) : written;
  const findings =
    value === written
      ? []
      : [warning('tag-in-json', 'JSON has no tags, so a tag in this value is written as a key.', span)];
  const step: Step = { kind: 'patch', name: op, detail: excerpt(path.text, 200), span, raw };
  const result: Prepared = { inputNodes, inputs, intoJson, value, step, findings, byEntry: new WeakMap() };
  prepared.set(operation, result);
  return result;
}

function runOnEntry(
  operation: Operation,
  ready: Prepared,
  draft: Draft,
  section: string,
  id: string,
  entry: Node,
): Effect {
  const place = `${section}/${id}`;
  let effect = ready.byEntry.get(entry);
  if (effect?.place !== place) {
    // The entry stands in a map of its own, so that the operation can remove or replace it too.
    let root: Node = mapNode([[id, entry]]);
    const scope = {
      get root() {
        return root;
      },
      apply: (edit: Edit) => void (root = applyEdit(root, edit)),
      base: [section],
      prefix: stepsOf([id]),
      skipped: operation.target ? 0 : 2,
    };
    const execution = new Execution(operation, scope, ready.step);
    execution.run(ready.value);
    effect = { place, result: child(root, id), changes: execution.changes, findings: execution.findings };
    ready.byEntry.set(entry, effect);
  }
  const path = [section, id];
  if (effect.result !== entry)
    draft.apply(effect.result ? { op: 'replace', path, value: effect.result } : { op: 'remove', path });
  return effect;
}

/** The one entry that holds all of an untargeted operation's work, if there is one. */
function entryOf({ path, from }: Operation, root: Node): [section: string, id: string, entry: Node] | undefined {
  const [section, id, deeper] = path.steps;
  if (from || !deeper || section?.kind !== 'name' || id?.kind !== 'name' || callOf(root)) return undefined;
  const map = child(root, section.name);
  const entry = callOf(map) || /^(?:Fn::|Ref$)/.test(id.name) ? undefined : child(map, id.name);
  return entry && [section.name, id.name, entry];
}

/** Calls `onEffect` as each place is done, so that the changes are known even if a later place fails. */
export function runOperation(
  operation: Operation,
  draft: Draft,
  fields: FieldValues,
  intoJson: boolean,
  onEffect: (effect: Effect) => void,
): void {
  const ready = prepare(operation, draft.root, fields, intoJson);
  if (ready.findings.length > 0) onEffect({ changes: [], findings: ready.findings });
  if (operation.target) {
    for (const [id, resource] of targetedResources(draft.root, operation, operation.target)) {
      onEffect(runOnEntry(operation, ready, draft, 'Resources', id, resource));
    }
    return;
  }
  const entry = entryOf(operation, draft.root);
  if (entry) return onEffect(runOnEntry(operation, ready, draft, ...entry));

  // What is read here may be kept, so it must not be a section that is still changed in place.
  const readsSection =
    (operation.from?.steps.length ?? 2) < 2 || operation.path.steps.length < 2 || operation.op === 'merge';
  const scope = {
    get root() {
      return readsSection ? draft.snapshot() : draft.root;
    },
    apply: draft.apply.bind(draft),
    base: [],
    prefix: [],
    skipped: 0,
  };
  const execution = new Execution(operation, scope, ready.step);
  try {
    execution.run(ready.value);
  } finally {
    onEffect(execution);
  }
}
