import { describe, expect, test, vi } from 'vitest';
import { child, entriesOf } from '../document/tree/tree.ts';
import { DATA, realTemplates } from '../testing/data.ts';
import { resolved } from '../testing/rendering.ts';
import { hasTangledConditions, templateFor } from './validator-input.ts';
import { ValidatorMemory } from './validator-memory.ts';
import { BETWEEN_RESOURCES, FREE_TEXTS } from './validator-rules.ts';
import { validate } from './validator.ts';

const rootOf = async (text: string, region = '') => (await resolved(text, { region })).stack?.resolution.root;
const linesOf = ({ diagnostics }) => [
  ...new Set(diagnostics.map((one) => `${one.ruleId} ${one.entity?.logicalId} ${one.propertyPath} ${one.message}`)),
];

async function whole(root, region = '') {
  const [resources, outputs] = ['Resources', 'Outputs'].map((name) => [...entriesOf(child(root, name))]);
  return linesOf(await validate(templateFor(root, resources, outputs, hasTangledConditions(root)), region)).sort();
}

const remembering = async (memory, root, region = '') => linesOf(await memory.validation(root, region)).sort();

/** Each resource is `Id Service::Type {properties}`, and «a¦b» is `a` in the first version and `b` in the second. */
function versionsOf(...resources: string[]) {
  const lines = resources.map((one) => one.replace(/^(\w+) (\S+) (.*)/, '  $1: {Type: AWS::$2, Properties: $3}\n'));
  const text = `Parameters: {Open: {Type: String}}\nResources:\n${lines.join('')}`;
  return Promise.all(['$1', '$2'].map((side) => rootOf(text.replaceAll(/«(.*?)¦(.*?)»/g, side))));
}

const TRUST = '{Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: ec2.amazonaws.com}}]}';
const CODE = 'Code: {S3Bucket: abc, S3Key: key}, Handler: a.b, Runtime: python3.13, Role: !Ref Open';
const TASK = 'Cpu: "256", Memory: "512", ContainerDefinitions: [{Name: a, Image: a}]';
const VPC = 'Vpc EC2::VPC {CidrBlock: 10.0.0.0/16}';
const APIS = ['Api ApiGateway::RestApi {Name: a}', 'Other ApiGateway::RestApi {Name: b}'];
const METHOD =
  'Method ApiGateway::Method {RestApiId: !Ref Api, ResourceId: a, HttpMethod: GET, AuthorizationType: CUSTOM, AuthorizerId: !Ref Guard}';
const MAPPING =
  'Source Lambda::EventSourceMapping {EventSourceArn: !GetAtt Queue.Arn, FunctionName: !Ref Worker, BatchSize: 20, MaximumBatchingWindowInSeconds: 1}';

