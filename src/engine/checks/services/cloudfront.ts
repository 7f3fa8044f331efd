import type { Settings } from '../../query/settings.ts';
import { CERTIFICATE, missesName } from './acm.ts';
import { about, from, within } from './forms.ts';
import { madeWith } from './links.ts';
import type { Service } from './model.ts';
import { assumedBy } from './roles.ts';
import { demands, doubtful, forbids, is, isOtherThan, repeated, requires, some, texts } from './tests.ts';

const CONFIG = 'DistributionConfig';
const BEHAVIOURS = `${CONFIG}.DefaultCacheBehavior ${CONFIG}.CacheBehaviors.*`;
const METHODS = ['GET HEAD', 'GET HEAD OPTIONS', 'DELETE GET HEAD OPTIONS PATCH POST PUT'];
const methodsAt = (it: Settings, path: string): string => texts(it, path).toSorted().join(' ');
const ofBehaviours = (key: string): string =>
  BEHAVIOURS.split(' ')
    .map((route) => `${route}.${key}`)
    .join(' ');
const hasOwnCertificate = (it: Settings): boolean => it.has('AcmCertificateArn') || it.has('IamCertificateId');

const livesFall = (it: Settings): boolean =>
  it.number('MinTTL') > it.number('DefaultTTL') || it.number('DefaultTTL') > it.number('MaxTTL');

const CACHE_KEY = 'ParametersInCacheKeyAndForwardedToOrigin';
const isKeyed = (key: Settings): boolean =>
  ['Gzip', 'Brotli'].some((kind) => key.isOn(`EnableAcceptEncoding${kind}`)) ||
  ['Header', 'Cookie', 'QueryString'].some((part) => isOtherThan(key, `${part}sConfig.${part}Behavior`, 'none'));

export const isAwayFromCloudFront = (region = ''): boolean => !/^(?:$|us-east-1$|cn-)/.test(region);

const edgeFunction = (it: Settings): Settings =>
  it.follow('LambdaFunctionARN', 'AWS::Lambda::Version').follow('FunctionName', 'AWS::Lambda::Function');

