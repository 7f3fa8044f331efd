// What a connector grants, for each pair of resource types that it can join.
import { getAtt, ref, regionalArn, type Draft } from '../draft.ts';

export type Access = 'Read' | 'Write';

/** A resource is text in which `${SourceArn}`, `${DestinationName}` and the like stand for facts about the two ends. */
export type Statement = readonly [actions: string, ...resources: string[]];

export interface RoleProfile {
  readonly kind: 'role';
  /** The end whose role gets the policy. */
  readonly holder: 'Source' | 'Destination';
  readonly grants: Readonly<Partial<Record<Access, readonly Statement[]>>>;
  /** Access without which the rest is of no use. */
  readonly needs?: readonly Access[];
  /** What cannot be created until the policy is there. */
  readonly awaitedBy?: 'source' | 'mapping';
}

/** The destination's own policy lets the source's service write to it. */
export interface ResourceProfile {
  readonly kind: 'function' | 'queue' | 'topic';
  readonly service: string;
  readonly sourceArn?: string;
  readonly namesAccount?: boolean;
}

export type Profile = RoleProfile | ResourceProfile;

export const FUNCTION = 'AWS::Lambda::Function';
export const RULE = 'AWS::Events::Rule';
export const TABLE = 'AWS::DynamoDB::Table';
export const DATA_SOURCE = 'AWS::AppSync::DataSource';
export const GRAPHQL_API = 'AWS::AppSync::GraphQLApi';
const STATE_MACHINE = 'AWS::StepFunctions::StateMachine';
const BUCKET = 'AWS::S3::Bucket';
const BUS = 'AWS::Events::EventBus';
const HTTP_API = 'AWS::ApiGatewayV2::Api';
const PLACE_INDEX = 'AWS::Location::PlaceIndex';
const QUEUE = 'AWS::SQS::Queue';
const REST_API = 'AWS::ApiGateway::RestApi';
const TOPIC = 'AWS::SNS::Topic';

export const PLAIN_TYPES: Readonly<Record<string, string>> = {
  'AWS::Serverless::Api': REST_API,
  'AWS::Serverless::Function': FUNCTION,
  'AWS::Serverless::HttpApi': HTTP_API,
  'AWS::Serverless::SimpleTable': TABLE,
  'AWS::Serverless::StateMachine': STATE_MACHINE,
};

export type Facts = Readonly<Record<string, Draft>>;

const arnAttribute = (id: string): Facts => ({ Arn: getAtt(id, 'Arn') });
const api = (id: string): Facts => ({ ResourceId: ref(id), Qualifier: '*' });

/** What can be told about an end from its logical id. */
export const FACTS_BY_TYPE: Readonly<Record<string, (id: string) => Facts>> = {
  ...Object.fromEntries([BUCKET, BUS, FUNCTION, PLACE_INDEX, RULE, TABLE].map((type) => [type, arnAttribute])),
  [DATA_SOURCE]: (id) => ({ Arn: ref(id) }),
  [GRAPHQL_API]: (id) => ({ ResourceId: getAtt(id, 'ApiId') }),
  [HTTP_API]: api,
  [QUEUE]: (id) => ({ ...arnAttribute(id), QueueUrl: ref(id) }),
  [REST_API]: api,
  [STATE_MACHINE]: (id) => ({ Arn: ref(id), Name: getAtt(id, 'Name') }),
  [TOPIC]: (id) => ({ Arn: ref(id) }),
};

export const ROLE_PROPERTY: Readonly<Record<string, string>> = {
  [DATA_SOURCE]: 'ServiceRoleArn',
  [FUNCTION]: 'Role',
  [STATE_MACHINE]: 'RoleArn',
};

const ARN = '${DestinationArn}';
const EXECUTIONS = regionalArn('states', 'execution:${DestinationName}:*');
const SYNC_RULE = regionalArn('events', 'rule/StepFunctionsGetEventsForStepFunctionsExecutionRule');

const sourceMay = (grants: RoleProfile['grants']): RoleProfile => ({ kind: 'role', holder: 'Source', grants });
const sourceWrites = (actions: string, ...more: string[]): RoleProfile =>
  sourceMay({ Write: [[actions, ARN, ...more]] });

const INVOKE = 'lambda:InvokeAsync InvokeFunction';
const PUT_EVENTS = sourceWrites('events:PutEvents');
const PUBLISH = sourceWrites('sns:Publish');

const USE_BUCKET = sourceMay({
  Read: [
    [
      `s3:GetObject GetObjectAcl GetObjectLegalHold GetObjectRetention GetObjectTorrent GetObjectVersion
        GetObjectVersionAcl GetObjectVersionForReplication GetObjectVersionTorrent ListBucket
        ListBucketMultipartUploads ListBucketVersions ListMultipartUploadParts`,
      ARN,
      `${ARN}/*`,
    ],
  ],
  Write: [
    [
      `s3:AbortMultipartUpload DeleteObject DeleteObjectVersion PutObject PutObjectLegalHold PutObjectRetention
        RestoreObject`,
      ARN,
      `${ARN}/*`,
    ],
  ],
});

