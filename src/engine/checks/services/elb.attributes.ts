// The keys and values of the attributes of balancers, listeners and target groups, which their schemas leave open.
import {
  about,
  avoids,
  from,
  implies,
  matches,
  oneOf,
  range,
  spelling,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { attribute } from './tests.ts';

const seconds = (key: string, least: number, most: number): Fact[] => range('Value', least, most, `Key=${key}`);
const choice = (key: string, choices: string): Fact[] => oneOf('Value', choices, `Key=${key}`);

/** The keys, which are globs, are only for a resource of which the condition holds. */
const only = (keys: string, where: string): Fact => implies(`Key=${keys.replaceAll(' ', '|')}`, where);

/** AWS adds keys now and then, so another one is only doubtful. */
const known = (keys: RegExp): Fact[] => warns(matches('Key', keys, 'Load balancing has no such attribute'));

/** Where one attribute has a value that the form matches, another has to pass the test. */
const pairs = (
  list: string,
  [key, value]: readonly [string, RegExp],
  other: string,
  form: RegExp,
  says: string,
): Fact[] =>
  about(
    list,
    (it) =>
      value.test(attribute(it, list, key)?.text('Value') ?? '') &&
      !it.items(list).some((one) => one.text('Key') === other && form.test(spelling(one, 'Value'))),
    says,
  );

const SWITCHES = about(
  'Value',
  (it) => /(?<!cross_zone)\.enabled$/.test(it.text('Key')) && !/^(?:true|false)$/i.test(it.text('Value')),
  'A switch is true or false',
);
const [OF_BALANCER, OF_GROUP] = ['LoadBalancerAttributes', 'TargetGroupAttributes'];

export const ELB_ATTRIBUTES: Service = {
  inside: {
    'AWS::ElasticLoadBalancingV2::LoadBalancer': [
      ...from(
        'api',
        unique(OF_BALANCER, 'Key'),
        ...['access_logs', 'connection_logs'].map((logs) =>
          pairs(
            OF_BALANCER,
            [`${logs}.s3.enabled`, /^true$/],
            `${logs}.s3.bucket`,
            /./,
            'Logs that are enabled need their bucket',
          ),
        ),
        within(
          `${OF_BALANCER}.*`,
          known(
            /^(?:(?:deletion_protection|load_balancing\.cross_zone|zonal_shift\.config|routing\.http2|waf\.fail_open)\.enabled|\w+_logs\.s3\.(?:enabled|bucket|prefix)|idle_timeout\.timeout_seconds|client_keep_alive\.seconds|(?:routing\.http|ipv6|dns_record|secondary_ips)\..+)$/,
          ),
          SWITCHES,
          seconds('idle_timeout.timeout_seconds', 1, 4000),
          seconds('client_keep_alive.seconds', 60, 604_800),
          choice('routing.http.desync_mitigation_mode', 'monitor defensive strictest'),
          choice('routing.http.xff_header_processing.mode', 'append preserve remove'),
          oneOf('Value', 'true', 'Key=load_balancing.cross_zone.enabled & /Type=application|'),
          avoids(
            'Value',
            /^\/|\/$|AWSLogs/,
            'It cannot start or end with a slash, or hold AWSLogs,',
            'Key=*_logs.s3.prefix',
          ),
          avoids('Value', /^(?:arn|s3):/, "It takes a bucket's name", 'Key=*_logs.s3.bucket'),
          only('client_keep_alive.* connection_logs.*', '/Type=application|'),
          only('dns_record.* secondary_ips.*', '/Type=network'),
          only('access_logs.*', '/Type!=gateway'),
        ),
      ),
    ],
    'AWS::ElasticLoadBalancingV2::TargetGroup': [
      ...from(
        'api',
        unique(OF_GROUP, 'Key'),
        pairs(
          OF_GROUP,
          ['stickiness.type', /^app_cookie$/],
          'stickiness.app_cookie.cookie_name',
          /./,
          "An application's cookie needs stickiness.app_cookie.cookie_name",
        ),
        pairs(
          OF_GROUP,
          ['load_balancing.algorithm.anomaly_mitigation', /^on$/],
          'load_balancing.algorithm.type',
          /^(?:weighted_random|a)$/,
          'Anomaly mitigation needs the algorithm weighted_random',
        ),
        about(
          OF_GROUP,
          (it) =>
            (attribute(it, OF_GROUP, 'slow_start.duration_seconds')?.number('Value') ?? 0) > 0 &&
            /^(?:least|weighted)/.test(attribute(it, OF_GROUP, 'load_balancing.algorithm.type')?.text('Value') ?? ''),
          'A slow start goes only with the algorithm round_robin',
        ),
        within(
          `${OF_GROUP}.*`,
          known(
            /^(?:(?:deregistration_delay\.connection_termination|stickiness|preserve_client_ip|proxy_protocol_v2|lambda\.multi_value_headers)\.enabled|deregistration_delay\.timeout_seconds|stickiness\.(?:type|app_cookie\.cookie_name)|(?:slow_start|stickiness\.(?:lb|app)_cookie)\.duration_seconds|(?:load_balancing|target_\w+|send_tcp_reset|proxy_protocol_v2\.client_to_server)\..+)$/,
          ),
          SWITCHES,
          seconds('deregistration_delay.timeout_seconds', 0, 3600),
          seconds('stickiness.*.duration_seconds', 1, 604_800),
          range('Value', 30, 900, 'Key=slow_start.duration_seconds & Value!=0'),
          choice('load_balancing.algorithm.type', 'round_robin least_outstanding_requests weighted_random'),
          choice('stickiness.type', 'lb_cookie app_cookie source_ip source_ip_dest_ip source_ip_dest_ip_proto'),
          oneOf('Value', 'true', 'Key=preserve_client_ip.enabled & /Protocol=UDP|TCP_UDP'),
          avoids(
            'Value',
            /^AWSALB/,
            "Names that start with AWSALB are the balancer's own",
            'Key=stickiness.app_cookie.cookie_name',
          ),
          only('slow_start.* load_balancing.algorithm.* stickiness.*_cookie.*', '/Protocol=HTTP|HTTPS|'),
          only(
            'proxy_protocol_v2.* preserve_client_ip.* deregistration_delay.connection_termination.*',
            '/Protocol!=HTTP|HTTPS',
          ),
          only('deregistration_delay.* slow_start.*', '/TargetType!=lambda'),
          only('lambda.*', '/TargetType=lambda'),
        ),
      ),
    ],
    'AWS::ElasticLoadBalancingV2::Listener': [
      ...from(
        'api',
        within(
          'ListenerAttributes.*',
          seconds('tcp.idle_timeout.seconds', 60, 6000),
          only('tcp.*', '/Protocol!=HTTP|HTTPS'),
          only('routing.http.*', '/Protocol=HTTP|HTTPS'),
        ),
      ),
    ],
  },
};
