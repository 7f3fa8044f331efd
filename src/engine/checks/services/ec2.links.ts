// How the parts of a VPC have to fit those that they name.
import { excerpt } from '../../base/text.ts';
import { blockCovers, blockOf } from '../../query/ranges.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { lacks } from './attributes.ts';
import { gatewaysOf, NO_GATEWAY, overlap } from './ec2.ts';
import { about, from, warns, within, type Fact } from './forms.ts';
import { beside, having, madeWith, textsOf, usersOf } from './links.ts';
import type { Service } from './model.ts';
import { hasNoIpv6, inOneVpc, sharedZone, SUBNETS_AND_GROUPS, zoneIn, zoneOf, zonesDiffer } from './placement.ts';
import { assumedBy } from './roles.ts';
import { count, is, some } from './tests.ts';

const [VPC, GROUP] = ['AWS::EC2::VPC', 'AWS::EC2::SecurityGroup'];

const vpcOfTable = (it: Settings): Settings => it.follow('RouteTableId', 'AWS::EC2::RouteTable').follow('VpcId', VPC);

const privateRangeOf = (block: string): string | undefined =>
  ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16'].find((range) => blockCovers(range, block));

const RULE_KEYS = [
  'IpProtocol',
  'FromPort',
  'ToPort',
  'CidrIp',
  'CidrIpv6',
  'SourceSecurityGroupId',
  'DestinationSecurityGroupId',
  'SourcePrefixListId',
  'DestinationPrefixListId',
];
const trafficOf = (rule: Settings): string => RULE_KEYS.map((key) => rule.value(key)?.text).join();

const repeatsRule = (list: string): Fact => ({
  on: 'GroupId',
  when: (it) => some(it.follow('GroupId', GROUP), list, (rule) => trafficOf(rule) === trafficOf(it)),
  says: 'The group has this rule already.',
  isDoubtful: true,
});

const namesGroupInVpc = (names: string): Fact[] =>
  about(
    names,
    (it, on) => it.follow(on, GROUP).has('VpcId') && it.value(on)?.text === `\${${it.target(on)?.id}}`,
    'This takes a name, and a Ref to a group in a VPC gives its id. Use the property that ends in Id',
  );

const hasNoPublicAddress = (it: Settings, self: Located): boolean =>
  !it.has('NetworkInterfaces') &&
  !it.has('LaunchTemplate') &&
  !it.follow('SubnetId', 'AWS::EC2::Subnet').isOn('MapPublicIpOnLaunch') &&
  ['EIP', 'EIPAssociation'].every((type) => usersOf(self, `AWS::EC2::${type}`).length === 0);

const seconds = (duration: string): number =>
  (
    [
      ['H', 3600],
      ['M', 60],
      ['S', 1],
    ] as const
  ).reduce((sum, [unit, size]) => sum + size * Number(new RegExp(`(\\d+)${unit}`).exec(duration)?.[1] ?? 0), 0);

const lasts = (on: string, hours: number): Fact[] =>
  about(
    on,
    (it) => it.has(on) && (!/^PT(?:\d+[HMS])+$/.test(it.text(on)) || seconds(it.text(on)) > hours * 3600),
    `It is a duration such as PT15M, of PT${hours}H at most`,
  );

const waitsForSignal = (it: Settings, self: Located): boolean =>
  it.whole(self).has('CreationPolicy.ResourceSignal') &&
  it.whole(self).number('CreationPolicy.ResourceSignal.Count') !== 0;

/** The script that runs at launch, of an instance or of those of a group. */
function scriptOf(it: Settings, self: Located): string {
  const isOwn = self.type === 'AWS::EC2::Instance' && (it.has('UserData') || !it.has('LaunchTemplate'));
  const launch = isOwn
    ? it
    : it.has('LaunchConfigurationName')
      ? it.follow('LaunchConfigurationName', 'AWS::AutoScaling::LaunchConfiguration')
      : it.follow('LaunchTemplate.LaunchTemplateId', 'AWS::EC2::LaunchTemplate').at('LaunchTemplateData');
  return launch.value('UserData')?.text ?? '';
}

