// EventBridge, with its scheduler and pipes.
import type { Settings } from '../../query/settings.ts';
import { shown } from '../../query/value.ts';
import { arnFrom, isBus, isFifo, isNotOf, isOf, readsStream, serviceAt } from './arns.ts';
import { inDocument, isNoJson, json } from './documents.ts';
import {
  about,
  atLeastOne,
  atMostOne,
  avoids,
  begins,
  excludes,
  from,
  implies,
  inRegion,
  matches,
  needs,
  spelling,
  unique,
  warns,
  within,
  type Fact,
} from './forms.ts';
import type { Service } from './model.ts';
import { pattern } from './patterns.ts';
import { assumedBy, triesAction } from './roles.ts';
import { cron, timeZone } from './schedules.ts';
import { byName, doubtful, forbids, isJson, requires } from './tests.ts';

const TARGETS = 'Targets.*';
const NEEDS_ROLE = 'states kinesis firehose ecs codebuild codepipeline batch ssm glue redshift sagemaker';
const needsRole = (it: Settings): boolean =>
  isOf(it, 'Arn', NEEDS_ROLE) || (isOf(it, 'Arn', 'events') && !!it.target('Arn'));

/** A block of parameters is for the targets or sources of one service. Each row is a block and its services. */
const blocksFor = (arn: string, blocks: Readonly<Record<string, string>>): Fact[] =>
  Object.entries(blocks).flatMap(([block, services]) =>
    about(block, (it, on) => it.has(on) && isNotOf(it, arn, services), `It is not for the service of this ${arn}`),
  );

const neededFor = (arn: string, blocks: Readonly<Record<string, string>>): Fact[] =>
  Object.entries(blocks).flatMap(([block, service]) =>
    about(block, (it, on) => !it.has(on) && isOf(it, arn, service), `It is needed where the ${arn} is of ${service}`),
  );

/** What the targets of rules and of schedules share. */
const TARGET = [
  ...neededFor('Arn', { EcsParameters: 'ecs' }),
  ...blocksFor('Arn', { EcsParameters: 'ecs', KinesisParameters: 'kinesis' }),
  ...about('SqsParameters', (it, on) => !it.has(on) && isFifo(it, 'Arn'), 'A FIFO queue needs a MessageGroupId'),
  ...about('DeadLetterConfig.Arn', isFifo, 'Dead letters cannot go to a FIFO queue'),
  ...arnFrom('DeadLetterConfig.Arn', 'sqs'),
  ...about('Arn', (it, on) => isOf(it, on, 's3 dynamodb'), 'A bucket or a table cannot be a target'),
  ...inRegion('Arn').map((fact): Fact => ({
    ...fact,
    when: (it, self, region) => !isOf(it, 'Arn', 'events') && fact.when(it, self, region),
  })),
];

const TASK = [
  ...needs('NetworkConfiguration', 'LaunchType=FARGATE'),
  ...excludes('PlatformVersion', 'LaunchType=EC2'),
  ...atMostOne('LaunchType CapacityProviderStrategy'),
];

/** An attribute in the plural, such as NameServers, is a list already. */
const namesOne = (it: Settings): boolean => !!it.target() && !/\.\w+s\}$/.test(it.value()?.text ?? '');

const PLACEHOLDER = /<([\w.-]+)>/g;

function strayPlaceholder(it: Settings): string | undefined {
  const known = it.keys('InputPathsMap');
  const names = Array.from(spelling(it, 'InputTemplate').matchAll(PLACEHOLDER), ([, name = '']) => name);
  const stray = names.find((name) => !known.includes(name) && !name.startsWith('aws.events.'));
  return stray && `It has no ${shown({ text: stray, secret: it.value('InputTemplate')?.secret ?? false }, 60)}.`;
}

const STREAM_SOURCES = {
  'SourceParameters.KinesisStreamParameters': 'kinesis',
  'SourceParameters.DynamoDBStreamParameters': 'dynamodb',
};

const isStandard = (it: Settings, path: string): boolean =>
  it.follow(path, 'AWS::StepFunctions::StateMachine').text('StateMachineType', 'STANDARD') === 'STANDARD';

const INVOCATION = 'TargetParameters.StepFunctionStateMachineParameters.InvocationType';

