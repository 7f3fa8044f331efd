import { build, getAtt, ref, sub, unlessEmpty, type Draft, type Drafts } from '../draft.ts';
import type { Field } from '../field.ts';
import { FUNCTION, GRAPHQL_API } from '../iam/connector-profiles.ts';
import { anything, each, either, flag, listOf, literal, map, mapOf, oneOf, refuseTogether, text } from '../shape.ts';
import { required, written, type Shapes } from '../shape.ts';
import { tag, tagList } from '../tags.ts';
import type { Unit } from '../unit.ts';
import { connect } from './connector.ts';
import { addPart, addServiceRole, expandResolvers, RESOLVING, settings } from './graphql-resolvers.ts';

const AUTHORIZER: Shapes = {
  Type: written(oneOf('AMAZON_COGNITO_USER_POOLS', 'API_KEY', 'AWS_IAM', 'AWS_LAMBDA', 'OPENID_CONNECT')),
  LambdaAuthorizer: settings(['AuthorizerUri'], ['AuthorizerResultTtlInSeconds', 'IdentityValidationExpression']),
  OpenIDConnect: settings([], ['AuthTTL', 'ClientId', 'IatTTL', 'Issuer']),
  UserPool: settings(['UserPoolId'], ['AppIdClientRegex', 'AwsRegion', 'DefaultAction']),
};

/** The types of authorizer that need settings, and the key that holds them. */
const SETTINGS_KEYS = {
  AMAZON_COGNITO_USER_POOLS: 'UserPool',
  AWS_LAMBDA: 'LambdaAuthorizer',
  OPENID_CONNECT: 'OpenIDConnect',
};

const CARRIED_OVER = ['IntrospectionConfig', 'OwnerContact', 'QueryDepthLimit', 'ResolverCountLimit', 'Visibility'];

export const GRAPHQL: Shapes = {
  ...each(anything, 'Name', ...CARRIED_OVER),
  ...each(literal(text), 'SchemaInline', 'SchemaUri'),
  ...RESOLVING,
  ApiKeys: literal(mapOf(settings([], ['ApiKeyId', 'Description', 'ExpiresOn']))),
  Auth: required(settings([], [], { ...AUTHORIZER, Additional: literal(listOf(settings([], [], AUTHORIZER))) })),
  Cache: settings(['ApiCachingBehavior', 'Ttl', 'Type'], ['AtRestEncryptionEnabled', 'TransitEncryptionEnabled']),
  DomainName: settings(['CertificateArn', 'DomainName'], ['Description']),
  Logging: literal(either(flag, settings([], ['CloudWatchLogsRoleArn', 'ExcludeVerboseContent', 'FieldLogLevel']))),
  Tags: map,
  XrayEnabled: literal(flag),
};

function authentication(auth: Field, isAdditional: boolean): Drafts {
  const [first, second] = Object.values(SETTINGS_KEYS).filter((key) => auth.get(key).isSet);
  if (second) throw auth.get(second).refusal(`cannot be used together with ${first}`);
  const key = Object.entries(SETTINGS_KEYS).find(([type]) => auth.get('Type').is(type))?.[1];
  if (!key) return { AuthenticationType: auth.get('Type') };
  const config = auth.get(key);
  if (!config.isSet) throw config.refusal('is required for this Type');
  const keys = config.keys.filter((name) => !isAdditional || name !== 'DefaultAction');
  return { AuthenticationType: auth.get('Type'), [`${key}Config`]: config.pick(...keys) };
}

function logConfig(unit: Unit): Draft {
  const logging = unit.properties.get('Logging');
  if (logging.is(false)) return undefined;
  const policy = sub('arn:${AWS::Partition}:iam::aws:policy/service-role/AWSAppSyncPushToCloudWatchLogs');
  return {
    ...logging.pickFilled('ExcludeVerboseContent'),
    FieldLogLevel: logging.get('FieldLogLevel').ifFilled ?? 'ALL',
    CloudWatchLogsRoleArn:
      logging.get('CloudWatchLogsRoleArn').ifFilled ??
      addServiceRole(unit, `${unit.id}CloudWatchRole`, unit.resource, [policy]),
  };
}

function permitAuthorizers(unit: Unit, authorizers: readonly Field[]): void {
  for (const [index, cause] of authorizers.filter((auth) => auth.get('Type').is('AWS_LAMBDA')).entries()) {
    connect(unit, {
      id: `${unit.id}ToLambdaAuthConnector${index + 1}`,
      Source: { field: cause, type: GRAPHQL_API, facts: { ResourceId: getAtt(unit.id, 'ApiId') } },
      Destination: { field: cause, type: FUNCTION, facts: { Arn: cause.get('LambdaAuthorizer', 'AuthorizerUri') } },
      permissions: cause.with(build(['Write'])),
      attributes: {},
      cause,
    });
  }
}

export function expandGraphQlApi(unit: Unit): void {
  const { id, properties } = unit;
  const auth = properties.get('Auth');
  const additional = auth.get('Additional').items;
  const api = unit.become(GRAPHQL_API, {
    Name: properties.get('Name').ifFilled ?? id,
    ...authentication(auth, false),
    AdditionalAuthenticationProviders: unlessEmpty(additional.map((other) => authentication(other, true))),
    ...properties.pickFilled(...CARRIED_OVER),
    ...properties.pick('XrayEnabled'),
    Tags: [...tagList(properties.get('Tags').fields), tag('graphqlapi:createdBy', 'SAM')],
  });
  api.properties['LogConfig'] = logConfig(unit);
  permitAuthorizers(unit, [auth, ...additional]);

  refuseTogether(properties, 'SchemaInline', 'SchemaUri');
  const schema = properties.get('SchemaInline').ifFilled ?? properties.get('SchemaUri').ifFilled;
  if (!schema) throw unit.resource.refusal('needs SchemaInline or SchemaUri');
  addPart(unit, 'Schema', 'GraphQLSchema', schema, {
    Definition: properties.get('SchemaInline'),
    DefinitionS3Location: properties.get('SchemaUri'),
  });
  for (const key of properties.get('ApiKeys').fields)
    addPart(unit, key.name, 'ApiKey', key, { ...key.pick('ApiKeyId', 'Description'), Expires: key.get('ExpiresOn') });
  const cache = properties.get('Cache').ifSet;
  if (cache) addPart(unit, 'ApiCache', 'ApiCache', cache, cache.pick(...cache.keys));
  const domain = properties.get('DomainName').ifSet;
  if (domain) {
    const domainId = addPart(unit, 'DomainName', 'DomainName', domain, {
      ApiId: undefined,
      ...domain.pick(...domain.keys),
    });
    addPart(unit, 'DomainNameApiAssociation', 'DomainNameApiAssociation', domain, { DomainName: ref(domainId) });
  }
  expandResolvers(unit);
}
