// Whether the policy of a bucket, a queue, a topic or a key lets in a service that tries it at once.
import { matchesGlob } from '../../base/glob.ts';
import { isJsonObject, type Json, type JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { listed } from './conditions.ts';
import { documentAt, isPlain, isUnsure, listOf, mapOf, spelt } from './documents.ts';
import type { Fact } from './forms.ts';
import { oneOrMany } from './tests.ts';

const covers = (given: Json, action: string): boolean =>
  !isPlain(given) || matchesGlob(given.toLowerCase(), action.toLowerCase());

function namesService(principal: Json | undefined, service: string): boolean {
  if (!isJsonObject(principal)) return true;
  const isIt = (one: Json): boolean => isUnsure(one) || spelt(one).startsWith(`${service}.`);
  return (
    listOf(principal['Service']).some(isIt) || listOf(principal['AWS']).some((one) => one === '*' || isUnsure(one))
  );
}

/** What cannot be read may allow it. */
function mayLet(policy: Settings, service: string, action: string): boolean {
  const statements = mapOf(documentAt(policy, 'PolicyDocument'))['Statement'];
  const allows = ({ Effect, Principal, Action = '*' }: JsonObject): boolean =>
    Effect !== 'Deny' && namesService(Principal, service) && listOf(Action).some((given) => covers(given, action));
  return statements === undefined || listOf(statements).some((one) => allows(mapOf(one)));
}

type PoliciesFor = (self: Located, it: Settings, path: string) => Located[] | undefined;

/** A missing policy is a matter of order. This is about one that is there, and is for others. */
export const letsIn = (on: string, policiesFor: PoliciesFor, service: string, ...actions: string[]): Fact => ({
  on,
  when(it, self) {
    const policies = policiesFor(self, it, on) ?? [];
    return (
      policies.length > 0 && actions.some((action) => !policies.some((one) => mayLet(it.of(one), service, action)))
    );
  },
  says: `Its policy has to allow ${listed(actions, 'and')} to ${service}.amazonaws.com.`,
});

/** A key without a policy is open to its account only. */
function isOpenTo(key: Settings, service: string): boolean {
  const principals = oneOrMany(key, 'KeyPolicy.Statement').flatMap((one) =>
    one.at('Principal').spot?.node.kind === 'map'
      ? [
          ...oneOrMany(one, 'Principal.Service'),
          ...oneOrMany(one, 'Principal.AWS').filter((account) => account.value()?.text === '*'),
        ]
      : [one.at('Principal')],
  );
  return (
    key.at('KeyPolicy').spot?.node.kind === 'scalar' ||
    principals.some((one) => [`${service}.`, '*', '${'].some((start) => (one.value()?.text ?? '*').startsWith(start)))
  );
}

export const isClosedTo = (it: Settings, path: string, service: string): boolean =>
  !isOpenTo(it.follow(path, 'AWS::KMS::Key'), service);
