// One resource or output: its shape, its condition and its values.
import { nameFix } from '../findings/fix.ts';
import { mapChildren, withSteps } from '../document/tree/edit.ts';
import { FN, isLoop } from '../document/tree/functions.ts';
import type { Measure } from '../document/limits.ts';
import { excerpt } from '../base/text.ts';
import { nearest, suggestion } from '../base/close-match.ts';
import { isNull, textOf } from '../document/tree/scalars.ts';
import { child, entriesOf, itemsOf, keySpan, type Node } from '../document/tree/tree.ts';
import { isSecret, isUnknown, knownText, named, shown, stepsIn, type Context, type Reach } from './context.ts';
import type { Evaluation, Property } from './evaluate.ts';
import type { ResourceOutcome } from './model.ts';
import { referTo } from './references.ts';
import { measureAnew } from './size.ts';
import type { Read } from './trace.ts';

export interface Entry extends ResourceOutcome {
  /** Absent when it is left out. */
  readonly resolved: Node | undefined;
  readonly size: Measure;
}

/** A resource, with who read what: one of its properties, or all the rest of it. */
export interface Resource {
  readonly entry: Entry;
  readonly properties: readonly Property[];
  readonly otherReads: readonly Read[];
}

const RESOURCE_KEYS = [
  'Type',
  'Properties',
  'Condition',
  'DependsOn',
  'Metadata',
  'DeletionPolicy',
  'UpdateReplacePolicy',
  'CreationPolicy',
  'UpdatePolicy',
  'Version',
  // Not documented, but accepted, and found in AWS's own templates.
  'Description',
];
const SAM_KEYS = [...RESOURCE_KEYS, 'Connectors', 'IgnoreGlobals'];
const OUTPUT_KEYS = ['Value', 'Description', 'Condition', 'Export'];
export const POLICIES = new Map([
  ['DeletionPolicy', ['Delete', 'Retain', 'RetainExceptOnCreate', 'Snapshot']],
  ['UpdateReplacePolicy', ['Delete', 'Retain', 'Snapshot']],
]);

const isLogicalId = (id: string): boolean => /^[A-Za-z\d]{1,255}$/.test(id);

function checkShape(
  context: Context,
  noun: 'resource' | 'output',
  id: string,
  node: Node,
  keys: readonly string[],
  needed: string,
): void {
  const { macro } = context.surroundings.dialect;
  const code = `invalid-${noun}` as const;
  const type = child(node, 'Type');
  if (!isLogicalId(id) && !macro)
    context.malformed(
      code,
      `The logical id "${excerpt(id)}" may hold only letters and digits, 255 at most.`,
      node.source,
    );
  if (child(node, FN.Transform) || node.tag || type?.tag) return;
  if (!child(node, needed) || isNull(child(node, needed)))
    context.malformed(
      code,
      `The ${noun} ${excerpt(id)} needs a ${needed}.`,
      child(node, needed)?.source ?? node.source,
    );
  for (const key of macro ? [] : entriesOf(node).keys()) {
    if (keys.includes(key) || isLoop(key)) continue;
    const meant = nearest(key, keys);
    const hint = suggestion(meant) || (noun === 'resource' ? ' A property belongs under Properties.' : '');
    context.malformed(
      code,
      `The ${noun} ${excerpt(id)} has the unknown key "${excerpt(key)}".${hint}`,
      keySpan(node, key),
      meant && child(node, meant) ? undefined : nameFix(keySpan(node, key), key, meant),
    );
  }
}

