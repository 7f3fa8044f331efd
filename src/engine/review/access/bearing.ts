// How a property bears on access, told from its name and from what AWS's schema says of it. Model-labelled.
import type { Schema } from '../../resource-types/model.ts';
import { wordsOf } from '../../resource-types/words.ts';

/**
 * - `role`, `group`: the resource acts with that role, or is in that security group.
 * - `limit`: it only restricts, so it may come but not go.
 * - `party`: it names who is let in, so items may go.
 * - `allowed`, `range`: items may go too, but without any it may allow everything.
 * - `recipient`: data is sent there, which counts unless the template makes it.
 * - `denied`: nothing can be said of the direction of a change, here or inside.
 * - `opening`: it lets someone in by being there, so it may go. `elsewhere`: its value names another account or host.
 * - `other`: it bears on access in some other way.
 * - `unlabelled`: it is not known to be harmless, so a change to it counts.
 * - `plain`: it is known to be harmless, though its value or something inside it may not be. `ignored`: those are too.
 * - `pointer`: it is harmless while it names something that the template makes.
 * - `code`: only where it comes from counts. `settled`: it may come or go, but not become another.
 * - `script`, `variables`: what they do is up to code, so only lines and values that plainly open something count.
 */
export type Bearing =
  | 'role'
  | 'group'
  | 'limit'
  | 'party'
  | 'allowed'
  | 'range'
  | 'recipient'
  | 'denied'
  | 'opening'
  | 'elsewhere'
  | 'other'
  | 'unlabelled'
  | 'plain'
  | 'ignored'
  | 'pointer'
  | 'code'
  | 'settled'
  | 'script'
  | 'variables';

/** Its name does not tie it to access. */
export const isNeutral = (bearing: Bearing): boolean =>
  bearing === 'plain' || bearing === 'unlabelled' || bearing === 'pointer';

/** Whole words, from alternatives that are apart by commas. */
export const phrases = (list: string, flags?: string): RegExp =>
  new RegExp(String.raw`\b(?:${list.trim().split(/,\s+/).join('|')})\b`, flags);

/** These look like access and are not. They are taken out of a name before it is read. */
const FALSE_FRIENDS = phrases(
  `(?:alert|alpn|answer|archive|backup|cach(?:e|ing)|delivery|deletion|deployment|dns|draining|export|failure|fairshare|fill|filter|handling|impairment|index|instances|latency|lifecycle|limit|logging|maintenance|metering|metric|notification|out|in|pit|point|propagation|pull|rate|recrawl|redrive|referrer|replace|replay|request|resiliency|restart|retention|retry|reuse|routing|runtime|scaling|scheduling|selection|snapshot|stickiness|termination|threshold|tiering|update|upgrade|wait|weight|change|execution|exception|reasoning) polic(?:y|ies),
  ^policy (?:name|type|description)$, subnets?(?: ids?)?$, ^vpc zone identifier$, (?:parameter|option) group name$, ^http endpoint$,
  maxmemory policy, bucket key enabled, data key reuse, ^ssl (?:certificate (?:id|arn)|support method)$, ^signature version$, transit encryption port,
  access (?:logs?|logging|tiers?|audit|analysis), (?:infrequent|last|archive|alternate) access, access control max age,
  allow (?:\\w+ )?(?:version upgrade|interrupt|audio|dtmf|duplicates|early|multipath|multiple|cookies|quoted),
  allowed (?:\\w+ )?(?:pattern|values|instance|statistics),
  block (?:device|size|duration|storage), (?:dictionary|data) block, root (?:volume|device|ebs|object),
  user (?:activity|data|agent|defined|properties|property|prompt|journey|interaction|experience), visibility (?:timeout|config),
  private (?:dns|ip|metadata), shared (?:memory|drives|folders), share (?:point|decay|distribution|identifier),
  external (?:table|parameters|data), identity columns, user pool (?:name|tier), cidr routing, ^ca certificate identifier$, \\w+ (?:message|subject|banner)$, cognito sync`,
  'g',
);

const COSMETIC = /^(?:Tags|Description|Comment|DisplayName|VisibilityConfig)$/i;

/** Harmless even in what is all about access. */
export const isCosmetic = (key: string): boolean => COSMETIC.test(key);

