// VPCs, load balancers and names.
import { fixedForGood, interrupts, modifies, needs, oneAtATime, refuses, replaces, takesSteps } from './forms.ts';
import type { Rule, Rules } from './model.ts';
import type { Settings } from '../../query/settings.ts';
import { appears, comesOrGoes, differs, inOne, switchesOff } from './predicates.ts';

const primaryAddress = (settings: Settings): string | undefined =>
  settings
    .items('PrivateIpAddresses')
    .find((address) => address.isOn('Primary'))
    ?.print('PrivateIpAddress');

const protocolsOf = (endpoint: Settings): string =>
  endpoint
    .items('Protocols')
    .map((one) => one.text(''))
    .join() || 'Do53';

const classic = (on: string): Rule[] => [
  replaces(on, 'reference', 'Setting it for the first time, or removing it, makes a new load balancer.', comesOrGoes),
  modifies(on, 'reference', 'It was set and stays set, so it is updated in place.'),
];

export const NETWORK_RULES: Rules = {
  'AWS::EC2::VPC': [
    replaces(
      'InstanceTenancy',
      'reference',
      'Only a new VPC can be dedicated.',
      (update, on) => differs(update, on, 'default') && update.is.text(on, 'default') !== 'default',
    ),
    modifies('InstanceTenancy', 'reference', 'A VPC takes the default tenancy in place.'),
  ],
  'AWS::EC2::Subnet': [
    modifies('Ipv6CidrBlock', 'service', 'A first IPv6 block is added in place.', appears),
    replaces('Ipv6CidrBlock', 'service', 'Changing or removing its IPv6 block makes a new subnet.'),
  ],
  'AWS::EC2::NetworkInterface': [
    replaces(
      'PrivateIpAddresses',
      'service',
      'Another primary address makes a new interface.',
      ({ was, is }) => primaryAddress(was) !== primaryAddress(is),
    ),
    interrupts('PrivateIpAddresses', 'reference', 'The interface stays, with other secondary addresses.'),
    replaces(
      'EnablePrimaryIpv6',
      'reference',
      'Only a new interface can be without its primary IPv6 address.',
      switchesOff,
    ),
    modifies('EnablePrimaryIpv6', 'reference', 'It is switched on in place.'),
  ],
  'AWS::ElasticLoadBalancing::LoadBalancer': ['AvailabilityZones', 'HealthCheck', 'Subnets'].flatMap(classic),
  'AWS::ElasticLoadBalancingV2::LoadBalancer': [
    refuses(
      'SecurityGroups',
      'service',
      'A network load balancer has security groups from its creation on, or never. Make a new one under a new logical id.',
      (update, on) => update.is.text('Type') === 'network' && comesOrGoes(update, on),
    ),
  ],
  'AWS::ElasticLoadBalancingV2::Listener': [
    interrupts(
      'Certificates',
      'reference',
      'An HTTPS listener can drop connections while it takes the new certificate.',
      ({ is }) => is.text('Protocol') === 'HTTPS',
    ),
  ],
  'AWS::Route53::HostedZone': [
    replaces(
      'VPCs',
      'service',
      'A zone cannot turn from public to private or back, so a new one is made.',
      comesOrGoes,
    ),
  ],
  'AWS::Route53Resolver::ResolverEndpoint': [
    refuses(
      'ResolverEndpointType',
      'api',
      'An endpoint changes only between IPV4 and DUALSTACK. Make a new one under a new logical id.',
      inOne((side, on) => side.text(on) === 'IPV6'),
    ),
    oneAtATime(
      'ResolverEndpointType',
      'reference',
      'The type and the addresses cannot change together. Change one in each of two updates.',
      ({ changed }) => changed.has('IpAddresses'),
    ),
    takesSteps(
      'Protocols',
      'api',
      'An inbound endpoint cannot drop Do53 at once. Add the new protocol in one update, and drop Do53 in the next.',
      ({ was, is }) => {
        const [old, next] = [protocolsOf(was), protocolsOf(is)];
        return is.text('Direction') === 'INBOUND' && old === 'Do53' && !next.includes('Do53');
      },
    ),
  ],
  'AWS::ApiGatewayV2::Stage': [
    needs(
      'DeploymentId',
      'reference',
      'A stage with AutoDeploy chooses its own deployment. Remove DeploymentId, or switch AutoDeploy off.',
      ({ was, is }, on) => was.isOn('AutoDeploy') && is.isOn('AutoDeploy') && is.has(on),
    ),
  ],
  'AWS::ServiceDiscovery::Service': [
    replaces('DnsConfig.NamespaceId', 'reference', 'Another namespace makes a new service.'),
    fixedForGood('DnsConfig.DnsRecords.Type HealthCheckConfig.Type'),
  ],
  'AWS::EC2::PrefixList': [
    oneAtATime(
      'MaxEntries',
      'reference',
      'The size and the entries cannot change together. Change one in each of two updates.',
      ({ changed }) => changed.has('Entries'),
    ),
  ],
  'AWS::ApiGateway::RestApi': [
    takesSteps(
      'EndpointConfiguration.Types',
      'service',
      'A private API cannot become an edge API at once. Make it REGIONAL in one update, and EDGE in the next.',
      ({ was, is }, on) => {
        const [old, next] = [was, is].map((side) => side.items(on)[0]?.text(''));
        return old === 'PRIVATE' && next === 'EDGE';
      },
    ),
  ],
};
