// Runs one operation on the draft, entry by entry, remembering what it made of each.
import { remembered } from '../../base/remembered.ts';
import { FN, isFunctionKey } from '../../document/tree/functions.ts';
import { sameValue } from '../../document/tree/plain.ts';
import { tagsAsKeys } from '../../document/print/print-json.ts';
import { warning, type Finding } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { child, nodeAt, type Node, type Path, type Step } from '../../document/tree/tree.ts';
import type { Draft } from './draft.ts';
import { Execution, type Effect } from './execution.ts';
import { OPERATIONS } from '../language/language.ts';
import { operationSpan, spanOf, type Operation } from '../language/operation.ts';
import type { Match } from './target.ts';
import { inputsIn, inputValue, prepareValue, type FieldValues } from '../language/value.ts';

/** `match` is the resource that a target led to. */
type OnEffect = (effect: Effect, match?: Match) => void;

interface Prepared {
  readonly inputNodes: readonly Node[];
  readonly inputs: readonly Node[];
  readonly value: Node | undefined;
  readonly step: Step;
  readonly findings: readonly Finding[];
  /** An unchanged entry gives the identical result, which later stages then recognise. */
  readonly byEntry: WeakMap<Node, Effect & { readonly path: Path; readonly result: Node | undefined }>;
}

/** One for each format, because an operation may go into both a JSON and a YAML template of a stack. */
const lastPrepared = remembered((_operation: Operation): { json?: Prepared; yaml?: Prepared } => ({}));

export interface OperationContext {
  readonly fields: FieldValues;
  /** The root template of a nested one, whose parameters `!Input` reads. */
  readonly rootTemplate: Node | undefined;
  readonly intoJson: boolean;
}

function prepare(operation: Operation, draft: Draft, { fields, rootTemplate, intoJson }: OperationContext): Prepared {
  const [prepared, format] = [lastPrepared(operation), intoJson ? 'json' : 'yaml'] as const;
  const known = prepared[format];
  const inputNodes = known?.inputNodes ?? (operation.value ? inputsIn(operation.value) : []);
  const parameters = inputNodes.length > 0 ? child(rootTemplate ?? draft.root, 'Parameters') : undefined;
  const inputs = inputNodes.map((input) => inputValue(input, parameters && draft.seal(parameters), fields));
  const isSame = (input: Node, index: number): boolean =>
    sameValue(input, known?.inputs[index]) && input.steps?.[0]?.span === known?.inputs[index]?.steps?.[0]?.span;
  if (known && inputs.every(isSame)) return known;

  const { op, path, raw, node } = operation;
  const span = operationSpan(node);
  const written = operation.value && prepareValue(operation, operation.value, inputs);
  const value = written && intoJson ? tagsAsKeys(written) : written;
  const message = 'JSON has no tags, so a tag in this value is written as a key.';
  const findings = value === written ? [] : [warning('tag-in-json', message, spanOf(node, 'value'))];
  const step: Step = {
    kind: 'patch',
    name: op,
    detail: excerpt(path.text, 200),
    span,
    pathSpan: spanOf(node, 'path'),
    raw,
  };
  return (prepared[format] = { inputNodes, inputs, value, step, findings, byEntry: new WeakMap() });
}

/**
 * How many remembered results lead up to an entry. Each keeps its own copy of what it changed, so
 * past `MAX_GENERATIONS` the entry is changed in place and not remembered.
 */
const generationOf = remembered((_entry: Node) => ({ count: 0 }));
const MAX_GENERATIONS = 64;

function execute(operation: Operation, ready: Prepared, draft: Draft, base: Path, onEffect: OnEffect): Effect {
  const execution = new Execution(operation, draft, operation.target ? base : [], ready.step);
  try {
    const rule = OPERATIONS[operation.op];
    if (rule.needs !== 'value') rule.run(execution);
    else if (ready.value) rule.run(execution, ready.value);
    const { changes, claims, findings, omitted } = execution;
    return { changes, claims, findings, omitted };
  } finally {
    onEffect(execution);
  }
}

function runOnEntry(operation: Operation, ready: Prepared, draft: Draft, path: Path, onEffect: OnEffect): void {
  const entry = nodeAt(draft.root, path);
  const known = entry && ready.byEntry.get(entry);
  if (known?.path.length === path.length && known.path.every((step, at) => step === path[at])) {
    const value = known.result;
    if (value !== entry) draft.apply(value ? { op: 'replace', path, value } : { op: 'remove', path });
    return onEffect(known);
  }
  const generation = entry && !draft.isOpen(entry) ? generationOf(entry).count : MAX_GENERATIONS;
  const effect = execute(operation, ready, draft, path, onEffect);
  if (!entry || generation >= MAX_GENERATIONS) return;
  const result = nodeAt(draft.root, path);
  if (result && result !== entry) generationOf(draft.seal(result)).count = generation + 1;
  ready.byEntry.set(entry, { ...effect, path, result });
}

/** The one entry that holds all of an untargeted operation's work, if there is one. */
function entryOf({ path, from }: Operation, root: Node): Path | undefined {
  const [section, id, deeper] = path.steps;
  if (from || !deeper || section?.kind !== 'name' || id?.kind !== 'name') return undefined;
  const entry = [section.name, id.name] as const;
  return nodeAt(root, entry) && !entry.some((key) => isFunctionKey(key) || key === FN.Ref) ? entry : undefined;
}

/** Calls `onEffect` as each place is done, so that the changes are known even if a later place fails. */
export function runOperation(
  operation: Operation,
  draft: Draft,
  matches: readonly Match[] | undefined,
  operationContext: OperationContext,
  onEffect: OnEffect,
): void {
  const ready = prepare(operation, draft, operationContext);
  if (ready.findings.length > 0) onEffect({ changes: [], claims: [], findings: ready.findings });
  const entry = matches ? undefined : entryOf(operation, draft.root);
  if (entry) runOnEntry(operation, ready, draft, entry, onEffect);
  else if (!matches) execute(operation, ready, draft, [], onEffect);
  for (const match of matches ?? [])
    runOnEntry(operation, ready, draft, match.path, (effect) => onEffect(effect, match));
}
