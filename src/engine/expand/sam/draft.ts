// Writing generated values as plain literals, with the user's own nodes standing in them.
import { callNode, FN } from '../../document/tree/functions.ts';
import { fromPlain, sameValue } from '../../document/tree/plain.ts';
import { listNode, type Node } from '../../document/tree/tree.ts';
import { NO_VALUE } from '../../resolve/context.ts';
import { Field } from './field.ts';

/** `undefined`, and a field that is not set, leave their entry or item out. */
export type Draft = Field | Node | string | number | boolean | null | undefined | readonly Draft[] | Drafts;
export interface Drafts {
  readonly [key: string]: Draft;
}

const isList = (draft: Draft): draft is readonly Draft[] => Array.isArray(draft);

// A draft's own `kind` key would come from the user, and so hold a field and never a string.
const isNode = (draft: Node | Drafts): draft is Node => typeof draft.kind === 'string';

const isLeftOut = (draft: Draft): boolean => draft === undefined || (draft instanceof Field && !draft.isSet);

export function buildEntries(drafts: Drafts): Map<string, Node> {
  const entries = new Map<string, Node>();
  for (const [key, draft] of Object.entries(drafts)) if (!isLeftOut(draft)) entries.set(key, build(draft));
  return entries;
}

export function build(draft: Draft): Node {
  if (draft instanceof Field) return draft.node ?? fromPlain(null);
  if (typeof draft !== 'object' || draft === null) return fromPlain(draft ?? null);
  if (isList(draft)) return listNode(draft.filter((item) => !isLeftOut(item)).map(build));
  return isNode(draft) ? draft : { kind: 'map', entries: buildEntries(draft) };
}

export const isSame = (a: Draft, b: Draft): boolean => sameValue(build(a), build(b), 'json');

/** A map's entries as drafts, nulls included, to be spread among others. */
export const spread = (field: Field): Drafts => Object.fromEntries(field.fields.map(({ name, node }) => [name, node]));

/** Undefined in place of an empty list or map, so that it is left out. */
export const unlessEmpty = <Items extends readonly Draft[] | Drafts>(items: Items): Items | undefined =>
  Object.values(items).every(isLeftOut) ? undefined : items;

export const call = (name: string, argument: Draft): Node => callNode(name, build(argument));
export const ref = (id: string): Node => call(FN.Ref, id);
export const getAtt = (id: string, attribute: string): Node => call(FN.GetAtt, [id, attribute]);
export const sub = (text: string, variables?: Drafts): Node => call(FN.Sub, variables ? [text, variables] : text);

export const choose = (condition: Draft, whenTrue: Draft, whenFalse: Draft = ref(NO_VALUE)): Node =>
  call(FN.If, [condition, whenTrue, whenFalse]);

/** The value as it is where there is no condition. */
export const onlyIf = (condition: string | undefined, value: Draft): Draft =>
  condition ? choose(condition, value) : value;

/** Text for `Fn::Sub`. SAM writes the partition out in some ARNs, and leaves it to CloudFormation in others. */
export const regionalArn = (service: string, resource: string, partition = '${AWS::Partition}'): string =>
  `arn:${partition}:${service}:\${AWS::Region}:\${AWS::AccountId}:${resource}`;
