// Facts in words.
import { plural } from '../base/text.ts';
import type { Facts, ListKind } from '../model/facts.ts';
import { noFacts } from './merge.ts';

const NOUNS: Readonly<Record<ListKind, string>> = {
  vpcs: 'VPC',
  subnets: 'subnet',
  groups: 'security group',
  keyPairs: 'key pair',
  instances: 'instance',
  volumes: 'volume',
  images: 'image',
  zones: 'zone',
  hostedZones: 'hosted zone',
  networkAcls: 'network ACL',
  parameterNames: 'Parameter Store key',
  stored: 'stored value',
  exports: 'export',
};

/** Lists that are never whole, however they were fetched. */
const OPEN_ENDED = new Set<string>(['images', 'parameterNames']);

/** Such as `3 subnets`. */
export function contentsOf({ lists, stacks }: Facts): string[] {
  const deployed = stacks.filter(({ isAbsent, name }) => name && !isAbsent).length;
  const counts = Object.entries(lists).flatMap(([kind, { items, isComplete }]) =>
    kind === 'stored'
      ? []
      : plural(items.length, NOUNS[kind as ListKind]) + (isComplete || OPEN_ENDED.has(kind) ? '' : ' (cut short)'),
  );
  return [...counts, ...(deployed > 0 ? [plural(deployed, 'deployed stack')] : [])];
}

/** What a form offers to choose from. Values, exports, deployed stacks and tags stay behind. */
export function listsOnly({ source, account, region, taken, lists }: Facts): Facts {
  const { stored: _stored, exports: _exports, parameterNames: _names, ...offered } = lists;
  const bare = Object.entries(offered).map(
    ([kind, list]) =>
      [kind, { ...list, lacksTags: true, items: list.items.map((item) => ({ ...item, tags: undefined })) }] as const,
  );
  return { ...noFacts(source), account, region, taken, lists: Object.fromEntries(bare) };
}
