// What the role that a resource names lets a service do.
import { matchesGlob } from '../../base/glob.ts';
import { rootOf } from '../../query/order.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { referrersOf } from '../../query/survey.ts';
import { valueOf } from '../../query/value.ts';
import { allAt, itemsAt, itemsIn, leavesIn } from '../../query/walk.ts';
import { beside, isHandedOut, madeWith, textsOf, usersOf } from './links.ts';
import type { OrderRule, Rule } from './model.ts';
import { oneOrMany } from './tests.ts';

const ROLE = 'AWS::IAM::Role';

/** A principal's domain may end in the region or the partition's suffix, so only its first part counts. */
function trusts(role: Settings, services: readonly string[]): boolean {
  if (role.at('AssumeRolePolicyDocument').spot?.node.kind !== 'map') return true;
  return oneOrMany(role, 'AssumeRolePolicyDocument.Statement').some((statement) => {
    if (statement.at('Principal').spot?.node.kind !== 'map') return true;
    const isOpen = oneOrMany(statement, 'Principal.AWS').some((one) => one.value()?.text === '*');
    const names = oneOrMany(statement, 'Principal.Service').map((one) => one.value()?.text ?? '');
    return isOpen || names.some((name) => name.startsWith('${') || services.some((one) => name.startsWith(`${one}.`)));
  });
}

/** `services` are apart by spaces. Some services try the role only when they run, so for them it is doubtful. */
export const assumedBy = (on: string, services: string, more: Pick<Rule, 'each' | 'isDoubtful'> = {}): Rule => ({
  on,
  when: (it) => it.has(on) && !trusts(it.follow(on, ROLE), services.split(' ')),
  says: `The role's trust policy has to let ${services.split(' ')[0]}.amazonaws.com assume it.`,
  source: 'reports',
  ...more,
});

/** Anything that cannot be read may allow it. */
function mayAllow({ site }: Located, route: string, action: string): boolean {
  return allAt(site, `Properties.${route}`).some((document) => {
    const statements = itemsAt(document, 'Statement');
    return (
      statements.length === 0 ||
      statements.some((statement) => {
        const actions = itemsAt(statement, 'Action').map((one) => valueOf(one));
        const covers = (text: string): boolean => matchesGlob(text.toLowerCase(), action.toLowerCase());
        return actions.length === 0 || actions.some(({ text, holes }) => holes.length > 0 || covers(text));
      })
    );
  });
}

/** AWS's own policies that are known to allow, beside logs and traces, at most the actions that start so. */
const NARROW_POLICIES = [
  [
    /AWSLambdaBasicExecutionRole|AWSXRayDaemonWriteAccess|AWSXrayWriteOnlyAccess|CloudWatchLambdaInsightsExecutionRolePolicy/,
    /^(?:logs|xray):/,
  ],
  [/AWSLambdaVPCAccessExecutionRole|AWSLambdaENIManagementAccess/, /^(?:logs|ec2):/],
  [/AWSLambdaSQSQueueExecutionRole/, /^(?:logs:|sqs:(?!Send))/],
  [/AWSLambdaKinesisExecutionRole/, /^(?:logs:|kinesis:(?!Put))/],
  [/AWSLambdaDynamoDBExecutionRole/, /^(?:logs|dynamodb):/],
  [/AmazonSQSFullAccess/, /^sqs:/],
  [/AmazonS3(?:Full|ReadOnly)Access|AWSLambdaExecute/, /^(?:logs|s3):/],
] as const;

const mayGive = (arn: string, action: string): boolean =>
  NARROW_POLICIES.find(([names]) => names.exec(arn)?.[0] === arn.split('/').at(-1))?.[1].test(action) ?? true;
const POLICY_TYPES = [
  ['AWS::IAM::Policy', 'Roles'],
  ['AWS::IAM::ManagedPolicy', 'Roles'],
  ['AWS::IAM::RolePolicy', 'RoleName'],
] as const;

/** The separate policies that give a role an action. Nothing where the role may have it by itself. */
function policiesGiving(role: Located, action: string): Located[] | undefined {
  const listed = (key: string) => allAt(role.site, `Properties.${key}`).flatMap(itemsIn);
  const mayHaveIt =
    listed('ManagedPolicyArns').some((arn) => mayGive(valueOf(arn).text, action)) ||
    listed('Policies').some((policy) => allAt(policy, 'PolicyDocument').length === 0) ||
    mayAllow(role, 'Policies.*.PolicyDocument', action);
  const mayNameIt = (policy: Located, route: string): boolean =>
    allAt(policy.site, `Properties.${route}`)
      .flatMap((site) => leavesIn(site))
      .some((site) => !valueOf(site).holes.some(({ resource }) => resource));
  const isNamedAsText =
    textsOf(role, 'RoleName').length > 0 &&
    POLICY_TYPES.some(([type, route]) => beside(role, type).some((policy) => mayNameIt(policy, route)));
  if (mayHaveIt || isNamedAsText || isHandedOut(role)) return undefined;
  return POLICY_TYPES.flatMap(([type, route]) => usersOf(role, type, route)).filter((policy) =>
    mayAllow(policy, 'PolicyDocument', action),
  );
}

/** The service tries an action with the role at creation. `role` gives the settings that name the role, if it does. */
export const triesAction = (
  on: string,
  action: string,
  role: (it: Settings, self: Located) => readonly [Settings, string] | false,
): OrderRule => ({
  on,
  needs(it, self) {
    const named = it.has(on) && role(it, self);
    const target = named && madeWith(self, ...named, ROLE);
    return target ? policiesGiving(target, action) : undefined;
  },
  ifNone: `No policy of the role allows ${action}.`,
  // A queue, a topic or a stream can let the role in by a policy of its own.
  mayDoWithout(it, self) {
    if (!/^(?:sqs|sns|kinesis|dynamodb):/.test(action)) return false;
    const target = it.target(on);
    if (!target || rootOf(target.site.scope) !== rootOf(self.site.scope)) return true;
    return (
      it.of(target).has('ResourcePolicy') ||
      referrersOf(target).some(({ resource }) => /^AWS::(?!IAM).*Policy$/.test(resource.type))
    );
  },
  says: `The service checks at once that the role may call ${action}.`,
  source: 'reports',
});
