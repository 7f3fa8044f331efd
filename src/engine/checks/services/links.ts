// The ways in which rules get from one resource to others.
import { groupBy } from '../../base/collections.ts';
import { remembered } from '../../base/remembered.ts';
import { nodeAt } from '../../document/tree/tree.ts';
import { lookUp, signsOf } from '../../query/across-surveys.ts';
import { awaitedBy, rootOf } from '../../query/order.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located, Scope } from '../../query/site.ts';
import { referrersOf } from '../../query/survey.ts';
import { valueOf } from '../../query/value.ts';
import { allAt } from '../../query/walk.ts';
import { isCustom } from '../../resource-types/resources.ts';

/** The resources of a root stack and of those nested in it. */
const byType = remembered((top: Scope) =>
  groupBy(
    top.prefix === '' ? top.survey.own.values() : top.survey.resourcesOf(top.prefix.slice(0, -1)),
    ({ type }) => type,
  ),
);

const areTogether = (a: Located, b: Located): boolean =>
  rootOf(a.site.scope) === rootOf(b.site.scope) && a.site.scope.stack.inStackSet === b.site.scope.stack.inStackSet;

const noteType = lookUp('type', (survey, prefix = '', type = '') => {
  const top = survey.scopeAt(prefix);
  return signsOf((top && byType(top).get(type))?.map(({ site }) => site) ?? []);
});

/** The resources of a type that are deployed with this one. */
export function beside(self: Located, type: string): Located[] {
  const top = rootOf(self.site.scope);
  noteType(top.survey, top.prefix, type);
  return (byType(top).get(type) ?? []).filter((other) => areTogether(self, other));
}

/** What a property may be, in every branch, with a hole for each unknown. */
export const textsOf = ({ site }: Located, route: string): string[] =>
  allAt(site, `Properties.${route}`).map((one) => valueOf(one).text);

/** A function's log group is spelt now with a `Ref`, and now with the name that the function is given. */
const withFunctionNames = ({ survey }: Scope, text: string): string =>
  text.replace(/(?<=^\/aws\/lambda\/)\$\{([^.}]+)\}$/, (hole, id: string) => {
    const target = survey.resources.get(id);
    const [name, other] = target?.type === 'AWS::Lambda::Function' ? textsOf(target, 'FunctionName') : [];
    return name && other === undefined ? name : hole;
  });

const noteHaving = lookUp('having', (survey, prefix = '', type = '', route = '', text = '') => {
  const top = survey.scopeAt(prefix);
  return signsOf((top && indexOf(top, type, route).get(withFunctionNames(top, text)))?.map(({ site }) => site) ?? []);
});

/** Those beside it that have this very value at a route: the same reference, or the same text. */
export function having(self: Located, type: string, route: string, text: string | undefined): Located[] {
  if (!text) return [];
  const top = rootOf(self.site.scope);
  noteHaving(top.survey, top.prefix, type, route, text);
  return (indexOf(top, type, route).get(withFunctionNames(top, text)) ?? []).filter((one) => areTogether(self, one));
}

const indexesIn = remembered<Scope, [], Map<string, Map<string, Located[]>>>(() => new Map());

function indexOf(top: Scope, type: string, route: string): ReadonlyMap<string, Located[]> {
  const known = indexesIn(top).get(`${type} ${route}`);
  if (known) return known;
  const index = new Map<string, Located[]>();
  for (const resource of byType(top).get(type) ?? [])
    for (const text of new Set(textsOf(resource, route).map((one) => withFunctionNames(top, one))))
      index.set(text, [...(index.get(text) ?? []), resource]);
  indexesIn(top).set(`${type} ${route}`, index);
  return index;
}

/** Those of a type that name the target, at a route that starts so. */
export const usersOf = (target: Located | undefined, type: string, route = ''): Located[] => [
  ...new Set(
    (target ? referrersOf(target) : []).flatMap((one) =>
      one.resource.type === type && one.route.startsWith(route) ? one.resource : [],
    ),
  ),
];

/** The resource that a value names, if it is of one of these types and is made in the same deployment. */
export function madeWith(self: Located, it: Settings, path: string, ...types: string[]): Located | undefined {
  const target = it.target(path);
  return target && types.includes(target.type) && areTogether(self, target) ? target : undefined;
}

