// `Auth.UsagePlan`: a plan with a key, for one API or shared between them.
import { anyOf, sharedPolicies } from '../conditions.ts';
import { ref, type Drafts } from '../draft.ts';
import type { Field } from '../field.ts';
import type { PlanMember } from '../model.ts';
import { anything, check, each, literal, oneOf, record, written } from '../shape.ts';
import { explained, type Unit } from '../unit.ts';
import { needValue } from '../values.ts';

export const SHARED_PLAN_ID = 'ServerlessUsagePlan';
const SHARED_PREFIX = 'Serverless';
const SHARED_CONDITION = 'SharedUsagePlanCondition';

const SETTINGS = ['Description', 'Quota', 'Tags', 'Throttle', 'UsagePlanName'];
const USAGE_PLAN = literal(
  record({ ...each(anything, ...SETTINGS), CreateUsagePlan: written(oneOf('PER_API', 'SHARED', 'NONE')) }),
);

/** The settings are those of the last API. */
function addPlan(unit: Unit, prefix: string, members: readonly PlanMember[], attributes: Drafts): void {
  const last = members.at(-1);
  if (!last) return;
  const [plan, key] = [`${prefix}UsagePlan`, `${prefix}ApiKey`];
  const add = (id: string, type: string, properties: Drafts, dependsOn: readonly string[]): unknown =>
    unit.add(id, `AWS::ApiGateway::${type}`, properties, { attributes, dependsOn, cause: last.settings });
  const stages = members.map(({ apiId, stageId }) => ({ ApiId: ref(apiId), Stage: ref(stageId) }));
  const settings = { ...last.settings.pickFilled(...SETTINGS), ...(last.tags !== undefined && { Tags: last.tags }) };
  add(
    plan,
    'UsagePlan',
    { ApiStages: stages, ...settings },
    members.map(({ apiId }) => apiId),
  );
  const stageKeys = stages.map(({ ApiId, Stage }) => ({ RestApiId: ApiId, StageName: Stage }));
  add(key, 'ApiKey', { Enabled: true, StageKeys: stageKeys, Tags: last.tags }, [plan]);
  add(`${plan}Key`, 'UsagePlanKey', { KeyId: ref(key), KeyType: 'API_KEY', UsagePlanId: ref(plan) }, [key]);
}

export function requestUsagePlan(unit: Unit, settings: Field, member: Pick<PlanMember, 'stageId' | 'tags'>): void {
  const mode = needValue(unit, settings.get('CreateUsagePlan'));
  if (!check(settings, USAGE_PLAN).isSet || mode.is('NONE')) return;
  const joined = { ...member, apiId: unit.id, settings, resource: unit.resource };
  if (mode.is('SHARED')) unit.posts.planMembers.push(joined);
  else addPlan(unit, unit.id, [joined], unit.handedDown);
  for (const name of ['UsagePlan', 'UsagePlanKey', 'ApiKey'])
    unit.expose(name, (mode.is('SHARED') ? SHARED_PREFIX : unit.id) + name);
}

export function expandSharedPlan(unit: Unit, members: readonly PlanMember[]): void {
  const resources = members.map((member) => member.resource);
  const conditions = [...new Set(resources.map((resource) => resource.get('Condition').text))];
  const isConditional = conditions.every((condition) => condition !== undefined);
  // For a single condition, SAM writes its bare name.
  if (isConditional)
    unit.conditions.set(
      SHARED_CONDITION,
      conditions.length > 1 ? anyOf(conditions.toSorted()) : explained(conditions[0], resources[0] ?? unit.resource),
    );
  addPlan(unit, SHARED_PREFIX, members, {
    Condition: isConditional ? SHARED_CONDITION : undefined,
    ...sharedPolicies(resources),
  });
}
