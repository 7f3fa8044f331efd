// In which zone and VPC the subnets and security groups are that a resource names.
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import type { Value } from '../../query/value.ts';
import { attachedTo, isHandedOut, madeWith, usersOf } from './links.ts';
import type { Rule } from './model.ts';

const SUBNET = 'AWS::EC2::Subnet';

/** Two equal `Select`s of `GetAZs` are one zone, though nobody knows which. Its region can only be the stack's own. */
export const zoneText = (zone: Value | undefined): string | undefined =>
  zone?.text.replace(/GetAZs\([^()]*\)/, 'GetAZs');

export const zoneIn = (it: Settings): string | undefined =>
  zoneText(it.value('AvailabilityZone') ?? it.value('AvailabilityZoneId'));

/** The zone of the subnet that a value names. */
export const zoneOf = (it: Settings, path = ''): string | undefined =>
  it.fact(path, 'subnets')?.zone ?? zoneIn(it.follow(path, SUBNET));

/** Different texts may still be one zone, unless both are names or both are picked from `GetAZs`. */
export const zonesDiffer = (a = '', b = ''): boolean =>
  a !== b && [/^[a-z-]+-\d[a-z]$/, /^\$\{Select\(\d+, GetAZs\)\}$/].some((form) => form.test(a) && form.test(b));

/** A sentence if two of the subnets are surely in one zone. */
export function sharedZone(it: Settings, path: string, key = ''): string | undefined {
  const zones = it.known(path, (item) => zoneOf(item, key));
  return new Set(zones).size < zones.length ? 'Two of the subnets are in one zone.' : undefined;
}

/** A sentence if the subnets surely cover one zone only. */
export function oneZone(it: Settings, path: string): string | undefined {
  const items = it.items(path);
  if (items.length === 1)
    return items[0]?.target()?.type === SUBNET || /^subnet-\w+$/.test(items[0]?.text('') ?? '')
      ? 'There is one subnet.'
      : undefined;
  const zones = new Set(items.map((item) => zoneOf(item)));
  return zones.size === 1 && !zones.has(undefined) ? 'The subnets are all in one zone.' : undefined;
}

/** How each type says which VPC it is in. */
const VPC_ROUTES: Readonly<Record<string, string>> = {
  [SUBNET]: 'VpcId',
  'AWS::EC2::SecurityGroup': 'VpcId',
  'AWS::EC2::RouteTable': 'VpcId',
  'AWS::EC2::NetworkAcl': 'VpcId',
  'AWS::EC2::NatGateway': 'SubnetId',
  'AWS::EC2::Instance': 'SubnetId',
  'AWS::EC2::LaunchTemplate': 'LaunchTemplateData.SecurityGroupIds.* LaunchTemplateData.NetworkInterfaces.*.Groups.*',
  'AWS::AutoScaling::LaunchConfiguration': 'SecurityGroups.*',
  'AWS::ElasticLoadBalancingV2::TargetGroup': 'VpcId',
  'AWS::ElasticLoadBalancingV2::LoadBalancer': 'Subnets.*',
  'AWS::ElasticLoadBalancingV2::Listener': 'LoadBalancerArn',
  'AWS::EKS::Cluster': 'ResourcesVpcConfig.SubnetIds.*',
  'AWS::RDS::DBSubnetGroup': 'SubnetIds.*',
  'AWS::DocDB::DBSubnetGroup': 'SubnetIds.*',
  'AWS::ElastiCache::SubnetGroup': 'SubnetIds.*',
  'AWS::Redshift::ClusterSubnetGroup': 'SubnetIds.*',
};

const DEFAULT_VPC = 'the default VPC';
/** No real chain from a resource to its VPC is longer, and a circle has to end. */
const MAX_LINKS = 4;

/** A security group can be associated with further VPCs. */
const isShared = (group: Located | undefined): boolean =>
  usersOf(group, 'AWS::EC2::SecurityGroupVpcAssociation').length > 0;

