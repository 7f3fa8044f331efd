// The types that give access through properties of their own, and not through a policy document.
import { own } from '../../document/tree/plain.ts';
import type { Located, Site } from '../../query/site.ts';
import { itemsAt, sitesAt } from '../../query/walk.ts';
import { combined, fixed, referenceTo, valuesAt } from '../../query/value.ts';
import { OPEN_API, route } from './api-routes.ts';
import { action, doubt, mayBe, testsAt, type PermissionType } from './permission.ts';
import { everything, inEachOutcome, only, readStatement, type Statement } from './statement.ts';

const principalsAt = (site: Site, key: string) =>
  only(
    ...valuesAt(site, key).map((value) => ({
      ...value,
      label: /\.amazon(?:aws)?\.com/.test(value.text) ? 'Service' : 'AWS',
    })),
  );

const sharing = (principals: string, name: string, targets?: string): PermissionType => ({
  permissions: (site, located) => [
    {
      principals: principalsAt(site, principals),
      actions: action(site, name),
      targets: targets ? valuesAt(site, targets) : [referenceTo(located)],
    },
  ],
});

const PUBLIC_ACLS = new Map([
  ['PublicRead', ['s3:ListBucket']],
  ['AuthenticatedRead', ['s3:ListBucket']],
  ['PublicReadWrite', ['s3:ListBucket', 's3:PutObject', 's3:DeleteObject']],
]);

