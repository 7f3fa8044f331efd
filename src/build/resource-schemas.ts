// Turns the CDK's service specification into JSON Schemas.
import { loadAwsServiceSpecSync } from '@aws-cdk/aws-service-spec';
import { DEFINITIONS, type ResourceType, type Schema, type UpdateKind } from '../engine/resource-types/model.ts';
import { interruptingProperties } from './interruptions.ts';

type Database = ReturnType<typeof loadAwsServiceSpecSync>;
const resourcesOf = (database: Database) => database.all('resource');
type Resource = ReturnType<typeof resourcesOf>[number];
type Property = Resource['properties'][string];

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

const securityOf = (kind: string | undefined): string | undefined => (kind === 'None' ? undefined : kind);

function updateKind({ causesReplacement }: Property, interrupts: boolean): UpdateKind {
  if (causesReplacement === 'yes') return 'replacement';
  if (causesReplacement === 'maybe') return 'conditional-replacement';
  return interrupts ? 'some-interruption' : 'no-interruption';
}

/** The specification does not mark it, so it is told by its name: `GroupName` in a `SecurityGroup`. */
function nameProperty({ name, properties, primaryIdentifier = [] }: Resource): string | undefined {
  return Object.keys(properties)
    .filter((key) => {
      const subject = /^(.*)(?:Name|Identifier)$/.exec(key)?.[1];
      const isOwn = subject !== undefined && (name.endsWith(subject) || primaryIdentifier.join() === key);
      return isOwn && properties[key]?.causesReplacement === 'yes' && properties[key].type.type === 'string';
    })
    .sort((a, b) => Number(primaryIdentifier.includes(b)) - Number(primaryIdentifier.includes(a)))[0];
}

function resourceType(database: Database, resource: Resource): ResourceType {
  const definitions: Record<string, Schema> = {};
  const interrupting = interruptingProperties(resource.cloudFormationType);
  // Listed apart because they lie in the tag definition, which all types share.
  const replacing = new Set(resource.additionalReplacementProperties?.map(([name]) => name));

  function define(name: string, make: () => Schema): Schema {
    if (!Object.hasOwn(definitions, name)) {
      // Taken first, because a definition may contain itself.
      definitions[name] = {};
      definitions[name] = make();
    }
    return { $ref: DEFINITIONS + name };
  }

  function valueSchema(type: Property['type']): Schema {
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
        return { type: 'array', items: valueSchema(type.element) };
      case 'map':
        return { type: 'object', additionalProperties: valueSchema(type.element) };
      case 'union':
        return { anyOf: type.types.map(valueSchema) };
      case 'tag':
        return define('ResourceTag', () => TAG);
      case 'ref': {
        const { name, documentation, properties } = database.get('typeDefinition', type.reference);
        return define(name, () => ({ description: documentation, ...objectSchema(properties, `${name}.`) }));
      }
      default:
        return {};
    }
  }

  function propertySchema(property: Property, key: string): Schema {
    const interrupts = interrupting.has(key);
    const update = replacing.has(key) ? 'replacement' : updateKind(property, interrupts);
    const refersTo = new Set(property.relationshipRefs?.map((target) => target.cloudFormationType));
    return {
      ...valueSchema(property.type),
      description: property.documentation,
      // The specification marks every SAM property as create-only, for want of data.
      updateRequires: resource.cloudFormationTransform ? undefined : update,
      interrupts: (interrupts && property.causesReplacement === 'maybe') || undefined,
      deprecated: String(property.deprecated) === 'WARN' || undefined,
      security: securityOf(property.scrutinizable),
      refersTo: refersTo.size > 0 ? [...refersTo] : undefined,
    };
  }

  function objectSchema(properties: Resource['properties'], prefix: string) {
    const entries = Object.entries(properties).sort(([a], [b]) => (a < b ? -1 : 1));
    const required = entries.filter(([, property]) => property.required).map(([name]) => name);
    return {
      type: 'object',
      properties: Object.fromEntries(
        entries.map(([name, property]) => [name, propertySchema(property, prefix + name)]),
      ),
      required: required.length > 0 ? required : undefined,
      additionalProperties: false,
    } as const;
  }

  return {
    typeName: resource.cloudFormationType,
    description: resource.documentation,
    ...objectSchema(resource.properties, ''),
    definitions,
    attributes: Object.fromEntries(
      Object.entries(resource.attributes).map(([name, { type, documentation }]) => [
        name,
        { ...valueSchema(type), description: documentation },
      ]),
    ),
    primaryIdentifier: resource.primaryIdentifier ?? [],
    refReturns: resource.cfnRefIdentifier ?? resource.primaryIdentifier ?? [],
    nameProperty: nameProperty(resource),
    stateful: resource.isStateful || undefined,
    security: securityOf(resource.scrutinizable),
    transform: resource.cloudFormationTransform,
  };
}

export function resourceTypes(): ResourceType[] {
  const database = loadAwsServiceSpecSync();
  return resourcesOf(database).map((resource) => resourceType(database, resource));
}
