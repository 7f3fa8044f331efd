// Who may call a REST API: authorizers and API keys, for the whole API and for single events.
import { isSame, type Draft } from '../draft.ts';
import type { Field } from '../field.ts';
import type { Route } from '../model.ts';
import { anything, check, each, flag, list, listOf, literal, map, mapOf, oneOf, openRecord, record } from '../shape.ts';
import type { Unit } from '../unit.ts';
import { needValue } from '../values.ts';
import { AUTH_TYPE, AUTHORIZER, authorizerCalled, checkOptOut, headerScheme, IAM_SCHEME } from './authorizers.ts';
import { IDENTITY_PARTS, identitySources, lambdaAuthorizer, permitAuthorizer } from './authorizers.ts';
import type { Definition } from './definition.ts';
import { addResourcePolicy } from './resource-policy.ts';

const AUTH = literal(
  record({
    ...each(anything, 'AddApiKeyRequiredToCorsPreflight', 'AddDefaultAuthorizerToCorsPreflight', 'ApiKeyRequired'),
    ...each(anything, 'DefaultAuthorizer', 'InvokeRole', 'UsagePlan'),
    Authorizers: literal(
      mapOf(
        literal(
          openRecord({
            AuthorizationScopes: literal(list),
            DisableFunctionDefaultPermissions: literal(flag),
            FunctionPayloadType: literal(oneOf('TOKEN', 'REQUEST')),
            Identity: literal(map),
          }),
        ),
      ),
    ),
    ResourcePolicy: map,
  }),
);

const SECURITY = literal(listOf(literal(map)));
const SCHEMES = 'securityDefinitions';
const IAM = 'AWS_IAM';
const API_KEY = 'api_key';
/** An event leaves these in an operation's security to keep the API's default away. */
const NO_AUTHORIZER = 'NONE';
const NO_API_KEY = 'api_key_false';

const IDENTITY_PREFIXES = ['method.request.header.', 'method.request.querystring.', 'stageVariables.', 'context.'];

function schemeOf(unit: Unit, authorizer: Field): Draft {
  const identity = authorizer.get('Identity');
  const isRequest = authorizer.get('FunctionPayloadType').is('REQUEST');
  const ttl = identity.get('ReauthorizeEvery');
  const isCached = !ttl.isSet || ttl.isMap || (ttl.isFilled && !ttl.is('0'));
  if (isRequest && isCached && !IDENTITY_PARTS.some((part) => identity.get(part).isFilled))
    throw identity.refusal(`needs one of ${IDENTITY_PARTS.join(', ')} in a REQUEST authorizer that caches`);
  const header = identity.get('Header').ifFilled ?? 'Authorization';
  const validation = { identityValidationExpression: identity.get('ValidationExpression').ifFilled };
  const pools = authorizer.get('UserPoolArn');
  if (pools.isFilled) {
    const type = 'cognito_user_pools';
    return headerScheme(header, {
      [AUTH_TYPE]: type,
      [AUTHORIZER]: { type, providerARNs: pools.oneOrMany, ...validation },
    });
  }
  const particular = isRequest
    ? { type: 'request', identitySource: identitySources(identity, IDENTITY_PREFIXES).join(', ') || undefined }
    : { type: 'token', ...validation };
  return headerScheme(isRequest ? 'Unused' : header, {
    [AUTH_TYPE]: 'custom',
    [AUTHORIZER]: { ...particular, ...lambdaAuthorizer(unit, authorizer) },
  });
}

function secure(definition: Definition, operation: Field, security: readonly Draft[]): void {
  const place = operation.get('security');
  if (!isSame(place.ifSet ?? [], security)) definition.put(place, security);
  if (definition.latest(place).get(0).has(IAM)) definition.putIfAbsent(definition.get(SCHEMES, IAM), IAM_SCHEME);
}

const declareApiKey = (definition: Definition): void =>
  definition.putIfAbsent(definition.get(SCHEMES, API_KEY), headerScheme('x-api-key'));

const securityOf = (operation: Field): Field[] => check(operation.get('security'), SECURITY).items;

const isOn = (setting: Field): boolean => !setting.node || setting.isFilled;

