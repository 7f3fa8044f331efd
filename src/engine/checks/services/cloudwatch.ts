// CloudWatch's alarms, dashboards and metric streams.
import { isJsonObject, type JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { shown } from '../../query/value.ts';
import { isNotOf, isOf, serviceAt } from './arns.ts';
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
  ordered,
  together,
  unique,
  warns,
  within,
} from './forms.ts';
import { having } from './links.ts';
import type { Service } from './model.ts';
import { demands, isOtherThan, requires, some, texts } from './tests.ts';

const periodsOf = (alarm: Settings): number[] =>
  alarm.known('Metrics', (one) => one.number('MetricStat.Period')).filter((period) => period > 0);
const periodOf = (alarm: Settings): number => periodsOf(alarm)[0] ?? alarm.number('Period');
const spanOf = (alarm: Settings): number => periodOf(alarm) * alarm.number('EvaluationPeriods');
const isBand = (alarm: Settings): boolean => /(?:Lower|Upper)Threshold$/.test(alarm.text('ComparisonOperator'));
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

export const CLOUDWATCH: Service = {
  order: {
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
  },
};
