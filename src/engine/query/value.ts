// A value as text, with `${…}` for each part that is not known.
import { disclose, isSecret } from '../findings/disclose.ts';
import { callOf, getAttList, FN } from '../document/tree/functions.ts';
import { customTag } from '../document/tree/plain.ts';
import { printInline } from '../document/print/print.ts';
import { textOf } from '../document/tree/scalars.ts';
import { child, childrenOf, entriesOf, itemsOf, type Node } from '../document/tree/tree.ts';
import { fieldOf } from '../pipeline/stack.ts';
import { knownText } from '../resolve/context.ts';
import { DYNAMIC_REFERENCE } from '../resolve/dynamic-reference.ts';
import { piecesOf } from '../resolve/normal-form.ts';
import { choiceOf } from '../resolve/uses.ts';
import { isCustom } from '../resource-types/resources.ts';
import { inside, type Site } from './site.ts';
import { handedOn } from '../query/handed-on.ts';
import { branches, itemsAt } from '../query/walk.ts';

export interface Hole {
  readonly text: string;
  /** `own`: an id or ARN that AWS gives to this deployment. `field`: a parameter without a value. */
  readonly source: 'own' | 'field' | 'import' | 'outside';
  /** The resource that it names. */
  readonly resource?: string | undefined;
}

export interface Value {
  /** For comparing. `shown` gives the text for people. */
  readonly text: string;
  readonly secret: boolean;
  readonly holes: readonly Hole[];
  readonly site: Site;
  /** The key that it stands under, where that says what it is: `Service`, `Federated`, `CidrIpv6`. */
  readonly label?: string | undefined;
}

interface Reading {
  readonly holes: Hole[];
  secret: boolean;
  /** Nested stacks can hand a value on many times over. */
  hopsLeft: number;
}

/** These only rearrange their arguments, so they are as well known as those are. */
const REARRANGES = /^Fn::(?:Select|Split|Join|Cidr|GetAZs)$/;
/** What these return is whatever someone put there. */
const HANDS_ON = /^AWS::(?:CloudFormation::(?:Stack|WaitCondition)|Serverless::Application)$/;

function hole(reading: Reading, name: string, source: Hole['source'], resource?: string): string {
  // Without these characters a hole is one piece in a pattern, and fits into a JSON string.
  const text = `\${${name.replaceAll(/\$\{|[{}"\\]/g, '').replaceAll(/\s+/g, ' ')}}`;
  reading.holes.push({ text, source, resource });
  return text;
}

function nameHole({ scope: { stack, prefix } }: Site, [name = '', ...attribute]: string[], reading: Reading): string {
  if (name.startsWith('AWS::')) return hole(reading, name, 'own');
  const id = prefix + name;
  const type = stack.outcomes.get(name)?.type;
  const field = type === undefined ? fieldOf(stack, name) : undefined;
  // Another key gives another value.
  if (field?.parameter.isStored)
    return hole(reading, field.text && !field.parameter.noEcho ? `${id} from ${field.text}` : id, 'outside');
  if (type === undefined) return hole(reading, [id, ...attribute].join('.'), attribute[0] ? 'outside' : 'field');
  return hole(reading, [id, ...attribute].join('.'), isCustom(type) || HANDS_ON.test(type) ? 'outside' : 'own', id);
}

function argumentText(site: Site, reading: Reading): string {
  const { node } = site;
  if (node.kind === 'scalar' || callOf(node)) return textAt(site, reading);
  const parts = Array.from(childrenOf(node), ([key, inner]) => {
    const text = argumentText(inside(site, inner), reading);
    return typeof key === 'string' ? `${key}: ${text}` : inner.kind === 'list' ? `[${text}]` : text;
  });
  return parts.join(', ');
}

/** What a lookup with an unknown key can give, so that a change to the mapping changes the text. */
function mappedChoices({ scope }: Site, lookup: Node): string {
  const [name, top, second] = itemsOf(lookup).map(knownText);
  const picked = (map: Node | undefined, key: string | undefined): [string, Node][] =>
    [...entriesOf(map)].filter(([one]) => one === (key ?? one));
  const rows = picked(child(scope.stack.template, 'Mappings'), name).flatMap(([, mapping]) => picked(mapping, top));
  return rows
    .flatMap(([row, columns]) =>
      picked(columns, second).map(([column, value]) => `${top ? column : row}: ${printInline(value)}`),
    )
    .join(', ');
}

