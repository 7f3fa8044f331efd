// Reads a patch file's items into operations.
import type { Document } from '../document/parse.ts';
import { didYouMean, error, excerpt, nearest, warning, type Finding, type Fix } from '../document/problem.ts';
import { isNull, textOf, yamlString, quote } from '../document/scalars.ts';
import { keySpan, type MapNode, type Node, type Span } from '../document/tree.ts';
import { PatchFailure } from './failure.ts';
import { formatPointer, isPointer, parseDotted, parsePath, PathSyntaxError, type PatchPath } from './path.ts';

const RFC_OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'] as const;
export const OPERATIONS = ['set', 'merge', 'append', 'unset', ...RFC_OPERATIONS] as const;
export const OPERATION_KEYS = [
  'op',
  'path',
  'value',
  'from',
  'file',
  'target',
  'expect',
  'when',
  'raw',
  'enabled',
] as const;
export const TARGET_KEYS = ['id', 'type', 'cdkPath'] as const;

export type OperationName = (typeof OPERATIONS)[number];
export type Target = ReadonlyMap<(typeof TARGET_KEYS)[number], string>;

export interface Operation {
  readonly op: OperationName;
  readonly path: PatchPath;
  readonly from: PatchPath | undefined;
  readonly value: Node | undefined;
  /** A glob over the paths of the stack's templates. Absent: the root. */
  readonly file: string | undefined;
  readonly target: Target | undefined;
  /** Absent: at least one. */
  readonly expect: number | 'any' | undefined;
  readonly when: Node | undefined;
  readonly raw: boolean;
  /** The item in the patch file. */
  readonly node: MapNode;
}

/** One item of a patch file. It has no operation when it is malformed or switched off. */
export interface PatchItem {
  readonly node: Node;
  readonly enabled: boolean;
  readonly operation: Operation | undefined;
  readonly findings: readonly Finding[];
}

const takesValue = (op: string): boolean => ['add', 'replace', 'test', 'set', 'merge', 'append'].includes(op);
export const isRfc = (op: string): boolean => RFC_OPERATIONS.some((name) => name === op);

/** A fix that writes other text in place of a key or a scalar. */
export function textFix(title: string, span: Span | undefined, text: string, inFlow: boolean): Fix | undefined {
  return span && { title, span, text: span.fragment.json ? quote(text) : yamlString(text, inFlow) };
}

export const valueFix = (item: MapNode, key: string, text: string): Fix | undefined =>
  textFix(`Change to ${excerpt(text)}`, item.entries.get(key)?.source, text, item.source?.notation !== 'block');

/** The `op` of an item, which is where a failure of the whole operation is marked. */
export const operationSpan = (item: MapNode): Span | undefined => item.entries.get('op')?.source ?? item.source;

const malformed = (message: string, span: Span | undefined, fix?: Fix): PatchFailure =>
  new PatchFailure('patch-syntax', message, span, fix);

function readName(item: MapNode): OperationName {
  const written = textOf(item.entries.get('op'));
  const name = OPERATIONS.find((candidate) => candidate === written);
  if (name) return name;
  const meant = written === 'delete' ? 'remove' : nearest(written ?? '', OPERATIONS);
  const cause = written === undefined ? 'This operation has no "op".' : `"${excerpt(written)}" is not an operation.`;
  throw malformed(
    `${cause} Use one of ${OPERATIONS.join(', ')}.`,
    operationSpan(item),
    meant ? valueFix(item, 'op', meant) : undefined,
  );
}

function pointerMeant(text: string): string {
  try {
    const steps = text.includes('/') ? undefined : parseDotted(text);
    return steps?.every((step) => step.kind !== 'match') ? formatPointer(steps.map((step) => step.name)) : `/${text}`;
  } catch {
    return `/${text}`;
  }
}

function readPath(item: MapNode, key: 'path' | 'from', op: OperationName): PatchPath {
  const node = item.entries.get(key);
  if (node?.kind !== 'scalar' || isNull(node)) {
    const hint = key === 'path' && item.entries.has('target') ? ' Write path: "" for the whole resource.' : '';
    throw malformed(`"${op}" needs a "${key}" that is text.${hint}`, node?.source ?? operationSpan(item));
  }
  const { text } = node;
  if (isRfc(op) && !isPointer(text)) {
    const message = `"${op}" takes a JSON Pointer, which starts with "/". Dotted paths are for set, merge, append and unset.`;
    throw malformed(message, node.source, text.includes('=') ? undefined : valueFix(item, key, pointerMeant(text)));
  }
  try {
    return { text, steps: parsePath(text) };
  } catch (thrown) {
    if (!(thrown instanceof PathSyntaxError)) throw thrown;
    throw malformed(
      thrown.message,
      node.source,
      thrown.suggestion ? valueFix(item, key, thrown.suggestion) : undefined,
    );
  }
}

