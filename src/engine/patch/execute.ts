// What each operation does to one tree.
import type { Code } from '../document/codes/index.ts';
import { withoutAnchors } from '../document/anchors.ts';
import { withSteps } from '../document/edit.ts';
import { callOf } from '../document/functions.ts';
import { LimitError, LIMITS, measure } from '../document/limits.ts';
import { sameValue } from '../document/plain.ts';
import { printInline } from '../document/print.ts';
import { excerpt, plural, warning, type Finding, type Fix } from '../document/problem.ts';
import { isNull, quote, yamlString } from '../document/scalars.ts';
import { child, itemsOf, listNode, mapNode, type Node, type Path, type Step } from '../document/tree.ts';
import { reach, type Change, type Edit } from './change.ts';
import type { Draft } from './draft.ts';
import { PatchFailure } from './failure.ts';
import { operationSpan, valueFix, type Operation } from './operation.ts';
import { isIndex, respell, stepsOf, type PatchPath, type PathStep } from './path.ts';
import { explainDeadEnd, placeName, walk, type Walk } from './walk.ts';

interface Found extends Walk {
  /** The steps that could not be taken. */
  readonly rest: readonly PathStep[];
}

const isPlainMap = (node: Node): boolean => node.kind === 'map' && !callOf(node);
const isEnd = (step: PathStep | undefined, length: number): boolean =>
  step?.kind !== 'match' && (step?.name === '-' || step?.name === String(length));

export class Execution {
  readonly changes: Change[] = [];
  readonly findings: Finding[] = [];
  private readonly operation: Operation;
  private readonly draft: Draft;
  private readonly base: Path;
  private readonly step: Step;

  /** `base` is the targeted resource, from which the written paths start. */
  constructor(operation: Operation, draft: Draft, base: Path, step: Step) {
    this.operation = operation;
    this.draft = draft;
    this.base = base;
    this.step = step;
  }

  run(value: Node | undefined): void {
    const { op } = this.operation;
    if (op === 'remove') this.remove(this.existing('path'));
    else if (op === 'unset') this.unset();
    else if (op === 'move' || op === 'copy') this.transfer(op);
    else if (!value) return;
    else if (op === 'add') this.add(value);
    else if (op === 'replace') this.replace(value);
    else if (op === 'test') this.test(value);
    else if (op === 'set') this.set(value);
    else if (op === 'merge') this.merge(value);
    else this.append(value);
  }

  private add(value: Node): void {
    const found = this.find('path');
    const { node, path, rest } = found;
    const [missing] = rest;
    if (!missing) {
      if (typeof path.at(-1) === 'number') return this.insert(path, value);
      this.warnOfLoss(found, value);
      return this.overwrite(found, value);
    }
    if (rest.length > 1 || node.kind === 'scalar') throw this.missingParent(found);
    if (node.kind === 'list') {
      if (!isEnd(missing, node.items.length)) throw this.deadEnd('path', found);
      return this.insert([...path, node.items.length], value);
    }
    const call = callOf(node);
    if (call && call.name !== 'Fn::Transform') {
      this.warn(
        'patch-breaks-call',
        `${placeName(path)} is a call to ${call.name}; with a second key it no longer is one.`,
      );
    }
    this.write({ op: 'add', path: [...path, missing.name], value });
  }

  private replace(value: Node): void {
    this.overwrite(this.existing('path'), value);
  }

  private remove({ path }: Found): void {
    if (path.length === 0)
      throw new PatchFailure('patch-path', 'The whole document cannot be removed.', this.pathSpan('path'));
    this.write({ op: 'remove', path });
  }

  private test(value: Node): void {
    const { node, path } = this.existing('path');
    if (sameValue(node, value, 'json')) return;
    const message = `The test failed: ${placeName(path)} is ${excerpt(printInline(node))}, not ${excerpt(printInline(value))}.`;
    throw new PatchFailure('patch-test', message, operationSpan(this.operation.node));
  }

  private transfer(op: 'move' | 'copy'): void {
    const from = this.existing('from');
    const value = withoutAnchors(this.draft.seal(from.node));
    if (op === 'move') {
      const to = this.find('path');
      if (from.path.every((step, index) => step === to.path[index])) {
        if (to.rest.length === 0 && to.path.length === from.path.length) return;
        throw new PatchFailure(
          'patch-path',
          `${placeName(from.path)} cannot be moved into itself.`,
          this.pathSpan('path'),
        );
      }
      this.remove(from);
    }
    this.add(value);
  }

