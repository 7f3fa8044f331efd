import { own } from '../../../document/tree/plain.ts';
import { typeNameOf } from '../../../resource-types/resources.ts';
import { build, isSame, ref, spread, sub, type Draft, type Drafts } from '../draft.ts';
import { Editor } from '../editor.ts';
import { readField, Field } from '../field.ts';
import { FACTS_BY_TYPE, PLAIN_TYPES, PROFILES, ROLE_PROPERTY, RULE } from '../iam/connector-profiles.ts';
import type { Facts, ResourceProfile, RoleProfile } from '../iam/connector-profiles.ts';
import { actionsIn, allow, allowFrom, policyDocument } from '../iam/statements.ts';
import { SAM_PREFIX, type World } from '../model.ts';
import { check, either, listOf, literal, map, oneOf, text, written, type Shapes } from '../shape.ts';
import { explained, type Unit } from '../unit.ts';

export const CONNECTOR: Shapes = {
  Source: written(map),
  Destination: written(either(map, listOf(literal(map)))),
  Permissions: written(listOf(literal(text))),
};

export interface End {
  readonly field: Field;
  readonly id?: string;
  readonly type: string;
  readonly facts: Facts;
}

export interface Connection {
  readonly id: string;
  /** Tells the resources for one destination of a list from those for the others. */
  readonly suffix?: string;
  readonly Source: End;
  readonly Destination: End;
  readonly permissions: Field;
  readonly attributes: Drafts;
  readonly cause: Field;
}

/** A rule has a role for each of its targets. */
function roleOf(resource: Field, type: string, other: Field): string | undefined {
  const properties = resource.get('Properties');
  if (type !== RULE) return properties.get(own(ROLE_PROPERTY, type) ?? '').referent;
  const isOther = (arn: Field): boolean =>
    other.has('Id') ? other.get('Id').is(arn.referent ?? '') : isSame(arn, other.get('Arn'));
  return properties
    .get('Targets')
    .items.find((target) => isOther(target.get('Arn')))
    ?.get('RoleArn').referent;
}

function endOf(unit: Unit, field: Field, other: Field): End {
  if (field.has('Id') === field.keys.some((key) => key !== 'Id' && key !== 'Qualifier'))
    throw field.refusal('needs either an Id, with at most a Qualifier, or a Type with the facts about the resource');
  if (!field.has('Id')) {
    const type = field.get('Type').needText();
    return { field, type: own(PLAIN_TYPES, type) ?? type, facts: spread(field) };
  }
  const id = field.get('Id').needText();
  const resource = readField(unit.read, id, (world) => world.expanded.get(id));
  if (!resource.node) throw field.get('Id').refusal('is not the id of a resource in this template');
  const type = resource.get('Type').needText();
  if (type.startsWith(SAM_PREFIX)) throw field.unknown(`is "${id}", which could not be expanded`);
  const role = roleOf(resource, type, other);
  const facts = { ...own(FACTS_BY_TYPE, type)?.(id), RoleName: role && ref(role), ...field.pick('Qualifier') };
  return { field, id, type, facts };
}

function fact({ field, facts, id }: End, name: string): Draft {
  const value = field.with(build(facts[name]));
  if (value.isFilled) return value;
  throw id
    ? field.refusal(`is "${id}", whose ${name} cannot be told from the template`)
    : field.get(name).refusal('is required');
}

function filledIn(pattern: string, connection: Connection): Draft {
  const variables = Array.from(pattern.matchAll(/\$\{(Source|Destination)(\w+)\}/g), ([whole, end, name = '']) => ({
    isAll: whole === pattern,
    entry: [`${end}${name}`, fact(end === 'Source' ? connection.Source : connection.Destination, name)] as const,
  }));
  if (variables[0]?.isAll) return variables[0].entry[1];
  return sub(pattern, variables.length > 0 ? Object.fromEntries(variables.map(({ entry }) => entry)) : undefined);
}

function mappingsBetween(world: World, sourceId: string | undefined, functionId: string | undefined): string[] {
  const ids: string[] = [];
  for (const [id, node] of world.expanded) {
    if (typeNameOf(node) !== 'AWS::Lambda::EventSourceMapping') continue;
    const mapping = new Field(node, id).get('Properties');
    if (mapping.get('EventSourceArn').referent === sourceId && mapping.get('FunctionName').referent === functionId)
      ids.push(id);
  }
  return ids;
}

function waiterOf(unit: Unit, { Source, Destination }: Connection, { awaitedBy }: RoleProfile): string | undefined {
  if (awaitedBy === 'source') return Source.id;
  if (!awaitedBy || !Source.id || !Destination.id) return undefined;
  const mappings = unit.read((world) => mappingsBetween(world, Source.id, Destination.id));
  return mappings.length === 1 ? mappings[0] : undefined;
}

