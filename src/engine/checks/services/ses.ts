import { about, exactlyOne, from, within } from './forms.ts';
import { bucketPoliciesFor, permissionsFor } from './links.ts';
import type { Service } from './model.ts';
import { byName } from './tests.ts';

const RULE = 'AWS::SES::ReceiptRule';
const TESTS_AT_ONCE = 'SES tests the actions of a rule at once.';

export const SES: Service = {
  order: {
    [RULE]: [
      byName('RuleSetName', 'AWS::SES::ReceiptRuleSet', 'RuleSetName'),
      {
        each: 'Rule.Actions.*.S3Action',
        on: 'BucketName',
        needs: (it, self) => (it.has('IamRoleArn') ? undefined : bucketPoliciesFor(self, it, 'BucketName')),
        ifNone: 'No policy lets SES write to the bucket.',
        says: TESTS_AT_ONCE,
        source: 'reports',
      },
      {
        each: 'Rule.Actions.*.LambdaAction',
        on: 'FunctionArn',
        needs: (it, self) => permissionsFor(self, it, 'FunctionArn', 'ses'),
        ifNone: 'No permission lets SES call the function.',
        says: TESTS_AT_ONCE,
        source: 'reports',
      },
    ],
  },
  inside: {
    [RULE]: from(
      'api',
      about('Rule.Actions.*', (it) => it.keys().filter((key) => it.has(key)).length > 1, 'Each item holds one action'),
    ),
    'AWS::SES::ConfigurationSetEventDestination': from(
      'api',
      within(
        'EventDestination',
        exactlyOne('SnsDestination CloudWatchDestination KinesisFirehoseDestination EventBridgeDestination'),
      ),
    ),
    'AWS::SES::EmailIdentity': from(
      'api',
      about(
        'MailFromAttributes.MailFromDomain',
        (it, on) =>
          it.has(on) &&
          !it.text('EmailIdentity').includes('@') &&
          !it.text(on).endsWith(`.${it.text('EmailIdentity')}`),
        'It has to be a subdomain of the identity',
      ),
    ),
  },
};