/** One resource changes, and the fault lies between it and one that does not. */
const BETWEEN = {
  E1041: ['It «EC2::VPC¦SQS::Queue» {}', 'Group EC2::SecurityGroup {GroupDescription: a, VpcId: !Ref It}'],
  E3019: ['A S3::Bucket {BucketName: abc}', 'B S3::Bucket {BucketName: «abd¦abc»}'],
  E3022: [
    'A EC2::SubnetRouteTableAssociation {SubnetId: subnet-12345678, RouteTableId: a}',
    'B EC2::SubnetRouteTableAssociation {SubnetId: subnet-1234567«9¦8», RouteTableId: b}',
  ],
  E3029: [
    'It Route53::RecordSet {Name: a.com, Type: A, HostedZoneId: a, «¦TTL: "1", »AliasTarget: {DNSName: a, HostedZoneId: a}}',
  ],
  E3050: [
    `Role IAM::Role {AssumeRolePolicyDocument: ${TRUST}«¦, Path: /team/»}`,
    'Build CodeBuild::Project {ServiceRole: !Ref Role, Artifacts: {Type: NO_ARTIFACTS}, Source: {Type: NO_SOURCE}}',
  ],
  E3052: [
    `Task ECS::TaskDefinition {${TASK}, NetworkMode: «bridge¦awsvpc»}`,
    'It ECS::Service {TaskDefinition: !Ref Task}',
  ],
  E3054: [
    `Task ECS::TaskDefinition {${TASK}, NetworkMode: bridge, RequiresCompatibilities: [«FARGATE¦EC2»]}`,
    'It ECS::Service {TaskDefinition: !Ref Task, LaunchType: FARGATE}',
  ],
  E3059: ['Vpc EC2::VPC {CidrBlock: 10.«0¦1».0.0/16}', 'A EC2::Subnet {VpcId: !Ref Vpc, CidrBlock: 10.0.1.0/24}'],
  E3060: [
    VPC,
    'A EC2::Subnet {VpcId: !Ref Vpc, CidrBlock: 10.0.«2¦1».0/24}',
    'B EC2::Subnet {VpcId: !Ref Vpc, CidrBlock: 10.0.1.0/24}',
  ],
  E3505: ['Queue SQS::Queue {VisibilityTimeout: 60}', `Worker Lambda::Function {${CODE}, Timeout: «5¦90»}`, MAPPING],
  E3698: [
    ...APIS,
    'Made ApiGateway::Deployment {RestApiId: !Ref «Api¦Other»}',
    'It ApiGateway::Stage {RestApiId: !Ref Api, DeploymentId: !Ref Made}',
  ],
  E3699: [...APIS, 'Guard ApiGateway::Authorizer {RestApiId: !Ref «Api¦Other», Name: a, Type: TOKEN}', METHOD],
  E3705: ['Queue SQS::Queue {«¦FifoQueue: true»}', `Worker Lambda::Function {${CODE}}`, MAPPING],
  E3707: [
    'Cluster RDS::DBCluster {Engine: aurora-«mysql¦postgresql»}',
    'It RDS::DBInstance {Engine: aurora-mysql, DBClusterIdentifier: !Ref Cluster}',
  ],
  E3708: [
    ...APIS,
    'Guard ApiGateway::Authorizer {RestApiId: !Ref Api, Name: a, Type: «TOKEN¦COGNITO_USER_POOLS»}',
    METHOD,
  ],
};

describe('it says what one run on the whole template says', () => {
  // No template is known on which this version raises E1040.
  test.each([...BETWEEN_RESOURCES].filter((rule) => rule !== 'E1040'))(
    'after a change that breaks %s',
    async (rule) => {
      const [before, after] = await versionsOf(...BETWEEN[rule]);
      const memory = new ValidatorMemory();
      expect((await whole(before)).join()).not.toContain(rule);
      expect((await whole(after)).join()).toContain(rule);
      for (const root of [before, after, after, before])
        expect(await remembering(memory, root)).toEqual(await whole(root));
    },
  );

  test('while an earlier run is under way', async () => {
    const roots = await versionsOf('A SQS::Queue {DelaySeconds: 901}', 'B SQS::Queue {DelaySeconds: «1¦902»}');
    const memory = new ValidatorMemory();
    const together = await Promise.all(roots.map((root) => remembering(memory, root)));
    expect(together).toEqual(await Promise.all(roots.map((root) => whole(root))));
    expect(together.map(({ length }) => length)).toEqual([1, 2]);
  });

  test('in a region that lacks a type or an instance type', async () => {
    const [root] = await versionsOf(
      'A AppRunner::VpcConnector {Subnets: [subnet-12345678]}',
      'B EC2::Instance {ImageId: ami-12345678, InstanceType: m1.small}',
    );
    const memory = new ValidatorMemory();
    expect(await remembering(memory, root, 'us-east-1')).toEqual([]);
    expect(await remembering(memory, root, 'eu-north-1')).toEqual(await whole(root, 'eu-north-1'));
    expect(await whole(root, 'eu-north-1')).toHaveLength(2);
  });

  test('of a long policy, which it takes in pieces', async () => {
    const statement = (at: number) =>
      `{Sid: S${at === 70 ? 3 : at}, Effect: ${at % 30 === 29 ? 'Alow' : 'Allow'}, Action: "s3:GetObject", Resource: "*"}`;
    const statements = Array.from({ length: 90 }, (_, at) => statement(at));
    const [root] = await versionsOf(`It IAM::ManagedPolicy {Path: 5, PolicyDocument: {Statement: [${statements}]}}`);
    const run = vi.fn(validate);
    expect(await remembering(new ValidatorMemory(run), root)).toEqual(await whole(root));
    expect((await whole(root)).join()).toMatch(/Statement\.29.*Statement\.59.*Statement\.89/);
    expect(run).toHaveBeenCalledTimes(5);
  });

  test.skipIf(!DATA)('of real templates, one after the other and in two regions', async () => {
    const memory = new ValidatorMemory();
    for (const { name, text } of realTemplates().filter((file) => file.text.length < 8000))
      for (const region of ['us-east-1', 'eu-north-1']) {
        const root = await rootOf(text, region);
        if (child(root, 'Resources'))
          expect(await remembering(memory, root, region), name).toEqual(await whole(root, region));
      }
  });
});

