import { mapChildren, withEntry } from './edit.ts';
import { listNode, stringNode, type MapNode, type Node } from './tree.ts';

const WITH_SHORT_FORM = [
  'And',
  'Base64',
  'Cidr',
  'Equals',
  'FindInMap',
  'GetAtt',
  'GetAZs',
  'GetStackOutput',
  'If',
  'ImportValue',
  'Join',
  'Not',
  'Or',
  'Select',
  'Split',
  'Sub',
  'Transform',
  'Contains',
  'EachMemberEquals',
  'EachMemberIn',
  'RefAll',
  'ValueOf',
  'ValueOfAll',
];
/** Read as tags because linters and SAM do, but CloudFormation documents only their long form. */
const WITHOUT_SHORT_FORM = ['Length', 'ToJsonString'];

export const FUNCTION_BY_TAG: ReadonlyMap<string, string> = new Map([
  ['!Ref', 'Ref'],
  ['!Condition', 'Condition'],
  ...[...WITH_SHORT_FORM, ...WITHOUT_SHORT_FORM].map((name) => [`!${name}`, `Fn::${name}`] as const),
]);

export const TAG_BY_FUNCTION: ReadonlyMap<string, string> = new Map(
  [...FUNCTION_BY_TAG].map(([tag, name]) => [name, tag]),
);

export const LOOP_PREFIX = 'Fn::ForEach::';

export interface Call {
  readonly name: string;
  readonly argument: Node;
  readonly node: MapNode;
}

/** `{Condition: X}` is ordinary data outside conditions, so it counts only as a tag or `inCondition`. */
export function callOf(node: Node | undefined, inCondition = false): Call | undefined {
  if (node?.kind !== 'map' || node.entries.size !== 1) return undefined;
  for (const [name, argument] of node.entries) {
    const isCall =
      name === 'Ref' ||
      (name.startsWith('Fn::') && !name.startsWith(LOOP_PREFIX)) ||
      (name === 'Condition' && (inCondition || node.short));
    if (isCall) return { name, argument, node };
  }
  return undefined;
}

export const callNode = (name: string, argument: Node, short = false): MapNode => ({
  kind: 'map',
  entries: new Map<string, Node>().set(name, argument),
  short,
});

/** The argument of a `GetAtt` as a list, whichever way it was written. */
export function getAttList(argument: Node): Node {
  const dot = argument.kind === 'scalar' && argument.type === 'string' ? argument.text.indexOf('.') : -1;
  if (argument.kind !== 'scalar' || dot < 0) return argument;
  const parts = [argument.text.slice(0, dot), argument.text.slice(dot + 1)];
  return listNode(parts.map((part) => ({ ...stringNode(part), source: argument.source, edit: 'rewrite' })));
}

/** The argument of a `GetAtt` as `Resource.Attribute`, where both parts are text. */
export function getAttDotted(argument: Node): Node {
  if (argument.kind !== 'list' || argument.items.length !== 2) return argument;
  const [resource, attribute] = argument.items;
  if (resource?.kind !== 'scalar' || attribute?.kind !== 'scalar' || resource.text.includes('.')) return argument;
  const plainText = [resource, attribute].every((part) => part.type === 'string' && !part.tag);
  return plainText ? stringNode(`${resource.text}.${attribute.text}`) : argument;
}

export type FunctionForm = 'keep' | 'short' | 'long';

const CONDITION_OPERATORS = new Set(['Fn::And', 'Fn::Or', 'Fn::Not']);

/** Respells every call. Everything around the calls keeps its text. */
export function respellFunctions(node: Node, form: FunctionForm, inCondition = false): Node {
  if (form === 'keep') return node;
  const call = callOf(node, inCondition);
  const operands = call ? CONDITION_OPERATORS.has(call.name) : inCondition && node.kind === 'list';
  const inner = mapChildren(node, (value) => respellFunctions(value, form, operands));
  const argument = call && inner.kind === 'map' ? inner.entries.get(call.name) : undefined;
  if (!call || !argument || inner.kind !== 'map') return inner;
  const short = form === 'short' && hasShortForm(call.name, argument);
  if (short === Boolean(inner.short)) return inner;
  const respelled = call.name !== 'Fn::GetAtt' ? argument : short ? getAttDotted(argument) : getAttList(argument);
  return { ...withEntry(inner, call.name, respelled), short, edit: 'rewrite' };
}

function hasShortForm(name: string, argument: Node): boolean {
  // CloudFormation refuses `!ImportValue` around `!Sub`, and a node takes only one tag.
  return TAG_BY_FUNCTION.has(name) && !WITHOUT_SHORT_FORM.includes(name.slice(4)) && !callOf(argument);
}
