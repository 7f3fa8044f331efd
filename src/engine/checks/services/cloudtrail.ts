// CloudTrail.
import type { Settings } from '../../query/settings.ts';
import { endsWithoutStar } from './arns.ts';
import { about, atMostOne, avoids, from, implies, needs, together, within } from './forms.ts';
import { letsIn } from './grants.ts';
import { bucketPoliciesFor, topicPoliciesFor } from './links.ts';
import type { Service } from './model.ts';
import { assumedBy, triesAction } from './roles.ts';
import { is, texts } from './tests.ts';

const selects = (it: Settings, field: string): Settings | undefined =>
  it.items('FieldSelectors').find((one) => is(one, 'Field', field));

export const CLOUDTRAIL: Service = {
  order: {
    'AWS::CloudTrail::Trail': [
      {
        on: 'S3BucketName',
        needs: (it, self) => bucketPoliciesFor(self, it, 'S3BucketName'),
        ifNone: 'The bucket has no policy.',
        says: 'CloudTrail checks the policy of its bucket at once.',
        source: 'reports',
      },
      {
        on: 'SnsTopicName',
        needs: (it, self) => topicPoliciesFor(self, it, 'SnsTopicName'),
        ifNone: 'The topic has no policy.',
        says: 'CloudTrail checks the policy of its topic at once.',
        source: 'reports',
      },
      triesAction('CloudWatchLogsRoleArn', 'logs:PutLogEvents', (it) => [it, 'CloudWatchLogsRoleArn']),
    ],
  },
  agreement: {
    'AWS::CloudTrail::Trail': [
      assumedBy('CloudWatchLogsRoleArn', 'cloudtrail'),
      ...from(
        'reports',
        letsIn('S3BucketName', bucketPoliciesFor, 'cloudtrail', 's3:GetBucketAcl', 's3:PutObject'),
        letsIn('SnsTopicName', topicPoliciesFor, 'cloudtrail', 'sns:Publish'),
      ),
    ],
  },
  inside: {
    'AWS::CloudTrail::Trail': from(
      'reports',
      implies('IsMultiRegionTrail=true', 'IncludeGlobalServiceEvents=true'),
      together('CloudWatchLogsLogGroupArn CloudWatchLogsRoleArn'),
      about('CloudWatchLogsLogGroupArn', endsWithoutStar, "The group's ARN ends in :*"),
      atMostOne('EventSelectors AdvancedEventSelectors'),
      within(
        'EventSelectors.*.DataResources.*',
        about(
          'Values.*',
          (it) => it.target()?.type === 'AWS::S3::Bucket' || /:s3:::[a-z\d.-]+$/.test(it.value()?.text ?? ''),
          "A bucket's ARN needs a slash at its end here",
        ),
      ),
      within(
        'AdvancedEventSelectors.*',
        about('FieldSelectors', (it) => !selects(it, 'eventCategory'), 'One of them has to select the eventCategory'),
        about(
          'FieldSelectors',
          (it) =>
            texts(selects(it, 'eventCategory') ?? it, 'Equals').includes('Data') && !selects(it, 'resources.type'),
          'Data events need a selector of resources.type',
        ),
      ),
      within('EventSelectors.*', needs('DataResources', 'IncludeManagementEvents=false')),
      avoids(
        'TrailName',
        /^[._-]|[._-]$|[._-]{2}/,
        'A name starts and ends with a letter or a digit, and has no two signs in a row',
      ),
    ),
  },
};