export const CLOUDFRONT: Service = {
  agreement: {
    'AWS::CloudFront::Distribution': [
      {
        each: `${CONFIG}.ViewerCertificate.AcmCertificateArn ${ofBehaviours('LambdaFunctionAssociations.*.LambdaFunctionARN')}`,
        on: '',
        when: (it, self, region) =>
          isAwayFromCloudFront(region) && madeWith(self, it, '', CERTIFICATE, 'AWS::Lambda::Version') !== undefined,
        says: 'CloudFront takes certificates and functions only from us-east-1, and this one is made in the region of the stack.',
        source: 'reports',
      },

      {
        each: `${CONFIG}.Aliases.*`,
        on: '',
        when: (it, self) =>
          missesName(it.of(self).follow(`${CONFIG}.ViewerCertificate.AcmCertificateArn`, CERTIFICATE), it.text('')),
        says: 'The certificate does not cover this name.',
        source: 'reports',
      },
      {
        each: CONFIG,
        on: 'WebACLId',
        when: (it) => is(it.follow('WebACLId', 'AWS::WAFv2::WebACL'), 'Scope', 'REGIONAL'),
        says: 'A distribution needs a web ACL of the Scope CLOUDFRONT.',
        source: 'reports',
      },
      {
        each: ofBehaviours('LambdaFunctionAssociations.*'),
        on: 'LambdaFunctionARN',
        when: (it) =>
          ['AWS::Lambda::Function', 'AWS::Lambda::Alias'].includes(it.target('LambdaFunctionARN')?.type ?? ''),
        says: 'It takes a published version of a function.',
        source: 'reports',
      },
      {
        each: ofBehaviours('LambdaFunctionAssociations.*'),
        on: 'LambdaFunctionARN',
        when: (it) =>
          edgeFunction(it).keys('Environment.Variables').length > 0 ||
          edgeFunction(it).has('VpcConfig') ||
          edgeFunction(it).has('Code.ImageUri') ||
          texts(edgeFunction(it), 'Architectures').includes('arm64') ||
          edgeFunction(it).number('Timeout') > 30,
        says: 'A function at the edge has no variables, no VPC, no image and no arm64, and runs for 30 seconds at most.',
        source: 'reports',
      },
      {
        ...assumedBy('LambdaFunctionARN', 'edgelambda'),
        each: ofBehaviours('LambdaFunctionAssociations.*'),
        when: (it, self) => assumedBy('Role', 'edgelambda').when(edgeFunction(it), self),
      },
      {
        each: `${CONFIG}.Logging`,
        on: 'Bucket',
        when: (it) =>
          it.value('Bucket')?.text.endsWith('DomainName}') &&
          texts(it.follow('Bucket', 'AWS::S3::Bucket'), 'OwnershipControls.Rules', 'ObjectOwnership').every(
            (owner) => owner === 'BucketOwnerEnforced',
          ),
        says: 'CloudFront logs only to a bucket with ACLs, which needs the ObjectOwnership BucketOwnerPreferred or ObjectWriter.',
        source: 'reports',
      },
      ...from(
        'reports',
        within(
          BEHAVIOURS,
          within(
            'FunctionAssociations.*',
            about(
              'FunctionARN',
              (it, on) => !it.follow(on, 'AWS::CloudFront::Function').isOn('AutoPublish'),
              'The function has to be published. Set its AutoPublish',
            ),
          ),
          within(
            'LambdaFunctionAssociations.*',
            about(
              'LambdaFunctionARN',
              (it) => edgeFunction(it).number('MemorySize') > 128,
              'A function has at most 128 MB',
              'EventType=viewer-*',
            ),
            about(
              'LambdaFunctionARN',
              (it) =>
                ['Layers', 'DeadLetterConfig.TargetArn'].some((key) => edgeFunction(it).has(key)) ||
                edgeFunction(it).number('EphemeralStorage.Size') > 512 ||
                /^(?!nodejs|python)./.test(edgeFunction(it).text('Runtime')),
              'A function at the edge runs Node.js or Python, without layers, dead letters or more storage',
            ),
          ),
        ),
        within(
          `${CONFIG}.Origins.*`,
          about(
            'OriginAccessControlId',
            (it, on) => {
              const type = it
                .follow(on, 'AWS::CloudFront::OriginAccessControl')
                .text('OriginAccessControlConfig.OriginAccessControlOriginType');
              const domain = it.value('DomainName')?.text ?? '';
              return type === 's3'
                ? /\.s3-website|FunctionUrl|\.lambda-url\.|\.execute-api\.|\.DNSName\}/.test(domain)
                : it.has('S3OriginConfig');
            },
            'The type of the access control has to fit the origin',
          ),
        ),
      ),
      ...from(
        'reports',
        within(
          `${CONFIG}.Origins.*`,
          about(
            'DomainName',
            (it, on) =>
              /^AWS::(?:S3::Bucket|ElasticLoadBalancingV2::LoadBalancer|ApiGateway\w*::\w*Api|EC2::\w+)$/.test(
                it.target(on)?.type ?? '',
              ) &&
              !/(?:Name|URL)\}$/.test(
                it
                  .value(on)
                  ?.text.slice(it.target(on)?.id.length ?? 0)
                  .replace(/^[^.]*/, '') ?? '',
              ),
            "It takes a domain, such as a bucket's RegionalDomainName or a balancer's DNSName",
          ),
        ),
        within(BEHAVIOURS, {
          on: 'ForwardedValues.Headers',
          when: (it, self) =>
            some(it, 'ForwardedValues.Headers', (one) => is(one, '', '*')) &&
            some(
              it.of(self),
              `${CONFIG}.Origins`,
              (one) => one.has('S3OriginConfig') && one.value('Id')?.text === it.value('TargetOriginId')?.text,
            ),
          says: 'A bucket cannot be sent all headers.',
        }),
      ),
    ],
  },
  inside: {
    'AWS::CloudFront::Distribution': [
      demands(
        'AcmCertificateArn',
        (arn) => /^(?:arn:[^:]+:acm:(?:us-east-1|cn-)|$)/.test(arn),
        'CloudFront takes the ARN of a certificate in us-east-1.',
        `${CONFIG}.ViewerCertificate`,
      ),

      ...requires(
        'CachePolicyId',
        (it) => !it.has('ForwardedValues'),
        'A cache behaviour needs a cache policy, or ForwardedValues.',
        'reports',
        BEHAVIOURS,
      ),
      ...doubtful(
        forbids(
          'ForwardedValues',
          (it) => it.has('CachePolicyId'),
          'It cannot stand beside a cache policy.',
          'reports',
          BEHAVIOURS,
        ),
      ),
      ...forbids(
        'OriginRequestPolicyId',
        (it) => !it.has('CachePolicyId') && it.has('ForwardedValues'),
        'It needs a cache policy.',
        'reports',
        BEHAVIOURS,
      ),
      {
        each: BEHAVIOURS,
        on: 'AllowedMethods',
        when: (it) => !['', ...METHODS].includes(methodsAt(it, 'AllowedMethods')),
        says: 'It is GET and HEAD, those and OPTIONS, or all seven methods.',
        source: 'api',
      },
      {
        each: BEHAVIOURS,
        on: 'CachedMethods',
        when: (it) => !['', ...METHODS.slice(0, 2)].includes(methodsAt(it, 'CachedMethods')),
        says: 'It is GET and HEAD, or those and OPTIONS.',
        source: 'api',
      },
      {
        each: `${CONFIG}.CacheBehaviors.*`,
        on: 'TargetOriginId',
        when: (it, self) =>
          ![...it.of(self).items(`${CONFIG}.Origins`), ...it.of(self).items(`${CONFIG}.OriginGroups.Items`)].some(
            (one) => one.text('Id') === it.text('TargetOriginId'),
          ),
        says: 'No origin has this id.',
        source: 'api',
      },
      {
        each: BEHAVIOURS,
        on: 'MinTTL',
        when: (it) => !it.has('CachePolicyId') && livesFall(it),
        says: 'MinTTL, DefaultTTL and MaxTTL have to rise in this order.',
        source: 'reports',
      },
      {
        each: CONFIG,
        on: 'Origins',
        when: (it) => repeated(it, 'Origins', 'Id'),
        says: 'Each origin needs an id of its own.',
        source: 'api',
      },
      {
        each: CONFIG,
        on: 'CacheBehaviors',
        when: (it) => repeated(it, 'CacheBehaviors', 'PathPattern'),
        says: 'Each behaviour needs a pattern of its own.',
        source: 'reports',
      },
      ...forbids(
        'Aliases',
        (it) => !hasOwnCertificate(it.at('ViewerCertificate')),
        'Names of your own need a certificate of your own.',
        'reports',
        CONFIG,
      ),
      {
        each: `${CONFIG}.Origins.*`,
        on: 'DomainName',
        when: (it) =>
          /^https?:\/\/|\.(?:WebsiteURL|FunctionUrl)\}$/.test(it.value('DomainName')?.text ?? '') &&
          !it.value('DomainName')?.text.includes('Select'),
        says: 'It takes a domain, and not a URL.',
        source: 'reports',
      },
      {
        each: `${CONFIG}.Origins.*`,
        on: 'S3OriginConfig',
        when: (it) =>
          it.has('S3OriginConfig') &&
          /\.(?:s3-website|execute-api|elb)[.-]|\.DNSName\}$/.test(it.value('DomainName')?.text ?? ''),
        says: "It is for a bucket's own domain. Anything else takes a CustomOriginConfig.",
        source: 'reports',
      },
      {
        each: `${CONFIG}.Origins.*`,
        on: 'OriginPath',
        when: (it) => /^[^/]|\/$/.test(it.text('OriginPath')),
        says: 'It starts with a slash, and does not end in one.',
        source: 'reports',
      },
      ...forbids(
        'OriginAccessControlId',
        (it) => it.has('S3OriginConfig.OriginAccessIdentity'),
        'An origin takes an access control or an access identity, but not both.',
        'reports',
        `${CONFIG}.Origins.*`,
      ),
      {
        each: `${CONFIG}.CustomErrorResponses.*`,
        on: 'ResponseCode',
        when: (it) => it.has('ResponsePagePath') && !it.has('ResponseCode'),
        says: 'A page needs a ResponseCode.',
        source: 'api',
      },
      {
        each: `${CONFIG}.CustomErrorResponses.*`,
        on: 'ResponsePagePath',
        when: (it) => /^[^/]/.test(it.text('ResponsePagePath')),
        says: 'A path starts with a slash.',
        source: 'reports',
      },
    ],
    'AWS::CloudFront::CachePolicy': [
      {
        each: 'CachePolicyConfig',
        on: 'MinTTL',
        when: livesFall,
        says: 'MinTTL, DefaultTTL and MaxTTL have to rise in this order.',
        source: 'reports',
      },
      {
        each: 'CachePolicyConfig',
        on: CACHE_KEY,
        when: (it) => it.number('MaxTTL') === 0 && isKeyed(it.at(CACHE_KEY)),
        says: 'A policy that caches nothing takes no headers, cookies, query strings or compression.',
        source: 'reports',
      },
    ],
  },
};