test('a resource is not given again where only its free text differs', async () => {
  const roots = await versionsOf(
    'Topic SNS::Topic {Tags: [{Key: stage, Value: «dev¦production»}]}',
    'Queue SQS::Queue {DelaySeconds: «1¦2»}',
  );
  const run = vi.fn(validate);
  const memory = new ValidatorMemory(run);
  for (const root of roots) await memory.validation(root, '');
  expect(run.mock.calls.map(([template]) => Object.keys(JSON.parse(template).Resources))).toEqual([
    ['Topic', 'Queue'],
    ['Queue'],
  ]);
});

const FREE = [
  ['SNS::Topic', 'Tags.Value', '{Tags: [{Key: a, Value: @}]}'],
  ['EC2::SecurityGroup', 'GroupDescription', '{GroupDescription: @}'],
  ['CloudWatch::Alarm', 'AlarmName', '{AlarmName: @, AlarmDescription: @, AlarmActions: [@], OKActions: [@]}'],
  ['CloudWatch::Alarm', 'Dimensions.Value', '{Dimensions: [{Name: a, Value: @}]}'],
  ['Lambda::Function', 'Code.S3Key', '{Code: {S3Bucket: abc, S3Key: @}, Environment: {Variables: {AB: @}}}'],
  ['Lambda::Function', 'Code.S3Bucket', '{Code: {S3Bucket: @, S3Key: a}}'],
  [
    'ECS::TaskDefinition',
    'ContainerDefinitions.Image',
    '{ContainerDefinitions: [{Name: a, Image: @, Environment: [{Name: a, Value: @}], Secrets: [{Name: a, ValueFrom: @}]}]}',
  ],
  [
    'ECS::TaskDefinition',
    'ContainerDefinitions.LogConfiguration.Options.awslogs-region',
    '{ContainerDefinitions: [{Name: a, Image: a, LogConfiguration: {LogDriver: awslogs, Options: {awslogs-region: @, awslogs-stream-prefix: @}}}]}',
  ],
  ['ECS::Service', 'Cluster', '{Cluster: @}'],
  ['Logs::LogGroup', 'LogGroupName', '{LogGroupName: @}'],
  ['CloudFormation::Stack', 'Parameters.A', '{Parameters: {A: @}}'],
];

test.each(FREE)(
  'in %s, texts of one shape at %s get one verdict, up to their longest',
  async (type, route, properties) => {
    const [, longest] = FREE_TEXTS.findLast(([pattern]) => pattern.test(`AWS::${type}.Properties.${route}`));
    const verdict = async (text: string) => {
      const [root] = await versionsOf(`It ${type} ${properties.replaceAll('@', JSON.stringify(text))}`);
      return (await whole(root)).map((line) => line.split(' ', 3).join());
    };
    for (const alike of [
      ['abc', 'aws', 'q'.repeat(longest)],
      ['a-b', 'aws--x', 'us-east'],
      ['a:b/c', 'aws:a/b', 'x//y::z'],
      ['a.b', 'a..b', 'a.fifo'],
    ]) {
      const [first, ...others] = await Promise.all(alike.map(verdict));
      for (const other of others) expect(other).toEqual(first);
    }
  },
);
