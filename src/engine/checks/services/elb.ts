import { blockCovers } from '../../query/ranges.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { gatewaysOf, NO_GATEWAY } from './ec2.ts';
import { about, from, spelling, warns, within } from './forms.ts';
import { attachedTo, bucketPoliciesFor, madeWith, permissionsFor, textsOf, usersOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import { hasNoIpv6, inOneVpc, sharedZone, SUBNETS_AND_GROUPS } from './placement.ts';
import { attribute, count, demands, forbids, is, isOtherThan, requires, some, texts } from './tests.ts';

const BALANCER = 'AWS::ElasticLoadBalancingV2::LoadBalancer';
const GROUP = 'AWS::ElasticLoadBalancingV2::TargetGroup';
const LISTENER = 'AWS::ElasticLoadBalancingV2::Listener';
const RULE = 'AWS::ElasticLoadBalancingV2::ListenerRule';

const ACTIONS = 'DefaultActions.* Actions.*';
const FORWARDS = `${ACTIONS} DefaultActions.*.ForwardConfig.TargetGroups.* Actions.*.ForwardConfig.TargetGroups.*`;

/** By the protocol of a listener: its kind of balancer, and the protocols of the groups that it can forward to. */
const PROTOCOLS: ReadonlyMap<string, { readonly balancer: string; readonly groups: readonly string[] }> = new Map([
  ['HTTP', { balancer: 'application', groups: ['HTTP', 'HTTPS'] }],
  ['HTTPS', { balancer: 'application', groups: ['HTTP', 'HTTPS'] }],
  ['TCP', { balancer: 'network', groups: ['TCP', 'TCP_UDP', 'TCP_QUIC'] }],
  ['TLS', { balancer: 'network', groups: ['TCP', 'TLS'] }],
  ['UDP', { balancer: 'network', groups: ['UDP', 'TCP_UDP'] }],
  ['TCP_UDP', { balancer: 'network', groups: ['TCP_UDP'] }],
]);

const CONFIGS = [
  ['redirect', 'RedirectConfig'],
  ['fixed-response', 'FixedResponseConfig'],
  ['authenticate-cognito', 'AuthenticateCognitoConfig'],
  ['authenticate-oidc', 'AuthenticateOidcConfig'],
] as const;

const listenerOf = (it: Settings, self: Located): Settings =>
  self.type === LISTENER ? it.of(self) : it.of(self).follow('ListenerArn', LISTENER);
const kindOf = (balancer: Settings): string => balancer.text('Type', 'application');
const isApplication: Rule['when'] = (it) => kindOf(it) === 'application';

const CONDITION_VALUES = [
  '',
  'HostHeaderConfig.',
  'PathPatternConfig.',
  'HttpHeaderConfig.',
  'HttpRequestMethodConfig.',
  'QueryStringConfig.',
  'SourceIpConfig.',
];
const valuesIn = (condition: Settings): number =>
  CONDITION_VALUES.reduce((sum, config) => sum + condition.known(`${config}Values`, () => true).length, 0);

/** The defaults of a health check differ by protocol, and these are an application balancer's. */
const [TIMEOUT, INTERVAL] = ['5', '30'];

const isSticky = (group: Settings): boolean =>
  attribute(group, 'TargetGroupAttributes', 'stickiness.enabled')?.isOn('Value') ?? false;

export const ELB: Service = {
  order: {
    [BALANCER]: [
      {
        on: 'Scheme',
        needs: (it, self) =>
          is(it, 'Scheme', '', 'internet-facing') && kindOf(it) !== 'gateway'
            ? gatewaysOf(self, it.items('Subnets')[0] ?? it.items('SubnetMappings')[0]?.at('SubnetId'))
            : undefined,
        ifNone: NO_GATEWAY,
        says: 'A balancer that faces the internet needs an internet gateway in its VPC.',
        source: 'reports',
      },
      {
        each: 'LoadBalancerAttributes.*',
        on: 'Value',
        needs: (it, self) =>
          is(it, 'Key', 'access_logs.s3.bucket') &&
          attribute(it.of(self), 'LoadBalancerAttributes', 'access_logs.s3.enabled')?.isOn('Value')
            ? bucketPoliciesFor(self, it, 'Value')
            : undefined,
        ifNone: 'The bucket has no policy.',
        says: 'The balancer writes a test file to its log bucket at once.',
        source: 'reports',
      },
      {
        each: 'Subnets.*',
        on: '',
        needs: (it, self) =>
          it.of(self).text('IpAddressType').startsWith('dualstack')
            ? usersOf(madeWith(self, it, '', 'AWS::EC2::Subnet'), 'AWS::EC2::SubnetCidrBlock')
            : undefined,
        says: 'A balancer with IPv6 needs the IPv6 blocks of its subnets.',
        source: 'reports',
      },
    ],
    [GROUP]: [
      {
        each: 'Targets.*',
        on: 'Id',
        needs: (it, self) => permissionsFor(self, it, 'Id', 'elasticloadbalancing'),
        ifNone: 'No permission lets the balancer call the function.',
        says: 'A function is registered only if the balancer may call it.',
        source: 'reports',
      },
      {
        each: 'Targets.*',
        on: 'Id',
        needs: (it, self) =>
          attachedTo(madeWith(self, it, 'Id', BALANCER), LISTENER, 'LoadBalancerArn')?.filter((one) =>
            textsOf(one, 'Port').includes((it.has('Port') ? it : it.of(self)).text('Port')),
          ),
        ifNone: 'The balancer has no listener on this port.',
        says: "A balancer is a target only once it listens on the group's port.",
        source: 'reports',
      },
    ],
  },
  agreement: {
    [BALANCER]: [
      {
        on: 'Subnets',
        when: (it) => sharedZone(it, 'Subnets'),
        says: 'A balancer takes one subnet in each zone.',
        source: 'api',
      },
      {
        on: 'SubnetMappings',
        when: (it) => sharedZone(it, 'SubnetMappings', 'SubnetId'),
        says: 'A balancer takes one subnet in each zone.',
        source: 'api',
      },
      inOneVpc('SubnetMappings.*.SubnetId Subnets.* SecurityGroups.*', SUBNETS_AND_GROUPS),
      ...from(
        'reports',
        about(
          'Subnets',
          (it, on) => it.text('IpAddressType').startsWith('dualstack') && some(it, on, hasNoIpv6),
          'With IPv6, each subnet needs an IPv6 block',
        ),
        within('LoadBalancerAttributes.*', {
          on: 'Value',
          when: (it, self) =>
            it.text('Key').endsWith('_logs.s3.bucket') &&
            some(it.follow('Value', 'AWS::S3::Bucket'), 'BucketEncryption.ServerSideEncryptionConfiguration', (one) =>
              one.text('ServerSideEncryptionByDefault.SSEAlgorithm').startsWith('aws:kms'),
            ) &&
            is(it.of(self), 'Type', '', 'application') &&
            attribute(it.of(self), 'LoadBalancerAttributes', it.text('Key').replace(/bucket$/, 'enabled'))?.isOn(
              'Value',
            ),
          says: "An application balancer's logs cannot go to a bucket that is encrypted with KMS.",
        }),
      ),
      ...from(
        'api',
        warns(
          about(
            'Subnets',
            (it, on) => some(it, on, (one) => one.follow('', 'AWS::EC2::Subnet').text('CidrBlock').endsWith('/28')),
            'Each subnet is a /27 or larger',
            'Type=application|',
          ),
        ),
      ),
    ],
    'AWS::ElasticLoadBalancing::LoadBalancer': [
      {
        on: 'Subnets',
        when: (it) => sharedZone(it, 'Subnets'),
        says: 'A balancer takes one subnet in each zone.',
        source: 'api',
      },
      inOneVpc('Subnets.* SecurityGroups.*', SUBNETS_AND_GROUPS),
    ],
    [GROUP]: [
      inOneVpc('VpcId Targets.*.Id', "An instance has to be in the group's VPC."),
      {
        each: 'Targets.*',
        on: 'Id',
        when: (it, self) =>
          it.target('Id')?.type === 'AWS::Lambda::Function' && !is(it.of(self), 'TargetType', 'lambda'),
        says: 'A function needs a group of the TargetType lambda.',
        source: 'api',
      },
      {
        each: 'Targets.*',
        on: 'Id',
        when: (it, self) =>
          it.target('Id')?.type === 'AWS::EC2::Instance' &&
          it.value('Id')?.text === `\${${it.target('Id')?.id}}` &&
          isOtherThan(it.of(self), 'TargetType', 'instance'),
        says: "An instance's id needs a group of the TargetType instance.",
        source: 'api',
      },
      ...from(
        'api',
        about(
          'Targets',
          (it, on) =>
            some(
              it,
              on,
              (one) =>
                /^[\d.]+$/.test(one.text('Id')) &&
                !one.has('AvailabilityZone') &&
                usersOf(it.target('VpcId'), 'AWS::EC2::VPCCidrBlock').length === 0 &&
                !blockCovers(it.follow('VpcId', 'AWS::EC2::VPC').text('CidrBlock'), one.text('Id')),
            ),
          'An address outside the VPC needs the AvailabilityZone all',
          'TargetType=ip',
        ),
      ),
    ],
    [LISTENER]: [
      {
        on: 'Protocol',
        when(it) {
          const [needed, kind] = [
            PROTOCOLS.get(it.text('Protocol'))?.balancer,
            kindOf(it.follow('LoadBalancerArn', BALANCER)),
          ];
          return needed !== undefined && needed !== kind && `The balancer is of the Type ${kind}.`;
        },
        says: 'HTTP and HTTPS are for application balancers, and TCP, TLS and UDP for network balancers.',
        source: 'api',
      },
      inOneVpc(
        'LoadBalancerArn DefaultActions.*.ForwardConfig.TargetGroups.*.TargetGroupArn DefaultActions.*.TargetGroupArn',
        "A target group has to be in its balancer's VPC.",
      ),
      ...from(
        'api',
        about(
          'Port',
          (it, on) =>
            !it.has(on) && !it.has('Protocol') && kindOf(it.follow('LoadBalancerArn', BALANCER)) !== 'gateway',
          "Only a gateway balancer's listener goes without a port and a protocol",
        ),
      ),
      ...from(
        'api',
        about(
          'Port',
          (it, on) =>
            it.has(on) && kindOf(it.follow('LoadBalancerArn', BALANCER)) === 'gateway' && is(it, 'Protocol', 'GENEVE'),
          "A gateway balancer's listener takes no port and no protocol",
        ),
      ),
    ],
    [RULE]: [
      {
        on: 'ListenerArn',
        when: (it, self) => PROTOCOLS.get(listenerOf(it, self).text('Protocol'))?.balancer === 'network',
        says: 'Only the listener of an application balancer takes such rules.',
        source: 'service',
        isDoubtful: true,
      },
      inOneVpc(
        'ListenerArn Actions.*.ForwardConfig.TargetGroups.*.TargetGroupArn Actions.*.TargetGroupArn',
        "A target group has to be in its balancer's VPC.",
      ),
    ],
    [`${LISTENER} ${RULE}`]: [
      {
        each: ACTIONS,
        on: 'RedirectConfig',
        when: (it, self) =>
          it.has('RedirectConfig') &&
          [
            ['Protocol', '#{protocol}'],
            ['Port', '#{port}'],
            ['Host', '#{host}'],
            ['Path', '/#{path}'],
          ].every(
            ([key = '', same = '']) =>
              is(it, `RedirectConfig.${key}`, '', same) ||
              is(it, `RedirectConfig.${key}`, listenerOf(it, self).text(key)),
          ),
        says: 'A redirect has to change the protocol, the port, the host or the path, or it is a loop.',
        source: 'api',
      },

      {
        each: FORWARDS,
        on: 'TargetGroupArn',
        when(it, self) {
          if (!it.has('TargetGroupArn')) return false;
          const [protocol, group] = [listenerOf(it, self).text('Protocol'), it.follow('TargetGroupArn', GROUP)];
          const theirs = is(group, 'TargetType', 'lambda') ? 'HTTP' : group.text('Protocol');
          return (
            theirs !== '' &&
            PROTOCOLS.get(protocol)?.groups.includes(theirs) === false &&
            `The listener speaks ${protocol}, and the group ${theirs}.`
          );
        },
        says: "A target group's protocol has to fit its listener's.",
        source: 'reports',
      },
      {
        each: FORWARDS,
        on: 'TargetGroupArn',
        when: (it, self) =>
          it.has('TargetGroupArn') &&
          is(it.follow('TargetGroupArn', GROUP), 'ProtocolVersion', 'GRPC', 'HTTP2') &&
          is(listenerOf(it, self), 'Protocol', 'HTTP'),
        says: 'A group for gRPC or HTTP/2 needs an HTTPS listener.',
        source: 'reports',
      },
      {
        each: ACTIONS,
        on: 'Type',
        when: (it, self) => it.text('Type').startsWith('authenticate-') && is(listenerOf(it, self), 'Protocol', 'HTTP'),
        says: 'Only an HTTPS listener can authenticate.',
        source: 'api',
      },
      {
        each: ACTIONS,
        on: 'Type',
        when: (it, self) =>
          is(it, 'Type', 'redirect', 'fixed-response') &&
          PROTOCOLS.get(listenerOf(it, self).text('Protocol'))?.balancer === 'network',
        says: 'A network balancer can only forward.',
        source: 'api',
      },
      {
        each: ACTIONS,
        on: 'RedirectConfig.Protocol',
        when: (it, self) => is(it, 'RedirectConfig.Protocol', 'HTTP') && is(listenerOf(it, self), 'Protocol', 'HTTPS'),
        says: 'HTTPS cannot be redirected to HTTP.',
        source: 'api',
      },
      ...from(
        'reports',
        within(
          ACTIONS,
          about(
            'ForwardConfig',
            (it, on) =>
              count(it, `${on}.TargetGroups`) > 1 &&
              !it.isOn(`${on}.TargetGroupStickinessConfig.Enabled`) &&
              some(it, `${on}.TargetGroups`, (one) => isSticky(one.follow('TargetGroupArn', GROUP))),
            'Where one of several groups is sticky, the action needs TargetGroupStickinessConfig',
          ),
        ),
        within(
          FORWARDS,
          {
            on: 'TargetGroupArn',
            when: (it, self) =>
              is(it.follow('TargetGroupArn', GROUP), 'IpAddressType', 'ipv6') &&
              is(listenerOf(it, self).follow('LoadBalancerArn', BALANCER), 'IpAddressType', '', 'ipv4'),
            says: 'A group for IPv6 needs a dualstack balancer.',
          },
          {
            on: 'TargetGroupArn',
            when: (it, self) =>
              is(it.follow('TargetGroupArn', GROUP), 'TargetType', 'alb') &&
              is(listenerOf(it, self), 'Protocol', 'TLS'),
            says: 'A group of the TargetType alb needs a TCP listener.',
          },
        ),
      ),
      ...from(
        'api',
        within(
          ACTIONS,
          about(
            'AuthenticateCognitoConfig.UserPoolClientId',
            (it, on) => {
              const client = it.follow(on, 'AWS::Cognito::UserPoolClient');
              return !client.isOn('GenerateSecret') || !texts(client, 'AllowedOAuthFlows').includes('code');
            },
            'The client needs GenerateSecret, and the flow code',
          ),
        ),
      ),
    ],
    'AWS::ElasticLoadBalancingV2::ListenerCertificate': [
      {
        on: 'ListenerArn',
        when: (it, self) => isOtherThan(listenerOf(it, self), 'Protocol', 'HTTPS', 'TLS'),
        says: 'Only an HTTPS or TLS listener takes a certificate.',
        source: 'api',
      },
    ],
  },
  inside: {
    [`${LISTENER} AWS::ElasticLoadBalancingV2::ListenerCertificate`]: [
      demands(
        'CertificateArn',
        (arn) => arn.startsWith('arn:'),
        'A certificate is named by its ARN.',
        'Certificates.*',
      ),
    ],
    [BALANCER]: [
      {
        each: 'SubnetMappings.*',
        on: 'AllocationId',
        when: (it, self) =>
          it.has('AllocationId') && (isApplication(it.of(self), self) || is(it.of(self), 'Scheme', 'internal')),
        says: 'Only a network balancer that faces the internet takes an elastic address.',
        source: 'api',
      },
      {
        each: 'LoadBalancerAttributes.*',
        on: 'Key',
        when: (it, self) =>
          /^(?:idle_timeout|routing\.http2?|waf)\./.test(it.text('Key')) && !isApplication(it.of(self), self),
        says: 'This attribute is for application balancers.',
        source: 'reports',
      },
      {
        on: 'Name',
        when: (it) => it.value('Name')?.text.startsWith('internal-'),
        says: 'A name cannot start with "internal-".',
        source: 'api',
      },
    ],
    [`${BALANCER} ${GROUP}`]: [
      {
        on: 'Name',
        when: (it) => it.has('Name') && !/^(?!-)[a-z\d-]{1,32}(?<!-)$/i.test(spelling(it, 'Name')),
        says: 'A name has up to 32 letters, digits and hyphens, and no hyphen at either end.',
        source: 'api',
      },
    ],
    [GROUP]: [
      ...forbids(
        'Port Protocol ProtocolVersion VpcId HealthCheckPort HealthCheckProtocol',
        (it) => is(it, 'TargetType', 'lambda'),
        'A Lambda function is reached without a network.',
        'reference',
      ),
      ...requires(
        'Port Protocol VpcId',
        (it) => is(it, 'TargetType', '', 'instance', 'ip', 'alb'),
        'Any target but a Lambda function is reached over a network.',
        'reference',
      ),
      demands('Port', (port, it) => port === '6081' || !is(it, 'Protocol', 'GENEVE'), 'GENEVE uses port 6081.'),
      ...forbids(
        'HealthCheckPath Matcher',
        (it) => is(it, 'HealthCheckProtocol', 'TCP'),
        'A health check over TCP makes no request.',
        'reports',
      ),

      {
        on: 'Targets',
        when: (it) => is(it, 'TargetType', 'lambda', 'alb') && count(it, 'Targets') > 1,
        says: 'Such a group has one target.',
        source: 'reports',
      },

      {
        on: 'HealthCheckTimeoutSeconds',
        when: (it) =>
          is(it, 'Protocol', 'HTTP', 'HTTPS') &&
          Number(it.text('HealthCheckTimeoutSeconds', TIMEOUT)) >=
            Number(it.text('HealthCheckIntervalSeconds', INTERVAL)),
        says: 'The time-out of a health check, 5 seconds by default, has to be shorter than its interval.',
        source: 'reports',
      },
      {
        on: 'HealthCheckTimeoutSeconds',
        when: (it) =>
          !is(it, 'Protocol', 'HTTP', 'HTTPS') &&
          it.number('HealthCheckTimeoutSeconds') > it.number('HealthCheckIntervalSeconds'),
        says: 'The time-out of a health check cannot be longer than its interval.',
        source: 'reports',
      },
      {
        on: 'HealthCheckProtocol',
        when: (it) => is(it, 'HealthCheckProtocol', 'TCP') && is(it, 'Protocol', 'HTTP', 'HTTPS'),
        says: 'A group for HTTP or HTTPS cannot be checked over TCP.',
        source: 'api',
      },
      {
        on: 'HealthCheckEnabled',
        when: (it) => !it.isOn('HealthCheckEnabled', true) && !is(it, 'TargetType', 'lambda'),
        says: 'Only a group for Lambda can do without health checks.',
        source: 'api',
      },
      {
        on: 'HealthCheckPath',
        when: (it) => /^[^/]/.test(it.text('HealthCheckPath')),
        says: 'A path starts with a slash.',
        source: 'reports',
      },
      {
        each: 'TargetGroupAttributes.*',
        on: 'Value',
        when: (it, self) =>
          is(it, 'Key', 'stickiness.type') &&
          PROTOCOLS.get(it.of(self).text('Protocol'))?.balancer ===
            (it.text('Value').endsWith('_cookie') ? 'network' : 'application'),
        says: 'Cookies are for HTTP and HTTPS, and source_ip for the other protocols.',
        source: 'api',
      },
    ],
    [LISTENER]: [
      ...forbids(
        'Certificates SslPolicy',
        (it) => isOtherThan(it, 'Protocol', 'HTTPS', 'TLS'),
        'Only an HTTPS or TLS listener takes it.',
        'reports',
      ),
      ...forbids('AlpnPolicy', (it) => isOtherThan(it, 'Protocol', 'TLS'), 'Only a TLS listener takes it.', 'api'),
      {
        on: 'Certificates',
        when: (it) => count(it, 'Certificates') > 1,
        says: 'A listener takes one certificate. Add the others with a ListenerCertificate.',
        source: 'api',
      },
    ],
    [RULE]: [
      {
        on: 'Conditions',
        when: (it) => it.known('Conditions', valuesIn).reduce((sum, size) => sum + size, 0) > 5,
        says: 'The conditions of a rule may have five values in all.',
        source: 'reports',
      },
      {
        on: 'Conditions',
        when: (it) =>
          some(
            it,
            'Conditions',
            (one) =>
              !is(one, 'Field', 'http-header', 'query-string') &&
              it.known('Conditions', (other) => other.text('Field') === one.text('Field')).filter(Boolean).length > 1,
          ),
        says: 'A rule takes one condition each on the host, the path, the method and the address.',
        source: 'api',
      },
    ],
    [`${LISTENER} ${RULE}`]: [
      ...CONFIGS.flatMap(([type, config]) =>
        requires(config, (it) => is(it, 'Type', type), `An action of the Type ${type} needs it.`, 'api', ACTIONS),
      ),
      ...requires(
        'TargetGroupArn',
        (it) => is(it, 'Type', 'forward') && !it.has('ForwardConfig'),
        'An action that forwards needs a target group.',
        'api',
        ACTIONS,
      ),
    ],
    'AWS::ElasticLoadBalancing::LoadBalancer': [
      {
        on: 'HealthCheck.Timeout',
        when: (it) => it.number('HealthCheck.Timeout') >= it.number('HealthCheck.Interval'),
        says: 'The time-out of a health check has to be shorter than its interval.',
        source: 'api',
      },
    ],
  },
};