function resolveEntry(
  context: Context,
  id: string,
  node: Node,
  evaluate: (value: Node, key: string) => Node | undefined,
): Entry {
  const written = child(node, 'Condition');
  const name = written && context.surroundings.dialect.extensions ? context.evaluate(written) : written;
  const condition =
    name && knownText(name) !== undefined ? (isSecret(name) ? named(name) : knownText(name)) : undefined;
  if (written && condition === undefined)
    context.malformed('invalid-condition', 'Condition takes the name of a condition.', written.source);
  const decision = name && condition !== undefined ? context.condition(name, written?.source) : undefined;
  const value = written ? decision?.value : true;
  const reason = `${id} is left out, because ${condition} is false.`;
  const reach: Reach =
    value === false ? { state: 'dead', reason, inBranch: false } : { state: value ? 'live' : 'undecided' };
  const resolved = context.within(reach, () =>
    mapChildren(node, (inner, key) => {
      if (key === 'Condition') return value ? undefined : inner;
      return key === 'Type' || key === FN.Transform || isNull(inner) ? inner : evaluate(inner, String(key));
    }),
  );
  const kept = value === false ? undefined : resolved;
  return {
    id,
    node,
    condition,
    type: textOf(child(node, 'Type')) ?? '',
    state: value === undefined ? 'undecided' : value ? 'created' : 'left-out',
    resolved: kept && withSteps(kept, decision?.steps ?? []),
    size: measureAnew(kept, 2),
  };
}

function checkAttribute(context: Context, key: string, value: Node): void {
  const allowed = POLICIES.get(key);
  if (isUnknown(value)) return;
  if (allowed && !allowed.includes(knownText(value) ?? ''))
    context.fails(
      'invalid-resource',
      `${key} is one of ${allowed.join(', ')}, not ${shown(value)}.`,
      value.source,
      stepsIn(value),
    );
  if (key === 'Properties' && value.kind !== 'map')
    context.malformed('invalid-resource', 'Properties must be a map.', value.source);
  if (key !== 'DependsOn') return;
  for (const item of value.kind === 'list' ? itemsOf(value) : [value]) {
    if (knownText(item) === undefined)
      context.malformed('invalid-resource', 'DependsOn takes logical ids, and no function.', item.source);
    else referTo(context, isSecret(value) ? withSteps(item, stepsIn(value)) : item, item, 'DependsOn');
  }
}

export function resolveResource(context: Evaluation, id: string, node: Node): Resource {
  const { sam, extensions } = context.surroundings.dialect;
  checkShape(context, 'resource', id, node, sam ? SAM_KEYS : RESOURCE_KEYS, 'Type');
  const type = child(node, 'Type');
  if (type && type.kind !== 'scalar' && !type.tag)
    context.malformed('invalid-resource', 'Type must be plain text.', type.source);
  if (context.read('parameter', id))
    context.malformed('invalid-resource', `${id} is the name of both a parameter and a resource.`, node.source);
  const properties: Property[] = [];
  const entry = resolveEntry(context, id, node, (written, key) => {
    const isLiteral = key === 'DependsOn' && !extensions;
    const value = isLiteral
      ? written
      : key === 'Properties'
        ? context.evaluateProperties(written, properties)
        : context.evaluate(written);
    if (isLiteral && isUnknown(written))
      context.malformed('invalid-resource', 'DependsOn takes logical ids, and no function.', written.source);
    if (value) checkAttribute(context, key, value);
    return value;
  });
  const otherReads = [...context.trace.reads];
  for (const { reads } of properties) for (const read of reads) context.trace.noteRead(read);
  return { entry, properties, otherReads };
}

export function resolveOutput(context: Context, id: string, node: Node): Entry {
  checkShape(context, 'output', id, node, OUTPUT_KEYS, 'Value');
  return resolveEntry(context, id, node, (written, key) => {
    const needed = context.trace.needs.length;
    const value = context.evaluate(written);
    if (key === 'Value' && !value) {
      if (context.reach.state === 'live')
        context.report(
          'warning',
          'invalid-output',
          `The value of ${id} is AWS::NoValue, which CloudFormation may refuse.`,
          written.source,
        );
      return written;
    }
    if (key === 'Value' && value && value.kind !== 'scalar' && !isUnknown(value))
      context.fails('invalid-output', `The value of ${id} must be text. Join a list first.`, written.source);
    if (key === 'Export' && value && !isUnknown(value) && !child(value, 'Name'))
      context.malformed('invalid-output', 'Export needs a Name.', written.source);
    if (key === 'Export' && context.trace.needs.length > needed)
      context.fails('invalid-output', 'The name of an export cannot depend on a resource.', written.source);
    if (key === 'Description' && new TextEncoder().encode(knownText(value)).length > 1024)
      context.fails('quota', "An output's Description may have 1,024 bytes at most.", written.source);
    return value;
  });
}
