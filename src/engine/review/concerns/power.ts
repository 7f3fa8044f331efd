// Identities that can do anything, or can give themselves more than they have.
import { patternCovers } from '../../resource-types/wildcards.ts';
import { actionsIn, guardsCover, isNegated, objectsIn, patternsCover, patternsOf } from '../access/cover.ts';
import type { Statement } from '../access/statement.ts';
import { someOf } from '../text.ts';
import { arnOf, isOpen, resourceNamedBy, shown, soleHole, type Value } from '../value.ts';
import {
  allowing,
  can,
  namesOf,
  unknownTests,
  valueSites,
  type Search,
  type Sighting,
  type Subject,
} from './sighting.ts';

const reaches = ({ actions }: Statement, action: string): boolean =>
  patternsCover(actionsIn(actions), patternsOf([action.toLowerCase()]));

/** The statements that take something away from an identity: its denials and its boundary. */
const limitsOf = ({ statements }: Subject, holder: Value): Statement[] =>
  statements.filter(
    ({ kind, effect, isBoundary, principals }) =>
      kind === 'identity' &&
      (effect === 'Deny' || isBoundary) &&
      principals.values.some(({ text }) => text === holder.text),
  );

function isBlocked(limits: readonly Statement[], { site }: Statement, action: string, object: string): boolean {
  const isOnObject = ({ on }: Statement): boolean => patternsCover(objectsIn(on), patternsOf([object]));
  const denials = limits.filter(
    (limit) => limit.effect === 'Deny' && limit.tests.length === 0 && reaches(limit, action) && isOnObject(limit),
  );
  const boundary = limits.filter(({ effect }) => effect === 'Allow');
  const lets = (limit: Statement): boolean => limit.isUnread ?? reaches(limit, action);
  return (
    guardsCover(
      denials.map((denial) => denial.site.when),
      site.when,
    ) ||
    (boundary.length > 0 && !boundary.some(lets))
  );
}

/** A statement's holders, less those whose limits `stop` it. Nothing if none is left. */
function sighting(
  subject: Subject,
  statement: Statement,
  stop: (limits: readonly Statement[]) => boolean,
  found: { power: string; values: readonly Value[]; unknown: readonly Value[] },
): Sighting[] {
  const { resource, principals, policy, tests } = statement;
  const holders = principals.values.filter((holder) => !stop(limitsOf(subject, holder)));
  if (holders.length === 0 && principals.values.length > 0) return [];
  const limits = holders.flatMap((holder) => limitsOf(subject, holder)).filter(({ isImplied }) => !isImplied);
  const isBounded = (holder: Value): boolean => limitsOf(subject, holder).some(({ isUnread }) => isUnread);
  const boundaries = holders.every(isBounded)
    ? limits.flatMap((limit) => (limit.isUnread ? limit.actions.values : []))
    : [];
  const who = namesOf(holders) || 'Whoever is given this policy';
  const through = policy && arnOf(policy.text) ? `, through ${shown(policy).split('/').at(-1)}` : '';
  const keys = [...new Set(tests.flatMap(({ key }) => key || []))];
  const condition = keys.length > 0 ? `, under a condition on ${someOf(keys)}` : '';
  const rest = limits.length > 0 ? ' A Deny or a permissions boundary limits this.' : '';
  return [
    {
      resource,
      message: (isCertain) => `${who} ${can(isCertain)} ${found.power}${through}${condition}.${rest}`,
      sites: valueSites(found.values),
      statement,
      around: valueSites(holders),
      unknown: [...found.unknown, ...unknownTests(statement), ...boundaries],
    },
  ];
}

const hasTest = ({ tests }: Statement, key: RegExp): boolean =>
  tests.some(
    (test) =>
      key.test(test.key) &&
      !isNegated(test) &&
      !/IfExists|^Null/.test(test.operator) &&
      test.values.every(({ text }) => text !== '*'),
  );

const RESOURCE_TAG = /:ResourceTag\//i;

/** An identity whose limits stop most of these is no administrator, whatever one statement says. */
const SAMPLE_ACTIONS = [
  'ec2:RunInstances',
  's3:DeleteBucket',
  'lambda:CreateFunction',
  'rds:DeleteDBInstance',
  'kms:Decrypt',
  'iam:CreateUser',
];

const isEverything = ({ text }: Value): boolean => /^(?:\*|arn:(?:\*|[^:]+(?::\*){1,4}))$/.test(text);

function adminSighting(subject: Subject, statement: Statement): Sighting[] {
  const { actions, on } = statement;
  if (!on || hasTest(statement, RESOURCE_TAG)) return [];
  const pick = (values: readonly Value[], isAll: (value: Value) => boolean): Value | undefined =>
    values.find(isAll) ?? values.find(isOpen);
  const action = actions.isNot ? undefined : pick(actions.values, ({ text }) => /^\*(?::\*)?$/.test(text));
  const object = on.isNot ? undefined : pick(on.values, isEverything);
  if (!(action ?? (actions.isNot && !actionsIn(actions).texts.has('*'))) || !(object ?? on.isNot)) return [];
  const except = (values: readonly Value[]): string => ` except ${namesOf(values)}`;
  const power = `do anything${action ? '' : except(actions.values)} on every resource${object ? '' : except(on.values)}`;
  const values = [...(action ? [action] : actions.values), ...(object ? [object] : on.values)];
  const stop = (limits: readonly Statement[]): boolean =>
    SAMPLE_ACTIONS.filter((sample) => isBlocked(limits, statement, sample, '*')).length > SAMPLE_ACTIONS.length / 2;
  return sighting(subject, statement, stop, {
    power,
    values,
    unknown: [action ?? [], object ?? []].flat().filter(isOpen),
  });
}