const USE_TABLE = sourceMay({
  Read: [['dynamodb:GetItem Query Scan BatchGetItem ConditionCheckItem PartiQLSelect', ARN, `${ARN}/index/*`]],
  Write: [
    [
      'dynamodb:PutItem UpdateItem DeleteItem BatchWriteItem PartiQLDelete PartiQLInsert PartiQLUpdate',
      ARN,
      `${ARN}/index/*`,
    ],
  ],
});

const CALLED_BY_API: Profile = {
  kind: 'function',
  service: 'apigateway',
  sourceArn: regionalArn('execute-api', '${SourceResourceId}/${SourceQualifier}'),
};

/** By the source's type, and then by the destination's. */
export const PROFILES: Readonly<Record<string, Readonly<Record<string, Profile>>>> = {
  [BUCKET]: { [FUNCTION]: { kind: 'function', service: 's3', namesAccount: true } },
  [DATA_SOURCE]: { [BUS]: PUT_EVENTS, [FUNCTION]: sourceWrites(INVOKE, `${ARN}:*`), [TABLE]: USE_TABLE },
  [FUNCTION]: {
    [BUCKET]: USE_BUCKET,
    [BUS]: PUT_EVENTS,
    [FUNCTION]: sourceWrites(INVOKE),
    [PLACE_INDEX]: sourceMay({
      Read: [
        [
          'geo:DescribePlaceIndex GetPlace SearchPlaceIndexForPosition SearchPlaceIndexForSuggestions SearchPlaceIndexForText',
          ARN,
        ],
      ],
    }),
    [QUEUE]: sourceMay({
      Read: [['sqs:ReceiveMessage GetQueueAttributes', ARN]],
      Write: [['sqs:DeleteMessage SendMessage ChangeMessageVisibility PurgeQueue', ARN]],
    }),
    [STATE_MACHINE]: sourceMay({
      Write: [
        ['states:StartExecution StartSyncExecution', ARN],
        ['states:StopExecution', EXECUTIONS],
      ],
      Read: [
        ['states:DescribeStateMachine ListExecutions', ARN],
        ['states:DescribeExecution DescribeStateMachineForExecution GetExecutionHistory', EXECUTIONS],
      ],
    }),
    [TABLE]: USE_TABLE,
    [TOPIC]: PUBLISH,
  },
  [GRAPHQL_API]: {
    [FUNCTION]: { kind: 'function', service: 'appsync', sourceArn: regionalArn('appsync', 'apis/${SourceResourceId}') },
  },
  [HTTP_API]: { [FUNCTION]: CALLED_BY_API },
  [QUEUE]: {
    [FUNCTION]: {
      kind: 'role',
      holder: 'Destination',
      awaitedBy: 'mapping',
      needs: ['Read', 'Write'],
      grants: {
        Write: [['sqs:DeleteMessage', '${SourceArn}']],
        Read: [['sqs:ReceiveMessage GetQueueAttributes', '${SourceArn}']],
      },
    },
  },
  [REST_API]: { [FUNCTION]: CALLED_BY_API },
  [RULE]: {
    [BUS]: PUT_EVENTS,
    [FUNCTION]: { kind: 'function', service: 'events' },
    [QUEUE]: { kind: 'queue', service: 'events' },
    [STATE_MACHINE]: sourceWrites('states:StartExecution'),
    [TOPIC]: { kind: 'topic', service: 'events' },
  },
  [STATE_MACHINE]: {
    [BUCKET]: USE_BUCKET,
    [BUS]: PUT_EVENTS,
    [FUNCTION]: sourceWrites(INVOKE),
    [QUEUE]: sourceWrites('sqs:SendMessage'),
    [STATE_MACHINE]: {
      ...sourceMay({
        Read: [
          ['states:DescribeExecution', EXECUTIONS],
          ['events:DescribeRule', SYNC_RULE],
        ],
        Write: [
          ['states:StartExecution', ARN],
          ['states:StopExecution', EXECUTIONS],
          ['events:PutTargets PutRule', SYNC_RULE],
        ],
      }),
      awaitedBy: 'source',
      needs: ['Read'],
    },
    [TABLE]: USE_TABLE,
    [TOPIC]: PUBLISH,
  },
  [TABLE]: {
    [FUNCTION]: {
      kind: 'role',
      holder: 'Destination',
      awaitedBy: 'mapping',
      grants: { Read: [['dynamodb:DescribeStream GetRecords GetShardIterator ListStreams', '${SourceArn}/stream/*']] },
    },
  },
  [TOPIC]: { [FUNCTION]: { kind: 'function', service: 'sns' }, [QUEUE]: { kind: 'queue', service: 'sns' } },
};
