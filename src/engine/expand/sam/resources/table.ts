import { record, written, type Shape, type Shapes } from '../shape.ts';
import type { Unit } from '../unit.ts';
import { API, expandApi } from './api.ts';
import { APPLICATION, expandApplication } from './application.ts';
import { CAPACITY_PROVIDER, expandCapacityProvider } from './capacity-provider.ts';
import { CONNECTOR, expandConnector } from './connector.ts';
import { expandFunction, FUNCTION } from './function.ts';
import { expandGraphQlApi, GRAPHQL } from './graphql-api.ts';
import { expandHttpApi, HTTP_API } from './http-api.ts';
import { expandLayerVersion, LAYER_VERSION } from './layer-version.ts';
import { expandSimpleTable, SIMPLE_TABLE } from './simple-table.ts';
import { expandStateMachine, STATE_MACHINE } from './state-machine.ts';
import { expandWebSocketApi, WEBSOCKET_API } from './websocket-api.ts';

/** In this order, because APIs need the events of the first two, and connectors need all that was generated. */
export const PHASES = ['functions', 'stateMachines', 'apis', 'others', 'connectors'] as const;

export interface SamType {
  readonly phase: (typeof PHASES)[number];
  readonly properties: Shape;
  readonly expand: (unit: Unit) => void;
}

const samType = (phase: SamType['phase'], properties: Shapes, expand: SamType['expand']): SamType => ({
  phase,
  properties: written(record(properties)),
  expand,
});

export const SAM_TYPES = {
  'AWS::Serverless::Api': samType('apis', API, expandApi),
  'AWS::Serverless::Application': samType('others', APPLICATION, expandApplication),
  'AWS::Serverless::CapacityProvider': samType('others', CAPACITY_PROVIDER, expandCapacityProvider),
  'AWS::Serverless::Connector': samType('connectors', CONNECTOR, expandConnector),
  'AWS::Serverless::Function': samType('functions', FUNCTION, expandFunction),
  'AWS::Serverless::GraphQLApi': samType('others', GRAPHQL, expandGraphQlApi),
  'AWS::Serverless::HttpApi': samType('apis', HTTP_API, expandHttpApi),
  'AWS::Serverless::LayerVersion': samType('others', LAYER_VERSION, expandLayerVersion),
  'AWS::Serverless::SimpleTable': samType('others', SIMPLE_TABLE, expandSimpleTable),
  'AWS::Serverless::StateMachine': samType('stateMachines', STATE_MACHINE, expandStateMachine),
  'AWS::Serverless::WebSocketApi': samType('apis', WEBSOCKET_API, expandWebSocketApi),
};
