// What Route 53 and its resolver demand of values, beyond their schemas.
import { groupBy } from '../../base/collections.ts';
import { isPublic } from '../../query/ranges.ts';
import type { Settings } from '../../query/settings.ts';
import { isAwayFromCloudFront } from './cloudfront.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  exactlyOne,
  excludes,
  from,
  implies,
  items,
  matches,
  needs,
  oneOf,
  range,
  spelling,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import { madeWith } from './links.ts';
import type { Service } from './model.ts';
import { is, some } from './tests.ts';

const POLICIES = 'Weight Region Failover GeoLocation GeoProximityLocation CidrRoutingConfig MultiValueAnswer';
const ENDPOINT = 'Type=HTTP*|TCP';

const domain = (on: string): Fact[] =>
  avoids(on, /\s|[^.]{64}|.{256}|\.\.|^\.|:\/\//, 'A name has up to 255 characters and no space, in parts of 1 to 63');

/** By type: the form of a value. AWS's validator knows those of the other common types. */
const VALUES = [
  ['SRV', /^\d+ +\d+ +\d+ +\S+$/, 'priority, weight, port and host'],
  ['DS', /^\d+ +\d+ +\d+ +\S+$/, 'key tag, algorithm, digest type and digest'],
  ['SOA', /^\S+ +\S+(?: +\d+){5}$/, 'server, address and five numbers'],
] as const;

const RECORD: Fact[] = [
  ...domain('Name'),
  ...exactlyOne('AliasTarget ResourceRecords'),
  ...atMostOne(POLICIES.replace(' MultiValueAnswer', '')),
  ...range('Weight', 0, 255),

  ...needs('HealthCheckId', 'Failover=PRIMARY & !AliasTarget'),
  ...warns(
    needs('SetIdentifier', `HealthCheckId & ${POLICIES.replaceAll(/\w+/g, '!$&').replaceAll(' ', ' & ')}`).map(
      (fact) => ({
        ...fact,
        says: 'A health check needs a routing policy, with other records to answer in its place.',
      }),
    ),
  ),
  implies('MultiValueAnswer=true', 'SetIdentifier & !AliasTarget & Type!=CNAME|NS'),
  ...items('ResourceRecords', 0, 1, 'MultiValueAnswer=true'),

  ...VALUES.flatMap(([type, form, parts]) =>
    about(
      'ResourceRecords',
      (it, on) => some(it, on, (one) => !form.test(one.text(''))),
      `A value has ${parts}`,
      `Type=${type}`,
    ),
  ),
  ...about(
    'ResourceRecords',
    (it, on) =>
      some(it, on, (one) => one.target() !== undefined || /^[^"$][^"]*\$\{[^"]*$/.test(one.value()?.text ?? '')),
    'A text stands in double quotes',
    'Type=TXT|SPF',
  ),
  ...about(
    'ResourceRecords',
    (it, on) =>
      some(it, on, (one) =>
        /(?:DNSName|DnsName|DomainName|Endpoint|Endpoint\.Address)\}$/.test(
          one.target() ? (one.value()?.text ?? '') : '',
        ),
      ),
    'It takes addresses. A name needs an alias or a CNAME',
    'Type=A|AAAA',
  ),
  ...within(
    'GeoLocation',

    oneOf('ContinentCode', 'AF AN AS EU OC NA SA'),
    matches('CountryCode', /^(?:\*|(?!UK|EU)[A-Z]{2})$/, "It is a country's code of two capitals, such as GB"),
    implies('SubdivisionCode', 'CountryCode=US|UA'),
  ),

  ...within(
    'AliasTarget',
    about(
      'DNSName',
      (it, on) => /^https?:|^\$\{[^(]*\.(?:WebsiteURL|ApiEndpoint|FunctionUrl)\}$/.test(it.value(on)?.text ?? ''),
      'It takes a domain, and not a URL',
    ),
    about(
      'HostedZoneId',
      (it, on) => {
        const [name, zone] = ['DNSName', on].map((key) =>
          /^\$\{(.+)\.(Regional|Distribution)\w+\}$/.exec(it.value(key)?.text ?? ''),
        );
        return !!name && !!zone && name[1] === zone[1] && name[2] !== zone[2];
      },
      "The name and the zone are both the regional ones, or both the distribution's",
    ),
  ),
  ...about(
    'Type',
    (it, on) =>
      !is(it, on, 'A', 'AAAA', 'HTTPS') &&
      /::(?:LoadBalancer|Distribution|Accelerator)$/.test(it.target('AliasTarget.DNSName')?.type ?? ''),
    'An alias of a balancer or a distribution has the Type A or AAAA',
  ),
  ...about(
    'Type',
    (it, on) => is(it, on, 'NS') && it.text('Name').startsWith('*'),
    'An NS record cannot have a wildcard in its name',
  ),
];

/** A sentence about two records of a group that share their name and type, and clash. */
function clash(it: Settings, list: string): string | undefined {
  const records = it.known(list, (one) => ({
    name: `${one.value('Name')?.text.replace(/\.$/, '').toLowerCase()}`,
    type: one.text('Type'),

    policy: POLICIES.split(' ').find((key) => one.has(key)) ?? '',
    place: ['Region', 'Failover', 'GeoLocation'].map((key) => one.print(key)).join(''),
  }));
  for (const sharing of groupBy(records, ({ name }) => name).values()) {
    if (new Set(sharing.map(({ type }) => type === 'CNAME')).size > 1)
      return 'A CNAME shares its name with another type.';
    for (const alike of groupBy(sharing, ({ type }) => type).values()) {
      const places = alike.map(({ place }) => place).filter(Boolean);
      if (new Set(alike.map(({ policy }) => policy)).size > 1)
        return 'Two of one name and type differ in their routing policy.';
      if (new Set(places).size < places.length) return 'Two of one name and type have the same region, place or role.';
    }
  }
  return undefined;
}

export const ROUTE53_VALUES: Service = {
  inside: {
    'AWS::Route53::RecordSet': [...from('api', RECORD)],
    'AWS::Route53::RecordSetGroup': [
      ...from(
        'api',
        within('RecordSets.*', RECORD),
        about('RecordSets', clash, 'Records of one name have to fit together'),
      ),
    ],
    'AWS::Route53::HostedZone': [
      ...from(
        'api',
        needs('Name'),
        domain('Name'),
        avoids('Name', /^\*\./, "A zone's name has no wildcard"),
        excludes('QueryLoggingConfig', 'VPCs'),
        {
          on: 'QueryLoggingConfig.CloudWatchLogsLogGroupArn',
          when: (it, self, region) =>
            /^arn:aws:logs:(?!us-east-1:|a:)/.test(spelling(it, 'QueryLoggingConfig.CloudWatchLogsLogGroupArn')) ||
            (isAwayFromCloudFront(region) &&
              !!madeWith(self, it, 'QueryLoggingConfig.CloudWatchLogsLogGroupArn', 'AWS::Logs::LogGroup')),
          says: 'Queries are logged only to a group in us-east-1.',
        },
      ),
    ],
    'AWS::Route53::HealthCheck': [
      ...from(
        'api',
        within(
          'HealthCheckConfig',
          atLeastOne('IPAddress FullyQualifiedDomainName', ENDPOINT),
          needs('SearchString', 'Type=*_STR_MATCH'),
          excludes('SearchString', 'Type!=*_STR_MATCH'),
          needs('Port', 'Type=TCP'),
          excludes('ResourcePath', 'Type=TCP'),
          implies('EnableSNI=true', 'Type=HTTPS*'),
          excludes(
            'IPAddress FullyQualifiedDomainName Port ResourcePath Regions RequestInterval FailureThreshold',
            'Type=CALCULATED|CLOUDWATCH_METRIC',
          ),
          excludes('ChildHealthChecks HealthThreshold', 'Type!=CALCULATED'),
          excludes('AlarmIdentifier InsufficientDataHealthStatus', 'Type!=CLOUDWATCH_METRIC'),
          needs('RoutingControlArn', 'Type=RECOVERY_CONTROL'),
          oneOf('RequestInterval', '10 30'),

          avoids('FullyQualifiedDomainName', /[/:]/, 'It is a host alone, without a protocol, a port or a path'),
          about(
            'IPAddress',
            (it, on) => /^[\d.]+$/.test(it.text(on)) && !isPublic(it.text(on)),
            'Route 53 checks only public addresses',
          ),
        ),
      ),
    ],
    'AWS::Route53Resolver::ResolverRule': [
      ...from(
        'api',
        needs('ResolverEndpointId TargetIps', 'RuleType=FORWARD'),
        excludes('ResolverEndpointId TargetIps', 'RuleType=SYSTEM'),
      ),
    ],
    'AWS::Route53Resolver::FirewallRuleGroup': [
      ...from(
        'api',
        unique('FirewallRules', 'Priority'),
        within(
          'FirewallRules.*',
          needs('BlockResponse', 'Action=BLOCK'),
          needs('BlockOverrideDomain BlockOverrideDnsType BlockOverrideTtl', 'BlockResponse=OVERRIDE'),
        ),
      ),
    ],
    'AWS::Route53Resolver::FirewallRuleGroupAssociation': [...from('reports', range('Priority', 101, 9899))],
  },
};
