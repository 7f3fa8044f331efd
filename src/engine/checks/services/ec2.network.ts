// What EC2 demands of the values of a VPC's parts, beyond their schemas.
import { excerpt } from '../../base/text.ts';
import { blockCovers, blockOf } from '../../query/ranges.ts';
import type { Settings } from '../../query/settings.ts';
import { isAddressBlock } from '../call-arguments.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  exactlyOne,
  excludes,
  from,
  implies,
  inRegion,
  items,
  longest,
  matches,
  needs,
  oneOf,
  ordered,
  range,
  spelling,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { is } from './tests.ts';

const isReserved = (block: string): boolean =>
  ['0.0.0.0/8', '127.0.0.0/8', '169.254.0.0/16', '224.0.0.0/4'].some((range) => blockCovers(range, block));

const prefixes = (names: string, least: number, most: number): Fact[] =>
  about(
    names,
    (it, on) => [blockOf(it.text(on))?.[1] ?? least].some((length) => length < least || length > most),
    `Its size has to be from /${least} to /${most}`,
  );

const families = (four: string, six: string): Fact[] => [
  ...avoids(four, /::/, `An IPv6 range goes into ${six}`),
  ...avoids(six, /^\d+\.\d+\./, `An IPv4 range goes into ${four}`),
];

const GROUP_RULE: Fact[] = [
  ...matches(
    'IpProtocol',
    /^(?:tcp|udp|icmp|icmpv6|all|-1|\d+)$/i,
    'It is tcp, udp, icmp, icmpv6, a number, or -1 for all',
  ),
  ...range('FromPort ToPort', 0, 65_535, 'IpProtocol=tcp|udp|6|17'),
  ...range('FromPort ToPort', -1, 255, 'IpProtocol=icmp|1'),
  ...longest('Description', 255),
  ...families('CidrIp', 'CidrIpv6'),
];

const isPrivateAsn = (asn: number): boolean => (asn >= 64_512 && asn <= 65_534) || (asn >= 42e8 && asn < 4_294_967_295);

const FLOW_FIELD =
  /^(?:version|(?:account|interface|vpc|subnet|instance|az|sublocation)-id|(?:pkt-)?(?:src|dst)addr|(?:src|dst)port|protocol|packets(?:-lost-.+)?|bytes|start|end|action|log-status|tcp-flags|(?:sublocation-|resource-)?type|region|pkt-(?:src|dst)-aws-service|flow-direction|traffic-path|reject-reason|resource-id|encryption-status|(?:ecs|tgw|next-hop|instance|interface|asg)-.+)$/;

function unknownField(it: Settings, path: string): string | undefined {
  const field = Array.from(spelling(it, path).matchAll(/\$\{([\w-]+)\}/g), ([, name = '']) => name).find(
    (name) => !FLOW_FIELD.test(name),
  );
  return field && `${excerpt(field)} is not known.`;
}

