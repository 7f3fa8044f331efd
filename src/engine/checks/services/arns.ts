// Which service an ARN is of, whether it is written out or comes from a resource.
import { own } from '../../document/tree/plain.ts';
import type { Settings } from '../../query/settings.ts';
import type { Located } from '../../query/site.ts';
import { arnOf } from '../../query/value.ts';
import { listed } from './conditions.ts';
import { about, type Fact } from './forms.ts';

const SERVICE_OF: Readonly<Record<string, string>> = {
  'AWS::Batch::JobQueue': 'batch',
  'AWS::CodeBuild::Project': 'codebuild',
  'AWS::DynamoDB::Table': 'dynamodb',
  'AWS::ECS::Cluster': 'ecs',
  'AWS::Events::ApiDestination': 'events',
  'AWS::Events::EventBus': 'events',
  'AWS::Kinesis::Stream': 'kinesis',
  'AWS::KinesisFirehose::DeliveryStream': 'firehose',
  'AWS::Lambda::Alias': 'lambda',
  'AWS::Lambda::Function': 'lambda',
  'AWS::Lambda::Version': 'lambda',
  'AWS::Logs::LogGroup': 'logs',
  'AWS::S3::Bucket': 's3',
  'AWS::SNS::Topic': 'sns',
  'AWS::SQS::Queue': 'sqs',
  'AWS::StepFunctions::StateMachine': 'states',
};

/** A `Ref` to one of these gives a name or an id, and `GetAtt` with `Arn` the ARN. A test holds them against AWS's data. */
export const REF_IS_NO_ARN: ReadonlySet<string> = new Set(
  `CloudWatch::Alarm CloudWatch::CompositeAlarm CodeBuild::Project CodeCommit::Repository CodePipeline::Pipeline Cognito::UserPool
    DynamoDB::GlobalTable DynamoDB::Table ECR::Repository ECS::Cluster EFS::FileSystem EKS::Cluster Elasticsearch::Domain
    Events::ApiDestination Events::Connection Events::EventBus Events::Rule IAM::Group IAM::InstanceProfile IAM::Role IAM::User
    Kinesis::Stream KinesisFirehose::DeliveryStream KMS::Key KMS::ReplicaKey Lambda::Function Logs::Destination Logs::LogGroup
    OpenSearchService::Domain Pipes::Pipe S3::Bucket Scheduler::Schedule SQS::Queue WAFv2::WebACL`
    .split(/\s+/)
    .map((type) => `AWS::${type}`),
);

/** The resource whose `Ref` a text starts with. */
export const refAtStart = ({ site }: Located, text = ''): Located | undefined =>
  site.scope.survey.resources.get(/^\$\{([^.}]+)\}/.exec(text)?.[1] ?? '');

export const startsWithName = (self: Located, text?: string): boolean =>
  REF_IS_NO_ARN.has(refAtStart(self, text)?.type ?? '');

/** Empty where it cannot be told. */
export const serviceAt = (it: Settings, path: string): string =>
  own(SERVICE_OF, it.target(path)?.type ?? '') ??
  /^[a-z0-9-]+$/.exec(arnOf(it.value(path)?.text ?? '')?.service ?? '')?.[0] ??
  '';

/** `services` are apart by spaces. */
export const isOf = (it: Settings, path: string, services: string): boolean =>
  services.split(' ').includes(serviceAt(it, path));

/** It is surely of none of the services, or is no ARN at all. */
export const isNotOf = (it: Settings, path: string, services: string): boolean =>
  serviceAt(it, path) ? !isOf(it, path, services) : /^(?!arn|\$?\{)./.test(it.value(path)?.text ?? '');

export const arnFrom = (names: string, services: string, where = ''): Fact[] =>
  about(names, (it, on) => isNotOf(it, on, services), `It takes an ARN of ${listed(services.split(' '))}`, where);

export const isFifo = (it: Settings, path: string): boolean =>
  it.target(path)
    ? it.follow(path, 'AWS::SQS::Queue').isOn('FifoQueue')
    : /:sqs:.*\.fifo$/.test(it.value(path)?.text ?? '');

export const isBus = (it: Settings, path: string): boolean =>
  it.target(path)?.type === 'AWS::Events::EventBus' || /^arn:.*:event-bus\//.test(it.value(path)?.text ?? '');

/** The ARN of a log group that is written out to its end, without the `:*` that `GetAtt` gives it. */
export const endsWithoutStar = (it: Settings, path: string): boolean => {
  const { text = '', holes = [] } = it.value(path) ?? {};
  return /:log-group:[^*]+$/.test(text) && holes.every((hole) => hole.source === 'own' || !text.endsWith(hole.text));
};

/** A table is read through its stream. */
export const readsStream = (on: string): Fact[] => [
  {
    on,
    when: (it) => !it.follow(on, 'AWS::DynamoDB::Table').has('StreamSpecification'),
    says: 'The table has no stream.',
  },
  {
    on,
    when: (it) =>
      it.follow(on, 'AWS::DynamoDB::Table').has('StreamSpecification') && !it.value(on)?.text.endsWith('.StreamArn}'),
    says: "It takes the table's StreamArn.",
  },
];
