// What Route 53 and Cloud Map let only one resource have.
import { attachment, name, place, priority, type Claim, type Claims } from '../claims/model.ts';

const ROUTING = ['Weight', 'Region', 'Failover', 'GeoLocation', 'CidrRoutingConfig'];

const domain = (text: string): string => text.toLowerCase().replace(/\.$/, '');

const record = (on: string): Claim => ({
  ...name(on, 'Type SetIdentifier HostedZoneId|HostedZoneName'),
  pool: 'record',
  spelling: domain,
  says: 'A zone has one record for each name, type and SetIdentifier.',
});

export const ROUTE53_CLAIMS: Claims = {
  'AWS::Route53::HostedZone': [{ ...place('VPCs.*.VPCId', 'Name'), says: 'A VPC has one private zone of each name.' }],
  'AWS::Route53::RecordSet': [
    record('Name'),
    {
      ...name('Name', 'HostedZoneId|HostedZoneName'),
      spelling: domain,
      heldFor(it) {
        const type = it.value('Type');
        return type && { ...type, text: String(it.text('Type') === 'CNAME') };
      },
      says: 'A CNAME shares its name with no record of another type.',
    },
    {
      ...name('Name', 'Type HostedZoneId|HostedZoneName'),
      pool: 'routing policy',
      spelling: domain,
      heldFor(it) {
        const type = it.value('Type');
        return type && { ...type, text: ROUTING.filter((key) => it.has(key)).join() };
      },
      says: 'The records of one name and type have the same routing policy.',
    },
    {
      ...place('Failover Region', 'Name Type HostedZoneId|HostedZoneName'),
      says: 'A name and type has one record for each role in a failover, and for each region.',
    },
  ],
  'AWS::Route53::RecordSetGroup': [record('RecordSets.*.Name')],
  'AWS::Route53Resolver::FirewallRuleGroupAssociation': [priority('Priority', 'VpcId')],
  'AWS::Route53Resolver::ResolverRuleAssociation': [attachment('ResolverRuleId', 'VPCId')],
  'AWS::ServiceDiscovery::PrivateDnsNamespace': [name('Name', 'Vpc')],
  'AWS::ServiceDiscovery::Service': [name('Name', 'NamespaceId|DnsConfig.NamespaceId')],
};
