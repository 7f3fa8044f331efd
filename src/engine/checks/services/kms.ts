// KMS and Secrets Manager.
import { matchesGlob } from '../../base/glob.ts';
import type { Settings } from '../../query/settings.ts';
import { isNoJson, json } from './documents.ts';
import { about, atMostOne, avoids, begins, excludes, from, implies, matches, range, warns, within } from './forms.ts';
import { isClosedTo } from './grants.ts';
import { madeWith, permissionsFor, usersOf } from './links.ts';
import type { Rule, Service } from './model.ts';
import { cron, slowerThan } from './schedules.ts';
import { byArn, doubtful, forbids, is, isOtherThan, oneOrMany, requires } from './tests.ts';

const isSymmetric = (key: Settings): boolean => is(key, 'KeySpec', '', 'SYMMETRIC_DEFAULT');

const letsChange = (statement: Settings): boolean =>
  statement.has('NotAction') ||
  (is(statement, 'Effect', 'Allow') &&
    statement.sure((one) => one.keys('Principal').join()) !== 'Service' &&
    oneOrMany(statement, 'Action').some((one) => matchesGlob(one.text('').toLowerCase(), 'kms:putkeypolicy')));

const STORES =
  'AWS::SecretsManager::Secret AWS::Logs::LogGroup AWS::EFS::FileSystem AWS::EC2::Volume AWS::RDS::DBInstance AWS::RDS::DBCluster';

const keyRules = (on: string): Rule[] => [
  { on, when: (it) => !isSymmetric(it.follow(on, 'AWS::KMS::Key')), says: 'It takes a symmetric key.', source: 'api' },
];

const kindsIn = (recipe: Settings): number =>
  ['Lowercase', 'Uppercase', 'Numbers', 'Punctuation'].filter((kind) => !recipe.isOn(`Exclude${kind}`)).length;

/** Whoever deploys the stack is none of them. */
function isOnlyForNewRoles(key: Settings): boolean {
  const principals = oneOrMany(key, 'KeyPolicy.Statement')
    .filter(letsChange)
    .flatMap((one) => (one.has('Principal.AWS') ? oneOrMany(one, 'Principal.AWS') : [one]));
  return principals.length > 0 && principals.every((one) => one.target()?.type.startsWith('AWS::IAM::'));
}