export const EC2_NETWORK: Service = {
  inside: {
    'AWS::EC2::VPC AWS::EC2::VPCCidrBlock': [
      ...from(
        'reports',
        about(
          'CidrBlock',
          (it, on) => isReserved(it.text(on)),
          'It cannot lie in a range that is kept for loopback, links or multicast',
        ),
      ),
    ],
    'AWS::EC2::VPC': [...from('api', warns(implies('EnableDnsHostnames=true', 'EnableDnsSupport=true|')))],
    'AWS::EC2::VPCCidrBlock': [...from('api', prefixes('CidrBlock', 16, 28))],
    'AWS::EC2::Subnet': [
      ...from(
        'reports',
        needs('Ipv6CidrBlock', 'AssignIpv6AddressOnCreation=true & !Ipv6IpamPoolId'),
        needs('Ipv6CidrBlock', 'EnableDns64=true & !Ipv6IpamPoolId'),
        excludes('CidrBlock', 'Ipv6Native=true'),
        prefixes('Ipv6CidrBlock', 44, 64),
        avoids(
          'AvailabilityZone',
          /^[a-z]+(?:-[a-z]+)+-\d$|-az\d$/,
          "It takes a zone's name such as us-east-1a, and not a region or a zone's id",
        ),
      ),
    ],
    'AWS::EC2::SecurityGroup': [
      ...from('api', within('SecurityGroupIngress.* SecurityGroupEgress.*', GROUP_RULE), longest('GroupName', 255)),
    ],
    'AWS::EC2::SecurityGroupIngress AWS::EC2::SecurityGroupEgress': [...from('api', GROUP_RULE)],
    'AWS::EC2::SecurityGroupIngress': [...from('reports', atLeastOne('GroupId GroupName'))],
    'AWS::EC2::VPCGatewayAttachment': [...from('reference', exactlyOne('InternetGatewayId VpnGatewayId'))],
    'AWS::EC2::Route': [
      ...from(
        'reports',
        exactlyOne('DestinationCidrBlock DestinationIpv6CidrBlock DestinationPrefixListId'),
        families('DestinationCidrBlock', 'DestinationIpv6CidrBlock'),
        about(
          'DestinationCidrBlock',
          (it, on) => it.has(on) && !isAddressBlock(it.text(on)),
          'It is a block such as 0.0.0.0/0',
        ),
        excludes('DestinationCidrBlock', 'EgressOnlyInternetGatewayId'),
      ),
    ],
    'AWS::EC2::NetworkAclEntry': [
      ...from(
        'api',
        range('RuleNumber', 1, 32_766),

        needs('Icmp', 'Protocol=1'),
        families('CidrBlock', 'Ipv6CidrBlock'),
        within('PortRange', ordered('From To'), range('From To', 0, 65_535, '/Protocol=6|17')),
      ),
      ...from(
        'reports',
        about('CidrBlock', (it, on) => /^[\d.]+$/.test(it.text(on)), 'It is a block such as 0.0.0.0/0'),
      ),
    ],
    'AWS::EC2::NatGateway': [
      ...from(
        'api',
        atMostOne('SecondaryPrivateIpAddressCount SecondaryPrivateIpAddresses'),
        needs('SubnetId', 'AvailabilityMode!=regional'),
      ),
    ],
    'AWS::EC2::EIPAssociation': [
      ...from('reports', atMostOne('AllocationId EIP'), atLeastOne('InstanceId NetworkInterfaceId')),
    ],
    'AWS::EC2::NetworkInterface': [
      ...from(
        'api',
        about(
          'PrivateIpAddresses',
          (it, on) => it.known(on, (one) => one.isOn('Primary')).filter(Boolean).length > 1,
          'Only one address is the primary one',
        ),
        atMostOne('Ipv4PrefixCount Ipv4Prefixes SecondaryPrivateIpAddressCount'),
      ),
    ],
    'AWS::EC2::VPCEndpoint': [
      ...from(
        'reports',
        implies('PrivateDnsEnabled=true', 'VpcEndpointType!=Gateway|GatewayLoadBalancer|'),
        warns(implies('PrivateDnsEnabled=true', 'ServiceName!=*.dynamodb')),
        items('SubnetIds', 1, 1, 'VpcEndpointType=GatewayLoadBalancer'),
        excludes('SecurityGroupIds PolicyDocument', 'VpcEndpointType=GatewayLoadBalancer'),
        avoids(
          'ServiceName',
          /^(?:com\.amazonaws\.)?(?!a$)[\w-]+$|\.amazonaws\.com$/,
          'It has the form com.amazonaws.REGION.SERVICE',
        ),
        {
          on: 'ServiceName',
          when(it, _, region) {
            const named = /^com\.amazonaws\.([a-z-]+-\d)\./.exec(spelling(it, 'ServiceName'))?.[1];
            return !!region && !!named && named !== region && !it.has('ServiceRegion');
          },
          says: "Without a ServiceRegion, the service has to be in the stack's own region.",
        },
      ),
      ...from(
        'reports',
        avoids(
          'ServiceName',
          /^com\.amazonaws\.[\w-]+\.(?:ecr|cloudwatch|cloudwatch-logs|eventbridge|stepfunctions|apigateway-execute|kinesis|firehose|secrets-manager|ssm-messages|ec2-messages|ses)$/,
          'The service has another name, such as ecr.api, monitoring, logs, events, states, kinesis-streams or ssmmessages',
        ),
      ),
    ],
    'AWS::EC2::VPCEndpointService': [...from('api', exactlyOne('NetworkLoadBalancerArns GatewayLoadBalancerArns'))],
    'AWS::EC2::FlowLog': [
      ...from(
        'api',
        oneOf('MaxAggregationInterval', '60 600'),
        needs('LogDestination', 'LogDestinationType=s3|kinesis-data-firehose'),
        exactlyOne('LogGroupName LogDestination', 'LogDestinationType=cloud-watch-logs|'),
        excludes('DestinationOptions', 'LogDestinationType=cloud-watch-logs|'),
        needs('TrafficType', 'ResourceType=VPC|Subnet|NetworkInterface'),
        excludes('TrafficType', 'ResourceType=TransitGateway*'),
        oneOf('MaxAggregationInterval', '60', 'ResourceType=TransitGateway*'),
        begins('LogDestination', /^arn:/, 'It takes an ARN'),
        avoids('LogDestination', /\/AWSLogs(?:\/|$)/, 'A folder cannot be named AWSLogs'),
      ),
      ...from(
        'api',
        warns(
          about('LogFormat', unknownField, 'It takes the fields of a flow record, such as srcaddr and interface-id'),
        ),
      ),
    ],
    'AWS::EC2::DHCPOptions': [
      ...from(
        'api',
        atLeastOne(
          'DomainName DomainNameServers NtpServers NetbiosNameServers NetbiosNodeType Ipv6AddressPreferredLeaseTime',
        ),
        about(
          'DomainNameServers NtpServers NetbiosNameServers',
          (it, on) => it.known(on, (one) => one.text('').includes('.')).filter(Boolean).length > 4,
          'It takes four IPv4 addresses at most',
        ),
      ),
    ],
    'AWS::EC2::PrefixList': [
      ...from(
        'reports',
        about(
          'Entries',
          (it, on) => it.known(on, () => true).length > it.number('MaxEntries'),
          'There cannot be more than MaxEntries',
        ),
        avoids('PrefixListName', /^com\.(?:amazonaws|amazon|aws)\./, "Names such as com.amazonaws.* are AWS's own"),
        within(
          'Entries.*',
          avoids('Cidr', /::/, 'It cannot be IPv6', '/AddressFamily=IPv4'),
          avoids('Cidr', /^\d+\./, 'It cannot be IPv4', '/AddressFamily=IPv6'),
        ),
      ),
    ],
    'AWS::EC2::TransitGateway AWS::EC2::VPNGateway': [
      ...from(
        'api',
        about(
          'AmazonSideAsn',
          (it, on) =>
            it.has(on) && !isPrivateAsn(it.number(on)) && !is(it, on, '7224', '9059', '10124', '17493', '17943'),
          'It is a private number: 64512 to 65534, or 4200000000 to 4294967294',
        ),
      ),
    ],
    'AWS::EC2::TransitGatewayRoute': [
      ...from(
        'reports',
        excludes('TransitGatewayAttachmentId', 'Blackhole=true'),
        needs('TransitGatewayAttachmentId', 'Blackhole!=true'),
      ),
    ],
    'AWS::EC2::VPNConnection': [
      ...from(
        'api',
        exactlyOne('VpnGatewayId TransitGatewayId VpnConcentratorId'),
        implies('EnableAcceleration=true', '!VpnGatewayId'),
        items('VpnTunnelOptionsSpecifications', 0, 2),
        unique('VpnTunnelOptionsSpecifications', 'TunnelInsideCidr'),
        within(
          'VpnTunnelOptionsSpecifications.*',
          matches(
            'PreSharedKey',
            /^(?!0)[\w.]{8,64}$/,
            'It has 8 to 64 letters, digits, dots and underscores, and does not start with 0',
          ),
          matches(
            'TunnelInsideCidr',
            /^169\.254\.(?![0-5]\.0\/|169\.252\/)\d+\.\d+\/30$/,
            'It is a /30 in 169.254.0.0/16, other than those that AWS keeps',
          ),
          ordered('Phase2LifetimeSeconds Phase1LifetimeSeconds'),
        ),
      ),
    ],
    'AWS::EC2::ClientVpnEndpoint': [
      ...from(
        'api',
        prefixes('ClientCidrBlock', 12, 22),
        oneOf('VpnPort', '443 1194'),
        oneOf('SessionTimeoutHours', '8 10 12 24'),
        items('DnsServers', 0, 2),
        needs('VpcId', 'SecurityGroupIds'),
        inRegion('ServerCertificateArn'),
        within('ConnectionLogOptions', needs('CloudwatchLogGroup', 'Enabled=true')),
        within(
          'AuthenticationOptions.*',
          needs('MutualAuthentication', 'Type=certificate-authentication'),
          needs('ActiveDirectory', 'Type=directory-service-authentication'),
          needs('FederatedAuthentication', 'Type=federated-authentication'),
        ),
      ),
    ],
    'AWS::EC2::ClientVpnAuthorizationRule': [
      ...from(
        'api',
        excludes('AccessGroupId', 'AuthorizeAllGroups=true'),
        needs('AccessGroupId', 'AuthorizeAllGroups!=true'),
      ),
    ],
    'AWS::EC2::VPCPeeringConnection': [
      ...from(
        'reference',
        warns(
          about(
            'PeerRoleArn',
            (it, on) => !it.has(on) && /^\d{12}$/.test(spelling(it, 'PeerOwnerId')),
            'A VPC of another account is accepted with a role of that account',
          ),
        ),
      ),
    ],
    'AWS::NetworkFirewall::RuleGroup': [
      ...from(
        'api',
        within(
          'RuleGroup.RulesSource',
          exactlyOne('RulesString RulesSourceList StatefulRules StatelessRulesAndCustomActions'),
          excludes('StatelessRulesAndCustomActions', '/Type=STATEFUL'),
          excludes('RulesString RulesSourceList StatefulRules', '/Type=STATELESS'),
          unique('StatelessRulesAndCustomActions.StatelessRules', 'Priority'),
        ),
      ),
    ],
    'AWS::NetworkFirewall::FirewallPolicy': [
      ...from(
        'api',
        within(
          'FirewallPolicy',
          excludes('StatefulDefaultActions', 'StatefulEngineOptions.RuleOrder!=STRICT_ORDER'),
          unique('StatelessRuleGroupReferences', 'Priority'),
          unique('StatefulRuleGroupReferences', 'Priority'),
        ),
      ),
    ],
    'AWS::GlobalAccelerator::Listener': [
      ...from(
        'api',
        about(
          'PortRanges',
          (it, on) => {
            const ranges = it
              .known(on, (one) => [one.number('FromPort'), one.number('ToPort')] as const)
              .toSorted(([a], [b]) => a - b);
            return ranges.some(([from, to], at) => from > to || from <= (ranges[at - 1]?.[1] ?? -1));
          },
          'The ranges rise, and do not overlap',
        ),
      ),
    ],
  },
};