function applyDefaultAuthorizer(definition: Definition, auth: Field, name: Field): void {
  const scopes = name.is(IAM) ? [] : (authorizerCalled(name, auth).get('AuthorizationScopes').ifSet ?? []);
  const names = [IAM, ...auth.get('Authorizers').keys];
  for (const { method, operation } of definition.paths.flatMap((path) => definition.integratedAt(path))) {
    if (method === 'options' && !isOn(auth.get('AddDefaultAuthorizerToCorsPreflight'))) continue;
    const given = securityOf(operation);
    const chosen = given.filter((entry) => names.some((known) => entry.has(known)));
    const others = given.filter((entry) => !chosen.includes(entry));
    const optOut = others.find((entry) => entry.has(NO_AUTHORIZER));
    const authorizers = optOut ? [] : chosen.length > 0 ? chosen : [{ [name.needText()]: scopes }];
    const security = [...others.filter((entry) => entry !== optOut), ...authorizers];
    if (security.length > 0) secure(definition, operation, security);
  }
}

function applyDefaultApiKey(definition: Definition, auth: Field): void {
  declareApiKey(definition);
  for (const { method, operation } of definition.paths.flatMap((path) => definition.integratedAt(path))) {
    const given = securityOf(operation);
    const isExempt =
      given.some((entry) => entry.has(NO_API_KEY)) ||
      (method === 'options' && !isOn(auth.get('AddApiKeyRequiredToCorsPreflight')));
    const others = given.filter((entry) => !entry.has(API_KEY) && !entry.has(NO_API_KEY));
    secure(definition, operation, isExempt ? others : [...others, { [API_KEY]: [] }]);
  }
}

export function addApiAuth(unit: Unit, definition: Definition, auth: Field): void {
  check(auth, AUTH);
  const authorizers = auth.get('Authorizers').fields;
  const name = needValue(unit, auth.get('DefaultAuthorizer'));
  if (name.is(IAM)) definition.put(definition.get(SCHEMES, IAM), IAM_SCHEME);
  for (const authorizer of authorizers) {
    definition.put(definition.get(SCHEMES, authorizer.name), schemeOf(unit, authorizer));
    const arn = authorizer.get('FunctionArn');
    if (arn.isFilled && !authorizer.get('DisableFunctionDefaultPermissions').isFilled)
      permitAuthorizer(unit, unit.id + authorizer.name, arn, unit.partition);
  }
  // Without any authorizer, SAM ignores the default.
  if (name.is(IAM) || (name.isFilled && authorizers.length > 0)) applyDefaultAuthorizer(definition, auth, name);
  if (auth.get('ApiKeyRequired').isFilled) applyDefaultApiKey(definition, auth);
  addResourcePolicy(definition, auth.get('ResourcePolicy'), undefined, unit.properties.get('StageName'));
}

/** The role with which API Gateway calls the function of a route that is signed with IAM. */
export function callerCredentials(unit: Unit, route: Route, apiAuth: Field): Draft {
  const auth = route.event.get('Properties', 'Auth');
  if (!(auth.isFilled ? auth.get('Authorizer') : apiAuth.get('DefaultAuthorizer')).is(IAM)) return undefined;
  const role = [auth, apiAuth].find((holder) => holder.has('InvokeRole'))?.get('InvokeRole');
  if (!role || role.is('CALLER_CREDENTIALS')) return `arn:${unit.partition}:iam::*:user/*`;
  return role.is('NONE') ? undefined : role.ifFilled;
}

function eventAuthorizer(auth: Field, apiAuth: Field): Draft {
  const name = auth.get('Authorizer');
  const scopes = check(auth.get('AuthorizationScopes'), literal(list));
  if (!name.isFilled) {
    if (scopes.isFilled) throw scopes.refusal('needs an Authorizer beside it');
    return undefined;
  }
  if (name.is(NO_AUTHORIZER)) checkOptOut(name, apiAuth);
  if (name.is(NO_AUTHORIZER) || name.is(IAM)) return { [name.needText()]: [] };
  const authorizer = authorizerCalled(name, apiAuth);
  return { [authorizer.name]: scopes.ifSet ?? authorizer.get('AuthorizationScopes').ifSet ?? [] };
}

export function addEventAuth(definition: Definition, route: Route, apiAuth: Field, stage: Draft): void {
  const auth = route.event.get('Properties', 'Auth');
  const needsKey = auth.get('ApiKeyRequired').ifSet;
  if (needsKey && !needsKey.isFilled && !apiAuth.get('ApiKeyRequired').isFilled)
    throw needsKey.refusal('can be false only where the API itself has ApiKeyRequired');
  const added = [eventAuthorizer(auth, apiAuth), needsKey && { [needsKey.isFilled ? API_KEY : NO_API_KEY]: [] }];
  for (const operation of definition.operationsOf(route)) {
    secure(definition, operation, [...securityOf(operation), ...added]);
    if (needsKey?.isFilled) declareApiKey(definition);
  }
  addResourcePolicy(definition, check(auth.get('ResourcePolicy'), map), route.path, stage);
}