export const KMS: Service = {
  order: {
    'AWS::SecretsManager::RotationSchedule': [
      {
        on: 'RotationLambdaARN',
        needs: (it, self) => permissionsFor(self, it, 'RotationLambdaARN', 'secretsmanager'),
        ifNone: 'No permission lets Secrets Manager call the function.',
        says: 'A schedule tests its function at once.',
        source: 'reports',
      },
      {
        on: 'SecretId',
        needs: (it, self) =>
          usersOf(
            madeWith(self, it, 'SecretId', 'AWS::SecretsManager::Secret'),
            'AWS::SecretsManager::SecretTargetAttachment',
          ),
        says: 'The first rotation needs the address of the database in the secret.',
        source: 'reference',
      },
    ],
    'AWS::KMS::Key': [
      byArn(
        'KeyPolicy.Statement.*.Principal.AWS KeyPolicy.Statement.*.Principal.AWS.*',
        /:role\/(?:.*\/)?(.+)$/,
        'AWS::IAM::Role',
        'RoleName',
      ),
    ],
  },
  agreement: {
    [STORES]: keyRules('KmsKeyId'),
    // These may not use their key before the first message.
    'AWS::SNS::Topic AWS::SQS::Queue': doubtful(keyRules('KmsMasterKeyId')),
    'AWS::Logs::LogGroup': [
      {
        on: 'KmsKeyId',
        when: (it) => isClosedTo(it, 'KmsKeyId', 'logs'),
        says: "The key's policy has to let logs.REGION.amazonaws.com use it.",
        source: 'reports',
      },
    ],
    'AWS::CloudTrail::Trail': [
      ...from(
        'reports',
        about(
          'KMSKeyId',
          (it, on) => isClosedTo(it, on, 'cloudtrail'),
          "The key's policy has to let cloudtrail.amazonaws.com use it",
        ),
      ),
    ],
    'AWS::SecretsManager::SecretTargetAttachment': [
      ...from(
        'reports',
        about(
          'SecretId',
          (it, on) => {
            const secret = it.follow(on, 'AWS::SecretsManager::Secret');
            return secret.has('GenerateSecretString')
              ? !secret.has('GenerateSecretString.SecretStringTemplate')
              : isNoJson(secret, 'SecretString');
          },
          'An attachment adds keys to a secret, which has to be JSON for that',
        ),
        about(
          'TargetType',
          (it, on) =>
            /^AWS::(?:RDS|DocDB|Redshift)::/.test(it.target('TargetId')?.type ?? '') &&
            isOtherThan(it, on, it.target('TargetId')?.type ?? '') &&
            it.text(on).endsWith('Cluster') !== it.target('TargetId')?.type.endsWith('Cluster'),
          'It has to be the type of the target',
        ),
        begins('TargetType', /^AWS::/, 'It takes a type, such as AWS::RDS::DBInstance'),
      ),
    ],
    'AWS::DynamoDB::Table': [...keyRules('SSESpecification.KMSMasterKeyId')],
  },
  inside: {
    'AWS::KMS::Key': [
      {
        on: 'EnableKeyRotation',
        when: (it) => it.isOn('EnableKeyRotation') && (!isSymmetric(it) || isOtherThan(it, 'Origin', 'AWS_KMS')),
        says: 'Only a symmetric key whose material KMS makes is rotated.',
        source: 'reference',
      },
      {
        on: 'KeyUsage',
        when: (it) =>
          /^(?:ECC|HMAC)/.test(it.text('KeySpec'))
            ? is(it, 'KeyUsage', '', 'ENCRYPT_DECRYPT')
            : isSymmetric(it) && isOtherThan(it, 'KeyUsage', 'ENCRYPT_DECRYPT'),
        says: 'It has to fit the KeySpec: a symmetric key encrypts, and an ECC or HMAC key does not.',
        source: 'api',
      },
      {
        on: 'KeyPolicy',
        when: (it) =>
          it.has('KeyPolicy.Statement') &&
          !it.isOn('BypassPolicyLockoutSafetyCheck') &&
          !oneOrMany(it, 'KeyPolicy.Statement').some(letsChange),
        says: 'KMS refuses a policy that allows kms:PutKeyPolicy to nobody in the account.',
        source: 'api',
      },
      ...from(
        'api',
        implies('KeyUsage=GENERATE_VERIFY_MAC & KeySpec!=SYMMETRIC_DEFAULT|', 'KeySpec=HMAC*'),
        implies('KeyUsage=SIGN_VERIFY|KEY_AGREEMENT', 'KeySpec!=HMAC*'),
      ),
      ...from(
        'reports',
        warns(
          about(
            'KeyPolicy',
            isOnlyForNewRoles,
            'Only roles and users of this stack may change the policy, so KMS refuses it as a lock-out',
            'BypassPolicyLockoutSafetyCheck!=true',
          ),
          excludes('RotationPeriodInDays', 'EnableKeyRotation=false'),
        ),
      ),
    ],
    'AWS::KMS::Alias': [
      {
        on: 'AliasName',
        when: (it) => it.value('AliasName')?.text.startsWith('alias/aws/'),
        says: 'AWS keeps alias/aws/ for itself.',
        source: 'api',
      },
      ...from(
        'api',
        about(
          'AliasName',
          (it, on) => /^(?!alias\/)(?:\w|\$\{AWS::)/.test(it.value(on)?.text ?? ''),
          'It starts with alias/',
        ),
        avoids('TargetKeyId', /(?:^|:)alias\//, 'An alias names a key, and not another alias'),
      ),
    ],
    'AWS::SecretsManager::Secret': [
      ...forbids(
        'SecretString',
        (it) => it.has('GenerateSecretString'),
        'A secret is given or generated, but not both.',
        'reports',
      ),
      ...requires(
        'GenerateStringKey',
        (it) => it.has('SecretStringTemplate'),
        'A template needs the key to fill.',
        'reports',
        'GenerateSecretString',
      ),
      ...requires(
        'SecretStringTemplate',
        (it) => it.has('GenerateStringKey'),
        'A key needs the template that it goes into.',
        'reference',
        'GenerateSecretString',
      ),
      ...from(
        'reports',
        avoids('KmsKeyId', /alias\/aws\/(?!secretsmanager)/, "AWS's key of another service cannot encrypt a secret"),
        {
          each: 'ReplicaRegions.*',
          on: 'Region',
          when: (it, _, region) => [region || undefined, '${AWS::Region}'].includes(it.value('Region')?.text ?? ''),
          says: 'A replica is in another region than its secret.',
        },
        within(
          'GenerateSecretString',
          json('SecretStringTemplate'),
          range('PasswordLength', 1, 4096),
          about(
            'PasswordLength',
            (it, on) => it.number(on) < kindsIn(it) && it.isOn('RequireEachIncludedType', true),
            'It is too short for one character of each kind',
          ),
          about('', (it) => kindsIn(it) === 0 && !it.isOn('IncludeSpace'), 'It excludes every kind of character'),
        ),
      ),
    ],
    'AWS::KMS::ReplicaKey': [
      ...from(
        'reports',
        about(
          'PrimaryKeyArn',
          (it, on) => it.target(on)?.type === 'AWS::KMS::Key',
          'A replica is made in another region than its primary key',
        ),
        matches('PrimaryKeyArn', /:key\/mrk-/, 'It takes a multi-region key, whose id starts with mrk-'),
      ),
    ],
    'AWS::SecretsManager::RotationSchedule': [
      ...from(
        'reports',
        within(
          'RotationRules',
          atMostOne('AutomaticallyAfterDays ScheduleExpression'),
          range('AutomaticallyAfterDays', 1, 1000),
          slowerThan('ScheduleExpression', 240),
          cron('ScheduleExpression'),
          avoids('ScheduleExpression', /^cron\((?!0+ |a)/, 'A rotation starts on the hour'),
          matches('Duration', /^\d+h$/, 'It is in hours, such as 2h'),
        ),
      ),
    ],
  },
};
