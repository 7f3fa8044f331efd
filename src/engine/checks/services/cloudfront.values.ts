// What CloudFront demands of values, beyond their schemas.
import type { Settings } from '../../query/settings.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  excludes,
  from,
  implies,
  items,
  longest,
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
import type { Service } from './model.ts';
import { count, is, repeated, some, texts } from './tests.ts';

const named = (on: string): Fact[] => avoids(on, /[^\w-]/, 'A name has only letters, digits, hyphens and underscores');

const eventsOf = (it: Settings, list: string): string[] =>
  it.known(list, (one) => one.text('EventType')).filter((event) => event.startsWith('viewer-'));

const BEHAVIOUR: Fact[] = [
  ...about(
    'CachedMethods',
    (it, on) => texts(it, on).includes('OPTIONS') && !texts(it, 'AllowedMethods').includes('OPTIONS'),
    'Only a method that is allowed can be cached',
  ),
  ...matches(
    'CachePolicyId OriginRequestPolicyId ResponseHeadersPolicyId',
    /^(?!Managed-|Caching[A-Z]|AllViewer|CORS-|arn:)/,
    "It takes a policy's id, and not its name",
  ),
  ...atMostOne('TrustedKeyGroups TrustedSigners'),
  ...unique('FunctionAssociations', 'EventType'),
  ...unique('LambdaFunctionAssociations', 'EventType'),
  ...about(
    'FunctionAssociations',
    (it, on) => eventsOf(it, on).length > 0 && eventsOf(it, 'LambdaFunctionAssociations').length > 0,
    "The viewer's events go to CloudFront's functions or to Lambda's, but not to both",
  ),
  ...within('FunctionAssociations.*', oneOf('EventType', 'viewer-request viewer-response')),
  ...within(
    'LambdaFunctionAssociations.*',
    implies('IncludeBody=true', 'EventType=*-request'),
    avoids(
      'LambdaFunctionARN',
      /^arn:[^:]*:lambda:[^:]*:[^:]*:function:(?:[^:]{2,}|[^:]+:(?!a$)[^:]*[^\d:][^:]*)$/,
      'It ends in the number of a published version',
    ),
    avoids('LambdaFunctionARN', /^arn:aws:lambda:(?!us-east-1:|a:)/, 'A function at the edge comes from us-east-1'),
  ),
  implies('GrpcConfig.Enabled=true', 'AllowedMethods~POST & /DistributionConfig.HttpVersion=http2*'),
  ...within('ForwardedValues.Cookies', needs('WhitelistedNames', 'Forward=whitelist')),
];

const NOT_TO_ORIGIN =
  /^(?:cache-control|connection|content-length|cookie|host|if-(?:(?:none-)?match|(?:un)?modified-since|range)|max-forwards|pragma|proxy-.+|(?:request-)?range|te|trailer|transfer-encoding|upgrade|via|x-real-ip|x-(?:amz|edge)-.+)$/i;
const READ_ONLY =
  /^(?:connection|content-(?:encoding|length)|expect|host|keep-alive|proxy-.+|trailer|transfer-encoding|upgrade|via|warning|x-(?:accel-.+|amz-cf-.+|amzn-(?:auth|cf-.+|errortype|requestid)|edge-.+|forwarded-proto|real-ip))$/i;
const SHIELDS =
  'us-east-1 us-east-2 us-west-2 ap-south-1 ap-northeast-1 ap-northeast-2 ap-southeast-1 ap-southeast-2 eu-central-1 eu-west-1 eu-west-2 sa-east-1 me-central-1';

const ORIGIN: Fact[] = [
  ...atLeastOne('S3OriginConfig CustomOriginConfig VpcOriginConfig'),
  ...avoids('DomainName', /^(?!https?:)(?:.*[/:]|[\d.]+$)/, 'It is a domain alone, and no address, port or path'),
  ...range('ConnectionAttempts', 1, 3),
  ...range('ConnectionTimeout', 1, 10),
  ...unique('OriginCustomHeaders', 'HeaderName'),
  ...within('OriginCustomHeaders.*', avoids('HeaderName', NOT_TO_ORIGIN, 'CloudFront does not add this header')),
  ...within(
    'OriginShield',
    needs('OriginShieldRegion', 'Enabled=true'),
    warns(
      matches(
        'OriginShieldRegion',
        new RegExp(SHIELDS.replaceAll(' ', '|')),
        'Origin Shield is not known to be in this region',
        'Enabled=true',
      ),
    ),
  ),
  ...about(
    'S3OriginConfig.OriginAccessIdentity',
    (it, on) =>
      it.target(on) !== undefined ||
      (/^[^$]/.test(it.value(on)?.text ?? '') && !spelling(it, on).startsWith('origin-access-identity/cloudfront/')),
    'It has the form origin-access-identity/cloudfront/ID',
  ),
  ...within(
    'CustomOriginConfig',
    oneOf('OriginProtocolPolicy', 'http-only https-only match-viewer'),
    oneOf('OriginSSLProtocols.*', 'SSLv3 TLSv1 TLSv1.1 TLSv1.2'),
    about(
      'HTTPPort HTTPSPort',
      (it, on) => it.number(on) < 1024 && !is(it, on, '80', '443'),
      'It is 80, 443, or from 1024 on',
    ),
    warns(
      about(
        'OriginReadTimeout',
        (it, on) => it.number(on) > 120,
        "It is at most 120, unless the account's quota was raised",
      ),
    ),
    range('OriginKeepaliveTimeout', 1, 300),
  ),
];

