// What a VPC and its parts let only one resource have.
import { address, attachment, name, place, priority, type Claim, type Claims } from '../claims/model.ts';
import { zoneOf } from './placement.ts';

const privateAddress = (on: string): Claim => ({ ...address(on, 'SubnetId'), pool: 'private address' });
const elasticAddress: Claim = { ...attachment('AllocationId'), pool: 'elastic address' };
const volume = (on: string): Claim => ({
  ...attachment(on),
  pool: 'volume',
  says: 'Without Multi-Attach, a volume serves one instance.',
  isDoubtful: true,
});
const networkInterface = (on: string): Claim => ({ ...attachment(on), pool: 'network interface' });
const block = (on: string): Claim => ({
  ...address(on, 'VpcId'),
  isBlock: true,
  says: 'The blocks of one VPC cannot overlap.',
});

const transitAttachment: Claim = {
  ...attachment('VpcId', 'TransitGatewayId'),
  pool: 'transit attachment',
  says: 'A VPC is attached to a transit gateway once.',
};
const groupRule = (peers: string): Claim => ({
  ...place(`CidrIp CidrIpv6 ${peers}`, 'GroupId IpProtocol FromPort ToPort', 'reports'),
  when: (it) => it.has('GroupId'),
  says: 'A security group has each rule once.',
  isDoubtful: true,
});

export const EC2_CLAIMS: Claims = {
  'AWS::EC2::EIPAssociation': [{ ...elasticAddress, isDoubtful: true }],
  'AWS::EC2::Instance': [
    privateAddress(
      'PrivateIpAddress NetworkInterfaces.*.PrivateIpAddress NetworkInterfaces.*.PrivateIpAddresses.*.PrivateIpAddress',
    ),
    networkInterface('NetworkInterfaces.*.NetworkInterfaceId'),
    volume('Volumes.*.VolumeId'),
  ],
  'AWS::EC2::LaunchTemplate': [name('LaunchTemplateName')],
  'AWS::EC2::NatGateway': [elasticAddress, privateAddress('PrivateIpAddress')],
  'AWS::EC2::NetworkAclEntry': [priority('RuleNumber', 'NetworkAclId Egress=false')],
  'AWS::EC2::NetworkInterface': [privateAddress('PrivateIpAddress PrivateIpAddresses.*.PrivateIpAddress')],
  'AWS::EC2::NetworkInterfaceAttachment': [networkInterface('NetworkInterfaceId'), place('DeviceIndex', 'InstanceId')],
  'AWS::EC2::Route': [place('DestinationCidrBlock DestinationIpv6CidrBlock DestinationPrefixListId', 'RouteTableId')],
  'AWS::EC2::SecurityGroup': [name('GroupName', 'VpcId')],
  'AWS::EC2::SecurityGroupEgress': [groupRule('DestinationSecurityGroupId DestinationPrefixListId')],
  'AWS::EC2::SecurityGroupIngress': [groupRule('SourceSecurityGroupId SourcePrefixListId')],
  'AWS::EC2::Subnet': [block('CidrBlock'), block('Ipv6CidrBlock')],
  'AWS::EC2::SubnetNetworkAclAssociation': [{ ...attachment('SubnetId', '', 'reports'), isDoubtful: true }],
  'AWS::EC2::SubnetRouteTableAssociation': [{ ...attachment('SubnetId'), says: 'A subnet has one route table.' }],
  'AWS::EC2::TransitGatewayAttachment': [transitAttachment],
  'AWS::EC2::TransitGatewayVpcAttachment': [transitAttachment],
  'AWS::EC2::TransitGatewayRouteTableAssociation': [attachment('TransitGatewayAttachmentId')],
  'AWS::EC2::VolumeAttachment': [volume('VolumeId'), place('Device', 'InstanceId')],
  'AWS::EC2::VPCCidrBlock': [block('CidrBlock')],
  'AWS::EC2::VPCEndpoint': [
    {
      ...place('ServiceName', 'VpcId', 'reports'),
      when: (it) => it.isOn('PrivateDnsEnabled'),
      says: 'A VPC has one endpoint with private DNS for each service.',
    },
    {
      ...place('RouteTableIds.*', 'ServiceName', 'reports'),
      says: 'A route table has one gateway endpoint for each service.',
    },
  ],
  'AWS::EC2::VPCGatewayAttachment': [
    attachment('InternetGatewayId'),
    attachment('VpnGatewayId'),
    { ...place('VpcId'), when: (it) => it.has('InternetGatewayId'), says: 'A VPC has one internet gateway.' },
  ],
  'AWS::EFS::MountTarget': [
    place('SubnetId', 'FileSystemId'),
    {
      ...place('SubnetId', 'FileSystemId'),
      pool: 'zone of a mount target',
      standsFor: (it) => zoneOf(it, 'SubnetId'),
      says: 'A file system takes one mount target in each zone.',
      wayRound: 'Remove the old one in an earlier update.',
    },
    privateAddress('IpAddress'),
  ],
};
