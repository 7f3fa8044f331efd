// What becomes of each rule of AWS's validator. Every error is reported unless it is listed here; its warnings are advice.
import { own } from '../document/tree/plain.ts';
import { textOf } from '../document/tree/scalars.ts';
import { nodeAt, type Node } from '../document/tree/tree.ts';
import { typeNameOf } from '../resource-types/resources.ts';

const ids = (text: string): string[] => text.split(' ');

/** Left out, by the reason. */
export const DROPPED_RULES = {
  /** The resolver and the checks of functions and sections see these as they are written, and at their places. */
  functions: ids(
    'E1011 E1015 E1016 E1017 E1018 E1019 E1021 E1022 E1024 E1028 E1029 E1030 E1031 E1033 E9101 F0010 F0013 F1010 F1012 F1018 F1020 F1030 F1031 F1032 F1050',
  ),
  conditions: ids('E6005 E8001 E8002 E8003 E8004 E8005 E8006 E8007 E9106 F0014'),
  rules: ids('F8600 F8601 F8603 F8604 F8605 F8606 F8607 F8609 F8610 F8611'),
  sections: ids(
    'E1002 E1005 E6001 E6003 E7001 F0000 F0001 F0002 F0003 F0004 F0005 F0006 F0007 F0008 F0011 F0017 F0040 F0050 F1004 F6004 F6005 F6011 F6101 F7002',
  ),
  resourceKeys: ids('E3001 E3005 E3038 F0018 F3004 F3007 F3016'),
  /** The form holds each declaration and value to these. */
  parameters: ids('E2001 F0015 F0016 F2002 F2003 F2011 F2012 F2015'),
  /** The check of the schemas reports these at once, with a suggestion. */
  schemas: ids('E3002 E3012 E9003 E9004 F3002 F3012'),
  resourcePolicies: ids('E3512 E3513'),
  /** It takes a queue whose `FifoQueue` is the text "true", as a parameter gives it, for a standard one. The services' rules do not. */
  queueKinds: ids('E3502'),
  /** SAM is expanded before the validator runs. */
  sam: ids('E0001'),
  /** A cache's replicas do not need automatic failover, and a log group now takes five subscription filters. */
  untrue: ids('E3026 E2529'),
  /** CloudFormation has no limit on the number of conditions, or on the properties of a custom resource. */
  tooStrict: ids('E3010 F0009'),
} as const;

/** A value outside an enum, of which the validator only warns. */
export const ENUM_RULE = 'W3030';

/** Two resources with one physical name. */
export const SAME_NAME_RULE = 'E3019';

/** A type that the region lacks. */
export const REGION_RULE = 'F3006';

/** These are about a reference itself. What the others say of a value that is not known is a guess. */
export const RULES_ON_REFERENCES: ReadonlySet<string> = new Set(
  ids('E1027 E1040 E1041 E1050 E1051 E1052 E3022 E3052 E3054 E3505 E3698 E3699 E3705 E3707 E3708'),
);

/**
 * These read more than one resource. All others read one, with the parameters, mappings and conditions that it names.
 * A new version of the validator needs its new rules held against this table and the three below.
 */
export const BETWEEN_RESOURCES: ReadonlySet<string> = new Set(
  ids('E1040 E1041 E3019 E3022 E3029 E3050 E3052 E3054 E3059 E3060 E3505 E3698 E3699 E3705 E3707 E3708'),
);

/** The types that those rules hold against each other, each with the properties that they read. */
export const LINKED_TYPES: readonly Readonly<Record<string, string>>[] = [
  {
    'AWS::ECS::Service': 'TaskDefinition LaunchType NetworkConfiguration CapacityProviderStrategy',
    'AWS::ECS::TaskDefinition': 'NetworkMode RequiresCompatibilities',
  },
  {
    'AWS::Lambda::EventSourceMapping': 'EventSourceArn FunctionName BatchSize',
    'AWS::Lambda::Function': 'Timeout',
    'AWS::SQS::Queue': 'VisibilityTimeout FifoQueue',
  },
  {
    'AWS::ApiGateway::Authorizer': 'RestApiId Type',
    'AWS::ApiGateway::Deployment': 'RestApiId',
    'AWS::ApiGateway::Method': 'RestApiId AuthorizerId AuthorizationType',
    'AWS::ApiGateway::Stage': 'RestApiId DeploymentId',
  },
  { 'AWS::RDS::DBCluster': 'Engine', 'AWS::RDS::DBInstance': 'Engine DBClusterIdentifier' },
  {
    'AWS::EC2::Subnet': 'VpcId CidrBlock Ipv6CidrBlock',
    'AWS::EC2::VPC': 'CidrBlock Ipv4IpamPoolId',
    'AWS::EC2::VPCCidrBlock': 'VpcId CidrBlock Ipv4IpamPoolId Ipv6CidrBlock',
  },
  { 'AWS::EC2::SubnetRouteTableAssociation': 'SubnetId' },
];

/** In a resource whose verdict may depend on the region, apart from whether that has its type. */
export const READS_REGION = /Instance(?:Type|Class)|NodeType|GetAZs|AWS::(?:Region|Partition|URLSuffix)/;

