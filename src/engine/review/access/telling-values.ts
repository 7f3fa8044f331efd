// Values that bear on access, under a name that does not: in a script, a variable or a harmless property. Model-labelled.
import { remembered } from '../../base/remembered.ts';
import { child } from '../../document/tree/tree.ts';
import type { Stack } from '../../pipeline/stack.ts';
import { upFrom } from '../../query/site.ts';
import { surveyOf } from '../../query/survey.ts';
import { arnOf, isOfAccount, resourceNamedBy, valuesAt, type Value } from '../../query/value.ts';
import { wordsOf } from '../../resource-types/words.ts';
import { phrases, type Bearing } from './bearing.ts';
import { OFF, ON } from './openness.ts';

export interface Telling {
  readonly value: Value;
  readonly bearing: Bearing;
  /** The part of the value that matters, where the rest may change freely. */
  readonly identity?: string;
  /** It has been judged already, and is kept only as what another value may take the place of. */
  readonly isRead?: boolean;
}

const accountIn = (text: string): string | undefined => /^\d{12}$/.exec(arnOf(text)?.account ?? '')?.[0];

/** A resource can run only with a role of its own account, so such a role tells the account where nobody gave it. */
const accountsOf = remembered((stack: Stack): Set<string | undefined> => {
  if (stack.inputs.account) return new Set([stack.inputs.account]);
  const roles = [...surveyOf(stack).resources.values()].flatMap(({ site }) =>
    ['Role', 'RoleArn', 'ExecutionRoleArn', 'TaskRoleArn', 'ServiceRole'].flatMap((key) =>
      valuesAt(site, 'Properties', key),
    ),
  );
  return new Set(roles.map(({ text }) => accountIn(text)));
});

/** It is made by the template, or lies in the account that it is deployed to. */
export function isOwn({ text, holes, site }: Value): boolean {
  const { stack } = site.scope;
  const [written, { account }] = [accountIn(text), stack.inputs];
  if (written) return accountsOf(stack).has(written);
  return holes.some(isOfAccount) || (account !== '' && text.includes(account));
}

const anyOf = (list: string): RegExp => new RegExp(list.trim().split(/,\s+/).join('|'), 'i');

/** Logins, keys, listening shells, code from the network, data that is sent away, and checks that are switched off. */
const OPENS = anyOf(String.raw`authorized_keys, ssh-(?:rsa|ed25519|import-id), ssh_pwauth, \b(?:chpasswd|visudo)\b,
  \b(?:useradd|adduser)\s(?!.*(?:nologin|/bin/false))(?!.*(?<!\S)(?:-r|--system)\b), \busermod\s.*(?:wheel|sudo|root|admin|\s-p), (?:^|[\s;|]|>\s*/etc/)passwd\b,
  sudoers, NOPASSWD, ^(?:- )?(?:users|sudo):, aws s3 (?:cp|sync|mv)\s.*\ss3://[a-z\d.-]+(?:/\S*)?$, net (?:user|localgroup), (?:New|Add)-Local(?:User|Group), Enable-PSRemoting, fDenyTSConnections,
  (?:PasswordAuthentication|PermitRootLogin|PermitEmptyPasswords|GatewayPorts)\W+yes, \b(?:nc|ncat|netcat|socat|telnetd|ngrok|cloudflared|tailscale)\s,
  /dev/tcp/(?!localhost|127\.), \bssh\s.*-\w*R\b, http\.server, (?:curl|wget|iwr)\s.*\|\s*(?:sudo\s+(?:-\w+\s+)?)?(?:\w*sh|python\d?|iex)\b, \biex\b, base64 (?:-d|--decode).*\|,
  \|\s*curl\s, curl\s.*(?:-d|--data\S*|-F|-T|--upload-file)\s+\S*[@$/], security-credentials, chmod\s+(?:-\w+\s+)?(?:0?[67][67][67]|[ao]\+r?w|u?\+s|4\d{3})\b,
  setenforce 0, SELINUX=(?:disabled|permissive), (?:stop|disable|mask)\s.*(?:firewalld|ufw|iptables|auditd|apparmor), ufw (?:disable|allow),
  iptables\s.*(?:-F|ACCEPT), --add-(?:port|service), advfirewall, NetFirewall, 0\.0\.0\.0/0, tcp://0\.0\.0\.0, docker\.sock, --privileged, protected-mode\W+no,
  --(?:no-?auth|insecure|skip-grant|allow-(?:root|anonymous|unauth)|inspect), (?:disable|skip|no)[-_]?auth, auth\w*[= ](?:none|false|off|trust), token=(?:''|""|$),
  public-read, aws (?:iam|sso-admin) (?:create|attach|put|add|update), authorize-security-group, add-permission, put-\w+-(?:policy|acl), modify-\S*-attribute,
  \bgrant\s.+\sto\s, (?:create|alter) (?:user|role)\s, clusterrolebinding, states:::(?:http:invoke|aws-sdk:(?:iam|sts|sso|organizations))`);

