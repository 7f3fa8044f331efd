// Reads a patch file's items into operations.
import { remembered } from '../../base/remembered.ts';
import { closeMatch, suggestion } from '../../base/close-match.ts';
import type { Document } from '../../document/parse/parse.ts';
import { error, warning, type Finding, type Fix } from '../../findings/problem.ts';
import { excerpt } from '../../base/text.ts';
import { isNull, textOf } from '../../document/tree/scalars.ts';
import { keySpan, type MapNode, type Node, type Span } from '../../document/tree/tree.ts';
import { PatchFailure } from './failure.ts';
import { isNameIn, namesIn, OPERATION_KEYS, OPERATIONS, TARGET_KEYS } from './language.ts';
import {
  keyFix,
  operationSpan,
  spanOf,
  valueFix,
  type Operation,
  type OperationKey,
  type OperationName,
  type PatchItem,
  type Target,
} from './operation.ts';
import { formatPointer, isPointer, parseDotted, parsePath, PathSyntaxError, type PatchPath } from './path.ts';

const malformed = (message: string, span: Span | undefined, fix?: Fix): PatchFailure =>
  new PatchFailure('patch-syntax', message, span, fix);

/** A key that is missing is marked where it is misspelt, if it is. */
function lacking(item: MapNode, key: OperationKey, message: string): PatchFailure {
  const unknown = [...item.entries.keys()].filter((other) => !isNameIn(OPERATION_KEYS, other));
  const misspelt = item.entries.has(key) ? undefined : closeMatch(key, unknown);
  return misspelt === undefined
    ? malformed(message, spanOf(item, key))
    : malformed(message, keySpan(item, misspelt), keyFix(item, misspelt, key));
}

function readName(item: MapNode): OperationName {
  const written = textOf(item.entries.get('op'));
  if (isNameIn(OPERATIONS, written)) return written;
  const advice = `Use one of ${namesIn(OPERATIONS).join(', ')}.`;
  if (written === undefined) throw lacking(item, 'op', `This operation has no "op". ${advice}`);
  const meant = written === 'delete' ? 'remove' : closeMatch(written, namesIn(OPERATIONS));
  throw malformed(
    `"${excerpt(written)}" is not an operation. ${advice}`,
    operationSpan(item),
    valueFix(item, 'op', meant),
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
  if (OPERATIONS[op].isPathless) {
    if (node) throw malformed(`"${op}" takes no "path". Choose its resources with "target".`, keySpan(item, key));
    return { text: '', steps: [] };
  }
  if (node?.kind !== 'scalar' || isNull(node)) {
    const hint = key === 'path' && item.entries.has('target') ? ' Write path: "" for the whole resource.' : '';
    throw lacking(item, key, `"${op}" needs a "${key}" that is text.${hint}`);
  }
  const { text } = node;
  if (OPERATIONS[op].isRfc && !isPointer(text)) {
    const message = `"${op}" takes a JSON Pointer, which starts with "/". Dotted paths are for set, merge, append and unset.`;
    throw malformed(message, node.source, text.includes('=') ? undefined : valueFix(item, key, pointerMeant(text)));
  }
  try {
    return { text, steps: parsePath(text) };
  } catch (thrown) {
    if (!(thrown instanceof PathSyntaxError)) throw thrown;
    throw malformed(thrown.message, node.source, valueFix(item, key, thrown.suggestion));
  }
}

function readTarget(item: MapNode, op: OperationName): Target | undefined {
  const node = item.entries.get('target');
  if (!node) return OPERATIONS[op].isPathless && new Map();
  if (node.kind !== 'map' || node.entries.size === 0)
    throw malformed(
      '"target" is a map with id, type, cdkPath or holdsData, such as {id: Queue}.',
      spanOf(item, 'target'),
    );
  return new Map(
    Array.from(node.entries, ([key, value]) => {
      if (!isNameIn(TARGET_KEYS, key)) {
        const meant = closeMatch(key, namesIn(TARGET_KEYS));
        const message = `A target has id, type, cdkPath or holdsData, not "${excerpt(key)}".${suggestion(meant)}`;
        throw malformed(message, keySpan(node, key), keyFix(node, key, meant));
      }
      if (key === 'holdsData') return [key, String(readFlag(node, key))];
      if (value.kind !== 'scalar' || !textOf(value))
        throw malformed(`A target's ${key} is a name or a glob, such as "Db*".`, spanOf(node, key));
      return [key, value.text];
    }),
  );
}

function readFile(item: MapNode): string | undefined {
  const glob = textOf(item.entries.get('file'));
  if (item.entries.has('file') && !glob)
    throw malformed('"file" is the path of a template, or a glob such as "nested/*.yaml".', spanOf(item, 'file'));
  return glob;
}

function readExpect(item: MapNode, op: OperationName): Operation['expect'] {
  const node = item.entries.get('expect');
  if (!node) return undefined;
  const text = textOf(node) ?? '';
  if (!item.entries.has('target') && !item.entries.has('file') && !OPERATIONS[op].isPathless)
    throw malformed('"expect" counts the resources that "target" matches, but there is no target.', node.source);
  if (text !== 'any' && !/^\d+$/.test(text))
    throw malformed('"expect" is a whole number, or "any".', spanOf(item, 'expect'));
  return text === 'any' ? text : Number(text);
}

function readFlag(item: MapNode, key: string): boolean | undefined {
  const node = item.entries.get(key);
  const text = textOf(node);
  if (node && text !== 'true' && text !== 'false') throw malformed(`"${key}" is true or false.`, spanOf(item, key));
  return node && text === 'true';
}

function readOperation(node: MapNode): Operation {
  const op = readName(node);
  const path = readPath(node, 'path', op);
  const value = node.entries.get('value');
  const { needs } = OPERATIONS[op];
  if (needs === 'value' && !value) throw lacking(node, 'value', `"${op}" needs a "value".`);
  return {
    op,
    path,
    from: needs === 'from' ? readPath(node, 'from', op) : undefined,
    value: needs === 'value' ? value : undefined,
    file: readFile(node),
    target: readTarget(node, op),
    expect: readExpect(node, op),
    when: node.entries.get('when'),
    raw: readFlag(node, 'raw') ?? false,
    node,
  };
}

function unknownKeys(item: MapNode): Finding[] {
  return [...item.entries.keys()]
    .filter((key) => !isNameIn(OPERATION_KEYS, key))
    .map((key) => {
      const meant = closeMatch(key, namesIn(OPERATION_KEYS));
      const hint = isNameIn(TARGET_KEYS, key) ? ' It belongs under "target".' : suggestion(meant);
      const message = `"${excerpt(key)}" is not a key of an operation, and is ignored.${hint}`;
      return warning('patch-unknown-key', message, keySpan(item, key), { fix: keyFix(item, key, meant) });
    });
}

export function readItem(node: Node): PatchItem {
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

/** An unchanged item gives the same operation, so its effects can be remembered too. */
const itemOf = remembered(readItem);

export function readPatchFile(patch: Document): { items: PatchItem[]; findings: Finding[] } {
  const { root } = patch;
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
      const item = itemOf(node);
      return { node, patch, enabled: item.enabled, operation: item.operation, findings: item.findings };
    }),
    findings: [],
  };
}
