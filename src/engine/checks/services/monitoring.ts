// CloudWatch, its logs, CloudTrail and Config.
import { isJsonObject, type JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { shown } from '../../query/value.ts';
import { arnFrom, endsWithoutStar, isNotOf, isOf, serviceAt } from './arns.ts';
import { inDocument, isUnsure, json, listOf, mapOf, mapsIn } from './documents.ts';
import {
  about,
  atMostOne,
  avoids,
  begins,
  exactlyOne,
  excludes,
  from,
  implies,
  inRegion,
  items,
  matches,
  needs,
  oneOf,
  ordered,
  together,
  unique,
  warns,
  within,
} from './forms.ts';
import { letsIn } from './grants.ts';
import { beside, bucketPoliciesFor, having, permissionsFor, topicPoliciesFor } from './links.ts';
import type { Service } from './model.ts';
import { assumedBy, triesAction } from './roles.ts';
import { byName, demands, forbids, is, isOtherThan, requires, some, texts } from './tests.ts';

const periodsOf = (alarm: Settings): number[] =>
  alarm.known('Metrics', (one) => one.number('MetricStat.Period')).filter((period) => period > 0);
const periodOf = (alarm: Settings): number => periodsOf(alarm)[0] ?? alarm.number('Period');
const spanOf = (alarm: Settings): number => periodOf(alarm) * alarm.number('EvaluationPeriods');
const isBand = (alarm: Settings): boolean => /(?:Lower|Upper)Threshold$/.test(alarm.text('ComparisonOperator'));
const sendsTo = (type: string) => (it: Settings) =>
  it.target('DestinationArn')?.type === type && ([it, 'RoleArn'] as const);
const STREAMS = ['AWS::Kinesis::Stream', 'AWS::KinesisFirehose::DeliveryStream'] as const;

const ACTIONS = 'AlarmActions.* OKActions.* InsufficientDataActions.*';
const EXTENDED = /^(?:(?:p|tm|tc|ts|wm)(?:\d\d?(?:\.\d+)?|100)|(?:PR|TM|TC|TS|WM)\(.+\)|IQM)$/i;
const STATISTIC = /^(?:SampleCount|Average|Sum|Minimum|Maximum)$/i;

/** Ids start in lower case, and functions and operators do not. */
function strayId(alarm: Settings): string | undefined {
  const ids = texts(alarm, 'Metrics', 'Id');
  const expressions = alarm
    .known('Metrics', (one) => one.text('Expression'))
    .filter((text) => !/SELECT|["']/i.test(text));
  const stray = expressions
    .flatMap((text) => text.match(/(?<![\w.])[a-z]\w*\b(?!\s*\()/g) ?? [])
    .find((id) => !ids.includes(id) && !/^(?:and|or|not)$/.test(id));
  return stray && `No item has the id ${shown({ text: stray, secret: alarm.value('Metrics')?.secret ?? false }, 60)}.`;
}

function widgetFault(widget: JsonObject): string | false {
  const [type, properties] = [widget['type'], mapOf(widget['properties'])];
  const isPast = (key: string, most: number): boolean => !isUnsure(widget[key]) && Number(widget[key]) > most;
  if (isPast('width', 24) || isPast('x', 23)) return 'A widget lies outside the 24 columns.';
  if (!isJsonObject(widget['properties'])) return !('properties' in widget) && 'A widget has no properties.';
  if (type === 'text') return !('markdown' in properties) && 'A widget of text has no markdown.';
  if (type !== 'metric') return false;
  if (!('region' in properties) && !('annotations' in properties)) return 'A widget of metrics has no region.';
  return (
    listOf(properties['metrics']).some((one) => !Array.isArray(one) && !isUnsure(one)) &&
    'Each metric of a widget has to be a list.'
  );
}

const dashboardFault = ({ widgets }: JsonObject): string | false | undefined =>
  widgets === undefined ? 'It has no widgets.' : mapsIn(widgets).map(widgetFault).find(Boolean);

/** Texts in quotes and regular expressions may hold anything. */
const bare = (it: Settings, on: string): string =>
  it
    .text(on)
    .replaceAll(/"(?:\\.|[^"\\])*"|%[^%]*%/g, 'a')
    .trim();

const selects = (it: Settings, field: string): Settings | undefined =>
  it.items('FieldSelectors').find((one) => is(one, 'Field', field));

export const MONITORING: Service = {
  order: {
    'AWS::Config::DeliveryChannel': [
      {
        on: 'S3BucketName',
        needs: (it, self) => bucketPoliciesFor(self, it, 'S3BucketName'),
        says: 'Config writes a test file to its bucket at once.',
        source: 'reports',
      },
    ],
    'AWS::Logs::MetricFilter AWS::Logs::SubscriptionFilter AWS::Logs::LogStream': [
      byName('LogGroupName', 'AWS::Logs::LogGroup', 'LogGroupName'),
    ],
    'AWS::Logs::SubscriptionFilter': [
      {
        on: 'DestinationArn',
        needs: (it, self) => permissionsFor(self, it, 'DestinationArn', 'logs'),
        ifNone: 'No permission lets CloudWatch Logs call the function.',
        says: 'A filter tests its destination at once.',
        source: 'reports',
      },
      triesAction('DestinationArn', 'kinesis:PutRecord', sendsTo(STREAMS[0])),
      triesAction('RoleArn', 'firehose:PutRecord', sendsTo(STREAMS[1])),
    ],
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
    'AWS::CloudWatch::CompositeAlarm': [
      {
        on: 'AlarmRule',
        needsAll: true,
        needs: (it, self) =>
          Array.from((it.value('AlarmRule')?.text ?? '').matchAll(/\(\s*"?([^()"]+)"?\s*\)/g)).flatMap(([, name]) =>
            having(self, 'AWS::CloudWatch::Alarm', 'AlarmName', name),
          ),
        says: 'The alarms that a rule names as text have to exist.',
        source: 'reports',
      },
    ],
    'AWS::Logs::Destination': [
      triesAction('TargetArn', 'kinesis:PutRecord', (it) => isOf(it, 'TargetArn', 'kinesis') && [it, 'RoleArn']),
    ],
    'AWS::Config::RemediationConfiguration': [byName('ConfigRuleName', 'AWS::Config::ConfigRule', 'ConfigRuleName')],
  },
  agreement: {
    'AWS::Logs::MetricFilter AWS::Logs::SubscriptionFilter': [
      {
        on: 'LogGroupName',
        when: (it) => is(it.follow('LogGroupName', 'AWS::Logs::LogGroup'), 'LogGroupClass', 'INFREQUENT_ACCESS'),
        says: 'A log group of the class INFREQUENT_ACCESS takes no filters.',
        source: 'reports',
      },
      {
        on: 'LogGroupName',
        when(it, self) {
          const name = it.value('LogGroupName')?.text;
          return (
            beside(self, 'AWS::Lambda::Function').some(({ id }) => name === `/aws/lambda/\${${id}}`) &&
            having(self, 'AWS::Logs::LogGroup', 'LogGroupName', name).length === 0
          );
        },
        says: "A function's log group does not exist until the function has run. Add it to the template.",
        source: 'reports',
        isDoubtful: true,
      },
    ],
    'AWS::Logs::SubscriptionFilter': [
      assumedBy('RoleArn', 'logs', { isDoubtful: true }),
      ...requires(
        'RoleArn',
        (it) => isOf(it, 'DestinationArn', 'kinesis firehose'),
        'Logs go to a stream with a role.',
        'reports',
      ),
      ...forbids(
        'RoleArn',
        (it) => isOf(it, 'DestinationArn', 'lambda'),
        'A function is called with a permission, and not with a role.',
        'reports',
      ),
      {
        on: 'LogGroupName',
        when: (it, self) => having(self, self.type, 'LogGroupName', it.value('LogGroupName')?.text).indexOf(self) >= 5,
        says: 'A log group has five subscription filters at most.',
        source: 'api',
        isDoubtful: true,
      },
      ...from('reports', arnFrom('DestinationArn', 'lambda kinesis firehose logs')),
    ],
    'AWS::CloudTrail::Trail': [
      assumedBy('CloudWatchLogsRoleArn', 'cloudtrail'),
      ...from(
        'reports',
        letsIn('S3BucketName', bucketPoliciesFor, 'cloudtrail', 's3:GetBucketAcl', 's3:PutObject'),
        letsIn('SnsTopicName', topicPoliciesFor, 'cloudtrail', 'sns:Publish'),
      ),
    ],
    'AWS::Logs::Destination': [assumedBy('RoleArn', 'logs')],
  },
  inside: {
    'AWS::CloudWatch::Dashboard': from(
      'reports',
      json('DashboardBody'),
      inDocument('DashboardBody', dashboardFault, 'CloudWatch checks a dashboard at once'),
    ),
    'AWS::CloudWatch::Alarm': [
      {
        each: 'Metrics.*',
        on: 'Expression',
        when: (it) => /\bSEARCH\(/.test(it.value('Expression')?.text ?? ''),
        says: 'An alarm cannot use SEARCH.',
        source: 'reports',
      },
      {
        on: 'Metrics',
        when: (it) => it.known('Metrics', (one) => one.has('MetricStat')).filter(Boolean).length > 10,
        says: 'An alarm reads ten metrics at most.',
        source: 'reports',
      },
      demands(
        'Period',
        (text) => ['10', '20', '30'].includes(text) || !(Number(text) % 60),
        'A period is 10, 20 or 30 seconds, or a multiple of 60.',
      ),

      {
        on: 'EvaluationPeriods',
        when: (it) => spanOf(it) > (periodOf(it) < 3600 ? 86_400 : 604_800),
        says: 'An alarm looks back seven days at most, or one day if its period is under an hour.',
        source: 'api',
      },
      ...requires(
        'Threshold',
        (it) => it.has('ComparisonOperator') && !isBand(it) && !it.has('ThresholdMetricId'),
        'This comparison needs it.',
        'api',
      ),
      ...requires('ThresholdMetricId', isBand, 'This comparison is with a band of anomaly detection.', 'api'),
      {
        on: 'Metrics',
        when: (it) =>
          it.has('Metrics') &&
          !it.has('ThresholdMetricId') &&
          it.items('Metrics').filter((one) => one.isOn('ReturnData', true)).length !== 1,
        says: 'Exactly one item returns data, and ReturnData is true by default.',
        source: 'api',
      },
      {
        on: 'Period',
        when: (it) => it.number('Period') < 60 && it.text('Namespace').startsWith('AWS/'),
        says: "AWS's own metrics need at least 60 seconds.",
        source: 'reports',
        isDoubtful: true,
      },
      ...from(
        'reports',
        ordered('DatapointsToAlarm EvaluationPeriods'),
        matches('ExtendedStatistic', EXTENDED, 'It takes a percentile or the like, such as p99.9'),
        excludes('EvaluateLowSampleCountPercentile', 'Statistic'),
        within(
          'Metrics.*.MetricStat',
          about(
            'Stat',
            (it, on) => it.has(on) && !STATISTIC.test(it.text(on)) && !EXTENDED.test(it.text(on)),
            'It takes SampleCount, Average, Sum, Minimum, Maximum, or a percentile or the like',
          ),
          about(
            'Period',
            (it, on) => it.number(on) > 30 && it.number(on) % 60 > 0,
            'A longer period is a multiple of 60',
          ),
        ),
        about('Metrics', strayId, 'An expression reads the other items by their ids'),
        warns(about('Metrics', (it) => new Set(periodsOf(it)).size > 1, 'The metrics of an alarm have one period')),
        about(
          'ThresholdMetricId',
          (it, on) => it.has(on) && it.has('Metrics') && !texts(it, 'Metrics', 'Id').includes(it.text(on)),
          'It has to be the id of one of the Metrics',
        ),
        implies('ThresholdMetricId', 'ComparisonOperator=*LowerThreshold|*UpperThreshold'),
        warns(unique('Dimensions', 'Name')),
        avoids('Namespace', /[^ -~]/, 'It takes only printable ASCII'),
        about(
          'MetricName',
          (it, on) =>
            some(it, 'AlarmActions', (one) => !!one.value()?.text.endsWith(':ec2:recover')) &&
            isOtherThan(it, on, 'StatusCheckFailed_System'),
          'Only an alarm on StatusCheckFailed_System can recover an instance',
        ),
        about(
          'Dimensions',
          (it, on) =>
            some(it, 'AlarmActions', (one) => /:automate:.*:ec2:/.test(one.value()?.text ?? '')) &&
            !texts(it, on, 'Name').includes('InstanceId'),
          'An action of EC2 needs the dimension InstanceId',
        ),
        about(
          'AlarmActions.*',
          (it) => it.target()?.type.endsWith('::ScalingPolicy'),
          'An alarm cannot scale',
          '/ThresholdMetricId',
        ),
      ),
      ...from(
        'api',
        needs('Period Namespace', 'MetricName & !Metrics'),
        needs('Statistic', 'MetricName & !ExtendedStatistic & !Metrics'),
        unique('Metrics', 'Id'),
        within('Metrics.*', exactlyOne('Expression MetricStat')),
      ),
    ],
    'AWS::Logs::MetricFilter': from(
      'reports',
      within('MetricTransformations.*', excludes('DefaultValue', 'Dimensions')),
      within(
        'MetricTransformations.*',
        avoids('MetricNamespace', /^AWS\//, 'AWS keeps AWS/ for itself'),
        within('Dimensions.*', matches('Value', /^[$@]/, 'A dimension takes a field of the event, such as $.stage')),
        {
          on: 'Dimensions',
          when: (it, self) => it.has('Dimensions') && /^\s*[^\s{[]/.test(it.of(self).text('FilterPattern')),
          says: 'Only a pattern in braces or brackets has fields for dimensions.',
        },
      ),
    ),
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
    'AWS::CloudWatch::Alarm AWS::CloudWatch::CompositeAlarm': from(
      'reports',
      items('AlarmActions OKActions InsufficientDataActions', 0, 5),
      about(
        ACTIONS,
        (it) => isOf(it, '', 'sqs s3 states events logs') || (!serviceAt(it, '') && isNotOf(it, '', '')),
        'An action is the ARN of a topic, a function, a scaling policy, or an action of EC2 or Systems Manager',
      ),
      inRegion(ACTIONS),
    ),
    'AWS::CloudWatch::CompositeAlarm': from(
      'reports',
      begins(
        'AlarmRule',
        /^[\s(]*(?:NOT|AT_LEAST|TRUE|FALSE|ALARM|OK|INSUFFICIENT_DATA)\b/i,
        'A rule reads as ALARM(one) OR ALARM(other)',
      ),
      together('ActionsSuppressor ActionsSuppressorWaitPeriod ActionsSuppressorExtensionPeriod'),
    ),
    'AWS::CloudWatch::MetricStream': from('api', atMostOne('IncludeFilters ExcludeFilters')),
    'AWS::Logs::LogGroup': from(
      'api',
      avoids('LogGroupName', /^aws\//, 'A name cannot start with aws/'),
      oneOf('RetentionInDays', '1 2', 'LogGroupClass=DELIVERY'),
    ),
    'AWS::Logs::MetricFilter AWS::Logs::SubscriptionFilter': from(
      'reports',
      about(
        'FilterPattern',
        (it, on) => /^(?:\{.*[^}]|\[.*[^\]])$/s.test(bare(it, on)),
        'A pattern ends with the bracket that closes it',
      ),
      about(
        'FilterPattern',
        (it, on) => /^\{.*(?:==|\)\s*(?:AND|OR)\s*\()/s.test(bare(it, on)),
        'A pattern for JSON compares with =, and joins with && and ||',
      ),
      about(
        'FilterPattern',
        (it, on) => /^[^{[].*[:/]/s.test(bare(it, on)) && !it.text(on).includes("'"),
        'A term with a colon or a slash needs double quotes of its own',
      ),
    ),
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