type Grant = readonly [suffix: string, type: string, properties: Drafts];

function roleGrant(connection: Connection, profile: RoleProfile): Grant {
  const asked = connection.permissions.items.map((item) => item.text);
  const missing = profile.needs?.find((access) => !asked.includes(access));
  if (missing) throw connection.permissions.refusal(`must include ${missing} for these two kinds of resource`);
  const statements = Object.entries(profile.grants)
    .flatMap(([access, rows]) => (asked.includes(access) ? rows : []))
    .map(([actions, ...resources]) =>
      allow(
        actionsIn(actions),
        resources.map((resource) => filledIn(resource, connection)),
      ),
    );
  const roles = [fact(connection[profile.holder], 'RoleName')];
  return ['Policy', 'AWS::IAM::ManagedPolicy', { PolicyDocument: policyDocument(statements), Roles: roles }];
}

function resourceGrant(connection: Connection, { kind, service, sourceArn, namesAccount }: ResourceProfile): Grant {
  const source = filledIn(sourceArn ?? '${SourceArn}', connection);
  const arn = fact(connection.Destination, 'Arn');
  const principal = `${service}.amazonaws.com`;
  const allowing = (action: string): Draft => policyDocument([allowFrom({ Service: principal }, action, arn, source)]);
  if (kind === 'topic')
    return ['TopicPolicy', 'AWS::SNS::TopicPolicy', { Topics: [arn], PolicyDocument: allowing('sns:Publish') }];
  if (kind === 'queue') {
    const queues = [fact(connection.Destination, 'QueueUrl')];
    return ['QueuePolicy', 'AWS::SQS::QueuePolicy', { Queues: queues, PolicyDocument: allowing('sqs:SendMessage') }];
  }
  const permission = { Action: 'lambda:InvokeFunction', FunctionName: arn, Principal: principal, SourceArn: source };
  const account = namesAccount ? sub('${AWS::AccountId}') : undefined;
  return ['WriteLambdaPermission', 'AWS::Lambda::Permission', { ...permission, SourceAccount: account }];
}

/** Adds the policy or permission, and gives its id. */
export function connect(unit: Unit, connection: Connection): string {
  const { Source, Destination, permissions, attributes, cause } = connection;
  const profile = own(own(PROFILES, Source.type) ?? {}, Destination.type);
  if (!profile)
    throw Destination.field.refusal(`is an ${Destination.type}, which SAM cannot connect to from an ${Source.type}`);
  const offered = profile.kind === 'role' ? Object.keys(profile.grants) : ['Write'];
  check(permissions.needFilled(), listOf(literal(oneOf(...offered))));
  const [suffix, type, properties] =
    profile.kind === 'role' ? roleGrant(connection, profile) : resourceGrant(connection, profile);
  const id = connection.id + suffix + (connection.suffix ?? '');
  const described = (end: End): Draft => ({ Type: (end.id && unit.typeOf(end.id)) ?? end.type });
  const metadata = {
    ...spread(cause.with(build(attributes['Metadata']))),
    'aws:sam:connectors': { [connection.id]: { Source: described(Source), Destination: described(Destination) } },
  };
  unit.add(id, type, properties, { attributes: { ...attributes, Metadata: metadata }, cause });
  const waiter = profile.kind === 'role' && waiterOf(unit, connection, profile);
  if (waiter) unit.amend(waiter, (resource) => resource.include(resource.get('DependsOn'), id));
  return id;
}

export function expandConnector(unit: Unit): void {
  const { id, properties } = unit;
  const [source, destinations] = [properties.get('Source'), properties.get('Destination').needFilled()];
  const ids = destinations.oneOrMany.map((destination, index) =>
    connect(unit, {
      id,
      suffix: destinations.isList ? `Destination${index}` : '',
      Source: endOf(unit, source, destination),
      Destination: endOf(unit, destination, source),
      permissions: properties.get('Permissions'),
      attributes: unit.allAttributes,
      cause: unit.resource,
    }),
  );
  unit.posts.connectors.push({ id, grantIds: ids });
}

/** An entry of a resource's `Connectors`, as the resource that it is short for. */
export function embeddedConnector(sourceId: string, entry: Field): Field {
  const properties = check(check(entry, written(map)).get('Properties'), written(map));
  const reference = check(properties.get('SourceReference'), literal(map));
  if (reference.has('Id'))
    throw reference.get('Id').refusal('cannot be set, because the source is the resource itself');
  const connector = new Editor(entry);
  connector.put(entry.get('Type'), explained(`${SAM_PREFIX}Connector`, entry));
  connector.put(properties.get('Source'), { Id: sourceId, ...spread(reference) });
  connector.put(reference, undefined);
  return new Field(connector.root.node, sourceId + entry.name);
}
