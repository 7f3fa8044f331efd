import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { about, atLeastOne, avoids, begins, excludes, from, items, matches, unique, warns, within } from './forms.ts';
import { having, usersOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import { sizeAt, tooLong } from './policy-size.ts';
import { assumedBy } from './roles.ts';
import { byArn, byName, forbids } from './tests.ts';

const [ROLE, USER, GROUP] = ['AWS::IAM::Role', 'AWS::IAM::User', 'AWS::IAM::Group'];

function inlineQuota(kind: string, most: number): Rule {
  const separate = (self: Located): Located[] => [
    ...usersOf(self, 'AWS::IAM::Policy', `${kind}s`),
    ...usersOf(self, `AWS::IAM::${kind}Policy`, `${kind}Name`),
  ];
  return {
    on: '',
    when(it, self) {
      const others = separate(self);
      const fault = tooLong(
        others.reduce((sum, one) => sum + sizeAt(one, 'PolicyDocument'), sizeAt(self, 'Policies.*.PolicyDocument')),
        most,
      );
      for (const one of fault ? others : []) it.of(one);
      return fault && `Its inline policies are too long. ${fault}`;
    },
    says: `A ${kind.toLowerCase()}'s inline policies may have ${most.toLocaleString('en')} in all. Move some to a managed policy.`,
    source: 'reports',
  };
}

const attachedCount = (it: Settings, self: Located): number =>
  it.known('ManagedPolicyArns', () => true).length + usersOf(self, 'AWS::IAM::ManagedPolicy', 'Roles').length;

export const IAM: Service = {
  order: {
    'AWS::IAM::Policy AWS::IAM::ManagedPolicy AWS::IAM::InstanceProfile': [byName('Roles.*', ROLE, 'RoleName')],
    'AWS::IAM::Policy AWS::IAM::ManagedPolicy AWS::IAM::UserToGroupAddition': [byName('Users.*', USER, 'UserName')],
    [`AWS::IAM::Policy AWS::IAM::ManagedPolicy ${USER}`]: [byName('Groups.*', GROUP, 'GroupName')],
    'AWS::IAM::RolePolicy': [byName('RoleName', ROLE, 'RoleName')],
    'AWS::IAM::AccessKey': [byName('UserName', USER, 'UserName')],
    [`${ROLE} ${USER} ${GROUP}`]: [
      byArn(
        'ManagedPolicyArns.* PermissionsBoundary',
        /:policy\/(?:.*\/)?(.+)$/,
        'AWS::IAM::ManagedPolicy',
        'ManagedPolicyName',
      ),
    ],
    [ROLE]: [
      byArn(
        'AssumeRolePolicyDocument.Statement.*.Principal.AWS AssumeRolePolicyDocument.Statement.*.Principal.AWS.*',
        /:role\/(?:.*\/)?(.+)$/,
        ROLE,
        'RoleName',
      ),
    ],
  },
  agreement: {
    [ROLE]: [
      inlineQuota('Role', 10_240),
      {
        on: 'ManagedPolicyArns',
        when: (it, self) => attachedCount(it, self) > 25,
        says: 'No quota lets a role have so many managed policies.',
        source: 'reports',
      },
      {
        on: 'ManagedPolicyArns',
        when: (it, self) => attachedCount(it, self) > 10 && attachedCount(it, self) <= 25,
        says: "More than 10 managed policies may pass the account's quota for one role.",
        source: 'reference',
        isDoubtful: true,
      },
    ],
    [USER]: [inlineQuota('User', 2048)],
    [GROUP]: [inlineQuota('Group', 5120)],
    'AWS::IAM::InstanceProfile': [assumedBy('', 'ec2', { each: 'Roles.*', isDoubtful: true })],
    'AWS::IAM::AccessKey': [
      {
        on: 'UserName',
        when: (it, self) =>
          having(self, self.type, 'UserName', it.value('UserName')?.text)
            .filter(({ site }) => site.when.length === 0)
            .indexOf(self) >= 2,
        says: 'A user has two access keys at most.',
        source: 'reference',
      },
    ],
  },
  inside: {
    'AWS::IAM::ManagedPolicy': [
      {
        on: 'PolicyDocument',
        when: (_, self) => tooLong(sizeAt(self, 'PolicyDocument'), 6144),
        says: 'A managed policy may have 6,144.',
        source: 'reports',
      },
    ],
    [ROLE]: [
      {
        on: 'AssumeRolePolicyDocument',
        when: (_, self) => tooLong(sizeAt(self, 'AssumeRolePolicyDocument'), 2048),
        says: "A trust policy may have 2,048, unless the account's quota was raised.",
        source: 'reference',
        isDoubtful: true,
      },
      ...forbids(
        'Resource',
        () => true,
        'A trust policy has no resource.',
        'reports',
        'AssumeRolePolicyDocument.Statement.*',
      ),
      ...from(
        'reports',
        avoids('Path', /^\/aws-service-role\//, 'IAM keeps this path for the roles of services'),
        within('AssumeRolePolicyDocument.Statement.*.Principal', {
          each: 'AWS AWS.*',
          on: '',
          when(it, self) {
            const name =
              it.spot?.node.kind !== 'list' &&
              /:\$\{AWS::AccountId\}:role\/(?:.*\/)?(.+)$/.exec(it.value()?.text ?? '')?.[1];
            // A stack set may be given the account of its parent, which is another.
            return !!name && !self.site.scope.stack.inStackSet && name === it.of(self).value('RoleName')?.text;
          },
          says: 'A new role cannot name itself, since a principal has to exist. Trust the account, with a condition on aws:PrincipalArn.',
          // An update can add it, once the role is there.
          isDoubtful: true,
        }),
      ),
    ],
    [`${ROLE} ${USER} ${GROUP}`]: from(
      'reports',
      within('Policies.*', avoids('PolicyName', /[^\w+=,.@-]/, 'It takes letters, digits and _ + = , . @ -')),
      warns(unique('Policies', 'PolicyName')),
      about(
        'ManagedPolicyArns.*',
        (it) => it.target()?.type === 'AWS::IAM::Policy',
        'An AWS::IAM::Policy is inline, and has no ARN. Use an AWS::IAM::ManagedPolicy',
      ),
      begins('PermissionsBoundary', /^arn:/, 'It takes the ARN of a policy'),
      about(
        'Tags',
        (it) => {
          const keys = it.known('Tags', (tag) => tag.text('Key').toLowerCase());
          return new Set(keys).size < keys.length;
        },
        'IAM takes each key once, whatever its case',
      ),
    ),
    [GROUP]: from('reference', items('ManagedPolicyArns', 0, 10)),
    'AWS::IAM::Policy': from('reference', atLeastOne('Roles Users Groups')),
    'AWS::IAM::Policy AWS::IAM::ManagedPolicy AWS::IAM::InstanceProfile': from(
      'reports',
      avoids('Roles.*', /^arn:/, "It takes a role's name, and not its ARN"),
    ),
    'AWS::IAM::OIDCProvider': from('api', begins('Url', /^https:\/\//, 'It starts with https://')),
    'AWS::IAM::ServiceLinkedRole': from(
      'reports',
      matches('AWSServiceName', /\./, 'It takes the principal of a service, such as es.amazonaws.com'),
      excludes('CustomSuffix', 'AWSServiceName=es.*|ecs.*|elasticloadbalancing.*|rds.*|spot.*'),
    ),
    [USER]: from(
      'api',
      warns(matches('LoginProfile.Password', /^.{8}/, "An account's default policy asks for 8 characters")),
    ),
  },
};
