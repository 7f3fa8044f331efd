// AWS Config.
import { atMostOne, avoids, excludes, from, implies, items, matches, needs, oneOf, within } from './forms.ts';
import { beside, bucketPoliciesFor, permissionsFor } from './links.ts';
import type { Service } from './model.ts';
import { byName } from './tests.ts';

export const CONFIG: Service = {
  order: {
    'AWS::Config::DeliveryChannel': [
      {
        on: 'S3BucketName',
        needs: (it, self) => bucketPoliciesFor(self, it, 'S3BucketName'),
        says: 'Config writes a test file to its bucket at once.',
        source: 'reports',
      },
    ],
    'AWS::Config::ConfigRule': [
      {
        on: '',
        needs: (_, self) => beside(self, 'AWS::Config::ConfigurationRecorder'),
        says: 'A rule needs a recorder.',
        source: 'reference',
      },
      {
        on: 'Source.SourceIdentifier',
        needs: (it, self) => permissionsFor(self, it, 'Source.SourceIdentifier', 'config'),
        ifNone: 'No permission lets Config call the function.',
        says: 'Config checks at once that it may call the function.',
        source: 'reports',
      },
    ],
    'AWS::Config::RemediationConfiguration': [byName('ConfigRuleName', 'AWS::Config::ConfigRule', 'ConfigRuleName')],
  },
  inside: {
    'AWS::Config::ConfigRule': [
      ...from(
        'api',
        oneOf('MaximumExecutionFrequency', 'One_Hour Three_Hours Six_Hours Twelve_Hours TwentyFour_Hours'),
        within(
          'Source',
          needs('SourceIdentifier', 'Owner=AWS|CUSTOM_LAMBDA'),
          matches(
            'SourceIdentifier',
            /^[A-Z\d_]+$/,
            'It is in capitals, as in S3_BUCKET_VERSIONING_ENABLED,',
            'Owner=AWS',
          ),
          needs('SourceDetails', 'Owner=CUSTOM_*'),
          excludes('SourceDetails', 'Owner=AWS'),
          needs('CustomPolicyDetails', 'Owner=CUSTOM_POLICY'),
          within('SourceDetails.*', excludes('MaximumExecutionFrequency', 'MessageType=*ItemChangeNotification')),
        ),
        within(
          'Scope',
          needs('TagKey', 'TagValue'),
          items('ComplianceResourceTypes', 1, 1, 'ComplianceResourceId'),
          excludes('ComplianceResourceTypes', 'TagKey'),
        ),
      ),
      ...from(
        'reports',
        needs('InputParameters', 'Source.SourceIdentifier=REQUIRED_TAGS|DESIRED_INSTANCE_TYPE|APPROVED_AMIS_BY_*'),
      ),
    ],
    'AWS::Config::ConfigurationRecorder': from(
      'api',
      within(
        'RecordingGroup',
        excludes('ResourceTypes ExclusionByResourceTypes', 'AllSupported=true'),
        implies('IncludeGlobalResourceTypes=true & !ExclusionByResourceTypes', 'AllSupported!=false'),
        implies('ExclusionByResourceTypes.ResourceTypes', 'RecordingStrategy.UseOnly=EXCLUSION_BY_RESOURCE_TYPES'),
      ),
    ),
    'AWS::Config::DeliveryChannel': from(
      'reports',
      avoids('S3KeyPrefix', /AWSLogs\//, 'Config adds AWSLogs/ by itself, and refuses it here'),
    ),
    'AWS::Config::RemediationConfiguration': from(
      'reports',
      needs('MaximumAutomaticAttempts RetryAttemptSeconds', 'Automatic=true'),
    ),
    'AWS::Config::ConformancePack': from('api', atMostOne('TemplateBody TemplateS3Uri TemplateSSMDocumentDetails')),
    'AWS::Config::ConfigurationAggregator': from(
      'reports',
      atMostOne('AccountAggregationSources OrganizationAggregationSource'),
      within(
        'AccountAggregationSources.* OrganizationAggregationSource',
        excludes('AwsRegions', 'AllAwsRegions=true'),
        needs('AwsRegions', 'AllAwsRegions!=true'),
      ),
    ),
  },
};
