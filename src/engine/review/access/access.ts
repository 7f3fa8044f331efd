// Every statement of a stack and its nested stacks.
import { remembered } from '../../base/remembered.ts';
import type { NotChecked } from '../../findings/problem.ts';
import type { Stack } from '../../pipeline/stack.ts';
import { isUnknown } from '../../resolve/context.ts';
import { isCustom } from '../../resource-types/resources.ts';
import { explained } from '../explain.ts';
import type { Located, Resources, Scope } from '../../query/site.ts';
import { surveyOf } from '../../query/survey.ts';
import { sitesAt } from '../../query/walk.ts';
import { referenceTo, shown } from '../../query/value.ts';
import { identityStatements, isIdentityType } from './identities.ts';
import { impliedStatements } from './implied.ts';
import { networkStatements } from './network.ts';
import { permissionStatements } from './permission-types.ts';
import { resourcePolicyStatements } from './resource-policies.ts';
import { unread, type Statement } from './statement.ts';

export interface Access {
  readonly scopes: readonly Scope[];
  readonly resources: Resources;
  /** In the order of their resources. */
  readonly statements: readonly Statement[];
}

function ownStatements(located: Located): Statement[] {
  const { id, type, site } = located;
  // A resource of SAM's that is left was not expanded, which its stack reports.
  if (isCustom(type) || type.startsWith('AWS::Serverless::')) return [];
  const hidden = sitesAt(site, 'Properties').filter(({ node }) => isUnknown(node));
  if (hidden.length > 0)
    return hidden.map((properties) =>
      unread(properties, { resource: id, kind: 'resource', targets: [referenceTo(located)] }),
    );
  if (isIdentityType(type)) return [];
  return [...resourcePolicyStatements(located), ...permissionStatements(located), ...networkStatements(located)];
}

async function readAccess(stack: Stack): Promise<Access> {
  const { scopes, own: resources } = surveyOf(stack);
  const written = [...(await identityStatements(resources)), ...[...resources.values()].flatMap(ownStatements)];
  const order = new Map([...resources.keys()].map((id, index) => [id, index]));
  const statements = [...written, ...impliedStatements(resources.values(), written)].sort(
    (a, b) => (order.get(a.resource) ?? 0) - (order.get(b.resource) ?? 0),
  );
  return { scopes, resources, statements };
}

export const accessOf = remembered(readAccess);

export function notRead({ resource, site, actions, isBoundary, unreadAs }: Statement): NotChecked {
  const what = actions.values.map((value) => shown(value, 120)).join(', ');
  const lead = isBoundary ? `It is limited by ${what}` : `It grants whatever ${what} allows`;
  const reason = unreadAs
    ? `${unreadAs}: ${what}.`
    : `${lead}, which is neither written out in the template nor one of AWS's managed policies.`;
  return { code: 'policy', id: resource, reason, place: explained([], [site]).place };
}
