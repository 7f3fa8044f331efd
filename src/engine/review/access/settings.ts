// What bears on access and is in no grant: roles and groups that resources are given, and all that no rule reads.
import { groupedBy, uniqueBy } from '../../base/collections.ts';
import { remembered } from '../../base/remembered.ts';
import type { Located } from '../../query/site.ts';
import { referenceTo, resourceNamedBy, valuesAt, type Value } from '../../query/value.ts';
import { loadTypes } from '../../resource-types/catalog.ts';
import type { AccessEffect } from '../../resource-types/model.ts';
import { explained } from '../explain.ts';
import type { AccessSetting } from '../model.ts';
import type { Access } from './access.ts';
import { controlChanges, controlsText, type ControlChange } from './control-changes.ts';
import { controlsOf, leavesOf, type Control } from './controls.ts';
import { guardsCover } from './cover.ts';
import { action } from './permission.ts';
import { only, type Statement } from './statement.ts';

interface Controlled extends Located {
  readonly effect: AccessEffect | undefined;
  readonly controls: readonly Control[];
  /** Whether a rule has read statements from it. */
  readonly isRead: boolean;
  /** Whether its type is in AWS's data. */
  readonly isListed: boolean;
}

export type Controls = ReadonlyMap<string, Controlled>;

/** The CDK's own helpers, which only keep logs, copy files and the like. */
const HELPER =
  /^(?:AWS::CDK::Metadata|Custom::(?:LogRetention|S3AutoDeleteObjects|ECRAutoDeleteImages|CDKBucketDeployment|S3BucketNotifications))$/;

/** A custom resource, a module or a third party's type may do anything. */
const effectOfUnlisted = (type: string): AccessEffect | undefined => (HELPER.test(type) ? undefined : 'either');

export const controlsIn = remembered(async ({ resources, statements }: Access): Promise<Controls> => {
  const types = await loadTypes(Array.from(resources.values(), ({ type }) => type));
  const written = new Map<string, Statement[]>(Array.from(resources.keys(), (id) => [id, []]));
  for (const statement of statements) if (!statement.isImplied) written.get(statement.resource)?.push(statement);
  return new Map(
    Array.from(resources, ([id, located]) => {
      const [type, own = []] = [types.get(located.type), written.get(id)];
      return [
        id,
        {
          ...located,
          effect: type ? type.access : effectOfUnlisted(located.type),
          controls: controlsOf(located, type, own),
          isRead: own.length > 0,
          isListed: type !== undefined,
        },
      ];
    }),
  );
});

function membership(member: Located, { bearing, route }: Control, joined: Value): Statement {
  const { site } = joined;
  const common = { site, resource: member.id, effect: 'Allow', tests: [], isImplied: true } as const;
  const self = referenceTo(member);
  if (bearing === 'group') {
    const note = 'The resource is in this security group.';
    return {
      ...common,
      kind: 'network',
      principals: only(joined),
      actions: action(site, 'the rules'),
      targets: [self],
      joins: joined,
      note,
    };
  }
  // A task's own role and the one that starts it are not alike.
  const channel = route.join('.');
  const note = `The resource acts with this role (${channel}).`;
  const actions = action(site, 'sts:AssumeRole');
  return {
    ...common,
    kind: 'identity',
    principals: only(self),
    actions,
    on: only(joined),
    targets: [],
    channel,
    joins: joined,
    note,
  };
}

/** A resource gains the access of a role or group that it joins, though no policy or rule changes. */
export const membershipsIn = (controls: Controls): Statement[] =>
  [...controls.values()].flatMap((member) =>
    leavesOf(member.controls).flatMap((control) => {
      const isMembership = (control.bearing === 'role' || control.bearing === 'group') && !control.isRead;
      return isMembership && control.value ? membership(member, control, control.value) : [];
    }),
  );