function unknownText(site: Site, reading: Reading): string {
  const { node } = site;
  const other = reading.hopsLeft-- > 0 ? handedOn(site) : undefined;
  if (other) return argumentText(other, reading);
  const [taken, ...others] = choiceOf(node) ? branches(site) : [site, site];
  if (others.length === 0) return taken ? textAt(taken, reading) : '';
  const call = callOf(node);
  if (call?.name === FN.Base64 || call?.name === FN.ToJsonString)
    return argumentText(inside(site, call.argument), reading);
  const named =
    call?.name === FN.Ref ? [call.argument] : call?.name === FN.GetAtt ? itemsOf(getAttList(call.argument)) : [];
  const names = named.flatMap((part) => textOf(part) ?? []);
  if (names.length > 0 && names.length === named.length) return nameHole(site, names, reading);

  const first = reading.holes.length;
  const text = argumentText(inside(site, call?.argument ?? { ...node, tag: undefined }), reading);
  const inner = reading.holes.splice(first);
  const name = call?.name.replace('Fn::', '') ?? customTag(node) ?? '';
  const passedOn = inner.find(({ source }) => source !== 'own')?.source ?? 'own';
  const source = name === 'ImportValue' ? 'import' : REARRANGES.test(call?.name ?? '') ? passedOn : 'outside';
  const choices = call?.name === FN.FindInMap ? ` of ${mappedChoices(site, call.argument)}` : '';
  return hole(reading, `${name}(${text})${choices}`, source);
}

function textAt(site: Site, reading: Reading): string {
  // A `Ref` that is left names a secret without holding it.
  reading.secret ||= callOf(site.node)?.name !== FN.Ref && isSecret(site.node);
  const dynamic = (reference: string): string => hole(reading, reference, 'outside');
  const texts = piecesOf(site.node).map((piece) =>
    typeof piece === 'string'
      ? piece.replaceAll(DYNAMIC_REFERENCE, dynamic)
      : unknownText(inside(site, piece.node), reading),
  );
  return texts.join('');
}

/** What JSON text, such as a policy, was parsed into. All inside it has the unknowns and the secrecy of that text. */
interface ParsedSite extends Site {
  readonly parsedFrom?: Value;
}

export const asParsed = (value: Value, node: Node): ParsedSite => ({ ...inside(value.site, node), parsedFrom: value });

/** The items of a list that a `NoEcho` field gave have no steps of their own. */
function isSecretList({ kind, steps = [] }: Node): boolean {
  const decisive = steps.find((step) => step.secret ?? step.kind === 'condition');
  return kind === 'list' && decisive?.secret === true;
}

export function valueOf(site: Site, label?: string): Value {
  const reading: Reading = { holes: [], secret: false, hopsLeft: 200 };
  const text = textAt(site, reading);
  for (let above: ParsedSite | undefined = site.above; above; above = above.above) {
    const whole = above.parsedFrom;
    reading.secret ||= whole?.secret ?? isSecretList(above.node);
    for (const inherited of whole?.holes ?? []) if (text.includes(inherited.text)) reading.holes.push(inherited);
  }
  return { text, secret: reading.secret, holes: reading.holes, site, label };
}

export const valuesAt = (site: Site, ...path: string[]): Value[] => itemsAt(site, ...path).map((item) => valueOf(item));

/** A value that the template implies without writing it. */
export const fixed = (site: Site, text: string, label?: string): Value => ({
  text,
  secret: false,
  holes: [],
  site,
  label,
});

export function referenceTo({ id, site }: { id: string; site: Site }, attribute?: string): Value {
  const text = `\${${attribute ? `${id}.${attribute}` : id}}`;
  return { text, secret: false, holes: [{ text, source: 'own', resource: id }], site };
}

/** Several values in one text. `text` is made of theirs. */
export const combined = (site: Site, text: string, parts: readonly Value[]): Value => ({
  text,
  secret: parts.some(({ secret }) => secret),
  holes: parts.flatMap(({ holes }) => holes),
  site,
});

export const shown = (value: Pick<Value, 'text' | 'secret'>, length = Infinity): string =>
  disclose(value, { bare: true, length });

/** The unknown that makes up the whole value. */
export const soleHole = ({ text, holes }: Value): Hole | undefined => holes.find((unknown) => unknown.text === text);

/** The resource of this deployment that the whole value names. */
export function resourceNamedBy(value: Value): string | undefined {
  const sole = soleHole(value);
  return sole?.source === 'own' ? sole.resource : undefined;
}

/** It names something of the account that is deployed to. An import comes from the same account. */
export const isOfAccount = ({ text, source, resource }: Hole): boolean =>
  source === 'import' || (source === 'own' && Boolean(resource)) || text === '${AWS::AccountId}';

/** It could turn out to be anything at all. */
export const mayBeAnything = (value: Value): boolean => (soleHole(value)?.source ?? 'own') !== 'own';

export interface Arn {
  readonly service: string;
  readonly account: string;
  readonly resource: string;
}

export function arnOf(text: string): Arn | undefined {
  const [scheme, , service = '', , account = '', ...rest] = text.split(/:(?![^{}]{0,500}\})/);
  return scheme === 'arn' ? { service, account, resource: rest.join(':') } : undefined;
}