const PERMISSION_TYPES: Readonly<Record<string, PermissionType>> = {
  'AWS::Lambda::Permission': {
    permissions: (site) => [
      {
        principals: principalsAt(site, 'Principal'),
        actions: only(...valuesAt(site, 'Action')),
        targets: valuesAt(site, 'FunctionName'),
        tests: testsAt(site, [
          ['SourceArn', 'ArnLike', 'AWS:SourceArn'],
          ['SourceAccount', 'StringEquals', 'AWS:SourceAccount'],
          ['PrincipalOrgID', 'StringEquals', 'aws:PrincipalOrgID'],
          ['EventSourceToken', 'StringEquals', 'lambda:EventSourceToken'],
          ['FunctionUrlAuthType', 'StringEquals', 'lambda:FunctionUrlAuthType'],
          ['InvokedViaFunctionUrl', 'Bool', 'lambda:InvokedViaFunctionUrl'],
        ]),
      },
    ],
  },
  'AWS::Lambda::Url': {
    permissions(site) {
      const open = mayBe(valuesAt(site, 'AuthType'), /^NONE$/);
      const actions = action(site, 'lambda:InvokeFunctionUrl');
      const targets = valuesAt(site, 'TargetFunctionArn');
      const note = 'The function URL asks for no authentication.';
      return open ? [{ principals: everything(open.site), actions, targets, tests: doubt(open), note }] : [];
    },
  },
  'AWS::Lambda::LayerVersionPermission': {
    permissions: (site) => [
      {
        principals: principalsAt(site, 'Principal'),
        actions: only(...valuesAt(site, 'Action')),
        targets: valuesAt(site, 'LayerVersionArn'),
        tests: testsAt(site, [['OrganizationId', 'StringEquals', 'aws:PrincipalOrgID']]),
      },
    ],
  },
  'AWS::Events::EventBusPolicy': {
    permissions(site, { id }) {
      const targets = [valuesAt(site, 'EventBusName')[0] ?? fixed(site, 'the default event bus')];
      const written = itemsAt(site, 'Statement');
      if (written.length > 0)
        return written.flatMap((item) => readStatement(item, { resource: id, kind: 'resource', targets }));
      const tests = sitesAt(site, 'Condition').flatMap((test) => {
        const [operator = '', key = ''] = ['Type', 'Key'].map((name) => valuesAt(test, name)[0]?.text);
        return testsAt(test, [['Value', operator, key]]);
      });
      return [
        { principals: principalsAt(site, 'Principal'), actions: only(...valuesAt(site, 'Action')), targets, tests },
      ];
    },
  },
  'AWS::S3::Bucket': {
    reads: ['AccessControl'],
    permissions(site, located) {
      const acl = mayBe(valuesAt(site, 'AccessControl'), /^(?:Public|Authenticated)Read/);
      if (!acl) return [];
      const actions = action(acl.site, ...(PUBLIC_ACLS.get(acl.text) ?? PUBLIC_ACLS.get('PublicReadWrite') ?? []));
      const [targets, note] = [[referenceTo(located, 'Arn')], "It is given by the bucket's AccessControl."];
      return [{ site: acl.site, principals: everything(acl.site), actions, targets, tests: doubt(acl), note }];
    },
  },
  'AWS::CloudFront::Distribution': {
    reads: [],
    permissions: (site, located) =>
      ['DefaultCacheBehavior', 'CacheBehaviors']
        .flatMap((key) => itemsAt(site, 'DistributionConfig', key))
        .filter((behavior) =>
          ['TrustedKeyGroups', 'TrustedSigners'].every((key) => itemsAt(behavior, key).length === 0),
        )
        .map((behavior) => ({
          site: behavior,
          principals: everything(behavior),
          actions: action(behavior, 'request'),
          on: only(valuesAt(behavior, 'PathPattern')[0] ?? fixed(behavior, '*')),
          targets: [referenceTo(located)],
          isImplied: true,
          note: 'These paths need no signed URL or cookie.',
        })),
  },
  'AWS::ACMPCA::Permission': {
    permissions: (site) => [
      {
        principals: principalsAt(site, 'Principal'),
        actions: only(...valuesAt(site, 'Actions').map((name) => ({ ...name, text: `acm-pca:${name.text}` }))),
        targets: valuesAt(site, 'CertificateAuthorityArn'),
        tests: testsAt(site, [['SourceAccount', 'StringEquals', 'aws:SourceAccount']]),
      },
    ],
  },
  'AWS::SSO::Assignment': {
    permissions: (site) => [
      {
        kind: 'trust',
        principals: only(...valuesAt(site, 'PrincipalId')),
        actions: action(site, 'sso:GetRoleCredentials'),
        on: only(...valuesAt(site, 'PermissionSetArn')),
        targets: valuesAt(site, 'TargetId'),
        tests: testsAt(site, [['TargetId', 'StringEquals', 'aws:ResourceAccount']]),
      },
    ],
  },
  'AWS::EKS::AccessEntry': {
    permissions: (site) => [
      {
        principals: principalsAt(site, 'PrincipalArn'),
        actions: only(
          fixed(site, 'eks:AccessKubernetesApi'),
          ...valuesAt(site, 'KubernetesGroups'),
          ...itemsAt(site, 'AccessPolicies').map((policy) => {
            const parts = [['PolicyArn'], ['AccessScope', 'Type'], ['AccessScope', 'Namespaces']].flatMap((path) =>
              valuesAt(policy, ...path),
            );
            return combined(policy, parts.map(({ text }) => text).join(' '), parts);
          }),
        ),
        targets: valuesAt(site, 'ClusterName'),
      },
    ],
  },
  'AWS::EC2::VPCEndpointServicePermissions': sharing('AllowedPrincipals', 'ec2:CreateVpcEndpoint', 'ServiceId'),
  'AWS::RAM::ResourceShare': sharing('Principals', 'ram:AcceptResourceShareInvitation', 'ResourceArns'),
  'AWS::ServiceCatalog::PortfolioShare': sharing('AccountId', 'servicecatalog:AcceptPortfolioShare', 'PortfolioId'),
  'AWS::ApiGateway::Method': route('RestApiId', 'HttpMethod', 'ResourceId'),
  'AWS::ApiGatewayV2::Route': route('ApiId', 'RouteKey'),
  'AWS::ApiGateway::RestApi': OPEN_API,
  'AWS::ApiGatewayV2::Api': OPEN_API,
};

/** Undecided conditions in the properties that are not read would only multiply the rows. */
function narrowed(site: Site, keys: readonly string[] | undefined): Site {
  if (!keys || site.node.kind !== 'map' || site.node.entries.size === 0) return site;
  const entries = new Map([...site.node.entries].filter(([key]) => keys.includes(key)));
  return { ...site, node: { ...site.node, entries } };
}

export function permissionStatements(located: Located): Statement[] {
  const type = own(PERMISSION_TYPES, located.type);
  if (!type) return [];
  const setting = { resource: located.id, kind: 'resource', targets: [] } as const;
  return sitesAt(located.site, 'Properties').flatMap((properties) =>
    inEachOutcome(narrowed(properties, type.reads), setting, (site) =>
      type
        .permissions({ ...properties, when: site.when }, located)
        .filter(({ principals, isUnread }) => principals.values.length > 0 || isUnread)
        .map((permission) => ({ ...setting, site, effect: 'Allow', tests: [], ...permission })),
    ),
  );
}
