import ipaddr from 'ipaddr.js';
import { callOf, FN } from '../../document/tree/functions.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { isAddressBlock } from '../call-arguments.ts';
import { attachedTo, beside, having, isElsewhere, madeWith, textsOf, usersOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import {
  hasGroupInNewVpc,
  inOneVpc,
  sharedZone,
  SUBNETS_AND_GROUPS,
  zoneIn,
  zoneOf,
  zonesDiffer,
} from './placement.ts';
import { assumedBy } from './roles.ts';
import { byName, count, demands, doubtful, forbids, is, isOtherThan, requires, some } from './tests.ts';

const [VPC, SUBNET, ATTACHMENT] = ['AWS::EC2::VPC', 'AWS::EC2::Subnet', 'AWS::EC2::VPCGatewayAttachment'];
const INLINE_RULES = 'SecurityGroupIngress.* SecurityGroupEgress.*';
const TARGETS =
  'CarrierGatewayId CoreNetworkArn EgressOnlyInternetGatewayId GatewayId InstanceId LocalGatewayId NatGatewayId NetworkInterfaceId OdbNetworkArn TransitGatewayId VpcEndpointId VpcPeeringConnectionId'.split(
    ' ',
  );

export const NO_GATEWAY = 'None is attached.';

/** The attachments of internet gateways to the VPC of a subnet. */
export function gatewaysOf(self: Located, subnet: Settings | undefined): Located[] | undefined {
  const vpc = subnet && madeWith(self, subnet.follow('', SUBNET), 'VpcId', VPC);
  return attachedTo(vpc, ATTACHMENT, 'VpcId')?.filter((one) => textsOf(one, 'InternetGatewayId').length > 0);
}

function attachmentsOf(self: Located, it: Settings, path: string): Located[] | undefined {
  const gateway = madeWith(self, it, path, 'AWS::EC2::InternetGateway', 'AWS::EC2::VPNGateway');
  return attachedTo(
    gateway,
    ATTACHMENT,
    gateway?.type === 'AWS::EC2::VPNGateway' ? 'VpnGatewayId' : 'InternetGatewayId',
  );
}

function transitAttachmentsOf(it: Settings, self: Located): Located[] | undefined {
  const vpc = it.follow('RouteTableId', 'AWS::EC2::RouteTable').value('VpcId')?.text ?? '';
  const types = ['AWS::EC2::TransitGatewayAttachment', 'AWS::EC2::TransitGatewayVpcAttachment'];
  const found = types
    .flatMap((type) => having(self, type, 'TransitGatewayId', it.value('TransitGatewayId')?.text))
    .filter((one) => textsOf(one, 'VpcId').includes(vpc));
  const gateway = madeWith(self, it, 'TransitGatewayId', 'AWS::EC2::TransitGateway');
  // Only of a new gateway is it known that nothing else attaches it.
  return found.length > 0 ||
    (gateway && types.every((type) => attachedTo(gateway, type, 'TransitGatewayId')?.length === 0))
    ? found
    : undefined;
}

function liesIn(address: string, block: string): boolean | undefined {
  const isRead = ipaddr.IPv4.isValidFourPartDecimal(address) && ipaddr.IPv4.isValidCIDR(block);
  return isRead ? ipaddr.IPv4.parse(address).match(ipaddr.IPv4.parseCIDR(block)) : undefined;
}

export const overlap = (a: string, b: string): boolean =>
  isAddressBlock(a) &&
  isAddressBlock(b) &&
  (liesIn(a.split('/')[0] ?? '', b) === true || liesIn(b.split('/')[0] ?? '', a) === true);

/** AWS keeps the first four addresses of a subnet, and the last. */
function isUnusable(address: string, block: string): boolean {
  const [inside, start] = [liesIn(address, block), block.split('/')[0]];
  if (!inside) return inside === false;
  return liesIn(address, `${start}/30`) === true || address === ipaddr.IPv4.broadcastAddressFromCIDR(block).toString();
}

const hasDns = (vpc: Settings): boolean => vpc.isOn('EnableDnsHostnames') && vpc.isOn('EnableDnsSupport', true);
const isGateway: Rule['when'] = (it) => is(it, 'VpcEndpointType', '', 'Gateway');

/** By volume type: the most IOPS for each GiB. */
const IOPS_PER_GIB: ReadonlyMap<string, number> = new Map([
  ['io1', 50],
  ['io2', 1000],
]);

const volumeRules = (each: string, size: string): Rule[] => [
  {
    each,
    on: 'Iops',
    when: (it) => it.number('Iops') > it.number(size) * (IOPS_PER_GIB.get(it.text('VolumeType')) ?? Infinity),
    says: 'An io1 volume has at most 50 IOPS for each GiB, and an io2 volume 1,000.',
    source: 'reports',
  },
  {
    each,
    on: size,
    when: (it) => is(it, 'VolumeType', 'st1', 'sc1') && it.number(size) < 125,
    says: 'Such a volume has at least 125 GiB.',
    source: 'api',
  },
];

/** For a rule of a security group, whether it is a resource or an item of the group. */
const GROUP_RULE: readonly Rule[] = [
  {
    on: 'Description',
    when: (it) => /[^\w .:/()#,@[\]+=&;{}!$*-]/.test(it.text('Description')),
    says: 'A description has only letters, digits, spaces and ._-:/()#,@[]+=&;{}!$*.',
    source: 'api',
  },
  demands(
    'ToPort',
    (port, it) => port === '-1' || !is(it, 'FromPort', '-1') || !/^(?:icmp|1)$/i.test(it.text('IpProtocol')),
    'A rule for every ICMP type is for every code too, which is -1.',
  ),
  ...['CidrIp', 'CidrIpv6'].map((on) =>
    demands(on, isAddressBlock, 'A range of addresses is a block such as 10.0.0.0/16.'),
  ),
];

export const EC2: Service = {
  order: {
    'AWS::EC2::Route': [
      {
        on: 'GatewayId',
        needs: (it, self) => attachmentsOf(self, it, 'GatewayId'),
        ifNone: 'Nothing attaches the gateway to the VPC.',
        says: 'A route needs its gateway to be attached.',
        source: 'reference',
      },
      {
        on: 'TransitGatewayId',
        needs: transitAttachmentsOf,
        ifNone: 'Nothing attaches it.',
        says: 'A route needs its transit gateway to be attached to the VPC.',
        source: 'reference',
      },
    ],
    'AWS::EC2::VPNGatewayRoutePropagation': [
      {
        on: 'VpnGatewayId',
        needs: (it, self) => attachmentsOf(self, it, 'VpnGatewayId'),
        says: 'Routes come only from a gateway that is attached.',
        source: 'reference',
      },
    ],
    'AWS::EC2::NatGateway': [
      {
        on: 'SubnetId',
        needs: (it, self) => (is(it, 'ConnectivityType', 'private') ? undefined : gatewaysOf(self, it.at('SubnetId'))),
        ifNone: NO_GATEWAY,
        says: 'A public NAT gateway needs an internet gateway in its VPC.',
        source: 'reports',
      },
    ],
    'AWS::EC2::EIP AWS::EC2::EIPAssociation': [
      {
        on: 'InstanceId',
        needs: (it, self) => gatewaysOf(self, it.follow('InstanceId', 'AWS::EC2::Instance').at('SubnetId')),
        ifNone: NO_GATEWAY,
        says: 'An elastic address needs an internet gateway in the VPC.',
        source: 'reference',
      },
    ],
    [SUBNET]: [
      {
        on: 'Ipv6CidrBlock',
        needs: (it, self) =>
          it.has('Ipv6CidrBlock')
            ? attachedTo(madeWith(self, it, 'VpcId', VPC), 'AWS::EC2::VPCCidrBlock', 'VpcId')?.filter(
                (one) => textsOf(one, 'CidrBlock').length === 0,
              )
            : undefined,
        ifNone: 'No VPCCidrBlock gives it one.',
        says: 'The VPC needs its IPv6 block first.',
        source: 'reference',
      },
      {
        on: 'CidrBlock',
        needs: (it, self) =>
          usersOf(madeWith(self, it, 'VpcId', VPC), 'AWS::EC2::VPCCidrBlock').filter((one) =>
            textsOf(one, 'CidrBlock').some((block) => overlap(block, it.text('CidrBlock'))),
          ),
        says: 'The VPC needs its further block first.',
        source: 'reference',
      },
    ],
    'AWS::EC2::Instance': [
      byName('IamInstanceProfile', 'AWS::IAM::InstanceProfile', 'InstanceProfileName'),
      byName('KeyName', 'AWS::EC2::KeyPair', 'KeyName'),
    ],
  },
  agreement: {
    'AWS::EC2::LaunchTemplate': [
      {
        ...inOneVpc('SubnetId Groups.*', SUBNETS_AND_GROUPS),
        each: 'LaunchTemplateData.NetworkInterfaces.*',
        isDoubtful: true,
      },
    ],
    [SUBNET]: [
      {
        on: 'CidrBlock',
        when(it, self) {
          const [block, whole] = [it.text('CidrBlock'), it.follow('VpcId', VPC).text('CidrBlock')];
          return (
            isElsewhere(self, it, 'VpcId') &&
            beside(self, 'AWS::EC2::VPCCidrBlock').length === 0 &&
            usersOf(it.target('VpcId'), 'AWS::EC2::VPCCidrBlock').length === 0 &&
            liesIn(block.split('/')[0] ?? '', whole) === false
          );
        },
        says: "It has to lie in the VPC's block.",
        source: 'reports',
      },
    ],
    'AWS::EC2::Instance': [
      inOneVpc('SubnetId SecurityGroupIds.*', SUBNETS_AND_GROUPS),
      { ...inOneVpc('SubnetId GroupSet.*', SUBNETS_AND_GROUPS), each: 'NetworkInterfaces.*' },
      {
        on: 'AvailabilityZone',
        when: (it) => it.has('AvailabilityZone') && zonesDiffer(zoneOf(it, 'SubnetId'), zoneIn(it)),
        says: "It has to be the subnet's zone.",
        source: 'reports',
      },
      {
        on: 'SecurityGroupIds',
        when: (it) =>
          !it.has('SubnetId') &&
          !it.has('NetworkInterfaces') &&
          !it.has('LaunchTemplate') &&
          hasGroupInNewVpc(it, 'SecurityGroupIds'),
        says: 'Without a subnet, an instance is in the default VPC, and its security group is in another.',
        source: 'reports',
      },
      {
        each: 'SecurityGroups.*',
        on: '',
        when: (it, self) =>
          !it.of(self).has('SubnetId') &&
          it.follow('', 'AWS::EC2::SecurityGroup').has('VpcId') &&
          it.value()?.text === `\${${it.target()?.id}}`,
        says: 'This takes names, and a Ref to a group in a VPC gives its id. Use SecurityGroupIds.',
        source: 'reports',
      },
      {
        on: 'IamInstanceProfile',
        when: (it) =>
          it.target('IamInstanceProfile')?.type === 'AWS::IAM::Role' &&
          !it.follow('IamInstanceProfile', 'AWS::IAM::Role').has('RoleName'),
        says: 'It takes an instance profile, and not a role.',
        source: 'reports',
      },
    ],
    'AWS::EC2::Instance AWS::EC2::NetworkInterface': [
      {
        on: 'PrivateIpAddress',
        when: (it) =>
          it.has('PrivateIpAddress') &&
          isUnusable(it.text('PrivateIpAddress'), it.follow('SubnetId', SUBNET).text('CidrBlock')),
        says: "It has to lie in the subnet's block, after the first four addresses and before the last.",
        source: 'api',
      },
    ],
    'AWS::EC2::NetworkInterface': [inOneVpc('SubnetId GroupSet.*', SUBNETS_AND_GROUPS)],
    'AWS::EC2::SubnetRouteTableAssociation': [
      inOneVpc('SubnetId RouteTableId', 'A subnet and its route table have to be in one VPC.'),
    ],
    'AWS::EC2::SubnetNetworkAclAssociation': [
      inOneVpc('SubnetId NetworkAclId', 'A subnet and its network ACL have to be in one VPC.'),
    ],
    'AWS::EC2::Route': [
      inOneVpc('RouteTableId NatGatewayId', 'A route table and its NAT gateway have to be in one VPC.'),
      {
        on: 'GatewayId',
        when: (it) => it.target('GatewayId')?.type === 'AWS::EC2::NatGateway',
        says: 'A NAT gateway goes into NatGatewayId.',
        source: 'reference',
        isDoubtful: true,
      },
      {
        on: 'NatGatewayId',
        when: (it) => it.target('NatGatewayId')?.type === 'AWS::EC2::InternetGateway',
        says: 'An internet gateway goes into GatewayId.',
        source: 'reference',
      },
      {
        on: 'GatewayId',
        when(it) {
          const vpc = it.follow('RouteTableId', 'AWS::EC2::RouteTable').target('VpcId');
          const attached = usersOf(it.target('GatewayId'), ATTACHMENT).map((one) => it.of(one).target('VpcId'));
          return vpc !== undefined && attached.length > 0 && attached.every((other) => other && other !== vpc);
        },
        says: "The gateway is attached to another VPC than the route table's.",
        source: 'api',
      },
    ],
    'AWS::EC2::VPCEndpoint': [
      {
        on: 'PrivateDnsEnabled',
        when: (it) => it.isOn('PrivateDnsEnabled') && !hasDns(it.follow('VpcId', VPC)),
        says: 'Private DNS needs EnableDnsHostnames and EnableDnsSupport on the VPC.',
        source: 'api',
      },
      {
        on: 'SubnetIds',
        when: (it) => sharedZone(it, 'SubnetIds'),
        says: 'An endpoint takes one subnet in each zone.',
        source: 'reports',
      },
      inOneVpc(
        'RouteTableIds.* SubnetIds.* SecurityGroupIds.* VpcId',
        "Subnets, security groups and route tables have to be in the endpoint's VPC.",
      ),
    ],
    'AWS::EC2::TransitGatewayAttachment AWS::EC2::TransitGatewayVpcAttachment': [
      {
        on: 'SubnetIds',
        when: (it) => sharedZone(it, 'SubnetIds'),
        says: 'An attachment takes one subnet in each zone.',
        source: 'api',
      },
      inOneVpc('VpcId SubnetIds.*', "The subnets have to be in the attachment's VPC."),
    ],
    'AWS::EC2::VPCPeeringConnection': [
      {
        on: 'PeerVpcId',
        when: (it) => overlap(it.follow('VpcId', VPC).text('CidrBlock'), it.follow('PeerVpcId', VPC).text('CidrBlock')),
        says: 'VPCs whose blocks overlap cannot be peers.',
        source: 'api',
      },
    ],
    'AWS::EC2::VolumeAttachment': [
      {
        on: 'VolumeId',
        when(it) {
          const instance = it.follow('InstanceId', 'AWS::EC2::Instance');
          const zone = instance.has('AvailabilityZone') ? zoneIn(instance) : zoneOf(instance, 'SubnetId');
          return zonesDiffer(zone, zoneIn(it.follow('VolumeId', 'AWS::EC2::Volume')));
        },
        says: "A volume has to be in its instance's zone.",
        source: 'reports',
      },
    ],
    'AWS::EC2::SecurityGroup': [
      {
        on: 'SecurityGroupIngress',
        when: (it, self) =>
          it.known('SecurityGroupIngress', (one) => !one.has('CidrIpv6')).filter(Boolean).length +
            usersOf(self, 'AWS::EC2::SecurityGroupIngress', 'GroupId').length >
          60,
        says: "A group has 60 inbound rules at most, unless the account's quota was raised.",
        source: 'reference',
        isDoubtful: true,
      },
    ],
    'AWS::EC2::FlowLog': [assumedBy('DeliverLogsPermissionArn', 'vpc-flow-logs', { isDoubtful: true })],
  },
  inside: {
    [`${VPC} ${SUBNET}`]: [
      demands(
        'CidrBlock',
        (block) => isAddressBlock(block) && /\/(?:1[6-9]|2[0-8])$/.test(block),
        'A network is a block such as 10.0.0.0/16, from /16 to /28.',
      ),
    ],
    'AWS::EC2::NetworkInterface': [
      ...forbids(
        'PrivateIpAddresses',
        (it) => it.has('PrivateIpAddress') && some(it, 'PrivateIpAddresses', (one) => one.isOn('Primary')),
        'PrivateIpAddress is the primary address already.',
        'reference',
      ),
    ],
    [`${SUBNET} AWS::EC2::Volume`]: [
      {
        on: 'AvailabilityZone',
        when: (it, _, region) =>
          Boolean(region) &&
          /^[a-z-]+-\d[a-z]$/.test(it.text('AvailabilityZone')) &&
          it.text('AvailabilityZone').slice(0, -1) !== region,
        says: 'This zone is in another region than the stack.',
        source: 'reports',
      },
    ],
    'AWS::EC2::Instance': [
      ...requires(
        'ImageId',
        (it) => !it.has('LaunchTemplate') && !it.at('ImageId').spot,
        'An instance without a launch template names its image.',
        'reference',
      ),

      {
        each: 'SecurityGroupIds.*',
        on: '',
        // In the default VPC, a name may serve.
        when: (it, self) => /^(?!sg-)./.test(it.text('')) && it.of(self).has('SubnetId'),
        says: 'It takes the id of a security group, which starts with "sg-".',
        source: 'api',
      },
      {
        on: 'UserData',
        when: (it) =>
          callOf(it.at('UserData').spot?.node)?.name === FN.Base64 &&
          (it.value('UserData')?.text.replaceAll(/\$\{[^{}]*\}/g, '').length ?? 0) > 16_384,
        says: 'It may have 16 KB.',
        source: 'reports',
      },

      ...forbids(
        'SecurityGroupIds SecurityGroups',
        (it) => it.has('NetworkInterfaces'),
        'With NetworkInterfaces, it is set on the interface.',
        'reference',
      ),
      ...forbids(
        'SecurityGroups',
        (it) => it.has('SubnetId'),
        'An instance in a subnet takes SecurityGroupIds.',
        'reports',
      ),
      {
        each: 'NetworkInterfaces.*',
        on: 'AssociatePublicIpAddress',
        when: (it, self) => it.isOn('AssociatePublicIpAddress') && count(it.of(self), 'NetworkInterfaces') > 1,
        says: 'An instance with several interfaces cannot be given a public address.',
        source: 'api',
      },
    ],
    'AWS::EC2::LaunchTemplate': doubtful(
      forbids(
        'SecurityGroupIds SecurityGroups',
        (it) => it.has('NetworkInterfaces'),
        'With NetworkInterfaces, no instance starts unless the groups are set on the interface.',
        'reference',
        'LaunchTemplateData',
      ),
    ),
    'AWS::EC2::Volume': [
      ...volumeRules('', 'Size'),
      ...forbids('Throughput', (it) => isOtherThan(it, 'VolumeType', 'gp3'), 'Only a gp3 volume takes it.', 'api'),
      ...forbids(
        'Iops',
        (it) => is(it, 'VolumeType', 'gp2', 'st1', 'sc1', 'standard'),
        'This type of volume does not take it.',
        'reports',
      ),
      ...forbids('KmsKeyId', (it) => is(it, 'Encrypted', 'false'), 'A key needs Encrypted to be true.', 'api'),
    ],
    'AWS::EC2::Instance AWS::AutoScaling::LaunchConfiguration': volumeRules('BlockDeviceMappings.*.Ebs', 'VolumeSize'),
    'AWS::EC2::NatGateway': [
      ...forbids(
        'AllocationId',
        (it) => is(it, 'ConnectivityType', 'private'),
        'A private NAT gateway has no elastic address.',
        'api',
      ),
      ...requires(
        'AllocationId',
        (it) => is(it, 'ConnectivityType', '', 'public') && it.has('SubnetId'),
        'A public NAT gateway needs an elastic address.',
        'reports',
      ),
    ],
    'AWS::EC2::Route': [
      {
        on: '',
        when: (it) => TARGETS.filter((key) => it.has(key)).length !== 1,
        says: 'A route has exactly one target, such as a gateway.',
        source: 'reports',
      },
    ],
    'AWS::EC2::VPCEndpoint': [
      ...forbids(
        'SubnetIds SecurityGroupIds',
        isGateway,
        'An endpoint is a Gateway unless VpcEndpointType says otherwise, and a gateway takes route tables.',
        'reports',
      ),
      ...forbids(
        'RouteTableIds',
        (it) => is(it, 'VpcEndpointType', 'Interface'),
        'Only a gateway endpoint takes route tables.',
        'reports',
      ),
      {
        on: 'ServiceName',
        when: (it, self) =>
          /^com\.amazonaws\.[^.]+\.(?!s3|dynamodb|\$)/.test(it.value('ServiceName')?.text ?? '') &&
          !it.has('SubnetIds') &&
          isGateway(it, self),
        says: 'Only S3 and DynamoDB have gateway endpoints. Set VpcEndpointType to Interface.',
        source: 'reports',
      },
    ],
    'AWS::EC2::SecurityGroup': [
      {
        on: 'GroupName',
        when: (it) => /^(?:sg-|default$)/.test(it.value('GroupName')?.text ?? ''),
        says: 'A name cannot be "default", or start with "sg-".',
        source: 'api',
      },
      ...GROUP_RULE.map((rule) => ({ ...rule, each: INLINE_RULES })),
    ],
    'AWS::EC2::SecurityGroupIngress AWS::EC2::SecurityGroupEgress': GROUP_RULE,
    'AWS::EC2::NetworkAclEntry': requires(
      'PortRange',
      (it) => is(it, 'Protocol', '6', '17'),
      'An entry for TCP or UDP needs its ports.',
      'api',
    ),
    'AWS::EC2::FlowLog': [
      ...forbids(
        'DeliverLogsPermissionArn LogGroupName',
        (it) => is(it, 'LogDestinationType', 's3'),
        'It is not for logs that go to S3.',
        'reports',
      ),
      ...requires(
        'DeliverLogsPermissionArn',
        (it) => is(it, 'LogDestinationType', '', 'cloud-watch-logs'),
        'Logs go to CloudWatch with a role.',
        'api',
      ),
    ],
  },
};
