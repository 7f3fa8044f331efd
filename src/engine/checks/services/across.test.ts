import { describe, expect, test } from 'vitest';
import { selectionsOf } from '../../project/select.ts';
import { Session } from '../../session/session.ts';
import { problemsIn } from '../../testing/checking.ts';
import { projectFrom } from '../../testing/projects.ts';
import { resolved } from '../../testing/rendering.ts';

const CODES = ['mismatch', 'missing-dependency', 'invalid-property'];
const ours = (problems) => problems.filter(({ code }) => CODES.includes(code));
const found = async (text, given) => ours((await problemsIn(text, given)).problems);
const places = (problems) =>
  problems.map(({ file, range, severity, code }) => `${file}:${range.line} ${severity} ${code}`);

async function reportOn(texts, stack, session = new Session({})) {
  const project = await projectFrom(texts);
  const selection = selectionsOf(project).find((one) => one.stack === stack);
  return ours((await session.ask('checking').check({ project, selection })).problems);
}

const subnets = (second, outputs) => `Resources:
  A: {Type: AWS::EC2::Subnet, Properties: {VpcId: vpc-12345678, CidrBlock: 10.0.0.0/24, AvailabilityZone: !Select [0, !GetAZs ""]}}
  B: {Type: AWS::EC2::Subnet, Properties: {VpcId: vpc-12345678, CidrBlock: 10.0.1.0/24, AvailabilityZone: !Select [${second}, !GetAZs ""]}}
Outputs: {Both: {Value: !Join [",", [!Ref A, !Ref B]]${outputs}}}`;
const group = (ids) => `Resources:
  Group:
    Type: AWS::RDS::DBSubnetGroup
    Properties:
      DBSubnetGroupDescription: a
      SubnetIds: ${ids}
`;

describe('links are followed', () => {
  test('from one nested stack into another', async () => {
    const files = (second) => ({
      'cfn-tailor.yaml': 'stacks: [{id: root, template: root.yaml}]',
      'root.yaml': `Resources:
  Net: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: net.yaml}}
  Data: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: data.yaml, Parameters: {Ids: !GetAtt Net.Outputs.Both}}}`,
      'net.yaml': subnets(second, ''),
      'data.yaml': `${group('!Ref Ids')}Parameters: {Ids: {Type: CommaDelimitedList}}`,
    });
    const problems = await reportOn(files(0), 'root');
    expect(places(problems)).toEqual(['data.yaml:6 error mismatch']);
    expect(problems[0].message).toContain('See Net/A, Net/B.');
    expect(await reportOn(files(1), 'root')).toEqual([]);
  });

  test('through an import, and again when only the other stack changes', async () => {
    const files = (second) => ({
      'cfn-tailor.yaml': 'stacks: [{id: net, template: net.yaml}, {id: data, template: data.yaml}]',
      'net.yaml': subnets(second, ', Export: {Name: subnets}'),
      'data.yaml': group('!Split [",", !ImportValue subnets]'),
    });
    const session = new Session({});
    expect(await reportOn(files(1), 'data', session)).toEqual([]);
    expect(places(await reportOn(files(0), 'data', session))).toEqual(['data.yaml:6 error mismatch']);
  });
});

const routed = (more = '', attachment = '') => `Parameters: {Open: {Type: String}}
Conditions: {Maybe: !Equals [!Ref Open, a], Always: !Equals [a, a]}
Resources:
  Igw: {Type: AWS::EC2::InternetGateway}
  Queue: {Type: AWS::SQS::Queue}
  Attach: {Type: AWS::EC2::VPCGatewayAttachment, Properties: {VpcId: !Ref Open, InternetGatewayId: !Ref Igw}${attachment}}
  Route: {Type: AWS::EC2::Route, Properties: {RouteTableId: !Ref Open, DestinationCidrBlock: 0.0.0.0/0, GatewayId: !Ref Igw}${more}}`;