export const EVENTS: Service = {
  order: {
    'AWS::Events::Rule AWS::Events::EventBusPolicy': [byName('EventBusName', 'AWS::Events::EventBus', 'Name')],
    'AWS::Scheduler::Schedule': [byName('GroupName', 'AWS::Scheduler::ScheduleGroup', 'Name')],
    'AWS::Pipes::Pipe': ['sqs:ReceiveMessage', 'dynamodb:GetRecords', 'kinesis:GetRecords'].map((action) =>
      triesAction(
        'Source',
        action,
        (it) =>
          action.startsWith(`${serviceAt(it, 'Source')}:`) && it.text('DesiredState') !== 'STOPPED' && [it, 'RoleArn'],
      ),
    ),
  },
  agreement: {
    'AWS::Events::Rule': [
      ...requires(
        'RoleArn',
        (it, self) => needsRole(it) && !it.of(self).has('RoleArn'),
        'EventBridge reaches such a target with a role.',
        'reports',
        TARGETS,
      ),
      // Older rules reach the bus of another account without one.
      ...doubtful(
        requires(
          'RoleArn',
          (it, self) => /^arn:.*:event-bus\//.test(it.value('Arn')?.text ?? '') && !it.of(self).has('RoleArn'),
          'A new rule reaches another bus with a role.',
          'reports',
          TARGETS,
        ),
      ),
      assumedBy('RoleArn', 'events', { each: TARGETS, isDoubtful: true }),
      ...from(
        'reports',
        within(
          TARGETS,
          TARGET,
          neededFor('Arn', { BatchParameters: 'batch' }),
          about(
            'RoleArn',
            (it, on) => it.has(on) && isOf(it, 'Arn', 'logs'),
            'A log group is reached by its own policy, and not with a role',
          ),
          about(
            'Input InputPath InputTransformer',
            (it, on) => it.has(on) && isBus(it, 'Arn'),
            'An event reaches another bus as it is',
          ),
          {
            on: 'Arn',
            when: (it, self) => !!it.target('Arn') && it.target('Arn') === it.of(self).target('EventBusName'),
            says: 'A rule cannot send to its own bus.',
          },
        ),
      ),
    ],
    'AWS::Scheduler::Schedule': [
      assumedBy('Target.RoleArn', 'scheduler'),
      ...from(
        'reports',
        within(
          'Target',
          TARGET,
          about(
            'EventBridgeParameters',
            (it, on) => !it.has(on) && isBus(it, 'Arn'),
            'An event for a bus needs its source and type',
          ),
          about(
            'Input',
            (it, on) => isOf(it, 'Arn', 'lambda states events scheduler') && isNoJson(it, on),
            'This target takes JSON',
          ),
        ),
      ),
    ],
    'AWS::Pipes::Pipe': [
      assumedBy('RoleArn', 'pipes', { isDoubtful: true }),
      ...from(
        'reports',
        arnFrom('Enrichment', 'lambda states execute-api events'),
        about(
          'Source',
          (it, on) => isOf(it, on, 'sns s3 lambda events firehose'),
          'A pipe reads a queue, a stream or a broker',
        ),
        readsStream('Source'),
        neededFor('Source', STREAM_SOURCES),
        neededFor('Target', { 'TargetParameters.KinesisStreamParameters': 'kinesis' }),
        blocksFor('Source', { ...STREAM_SOURCES, 'SourceParameters.SqsQueueParameters': 'sqs' }),
        blocksFor('Target', {
          'TargetParameters.SqsQueueParameters': 'sqs',
          'TargetParameters.LambdaFunctionParameters': 'lambda',
          'TargetParameters.StepFunctionStateMachineParameters': 'states',
          'TargetParameters.EventBridgeEventBusParameters': 'events',
        }),
        {
          each: 'SourceParameters.*',
          on: 'BatchSize',
          when: (it, self) => it.number('BatchSize') > 10 && isOf(it.of(self), 'Target', 'sqs sns events'),
          says: 'This target takes batches of 10 at most.',
        },
      ),
      // The pipe may be created, and fail with its first event.
      ...from(
        'api',
        warns(
          about(
            INVOCATION,
            (it, on) => isStandard(it, 'Target') && it.text(on) !== 'FIRE_AND_FORGET',
            'A standard state machine can be started only with FIRE_AND_FORGET',
          ),
          about('Enrichment', isStandard, 'Only an express state machine can enrich events'),
        ),
      ),
    ],
  },
  inside: {
    'AWS::Events::Rule': [
      ...forbids(
        'ScheduleExpression',
        (it) =>
          it.target('EventBusName')?.type === 'AWS::Events::EventBus' ||
          !/^$|^default$|\/default$/.test(it.text('EventBusName')),
        'Only the default bus has schedules.',
        'reports',
      ),
      ...from(
        'reports',
        unique('Targets', 'Id'),
        within(TARGETS, atMostOne('Input InputPath InputTransformer')),
        cron('ScheduleExpression'),
        inDocument(
          'EventPattern',
          (filter) => JSON.stringify(filter).length > 4096,
          'A pattern has 4,096 characters at most',
        ),
        about('EventPattern.*', namesOne, 'A pattern gives each key a list of values'),
        within(
          TARGETS,
          json('Input'),
          within('EcsParameters', TASK),
          matches(
            'InputPath InputTransformer.InputPathsMap.*',
            /^\$(?!.*\[['"])/,
            'A path starts with $, and has no names in brackets',
          ),
          within(
            'InputTransformer',
            about('InputPathsMap', strayPlaceholder, 'Each <name> of the template has to be defined here'),
            begins(
              'InputTemplate',
              /^\s*(?:["{[<\d-]|true|false|null)/,
              'A template is JSON, so plain text needs double quotes of its own',
            ),
          ),
        ),
      ),
      ...from(
        'api',
        excludes('ScheduleExpression', 'State=ENABLED_WITH_ALL*'),
        within(
          TARGETS,
          within(
            'InputTransformer',
            about(
              'InputPathsMap',
              (it, on) => it.keys(on).some((key) => /^aws\./i.test(key)),
              'AWS keeps aws. for its own names',
            ),
            about(
              'InputTemplate',
              (it, on) => /^\s*\{/.test(it.text(on)) && !isJson(it.text(on).replaceAll(PLACEHOLDER, '0')),
              'With values for its names, it has to be JSON',
            ),
          ),
          within(
            'EcsParameters',
            begins('TaskDefinitionArn', /^arn:/, 'It takes an ARN'),
            implies('NetworkConfiguration.AwsVpcConfiguration.AssignPublicIp=ENABLED', 'LaunchType!=EC2'),
          ),
        ),
      ),
    ],
    'AWS::Scheduler::Schedule': from(
      'reports',
      within('FlexibleTimeWindow', needs('MaximumWindowInMinutes', 'Mode=FLEXIBLE')),
      matches(
        'ScheduleExpression',
        /^(?:cron\(.*|rate\( *0*[1-9]\d* *(?:minute|hour|day)s? *|at\(\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?)\)$/i,
        'A schedule reads as rate(5 minutes), cron(0 9 * * ? *) or at(2030-01-31T09:00:00)',
      ),
      cron('ScheduleExpression', [5, 6]),
      timeZone('ScheduleExpressionTimezone'),
      within('FlexibleTimeWindow', excludes('MaximumWindowInMinutes', 'Mode=OFF')),
      matches(
        'StartDate EndDate',
        /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/,
        'A time reads as 2030-01-31T09:00:00.000Z',
      ),
      about(
        'StartDate',
        (it) => Date.parse(it.text('StartDate')) >= Date.parse(it.text('EndDate')),
        'It has to come before EndDate',
      ),
      within(
        'Target',
        within('EcsParameters', TASK),
        about(
          'Input',
          (it, on) => !it.has(on) && it.value('Arn')?.text.includes(':aws-sdk:'),
          'A call of an API needs its input',
        ),
        avoids(
          'Arn',
          /:aws-sdk:[\w-]+:(?:[A-Z]|(?:get|describe|list)[A-Z])/,
          'The action starts in lower case, and is none that only reads',
        ),
      ),
    ),
    'AWS::Scheduler::ScheduleGroup AWS::Events::EventBus': from(
      'reports',
      avoids('Name', /^default$/, 'Each account has that one already'),
    ),
    'AWS::Events::EventBus': from('api', avoids('Name', /\//, 'It has no slash', '!EventSourceName')),
    'AWS::Events::Connection': from(
      'reports',
      needs('AuthParameters.BasicAuthParameters', 'AuthorizationType=BASIC'),
      needs('AuthParameters.ApiKeyAuthParameters', 'AuthorizationType=API_KEY'),
      needs('AuthParameters.OAuthParameters', 'AuthorizationType=OAUTH_CLIENT_CREDENTIALS'),
    ),
    'AWS::Events::ApiDestination': from(
      'reports',
      begins('InvocationEndpoint', /^https:\/\//i, 'It starts with https://'),
    ),
    'AWS::Pipes::Pipe': from(
      'reports',
      within('SourceParameters.FilterCriteria.Filters.*', pattern('Pattern')),
      within(
        'LogConfiguration',
        atLeastOne('CloudwatchLogsLogDestination FirehoseLogDestination S3LogDestination', 'Level!=OFF|'),
      ),
    ),
  },
};
