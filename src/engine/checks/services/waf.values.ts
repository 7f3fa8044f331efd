// What WAF demands of rules and their statements, beyond their schemas.
import type { Json, JsonObject } from '../../document/tree/plain.ts';
import { blockOf } from '../../query/ranges.ts';
import type { Settings } from '../../query/settings.ts';
import { documentAt, inDocument, isUnsure, listOf, mapOf, mapsIn, spelt } from './documents.ts';
import {
  about,
  atMostOne,
  avoids,
  exactlyOne,
  excludes,
  from,
  inRegion,
  items,
  matches,
  needs,
  range,
  spelling,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { is } from './tests.ts';

type Statement = readonly [kind: string, body: JsonObject, depth: number];

/** The statement, and those inside it at any depth. */
const statementsIn = (statement: Json | undefined, depth = 0): Statement[] =>
  Object.entries(mapOf(statement)).flatMap(([kind, value]): Statement[] => {
    const body = mapOf(value);
    const inner = ['Statements', 'Statement', 'ScopeDownStatement'].flatMap((key) => listOf(body[key]));
    return [
      ...(isUnsure(value) ? [] : [[kind, body, depth] as const]),
      ...inner.flatMap((one) => statementsIn(one, depth + 1)),
    ];
  });

const inStatements = (kinds: RegExp, isFaulty: (body: JsonObject, depth: number) => boolean, says: string): Fact[] =>
  inDocument(
    'Statement',
    (top) => statementsIn(top).some(([kind, body, depth]) => kinds.test(kind) && isFaulty(body, depth)),
    says,
  );

const setIn = (map: Json | undefined): number => Object.values(mapOf(map)).filter((value) => !isUnsure(value)).length;

/** Looking around, backreferences, and possessive or atomic groups. */
const UNSUPPORTED = /\(\?(?:<?[=!]|>)|(?<!\\)\\[1-9]/;

const RULE: Fact[] = [
  ...atMostOne('Action OverrideAction'),
  ...inDocument(
    'Action OverrideAction Statement',
    (choice) => Object.keys(choice).length === 0 || setIn(choice) > 1,
    'It holds exactly one thing',
  ),
  ...inStatements(
    /^(?:And|Or)/,
    ({ Statements }) => Array.isArray(Statements) && Statements.length < 2,
    'And and Or join two or more statements',
  ),
  ...inStatements(
    /^(?:RateBased|ManagedRuleGroup|RuleGroupReference)/,
    (_, depth) => depth > 0,
    'A rate or a group of rules cannot stand inside another statement',
  ),
  ...inStatements(/./, ({ FieldToMatch }) => setIn(FieldToMatch) > 1, 'FieldToMatch names one part of the request'),
  ...inStatements(
    /./,
    ({ TextTransformations }) => {
      const priorities = mapsIn(TextTransformations).flatMap(({ Priority }) =>
        isUnsure(Priority) ? [] : Number(Priority),
      );
      return (
        new Set(priorities).size < priorities.length ||
        (Array.isArray(TextTransformations) && TextTransformations.length === 0)
      );
    },
    'There is at least one text transformation, if only NONE, and each has a Priority of its own',
  ),
  ...inStatements(
    /^ByteMatch/,
    (body) => !('SearchString' in body || 'SearchStringBase64' in body) || spelt(body['SearchString']).length > 200,
    'A ByteMatchStatement has a SearchString of up to 200 bytes',
  ),
  ...inStatements(
    /^RegexMatch/,
    ({ RegexString }) => UNSUPPORTED.test(spelt(RegexString)),
    "WAF's expressions do not look ahead or behind, and have no backreferences",
  ),
  ...inStatements(/^GeoMatch/, ({ CountryCodes }) => listOf(CountryCodes).length > 50, 'It takes up to 50 countries'),
  ...within(
    'Statement.RateBasedStatement',
    needs('ForwardedIPConfig', 'AggregateKeyType=FORWARDED_IP'),
    needs('CustomKeys', 'AggregateKeyType=CUSTOM_KEYS'),
    excludes('CustomKeys', 'AggregateKeyType!=CUSTOM_KEYS'),
    needs('ScopeDownStatement', 'AggregateKeyType=CONSTANT'),
  ),
  ...within(
    'Statement.ManagedRuleGroupStatement',
    matches(
      'Name',
      /^AWSManagedRules\w+(?:RuleSet|List)$/,
      "AWS's groups have names such as AWSManagedRulesCommonRuleSet",
      'VendorName=AWS',
    ),
    atMostOne('ExcludedRules RuleActionOverrides'),
    needs(
      'ManagedRuleGroupConfigs',
      'Name=AWSManagedRulesATPRuleSet|AWSManagedRulesACFPRuleSet|AWSManagedRulesAntiDDoSRuleSet',
    ),
  ),
  ...avoids(
    'VisibilityConfig.MetricName',
    /[^\w#:./-]|^Default_Action$/,
    'It has only letters, digits and _#:./-, and is not Default_Action',
  ),
];

const RESPONSE: Fact[] = [
  {
    on: 'CustomResponseBodyKey',
    when: (it, self) =>
      it.has('CustomResponseBodyKey') &&
      !it.of(self).keys('CustomResponseBodies').includes(it.text('CustomResponseBodyKey')),
    says: 'CustomResponseBodies has no such key.',
  },
  ...within('ResponseHeaders.*', avoids('Name', /^content-type$/i, "The body's ContentType sets this header")),
];

function isNetwork(text: string): boolean {
  const [address, length = 0] = (text.includes('/') && blockOf(text)) || [];
  const bits = address
    ?.toByteArray()
    .map((byte) => byte.toString(2).padStart(8, '0'))
    .join('');
  return length > 0 && bits?.slice(length).includes('1') === false;
}

/** The least that a statement costs. */
const UNITS: Readonly<Record<string, number>> = {
  SqliMatch: 20,
  XssMatch: 40,
  RegexPatternSetReference: 25,
  RegexMatch: 3,
  ByteMatch: 2,
  RateBased: 2,
  GeoMatch: 1,
  IPSetReference: 1,
  SizeConstraint: 1,
};

const leastCapacity = (rule: Settings): number =>
  statementsIn(documentAt(rule, 'Statement')).reduce(
    (sum, [kind]) => sum + (UNITS[kind.replace(/Statement$/, '')] ?? 0),
    0,
  );

/** AWS adds a group now and then, so another name is only doubtful. */
const UNKNOWN_GROUP =
  /^AWSManagedRules(?!(?:Common|AdminProtection|KnownBadInputs|SQLi|Linux|Unix|Windows|PHP|WordPress|BotControl|ATP|ACFP|AntiDDoS)RuleSet$|(?:AmazonIpReputation|AnonymousIp)List$)\w{2,}(?:RuleSet|List)$/;

export const WAF_VALUES: Service = {
  inside: {
    'AWS::WAFv2::WebACL AWS::WAFv2::RuleGroup': [
      ...from(
        'api',
        within('Rules.*', RULE),
        within('Rules.*.Action.Block.CustomResponse DefaultAction.Block.CustomResponse', RESPONSE),
        avoids(
          'VisibilityConfig.MetricName',
          /[^\w#:./-]|^Default_Action$/,
          'It has only letters, digits and _#:./-, and is not Default_Action',
        ),
      ),
      ...from(
        'api',
        within(
          'Rules.*',

          within(
            'RuleLabels.*',
            avoids(
              'Name',
              /(?:^|:)(?:awswaf|aws|waf|rulegroup|webacl|regexpatternset|ipset|managed)(?::|$)/i,
              'No part of a label can be aws, awswaf, waf, managed, rulegroup, webacl, ipset or regexpatternset',
            ),
          ),
        ),
      ),
    ],
    'AWS::WAFv2::WebACL': [
      ...from(
        'api',
        within('DefaultAction', exactlyOne('Allow Block')),
        range('ChallengeConfig.ImmunityTimeProperty.ImmunityTime', 300),
        about(
          'AssociationConfig.RequestBody',
          (it, on) => it.keys(on).some((key) => (key === 'CLOUDFRONT') !== is(it, 'Scope', 'CLOUDFRONT')),
          "Its keys have to fit the web ACL's Scope",
        ),
      ),
      ...from(
        'api',
        within(
          'Rules.*.Statement.ManagedRuleGroupStatement',
          warns(avoids('Name', UNKNOWN_GROUP, "No such group of AWS's is known")),
        ),
      ),
    ],
    'AWS::WAFv2::RuleGroup': [
      ...from(
        'api',
        range('Capacity', 1, 5000),
        about(
          'Capacity',
          (it, on) =>
            it.number(on) > 0 &&
            it.number(on) < it.known('Rules', (rule) => leastCapacity(rule)).reduce((sum, units) => sum + units, 0),
          'The rules need more units than this',
        ),
        unique('Rules', 'Priority Name'),
        within('Rules.*', needs('Action')),
      ),
    ],
    'AWS::WAFv2::IPSet': [
      ...from(
        'api',
        about(
          'Addresses.*',
          (it) => !isNetwork(it.text('')),
          'It is a block such as 192.0.2.0/24 or 192.0.2.7/32, which starts at its first address and is not /0',
        ),
        avoids('Addresses.*', /:/, 'It cannot be IPv6', '/IPAddressVersion=IPV4'),
        avoids('Addresses.*', /^\d+\./, 'It cannot be IPv4', '/IPAddressVersion=IPV6'),
      ),
    ],
    'AWS::WAFv2::RegexPatternSet': [
      ...from(
        'api',
        items('RegularExpressionList', 0, 10),
        avoids(
          'RegularExpressionList.*',
          UNSUPPORTED,
          "WAF's expressions do not look ahead or behind, and have no backreferences",
        ),
      ),
    ],
    'AWS::WAFv2::LoggingConfiguration': [
      ...from(
        'api',
        items('LogDestinationConfigs', 1, 1),
        avoids(
          'LogDestinationConfigs.*',
          /^arn:[^:]*:(?:logs:.*:log-group:|s3:::|firehose:.*:deliverystream\/)(?!a)/,
          'The name of the destination has to start with aws-waf-logs-',
        ),
        within('LoggingFilter.Filters.*.Conditions.*', exactlyOne('ActionCondition LabelNameCondition')),
      ),
    ],
    'AWS::WAFv2::WebACLAssociation': [
      ...from(
        'reports',
        inRegion('WebACLArn ResourceArn'),
        about(
          'ResourceArn',
          (it, on) =>
            /^AWS::(?:CloudFront::Distribution|ApiGateway(?:V2)?::\w+)$/.test(it.target(on)?.type ?? '') ||
            /^arn:[^:]*:(?:cloudfront:|execute-api:|apigateway:.*::\/apis\/)/.test(spelling(it, on)),
          "A distribution names its web ACL itself, an HTTP API takes none, and a REST API's stage is arn:aws:apigateway:REGION::/restapis/ID/stages/NAME",
        ),
      ),
    ],
  },
};