  private set(value: Node): void {
    const found = this.find('path');
    if (found.rest.length === 0) this.overwrite(found, value);
    else this.create(found, value);
  }

  private merge(value: Node): void {
    const found = this.find('path');
    if (found.rest.length === 0) this.mergeInto(found.node, found.path, value);
    else this.create(found, value);
  }

  private mergeInto(node: Node, path: Path, value: Node): void {
    if (!isPlainMap(node) || !isPlainMap(value) || value.kind !== 'map') {
      if (isPlainMap(value) && callOf(node)?.name === 'Fn::If') {
        this.warn(
          'patch-replaces-call',
          `This replaces the whole If at ${placeName(path)}. To keep it, merge into Fn::If.1 or Fn::If.2.`,
        );
      }
      return this.overwrite({ node, path }, value);
    }
    for (const [key, item] of value.entries) {
      const existing = child(node, key);
      if (existing) this.mergeInto(existing, [...path, key], item);
      else this.write({ op: 'add', path: [...path, key], value: item });
    }
  }

  private append(value: Node): void {
    const found = this.find('path');
    const { node, path, rest } = found;
    if (rest.length > 0 || isNull(node)) return this.create(found, listNode([value]));
    if (node.kind === 'list') return this.insert([...path, node.items.length], value);
    const call = callOf(node);
    const { path: written, node: item } = this.operation;
    if (call?.name === 'Fn::If') {
      const branch = itemsOf(call.argument)[1]?.kind === 'list' ? '1' : '2';
      const text = respell(written, [
        ...written.steps,
        { kind: 'name', name: call.name },
        { kind: 'name', name: branch },
      ]);
      const message = `${placeName(path)} is an If, so the path has to name the branch to append to: Fn::If then 1 (true) or 2 (false).`;
      throw new PatchFailure('patch-path', message, this.pathSpan('path'), valueFix(item, 'path', text));
    }
    const what = call ? `a call to ${call.name}` : node.kind === 'map' ? 'a map' : 'a single value';
    throw new PatchFailure(
      'patch-path',
      `${placeName(path)} is ${what}, not a list. Use "set" with the whole list.`,
      this.pathSpan('path'),
    );
  }

  private unset(): void {
    const found = this.find('path');
    const [missing] = found.rest;
    if (!missing) return this.remove(found);
    const call = callOf(found.node);
    const isInBranch =
      call?.name === 'Fn::If' &&
      itemsOf(call.argument).some((branch) => walk(branch, found.rest).taken === found.rest.length);
    if (found.matches || isInBranch) throw this.deadEnd('path', found);
  }

  /** Writes a value where the path runs out, with the parents it lacks. */
  private create(found: Found, value: Node): void {
    const { node, path, rest } = found;
    const [first, ...deeper] = rest;
    if (isNull(node)) return this.write({ op: 'replace', path, value: this.nested(rest, value) });
    const key =
      node.kind === 'list' && isEnd(first, node.items.length)
        ? node.items.length
        : isPlainMap(node) && first?.kind === 'name'
          ? first.name
          : undefined;
    const blocked = deeper.some((step) => step.kind === 'match');
    if (key === undefined || blocked) throw this.deadEnd('path', found);
    if (typeof key === 'number') this.insert([...path, key], this.nested(deeper, value));
    else this.write({ op: 'add', path: [...path, key], value: this.nested(deeper, value) });
  }

  private nested(steps: readonly PathStep[], value: Node): Node {
    if (steps.length > LIMITS.depth) throw new LimitError('depth');
    return steps.reduceRight((inner: Node, step) => {
      if (step.kind === 'name' && !isIndex(step.name) && step.name !== '-') return mapNode([[step.name, inner]]);
      if (isEnd(step, 0)) return listNode([inner]);
      const wanted = step.kind === 'match' ? `match [${step.name}=${step.value}]` : `have index ${step.name}`;
      throw new PatchFailure(
        'patch-path',
        `The list does not exist yet, so no item can ${excerpt(wanted)}. Start at 0, or use "append".`,
        this.pathSpan('path'),
      );
    }, value);
  }