/** These harden a host, so taking one out may open it. */
const GUARDS = anyOf(
  String.raw`iptables, nftables, \bufw\b, firewall, sshd_config, setenforce, fail2ban, requirepass, --(?:auth|tls|ssl)`,
);

export const isTellingKey = (key: string): boolean => key === 'users' || OPENS.test(key) || GUARDS.test(key);

/** User data may be written in Base64 already. */
const decoded = (text: string): string =>
  text.length >= 24 && text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text) ? atob(text) : text;

/** A line longer than this is data, and is read in pieces so that no pattern takes long over it. */
const LINES = /.{1,500}/g;

export function linesOfScript(value: Value): Telling[] {
  return (decoded(value.text).match(LINES) ?? []).flatMap((line): Telling[] => {
    const text = line.trim();
    const bearing = text.startsWith('#') ? undefined : OPENS.test(text) ? 'opening' : GUARDS.test(text) && 'other';
    return bearing ? [{ value: { ...value, text }, bearing }] : [];
  });
}

const CHECK = phrases(
  `auth(?:n|z|entication|orization)?, mfa, csrf, login, security, (?:ssl|tls|cert\\w*|signature|jwt|token) (?:verif|validat|check)\\w*,
  (?:verify|validate|require|force) (?:ssl|tls|https|cert\\w*|signatures?|jwt|token|api key), reject unauthorized, ssl ?mode, pgsslmode`,
);
const DOOR = phrases(
  `anonymous, unauthenticated, insecure, allow (?:all|any|public|empty password|guests?), public (?:access|sign ?up|registration), cors, origins?,
  allowed (?:ips?|hosts|cidrs?), (?:allow|white) ?list`,
);
const UNDOING = phrases('disabled?, skip, bypass, no, ignore');
const ASIDE = phrases('logs?, logging, cache, metrics?, trac(?:e|ing), debug, banner, retry');

/** A variable means what the code makes of it, so it counts only where its name and value leave no doubt. */
export function variableOpens(key: string, { text }: Value): boolean {
  const words = wordsOf(key);
  const [isOn, isOff] = [ON.test(text) || text === '1', OFF.test(text) || /^(?:0|none|trust)$/i.test(text)];
  if (ASIDE.test(words)) return false;
  if (DOOR.test(words)) return !UNDOING.test(words) && (isOn || /^\*$|\/0$/.test(text));
  return CHECK.test(words) && (UNDOING.test(words) ? isOn : isOff);
}

/** The publishers of the layers that AWS documents: Powertools, Insights, AppConfig, secrets, pandas, OpenTelemetry and the web adapter. */
const AWS_LAYERS =
  /^(?:017000801446|094274105915|580247275435|027255383542|177933569100|336392948345|901920570463|753240598075)$/;