function readTarget(node: Node | undefined): Target | undefined {
  if (!node) return undefined;
  if (node.kind !== 'map' || node.entries.size === 0)
    throw malformed('"target" is a map with id, type or cdkPath, such as {id: Queue}.', node.source);
  return new Map(
    Array.from(node.entries, ([written, value]) => {
      const key = TARGET_KEYS.find((candidate) => candidate === written);
      if (!key)
        throw malformed(
          `A target has id, type or cdkPath, not "${excerpt(written)}".${didYouMean(written, TARGET_KEYS)}`,
          keySpan(node, written),
        );
      if (value.kind !== 'scalar' || !textOf(value))
        throw malformed(`A target's ${key} is a name or a glob, such as "Db*".`, value.source);
      return [key, value.text];
    }),
  );
}

function readFile(node: Node | undefined): string | undefined {
  const glob = textOf(node);
  if (node && !glob)
    throw malformed('"file" is the path of a template, or a glob such as "nested/*.yaml".', node.source);
  return glob;
}

function readExpect(item: MapNode): Operation['expect'] {
  const node = item.entries.get('expect');
  if (!node) return undefined;
  const text = textOf(node) ?? '';
  if (!item.entries.has('target') && !item.entries.has('file'))
    throw malformed('"expect" counts the resources that "target" matches, but there is no target.', node.source);
  if (text !== 'any' && !/^\d+$/.test(text)) throw malformed('"expect" is a whole number, or "any".', node.source);
  return text === 'any' ? text : Number(text);
}

function readFlag(item: MapNode, key: string): boolean | undefined {
  const node = item.entries.get(key);
  const text = textOf(node);
  if (node && text !== 'true' && text !== 'false') throw malformed(`"${key}" is true or false.`, node.source);
  return node && text === 'true';
}

function readOperation(node: MapNode): Operation {
  const op = readName(node);
  const path = readPath(node, 'path', op);
  const value = node.entries.get('value');
  if (takesValue(op) && !value) throw malformed(`"${op}" needs a "value".`, operationSpan(node));
  return {
    op,
    path,
    from: op === 'move' || op === 'copy' ? readPath(node, 'from', op) : undefined,
    value: takesValue(op) ? value : undefined,
    file: readFile(node.entries.get('file')),
    target: readTarget(node.entries.get('target')),
    expect: readExpect(node),
    when: node.entries.get('when'),
    raw: readFlag(node, 'raw') ?? false,
    node,
  };
}

function unknownKeys(item: MapNode): Finding[] {
  return [...item.entries.keys()]
    .filter((key) => !OPERATION_KEYS.some((known) => known === key))
    .map((key) => {
      const span = keySpan(item, key);
      const meant = nearest(key, OPERATION_KEYS);
      const message = `"${excerpt(key)}" is not a key of an operation, and is ignored.${didYouMean(key, OPERATION_KEYS)}`;
      return warning('patch-unknown-key', message, span, {
        fix: meant ? textFix(`Change to ${meant}`, span, meant, true) : undefined,
      });
    });
}

function readItem(node: Node): PatchItem {
  const findings = node.kind === 'map' ? unknownKeys(node) : [];
  try {
    if (node.kind !== 'map') throw malformed('An operation is a map with "op" and "path".', node.source);
    if (readFlag(node, 'enabled') === false) return { node, enabled: false, operation: undefined, findings: [] };
    return { node, enabled: true, operation: readOperation(node), findings };
  } catch (thrown) {
    if (!(thrown instanceof PatchFailure)) throw thrown;
    return { node, enabled: true, operation: undefined, findings: [thrown.finding, ...findings] };
  }
}

const items = new WeakMap<Node, PatchItem>();

/** An unchanged item gives the same object, so its effects can be remembered too. */
export function readPatchFile({ root }: Document): { items: PatchItem[]; findings: Finding[] } {
  if (!root || isNull(root)) return { items: [], findings: [] };
  if (root.kind !== 'list') {
    const message = 'A patch file is a list of operations. Start each with a dash, as in "- op: set".';
    return {
      items: [],
      findings: [error('patch-syntax', message, root.source && { ...root.source, end: root.source.start + 1 })],
    };
  }
  return {
    items: root.items.map((node) => {
      const item = items.get(node) ?? readItem(node);
      items.set(node, item);
      return item;
    }),
    findings: [],
  };
}
