import { capitalized } from '../../../base/text.ts';
import { FN } from '../../../document/tree/functions.ts';
import { warning } from '../../../findings/problem.ts';
import { invocationUri, permitAuthorizer } from '../api/authorizers.ts';
import { addV2Domain } from '../api/domain.ts';
import { call, ref, regionalArn, spread, sub, type Drafts } from '../draft.ts';
import type { Field } from '../field.ts';
import { isAlphanumeric } from '../hash.ts';
import { check, each, flag, literal, map, mapOf, oneOf, required, text, written, type Shapes } from '../shape.ts';
import { propagatedTags } from '../tags.ts';
import type { Unit } from '../unit.ts';
import { withParameters } from '../values.ts';

const OF_API: Shapes = {
  ...each(text, 'ApiKeySelectionExpression', 'Description'),
  ...each(flag, 'DisableExecuteApiEndpoint', 'DisableSchemaValidation'),
  IpAddressType: oneOf('ipv4', 'dualstack'),
  RouteSelectionExpression: required(text),
};

const OF_STAGE = ['AccessLogSettings', 'DefaultRouteSettings', 'RouteSettings', 'StageVariables'];
const OF_ROUTE = [
  'ApiKeyRequired',
  'ModelSelectionExpression',
  'OperationName',
  'RequestModels',
  'RouteResponseSelectionExpression',
];

export const WEBSOCKET_API: Shapes = {
  ...OF_API,
  ...each(map, ...OF_STAGE, 'Auth', 'Domain', 'Tags'),
  ...each(flag, 'FailOnWarnings', 'PropagateTags'),
  ...each(text, 'Name', 'StageName'),
  Routes: written(mapOf(literal(map))),
};

const CONNECT = '$connect';
const MARK = { 'websocketapi:createdBy': 'SAM' };

/** What the route for `$connect` says about who may connect. */
function authorization(unit: Unit, cause: Field): Drafts {
  const type = check(cause.get('AuthType'), written(oneOf('AWS_IAM', 'CUSTOM', 'NONE')));
  if (!type.is('CUSTOM')) {
    const other = cause.fields.find(({ name }) => name !== 'AuthType');
    if (other) throw other.refusal('is only for the AuthType CUSTOM');
    return { AuthorizationType: type };
  }
  const id = `${unit.id}ConnectAuthorizer`;
  const arn = cause.get('AuthArn').needFilled();
  const authorizer = {
    ApiId: ref(unit.id),
    Name: cause.get('Name').ifFilled ?? id,
    AuthorizerType: 'REQUEST',
    AuthorizerUri: sub(invocationUri('AuthArn'), { AuthArn: arn }),
    AuthorizerCredentialsArn: cause.get('InvokeRole'),
    ...cause.pick('IdentitySource'),
  };
  unit.add(id, 'AWS::ApiGatewayV2::Authorizer', authorizer, { cause });
  if (!cause.get('InvokeRole').isFilled) permitAuthorizer(unit, unit.id, arn);
  return { AuthorizationType: type, AuthorizerId: ref(id) };
}

/** Gives the route's id. */
function addRoute(unit: Unit, cause: Field, auth: Field, stage: Field | undefined): string {
  const key = cause.name;
  const word = key.replace(/^\$(?=(?:connect|disconnect|default)$)/, '');
  if (!isAlphanumeric(word))
    throw cause.refusal('must be called $connect, $disconnect or $default, or with letters and digits');
  const prefix = unit.id + capitalized(word.toLowerCase());
  const parameters = cause.get('RequestParameters').ifFilled;
  if (parameters && key !== CONNECT) throw parameters.refusal(`is only for the route ${CONNECT}`);
  const arn = cause.get('FunctionArn').needFilled();
  const route = {
    ApiId: ref(unit.id),
    RouteKey: key,
    ...cause.pick(...OF_ROUTE),
    RequestParameters: parameters,
    ...(key === CONNECT && auth.isFilled && authorization(unit, auth)),
    Target: call(FN.Join, ['/', ['integrations', ref(`${prefix}Integration`)]]),
  };
  const integration = {
    ApiId: ref(unit.id),
    IntegrationType: 'AWS_PROXY',
    IntegrationUri: sub(invocationUri('FunctionArn'), { FunctionArn: arn }),
    TimeoutInMillis: cause.get('IntegrationTimeout'),
  };
  const stageText = stage?.isCall ? '${__StageName__}' : (stage?.text ?? 'default');
  const source = regionalArn('execute-api', `\${${unit.id}.ApiId}/${stageText}/${key}`);
  const permission = {
    Action: 'lambda:InvokeFunction',
    FunctionName: arn,
    Principal: 'apigateway.amazonaws.com',
    SourceArn: sub(source, stage?.isCall ? { __StageName__: stage } : undefined),
  };
  unit.add(`${prefix}Integration`, 'AWS::ApiGatewayV2::Integration', integration, { cause });
  unit.add(`${prefix}Permission`, 'AWS::Lambda::Permission', permission, { cause });
  return unit.add(`${prefix}Route`, 'AWS::ApiGatewayV2::Route', route, { cause }).id;
}

export function expandWebSocketApi(unit: Unit): void {
  const { id, properties } = unit;
  const routes = withParameters(unit, properties.get('Routes').needFilled());
  const auth = withParameters(unit, properties.get('Auth'));
  if (auth.isFilled && !routes.has(CONNECT)) throw auth.refusal(`needs a route called ${CONNECT}`);
  const mutualTls = properties.get('Domain', 'MutualTlsAuthentication');
  if (mutualTls.isFilled) throw mutualTls.refusal('is not available for a WebSocket API');
  const stage = properties.get('StageName').ifSet;
  if (stage?.is('$default')) throw stage.refusal('cannot be $default in a WebSocket API');

  const tags = { ...spread(properties.get('Tags')), ...MARK };
  const api = {
    Name: properties.get('Name').ifSet ?? id,
    ProtocolType: 'WEBSOCKET',
    ...properties.pick(...Object.keys(OF_API)),
    Tags: tags,
  };
  unit.become('AWS::ApiGatewayV2::Api', api);
  const routeIds = routes.fields.map((route) => addRoute(unit, route, auth, stage));
  const handedTags = propagatedTags(properties) ? tags : MARK;
  const stageId = `${id}${!stage || stage.is('default') ? 'Default' : (stage.text ?? '')}Stage`;
  unit.add(
    stageId,
    'AWS::ApiGatewayV2::Stage',
    {
      ApiId: ref(id),
      StageName: stage ?? 'default',
      AutoDeploy: true,
      ...properties.pick(...OF_STAGE),
      Tags: handedTags,
    },
    { dependsOn: properties.get('RouteSettings').isFilled ? routeIds : undefined },
  );
  unit.expose('Stage', stageId);
  addV2Domain(unit, stageId, handedTags);
  dropAttributes(unit);
}

/** Of this one type, SAM carries over no attribute but `DependsOn`. */
function dropAttributes(unit: Unit): void {
  for (const key of Object.keys(unit.allAttributes).filter((name) => name !== 'DependsOn')) {
    for (const { attributes } of unit.pending) delete attributes[key];
    if (key !== 'Metadata')
      unit.findings.push(
        warning('sam', `SAM drops the ${key} of the WebSocket API "${unit.id}".`, unit.resource.get(key).span),
      );
  }
}