/** The first that fits decides. */
const NAMES: readonly (readonly [Bearing, RegExp])[] = [
  [
    'ignored',
    phrases(`^(?:\\w+ )*tags$, ^tag specifications$, description$, ^comment$, ^(?:log )?format$, display name$, ^dimensions$,
      ^(?:function code|input|input (?:transformer|template|path)|event pattern|labels|docker labels|template body)$,
      ^(?:dashboard body|definition substitutions|(?:request|response) templates|(?:runtime environment )?secrets)$,
      ^(?:visibility config|service token|storage descriptor|forwarded values|environment files)$, ^health check,
      mapping template$, s object version$, ^(?:dag|requirements|plugins) s path$`),
  ],
  [
    'code',
    phrases(`^(?:code|code content|layers|source bundle|model data url|s location|image(?: uri| identifier)?)$,
      (?:code|definition|template|script) (?:s )?location$`),
  ],
  ['settled', phrases('^master user password$')],
  ['variables', phrases('variables$, variable overrides$, ^env$, ^(?:default |non overridable )arguments$')],
  [
    'script',
    phrases(`^(?:build spec|definition string|(?:start |build )?commands?|entry point|args|on (?:create|start))$, user data(?: override)?$,
 ^container (?:arguments|entrypoint)$, lifecycle config content$`),
  ],
  [
    'role',
    phrases(`roles?(?: (?:arn|name|id|identifier)s?)?(?: list)?$, instance profile(?: arn| name)?$, ^credentials(?: arn)?$,
      authorizer credentials(?: arn)?$`),
  ],
  ['group', phrases(`security groups?(?: (?:id|arn|name)s?)?(?: list)?$, ^group set$`)],
  [
    'limit',
    phrases(`web acl(?: id| arn)?$, ^trusted (?:key groups|signers)$, ^(?:geo )?restrictions?$, permissions? boundary,
      vpc (?:options|config|configuration|settings)$, ^ip group ids$, ^metadata options$, ^client certificate id$, ^(?:user|network) settings arn$, proxy configuration$, ^authenticate \\w+ config$, mutual (?:tls )?authentication$,
      ^authorizer (?:id|configuration)$, ^basic auth config$, origin access (?:identity|control id)$, mtls config$,
      ^guardrail configuration$, ^ip access settings arn$, ^(?:network access control|source ip config)$,
      code signing config arn$, ^(?:session|scope down) polic(?:y|ies)$, ^row level permission, ^posix user$,
      ^security (?:definitions|schemes|configuration)$, ^auth token$, (?:aws)?kms (?:master )?key(?: id| arn| identifier)?$,
      encryption(?: (?:at rest|config|configuration|options|specification|info|settings|key|input|arn))*$, ^sse specification$, ^key (?:id|arn)$,
      ^(?:security headers config|content security policy|strict transport security|content type options|frame options|xss protection)$,
      ^drop$, ^response headers policy id$, ^request validator id$, ^origin custom headers$, ^tls(?: config)?$, ^data protection policy$`),
  ],
  [
    'denied',
    phrases(`deny, denied, disallowed, (?:block|black) ?list(?:ed)?, blocked, not (?:principal|action|resource)s?`),
  ],
  [
    'range',
    phrases(
      `cidr(?:s|ip)?, ip (?:\\w+ )?(?:ranges?|rules|filters?|(?:allow|white) ?list), source (?:ips?|address), ip expression, prefix lists?`,
    ),
  ],
  [
    'allowed',
    phrases(
      `allow(?:ed)?, (?:allow|white) ?list(?:ed)?, audiences?, cors, callback urls, auth flows, permissions, privileges, ^add$, protocols$`,
    ),
  ],
  [
    'party',
    phrases(`principals?, grant(?:s|ees?), members, memberships?, admins, administrators, owners, users, user (?:arns|ids|groups?),
      accounts, account (?:ids|list), (?:organization|org|ou|organizational unit)(?:s| ids| arns), shared with, share (?:accounts|with),
      subscribers? (?:account|identity), login profile, (?:authorized|ssh public) keys?, readers, writers, collaborators, publishers, launch permission`),
  ],
  ['opening', phrases('^website configuration$, ^host path$, ^(?:address )?allocation ids?$, ^elastic ip$')],
  [
    'recipient',
    phrases(`destination (?:\\w+ )*(?:arn|bucket|bucket name|uri)$, ^bucket arn$, output (?:location|path|uri)$`),
  ],
  [
    'other',
    phrases(`(?:un)?auth(?:n|enticat\\w+|oriz\\w+)?, oauth, oidc, open id, saml, sso, idp, idc, ldap, kerberos, jwt, jwks, mfa, sasl, scram, mtls,
      cognito, federat\\w+, identity, identities, issuers?, claims?, logins?, sign (?:in|up), passwords?, credentials?, iam, rbac, abac, roles?,
      public(?:ly)?, private, internet, anonymous, guests?, permission, permit, grant, share[ds]?, sharing, sharable, member, admin\\w*,
      owner(?:ship)?, user(?: ?name)?, account, (?:organization|org) (?:id|arn), access(?:ible|or)?, acls?, restrict\\w*, trust\\w*,
      firewall, waf, polic(?:y|ies), privileged?, root, security, ssh, key (?:pair|group)s?, ^(?:ec )?key name$, api keys?, exposed?,
      ingress, inbound, external, visibility, isolation, execute (?:command|api), http (?:tokens|put response hop limit),
      (?:network|pid|ipc) mode, scheme$, nfs exports, ^clients$, egress filter, filter groups, endpoint type, acceptance, approvals?, bypass, squash, posix, ^[ug]id$, sudo, ^statement$,
      http endpoint$, data api, source dest check, certificate authority, ca certificates?, entitlements?, scopes, privacy, run as, peer vpc, carrier ip, elastic ips?,
      auto subscribe, session duration, pull request preview, client (?:secret|certificates?), lake formation, egress type, active directory,
      tls, ssl, https, (?:in)?secure, (?:un)?encrypt\\w*, sse, ciphers?, signing, signature, dnssec, dkim, mutability, read only, desync, drop invalid, xff,
 minimum protocol, metadata service, organization(?:al)? units?, replicate to, enforce\\w*, fips, jmx\\w*, open monitoring, data trace`),
  ],
];

