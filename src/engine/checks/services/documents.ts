// Documents inside a resource, such as a policy or a state machine, which are written out or given as JSON text.
import { printInline } from '../../document/print/print.ts';
import { callOf, FN } from '../../document/tree/functions.ts';
import { isJsonObject, toPlain, type Json, type JsonObject } from '../../document/tree/plain.ts';
import { entriesOf, itemsOf, type Node } from '../../document/tree/tree.ts';
import { isSecret } from '../../findings/disclose.ts';
import { sharedInSurvey } from '../../query/across-surveys.ts';
import type { Settings } from '../../query/settings.ts';
import { inside, isSite, type Site } from '../../query/site.ts';
import { valueOf, type Hole, type Value } from '../../query/value.ts';
import { isOpen } from '../../query/walk.ts';
import { DYNAMIC_REFERENCE, hasDynamicReference } from '../../resolve/dynamic-reference.ts';
import { REF_IS_NO_ARN } from './arns.ts';
import { about, type Fact } from './forms.ts';

/** Stands for what is not known. Digits are JSON both inside a text and as a value. */
const UNKNOWN = '707070707070';

/** It may be any value, or none. */
export const isUnsure = (value: Json | undefined): boolean => value === UNKNOWN || value === Number(UNKNOWN);

/** A text that is wholly known. */
export const isPlain = (value: Json | undefined): value is string =>
  typeof value === 'string' && !value.includes(UNKNOWN);

/** For a message. */
export const quoted = (text: string): string => `"${text.slice(0, 80).replaceAll(UNKNOWN, '…')}"`;

/** A text with a letter for each unknown part. Empty for any other value. */
export const spelt = (value: Json | undefined): string =>
  typeof value === 'string' && !isUnsure(value) ? value.replaceAll(UNKNOWN, 'a') : '';

export const listOf = (value: Json | undefined): Json[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value];

export const mapOf = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

export const mapsIn = (value: Json | undefined): JsonObject[] => listOf(value).filter(isJsonObject);

const filled = ({ text, holes }: Value): string =>
  holes.reduce((rest, hole) => rest.replace(hole.text, UNKNOWN), text).replaceAll(DYNAMIC_REFERENCE, UNKNOWN);

function plainAt(site: Site): Json {
  const { node } = site;
  const inner = (key: string | number, one: Node): Json => plainAt(inside(site, one, key));
  if (isOpen(node))
    return [FN.Sub, FN.Join].some((name) => name === callOf(node)?.name) ? filled(valueOf(site)) : UNKNOWN;
  if (node.kind === 'scalar') return toPlain(node);
  return node.kind === 'list'
    ? itemsOf(node).map((item, at) => inner(at, item))
    : Object.fromEntries(Array.from(entriesOf(node), ([key, one]) => [key, inner(key, one)]));
}

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

function documentOf(site: Site): Json | undefined {
  if (isSecret(site.node)) return undefined;
  const call = callOf(site.node);
  const value = plainAt(call?.name === FN.ToJsonString ? inside(site, call.argument) : site);
  const document = typeof value === 'string' ? parsed(value) : value;
  return isUnsure(document) ? undefined : document;
}

/** Many rows read one policy. */
const documents = sharedInSurvey<Node, Json | undefined>();

/** Nothing where it is absent, secret or cannot be read. */
export function documentAt(it: Settings, path: string): Json | undefined {
  const { spot } = it.at(path);
  if (!spot || !isSite(spot)) return undefined;
  return spot.when.length > 0 ? documentOf(spot) : documents(spot.scope, spot.node, () => documentOf(spot));
}

/** An ARN or a name is no number, so it is JSON only between quotes. A letter stands for each. */
function withNamesAsWords(value: Value): Value {
  const isWord = ({ text, resource = '' }: Hole): boolean =>
    text === `\${${resource}}`
      ? REF_IS_NO_ARN.has(value.site.scope.survey.resources.get(resource)?.type ?? '')
      : text.endsWith('Arn}');
  return { ...value, text: value.holes.filter(isWord).reduce((rest, { text }) => rest.replace(text, 'a'), value.text) };
}

/** An unknown part could mend a text, unless it is an id or ARN that AWS gives. */
export function isNoJson(it: Settings, path: string): boolean {
  const node = it.at(path).spot?.node;
  const value = it.has(path) && (node?.kind === 'scalar' || isOpen(node)) && it.value(path);
  if (!node || !value || hasDynamicReference(value.text) || value.holes.some(({ source }) => source !== 'own'))
    return false;
  // The text of a value holds only the argument of ToJsonString.
  return parsed(filled(withNamesAsWords(value))) === undefined && !printInline(node).includes('ToJsonString');
}

export const json = (names: string, where = ''): Fact[] => about(names, isNoJson, 'It has to be JSON', where);

/** `faultIn` gives a sentence about the first fault, or only whether there is one. */
export const inDocument = (
  names: string,
  faultIn: (document: JsonObject, it: Settings) => boolean | string | undefined,
  says: string,
  where = '',
): Fact[] =>
  about(
    names,
    (it, on) => {
      const document = documentAt(it, on);
      return isJsonObject(document) && faultIn(document, it);
    },
    says,
    where,
  );
