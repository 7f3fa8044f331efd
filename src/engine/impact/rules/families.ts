// A parameter group belongs to one major version of one engine, and so does an option group.
import type { Settings } from '../../query/settings.ts';
import { mayNeed, needs } from './forms.ts';
import type { Rule } from './model.ts';
import { versionIn } from './predicates.ts';
import type { Update } from './update.ts';

/** PostgreSQL from 10 on and Oracle count their major versions in one number, the other engines in two. */
export function changesMajorVersion({ was, is }: Update): boolean {
  const [old, next] = [versionIn(was, 'EngineVersion'), versionIn(is, 'EngineVersion')];
  if (old.length === 0 || next.length === 0 || old.slice(0, 2).join() === next.slice(0, 2).join()) return false;
  if (old[0] !== next[0]) return true;
  const isOneNumber = old[0] !== 9 && /postgres|oracle|redis|valkey/i.test(is.text('Engine'));
  return !isOneNumber && old.length > 1 && next.length > 1;
}

/** Of a group in the template, or of one of AWS's own, such as `default.aurora-mysql8.0` or `default:mysql-8-0`. */
function familyOf(it: Settings, path: string): string | undefined {
  return it.sure((user) => {
    const group = user.target(path);
    if (!group)
      return /^default[.:](.+?)(?:\.cluster\.on)?$/.exec(user.text(path))?.[1]?.replace(/-(\d+)-(\d+)$/, '-$1.$2');
    const key = ['Family', 'CacheParameterGroupFamily', 'MajorEngineVersion'].find((one) => user.of(group).has(one));
    return key && user.of(group).text(key);
  });
}

/** By the numbers that both give: `redis6.x` takes 6.2, and `sqlserver-se-15.0` takes 15.00.4345. */
function fits(family: string, version: readonly number[]): boolean {
  const numbers = /(\d+(?:\.\d+)*)(?:\.x)?$/.exec(family)?.[1]?.split('.') ?? [];
  return numbers.every((number, at) => Number(number) === (version[at] ?? Number(number)));
}

/** A group that is not at hand fitted the old version, so it cannot fit the next major one. */
export const keepsFamily = (path: string): Rule =>
  needs(
    `EngineVersion ${path}`,
    'reports',
    `The group in ${path} is of another family than the engine's version. Change the version and the group in the same update.`,
    (update) => {
      const { was, is, linked } = update;
      const it = linked()?.it;
      if (!it || !is.has(path)) return false;
      const family = familyOf(it, path);
      if (family === undefined)
        return update.changed.has('EngineVersion') && was.print(path) === is.print(path) && changesMajorVersion(update);
      const version = update.changed.has('EngineVersion')
        ? versionIn(is, 'EngineVersion')
        : (is.sure((side) => versionIn(side, 'EngineVersion')) ?? []);
      return !fits(family, version);
    },
  );

export const CACHE_ENGINE_RULE: Rule = needs(
  'Engine',
  'reference',
  "Its parameter group is of the old engine's family. Change the engine and the group in the same update.",
  ({ was, is, linked }, on) => {
    const [path, it] = ['CacheParameterGroupName', linked()?.it];
    const [old, next = ''] = [was, is].map((side) => side.text(on, 'redis').toLowerCase());
    if (!it || !is.has(path) || old === next) return false;
    const family = familyOf(it, path);
    return family === undefined ? was.print(path) === is.print(path) : !family.startsWith(next);
  },
);

/** The families of the groups that a cluster's instances name. Nothing for a group that is not at hand. */
function instanceGroups({ linked }: Update) {
  const cluster = linked();
  const instances = cluster?.it.naming(cluster.self, 'AWS::RDS::DBInstance', 'DBClusterIdentifier') ?? [];
  return instances
    .filter((instance) => instance.has('DBParameterGroupName'))
    .map((instance) => ({
      family: familyOf(instance, 'DBParameterGroupName'),
      isCustom: !instance.value('DBParameterGroupName')?.text.startsWith('default.'),
    }));
}

export const INSTANCE_FAMILY_RULES: readonly Rule[] = [
  needs(
    'EngineVersion',
    'reports',
    `Its instances keep a parameter group of the old family. Give them one of the new family in the same update, and give it to the cluster too, as DBInstanceParameterGroupName.`,
    (update, on) =>
      changesMajorVersion(update) &&
      instanceGroups(update).some(({ family }) => family && !fits(family, versionIn(update.is, on))),
  ),
  mayNeed(
    'EngineVersion',
    'reports',
    'The cluster is upgraded while its instances still have their old parameter group. Give it their new one as DBInstanceParameterGroupName.',
    (update) =>
      changesMajorVersion(update) &&
      !update.is.has('DBInstanceParameterGroupName') &&
      instanceGroups(update).some(({ isCustom }) => isCustom),
  ),
];
