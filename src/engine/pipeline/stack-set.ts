// Where a stack set deploys its template, and with which values. A call in the place of a list counts as one unknown item.
import { textOf } from '../document/tree/scalars.ts';
import { child, listNode, nodeAt, oneOrMany, type Node, type Path } from '../document/tree/tree.ts';
import { disclose, isSecret } from '../findings/disclose.ts';
import { fingerprint } from '../resolve/normal-form.ts';
import { literalOf } from './crossing.ts';
import type { Given, GivenValue } from './nested-contract.ts';

export const STACK_SET_TYPE = 'AWS::CloudFormation::StackSet';

/** An account or a unit, in one region. */
export interface Destination {
  /** The same for the same place, in any version of the template. */
  readonly key: string;
  readonly label: string;
  /** The keys of the accounts that a unit's filter leaves out. */
  readonly except: readonly string[];
  /** What it is made of. */
  readonly parts: Node;
  readonly isKnown: boolean;
}

/** The stacks of a set that come out alike: those with one region and the same overrides. */
export interface Instances {
  /** The region, and a number after it where the overrides differ within it. */
  readonly name: string;
  /** Empty when unknown. */
  readonly region: string;
  readonly given: Given;
  /** Empty for a set that lists none. */
  readonly destinations: readonly Destination[];
}

export const publicText = (node: Node | undefined): string | undefined =>
  isSecret(node) ? undefined : textOf(literalOf(node));

/** A later list wins. */
function givenBy(resource: Node, ...lists: readonly Path[]): Given {
  const values = new Map<string, GivenValue>();
  let openAt: Path | undefined;
  for (const path of lists) {
    for (const [index, item] of oneOrMany(nodeAt(resource, path)).entries()) {
      const [key, node] = [child(item, 'ParameterKey'), child(item, 'ParameterValue')];
      const name = publicText(key);
      if (name !== undefined && node)
        values.set(name, { node, path: [...path, index, 'ParameterValue'], span: key?.source });
      else openAt = ['Properties'];
    }
  }
  // An item that cannot be read may set any parameter.
  return { values: openAt ? new Map() : values, openAt };
}

function destinationsOf(group: Node, region: Node): Destination[] {
  const targets = child(group, 'DeploymentTargets') ?? group;
  const filter = child(targets, 'AccountFilterType');
  const accounts = [...oneOrMany(child(targets, 'Accounts')), ...oneOrMany(child(targets, 'AccountsUrl'))];
  const units = oneOrMany(child(targets, 'OrganizationalUnitIds'));
  function at(names: readonly Node[], except: readonly Node[] = []): Destination {
    const parts = listNode([...names, region]);
    return {
      key: fingerprint(parts),
      label: parts.items.map((part) => disclose(part, { bare: true })).join(' in '),
      except: except.map(fingerprint),
      parts: listNode([parts, ...except]),
      isKnown: !child(targets, 'AccountsUrl') && [...parts.items, ...except].every((part) => literalOf(part)),
    };
  }
  if (accounts.length + units.length === 0 || (filter && !literalOf(filter))) return [at([targets])];
  if (units.length === 0) return accounts.map((account) => at([account]));
  switch (textOf(filter)) {
    case 'NONE':
      return units.map((unit) => at([unit]));
    case 'DIFFERENCE':
      return units.map((unit) => at([unit], accounts));
    case 'INTERSECTION':
      return units.flatMap((unit) => accounts.map((account) => at([account, unit])));
    default:
      return [...units, ...accounts].map((target) => at([target]));
  }
}

const UNKNOWN_REGION = 'unknown-region';

/** Never empty: the template of a set without instances is still worth checking. */
export function instancesOf(resource: Node): Instances[] {
  const [groups, parameters] = [
    ['Properties', 'StackInstancesGroup'],
    ['Properties', 'Parameters'],
  ];
  const found = new Map<string, Instances>();
  const counts = new Map<string, number>();
  for (const [index, group] of oneOrMany(nodeAt(resource, groups)).entries()) {
    const given = child(group, 'Regions')
      ? givenBy(resource, parameters, [...groups, index, 'ParameterOverrides'])
      : { values: new Map(), openAt: ['Properties'] };
    const overrides = oneOrMany(child(group, 'ParameterOverrides')).map(fingerprint).toSorted();
    for (const node of oneOrMany(child(group, 'Regions') ?? group)) {
      const [key, region] = [[fingerprint(node), ...overrides].join(), publicText(node) ?? ''];
      const known = found.get(key);
      const count = (counts.get(region) ?? 0) + (known ? 0 : 1);
      counts.set(region, count);
      const name = known?.name ?? (region.replaceAll('/', '') || UNKNOWN_REGION) + (count > 1 ? `#${count}` : '');
      const destinations = [...(known?.destinations ?? []), ...destinationsOf(group, node)];
      found.set(key, { name, region, given: known?.given ?? given, destinations });
    }
  }
  if (found.size > 0) return [...found.values()];
  return [{ name: UNKNOWN_REGION, region: '', given: givenBy(resource, parameters), destinations: [] }];
}