describe('the patch adds DependsOn', () => {
  test.each(['', ', DependsOn: Queue', ', DependsOn: [Queue]'])('and keeps what is there: "%s"', async (more) => {
    const [{ patch }] = await found(routed(more));
    expect(
      (await problemsIn(routed(more), { patch: patch.text })).problems.filter(({ code }) => code !== 'missing-value'),
    ).toEqual([]);
    const { data } = await resolved(routed(more), { patch: patch.text });
    expect(data.Resources.Route.DependsOn).toEqual([...(more ? ['Queue'] : []), 'Attach']);
  });

  test('but not on a resource that other values switch off', async () => {
    expect(await found(routed('', ', Condition: Always'))).toMatchObject([{ severity: 'warning' }]);
    expect((await found(routed('', ', Condition: Always')))[0].patch).toBeUndefined();
  });

  test('between the nested stacks that hold the two resources', async () => {
    const child = (resource) => `Parameters: {Igw: {Type: String}}\nResources: {It: ${resource}}`;
    const files = (patches) => ({
      'cfn-tailor.yaml': `stacks: [{id: root, template: root.yaml${patches ? ', patches: [fix.yaml]' : ''}}]`,
      ...(patches && { 'fix.yaml': patches }),
      'root.yaml': `Resources:
  Igw: {Type: AWS::EC2::InternetGateway}
  First: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: first.yaml, Parameters: {Igw: !Ref Igw}}}
  Second: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: second.yaml, Parameters: {Igw: !Ref Igw}}}`,
      'first.yaml': child(
        '{Type: AWS::EC2::VPCGatewayAttachment, Properties: {VpcId: vpc-12345678, InternetGatewayId: !Ref Igw}}',
      ),
      'second.yaml': child(
        '{Type: AWS::EC2::Route, Properties: {RouteTableId: a, DestinationCidrBlock: 0.0.0.0/0, GatewayId: !Ref Igw}}',
      ),
    });
    const [{ message, patch }] = await reportOn(files(), 'root');
    expect(message).toContain('Add First to the DependsOn of Second.');
    expect(await reportOn(files(patch.text), 'root')).toEqual([]);
  });
});

describe('with SAM', () => {
  const api = (origin, stage) => `Transform: AWS::Serverless-2016-10-31
Resources:
  Api: {Type: AWS::Serverless::Api, Properties: {StageName: live, Cors: {AllowOrigin: "${origin}"}}}
  Work:
    Type: AWS::Serverless::Function
    Properties: {CodeUri: s3://abc/k, Handler: a.b, Runtime: python3.13, Events: {Get: {Type: Api, Properties: {RestApiId: !Ref Api, Path: /a, Method: get}}}}
  Mapping: {Type: AWS::ApiGateway::BasePathMapping, Properties: {DomainName: a.example.com, RestApiId: !Ref Api, Stage: ${stage}}}`;

  test('an origin needs its inner quotes', async () => {
    expect(places(await found(api('*', '!Ref Api.Stage')))).toEqual(['template.yaml:3 error invalid-property']);
    expect(await found(api("'*'", '!Ref Api.Stage'))).toEqual([]);
  });

  test('a mapping has to wait for the stage that is generated', async () => {
    const problems = await found(api("'*'", 'live'));
    expect(places(problems)).toEqual(['template.yaml:7 error missing-dependency']);
    expect(await found(api("'*'", 'live'), { patch: problems[0].patch.text })).toEqual([]);
  });
});

test('what hangs on an undecided condition is a warning, and a secret is not read', async () => {
  const task = (name) => `Parameters: {Open: {Type: String}, Secret: {Type: String, NoEcho: true, Default: "7"}}
Conditions: {Maybe: !Equals [!Ref Open, a]}
Resources:
  Task: {Type: AWS::ECS::TaskDefinition, Properties: {Memory: "512", ContainerDefinitions: [{Name: ${name}, Image: a}, {Name: ${name}, Image: b}]}}`;
  expect(await found(task('web').replace(/Properties: (.*)\}$/, 'Properties: !If [Maybe, $1, {}]}'))).toMatchObject([
    { severity: 'warning' },
  ]);
  expect((await found(task('!Ref Secret'))).map(({ message }) => message).join()).not.toContain('7');
});

describe('a value that is not known', () => {
  const service = (count, parameters = '{}') => `Parameters: ${parameters}
Resources:
  Queue: {Type: AWS::SQS::Queue}
  Target:
    Type: AWS::ApplicationAutoScaling::ScalableTarget
    Properties: {ServiceNamespace: ecs, ScalableDimension: "ecs:service:DesiredCount", ResourceId: !ImportValue id, MinCapacity: 2, MaxCapacity: ${count}}`;
  const gapsIn = async (...given) => (await problemsIn(service(...given))).notChecked;

  test.each(['!ImportValue most', '"{{resolve:ssm:/most}}"'])(
    'is listed where %s decides about another',
    async (value) => {
      expect(await gapsIn(value)).toMatchObject([
        { code: 'values', id: 'Target', reason: expect.stringContaining('MaxCapacity'), place: { range: { line: 5 } } },
      ]);
    },
  );

  test('is not listed if it stands by itself, is a secret, or waits for the form', async () => {
    expect(await gapsIn('4')).toEqual([]);
    expect(await gapsIn('"{{resolve:secretsmanager:most}}"')).toEqual([]);
    expect(await gapsIn('!Ref Most', '{Most: {Type: Number}}')).toEqual([]);
  });
});