function wrongSignal(it: Settings, self: Located): string | false {
  if (!waitsForSignal(it, self)) return false;
  const script = scriptOf(it, self);
  const named = Array.from(
    script.replaceAll('\\\n', ' ').matchAll(/cfn-signal.*?--resource[ =]+["']?([\w$]+)/g),
    ([, id = '']) => id,
  );
  if (script === '') return !it.has('SsmAssociations') && 'It has no UserData that could send one.';
  return (
    named.length > 0 &&
    named.every((id) => id !== self.site.key && !id.includes('$')) &&
    `Its script signals for ${excerpt(named[0] ?? '')}.`
  );
}

/** Where a region has other than three. GetAZs gives an account no more than these. */
const ZONES: Readonly<Record<string, number>> = {
  'us-east-1': 6,
  'us-west-1': 2,
  'us-west-2': 4,
  'ap-northeast-1': 4,
  'ap-northeast-2': 4,
  'eu-west-2': 4,
};

/** A block that `Cidr` cuts out of the VPC's own, which is not worked out before the VPC exists. */
function cutFault(it: Settings, path: string): string | false {
  const [, count, bits] = (/Cidr\(\S+\.CidrBlock, (\d+), (\d+)\)/.exec(it.value(path)?.text ?? '') ?? []).map(Number);
  if (count === undefined || bits === undefined) return false;
  if (bits < 4 || bits > 16) return `It is a /${32 - bits}.`;
  const [, length = 0] = blockOf(it.follow('VpcId', VPC).text('CidrBlock')) ?? [];
  return count * 2 ** bits > 2 ** (32 - length) && `${count} blocks of /${32 - bits} do not fit into a /${length}.`;
}

const isJoined = (vpc: Located): boolean =>
  ['VPCPeeringConnection', 'TransitGatewayAttachment', 'TransitGatewayVpcAttachment'].some(
    (type) => usersOf(vpc, `AWS::EC2::${type}`).length > 0,
  );

const inOtherVpc = (on: string): Fact => ({
  on,
  when(it, self) {
    const [ours, theirs] = [self.type === GROUP ? it.of(self) : it.follow('GroupId', GROUP), it.follow(on, GROUP)].map(
      (group) => group.target('VpcId'),
    );
    return ours && theirs && ours !== theirs && !isJoined(ours);
  },
  says: 'A rule can name a group of another VPC only if the two are connected.',
  isDoubtful: true,
});

function hasRuleTwice(it: Settings, list: string): boolean {
  const rules = it.known(list, (rule) =>
    rule.has('IpProtocol') && !rule.has('SourceSecurityGroupName') ? trafficOf(rule) : undefined,
  );
  return new Set(rules).size < rules.length;
}

const hasGateway = (it: Settings, self: Located): boolean =>
  !madeWith(self, it, 'VpcId', VPC) ||
  usersOf(it.target('VpcId'), self.type).some((one) => is(it.of(one), 'VpcEndpointType', '', 'Gateway'));

/** The resource that passes a quota for its type, which others in the account share. */
const passesQuota = (most: number, what: string, peers: (it: Settings, self: Located) => Located[]): Fact => ({
  on: '',
  when: (it, self) => peers(it, self)[most] === self,
  says: `There can be ${most} ${what}, unless the account's quota was raised.`,
  isDoubtful: true,
});

const entriesOf = (it: Settings, self: Located): Located[] =>
  having(self, self.type, 'NetworkAclId', it.value('NetworkAclId')?.text).filter((one) =>
    ['Egress', 'Ipv6CidrBlock'].every(
      (key) => /^(?:false)?$/.test(textsOf(one, key)[0] ?? '') === /^(?:false)?$/.test(textsOf(self, key)[0] ?? ''),
    ),
  );

export const EC2_LINKS: Service = {
  order: {
    'AWS::EC2::ClientVpnRoute': [
      {
        on: 'TargetVpcSubnetId',
        needs: (it, self) =>
          having(self, 'AWS::EC2::ClientVpnTargetNetworkAssociation', 'SubnetId', it.value('TargetVpcSubnetId')?.text),
        says: 'A route needs its subnet to be associated with the endpoint.',
        source: 'reference',
      },
    ],
    'AWS::ElasticLoadBalancing::LoadBalancer': [
      {
        on: 'Subnets',
        needs: (it, self) =>
          is(it, 'Scheme', '', 'internet-facing') ? gatewaysOf(self, it.items('Subnets')[0]) : undefined,
        ifNone: NO_GATEWAY,
        says: 'A balancer that faces the internet needs an internet gateway in its VPC.',
        source: 'reports',
      },
    ],
    'AWS::EC2::EIPAssociation': [
      {
        on: 'NetworkInterfaceId',
        needs: (it, self) =>
          it.has('InstanceId')
            ? undefined
            : gatewaysOf(self, it.follow('NetworkInterfaceId', 'AWS::EC2::NetworkInterface').at('SubnetId')),
        ifNone: NO_GATEWAY,
        says: 'An elastic address needs an internet gateway in the VPC.',
        source: 'reference',
      },
    ],
  },
  agreement: {
    'AWS::EC2::VPCCidrBlock': [
      ...from(
        'api',
        about(
          'CidrBlock',
          (it, on) => overlap(it.text(on), it.follow('VpcId', VPC).text(on)),
          "It cannot overlap the VPC's first block",
        ),
        about(
          'CidrBlock',
          (it, on) =>
            new Set([it.text(on), it.follow('VpcId', VPC).text(on)].map(privateRangeOf).filter(Boolean)).size > 1,
          'A VPC cannot mix the private ranges 10.0.0.0/8, 172.16.0.0/12 and 192.168.0.0/16',
        ),
      ),
    ],
    'AWS::EC2::Route': [
      ...from(
        'reports',
        about(
          'DestinationCidrBlock',
          (it, on) =>
            it.has(on) &&
            (it.text(on) === vpcOfTable(it).text('CidrBlock') ||
              (['GatewayId', 'TransitGatewayId', 'VpcPeeringConnectionId'].some((key) => it.has(key)) &&
                blockCovers(vpcOfTable(it).text('CidrBlock'), it.text(on)))),
          "It lies in the VPC's own block, which has its local route",
        ),
        about(
          'GatewayId',
          (it, on) => /::(?:TransitGateway|VPCGatewayAttachment)$/.test(it.target(on)?.type ?? ''),
          'It takes an internet gateway or a VPN gateway. Other targets have properties of their own',
        ),
      ),
      ...from(
        'api',
        about(
          'VpcPeeringConnectionId',
          (it, on) => {
            const [vpc, peering] = [
              it.follow('RouteTableId', 'AWS::EC2::RouteTable').target('VpcId'),
              it.follow(on, 'AWS::EC2::VPCPeeringConnection'),
            ];
            return !!vpc && ['VpcId', 'PeerVpcId'].every((key) => (peering.target(key) ?? vpc) !== vpc);
          },
          "The route table's VPC is neither side of the connection",
        ),
      ),
    ],
    'AWS::EC2::VPCPeeringConnection': [
      ...from(
        'api',
        about(
          'PeerVpcId',
          (it, on) => it.has(on) && !it.target(on) && it.value(on)?.text === it.value('VpcId')?.text,
          'A VPC cannot be its own peer',
        ),
      ),
    ],
    'AWS::EC2::SecurityGroup': [
      ...from('reports', within('SecurityGroupIngress.*', namesGroupInVpc('SourceSecurityGroupName'))),
      ...from(
        'api',
        within('SecurityGroupIngress.*', inOtherVpc('SourceSecurityGroupId')),
        within('SecurityGroupEgress.*', inOtherVpc('DestinationSecurityGroupId')),
        warns(
          about(
            'SecurityGroupIngress SecurityGroupEgress',
            hasRuleTwice,
            'EC2 refuses the same rule twice, whatever its description',
          ),
        ),
      ),
    ],
    'AWS::EC2::SecurityGroupIngress': [
      ...from('reports', namesGroupInVpc('GroupName SourceSecurityGroupName'), repeatsRule('SecurityGroupIngress')),
      ...from('api', inOtherVpc('SourceSecurityGroupId')),
    ],
    'AWS::EC2::SecurityGroupEgress': [
      ...from('reports', repeatsRule('SecurityGroupEgress')),
      ...from('api', inOtherVpc('DestinationSecurityGroupId')),
    ],
    'AWS::EC2::TransitGatewayRouteTableAssociation': [
      ...from(
        'reports',
        about(
          'TransitGatewayRouteTableId',
          (it, on) =>
            is(
              it
                .follow(on, 'AWS::EC2::TransitGatewayRouteTable')
                .follow('TransitGatewayId', 'AWS::EC2::TransitGateway'),
              'DefaultRouteTableAssociation',
              '',
              'enable',
            ) && /::TransitGateway(?:Vpc)?Attachment$/.test(it.target('TransitGatewayAttachmentId')?.type ?? ''),
          "The attachment is in the gateway's default table already. Set DefaultRouteTableAssociation to disable",
        ),
      ),
    ],
    'AWS::EC2::VPNConnectionRoute': [
      ...from(
        'api',
        about(
          'VpnConnectionId',
          (it, on) =>
            !it.follow(on, 'AWS::EC2::VPNConnection').isOn('StaticRoutesOnly') ||
            it.follow(on, 'AWS::EC2::VPNConnection').has('TransitGatewayId'),
          'Only a connection to a VPN gateway, with StaticRoutesOnly, takes such a route',
        ),
      ),
    ],
    'AWS::EC2::VPCEndpointService': [
      ...from(
        'api',
        about(
          'NetworkLoadBalancerArns.*',
          (it) => !is(it.follow('', 'AWS::ElasticLoadBalancingV2::LoadBalancer'), 'Type', 'network'),
          'It takes a balancer of the Type network',
        ),
      ),
    ],
    'AWS::EC2::ClientVpnEndpoint': [inOneVpc('VpcId SecurityGroupIds.*', SUBNETS_AND_GROUPS)],
    'AWS::EC2::Instance': [
      ...from(
        'reports',
        about(
          'InstanceType',
          (it, on) =>
            /^t\d/.test(it.text(on)) &&
            is(it.follow('PlacementGroupName', 'AWS::EC2::PlacementGroup'), 'Strategy', 'cluster', ''),
          'A placement group of the Strategy cluster takes no burstable type',
        ),
        about(
          'Volumes',
          (it, on) =>
            some(it, on, (one) =>
              zonesDiffer(zoneIn(one.follow('VolumeId', 'AWS::EC2::Volume')), zoneIn(it) ?? zoneOf(it, 'SubnetId')),
            ),
          "A volume has to be in its instance's zone",
        ),
        warns({
          on: 'SubnetId',
          when: (it, self) => lacks('PublicIp', 'SubnetId').when(it, self) && hasNoPublicAddress(it, self),
          says: 'The subnet gives it no public address, so a GetAtt of its PublicIp fails.',
        }),
      ),
    ],
    'AWS::EC2::Instance AWS::AutoScaling::AutoScalingGroup': [
      ...from(
        'reports',
        warns({ on: '', when: wrongSignal, says: 'Its CreationPolicy waits for a signal, and fails when none comes.' }),
      ),
    ],
    'AWS::EC2::Subnet': [
      ...from('reports', about('CidrBlock', cutFault, "A subnet is from /16 to /28, and lies in its VPC's block"), {
        on: 'AvailabilityZone',
        when(it, _, region) {
          const zones = region ? (ZONES[region] ?? 3) : 6;
          return (
            Number(/^\$\{Select\((\d+), GetAZs\)\}$/.exec(zoneIn(it) ?? '')?.[1]) >= zones &&
            `${region || 'The largest region'} has ${zones} zones.`
          );
        },
        says: 'A Select past the last zone fails.',
        isDoubtful: true,
      }),
    ],
    'AWS::EC2::VPCEndpoint': [
      ...from('reports', {
        on: 'DnsOptions.PrivateDnsOnlyForInboundResolverEndpoint',
        when: (it, self) =>
          is(it, 'DnsOptions.PrivateDnsOnlyForInboundResolverEndpoint', 'OnlyInboundResolver') && !hasGateway(it, self),
        says: 'It needs a gateway endpoint for the service in the VPC.',
      }),
    ],
    'AWS::EC2::FlowLog': [
      ...from(
        'api',
        about(
          'LogDestinationType',
          (it, on) =>
            /^AWS::(?:S3|KinesisFirehose)::/.test(it.target('LogDestination')?.type ?? '') &&
            is(it, on, '', 'cloud-watch-logs'),
          'It is cloud-watch-logs by default, and has to fit the LogDestination',
        ),
      ),
    ],
    'AWS::NetworkFirewall::Firewall': [
      ...from(
        'api',
        about('SubnetMappings', (it, on) => sharedZone(it, on, 'SubnetId'), 'A firewall takes one subnet in each zone'),
      ),
      inOneVpc('VpcId SubnetMappings.*.SubnetId', "The subnets have to be in the firewall's VPC."),
    ],
    'AWS::EC2::SpotFleet': [assumedBy('SpotFleetRequestConfigData.IamFleetRole', 'spotfleet')],
    'AWS::EC2::EIP': [
      ...from(
        'reference',
        passesQuota(5, 'elastic addresses in a region', (_, self) => beside(self, self.type)),
      ),
    ],
    'AWS::EC2::NetworkAclEntry': [
      ...from('reference', passesQuota(20, 'entries for each direction of a network ACL', entriesOf)),
    ],
    'AWS::EC2::Route AWS::EC2::EIP AWS::EC2::EIPAssociation': [
      ...from(
        'reports',
        about(
          'InstanceId',
          (it, on) =>
            !it.has('NetworkInterfaceId') && count(it.follow(on, 'AWS::EC2::Instance'), 'NetworkInterfaces') > 1,
          'The instance has several network interfaces, so one of them has to be named',
        ),
      ),
    ],
    'AWS::EC2::Instance AWS::EC2::NetworkInterface': [
      ...from(
        'reports',
        about(
          'Ipv6AddressCount',
          (it, on) => it.number(on) > 0 && hasNoIpv6(it.at('SubnetId')),
          'The subnet has no IPv6 block',
        ),
      ),
    ],
  },
  inside: {
    'AWS::EC2::Instance AWS::AutoScaling::AutoScalingGroup AWS::CloudFormation::WaitCondition': [
      ...from('reference', within('CreationPolicy.ResourceSignal', lasts('Timeout', 12))),
    ],
    'AWS::AutoScaling::AutoScalingGroup': [
      ...from('reference', within('UpdatePolicy.AutoScalingRollingUpdate', warns(lasts('PauseTime', 1)))),
    ],
  },
};