/** For a name that tells nothing. Only the first sentence is about the property itself. */
const DESCRIPTIONS: readonly (readonly [Bearing, RegExp])[] = [
  ['role', /^(?:the|an?) (?:amazon resource name \(arn\)|arn|name) (?:of|for) (?:the|an?) (?:[\w()-]+ ){0,6}role\b/i],
  ['group', /^(?:the|an?|one or more) (?:(?:list|array|ids?) of (?:the )?)?(?:[\w-]+ ){0,2}security groups?\b/i],
  ['range', /\bCIDR\b/],
  [
    'other',
    phrases(
      `(?:IAM|resource|access|resource-based) polic(?:y|ies), policy document, publicly, public (?:access|internet|IP), internet-facing,
      (?:can|may|allowed to|permitted to|authorized to) (?:access|connect|sign in|log in|assume), (?:grants?|restricts?|allows?|controls?|denies) access,
      authenticat(?:e|ion), authoriz(?:e|ation)`,
      'i',
    ),
  ],
];

const OPEN_OR_CLOSED = /public|private|internet|^internal$|^OPEN$|vpc.?only/i;

function bearingInSchema({ refersTo = [], description = '', enum: choices, type }: Schema): Bearing | undefined {
  if (refersTo.length === 1 && /^AWS::IAM::(?:Role|InstanceProfile)$/.test(refersTo.join())) return 'role';
  if (refersTo.join() === 'AWS::EC2::SecurityGroup') return 'group';
  if (choices?.some((choice) => OPEN_OR_CLOSED.test(String(choice)))) return 'other';
  const [sentence = ''] = type === 'object' ? [] : description.split(/\.\s|\n/, 1);
  return DESCRIPTIONS.find(([, pattern]) => pattern.test(sentence))?.[0];
}

const AS_WRITTEN = new Set<Bearing>(['ignored', 'code', 'variables', 'script']);

/** Nothing where neither the name nor the schema says anything. `schema` is that of an item, if it is a list. */
export function bearingOf(key: string, schema: Schema | undefined): Bearing | undefined {
  const written = wordsOf(key);
  // Unlike a build's, which has settings of its own, this is a list or a map of variables.
  if (written.endsWith('environment') && (!schema?.properties || schema.properties['Value'])) return 'variables';
  const words = written.replaceAll(FALSE_FRIENDS, '_');
  const [byName] = NAMES.find(([bearing, pattern]) => pattern.test(AS_WRITTEN.has(bearing) ? written : words)) ?? [];
  if (!byName && words !== written) return 'plain';
  const bySchema = byName && byName !== 'other' ? undefined : schema && bearingInSchema(schema);
  const bearing = bySchema ?? byName;
  // `Role: READER` and `UseServiceRole: true` name no role.
  const isChoice = schema?.enum ?? schema?.type === 'boolean';
  return isChoice && (bearing === 'role' || bearing === 'group' || bearing === 'limit') ? 'other' : bearing;
}
