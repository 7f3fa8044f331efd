import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { lacks } from './attributes.ts';
import { isAwayFromCloudFront } from './cloudfront.ts';
import { about, from, spelling, warns, within } from './forms.ts';
import { attachedTo, beside, having, madeWith, textsOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import { inOneVpc, SUBNETS_AND_GROUPS } from './placement.ts';
import { byName, is, requires, some } from './tests.ts';

const RECORDS = 'AWS::Route53::RecordSet AWS::Route53::RecordSetGroup';
const ZONE = 'AWS::Route53::HostedZone';
const ROUTING = ['Weight', 'Region', 'Failover', 'GeoLocation', 'GeoProximityLocation', 'CidrRoutingConfig'];
const CLOUDFRONT_ZONES = ['Z2FDTNDATAQYW2', 'Z3RFFRIM2A3IF5'];
const bare = (name = ''): string => name.replace(/\.$/, '').toLowerCase();

function zoneNameOf(it: Settings, self: Located): string {
  const owner = it.has('HostedZoneName') || it.has('HostedZoneId') ? it : it.of(self);
  return bare(
    owner.value('HostedZoneName')?.text ?? owner.follow('HostedZoneId', 'AWS::Route53::HostedZone').value('Name')?.text,
  );
}

/** A rule for a record, whether it is a resource or an item of a group. */
const ofRecords = (rules: readonly Rule[]): Rule[] =>
  rules.map((rule) => ({ ...rule, each: ' RecordSets.*', when: (it, self) => it.has('Type') && rule.when(it, self) }));

export const ROUTE53: Service = {
  order: {
    [RECORDS]: [
      {
        ...byName('HostedZoneName', ZONE, 'Name'),
        needs: (it, self) =>
          beside(self, ZONE).filter((zone) => textsOf(zone, 'Name').map(bare).includes(bare(it.value()?.text))),
      },
      {
        on: 'AliasTarget.DNSName',
        needs: (it, self) =>
          it.has('AliasTarget') && it.value('AliasTarget.HostedZoneId')?.text === it.value('HostedZoneId')?.text
            ? beside(self, 'AWS::Route53::RecordSet').filter(
                (one) =>
                  one !== self &&
                  textsOf(one, 'Name')
                    .map(bare)
                    .includes(bare(it.value('AliasTarget.DNSName')?.text)),
              )
            : undefined,
        says: 'The record that an alias leads to is named as text, and has to exist.',
        source: 'reports',
      },
    ],
    'AWS::Route53::DNSSEC': [
      {
        on: 'HostedZoneId',
        needs: (it, self) =>
          madeWith(self, it, 'HostedZoneId', ZONE)
            ? attachedTo(it.target('HostedZoneId'), 'AWS::Route53::KeySigningKey', 'HostedZoneId')
            : having(self, 'AWS::Route53::KeySigningKey', 'HostedZoneId', it.value('HostedZoneId')?.text),
        ifNone: 'The zone has no key.',
        mayDoWithout: (it) => !it.target('HostedZoneId'),
        says: 'Signing needs an active key-signing key.',
        source: 'reference',
      },
    ],
    [ZONE]: [
      {
        on: 'QueryLoggingConfig',
        needs: (it, self) => (it.has('QueryLoggingConfig') ? beside(self, 'AWS::Logs::ResourcePolicy') : undefined),
        says: 'Route 53 checks at once that a policy lets it write to the log group.',
        source: 'reports',
      },
    ],
  },
  agreement: {
    [RECORDS]: [
      ...ofRecords([
        {
          on: 'Name',
          when: (it, self) =>
            !zoneNameOf(it, self).includes('${') && !`.${bare(it.text('Name'))}`.endsWith(`.${zoneNameOf(it, self)}`),
          says: 'A record has to lie in its zone.',
          source: 'reports',
        },
        {
          on: 'Type',
          when: (it, self) => is(it, 'Type', 'CNAME') && bare(it.value('Name')?.text) === zoneNameOf(it, self),
          says: 'The top of a zone cannot be a CNAME. Use an alias.',
          source: 'reports',
        },
        {
          on: 'AliasTarget.HostedZoneId',
          when: (it) =>
            it.target('AliasTarget.DNSName')?.type === 'AWS::CloudFront::Distribution' &&
            (it.target('AliasTarget.HostedZoneId') !== undefined ||
              !is(it, 'AliasTarget.HostedZoneId', ...CLOUDFRONT_ZONES)),
          says: `An alias of a distribution takes CloudFront's zone, ${CLOUDFRONT_ZONES[0]}.`,
          source: 'api',
        },
        {
          on: 'AliasTarget.HostedZoneId',
          when: (it) =>
            it.target('AliasTarget.DNSName')?.type.endsWith('::LoadBalancer') &&
            (it.target('AliasTarget.HostedZoneId')?.type === 'AWS::Route53::HostedZone' ||
              it.value('AliasTarget.HostedZoneId')?.text === it.value('HostedZoneId')?.text),
          says: "An alias of a balancer takes the balancer's canonical zone, and not your own.",
          source: 'reports',
        },
      ]),
      ...ofRecords(
        from(
          'reports',
          about(
            'AliasTarget.DNSName',
            (it, on) => it.target(on)?.type === 'AWS::S3::Bucket' && !it.value(on)?.text.endsWith('WebsiteURL}'),
            'An alias of a bucket takes the website endpoint of its region, such as s3-website-us-east-1.amazonaws.com',
          ),
          about(
            'AliasTarget.HostedZoneId',
            (it, on) =>
              CLOUDFRONT_ZONES.includes(spelling(it, on)) &&
              ((it.target('AliasTarget.DNSName')?.type ?? '').endsWith('::LoadBalancer') ||
                /\.RegionalDomainName\}$|\.(?:elb|s3-website)[.-]/.test(it.value('AliasTarget.DNSName')?.text ?? '')),
            "This is CloudFront's zone, and the target lies in another",
          ),
          warns(
            about(
              'AliasTarget.EvaluateTargetHealth',
              (it, on) => it.isOn(on) && CLOUDFRONT_ZONES.includes(it.text('AliasTarget.HostedZoneId')),
              'It cannot be true for a distribution',
            ),
          ),
          about(
            'ResourceRecords',
            (it, on) =>
              some(
                it,
                on,
                (one) =>
                  /^AWS::(?:EC2::Instance|ElasticLoadBalancingV2::LoadBalancer)$/.test(one.target()?.type ?? '') &&
                  one.value()?.text === `\${${one.target()?.id}}`,
              ),
            'A Ref gives an id here. Use GetAtt for an address or a name',
            'Type=A|AAAA|CNAME',
          ),
          {
            on: 'Type',
            when: (it, self) => is(it, 'Type', 'NS', 'SOA') && bare(it.value('Name')?.text) === zoneNameOf(it, self),
            says: 'The top of a zone has its NS and SOA records already.',
            isDoubtful: true,
          },
        ),
      ),
    ],
    [ZONE]: [...from('reference', lacks('NameServers', 'VPCs'))],
    'AWS::Route53::KeySigningKey': [
      ...from(
        'api',
        about(
          'KeyManagementServiceArn',
          (it, on) => !is(it.follow(on, 'AWS::KMS::Key'), 'KeySpec', 'ECC_NIST_P256'),
          'The key needs the KeySpec ECC_NIST_P256',
        ),
        {
          on: 'KeyManagementServiceArn',
          when: (it, self, region) =>
            isAwayFromCloudFront(region) && !!madeWith(self, it, 'KeyManagementServiceArn', 'AWS::KMS::Key'),
          says: 'The key has to be in us-east-1.',
        },
      ),
    ],
    'AWS::Route53Resolver::ResolverEndpoint': [
      inOneVpc('IpAddresses.*.SubnetId SecurityGroupIds.*', SUBNETS_AND_GROUPS),
    ],
    'AWS::Route53Resolver::ResolverRule': [
      ...from(
        'api',
        about(
          'ResolverEndpointId',
          (it, on) =>
            it.follow(on, 'AWS::Route53Resolver::ResolverEndpoint').text('Direction').toUpperCase() === 'INBOUND',
          'A rule forwards through an outbound endpoint',
        ),
      ),
    ],
    'AWS::Route53::HealthCheck': [
      ...from(
        'api',
        within(
          'HealthCheckConfig',
          about(
            'AlarmIdentifier.Name',
            (it, on) =>
              ['Metrics', 'ExtendedStatistic'].some((key) => it.follow(on, 'AWS::CloudWatch::Alarm').has(key)),
            'Route 53 follows only an alarm on one metric, with a plain statistic',
          ),
          about(
            'ChildHealthChecks',
            (it, on) =>
              some(it, on, (one) =>
                is(one.follow('', 'AWS::Route53::HealthCheck'), 'HealthCheckConfig.Type', 'CALCULATED'),
              ),
            'A child cannot be CALCULATED itself',
          ),
        ),
      ),
    ],
  },
  inside: {
    'AWS::Route53::HealthCheck': [
      ...requires(
        'AlarmIdentifier',
        (it) => is(it, 'Type', 'CLOUDWATCH_METRIC'),
        'This kind of health check follows an alarm.',
        'reports',
        'HealthCheckConfig',
      ),
    ],
    [RECORDS]: [
      {
        on: 'HostedZoneName',
        when: (it) => /[^.}]$/.test(it.value('HostedZoneName')?.text ?? ''),
        says: 'It has to end in a dot.',
        source: 'reference',
      },
      ...ofRecords([
        ...requires(
          'SetIdentifier',
          (it) => ROUTING.some((key) => it.has(key)),
          'A record with a routing policy needs it.',
          'api',
        ),
        {
          on: 'SetIdentifier',
          when: (it) => it.has('SetIdentifier') && !it.has('MultiValueAnswer') && !ROUTING.some((key) => it.has(key)),
          says: 'It needs a routing policy, such as a Weight.',
          source: 'reports',
        },
        ...requires('TTL', (it) => it.has('ResourceRecords'), 'A record that is no alias needs it.', 'reports'),
      ]),
    ],
  },
};