  private insert(path: Path, value: Node): void {
    this.write({ op: 'add', path, value });
    if (path.at(-2) === 'Fn::If' && itemsOf(reach(this.draft.root, path.slice(0, -1))).length > 3) {
      this.warn(
        'patch-if-arguments',
        `This gives the If at ${placeName(path.slice(0, -2))} a fourth argument. To add to one of its branches, put 1 (true) or 2 (false) before the last step.`,
      );
    }
  }

  private overwrite({ node, path }: Pick<Found, 'node' | 'path'>, value: Node): void {
    if (!sameValue(node, value)) this.write({ op: 'replace', path, value });
  }

  private write(edit: Edit): void {
    if (edit.value && edit.path.length + measure(edit.value).depth > LIMITS.depth) throw new LimitError('depth');
    const stamped = edit.value ? { ...edit, value: withSteps(edit.value, [this.step]) } : edit;
    this.draft.apply(stamped);
    this.changes.push({ ...stamped, step: this.step });
  }

  private warnOfLoss({ node, path }: Found, value: Node): void {
    const lost =
      node.kind === 'map' && isPlainMap(node) ? [...node.entries.keys()].filter((key) => !child(value, key)) : [];
    if (lost.length === 0) return;
    const message = `"${this.operation.op}" replaces the map at ${placeName(path)} whole, and drops ${plural(lost.length, 'key')}: ${excerpt(lost.join(', '))}. "merge" keeps them.`;
    this.warn(
      'patch-wipes-map',
      message,
      this.operation.op === 'add' ? valueFix(this.operation.node, 'op', 'merge') : undefined,
    );
  }

  private warn(code: Code, message: string, fix?: Fix): void {
    this.findings.push(warning(code, message, operationSpan(this.operation.node), { fix }));
  }

  private written(key: 'path' | 'from'): PatchPath {
    return this.operation[key] ?? this.operation.path;
  }

  private find(key: 'path' | 'from'): Found {
    const steps = [...stepsOf(this.base), ...this.written(key).steps];
    const result = walk(this.draft.root, steps);
    return { ...result, rest: steps.slice(result.taken) };
  }

  private existing(key: 'path' | 'from'): Found {
    const found = this.find(key);
    if (found.rest.length > 0) throw this.deadEnd(key, found);
    return found;
  }

  private deadEnd(key: 'path' | 'from', found: Found, advice = '', otherFix?: Fix): PatchFailure {
    const [step = { kind: 'name', name: '' }] = found.rest;
    const { message, instead } = explainDeadEnd(found, step);
    const written = this.written(key);
    const steps = instead && written.steps.toSpliced(written.steps.length - found.rest.length, 1, ...instead);
    const fix = steps ? valueFix(this.operation.node, key, respell(written, steps)) : otherFix;
    return new PatchFailure('patch-path', message + advice, this.pathSpan(key), fix);
  }

  private missingParent(found: Found): PatchFailure {
    const { op, path, node } = this.operation;
    if (op !== 'add' || !(isPlainMap(found.node) || isNull(found.node))) return this.deadEnd('path', found);
    if (found.rest.at(-1)?.name !== '-')
      return this.deadEnd('path', found, ' "set" creates missing parents.', valueFix(node, 'op', 'set'));
    return this.deadEnd(
      'path',
      found,
      ' "append" creates a missing list.',
      appendFix(this.operation, respell(path, path.steps.slice(0, -1))),
    );
  }

  private pathSpan(key: 'path' | 'from'): Node['source'] {
    return this.operation.node.entries.get(key)?.source;
  }
}

/** Changes both the `op` and the `path`, and keeps what stands between them. */
function appendFix({ node }: Operation, path: string): Fix | undefined {
  const [op, pointer] = [node.entries.get('op')?.source, node.entries.get('path')?.source];
  if (!op || !pointer) return undefined;
  const spell = (text: string): string =>
    op.fragment.json ? quote(text) : yamlString(text, node.source?.notation !== 'block');
  const [first, second] = op.start < pointer.start ? [op, pointer] : [pointer, op];
  const texts = first === op ? ['append', path] : [path, 'append'];
  const span = { fragment: op.fragment, start: first.start, end: second.end };
  return { title: 'Use append', span, text: texts.map(spell).join(op.fragment.text.slice(first.end, second.start)) };
}
