// Events that come from an API. Each posts a route, which the API puts into its definition.
import { nodeAt } from '../../../document/tree/tree.ts';
import { textOf } from '../../../document/tree/scalars.ts';
import { invocationUri } from '../api/authorizers.ts';
import { ANY_METHOD, DEFAULT_ROUTE, withWildcards } from '../api/definition.ts';
import { API_KINDS } from '../api/implicit.ts';
import { onlyIf, ref, regionalArn, sub, type Draft, type Drafts } from '../draft.ts';
import { Field } from '../field.ts';
import { isAlphanumeric, shortHash } from '../hash.ts';
import { SAM_PREFIX, type Route, type World } from '../model.ts';
import { each, flag, integer, list, literal, map, text, written, type Shapes } from '../shape.ts';
import type { Unit } from '../unit.ts';
import { asRewritten } from '../values.ts';
import type { EventSource, SamEvent } from './event.ts';
import { starterRole } from './rules.ts';

const API_GATEWAY = 'apigateway.amazonaws.com';

const REST_ROUTE: Shapes = { ...each(written(text), 'Method', 'Path'), ...each(text, 'RestApiId', 'Stage'), Auth: map };

function apiOf({ properties, unit }: SamEvent, kind: Route['kind']): { id: string; reference: Draft } {
  const { eventKey, implicitId } = API_KINDS[kind];
  const given = properties.get(eventKey);
  if (!given.node) return { id: implicitId, reference: ref(implicitId) };
  const id = given.text ?? given.get('Ref').text ?? '';
  const type = unit.typeOf(id);
  const isOtherKind = type !== SAM_PREFIX + kind && Object.keys(API_KINDS).some((other) => type === SAM_PREFIX + other);
  if (id !== implicitId && (!type || isOtherKind))
    throw given.refusal(`must be a Ref to an ${SAM_PREFIX}${kind} in this template`);
  return { id, reference: given };
}

/** Here SAM does not merge: the tags are the resource's own, or else those of `Globals`. */
function tagsForApi({ id, read, resource }: Unit): Field | undefined {
  const kind = resource.get('Type').needText().slice(SAM_PREFIX.length);
  const setting = (key: string): Field | undefined => {
    const place = resource.get('Properties', key);
    const own = place.with(read((world) => nodeAt(world.written.get(id), ['Properties', key])));
    return own.ifFilled ?? place.with(read((world) => nodeAt(world.root, ['Globals', kind, key]))).ifFilled;
  };
  return setting('PropagateTags') && setting('Tags');
}

function post(event: SamEvent, kind: Route['kind'], integration: Drafts, responses: Drafts = {}): Route {
  const { field, properties, target, unit } = event;
  const isDefault = kind === 'HttpApi' && !properties.get('Path').isFilled && !properties.get('Method').isFilled;
  const route: Route = {
    apiId: apiOf(event, kind).id,
    kind,
    path: isDefault ? DEFAULT_ROUTE : properties.get('Path').needText(),
    method: isDefault ? ANY_METHOD : properties.get('Method').needText().toLowerCase(),
    event: field,
    resource: unit.resource,
    condition: unit.condition,
    targetId: target.id,
    integration: { httpMethod: 'POST', ...integration, uri: onlyIf(unit.condition, integration['uri']) },
    responses,
    tags: properties.has(API_KINDS[kind].eventKey) ? undefined : tagsForApi(unit),
  };
  unit.posts.routes.push(route);
  return route;
}

function sourceArn(event: SamEvent, { kind, method, path }: Route, partition?: string): Drafts {
  const verb = method === 'any' || method === ANY_METHOD ? '*' : method.toUpperCase();
  const pattern = withWildcards(path.replace(/(?<=.)\/$/, ''), kind);
  const isCatchAll = kind === 'HttpApi' && method === 'any' && pattern === `/${DEFAULT_ROUTE}`;
  const calls = isCatchAll ? pattern : `/${verb}${pattern === DEFAULT_ROUTE ? '' : pattern}`;
  const arn = regionalArn('execute-api', `\${__ApiId__}/\${__Stage__}${calls}`, partition);
  return { SourceArn: sub(arn, { __ApiId__: apiOf(event, kind).reference, __Stage__: '*' }) };
}

function stageNameOf(unit: Unit, apiId: string): string {
  const nameIn = (world: World) => nodeAt(world.written.get(apiId), ['Properties', 'StageName']);
  // Text is read as text, so that other edits to the API leave its functions alone.
  const name = unit.read((world) => textOf(nameIn(world)) ?? nameIn(world));
  return typeof name === 'string' ? name : (asRewritten(unit, new Field(name, apiId)).text ?? 'Stage');
}

export const FUNCTION_API: EventSource = {
  properties: {
    ...REST_ROUTE,
    RequestModel: map,
    RequestParameters: list,
    ResponseTransferMode: text,
    TimeoutInMillis: integer,
  },
  expand(event) {
    const { id, properties, unit } = event;
    const isStreamed = properties.get('ResponseTransferMode').is('RESPONSE_STREAM');
    const route = post(event, 'Api', {
      type: 'aws_proxy',
      uri: sub(invocationUri(event.target.arnPath, unit.partition, isStreamed)),
      responseTransferMode: isStreamed ? 'STREAM' : undefined,
    });
    const { apiId } = route;
    const stage = apiId === API_KINDS.Api.implicitId ? API_KINDS.Api.stageName : stageNameOf(unit, apiId);
    if (stage === '') throw properties.get('RestApiId').refusal('refers to an API whose StageName is empty');
    const suffix = isAlphanumeric(stage) ? stage : shortHash(stage);
    event.permit(API_GATEWAY, sourceArn(event, route, unit.partition), `${id}Permission${suffix}`);
  },
};

export const HTTP_API: EventSource = {
  properties: {
    ...each(literal(text), 'Method', 'Path'),
    ...each(text, 'ApiId', 'PayloadFormatVersion', 'Stage'),
    ...each(map, 'Auth', 'RouteSettings'),
    TimeoutInMillis: integer,
  },
  expand(event) {
    const uri = sub(invocationUri(event.target.arnPath));
    const route = post(event, 'HttpApi', { type: 'aws_proxy', payloadFormatVersion: '2.0', uri });
    event.permit(API_GATEWAY, sourceArn(event, route));
  },
};

export const STATE_MACHINE_API: EventSource = {
  properties: { ...REST_ROUTE, UnescapeMappingTemplate: literal(flag) },
  expand(event) {
    const unescape = event.properties.get('UnescapeMappingTemplate').isFilled ? String.raw`.replaceAll("\\'","'")` : '';
    const input = `$util.escapeJavaScript($input.json('$'))${unescape}`;
    const integration = {
      type: 'aws',
      uri: sub('arn:${AWS::Partition}:apigateway:${AWS::Region}:states:action/StartExecution'),
      credentials: starterRole(event, 'apigateway'),
      requestTemplates: {
        'application/json': sub(`{"input": "${input}", "stateMachineArn": "\${${event.target.id}}"}`),
      },
      responses: { 200: { statusCode: '200' }, 400: { statusCode: '400' } },
    };
    post(event, 'Api', integration, { 200: { description: 'OK' }, 400: { description: 'Bad Request' } });
  },
};