/** Texts that no list of values and no rule is about, by their type and route, each with a length that is allowed. */
export const FREE_TEXTS: readonly (readonly [route: RegExp, longest: number])[] = [
  [/\.Properties\.(?:\w*Description|Tags\.Value)$/, 100],
  [/^AWS::CloudWatch::Alarm\..*\.Dimensions\.Value$/, 255],
  [/^AWS::CloudWatch::Alarm\.Properties\.(?:AlarmName|AlarmDescription|\w+Actions)$/, 255],
  [/^AWS::Lambda::Function\.Properties\.(?:Environment\.Variables\.\w+|Code\.S3Key)$/, 1024],
  [/^AWS::Lambda::Function\.Properties\.Code\.S3Bucket$/, 63],
  [
    /^AWS::ECS::TaskDefinition\.Properties\.ContainerDefinitions\.(?:Image|Environment\.Value|Secrets\.ValueFrom)$/,
    255,
  ],
  [
    /^AWS::ECS::TaskDefinition\.Properties\.ContainerDefinitions\.LogConfiguration\.Options\.awslogs-(?:region|stream-prefix)$/,
    255,
  ],
  [/^AWS::ECS::Service\.Properties\.Cluster$/, 255],
  [/^AWS::Logs::LogGroup\.Properties\.LogGroupName$/, 512],
  [/^AWS::CloudFormation::Stack\.Properties\.Parameters\.\w+$/, 1024],
];

/** Warnings: a function that exists keeps its retired runtime, and a misplaced dynamic reference stays as text. */
export const DOUBTFUL_RULES: ReadonlySet<string> = new Set(ids('E1051 E1052 E2531 E2533'));

interface Reported {
  readonly message: string;
  /** The last key of its path, and the text there. */
  readonly key: string | undefined;
  readonly text: string | undefined;
  readonly resource: Node;
}

const property = ({ resource }: Reported, name: string): Node | undefined => nodeAt(resource, ['Properties', name]);

/** Where a rule that is mostly right reports what AWS accepts. */
export const MISREADINGS: Readonly<Record<string, (reported: Reported) => boolean>> = {
  // Documents for AppConfig and calendars have no such key.
  E3051: (one) => /^(?:ApplicationConfiguration|ChangeCalendar)/.test(textOf(property(one, 'DocumentType')) ?? ''),
  // -1 keeps a backup for good.
  E3504: ({ message }) => message.includes('(-1)'),
  E3510: ({ key, text }) => key === 'Sid' && text === '',
  E3530: ({ key, text }) => key === 'Sid' && text === '',
  // CloudFormation puts DefinitionSubstitutions in first.
  E3601: ({ message }) => message.includes('${'),
  // RDS ignores the case of an engine's name.
  E3707: ({ message }) => new Set(message.toLowerCase().match(/'[^']*'/g)).size === 1,
  // A copy is encrypted if its source is.
  E3720: (one) => ['DBSnapshotIdentifier', 'SourceDBInstanceIdentifier'].some((name) => property(one, name)),
  // An empty pattern is as good as none.
  E9014: (one) => one.message.includes("'EventPattern' must not be an empty") && !!property(one, 'ScheduleExpression'),
};

/** By rule: the key at which it only warns. Versions of engines come out every month, and IAM may let an `Id` pass. */
export const DOUBTFUL_KEYS: Readonly<Record<string, string>> = { E3510: 'Id', E9006: 'EngineVersion' };

/** By service: what stands around the family and the size in the name of an instance type. */
const INSTANCE_NAMES: Readonly<Record<string, string>> = {
  AmazonMQ: 'mq.*',
  AppStream: 'stream.*',
  DAX: 'dax.*',
  DocDB: 'db.*',
  ElastiCache: 'cache.*',
  Elasticsearch: '*.elasticsearch',
  ManagedBlockchain: 'bc.*',
  Neptune: 'db.*',
  OpenSearchService: '*.search',
  RDS: 'db.*',
  SageMaker: 'ml.*',
};

const FAMILY_AND_SIZE = /\b[a-z][a-z\d-]*\.(?:nano|micro|small|medium|\d*x?large|xlplus|metal(?:-\d+xl)?)\b/;

/** AWS adds instance types, and brings them to more regions, every month. A list that lacks a well-formed one may be stale. */
export function mayBeNewInstance({ key = '', text = '', message, resource }: Reported): boolean {
  const form = own(INSTANCE_NAMES, typeNameOf(resource).split('::')[1] ?? '') ?? '*';
  return (
    /Instance(?:Type|Class)$|NodeType$/.test(key) &&
    /is not (?:one of|valid)/.test(message) &&
    form.replace('*', FAMILY_AND_SIZE.exec(text)?.[0] ?? '*') === text
  );
}

/** About identity and trust policies. AWS takes a policy as JSON text too, and is laxer about the parts of an ARN. */
export const POLICY_RULES: ReadonlySet<string> = new Set(ids('E3510 E3530'));

/** Where the validator's own sentence misleads, or does not say what it is about. */
export const REWORDED_RULES: Readonly<Record<string, (sentence: string) => string>> = {
  E1027: () => 'An ssm-secure reference works only in the few passwords that AWS lists for it, and this is not one.',
  E1050: (sentence) => `This dynamic reference is malformed: ${sentence}`,
};

/** The codes under which it says what `held-twice` does: one primary identifier twice, a subnet's second route table, and subnets that overlap. */
export const HELD_TWICE_CODES: ReadonlySet<string> = new Set([`aws-${SAME_NAME_RULE}`, 'aws-E3022', 'aws-E3060']);
