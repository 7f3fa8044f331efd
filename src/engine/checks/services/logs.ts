// CloudWatch Logs.
import type { Settings } from '../../query/settings.ts';
import { arnFrom, isOf } from './arns.ts';
import { about, avoids, excludes, from, matches, oneOf, within } from './forms.ts';
import { beside, having, permissionsFor } from './links.ts';
import type { Service } from './model.ts';
import { assumedBy, triesAction } from './roles.ts';
import { byName, forbids, is, requires } from './tests.ts';

const sendsTo = (type: string) => (it: Settings) =>
  it.target('DestinationArn')?.type === type && ([it, 'RoleArn'] as const);
const STREAMS = ['AWS::Kinesis::Stream', 'AWS::KinesisFirehose::DeliveryStream'] as const;

/** Texts in quotes and regular expressions may hold anything. */
const bare = (it: Settings, on: string): string =>
  it
    .text(on)
    .replaceAll(/"(?:\\.|[^"\\])*"|%[^%]*%/g, 'a')
    .trim();

export const LOGS: Service = {
  order: {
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
    'AWS::Logs::Destination': [
      triesAction('TargetArn', 'kinesis:PutRecord', (it) => isOf(it, 'TargetArn', 'kinesis') && [it, 'RoleArn']),
    ],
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
    'AWS::Logs::Destination': [assumedBy('RoleArn', 'logs')],
  },
  inside: {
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
  },
};
