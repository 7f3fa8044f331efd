import { remembered } from '../../base/remembered.ts';
import { mapChildren, withEntry } from './edit.ts';
import { FN, FUNCTION_PREFIX, FUNCTIONS, LOOP_PREFIX } from './function-table.ts';
import { entriesOf, listNode, stringNode, type MapNode, type Node, type ScalarNode } from './tree.ts';

export { FN, FUNCTIONS, LOOP_PREFIX };

export const FUNCTION_BY_TAG: ReadonlyMap<string, string> = new Map(
  Array.from(FUNCTIONS.values(), ({ name, key }) => [`!${name}`, key]),
);

export const TAG_BY_FUNCTION: ReadonlyMap<string, string> = new Map(
  [...FUNCTION_BY_TAG].map(([tag, name]) => [name, tag]),
);

/** A key of a call, a loop or a macro, which therefore names no entry or property. `Ref` can be a name, and is not one. */
export const isFunctionKey = (key: string | number | undefined): boolean =>
  typeof key === 'string' && key.startsWith(FUNCTION_PREFIX);

export const isLoop = (key: string | number): boolean => typeof key === 'string' && key.startsWith(LOOP_PREFIX);

/** Whether a macro or a loop among a map's keys may add to it. */
export function hasFunctionKey(node: Node | undefined): boolean {
  for (const key of entriesOf(node).keys()) if (isFunctionKey(key)) return true;
  return false;
}

export interface Call {
  readonly name: string;
  readonly argument: Node;
  readonly node: MapNode;
}

/** `{Condition: X}` is ordinary data outside conditions, so it counts only as a tag or `inCondition`. */
export function callOf(node: Node | undefined, inCondition = false): Call | undefined {
  if (node?.kind !== 'map' || node.entries.size !== 1) return undefined;
  const name = node.entries.keys().next().value ?? '';
  const isCall =
    name === FN.Ref || (isFunctionKey(name) && !isLoop(name)) || (name === FN.Condition && (inCondition || node.short));
  const argument = isCall ? node.entries.get(name) : undefined;
  return argument && { name, argument, node };
}

/** The argument of a call of one function; nothing for any other node. */
export const argumentOf = (node: Node | undefined, key: string): Node | undefined =>
  node?.kind === 'map' && node.entries.size === 1 ? node.entries.get(key) : undefined;

export const callNode = (name: string, argument: Node, short = false): MapNode => ({
  kind: 'map',
  entries: new Map<string, Node>().set(name, argument),
  short,
});

/** The argument of a `GetAtt` as a list, whichever way it was written. */
export const getAttList = (argument: Node): Node => (argument.kind === 'scalar' ? splitAtDot(argument) : argument);

const splitAtDot = remembered((argument: ScalarNode): Node => {
  const dot = argument.type === 'string' ? argument.text.indexOf('.') : -1;
  if (dot < 0) return argument;
  const parts = [argument.text.slice(0, dot), argument.text.slice(dot + 1)];
  return listNode(parts.map((part) => ({ ...stringNode(part), source: argument.source, edit: 'rewrite' })));
});

/** The argument of a `GetAtt` as `Resource.Attribute`, where both parts are text. */
export function getAttDotted(argument: Node): Node {
  if (argument.kind !== 'list' || argument.items.length !== 2) return argument;
  const [resource, attribute] = argument.items;
  if (resource?.kind !== 'scalar' || attribute?.kind !== 'scalar' || resource.text.includes('.')) return argument;
  const plainText = [resource, attribute].every((part) => part.type === 'string' && !part.tag);
  return plainText ? stringNode(`${resource.text}.${attribute.text}`) : argument;
}

export type FunctionForm = 'keep' | 'short' | 'long';

/** The functions whose operands are conditions. */
export const CONNECTIVES: ReadonlySet<string> = new Set([FN.And, FN.Or, FN.Not]);

/** Respells every call. Everything around the calls keeps its text. */
export function respellFunctions(node: Node, form: FunctionForm, inCondition = false): Node {
  if (form === 'keep') return node;
  const call = callOf(node, inCondition);
  const operands = call ? CONNECTIVES.has(call.name) : inCondition && node.kind === 'list';
  const inner = mapChildren(node, (value) => respellFunctions(value, form, operands));
  const argument = call && inner.kind === 'map' ? inner.entries.get(call.name) : undefined;
  if (!call || !argument || inner.kind !== 'map') return inner;
  const short = form === 'short' && hasShortForm(call.name, argument);
  if (short === Boolean(inner.short)) return inner;
  const respelled = call.name !== FN.GetAtt ? argument : short ? getAttDotted(argument) : getAttList(argument);
  return { ...withEntry(inner, call.name, respelled), short, edit: 'rewrite' };
}

function hasShortForm(name: string, argument: Node): boolean {
  // CloudFormation refuses `!ImportValue` around `!Sub`, and a node takes only one tag.
  return FUNCTIONS.has(name) && !FUNCTIONS.get(name)?.extension && !callOf(argument);
}
