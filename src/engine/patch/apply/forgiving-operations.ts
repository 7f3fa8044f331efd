// The operations that create what is missing, or do without it.
import { callOf, FN } from '../../document/tree/functions.ts';
import { LimitError, LIMITS } from '../../document/limits.ts';
import { excerpt } from '../../base/text.ts';
import { isNull } from '../../document/tree/scalars.ts';
import {
  child,
  entriesOf,
  itemsOf,
  keySpan,
  listNode,
  mapNode,
  type Node,
  type Path,
  type Span,
} from '../../document/tree/tree.ts';
import type { Execution, Found } from './execution.ts';
import { valueFix } from '../language/operation.ts';
import { isEnd, isIndex, respell, stepsOf, type PathStep } from '../language/path.ts';
import { noValueNode } from '../../resolve/context.ts';
import { hasText, selectedPart } from './selector.ts';
import { isPlainMap, placeName, walk } from './walk.ts';

/** The key or index that a step becomes in a parent that is made for it. */
function newStep(execution: Execution, step: PathStep): string | number {
  if (step.kind === 'name' && !isIndex(step.name) && step.name !== '-') return step.name;
  if (isEnd(step, 0)) return 0;
  const wanted = step.kind === 'match' ? `match [${step.name}=${step.value}]` : `have index ${step.name}`;
  throw execution.failure(
    `The list does not exist yet, so no item can ${excerpt(wanted)}. Start at 0, or use "append".`,
  );
}

/** The parents are placed at the path that spells them, so that what is wrong with one is marked there. */
function nested({ operation }: Execution, steps: Path, value: Node): Node {
  const place = { source: operation.node.entries.get('path')?.source, edit: 'rewrite' } as const;
  return steps.reduceRight<Node>(
    (inner, step) => ({ ...(typeof step === 'string' ? mapNode([[step, inner]]) : listNode([inner])), ...place }),
    value,
  );
}

/** Writes a value where the path runs out, with the parents it lacks, and gives the value's path. */
function create(execution: Execution, found: Found, value: Node): Path {
  const { node, path, rest } = found;
  const [first, ...deeper] = rest;
  if (rest.length > LIMITS.depth) throw new LimitError('depth');
  if (isNull(node)) {
    const made = rest.map((step) => newStep(execution, step));
    execution.write({ op: 'replace', path, value: nested(execution, made, value) });
    return [...path, ...made];
  }
  const isNewItem = node.kind === 'list' && isEnd(first, node.items.length);
  const key = isNewItem ? node.items.length : isPlainMap(node) && first?.kind === 'name' ? first.name : undefined;
  if (key === undefined || deeper.some((step) => step.kind === 'match')) throw execution.deadEnd(found);
  const made = deeper.map((step) => newStep(execution, step));
  execution.write({ op: 'add', path: [...path, key], value: nested(execution, made, value) });
  return [...path, key, ...made];
}

const claimNew = (execution: Execution, path: Path, value: Node): void =>
  void execution.claims.push({ kind: 'value', path, value, was: undefined, changed: true });

export function set(execution: Execution, value: Node): void {
  const found = execution.find();
  if (found.rest.length === 0) execution.overwrite(found, value);
  else claimNew(execution, create(execution, found, value), value);
}

/** A merge means its leaves, and leaves the maps around them open to others. */
function claimLeaves(execution: Execution, path: Path, value: Node): void {
  if (!isPlainMap(value) || entriesOf(value).size === 0) return claimNew(execution, path, value);
  for (const [key, inner] of entriesOf(value)) claimLeaves(execution, [...path, key], inner);
}

function mergeInto(execution: Execution, node: Node, path: Path, value: Node, span: Span | undefined): void {
  if (!isPlainMap(node) || !isPlainMap(value)) {
    if (isPlainMap(value) && callOf(node)?.name === FN.If) {
      const message = `This replaces the whole If at ${placeName(path)}. To keep it, merge into Fn::If.1 or Fn::If.2.`;
      execution.warn('patch-replaces-call', message, span);
    }
    return execution.overwrite({ node, path }, value);
  }
  for (const [key, item] of entriesOf(value)) {
    const existing = child(node, key);
    if (existing) {
      mergeInto(execution, existing, [...path, key], item, keySpan(value, key));
    } else {
      execution.write({ op: 'add', path: [...path, key], value: item });
      claimLeaves(execution, [...path, key], item);
    }
  }
}

export function merge(execution: Execution, value: Node): void {
  const found = execution.find();
  if (found.rest.length === 0) mergeInto(execution, found.node, found.path, value, execution.spanOf('path'));
  else claimLeaves(execution, create(execution, found, value), value);
}

export function append(execution: Execution, value: Node): void {
  const found = execution.find();
  const { node, path, rest } = found;
  if (rest.length > 0 || isNull(node))
    return claimNew(execution, [...create(execution, found, listNode([value])), 0], value);
  if (node.kind === 'list') return execution.insert([...path, node.items.length], value);
  const call = callOf(node);
  const { path: written, node: item } = execution.operation;
  if (call?.name === FN.If) {
    const branch = itemsOf(call.argument)[1]?.kind === 'list' ? 1 : 2;
    const text = respell(written, [...written.steps, ...stepsOf([call.name, branch])]);
    const message = `${placeName(path)} is an If, so the path has to name the branch to append to: Fn::If then 1 (true) or 2 (false).`;
    throw execution.failure(message, valueFix(item, 'path', text));
  }
  const what = call ? `a call to ${call.name}` : node.kind === 'map' ? 'a map' : 'a single value';
  throw execution.failure(`${placeName(path)} is ${what}, not a list. Use "set" with the whole list.`);
}

export function unset(execution: Execution): void {
  const found = execution.find();
  const { node, path, rest } = found;
  const [missing, ...deeper] = rest;
  // A selector may lead into an If, which has to keep its three arguments.
  const isBranch = path.at(-2) === FN.If && execution.operation.path.steps.at(-1)?.kind === 'match';
  if (!missing && isBranch) return execution.overwrite(found, noValueNode());
  if (!missing) return execution.remove(found);
  const isLoneItem = missing.kind === 'match' && hasText(selectedPart(node, missing.name), missing.value);
  const call = callOf(node);
  const isInBranch =
    call?.name === FN.If && itemsOf(call.argument).some((branch) => walk(branch, rest).taken === rest.length);
  if (found.matches || isInBranch || isLoneItem) throw execution.deadEnd(found);
  const place =
    isPlainMap(node) && missing.kind === 'name' ? { path: [...path, missing.name], rest: deeper } : { path, rest };
  execution.claims.push({ kind: 'absence', ...place, was: undefined, changed: false });
}