/** A custom resource, or a nested stack that is not at hand, may do anything with what it is given. */
export const isHandedOut = (target: Located): boolean =>
  referrersOf(target).some(
    ({ resource: { type, site } }) =>
      isCustom(type) ||
      type.startsWith('AWS::Serverless::') ||
      (type === 'AWS::CloudFormation::Stack' && !site.scope.children.has(String(site.key))),
  );

/** The resources of a type that attach something to the target. Nothing if none does, and one that we cannot read may. */
export function attachedTo(target: Located | undefined, type: string, route: string): Located[] | undefined {
  if (!target) return undefined;
  const found = usersOf(target, type, route.replace('.*', ''));
  const isUnread = (other: Located): boolean => {
    const sites = allAt(other.site, `Properties.${route}`);
    return (
      sites.length === 0 ||
      sites.some((site) => !valueOf(site).holes.some((hole) => hole.resource && hole.source === 'own'))
    );
  };
  return found.length === 0 && (isHandedOut(target) || beside(target, type).some(isUnread)) ? undefined : found;
}

/** The permissions with which a service may call the function that a value names. */
export function permissionsFor(self: Located, it: Settings, path: string, service: string): Located[] | undefined {
  const target = madeWith(self, it, path, 'AWS::Lambda::Function', 'AWS::Lambda::Alias', 'AWS::Lambda::Version');
  return attachedTo(target, 'AWS::Lambda::Permission', 'FunctionName')?.filter((permission) =>
    textsOf(permission, 'Principal').some((text) => text.startsWith(`${service}.`) || /^(?:\*|\$\{)/.test(text)),
  );
}

export const bucketPoliciesFor = (self: Located, it: Settings, path: string): Located[] | undefined =>
  attachedTo(madeWith(self, it, path, 'AWS::S3::Bucket'), 'AWS::S3::BucketPolicy', 'Bucket');

function either(lists: readonly (readonly Located[] | undefined)[]): Located[] | undefined {
  const found = lists.flatMap((list) => list ?? []);
  return found.length === 0 && lists.includes(undefined) ? undefined : found;
}

export function queuePoliciesFor(self: Located, it: Settings, path: string): Located[] | undefined {
  const queue = madeWith(self, it, path, 'AWS::SQS::Queue');
  return either([
    attachedTo(queue, 'AWS::SQS::QueuePolicy', 'Queues.*'),
    attachedTo(queue, 'AWS::SQS::QueueInlinePolicy', 'Queue'),
  ]);
}

export function topicPoliciesFor(self: Located, it: Settings, path: string): Located[] | undefined {
  const topic = madeWith(self, it, path, 'AWS::SNS::Topic');
  return either([
    attachedTo(topic, 'AWS::SNS::TopicPolicy', 'Topics.*'),
    attachedTo(topic, 'AWS::SNS::TopicInlinePolicy', 'TopicArn'),
  ]);
}

/** What it names is in another template, where AWS's validator, which sees one at a time, does not look. */
export const isElsewhere = (self: Located, it: Settings, path: string): boolean =>
  (it.target(path) ?? self).site.scope !== self.site.scope;

/** The resources of a type, made in the same deployment, that a part of a text names. */
export const namedIn = (self: Located, it: Settings, path: string, type: string): Located[] =>
  (it.value(path)?.holes ?? []).flatMap(({ resource = '' }) => {
    const named = self.site.scope.survey.resources.get(resource);
    return named?.type === type && areTogether(self, named) ? named : [];
  });

const MAY_FILL = /^AWS::(?:CloudFormation|CodeBuild|CodePipeline|ImageBuilder|SSM|EC2::Instance)/;

/** A value names a store that is made in the same deployment, and nothing that may fill it comes first. */
export function isStillEmpty(self: Located, it: Settings, path: string, type: string): boolean {
  const [store] = namedIn(self, it, path, type);
  // A resource with a condition is often switched on by a second deployment.
  const isStaged =
    nodeAt(self.site.scope.stack.template, ['Resources', String(self.site.key), 'Condition']) !== undefined;
  return !!store && !isStaged && ![...awaitedBy(self)].some((one) => isCustom(one.type) || MAY_FILL.test(one.type));
}
