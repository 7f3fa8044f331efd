// Updates that try the rules in ../network.ts.
import { change, type Cases } from './case.ts';

const addresses = (...all: number[]) =>
  `PrivateIpAddresses: [${all.map((last, at) => `{Primary: ${at === 0}, PrivateIpAddress: 10.0.0.${last}}`).join()}]`;

export const NETWORK_CASES: Cases = {
  'EC2::PrefixList': [
    ['refused', 'MaxEntries: 1', 'MaxEntries: 2, Entries: [{Cidr: 10.0.0.0/8}]'],
    change('modify', 'MaxEntries', '1', '2'),
  ],
  'EC2::VPC': [
    change('replace', 'InstanceTenancy', '-', 'dedicated'),
    change('modify', 'InstanceTenancy', 'dedicated', 'default'),
  ],
  'EC2::Subnet': [change('modify', 'Ipv6CidrBlock', '-', 'a'), change('replace', 'Ipv6CidrBlock', 'a', 'b')],
  'EC2::NetworkInterface': [
    ['replace', addresses(4), addresses(5)],
    ['interrupt', addresses(4), addresses(4, 5)],
    change('replace', 'EnablePrimaryIpv6', 'true', 'false'),
    change('modify', 'EnablePrimaryIpv6', 'false', 'true'),
  ],
  'ElasticLoadBalancing::LoadBalancer': [
    ...['AvailabilityZones', 'Subnets'].flatMap((key) => [
      change('replace', key, '[a]', '-'),
      change('modify', key, '[a]', '[b]'),
    ]),
    change('replace', 'HealthCheck.Timeout', '-', '5'),
    change('modify', 'HealthCheck.Timeout', '5', '6'),
  ],
  'ElasticLoadBalancingV2::LoadBalancer': [
    change('refused', 'SecurityGroups', '-', '[a]', 'Type: network'),
    change('modify', 'SecurityGroups', '[a]', '[b]', 'Type: network'),
    change('modify', 'SecurityGroups', '-', '[a]'),
  ],
  'ElasticLoadBalancingV2::Listener': [
    change('interrupt', 'Certificates', '[{CertificateArn: a}]', '[{CertificateArn: b}]', 'Protocol: HTTPS'),
    change('modify', 'Certificates', '[{CertificateArn: a}]', '[{CertificateArn: b}]', 'Protocol: TLS'),
  ],
  'Route53::HostedZone': [
    change('replace', 'VPCs', '-', '[{VPCId: a}]', 'Name: a'),
    change('modify', 'VPCs', '[{VPCId: a}]', '[{VPCId: b}]'),
  ],
  'ServiceDiscovery::Service': [
    change('replace', 'DnsConfig.NamespaceId', 'a', 'b'),
    change('refused', 'DnsConfig.DnsRecords', '[{Type: A, TTL: 1}]', '[{Type: SRV, TTL: 1}]'),
    change('modify', 'DnsConfig.DnsRecords', '[{Type: A, TTL: 1}]', '[{Type: A, TTL: 2}]'),
  ],
  'ApiGateway::RestApi': [
    change('refused', 'EndpointConfiguration.Types', '[PRIVATE]', '[EDGE]'),
    change('modify', 'EndpointConfiguration.Types', '[PRIVATE]', '[REGIONAL]'),
  ],
};
