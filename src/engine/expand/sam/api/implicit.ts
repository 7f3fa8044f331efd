// The API that SAM declares for the events that name none.
import { sharedCondition, sharedPolicies } from '../conditions.ts';
import { build, spread, unlessEmpty } from '../draft.ts';
import { Field } from '../field.ts';
import { SAM_PREFIX, type Route } from '../model.ts';
import type { Unit } from '../unit.ts';

export const API_KINDS = {
  Api: { eventKey: 'RestApiId', implicitId: 'ServerlessRestApi', stageName: 'Prod' },
  HttpApi: { eventKey: 'ApiId', implicitId: 'ServerlessHttpApi', stageName: undefined },
} as const;

export function implicitApi(unit: Pick<Unit, 'conditions'>, kind: Route['kind'], routes: readonly Route[]): Field {
  const { implicitId, stageName } = API_KINDS[kind];
  const tags = unlessEmpty(
    Object.fromEntries(routes.flatMap(({ tags }) => (tags ? Object.entries(spread(tags)) : []))),
  );
  const resource = build({
    Type: SAM_PREFIX + kind,
    Condition: sharedCondition(
      unit,
      `${implicitId}Condition`,
      routes.map((route) => route.condition),
    ),
    ...sharedPolicies(routes.map((route) => route.resource)),
    Properties: { StageName: stageName, Tags: tags, PropagateTags: tags && true },
  });
  return new Field(resource, implicitId);
}