/** The list of a policy's headers, cookies or query strings goes with its behaviour. */
const LISTS: Fact[] = ['Header', 'Cookie', 'QueryString'].flatMap((part) =>
  within(
    `${part}sConfig`,
    about(
      `${part}s`,
      (it, on) => it.has(on) !== /whitelist|except/i.test(it.text(`${part}Behavior`)),
      'A behaviour with a whitelist or with exceptions takes a list, and the others take none',
    ),
  ),
);

const lists = (it: Settings, path: string, form: RegExp): boolean => some(it, path, (one) => form.test(one.text('')));

export const CLOUDFRONT_VALUES: Service = {
  inside: {
    'AWS::CloudFront::Distribution': [
      ...from(
        'api',
        within(
          'DistributionConfig',
          within('DefaultCacheBehavior CacheBehaviors.*', BEHAVIOUR),
          within('Origins.*', ORIGIN),
          longest('Comment', 128),

          warns(avoids('DefaultRootObject', /^\//, 'It goes without a slash, or each request for the root is denied')),
          about('Aliases', (it, on) => repeated(it, on, ''), 'Each name is listed once'),

          excludes('Aliases ContinuousDeploymentPolicyId', 'Staging=true'),
          about(
            'Logging.Bucket',
            (it, on) =>
              it.has(on) &&
              (it.target(on)
                ? !it.value(on)?.text.endsWith('DomainName}') && it.target(on)?.type === 'AWS::S3::Bucket'
                : !/\.s3[.-]/.test(it.text(on))),
            "It takes a bucket's domain, as GetAtt with DomainName gives it",
          ),
          avoids('WebACLId', /:regional\/webacl\//, 'A distribution takes a web ACL of the Scope CLOUDFRONT'),
          unique('CustomErrorResponses', 'ErrorCode'),

          within(
            'Restrictions.GeoRestriction',
            needs('Locations', 'RestrictionType=whitelist|blacklist'),
            excludes('Locations', 'RestrictionType=none'),
          ),
          within(
            'ViewerCertificate',

            implies('MinimumProtocolVersion=SSLv3', 'SslSupportMethod!=sni-only'),
          ),
          within(
            'OriginGroups',
            about(
              'Quantity',
              (it, on) => it.has(on) && it.number(on) !== count(it, 'Items'),
              'It is the number of the Items',
            ),
          ),
          within(
            'OriginGroups.Items.*.Members OriginGroups.Items.*.FailoverCriteria.StatusCodes',
            about(
              'Quantity',
              (it, on) => it.has(on) && it.number(on) !== count(it, 'Items'),
              'It is the number of the Items',
            ),
          ),
          within(
            'OriginGroups.Items.*',

            oneOf('FailoverCriteria.StatusCodes.Items.*', '400 403 404 405 410 414 416 429 500 502 503 504'),
            {
              each: 'Members.Items.*',
              on: 'OriginId',
              when: (it, self) => !texts(it.of(self), 'DistributionConfig.Origins', 'Id').includes(it.text('OriginId')),
              says: 'No origin has this id.',
            },
          ),
          within('DefaultCacheBehavior CacheBehaviors.*', {
            on: 'AllowedMethods',
            when: (it, self) =>
              texts(it, 'AllowedMethods').includes('POST') &&
              texts(it.of(self), 'DistributionConfig.OriginGroups.Items', 'Id').includes(it.text('TargetOriginId')),
            says: 'A group of origins takes only GET, HEAD and OPTIONS.',
          }),
        ),
      ),
      ...from(
        'api',
        within(
          'DistributionConfig.CacheBehaviors.*',
          warns(avoids('PathPattern', /[^\w.*?$/~"'@:+&%-]/, `A pattern has only letters, digits and _-.*?$/~"'@:+&`)),
        ),
        within(
          'DistributionConfig.DefaultCacheBehavior DistributionConfig.CacheBehaviors.*',
          warns(
            about(
              'MinTTL',
              (it, on) => it.number(on) > 0 && lists(it, 'ForwardedValues.Headers', /^\*$/),
              'It is 0 where all headers are forwarded',
            ),
          ),
          warns(within('ForwardedValues', excludes('QueryStringCacheKeys', 'QueryString=false'))),
        ),
      ),
    ],
    'AWS::CloudFront::CachePolicy': [
      ...from(
        'api',
        within(
          'CachePolicyConfig',
          named('Name'),
          longest('Comment', 128),
          within(
            'ParametersInCacheKeyAndForwardedToOrigin',
            LISTS,
            warns(
              about(
                'HeadersConfig.Headers',
                (it, on) => count(it, on) > 10,
                "It takes 10 headers, unless the account's quota was raised",
              ),
            ),
            about(
              'HeadersConfig.Headers',
              (it, on) =>
                lists(it, on, /^accept-encoding$/i) &&
                (it.isOn('EnableAcceptEncodingGzip') || it.isOn('EnableAcceptEncodingBrotli')),
              'With compression, Accept-Encoding cannot be listed',
            ),
            about(
              'HeadersConfig.Headers',
              (it, on) => lists(it, on, /^(?:\*|cookie|connection|cloudfront-viewer-(?:address|tls))$/i),
              'One of these cannot be part of the key',
            ),
          ),
        ),
      ),
    ],
    'AWS::CloudFront::OriginRequestPolicy': [
      ...from(
        'reports',
        within(
          'OriginRequestPolicyConfig',
          named('Name'),
          longest('Comment', 128),
          LISTS,
          within(
            'HeadersConfig',
            about(
              'Headers',
              (it, on) => lists(it, on, /^(?:authorization|accept-encoding)$/i),
              'Authorization and Accept-Encoding are forwarded by a cache policy, and cannot be listed',
              'HeaderBehavior=whitelist',
            ),
            about(
              'Headers',
              (it, on) => lists(it, on, /^(?!cloudfront-)/i),
              'It lists only headers that start with CloudFront-',
              'HeaderBehavior=allViewerAndWhitelistCloudFront',
            ),
          ),
        ),
      ),
    ],
    'AWS::CloudFront::ResponseHeadersPolicy': [
      ...from(
        'api',
        within(
          'ResponseHeadersPolicyConfig',
          named('Name'),
          longest('Comment', 128),
          unique('CustomHeadersConfig.Items', 'Header'),
          within(
            'CustomHeadersConfig.Items.* RemoveHeadersConfig.Items.*',
            avoids('Header', READ_ONLY, 'A policy cannot touch this header'),
          ),
          within(
            'CustomHeadersConfig.Items.*',
            avoids(
              'Header',
              /^(?:content-security-policy|strict-transport-security|x-(?:frame-options|content-type-options|xss-protection)|referrer-policy|access-control-(?:allow-(?:origin|methods|headers|credentials)|expose-headers|max-age))$/i,
              'This header is set under SecurityHeadersConfig or CorsConfig',
            ),
          ),
          within(
            'CorsConfig',

            about(
              'AccessControlAllowHeaders',
              (it, on) => it.isOn('AccessControlAllowCredentials') && lists(it, `${on}.Items`, /^\*$/),
              'With credentials, it cannot be a star',
            ),
          ),
          within('ServerTimingHeadersConfig', needs('SamplingRate', 'Enabled=true')),
          within(
            'SecurityHeadersConfig',
            warns(longest('ContentSecurityPolicy.ContentSecurityPolicy', 1783)),
            within('XSSProtection', excludes('ReportUri', 'ModeBlock=true')),
          ),
        ),
      ),
    ],
    'AWS::CloudFront::Function': [
      ...from(
        'api',
        named('Name'),

        longest('FunctionCode', 10_240),
        within(
          'FunctionConfig',
          longest('Comment', 128),

          items('KeyValueStoreAssociations', 0, 1),
          excludes('KeyValueStoreAssociations', 'Runtime=cloudfront-js-1.0'),
        ),
      ),
    ],
    'AWS::CloudFront::OriginAccessControl': [...from('reports', longest('OriginAccessControlConfig.Name', 64))],
    'AWS::CloudFront::PublicKey': [
      ...from(
        'reports',
        within(
          'PublicKeyConfig',
          named('Name'),
          begins('EncodedKey', /^\s*-----BEGIN PUBLIC KEY-----/, 'It is a public key in the PEM format'),
        ),
      ),
    ],
    'AWS::CloudFront::KeyGroup': [...from('api', items('KeyGroupConfig.Items', 1, 5))],
  },
};