function settingOf({ id, type, site }: Located, { gone, come, note, unlabelled }: ControlChange): AccessSetting {
  const { place, chain } = explained(
    come.map((control) => control.site),
    [site],
  );
  // What goes has no text left, so the field or patch behind it shows in what was there.
  const before = controlsText(gone);
  const after = controlsText(come);
  const earlier = come.length === 0 ? explained(gone.map((control) => control.site)).chain : [];
  return {
    resource: id,
    type,
    property: (come[0] ?? gone[0])?.route.join('.') ?? '',
    ...(before !== undefined && { before }),
    ...(after !== undefined && { after }),
    ...(note && { note }),
    ...(unlabelled && { unlabelled }),
    place,
    chain: [...chain, ...earlier],
  };
}

/** A new topic carries only what alarms and new grants put there, so who subscribes to it gains nothing else. */
function isOnNewTopic({ id, type, site }: Located, before: Controls): boolean {
  const named = type === 'AWS::SNS::Subscription' ? valuesAt(site, 'Properties', 'TopicArn').map(resourceNamedBy) : [];
  const [topic] = type === 'AWS::SNS::Topic' ? [id] : named;
  return before.size > 0 && topic !== undefined && !before.has(topic);
}

/** A script or a website is one thing to judge, however many of its lines or keys tell of it. */
const byOpening = (changes: readonly ControlChange[]): ControlChange[] =>
  groupedBy(changes, ({ come: [first] }) =>
    first?.bearing === 'opening' ? `${first.route[0]}` : `${first?.route.join()} ${first?.print}`,
  ).map((group) => ({ ...group[0], come: group.flatMap(({ come }) => come) }));

function added(next: Controlled, before: Controls): AccessSetting[] {
  const { effect, controls, isRead } = next;
  if (isOnNewTopic(next, before)) return [];
  const open = byOpening(controlChanges(undefined, controls, effect)).map((change) => settingOf(next, change));
  // A review lists what is open. That a stack has a stage or a distribution at all is news only in an update.
  const isNews =
    effect === 'exposes' ? before.size > 0 : !isRead && effect === 'either' && (before.size > 0 || next.isListed);
  if (!isNews && (isRead || effect !== 'grants')) return open;
  const note = `A resource of this type ${effect === 'grants' ? 'gives' : 'may give'} access.`;
  return [{ ...settingOf(next, { gone: [], come: controls, note }), ...explained([], [next.site]) }];
}

const hasLimit = (controls: readonly Control[]): boolean =>
  controls.some(({ bearing, inner }) => bearing === 'limit' || hasLimit([...inner.values()].flat()));

function removed(old: Controlled, after: Controls): AccessSetting[] {
  const { effect, controls, isRead } = old;
  // A rule that only forwards protects nothing.
  const protects =
    effect === 'protects' &&
    (hasLimit(controls) ||
      controlChanges(undefined, controls, effect).every(({ come }) => come[0]?.bearing !== 'other'));
  if (after.size === 0 || (!protects && effect !== 'guards' && (effect !== 'either' || isRead))) return [];
  const values = leavesOf(controls).map(({ value }) => value && resourceNamedBy(value));
  const named = protects ? values.filter((id) => id !== undefined) : values;
  // What it guarded goes with it.
  if (named.length > 0 && named.every((id) => id !== undefined && !after.has(id))) return [];
  const note = `A resource of this type ${effect === 'guards' ? 'restricts' : 'may restrict'} access, and it goes.`;
  return [{ ...settingOf(old, { gone: controls, come: [], note }), place: undefined }];
}

/** Whether one exists wherever the other does, however the undecided conditions come out. */
const isThereWith = (one: Controlled | undefined, other: Controlled): boolean =>
  one?.type === other.type && guardsCover([one.site.when], other.site.when);

/** What may let someone in, and is in no grant that is gained. Against no controls, that is all that a review has not judged. */
export function changedSettings(before: Controls, after: Controls): AccessSetting[] {
  const all = [
    ...[...after.values()].flatMap((next) => {
      const old = before.get(next.id);
      const edits = old?.type === next.type ? controlChanges(old.controls, next.controls, next.effect) : [];
      return [
        ...edits.map((change) => settingOf(next, change)),
        ...(isThereWith(old, next) ? [] : added(next, before)),
      ];
    }),
    ...[...before.values()].flatMap((old) => (isThereWith(after.get(old.id), old) ? [] : removed(old, after))),
  ];
  return uniqueBy(all, (one) => JSON.stringify([one.resource, one.property, one.before, one.after]));
}
