// The ARNs of AWS's managed policies. IAM attaches one only under its own path.
import { nearest } from '../base/close-match.ts';
import { remembered } from '../base/remembered.ts';
import { excerpt } from '../base/text.ts';
import { valueOf } from '../query/value.ts';
import { allAt } from '../query/walk.ts';
import { loadPolicyNames } from '../resource-types/iam.ts';
import type { CheckInput, CheckReport, PathFinding } from './model.ts';

const HOLDERS = /^AWS::(?:IAM::(?:Role|User|Group)|SSO::PermissionSet)$/;
const ROUTES = ['ManagedPolicyArns.*', 'ManagedPolicies.*', 'PermissionsBoundary'];
const AWS_POLICY = /^arn:.+:iam::aws:policy\/([\w+=,.@/-]+)$/;

const nameIn = (policy: string): string => policy.slice(policy.lastIndexOf('/') + 1);

const byName = remembered(
  (policies: readonly string[]) => new Map(policies.map((one) => [nameIn(one).toLowerCase(), one])),
);

function faultOf(
  written: string,
  policies: ReadonlyMap<string, string>,
): Pick<PathFinding, 'severity' | 'message'> | undefined {
  const name = nameIn(written).toLowerCase();
  const policy = policies.get(name);
  if (policy?.startsWith('aws-service-role/'))
    return { severity: 'error', message: `${nameIn(policy)} is for the role of a service, and cannot be attached.` };
  if (policy?.toLowerCase() === written.toLowerCase()) return undefined;
  if (policy) return { severity: 'error', message: `AWS has this policy as policy/${policy}.` };
  const meant = policies.get(nearest(name, [...policies.keys()]) ?? '');
  // It may be newer than the list, or be retired and still attached.
  const message = `AWS lists no policy ${excerpt(written)}, and a retired one cannot be attached anew.`;
  return { severity: 'warning', message: meant ? `${message} Did you mean ${meant}?` : message };
}

export async function checkManagedPolicies({ stack, survey }: CheckInput): Promise<CheckReport> {
  const arns = (survey().scopes.find((scope) => scope.stack === stack)?.resources ?? [])
    .filter(({ type }) => HOLDERS.test(type))
    .flatMap(({ site }) => ROUTES.flatMap((route) => allAt(site, `Properties.${route}`)))
    .flatMap((site) => {
      const { text, secret } = valueOf(site);
      const policy = AWS_POLICY.exec(text)?.[1];
      return policy && !secret && site.scope.stack === stack ? { path: site.path, policy } : [];
    });
  if (arns.length === 0) return { findings: [] };
  const policies = byName(await loadPolicyNames());
  const findings = arns.flatMap(({ path, policy }): PathFinding[] => {
    const fault = faultOf(policy, policies);
    return fault ? [{ ...fault, code: 'invalid-property', path }] : [];
  });
  return { findings };
}
