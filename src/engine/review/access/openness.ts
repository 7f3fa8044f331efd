// How open a setting is, where its name and its value tell. Model-labelled.
import { wordsOf } from '../../resource-types/words.ts';
import { phrases } from './bearing.ts';

/** From 0, which no other value is more closed than, to 1. What is not known spans the whole scale. */
export type Openness = readonly [least: number, most: number];

export const ANY: Openness = [0, 1];
const CLOSED: Openness = [0, 0];
const OPEN: Openness = [1, 1];

/** What AWS assumes where nothing is written is at least this open, so a sound value may be written out. */
export const UNSET = 0.1;
const SOUND: Openness = [UNSET, UNSET];
/** Nothing is weaker, yet it is usual enough in something new. */
const WEAK: Openness = [0.9, 0.9];

export const ON = /^(?:true|enabled?|on|yes|active|required|always|enforced)$/i;
export const OFF = /^(?:false|disabled?|off|no|inactive|never)$/i;

/** These say nothing without the name of what they are in. */
const BARE = /^(?:enabled?|status|state|value|types?|mode|active)$/;
const NEGATING = phrases(
  'disabled?, no, deny, block, restrict(?:ed)?, ignore, prevent, bypass, skip, fail open, insecure',
);
const CLOSING = phrases(
  'only, required?, enforced?, mfa, private, isolation, advanced security, basic auth, http tokens, boundary, waf, firewall, signing, revocation, manage master, read ?only',
);
const OPENING = phrases(
  `public(?:ly)?, internet, anonymous, guests?, unauthenticated, allow(?:ed)?, privileged?, exposed?, share[ds]?, sharing, sharable,
  execute (?:command|api), access(?:ible)?, external, admin, ssh, http endpoint, data api, auto accept, assign ip address, introspection, existence errors, data trace`,
);
const PROTECTING = phrases(
  'encrypt(?:ed|ion)?, sse, tls, ssl, https, secure, verif(?:y|ication), validat(?:e|ion), dnssec, key rotation, drop invalid, is logging, audit, trail, scan on push',
);
const GUARDING = phrases('auth\\w*, acceptance, approval, security, check');

/** Whether a switch of this name opens when it is on. */
function opensWhenOn(words: string): boolean | undefined {
  const isNegated = NEGATING.test(words);
  if (CLOSING.test(words)) return isNegated;
  if (OPENING.test(words)) return !isNegated;
  if (PROTECTING.test(words)) return isNegated;
  return isNegated && GUARDING.test(words) ? true : undefined;
}

const CLOSED_VALUE =
  /^(?:private\w*|internal|vpc(?:.?only)?|deny|block|drop|BucketOwnerEnforced|fixed-response|redirect|authenticate-\w+)$/i;
const OPEN_VALUE =
  /^(?:public(?:_ONLY|_READ|InternetOnly)?|internet(?:-facing)?|regional|edge|global|allow|forward|host|(?:sys|net)_admin|\*|all|0\.0\.0\.0\/0|::\/0)$/i;

/** An endpoint is one of these unless it is told otherwise, so writing one out opens nothing. */
export const isUsual = (text: string | undefined): boolean => /^(?:regional|edge|global)$/i.test(text ?? '');

/** The words that say what the last key of a route is about. */
export function subjectOf(route: readonly string[]): string {
  const [last = '', outer = ''] = route.slice(-2).map(wordsOf).reverse();
  return BARE.test(last) ? `${outer} ${last}`.trim() : last;
}

/** Whether the name alone says that one of its values lets people in. */
export const isDoor = (subject: string): boolean =>
  OPENING.test(subject) && !CLOSING.test(subject) && !NEGATING.test(subject);

const IN_TRANSIT = phrases('tls, ssl, https, secure transport, protocols?, security policy, client broker, transit');

/** From the most closed. */
const TRANSPORTS: readonly (readonly [RegExp, Openness])[] = [
  [/^(?:https(?:-only)?|tls|ssl|require|verify-full)$|TLS(?:v|13-|[-_])?1[-_.]3/i, CLOSED],
  [/^redirect-to-https$|(?:TLS(?:v|13-|[-_])?|FS-)1[-_.]2/i, SOUND],
  [
    /^(?:http(?:-only)?|allow-all|match-viewer|none|optional|preferred|SSLv3|TLSv1)$|plaintext|TLS\D{0,2}1[-_.](?:[01]|2016)|Policy-201[56]/i,
    WEAK,
  ],
];

const GRADED: readonly (readonly [RegExp, Openness])[] = [
  [/^(?:(?:aws:|sse.)?kms(?::dsse)?|immutable|strictest|enforce)$/i, CLOSED],
  [/^(?:AES256|sse.s3|defensive)$/i, SOUND],
  [/^(?:mutable|monitor)$/i, WEAK],
];

/** Whether a number moves the way that lets fewer in, or for less long. */
export function isTighter(subject: string, from: number, to: number): boolean {
  if (/^minimum length$|password (?:length|history)|metadata service version/.test(subject)) return to > from;
  return (
    /(?:validity|validity days|session duration|hop limit|^limit|result ttl in seconds)$/.test(subject) &&
    to < from &&
    to >= 0
  );
}

/** `bareOpens` says what a switch does that has only a name such as `Enabled`. */
export function opennessOf(subject: string, text: string, bareOpens?: boolean): Openness {
  if (subject === 'port' && /^(?:80|443)$/.test(text)) return text === '80' ? WEAK : SOUND;
  if (subject === 'user' && /^(?:root|\d+(?::\d+)?|nobody)$/.test(text))
    return /^(?:root|0)\b/.test(text) ? WEAK : SOUND;
  if (/^[01]$/.test(text) && PROTECTING.test(subject)) return opennessOf(subject, text === '1' ? 'on' : 'off');
  if (IN_TRANSIT.test(subject)) {
    const found = TRANSPORTS.find(([pattern]) => pattern.test(text));
    if (found) return found[1];
  }
  if (/^optional$/i.test(text)) return opensWhenOn(subject) === false ? [0.5, 0.5] : ANY;
  if (ON.test(text) || OFF.test(text)) {
    const opens = BARE.test(subject) ? bareOpens : opensWhenOn(subject);
    return opens === undefined ? ANY : opens === ON.test(text) ? OPEN : CLOSED;
  }
  if (/\bauth\w* (?:type|mode|method)$|^authentication$/.test(subject)) {
    if (/^(?:none|open|no_auth|unauthenticated)$/i.test(text)) return OPEN;
    // A key is handed to every client, so any real check of the caller is tighter.
    return /^api.?key$/i.test(text) ? [0.5, 0.5] : [0, 0.5];
  }
  return CLOSED_VALUE.test(text)
    ? CLOSED
    : OPEN_VALUE.test(text)
      ? OPEN
      : (GRADED.find(([pattern]) => pattern.test(text))?.[1] ?? ANY);
}