export const findAdmins: Search = (subject) =>
  allowing(subject, 'identity').flatMap((statement) => adminSighting(subject, statement));

type IamKind = 'role' | 'user' | 'group' | 'policy';

interface Escalation {
  readonly power: string;
  readonly actions: Readonly<Record<string, IamKind>>;
  /** It is harmless on named ones. */
  readonly needsAny: boolean;
  /** Condition keys that keep it within bounds. */
  readonly unless: RegExp;
}

const ESCALATIONS: readonly Escalation[] = [
  {
    power: 'pass any role to a service, and so act with it',
    actions: { PassRole: 'role' },
    needsAny: true,
    unless: RESOURCE_TAG,
  },
  {
    power: 'write IAM policies',
    actions: {
      PutRolePolicy: 'role',
      AttachRolePolicy: 'role',
      UpdateAssumeRolePolicy: 'role',
      PutUserPolicy: 'user',
      AttachUserPolicy: 'user',
      PutGroupPolicy: 'group',
      AttachGroupPolicy: 'group',
      CreatePolicyVersion: 'policy',
      SetDefaultPolicyVersion: 'policy',
    },
    needsAny: false,
    unless: /^iam:(?:PermissionsBoundary|PolicyARN)$/i,
  },
  {
    power: 'sign in as any user, or join any group',
    actions: {
      CreateAccessKey: 'user',
      CreateLoginProfile: 'user',
      UpdateLoginProfile: 'user',
      AddUserToGroup: 'group',
    },
    needsAny: true,
    unless: RESOURCE_TAG,
  },
];

const OWN_KINDS: Readonly<Record<IamKind, string>> = {
  role: 'AWS::IAM::Role',
  user: 'AWS::IAM::User',
  group: 'AWS::IAM::Group',
  policy: 'AWS::IAM::ManagedPolicy',
};

function namesKind({ resources }: Subject, value: Value, kind: IamKind, needsAny: boolean): boolean {
  // An import or an attribute gives one ARN, where a field may be given a wildcard.
  if (isEverything(value) || soleHole(value)?.source === 'field') return true;
  if (soleHole(value))
    return !needsAny && (isOpen(value) || resources.get(resourceNamedBy(value) ?? '')?.type === OWN_KINDS[kind]);
  const arn = arnOf(value.text);
  if (!arn || !patternCovers(arn.service, 'iam')) return false;
  const isAny = patternCovers(arn.resource, `${kind}/\${any}`) || (!arn.resource && value.text.endsWith('*'));
  // Nobody can change a service-linked role.
  return isAny || (!needsAny && arn.resource.startsWith(`${kind}/`) && !arn.resource.includes('/aws-service-role/'));
}

function escalationSighting(
  subject: Subject,
  statement: Statement,
  { power, actions, needsAny, unless }: Escalation,
): Sighting[] {
  const { on } = statement;
  if (!on || hasTest(statement, unless)) return [];
  const ways = Object.entries(actions).flatMap(([name, kind]): { action: string; object: Value | undefined }[] => {
    const action = `iam:${name}`;
    if (!reaches(statement, action)) return [];
    const fitting = on.values.filter((value) => namesKind(subject, value, kind, needsAny || Boolean(on.isNot)));
    if (on.isNot) return fitting.length > 0 ? [] : [{ action, object: undefined }];
    const object = fitting.find((value) => !isOpen(value)) ?? fitting[0];
    return object ? [{ action, object }] : [];
  });
  if (ways.length === 0) return [];
  const objects = ways.flatMap(({ object }) => object ?? []);
  const where = objects.length > 0 && !objects.some(isEverything) ? ` on ${namesOf(objects)}` : '';
  const written = statement.actions.values.filter((value) =>
    ways.some(({ action }) => statement.actions.isNot ?? patternCovers(value.text.toLowerCase(), action.toLowerCase())),
  );
  const stop = (limits: readonly Statement[]): boolean =>
    ways.every(({ action, object }) => isBlocked(limits, statement, action, object?.text ?? '*'));
  return sighting(subject, statement, stop, {
    power: `${power} (${someOf(
      ways.map(({ action }) => action),
      2,
    )}${where})`,
    values: [...written, ...objects],
    unknown: objects.every(isOpen) ? objects : [],
  });
}

export const findEscalations: Search = (subject) =>
  allowing(subject, 'identity')
    .filter((statement) => adminSighting(subject, statement).length === 0 || statement.actions.isNot)
    .flatMap((statement) => ESCALATIONS.flatMap((escalation) => escalationSighting(subject, statement, escalation)));
