import type { Settings } from '../../query/settings.ts';
import { stagesNamed } from './api-gateway.ts';
import { isAwayFromCloudFront } from './cloudfront.ts';
import type { Service } from './model.ts';
import { is, repeated, requires } from './tests.ts';

const ACL = 'AWS::WAFv2::WebACL';
const isGroup = (rule: Settings): boolean =>
  rule.has('Statement.ManagedRuleGroupStatement') || rule.has('Statement.RuleGroupReferenceStatement');

export const WAF: Service = {
  order: {
    'AWS::WAFv2::WebACLAssociation': [
      {
        on: 'ResourceArn',
        needs(it, self) {
          const [, api, stage] = /\/restapis\/([^/]+)\/stages\/(.+)$/.exec(it.value('ResourceArn')?.text ?? '') ?? [];
          return stagesNamed(self, api, stage);
        },
        says: 'The stage is named as text, and has to exist.',
        source: 'reports',
      },
    ],
  },
  agreement: {
    'AWS::WAFv2::WebACLAssociation': [
      {
        on: 'WebACLArn',
        when: (it) =>
          is(it.follow('WebACLArn', ACL), 'Scope', 'CLOUDFRONT') &&
          !it.value('ResourceArn')?.text.includes(':amplify:') &&
          it.target('ResourceArn')?.type !== 'AWS::Amplify::App',
        says: 'An association needs a web ACL of the Scope REGIONAL.',
        source: 'api',
      },
      {
        on: 'ResourceArn',
        when: (it) =>
          is(it.follow('ResourceArn', 'AWS::ElasticLoadBalancingV2::LoadBalancer'), 'Type', 'network', 'gateway'),
        says: 'WAF protects only an application balancer.',
        source: 'api',
      },
    ],
    [ACL]: [
      {
        each: 'Rules.*.Statement.* Rules.*.Statement.*.Statement.* Rules.*.Statement.*.Statements.*.*',
        on: 'Arn',
        when(it, self) {
          const set = it.target('Arn');
          return set?.type.startsWith('AWS::WAFv2::') && it.of(set).text('Scope') !== it.of(self).text('Scope');
        },
        says: 'A set needs the Scope of its web ACL.',
        source: 'reports',
      },
    ],
    'AWS::WAFv2::LoggingConfiguration': [
      {
        each: 'LogDestinationConfigs.*',
        on: '',
        when(it) {
          const target = it.target();
          const name =
            target &&
            ['LogGroupName', 'BucketName', 'DeliveryStreamName']
              .map((key) => it.of(target).value(key)?.text)
              .find(Boolean);
          return !!target && !/^(?:aws-waf-logs-|\$\{)/.test(name ?? '');
        },
        says: 'The name of the destination has to start with aws-waf-logs-.',
        source: 'api',
      },
    ],
  },
  inside: {
    [`${ACL} AWS::WAFv2::IPSet AWS::WAFv2::RuleGroup AWS::WAFv2::RegexPatternSet`]: [
      {
        on: 'Scope',
        when: (it, _, region) => is(it, 'Scope', 'CLOUDFRONT') && isAwayFromCloudFront(region),
        says: 'The Scope CLOUDFRONT exists only in us-east-1.',
        source: 'api',
      },
    ],
    [ACL]: [
      {
        on: 'Rules',
        when: (it) => repeated(it, 'Rules', 'Priority') ?? repeated(it, 'Rules', 'Name'),
        says: 'Each rule needs a priority and a name of its own.',
        source: 'api',
      },
      ...requires(
        'OverrideAction',
        isGroup,
        'A rule that names a group takes OverrideAction in place of Action.',
        'api',
        'Rules.*',
      ),
      ...requires(
        'Action',
        (it) => !isGroup(it),
        'A rule that names no group takes Action in place of OverrideAction.',
        'api',
        'Rules.*',
      ),
    ],
  },
};
