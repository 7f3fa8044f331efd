// Which properties replace a resource. The CDK's specification never clears a mark and lacks the conditional ones, so
// they come from AWS's validator, which carries the provider schemas and reports each such property that a template sets.
import type * as Validator from '@aws/cloudformation-validate';
import { createRequire } from 'node:module';
import type { Json, JsonObject } from '../engine/document/plain.ts';
import { unreportedMarks } from './provider-facts.ts';
import type { Database, Property, Resource } from './specification.ts';

type Mark = 'replacement' | 'conditional-replacement';
/** By dotted path under `Properties`, in which the items of a list are no step. */
export type Marks = ReadonlyMap<string, Mark>;

const CREATE_ONLY = 'I9001';
const UNKNOWN_PROPERTY = 'F3002';
const BY_LIFECYCLE: Readonly<Record<string, Mark>> = {
  'create-only': 'replacement',
  'conditional-create-only': 'conditional-replacement',
};
const BY_SPECIFICATION: Readonly<Record<string, Mark>> = { yes: 'replacement', maybe: 'conditional-replacement' };

/** No type has this property, so the validator objects to it exactly where it knows the type. */
const CANARY = 'NoSuchProperty';
/** A value that is unknown until deployment spares the validator compiling each property's pattern. */
const ANY_VALUE = { Ref: 'AWS::StackId' };
const MAX_DEPTH = 5;
const TYPES_PER_TEMPLATE = 50;

function everyProperty(database: Database, properties: Resource['properties'], around: readonly string[]): JsonObject {
  const sample = (type: Property['type']): Json => {
    const shape = type.type === 'union' ? type.types.find((choice) => choice.type === 'ref') : type;
    const definition = shape?.type === 'ref' ? database.get('typeDefinition', shape.reference) : undefined;
    if (!definition || around.length >= MAX_DEPTH || around.includes(definition.name)) return ANY_VALUE;
    return everyProperty(database, definition.properties, [...around, definition.name]);
  };
  return Object.fromEntries(Object.entries(properties).map(([name, { type }]) => [name, sample(type)]));
}

function probe(database: Database): Map<string, Validator.Diagnostic[]> {
  // Loaded here, since most builds find the data made and need not start it.
  const { CelEngine, TemplateContent } = createRequire(import.meta.url)('@aws/cloudformation-validate') as typeof Validator;
  const engine = new CelEngine();
  const resources = database.all('resource').filter(({ cloudFormationTransform }) => !cloudFormationTransform);
  const found = new Map(resources.map(({ cloudFormationType }) => [cloudFormationType, [] as Validator.Diagnostic[]]));
  for (let start = 0; start < resources.length; start += TYPES_PER_TEMPLATE) {
    const entries = resources.slice(start, start + TYPES_PER_TEMPLATE).map(({ cloudFormationType, properties }, at) => {
      const Properties = { ...everyProperty(database, properties, []), [CANARY]: ANY_VALUE };
      return [`Probe${at}`, { Type: cloudFormationType, Properties }] as const;
    });
    const template = new TemplateContent(JSON.stringify({ Resources: Object.fromEntries(entries) }));
    const { diagnostics } = engine.validateTemplate(template, { include: { ids: [CREATE_ONLY, UNKNOWN_PROPERTY] } });
    for (const diagnostic of diagnostics) found.get(diagnostic.entity?.resourceType ?? '')?.push(diagnostic);
  }
  engine.free();
  if (![...found.values()].flat().some(({ ruleId, context }) => ruleId === CREATE_ONLY && context?.lifecycle))
    throw new Error(`AWS's validator no longer reports ${CREATE_ONLY}. Adapt src/build/replacement.ts to it.`);
  return found;
}

export function replacementMarks(database: Database): (resource: Resource) => Marks {
  const probed = probe(database);
  return ({ cloudFormationType, properties }) => {
    const marks = new Map<string, Mark>();
    const unknown = new Set<string>();
    for (const { ruleId, propertyPath = '', context } of probed.get(cloudFormationType) ?? []) {
      const path = propertyPath.slice('Properties.'.length);
      const mark = ruleId === CREATE_ONLY ? BY_LIFECYCLE[context?.lifecycle ?? ''] : undefined;
      if (mark) marks.set(path, mark);
      else if (ruleId === UNKNOWN_PROPERTY) unknown.add(path);
    }
    // For a type or a property that the validator has not heard of, the specification is all there is.
    for (const [name, { causesReplacement = 'no' }] of Object.entries(properties)) {
      const mark = BY_SPECIFICATION[causesReplacement];
      if (mark && !marks.has(name) && (unknown.has(name) || !unknown.has(CANARY))) marks.set(name, mark);
    }
    return new Map([...marks, ...unreportedMarks(cloudFormationType)]);
  };
}
