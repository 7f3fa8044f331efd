// A source's inputs: nested data, described by a JSON Schema.
import type { RJSFSchema } from '@rjsf/utils';
import { mapValues, picked } from '../base/records.ts';
import { isJsonObject, own, type Json, type JsonObject } from '../document/tree/plain.ts';

export type InputPath = readonly string[];

const asSchema = (value: unknown): RJSFSchema | undefined => (isJsonObject(value) ? (value as RJSFSchema) : undefined);

export const propertiesOf = (schema: RJSFSchema | undefined): [string, RJSFSchema][] =>
  Object.entries(schema?.properties ?? {}).map(([name, inner]) => [name, asSchema(inner) ?? {}]);

/** The schema of a property, an item or an entry of a dictionary. */
export function innerSchema(schema: RJSFSchema | undefined, step: string): RJSFSchema | undefined {
  if (schema?.type === 'array') return asSchema(schema.items);
  return asSchema(own(schema?.properties ?? {}, step)) ?? asSchema(schema?.additionalProperties);
}

export const schemaAt = (schema: RJSFSchema | undefined, path: InputPath): RJSFSchema | undefined =>
  path.reduce(innerSchema, schema);

export function valueAt(data: Json | undefined, path: InputPath): Json | undefined {
  return path.reduce(
    (value, step) => (Array.isArray(value) ? value[Number(step)] : isJsonObject(value) ? own(value, step) : undefined),
    data,
  );
}

export const objectIn = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

function placed(data: Json | undefined, [step, ...rest]: InputPath, value: Json | undefined): Json | undefined {
  if (step === undefined) return value;
  const inner = placed(valueAt(data, [step]), rest, value);
  if (Array.isArray(data) && Number(step) <= data.length) return data.toSpliced(Number(step), 1, inner ?? null);
  return inner === undefined ? picked(objectIn(data), (key) => key !== step) : { ...objectIn(data), [step]: inner };
}

export const withValueAt = (data: JsonObject, path: InputPath, value: Json | undefined): JsonObject =>
  objectIn(placed(data, path, value));

export const withoutPaths = (data: JsonObject, dotted: readonly string[]): JsonObject =>
  dotted
    .map((name) => name.split('.'))
    .reduce((rest, path) => (valueAt(rest, path) === undefined ? rest : withValueAt(rest, path, undefined)), data);

/** Maps are merged; anything else in `over` replaces what is under it. */
export function overlaid(under: JsonObject, over: JsonObject): JsonObject {
  const merged = mapValues(over, (value, key) => {
    const old = own(under, key);
    return isJsonObject(old) && isJsonObject(value) ? overlaid(old, value) : value;
  });
  return { ...under, ...merged };
}

export function withDefaults(schema: RJSFSchema | undefined, given: Json | undefined): Json | undefined {
  const value = given === undefined ? (schema?.default as Json | undefined) : given;
  if (Array.isArray(value)) return value.map((item) => withDefaults(innerSchema(schema, '0'), item) ?? null);
  if (value !== undefined && !isJsonObject(value)) return value;
  const names = new Set([...propertiesOf(schema).map(([name]) => name), ...Object.keys(value ?? {})]);
  const entries = [...names].flatMap((name): [string, Json][] => {
    const inner = withDefaults(innerSchema(schema, name), valueAt(value, [name]));
    return inner === undefined ? [] : [[name, inner]];
  });
  return value || entries.length > 0 || schema?.['x-namespace'] ? Object.fromEntries(entries) : undefined;
}

/** Only what differs from the defaults, so that a changed default reaches the fields that were left alone. */
export function withoutDefaults(schema: RJSFSchema | undefined, value: Json | undefined): Json | undefined {
  if (JSON.stringify(value) === JSON.stringify(withDefaults(schema, undefined))) return undefined;
  if (!isJsonObject(value) || schema?.default !== undefined) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, inner]) => {
      const kept = withoutDefaults(innerSchema(schema, name), inner);
      return kept === undefined ? [] : [[name, kept]];
    }),
  );
}

/** The fields of a form: everything but the maps that only hold other fields. */
export function leavesOf(
  schema: RJSFSchema,
  path: InputPath = [],
  required = true,
): { path: InputPath; schema: RJSFSchema; required: boolean }[] {
  const properties = propertiesOf(schema);
  if (properties.length === 0 && path.length > 0) return [{ path, schema, required }];
  return properties.flatMap(([name, inner]) =>
    leavesOf(inner, [...path, name], required && Boolean(schema.required?.includes(name))),
  );
}

/** Text as the type that a schema asks for, where it spells one. */
export function typed(text: string, schema: RJSFSchema | undefined): Json {
  if (schema?.type === 'boolean' && /^(?:true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  const isNumber =
    (schema?.type === 'number' || schema?.type === 'integer') && text.trim() !== '' && Number.isFinite(Number(text));
  return isNumber ? Number(text) : text;
}
