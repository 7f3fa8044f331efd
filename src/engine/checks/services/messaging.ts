// SQS, SNS and Kinesis.
import { isJsonObject, type JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { arnFrom, isFifo, isOf } from './arns.ts';
import { inDocument, json } from './documents.ts';
import {
  about,
  avoids,
  begins,
  excludes,
  from,
  implies,
  inRegion,
  items,
  longest,
  matches,
  needs,
  oneOf,
  ordered,
  range,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { pattern } from './patterns.ts';
import { assumedBy } from './roles.ts';
import { byArn, is, isOtherThan, oneOrMany } from './tests.ts';

const [QUEUE, TOPIC] = ['AWS::SQS::Queue', 'AWS::SNS::Topic'];

const REDRIVE = 'RedrivePolicy.deadLetterTargetArn';

const ENDPOINTS = [
  ...needs('Endpoint', 'Protocol'),
  ...oneOf('Protocol', 'http https email email-json sms sqs application lambda firehose'),
  ...matches('Endpoint', /^[^@,]+@[^@,]+$/, 'It takes one mail address', 'Protocol=email|email-json'),
  ...begins('Endpoint', /^https:\/\//i, 'It starts with https://', 'Protocol=https'),
  ...begins('Endpoint', /^http:\/\//i, 'It starts with http://', 'Protocol=http'),
  ...matches('Endpoint', /^\+?[\d ().-]+$/, 'It takes a telephone number', 'Protocol=sms'),
  ...['sqs', 'lambda', 'firehose'].flatMap((service) => arnFrom('Endpoint', service, `Protocol=${service}`)),
];

const isFifoTopic = (it: Settings): boolean => it.follow('TopicArn', TOPIC).isOn('FifoTopic');

const combinationsOf = (filter: JsonObject): number =>
  Object.values(filter).reduce<number>((product, one) => product * (Array.isArray(one) ? one.length : 1), 1);

export const MESSAGING: Service = {
  agreement: {
    'AWS::SNS::Subscription': [
      {
        on: 'Endpoint',
        when: (it) => it.follow('Endpoint', QUEUE).isOn('FifoQueue') && !it.follow('TopicArn', TOPIC).isOn('FifoTopic'),
        says: 'Only a FIFO topic delivers to a FIFO queue.',
        source: 'reports',
      },
      {
        on: 'Protocol',
        when: (it) => isOtherThan(it, 'Protocol', 'sqs') && it.follow('TopicArn', TOPIC).isOn('FifoTopic'),
        says: 'A FIFO topic delivers only to queues.',
        source: 'reports',
      },
      assumedBy('SubscriptionRoleArn', 'sns', { isDoubtful: true }),
      ...from(
        'api',
        about(
          REDRIVE,
          (it, on) =>
            !it.follow(on, QUEUE).isOn('FifoQueue') &&
            isFifoTopic(it) &&
            it.follow('Endpoint', QUEUE).isOn('FifoQueue'),
          'The dead letters of a FIFO subscription go to a FIFO queue',
        ),
        about('ReplayPolicy', (it, on) => it.has(on) && !isFifoTopic(it), 'Only a FIFO topic replays'),
      ),
    ],
    [TOPIC]: [
      {
        each: 'Subscription.*',
        on: 'Endpoint',
        when: (it, self) => it.follow('Endpoint', QUEUE).isOn('FifoQueue') && !it.of(self).isOn('FifoTopic'),
        says: 'Only a FIFO topic delivers to a FIFO queue.',
        source: 'reports',
      },
      {
        each: 'Subscription.*',
        on: 'Protocol',
        when: (it, self) => isOtherThan(it, 'Protocol', 'sqs') && it.of(self).isOn('FifoTopic'),
        says: 'A FIFO topic delivers only to queues.',
        source: 'reports',
      },
      assumedBy('', 'sns', {
        each: 'DeliveryStatusLogging.*.SuccessFeedbackRoleArn DeliveryStatusLogging.*.FailureFeedbackRoleArn',
      }),
    ],
    [QUEUE]: [
      {
        on: 'RedrivePolicy',
        when: (it) =>
          isOf(it, REDRIVE, 'sqs') &&
          !(it.value(REDRIVE)?.text.endsWith('}') && !it.target(REDRIVE)) &&
          isFifo(it, REDRIVE) !== it.isOn('FifoQueue'),
        says: 'A queue and its dead-letter queue are both FIFO, or neither is.',
        source: 'api',
      },
      ...from(
        'api',
        about(
          'RedrivePolicy',
          (it) => is(it.follow(REDRIVE, QUEUE), 'RedriveAllowPolicy.redrivePermission', 'denyAll'),
          'The other queue denies all use for dead letters',
        ),
      ),
    ],
  },
  inside: {
    [QUEUE]: [
      {
        on: 'QueueName',
        when: (it) => it.value('QueueName')?.text.endsWith('.fifo') && !it.isOn('FifoQueue'),
        says: 'Only the name of a FIFO queue ends in .fifo.',
        source: 'reports',
      },
      ...from(
        'reports',
        excludes('ContentBasedDeduplication DeduplicationScope FifoThroughputLimit', 'FifoQueue!=true'),
        avoids(
          'QueueName',
          /[^\w.-]|\.(?!fifo$|a$)/,
          'A name has letters, digits, _ and -, and no dot but that of .fifo',
        ),
        longest('QueueName', 80),
        about(
          'QueueName',
          (it, on) => /\}[\w-]*[a-z]$/i.test(it.value(on)?.text ?? '') && !it.value(on)?.text.endsWith('fifo'),
          'It ends in .fifo',
          'FifoQueue=true',
        ),
        // Last reported at the end of 2024.
        warns(avoids('FifoQueue', /^false$/i, 'SQS refuses false, as an unknown attribute. Leave it out')),
        oneOf('DeduplicationScope', 'messageGroup queue'),
        json('RedrivePolicy'),
        inDocument(
          'RedrivePolicy',
          (policy) => !('deadLetterTargetArn' in policy && 'maxReceiveCount' in policy),
          'It needs the keys deadLetterTargetArn and maxReceiveCount',
        ),
        range('RedrivePolicy.maxReceiveCount', 1, 1000),
        inRegion(REDRIVE),
        within(
          'RedriveAllowPolicy',
          oneOf('redrivePermission', 'allowAll denyAll byQueue'),
          needs('sourceQueueArns', 'redrivePermission=byQueue'),
          excludes('sourceQueueArns', 'redrivePermission=allowAll|denyAll'),
        ),
      ),
      ...from(
        'api',
        excludes('KmsMasterKeyId', 'SqsManagedSseEnabled=true'),
        implies('FifoThroughputLimit=perMessageGroupId', 'DeduplicationScope=messageGroup'),
      ),
    ],
    'AWS::SNS::TopicPolicy AWS::SNS::TopicInlinePolicy': [
      {
        each: 'PolicyDocument.Statement.*',
        on: 'Action',
        when: (it) => oneOrMany(it, 'Action').some((one) => /^sns:\*$/i.test(one.text(''))),
        says: "SNS may refuse sns:* in a topic's policy. List the actions.",
        source: 'reports',
        isDoubtful: true,
      },
    ],
    [TOPIC]: [
      {
        on: 'TopicName',
        when: (it) => it.has('TopicName') && it.text('TopicName').endsWith('.fifo') !== it.isOn('FifoTopic'),
        says: 'The name of a FIFO topic ends in .fifo, and no other does.',
        source: 'reports',
      },
      ...from(
        'reports',
        implies('ContentBasedDeduplication=true', 'FifoTopic=true'),
        within('Subscription.*', ENDPOINTS),
        avoids(
          'TopicName',
          /[^\w.-]|\.(?!fifo$|a$)/,
          'A name has letters, digits, _ and -, and no dot but that of .fifo',
        ),
        longest('DisplayName', 100),
        excludes('ArchivePolicy FifoThroughputScope', 'FifoTopic!=true'),
        range('ArchivePolicy.MessageRetentionPeriod', 1, 365),
        oneOf('SignatureVersion', '1 2'),
        oneOf('TracingConfig', 'PassThrough Active'),
      ),
    ],
    'AWS::SNS::Subscription': [
      {
        on: 'FilterPolicy',
        when: (it) => it.keys('FilterPolicy').length > 5,
        says: 'A filter has five keys at most.',
        source: 'reports',
      },
      ...from(
        'api',
        implies('RawMessageDelivery=true', 'Protocol=sqs|http|https|firehose|'),
        needs('SubscriptionRoleArn', 'Protocol=firehose'),
      ),
      ...from(
        'reports',
        ENDPOINTS,
        arnFrom('TopicArn', 'sns'),
        inRegion('TopicArn').map((fact): Fact => ({
          ...fact,
          when: (it, self, region) => !it.has('Region') && fact.when(it, self, region),
          says: 'A topic in another region needs the property Region.',
        })),
        oneOf('FilterPolicyScope', 'MessageAttributes MessageBody'),
        pattern('FilterPolicy'),
        inDocument(
          'FilterPolicy',
          (filter) => Object.values(filter).some(isJsonObject),
          'A filter cannot be nested',
          'FilterPolicyScope!=MessageBody',
        ),
        inDocument(
          'FilterPolicy',
          (filter) => combinationsOf(filter) > 150,
          'A filter has 150 combinations of values at most',
        ),
        within(
          'DeliveryPolicy.healthyRetryPolicy',
          range('numRetries', 0, 100),
          range('maxDelayTarget', 1, 3600),
          ordered('minDelayTarget maxDelayTarget'),
        ),
      ),
    ],
    'AWS::Kinesis::Stream': from(
      'reports',
      excludes('ShardCount', 'StreamModeDetails.StreamMode=ON_DEMAND'),
      needs('ShardCount', 'StreamModeDetails.StreamMode=PROVISIONED'),
      range('RetentionPeriodHours', 24),
      items('DesiredShardLevelMetrics', 1, 1, 'DesiredShardLevelMetrics~ALL'),
    ),
    [`${QUEUE} AWS::SNS::Subscription`]: from('reports', arnFrom(REDRIVE, 'sqs')),
    'AWS::SQS::QueuePolicy': from('reports', avoids('Queues.*', /^arn:/, "It takes a queue's URL, and not its ARN")),
    'AWS::SNS::TopicPolicy': from('reports', arnFrom('Topics.*', 'sns')),
  },
  order: {
    [QUEUE]: [byArn(REDRIVE, /:sqs:.*\}:(.+)$/, QUEUE, 'QueueName')],
  },
};