/** The VPCs, as far as they are sure, of what stands at a route: a resource's id, a VPC's own, or the default VPC. */
function vpcsAt(it: Settings, route: string, links = 0): string[] {
  const [list = '', rest] = route.split(/\.\*\.?(.*)/);
  if (rest !== undefined) return it.known(list, (item) => vpcsAt(item, rest, links)).flat();
  const vpcs = it.sure((one): string[] => {
    const target = one.target(route);
    const { vpc } = one.fact(route, 'subnets') ?? one.fact(route, 'groups') ?? {};
    if (vpc) return [vpc];
    if (!target) return /^vpc-[0-9a-f]+$/.test(one.text(route)) ? [one.text(route)] : [];
    if (target.type === 'AWS::EC2::VPC') return [target.id];
    const next = VPC_ROUTES[target.type];
    if (!next || links >= MAX_LINKS || isShared(target)) return [];
    const linked = one.of(target);
    return target.type === 'AWS::EC2::SecurityGroup' && !linked.has(next)
      ? [DEFAULT_VPC]
      : next.split(' ').flatMap((one) => vpcsAt(linked, one, links + 1));
  });
  return vpcs ?? [];
}

/** All that the routes (apart by spaces) name has to be in one VPC. It points at the last. */
export const inOneVpc = (routes: string, says: string): Rule => ({
  on: routes.split(' ').at(-1)?.split('.*')[0] ?? '',
  when(it) {
    const vpcs = [...new Set(routes.split(' ').flatMap((route) => vpcsAt(it, route)))];
    // An id that is written out may be that of the default VPC, or of one that another stack has made.
    const mayHaveId = (vpc: string): boolean => vpc === DEFAULT_VPC || vpc.includes(':');
    const apart = vpcs.some((vpc) => /^vpc-\w+$/.test(vpc)) ? vpcs.filter((vpc) => !mayHaveId(vpc)) : vpcs;
    return apart.length > 1 && `This joins ${apart[0]} and ${apart[1]}.`;
  },
  says,
  source: 'reports',
});

export const SUBNETS_AND_GROUPS = 'The subnets and security groups have to be in one VPC.';

/** One of the security groups is in a VPC that a template makes, which is not the default VPC. */
export const hasGroupInNewVpc = (it: Settings, path: string): boolean =>
  it.known(path, (one) => one.follow('', 'AWS::EC2::SecurityGroup').target('VpcId')?.type).includes('AWS::EC2::VPC');

/**
 * Where the subnet that a value names sends what is bound for the internet. Nothing unless that is sure: its VPC is
 * made beside it, so that no other stack is likely to route it, and no route has a destination that is not known.
 */
export function exitOf(it: Settings, path = ''): 'internet' | 'elsewhere' | 'nowhere' | undefined {
  const subnet = it.target(path);
  if (subnet?.type !== SUBNET) return undefined;
  const [association] = it.naming(subnet, 'AWS::EC2::SubnetRouteTableAssociation', 'SubnetId');
  const table = association?.target('RouteTableId');
  if (!table)
    return association || isHandedOut(subnet) || !madeWith(subnet, it.of(subnet), 'VpcId', 'AWS::EC2::VPC')
      ? undefined
      : 'nowhere';
  const routes = it.naming(table, 'AWS::EC2::Route', 'RouteTableId');
  const route = routes.find((one) => one.text('DestinationCidrBlock') === '0.0.0.0/0');
  if (!route) return routes.length > 0 || isHandedOut(table) ? undefined : 'nowhere';
  return route.target('GatewayId')?.type === 'AWS::EC2::InternetGateway' ? 'internet' : 'elsewhere';
}

/** The subnet that a value names surely has no IPv6 block. */
export const hasNoIpv6 = (it: Settings): boolean =>
  !['Ipv6CidrBlock', 'Ipv6IpamPoolId'].some((key) => it.follow('', SUBNET).has(key)) &&
  attachedTo(it.target(), 'AWS::EC2::SubnetCidrBlock', 'SubnetId')?.length === 0;
