// Turns the CDK's service specification into JSON Schemas, with AWS's own marks of what a change replaces.
import { DEFINITIONS, VARIANT, type ResourceType, type Schema } from '../engine/resource-types/model.ts';
import { accessEffectOf } from './access-types.ts';
import { interruptingProperties } from './interruptions.ts';
import { isKnownName } from './known-words.ts';
import { TYPES_DELETING_FIRST } from './provider-facts.ts';
import { replacementMarks, type Marks } from './replacement.ts';
import { loadSpecification, type Database, type Property, type Resource } from './specification.ts';
import { STATEFUL_TYPES } from './stateful-types.ts';

const TAG: Schema = {
  type: 'object',
  properties: {
    Key: { type: 'string', description: 'The name of the tag.', updateRequires: 'no-interruption' },
    Value: { type: 'string', description: 'The value of the tag.', updateRequires: 'no-interruption' },
  },
  // Some services take a tag without a value, and the specification does not say which.
  required: ['Key'],
  additionalProperties: false,
};

const NO_MARKS: Marks = new Map();

const securityOf = (kind: string | undefined): string | undefined => (kind === 'None' ? undefined : kind);

/** The marks under one property, by their paths from there. */
const marksInside = (marks: Marks, name: string): Marks =>
  new Map(
    [...marks].flatMap(([path, mark]) => (path.startsWith(`${name}.`) ? [[path.slice(name.length + 1), mark]] : [])),
  );

/** The specification does not mark it, so it is told by its name: `GroupName` in a `SecurityGroup`. */
function nameProperty({ name, properties, primaryIdentifier = [] }: Resource, marks: Marks): string | undefined {
  return Object.keys(properties)
    .filter((key) => {
      const subject = /^(.*)(?:Name|Identifier)$/.exec(key)?.[1];
      const isOwn = subject !== undefined && (name.endsWith(subject) || primaryIdentifier.join() === key);
      return isOwn && marks.get(key) === 'replacement' && properties[key]?.type.type === 'string';
    })
    .sort((a, b) => Number(primaryIdentifier.includes(b)) - Number(primaryIdentifier.includes(a)))[0];
}

function resourceType(database: Database, resource: Resource, allMarks: Marks): ResourceType {
  const typeName = resource.cloudFormationType;
  const definitions: Record<string, Schema> = {};
  const variants = new Map<string, string>();
  const interrupting = interruptingProperties(typeName);

  /** A definition that replaces in one place and not in another is written once for each. */
  function define(name: string, marks: Marks, make: () => Schema): Schema {
    const key = JSON.stringify([name, ...[...marks].map(String).sort()]);
    let variant = variants.get(key);
    if (variant === undefined) {
      variant = Object.hasOwn(definitions, name) ? `${name}${VARIANT}${variants.size}` : name;
      variants.set(key, variant);
      // Taken first, because a definition may contain itself.
      definitions[variant] = {};
      definitions[variant] = make();
    }
    return { $ref: DEFINITIONS + variant };
  }

  function valueSchema(type: Property['type'], marks: Marks): Schema {
    switch (type.type) {
      case 'string':
      case 'integer':
        return { type: type.type, enum: type.allowedValues?.length ? type.allowedValues : undefined };
      case 'number':
      case 'boolean':
        return { type: type.type };
      case 'date-time':
        return { type: 'string' };
      case 'array':
        return { type: 'array', items: valueSchema(type.element, marks) };
      case 'map':
        return { type: 'object', additionalProperties: valueSchema(type.element, marks) };
      case 'union':
        return { anyOf: type.types.map((choice) => valueSchema(choice, marks)) };
      case 'tag':
        return define('ResourceTag', NO_MARKS, () => TAG);
      case 'ref': {
        const { name, documentation, properties } = database.get('typeDefinition', type.reference);
        return define(name, marks, () => ({
          description: documentation,
          ...objectSchema(properties, `${name}.`, marks),
        }));
      }
      default:
        return {};
    }
  }

  function propertySchema(property: Property, name: string, prefix: string, marks: Marks): Schema {
    const interrupts = interrupting.has(prefix + name);
    const update = marks.get(name) ?? (interrupts ? 'some-interruption' : 'no-interruption');
    const refersTo = new Set(property.relationshipRefs?.map((target) => target.cloudFormationType));
    return {
      ...valueSchema(property.type, marksInside(marks, name)),
      description: property.documentation,
      // What a change to a SAM resource requires shows in the resources made of it.
      updateRequires: resource.cloudFormationTransform ? undefined : update,
      interrupts: (interrupts && update === 'conditional-replacement') || undefined,
      deprecated: String(property.deprecated) === 'WARN' || undefined,
      security: securityOf(property.scrutinizable),
      refersTo: refersTo.size > 0 ? [...refersTo] : undefined,
      unlabelled: !isKnownName(name) || undefined,
    };
  }

  function objectSchema(properties: Resource['properties'], prefix: string, marks: Marks) {
    const entries = Object.entries(properties).sort(([a], [b]) => (a < b ? -1 : 1));
    const required = entries.filter(([, property]) => property.required).map(([name]) => name);
    return {
      type: 'object',
      properties: Object.fromEntries(
        entries.map(([name, property]) => [name, propertySchema(property, name, prefix, marks)]),
      ),
      required: required.length > 0 ? required : undefined,
      additionalProperties: false,
    } as const;
  }

  return {
    typeName,
    description: resource.documentation,
    ...objectSchema(resource.properties, '', allMarks),
    definitions,
    attributes: Object.fromEntries(
      Object.entries(resource.attributes).map(([name, { type, documentation }]) => [
        name,
        { ...valueSchema(type, NO_MARKS), description: documentation },
      ]),
    ),
    primaryIdentifier: resource.primaryIdentifier ?? [],
    refReturns: resource.cfnRefIdentifier ?? resource.primaryIdentifier ?? [],
    nameProperty: nameProperty(resource, allMarks),
    deletesFirst: TYPES_DELETING_FIRST.has(typeName) || undefined,
    stateful: STATEFUL_TYPES.has(typeName) || undefined,
    access: accessEffectOf(typeName),
    security: securityOf(resource.scrutinizable),
    transform: resource.cloudFormationTransform,
  };
}

export function resourceTypes(): ResourceType[] {
  const database = loadSpecification();
  const marksOf = replacementMarks(database);
  return database.all('resource').map((resource) => resourceType(database, resource, marksOf(resource)));
}