const OFFICIAL_IMAGES = /^(?:|library|amazon|aws|public\.ecr\.aws)$/;

/** The account, bucket or registry that code comes from. Which file or tag is taken there does not count. */
export function originOfCode(key: string, value: Value): Telling[] {
  const { text } = value;
  if (key === 'Layers') {
    const identity = accountIn(text);
    return identity && !isOwn(value) && !AWS_LAYERS.test(identity) ? [{ value, bearing: 'elsewhere', identity }] : [];
  }
  const registry = key.startsWith('Image') ? text.replace(/^docker\.io\//, '').replace(/\/.*|^[^/]*$/, '') : undefined;
  const identity = /bucket/i.test(key) ? text : (/^s3:\/\/([^/]+)/.exec(text)?.[1] ?? registry);
  if (identity === undefined) return [];
  return [{ value, bearing: 'settled', identity, isRead: isOwn(value) || OFFICIAL_IMAGES.test(identity) }];
}

const RANGE = /^(?:\d+\.\d+\.\d+\.\d+|[\da-f]*:[\da-f:]+)\/\d+$/i;
const PLAIN_RECORD = /^(?:A|AAAA|CNAME|TXT|SRV|PTR|SPF)$/;

/** Other records hand over a zone or its mail, as does a sender policy that takes everyone. */
function ofRecord({ site, text }: Value): Bearing | undefined {
  const record = [...upFrom(site)].find(({ node }) => child(node, 'Type'));
  const types = record ? valuesAt(record, 'Type').map((type) => type.text) : [];
  if (types.join() === 'CAA') return 'allowed';
  return types.every((type) => PLAIN_RECORD.test(type)) && !/[+?]all\b|\bp=none/.test(text) ? undefined : 'opening';
}

/** By the words of a key. The first that fits decides. */
const BY_KEY: readonly (readonly [RegExp, (value: Value) => Bearing | undefined])[] = [
  [/^resource records$/, ofRecord],
  // The routes of a subnet that the template makes are compared as grants.
  [
    /subnets?(?: ids?)?$|^vpc zone identifier$/,
    (value) => (resourceNamedBy(value) || /private|isolated/i.test(value.text) ? undefined : 'allowed'),
  ],
  // A group of the template is judged by its own settings, until it is given up.
  [
    /(?:parameter|option) group name$/,
    (value) => (/^default[.:]/.test(value.text) ? undefined : resourceNamedBy(value) ? 'limit' : 'other'),
  ],
  // Without it in the key of a cache, one caller gets another's answer.
  [/^headers$/, ({ text }) => (/^authorization$/i.test(text) ? 'limit' : undefined)],
  [/^service name$/, ({ text }) => (text.includes('.vpce-svc-') ? 'opening' : undefined)],
  [/^category$/, ({ text }) => (text === 'Approval' ? 'limit' : undefined)],
];

/** For a property that is harmless or unlabelled by its name. Of a resource's own name, any word is harmless. */
export function tellingValue(key: string, value: Value): Telling | undefined {
  const [words, { text }] = [wordsOf(key), value];
  const byKey = BY_KEY.find(([pattern]) => pattern.test(words));
  if (byKey) return { value, bearing: byKey[1](value) ?? 'plain' };
  if (RANGE.test(text)) return { value, bearing: 'range' };
  if (/^(?:public|private|internal|internet-facing)$/i.test(text) && !/name|id$|path|prefix|key/.test(words))
    return { value, bearing: 'other' };
  const host = /url|uri|endpoint|webhook|destination/.test(words) ? /^https?:\/\/[^/]+/i.exec(text)?.[0] : undefined;
  const identity = accountIn(text) ?? host;
  const isElsewhere = identity && !/\.amazonaws\.com$|URLSuffix\}$/.test(identity) && !isOwn(value);
  return isElsewhere ? { value, bearing: 'elsewhere', identity } : undefined;
}
