// The properties of one resource against its type's schema. Compiling a schema would cost far more than this walk,
// and a JSON Schema library knows nothing of values that are unknown, or of the branches of an If.
import { disclose } from '../findings/disclose.ts';
import { FN } from '../document/tree/functions.ts';
import { own } from '../document/tree/plain.ts';
import { excerpt } from '../base/text.ts';
import { nearest } from '../base/close-match.ts';
import { textOf } from '../document/tree/scalars.ts';
import { childrenOf, entriesOf, type Node } from '../document/tree/tree.ts';
import { DEFINITIONS, type ResourceType, type Schema } from '../resource-types/model.ts';
import { withoutBranches } from '../resource-types/resources.ts';
import type { PathFinding } from './model.ts';
import { branches, isOpen } from '../query/walk.ts';
import type { Spot } from '../query/site.ts';
import { unknownKeys } from './unknown-keys.ts';

/** `aws cloudformation package` uploads a local path in these, and writes what the schema asks for. */
const PACKAGED = /^(?:Code|Content|BodyS3Location|DefinitionS3Location|SourceBundle)$/;

const numberOf = (node: Node): number => (textOf(node)?.trim() ? Number(textOf(node)) : Number.NaN);

/** CloudFormation turns a scalar into the type that is wanted, where it can. */
const TYPES: Readonly<Record<NonNullable<Schema['type']>, { noun: string; fits: (node: Node) => boolean }>> = {
  string: { noun: 'text', fits: (node) => node.kind === 'scalar' },
  number: { noun: 'a number', fits: (node) => Number.isFinite(numberOf(node)) },
  integer: { noun: 'a whole number', fits: (node) => Number.isInteger(numberOf(node)) },
  boolean: { noun: 'true or false', fits: (node) => /^(?:true|false|0|1)$/i.test(textOf(node) ?? '') },
  array: { noun: 'a list', fits: (node) => node.kind === 'list' },
  object: { noun: 'a map', fits: (node) => node.kind === 'map' },
};

function nameOf({ path }: Spot, type: ResourceType): string {
  const route = withoutBranches(path);
  const name = route.findLast((step) => typeof step === 'string') ?? type.typeName;
  return typeof route.at(-1) === 'number' ? `An item of ${name}` : name;
}

function checkChoice(at: Spot, schema: Schema, type: ResourceType): PathFinding[] {
  const { node, path } = at;
  const [text = '', values = []] = [textOf(node), schema.enum?.map(String)];
  if (!schema.enum || values.includes(text) || (schema.type !== 'string' && schema.enum.includes(numberOf(node))))
    return [];
  const meant = schema.type === 'string' ? nearest(text, values) : undefined;
  const hint = meant ? `Did you mean "${meant}"?` : `It is one of ${excerpt(values.join(', '), 200)}.`;
  // Many services ignore the case of these.
  const severity = meant?.toLowerCase() === text.toLowerCase() ? 'warning' : 'error';
  return [
    {
      severity,
      code: 'invalid-enum',
      message: `${nameOf(at, type)} cannot be ${disclose(node)}. ${hint}`,
      path,
      meant,
    },
  ];
}

function checkKeys(
  at: Spot,
  { properties = {}, required = [], additionalProperties }: Schema,
  type: ResourceType,
): PathFinding[] {
  const { node, path } = at;
  const keys = entriesOf(node);
  // Some types have hundreds of properties, which are listed only for a fault.
  const hasStranger = additionalProperties === false && [...keys.keys()].some((key) => !own(properties, key));
  const strangers = hasStranger ? unknownKeys(at, Object.keys(properties), `${nameOf(at, type)} has no property`) : [];
  const lacking = required
    // A misspelt name is one fault, not two.
    .filter((name) => !keys.has(name) && !strangers.some(({ meant }) => meant === name))
    .map((missing): PathFinding => {
      const message = `${nameOf(at, type)} needs the property ${missing}.`;
      return { severity: 'error', code: 'missing-property', message, path, missing };
    });
  return [...lacking, ...strangers];
}

function checkValue(at: Spot, given: Schema, type: ResourceType): PathFinding[] {
  const { node, path } = at;
  const schema = given.$ref ? own(type.definitions, given.$ref.slice(DEFINITIONS.length)) : given;
  // Of a choice of shapes, there is no telling which was meant.
  if (!schema?.type || schema.anyOf || isOpen(node)) return [];
  const { noun, fits } = TYPES[schema.type];
  if (!fits(node)) {
    const isPackaged = node.kind === 'scalar' && PACKAGED.test(withoutBranches(path).join('.'));
    const message = `${nameOf(at, type)} must be ${noun}, not ${disclose(node)}.`;
    return isPackaged ? [] : [{ severity: 'error', code: 'wrong-type', message, path }];
  }
  if (node.kind === 'scalar') return checkChoice(at, schema, type);
  const below = [...childrenOf(node)].flatMap(([step, inner]) => {
    const wanted =
      typeof step === 'number' ? schema.items : (own(schema.properties ?? {}, step) ?? schema.additionalProperties);
    return wanted
      ? branches({ node: inner, path: [...path, step] }).flatMap((one) => checkValue(one, wanted, type))
      : [];
  });
  return node.kind === 'map' ? [...checkKeys(at, schema, type), ...below] : below;
}

/** The paths start at `Properties`. */
export function checkProperties(type: ResourceType, properties: Node): PathFinding[] {
  return branches({ node: properties, path: [] })
    .flatMap((one) => checkValue(one, type, type))
    .flatMap((finding): PathFinding[] => {
      // This is SAM that could not be expanded. It fills in required properties from Globals, and its schemas lag behind it.
      if (type.transform && !(finding.meant && finding.onKey && finding.path.length === 1)) return [];
      return [type.transform || finding.path.includes(FN.If) ? { ...finding, severity: 'warning' } : finding];
    });
}
