// What a stack policy does to an update: an action needs an `Allow` that matches, and no `Deny`.
import { Ajv } from 'ajv';
import { matchesGlob } from '../base/glob.ts';
import type { Json } from '../document/tree/plain.ts';
import { amended, reasonOf, worstFirst } from './impacts.ts';
import type { ForecastGap, Reason, ResourceImpact } from './model.ts';
import { verdictIf } from './outcome.ts';
import { atMost, startedBy } from './shift.ts';

interface Statement {
  readonly Effect: 'Allow' | 'Deny';
  readonly Action?: readonly string[];
  readonly NotAction?: readonly string[];
  readonly Resource?: readonly string[];
  readonly NotResource?: readonly string[];
  readonly Condition?: Partial<Record<'StringEquals' | 'StringLike', { readonly ResourceType: readonly string[] }>>;
}

const closed = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const TEXTS = { type: 'array', items: { type: 'string' } };
const BY_TYPE = closed({ ResourceType: TEXTS }, ['ResourceType']);
const STATEMENT = closed(
  {
    Sid: true,
    Principal: true,
    Effect: { enum: ['Allow', 'Deny'] },
    ...Object.fromEntries(['Action', 'NotAction', 'Resource', 'NotResource'].map((key) => [key, TEXTS])),
    Condition: closed({ StringEquals: BY_TYPE, StringLike: BY_TYPE }),
  },
  ['Effect'],
);
const isPolicy = new Ajv({ coerceTypes: 'array' }).compile<{ Statement?: Statement[] }>(
  closed({ Version: true, Id: true, Statement: { type: 'array', items: STATEMENT } }),
);

/** Without statements, a policy allows everything. */
function readPolicy(written: Json | undefined): { statements?: Statement[] | undefined; fault?: string } {
  // A single statement needs no list around it. The copy is for Ajv, which makes lists of single texts in place.
  const policy: unknown = JSON.parse(JSON.stringify(written ?? {}), (key, value: unknown) =>
    key === 'Statement' ? [value].flat() : value,
  );
  if (isPolicy(policy)) return { statements: policy.Statement };
  const [error] = isPolicy.errors ?? [];
  return { fault: `${error?.instancePath || 'It'} ${error?.message}` };
}

const fits = (globs: readonly string[], text: string): boolean => globs.some((glob) => matchesGlob(glob, text));

function applies(rule: Statement, action: string, { id, type }: ResourceImpact): boolean {
  const { Action = ['*'], NotAction = [], Resource = ['*'], NotResource = [], Condition = {} } = rule;
  const resource = `LogicalResourceId/${id}`;
  return (
    fits(Action, action) &&
    !fits(NotAction, action) &&
    fits(Resource, resource) &&
    !fits(NotResource, resource) &&
    (Condition.StringEquals?.ResourceType.includes(type) ?? true) &&
    fits(Condition.StringLike?.ResourceType ?? ['*'], type)
  );
}

function denies(rules: readonly Statement[] | undefined, action: string, impact: ResourceImpact): boolean {
  const effects = rules?.filter((rule) => applies(rule, action, impact)).map(({ Effect }) => Effect);
  return effects !== undefined && (effects.includes('Deny') || !effects.includes('Allow'));
}

/** The actions of which the update takes one on a resource. More than one, or `undefined` among them, leaves it open. */
function actionsOn({ reasons }: ResourceImpact): (string | undefined)[] {
  const comesTo = (end: Reason['verdict']): Reason[] =>
    reasons.filter(({ verdict, risk }) => (risk ?? verdict) === end);
  const isSure = ({ certainty, risk }: Reason): boolean => certainty === 'certain' && !risk;
  const [removals, replacements] = [comesTo('remove'), comesTo('replace')];
  if (removals.some(isSure)) return ['Update:Delete'];
  if (replacements.some(isSure)) return ['Update:Replace'];
  if (comesTo('add').length > 0) return [];
  const isLikely = ({ certainty }: Reason): boolean => certainty !== 'unlikely';
  // A policy for deletion or updates is CloudFormation's own affair, and no call reaches the resource.
  const edits = reasons.filter(({ property }) => !/^\w+Policy\b|^Condition$/.test(property));
  return [
    ...(removals.some(isLikely) ? ['Update:Delete'] : []),
    ...(replacements.some(isLikely) ? ['Update:Replace'] : []),
    ...(edits.some(isLikely) ? ['Update:Modify'] : []),
    ...(edits.some(({ certainty }) => certainty === 'certain') ? [] : [undefined]),
  ];
}

/**
 * The `deployed` policy judges an update. The `next` one does if it is set first, which only the deployment knows.
 * A policy covers the resources of its own stack, and not those of a nested one.
 */
export function underStackPolicy(
  impacts: readonly ResourceImpact[],
  deployed: Json | undefined,
  next: Json | undefined,
): { impacts: readonly ResourceImpact[]; gaps: ForecastGap[] } {
  const read = [deployed, next].map(readPolicy);
  const [inForce, coming] = read.map(({ statements }) => statements);
  function judged(impact: ResourceImpact): ResourceImpact {
    const actions = impact.id.includes('/') || impact.type === 'Export' ? [] : actionsOn(impact);
    const deniedBy = (rules: typeof inForce) => actions.filter((action) => action && denies(rules, action, impact));
    const [now, later] = [deniedBy(inForce), deniedBy(coming)];
    if (now.length + later.length === 0) return impact;
    const isSure = now.length === actions.length;
    const message =
      now.length > 0
        ? `The stack policy denies ${now.join(' and ')} on it. Set a policy that allows that before the update.`
        : `The new stack policy denies ${later.join(' and ')} on it. Set that policy after the update.`;
    const shift = atMost(startedBy(), isSure ? 'certain' : 'possible');
    const refusal = { kind: 'stack-policy' } as const;
    return amended(impact, [reasonOf({ path: [], shift, message, refusal, ...verdictIf(isSure, 'refused') })]);
  }
  const fault = read.find((policy) => policy.fault)?.fault;
  const reason = `It cannot be read, so what it denies is not known: ${fault}.`;
  return {
    impacts: worstFirst(impacts.map(judged)),
    gaps: fault ? [{ code: 'setting', id: 'stackPolicy', reason }] : [],
  };
}
