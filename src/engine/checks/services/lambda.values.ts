// What Lambda demands of values, beyond their schemas.
import { isJsonObject, type JsonObject } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import { arnOf } from '../../query/value.ts';
import { inDocument, isUnsure, json } from './documents.ts';
import {
  about,
  atMostOne,
  avoids,
  begins,
  exactlyOne,
  excludes,
  from,
  inRegion,
  items,
  matches,
  needs,
  ordered,
  range,
  spelling,
  together,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { count, is, isOtherThan, some } from './tests.ts';

/** The service of the resource that a value names, by its reference or its ARN. */
export const serviceAt = (it: Settings, path: string): string | undefined =>
  it.target(path)?.type.split('::')[1]?.toLowerCase() ?? arnOf(it.value(path)?.text ?? '')?.service;

/** It names a resource of one of these services, which it cannot take. */
const isNoneOf = (names: string, services: string, says: string): Fact[] =>
  about(names, (it, on) => services.split(' ').includes(serviceAt(it, on) ?? ''), says);

const noFifoTopic = (names: string): Fact[] =>
  about(
    names,
    (it, on) => spelling(it, on).endsWith('.fifo') || it.follow(on, 'AWS::SNS::Topic').isOn('FifoTopic'),
    'It cannot be a FIFO topic or queue',
  );

const forSource = (services: string, facts: readonly Fact[], name: string): Fact[] =>
  facts.map((fact) => ({
    ...fact,
    when: (it, self) =>
      (services.split(' ').includes(serviceAt(it, 'EventSourceArn') ?? '') ||
        (name === 'Kafka' && it.has('SelfManagedEventSource'))) &&
      fact.when(it, self),
    says: fact.says.replace(/\.$/, ` for ${name}.`),
  }));

const hasBareLeaf = (pattern: JsonObject): boolean =>
  Object.values(pattern).some((value) =>
    isJsonObject(value) ? hasBareLeaf(value) : !Array.isArray(value) && !isUnsure(value),
  );

const RUNTIME_UPDATES: Fact[] = [
  ...needs('RuntimeVersionArn', 'UpdateRuntimeOn=Manual'),
  ...excludes('RuntimeVersionArn', 'UpdateRuntimeOn!=Manual'),
];
const [FAILURE, WEIGHTS] = ['DestinationConfig.OnFailure.Destination', 'RoutingConfig.AdditionalVersionWeights'];

export const LAMBDA_VALUES: Service = {
  inside: {
    'AWS::Lambda::Function': [
      ...from(
        'api',
        avoids(
          'FunctionName',
          /^(?!arn:|\d{12}:)(?:.*[^\w-]|.{65})/,
          'A name has up to 64 letters, digits, hyphens and underscores',
        ),

        inRegion('Layers.* DeadLetterConfig.TargetArn KmsKeyArn CodeSigningConfigArn'),
        isNoneOf('DeadLetterConfig.TargetArn', 's3 lambda events kinesis', 'Dead letters go to a queue or a topic'),
        noFifoTopic('DeadLetterConfig.TargetArn'),
        {
          on: 'Code.ImageUri',
          // `sam build` makes the image that the Metadata describes.
          when: (it, self) =>
            is(it, 'PackageType', 'Image') && !it.has('Code.ImageUri') && !it.whole(self).has('Metadata.Dockerfile'),
          says: 'The PackageType Image needs it.',
        },
        excludes('CodeSigningConfigArn', 'PackageType=Image'),
        excludes('ImageConfig', 'PackageType!=Image & !Code.ImageUri'),

        within('RuntimeManagementConfig', RUNTIME_UPDATES),
        within(
          'LoggingConfig',
          avoids('LogGroup', /^aws\/|^arn:/, "It is a log group's name, which cannot start with aws/"),
          excludes('ApplicationLogLevel SystemLogLevel', '!LogFormat'),
        ),
        about(
          'Environment.Variables',
          (it, on) => it.keys(on).some((key) => !/^[a-z]\w+$/i.test(key)),
          'A name starts with a letter, and has two or more letters, digits and underscores',
        ),
        within(
          'Code',
          together('S3Bucket S3Key'),
          atMostOne('ZipFile S3Bucket ImageUri'),
          avoids(
            'ImageUri',
            /^(?:public\.ecr\.aws|docker\.io|ghcr\.io|quay\.io|https?:)/,
            'An image comes from a private repository of ECR',
          ),
          {
            on: 'ImageUri',
            when(it, _, region) {
              const named = /\.dkr\.ecr\.([a-z-]+-\d)\./.exec(spelling(it, 'ImageUri'))?.[1];
              return !!region && !!named && named !== region;
            },
            says: "The repository has to be in the stack's own region.",
          },
        ),
      ),
      ...from('api', begins('KmsKeyArn', /^arn:/, 'It takes an ARN')),
    ],
    'AWS::Lambda::Version': [...from('api', within('RuntimePolicy', RUNTIME_UPDATES))],
    'AWS::Lambda::Alias': [
      ...from(
        'api',

        items(WEIGHTS, 0, 1),
        about(
          WEIGHTS,
          (it, on) =>
            some(
              it,
              on,
              (one) =>
                one.has('FunctionVersion') && one.value('FunctionVersion')?.text === it.value('FunctionVersion')?.text,
            ),
          "It is for another version than the alias's own",
        ),
        within(
          `${WEIGHTS}.*`,
          range('FunctionWeight', 0, 1),
          avoids('FunctionVersion', /^\$LATEST$/, 'It takes a published version'),
        ),
      ),
    ],
    'AWS::Lambda::Permission': [
      ...from(
        'reports',
        avoids('FunctionName', /:\$LATEST$/, 'A permission cannot name $LATEST. Leave the qualifier out'),
        matches(
          'Principal',
          /^(?:\*|\d{12}|arn:.+|[\w.-]+\.(?:amazonaws\.com(?:\.cn)?|amazon\.com|aws\.internal|[\w.]+\.gov))$/,
          'It is a service such as s3.amazonaws.com, an account, an ARN or *',
        ),
      ),
    ],
    'AWS::Lambda::Url': [
      ...from(
        'reports',
        avoids('Qualifier', /^\$LATEST$/, 'It takes an alias, or is left out'),
        within(
          'Cors',
          about(
            'AllowMethods AllowOrigins',
            (it, on) => some(it, on, (one) => is(one, '', '*')) && count(it, on) > 1,
            'A star stands alone',
          ),
          begins('AllowOrigins.*', /^\*$|:\/\//, 'An origin starts with its protocol'),
        ),
      ),
    ],
    'AWS::Lambda::EventInvokeConfig': [
      ...from(
        'api',
        within(
          'DestinationConfig.*',
          noFifoTopic('Destination'),
          inRegion('Destination'),
          isNoneOf(
            'Destination',
            'kinesis dynamodb stepfunctions states',
            'It is a queue, a topic, a function, a bus or a bucket',
          ),
        ),
        isNoneOf('DestinationConfig.OnSuccess.Destination', 's3', 'A bucket takes only failures'),
      ),
    ],
    'AWS::Lambda::EventSourceMapping': [
      ...from(
        'api',
        exactlyOne('EventSourceArn SelfManagedEventSource'),
        isNoneOf(
          'EventSourceArn',
          'sns s3 events kinesisfirehose firehose logs',
          'Lambda does not poll this service. Let it call the function',
        ),
        inRegion('EventSourceArn'),
        excludes('StartingPositionTimestamp', 'StartingPosition!=AT_TIMESTAMP'),
        range('MaximumRecordAgeInSeconds', 60, 604_800, 'MaximumRecordAgeInSeconds!=-1'),
        atMostOne('ScalingConfig.MaximumConcurrency ProvisionedPollerConfig.MaximumPollers'),
        within('ProvisionedPollerConfig', ordered('MinimumPollers MaximumPollers')),
        noFifoTopic(FAILURE),
        about(FAILURE, (it, on) => it.follow(on, 'AWS::SQS::Queue').isOn('FifoQueue'), 'It cannot be a FIFO queue'),
        isNoneOf(FAILURE, 'lambda events', 'Failures go to a queue, a topic or a bucket'),
        forSource('kafka msk', needs('Topics'), 'Kafka'),
        forSource(
          'mq amazonmq',
          [...needs('Queues SourceAccessConfigurations'), ...excludes('StartingPosition')],
          'a broker',
        ),
        items('FilterCriteria.Filters', 0, 10),
        within(
          'FilterCriteria.Filters.*',
          json('Pattern'),
          inDocument('Pattern', hasBareLeaf, 'Each value of a pattern stands in a list'),
        ),
      ),
      ...from(
        'api',
        about(
          'BatchSize MaximumBatchingWindowInSeconds',
          (it, on) => spelling(it, 'EventSourceArn').endsWith('.fifo') && it.number(on) > (on === 'BatchSize' ? 10 : 0),
          'A FIFO queue gives 10 messages at most, without a window',
        ),
      ),
    ],
    'AWS::Lambda::LayerVersionPermission': [
      ...from(
        'api',
        about(
          'OrganizationId',
          (it, on) => it.has(on) && isOtherThan(it, 'Principal', '*'),
          'It narrows the Principal *, and no other',
        ),
      ),
    ],
  },
};
