// What load balancing demands of values, beyond their schemas.
import { isPublic } from '../../query/ranges.ts';
import { isAddressBlock } from '../call-arguments.ts';
import {
  about,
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
  range,
  spelling,
  together,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { count, is, some, texts } from './tests.ts';

const ROUTING = ['forward', 'redirect', 'fixed-response'];

const actions = (list: string): Fact[] => [
  ...about(
    list,
    (it) => it.has(list) && texts(it, list, 'Type').filter((type) => ROUTING.includes(type)).length !== 1,
    'Exactly one action forwards, redirects or responds',
  ),
  ...about(
    list,
    (it) => {
      const ranked = it.items(list).toSorted((a, b) => a.number('Order') - b.number('Order'));
      return (
        ranked.length > 1 &&
        ranked.every((one) => one.has('Order')) &&
        ROUTING.includes(ranked[0]?.text('Type') ?? '') &&
        !ROUTING.includes(ranked[1]?.text('Type') ?? '')
      );
    },
    'Authentication comes first in the Order',
  ),
  ...unique(list, 'Order'),
  ...within(
    `${list}.*`,
    excludes('TargetGroupArn ForwardConfig', 'Type=redirect|fixed-response'),
    about(
      'ForwardConfig',
      (it) => it.has('TargetGroupArn') && count(it, 'ForwardConfig.TargetGroups') > 1,
      'Beside a TargetGroupArn, it can name only that group',
    ),
    within(
      'ForwardConfig',
      items('TargetGroups', 1, 5),
      unique('TargetGroups', 'TargetGroupArn'),
      within('TargetGroups.*', range('Weight', 0, 999)),
      within(
        'TargetGroupStickinessConfig',
        range('DurationSeconds', 1, 604_800, 'Enabled=true'),
        needs('DurationSeconds', 'Enabled=true & /Protocol=HTTP|HTTPS|'),
      ),
    ),
    within(
      'RedirectConfig',

      begins('Path', /^\//, 'A path starts with a slash'),
      avoids('Host', /[/:]/, 'It is a host alone, without a protocol, a port or a path'),
      avoids('Query', /^\?/, 'It goes without its question mark'),
      matches('Port', /^(?:[1-9]\d{0,4}|#\{port\})$/, 'It is a number, or #{port}'),
    ),
    within(
      'FixedResponseConfig',

      oneOf('ContentType', 'text/plain text/css text/html application/javascript application/json'),
    ),
    within(
      'AuthenticateOidcConfig',
      begins('Issuer AuthorizationEndpoint TokenEndpoint UserInfoEndpoint', /^https:/, 'It is an https URL'),
    ),
    within('AuthenticateOidcConfig AuthenticateCognitoConfig', range('SessionTimeout', 1, 604_800)),
  ),
];

const FIELDS = [
  ['http-header', 'HttpHeaderConfig'],
  ['http-request-method', 'HttpRequestMethodConfig'],
  ['query-string', 'QueryStringConfig'],
  ['source-ip', 'SourceIpConfig'],
] as const;

const codes = (on: string, least: number, most: number, where = ''): Fact[] =>
  about(
    on,
    (it) =>
      it.has(on) &&
      it
        .text(on)
        .split(/[,-]/)
        .some((code) => !(Number(code) >= least && Number(code) <= most)),
    `It takes codes and ranges from ${least} to ${most}`,
    where,
  );

export const ELB_VALUES: Service = {
  inside: {
    'AWS::ElasticLoadBalancingV2::LoadBalancer': [
      ...from(
        'api',
        excludes('SecurityGroups Scheme', 'Type=gateway'),
        implies('IpAddressType=dualstack-without-public-ipv4', 'Type=application| & Scheme!=internal'),
        excludes('EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic', 'Type!=network'),
        warns(items('SecurityGroups', 0, 5)),
        within('SubnetMappings.*', implies('PrivateIPv4Address', '/Type=network & /Scheme=internal')),
      ),
      ...from('api', implies('EnablePrefixForIpv6SourceNat=on', 'Type=network & IpAddressType=dualstack')),
    ],
    'AWS::ElasticLoadBalancingV2::TargetGroup': [
      ...from(
        'api',
        implies('TargetType=alb', 'Protocol=TCP|'),
        implies('TargetType=alb', 'HealthCheckProtocol!=TCP'),
        excludes('ProtocolVersion', 'Protocol!=HTTP|HTTPS|'),
        oneOf('ProtocolVersion', 'GRPC HTTP1 HTTP2'),
        oneOf('HealthCheckProtocol', 'HTTP HTTPS TCP'),
        matches('HealthCheckPort', /^(?:traffic-port|[1-9]\d*)$/, 'It is a number, or traffic-port'),
        avoids('HealthCheckPath', /\s/, 'A path has no spaces'),
        excludes('Matcher.GrpcCode', 'ProtocolVersion!=GRPC'),
        codes('Matcher.GrpcCode', 0, 99),
        codes('Matcher.HttpCode', 200, 499, 'Protocol=HTTP|HTTPS'),
        codes('Matcher.HttpCode', 200, 599, 'Protocol=TCP|TLS|UDP|TCP_UDP'),
        within(
          'Targets.*',
          avoids(
            'Id',
            /^\d+\.\d+\.\d+\.\d+$/,
            'An address needs the TargetType ip, so it cannot be one',
            '/TargetType!=ip',
          ),
          about(
            'Id',
            (it) => /^[\d.]+$/.test(spelling(it, 'Id')) && isPublic(it.text('Id')) && is(it, 'AvailabilityZone', 'all'),
            'A target outside the VPC cannot have a public address',
          ),
          excludes('Port', '/TargetType=lambda'),
        ),
      ),
      ...from('api', excludes('Matcher.HttpCode', 'ProtocolVersion=GRPC')),
      ...from(
        'api',
        about(
          'HealthCheckIntervalSeconds',
          (it, on) => !it.has('HealthCheckTimeoutSeconds') && it.number(on) <= 30,
          'It has to be more than the time-out, which is 30 seconds by default',
          'TargetType=lambda & HealthCheckEnabled=true',
        ),
      ),
    ],
    'AWS::ElasticLoadBalancingV2::Listener': [
      ...from(
        'api',
        actions('DefaultActions'),
        together('Port Protocol'),
        begins(
          'SslPolicy',
          /^ELBSecurityPolicy-/,
          "It names one of AWS's policies, which start with ELBSecurityPolicy-",
        ),
        items('AlpnPolicy', 0, 1),
        oneOf('AlpnPolicy.*', 'HTTP1Only HTTP2Only HTTP2Optional HTTP2Preferred None'),
        within(
          'MutualAuthentication',
          implies('Mode=verify|passthrough', '/Protocol=HTTPS'),
          oneOf('Mode', 'off passthrough verify'),
          needs('TrustStoreArn', 'Mode=verify'),
          excludes('TrustStoreArn', 'Mode=off|passthrough'),
        ),
      ),
      ...from(
        'reports',
        warns(
          avoids(
            'SslPolicy',
            /^ELBSecurityPolicy-(?!TLS13-1-[0-3]-|FS-|201[56]-|TLS-1-[012]-(?:Ext-)?201[578]-|a$)/,
            'No such policy is known. A usual one is ELBSecurityPolicy-TLS13-1-2-2021-06',
          ),
        ),
      ),
    ],
    'AWS::ElasticLoadBalancingV2::Listener AWS::ElasticLoadBalancingV2::ListenerCertificate': [
      ...from('reports', within('Certificates.*', inRegion('CertificateArn'))),
    ],
    'AWS::ElasticLoadBalancingV2::ListenerRule': [
      ...from(
        'api',
        actions('Actions'),
        items('Conditions', 1),
        within(
          'Conditions.*',
          ...FIELDS.map(([field, config]) => needs(config, `Field=${field}`)),
          oneOf('Field', `host-header path-pattern ${FIELDS.map(([field]) => field).join(' ')}`),
          exactlyOne('Values RegexValues HostHeaderConfig', 'Field=host-header'),
          exactlyOne('Values RegexValues PathPatternConfig', 'Field=path-pattern'),
          longest('Values.* HostHeaderConfig.Values.* PathPatternConfig.Values.* HttpHeaderConfig.Values.*', 128),
          avoids('HostHeaderConfig.Values.*', /[/:\s]/, 'It is a host alone, without a protocol, a port or a path'),
          about(
            'Values',
            (it, on) => some(it, on, (one) => /[/:\s]/.test(spelling(one, ''))),
            'Each is a host alone',
            'Field=host-header',
          ),
          avoids(
            'PathPatternConfig.Values.*',
            /[\s^()[\]{}|\\]/,
            'It is a pattern with * and ?, and no regular expression',
          ),
          avoids('HttpHeaderConfig.HttpHeaderName', /^host$/i, 'The host takes a condition of the Field host-header'),
          matches('HttpRequestMethodConfig.Values.*', /^[A-Z_-]+$/, 'A method is written in capitals'),
          about('SourceIpConfig.Values.*', (it) => !isAddressBlock(it.text('')), 'It is a block such as 192.0.2.7/32'),
        ),
      ),
      ...from(
        'api',
        about(
          'Conditions',
          (it, on) =>
            some(
              it,
              on,
              (one) =>
                is(one, 'Field', 'host-header') &&
                ['Values', 'HostHeaderConfig.Values'].some((list) =>
                  some(one, list, (host) => /^[\w-]+$/.test(host.text(''))),
                ),
            ),
          'A host has at least one dot',
        ),
        warns(
          about(
            'Conditions',
            (it, on) =>
              it
                .known(on, (one) =>
                  ['Values', 'PathPatternConfig.Values', 'HostHeaderConfig.Values'].flatMap((list) => texts(one, list)),
                )
                .flat()
                .join('')
                .replaceAll(/[^*?]/g, '').length > 6,
            'A rule takes six wildcards at most',
          ),
        ),
      ),
    ],
    'AWS::ElasticLoadBalancing::LoadBalancer': [
      ...from(
        'api',
        exactlyOne('Subnets AvailabilityZones'),
        avoids(
          'LoadBalancerName',
          /[^a-z\d-]|^-|-$|.{33}/i,
          'A name has up to 32 letters, digits and hyphens, and no hyphen at either end',
        ),
        unique('Listeners', 'LoadBalancerPort'),
        within(
          'Listeners.*',
          oneOf('InstanceProtocol', 'HTTP HTTPS', 'Protocol=HTTP|HTTPS'),
          oneOf('InstanceProtocol', 'TCP SSL', 'Protocol=TCP|SSL'),
        ),
        within(
          'HealthCheck',
          matches('Target', /^(?:(?:TCP|SSL):\d+|HTTPS?:\d+\/.*)$/i, 'It has the form TCP:80, or HTTP:80/path'),
          range('HealthyThreshold UnhealthyThreshold', 2, 10),
          range('Interval', 5, 300),
          range('Timeout', 2, 60),
        ),
        range('ConnectionSettings.IdleTimeout', 1, 4000),
        oneOf('AccessLoggingPolicy.EmitInterval', '5 60'),
      ),
    ],
    'AWS::ElasticLoadBalancingV2::Listener AWS::ElasticLoadBalancingV2::ListenerRule': [
      ...from(
        'api',
        within(
          'DefaultActions.* Actions.*',
          excludes('RedirectConfig FixedResponseConfig', 'Type=forward'),
          warns(
            about(
              'ForwardConfig',
              (it, on) =>
                count(it, `${on}.TargetGroups`) > 1 &&
                it.items(`${on}.TargetGroups`).some((one) => one.has('TargetGroupArn') && !one.has('Weight')) &&
                some(it, `${on}.TargetGroups`, (one) => one.has('Weight')),
              'Where one group has a Weight, each needs one',
            ),
          ),
        ),
      ),
    ],
  },
};
