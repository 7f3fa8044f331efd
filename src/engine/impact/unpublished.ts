// Changes that are made, and reach nobody, because what serves them is a snapshot that is not taken anew.
import { NOT_IN_VERSION } from '../checks/services/lambda.claims.ts';
import { ask } from '../query/settings.ts';
import type { Located } from '../query/site.ts';
import { resourceAt } from '../query/survey.ts';
import { sitesAt } from '../query/walk.ts';
import { someOf } from '../review/text.ts';
import type { Flag, ResourceImpact } from './model.ts';
import type { Progress } from './progress.ts';

interface Snapshots {
  /** The types whose changes a snapshot holds. */
  readonly parts: RegExp;
  /** The property by which a part and a snapshot name the whole. A part without it is the whole. */
  readonly route: string;
  readonly type: string;
  /** The properties that take effect at once. */
  readonly without: readonly string[];
  readonly message: (snapshots: string) => string;
}

const staleDeployment = (names: string): string =>
  `The API goes on serving the old deployment ${names}, so callers do not get this change. Give the deployment a new logical id.`;

const SNAPSHOTS: readonly Snapshots[] = [
  {
    parts: /^AWS::ApiGateway::(?:RestApi|Method|Resource|Authorizer|Model|RequestValidator|GatewayResponse)$/,
    route: 'RestApiId',
    type: 'AWS::ApiGateway::Deployment',
    without: ['Name', 'Description', 'Tags', 'EndpointConfiguration', 'FailOnWarnings', 'Mode'],
    message: staleDeployment,
  },
  {
    parts: /^AWS::ApiGatewayV2::(?:Api|Route|RouteResponse|Integration|IntegrationResponse|Authorizer|Model)$/,
    route: 'ApiId',
    type: 'AWS::ApiGatewayV2::Deployment',
    without: ['Name', 'Description', 'Tags', 'FailOnWarnings'],
    message: staleDeployment,
  },
  {
    parts: /^AWS::Lambda::Function$/,
    route: 'FunctionName',
    type: 'AWS::Lambda::Version',
    without: NOT_IN_VERSION,
    message: (names) =>
      `No version is published, so what uses ${names} goes on running the old code and settings. Give the version a new logical id.`,
  },
  {
    parts: /^AWS::StepFunctions::StateMachine$/,
    route: 'StateMachineArn',
    type: 'AWS::StepFunctions::StateMachineVersion',
    without: ['Tags'],
    message: (names) =>
      `No version is published, so what uses ${names} goes on running the old definition. Give the version the machine's StateMachineRevisionId.`,
  },
];

/** The resources of a type that name `whole` by a property. */
const naming = (whole: Located, type: string, route: string): Located[] =>
  whole.site.scope.survey.resources
    .values()
    .filter(
      (one) => one.type === type && sitesAt(one.site, 'Properties', route).some((site) => resourceAt(site) === whole),
    );

const deploysItself = (api: Located): boolean =>
  naming(api, 'AWS::ApiGatewayV2::Stage', 'ApiId').some(({ site }) =>
    ask((read) => read(site).isOn('Properties.AutoDeploy')),
  );

export function withUnpublished(impacts: readonly ResourceImpact[], progress: Progress): ResourceImpact[] {
  function flagsOf({ id, type, verdict }: ResourceImpact): Flag[] {
    const row = SNAPSHOTS.find(({ parts }) => parts.test(type));
    const isChanged =
      verdict === 'add' ||
      verdict === 'remove' ||
      (progress.changeOf(id, row?.without ?? []) ?? 'unlikely') !== 'unlikely';
    const part = row && isChanged && (progress.after.resources.get(id) ?? progress.before.resources.get(id));
    if (!part) return [];
    const [named = part.site] = type.endsWith('::Function') ? [] : sitesAt(part.site, 'Properties', row.route);
    const whole = progress.after.resources.get((named === part.site ? part : resourceAt(named))?.id ?? '');
    if (!whole || deploysItself(whole)) return [];
    const snapshots = naming(whole, row.type, row.route).map((one) => one.id);
    const isOld = (one: string): boolean => progress.before.resources.has(one) && !progress.replacementOf(one);
    return snapshots.length > 0 && snapshots.every(isOld)
      ? [{ code: 'not-deployed', message: row.message(someOf(snapshots)) }]
      : [];
  }
  return impacts.map((impact) => {
    const flags = flagsOf(impact);
    return flags.length > 0 ? { ...impact, flags: [...impact.flags, ...flags] } : impact;
  });
}
