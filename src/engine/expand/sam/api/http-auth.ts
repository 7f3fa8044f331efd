// Who may call an HTTP API.
import type { Draft } from '../draft.ts';
import type { Field } from '../field.ts';
import type { Route } from '../model.ts';
import { anything, check, each, flag, list, literal, map, mapOf, record } from '../shape.ts';
import type { Unit } from '../unit.ts';
import { AUTHORIZER, authorizerCalled, checkOptOut, headerScheme, IAM_SCHEME } from './authorizers.ts';
import { identitySources, lambdaAuthorizer, permitAuthorizer } from './authorizers.ts';
import { methodKey, type Definition } from './definition.ts';

const AUTH = literal(
  record({ ...each(anything, 'DefaultAuthorizer', 'EnableIamAuthorizer'), Authorizers: literal(mapOf(literal(map))) }),
);

const JWT_ONLY = ['AuthorizationScopes', 'IdentitySource', 'JwtConfiguration'];
const LAMBDA_ONLY = [
  'AuthorizerPayloadFormatVersion',
  'EnableFunctionDefaultPermissions',
  'EnableSimpleResponses',
  'FunctionArn',
  'FunctionInvokeRole',
  'Identity',
];
const IDENTITY_PREFIXES = ['$request.header.', '$request.querystring.', '$stageVariables.', '$context.'];

function schemeOf(unit: Unit, authorizer: Field): Draft {
  if (authorizer.has('OpenIdConnectUrl'))
    throw authorizer.get('OpenIdConnectUrl').refusal('is no longer supported. Use JwtConfiguration');
  const jwt = check(authorizer.get('JwtConfiguration'), literal(map));
  const misplaced = (jwt.isFilled ? LAMBDA_ONLY : JWT_ONLY)
    .map((key) => authorizer.get(key))
    .find((field) => field.isSet);
  if (misplaced)
    throw misplaced.refusal(
      `is only for ${jwt.isFilled ? 'a Lambda authorizer' : 'an authorizer with a JwtConfiguration'}`,
    );
  if (jwt.isFilled) {
    check(authorizer.get('AuthorizationScopes'), literal(list));
    const jwtConfiguration = Object.fromEntries(jwt.fields.map(({ name, node }) => [name.toLowerCase(), node]));
    const identitySource = authorizer.get('IdentitySource').needFilled();
    return { type: 'oauth2', [AUTHORIZER]: { type: 'jwt', jwtConfiguration, identitySource } };
  }
  const arn = authorizer.get('FunctionArn').needFilled();
  if (check(authorizer.get('EnableFunctionDefaultPermissions'), literal(flag)).isFilled)
    permitAuthorizer(unit, unit.id + authorizer.name, arn);
  const identity = check(authorizer.get('Identity'), literal(map)).ifFilled;
  return headerScheme('Unused', {
    [AUTHORIZER]: {
      type: 'request',
      ...lambdaAuthorizer(unit, authorizer),
      identitySource: identity && identitySources(identity, IDENTITY_PREFIXES),
      authorizerPayloadFormatVersion: authorizer.get('AuthorizerPayloadFormatVersion').needFilled(),
      enableSimpleResponses: authorizer.get('EnableSimpleResponses').ifFilled,
    },
  });
}

const isIam = (name: Field, auth: Field): boolean => name.is('AWS_IAM') && auth.get('EnableIamAuthorizer').is(true);

export function addHttpAuth(unit: Unit, definition: Definition, auth: Field): void {
  const schemes = definition.get('components', 'securitySchemes');
  if (check(auth, AUTH).get('EnableIamAuthorizer').is(true)) definition.put(schemes.get('AWS_IAM'), IAM_SCHEME);
  for (const authorizer of auth.get('Authorizers').fields)
    definition.put(schemes.get(authorizer.name), schemeOf(unit, authorizer));
  const name = auth.get('DefaultAuthorizer');
  if (!name.isFilled || name.isNoValue) return;
  if (!isIam(name, auth)) authorizerCalled(name, auth);
  for (const method of definition.paths.flatMap((path) => definition.pathItems(path)).flatMap((item) => item.fields)) {
    const key = methodKey(method.name);
    if (key !== 'options' && !method.parent?.has(key))
      throw method.refusal(`must be called ${key} to get the DefaultAuthorizer`);
  }
  const security = [{ [name.needText()]: auth.get('Authorizers', name.needText(), 'AuthorizationScopes').ifSet ?? [] }];
  for (const { method, operation } of definition.paths.flatMap((path) => definition.integratedAt(path)))
    if (method !== 'options' && !operation.get('security').isFilled)
      definition.put(operation.get('security'), security);
}

export function addHttpEventAuth(definition: Definition, route: Route, apiAuth: Field): void {
  const auth = route.event.get('Properties', 'Auth');
  const name = auth.get('Authorizer').ifFilled ?? apiAuth.get('DefaultAuthorizer').ifFilled;
  if (!name) throw auth.refusal('needs an Authorizer, because the API has no DefaultAuthorizer');
  if (name.is('NONE')) checkOptOut(name, apiAuth);
  const authorizer = name.is('NONE') || isIam(name, apiAuth) ? undefined : authorizerCalled(name, apiAuth);
  const asked = check(auth.get('AuthorizationScopes'), literal(list)).ifFilled;
  const scopes =
    authorizer && !name.is('AWS_IAM') ? (asked ?? authorizer.get('AuthorizationScopes').ifFilled) : undefined;
  for (const operation of definition.operationsOf(route))
    definition.append(operation.get('security'), { [name.needText()]: scopes ?? [] });
}
