import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Session } from '../engine/index.ts';
import { readFolder } from './files.ts';
import { call, inFolder } from './testing/call.ts';

const ACCOUNT = '111111111111';
const arn = (service, rest, region = 'eu-west-1') => `arn:aws:${service}:${region}:${ACCOUNT}:${rest}`;
const subnet = (id, vpc, zone) => ({
  SubnetId: `subnet-0000000${id}`,
  VpcId: `vpc-0000000${vpc}`,
  AvailabilityZone: `eu-west-1${zone}`,
  SubnetArn: arn('ec2', `subnet/subnet-0000000${id}`),
});
const SUBNETS = { Subnets: [subnet(1, 1, 'a'), subnet(2, 1, 'b'), subnet(3, 2, 'b'), subnet(4, 1, 'a')] };

const folder = (outputs) =>
  Object.fromEntries(
    Object.entries({
      'cfn-tailor-facts.json': { region: 'eu-west-1', taken: '2026-03-04T05:06:07Z' },
      'get-caller-identity.json': { Account: ACCOUNT },
      ...outputs,
    }).map(([name, data]) => [`facts/${name}`, typeof data === 'string' ? data : JSON.stringify(data)]),
  );

const NETWORKED = `Parameters:
  Vpc: {Type: 'AWS::EC2::VPC::Id', Default: vpc-00000001}
  Subnets: {Type: 'List<AWS::EC2::Subnet::Id>', Default: 'subnet-00000001,subnet-00000002'}
Rules:
  InVpc:
    Assertions:
      - Assert: {'Fn::EachMemberEquals': [{'Fn::ValueOf': [Subnets, VpcId]}, !Ref Vpc]}
Resources:
  Group:
    Type: AWS::RDS::DBSubnetGroup
    Properties: {DBSubnetGroupDescription: d, SubnetIds: !Ref Subnets}
`;

const OUTSIDE = `Parameters:
  Size: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /app/size}
Resources:
  Topic: {Type: 'AWS::SNS::Topic'}
Outputs:
  Size: {Value: !Ref Size}
  Dynamic: {Value: 'is-{{resolve:ssm:/app/size}}'}
  Secret: {Value: '{{resolve:ssm:/app/secret}}'}
  Imported: {Value: !ImportValue shared}
  Zone: {Value: !Select [1, !GetAZs '']}
`;

const STORED = {
  Parameters: [
    { Name: '/app/size', Type: 'String', Value: 'large' },
    { Name: '/app/secret', Type: 'SecureString', Value: 'hunter2' },
  ],
};

describe('the preview', () => {
  const facts = folder({
    'get-parameters.1.json': STORED,
    'list-exports.json': { Exports: [{ Name: 'shared', Value: 'from-facts' }] },
    'describe-availability-zones.json': {
      AvailabilityZones: [
        { ZoneName: 'eu-west-1b', ZoneType: 'availability-zone' },
        { ZoneName: 'eu-west-1-lz-1a', ZoneType: 'local-zone' },
        { ZoneName: 'eu-west-1a', ZoneType: 'availability-zone' },
      ],
    },
  });

  test('settles imports, stored values and zones, and never a SecureString', async () => {
    inFolder({ 'app.yaml': OUTSIDE, ...facts });
    const { stdout } = await call('render app.yaml --resolve --facts facts');
    for (const text of ['Value: large', 'is-large', 'from-facts', 'eu-west-1b', 'resolve:ssm:/app/secret'])
      expect(stdout).toContain(text);
    expect(stdout).not.toContain('hunter2');
  });

  test("an assumed value and the project's own export win", async () => {
    inFolder({
      ...facts,
      'app.yaml': OUTSIDE,
      'net.yaml': `Resources: {T: {Type: 'AWS::SNS::Topic'}}\nOutputs: {O: {Value: ours, Export: {Name: shared}}}\n`,
      'cfn-tailor.yaml': `stacks:
  - {template: net.yaml, environments: [{name: prod}]}
  - {template: app.yaml, environments: [{name: prod, facts: facts, assumed: {'ssm:/app/size': tiny}}]}`,
    });
    const { stdout } = await call('render . --stack app --resolve');
    for (const text of ['Value: tiny', 'is-tiny', 'Value: ours', 'eu-west-1b']) expect(stdout).toContain(text);
  });

  test('decides a rule, and warns of an id only where the list is whole', async () => {
    inFolder({
      'app.yaml': NETWORKED,
      'all.json': JSON.stringify(SUBNETS),
      'cut.json': JSON.stringify({ ...SUBNETS, NextToken: 'x' }),
    });
    const render = (facts, other) =>
      call(`render app.yaml --resolve --facts ${facts} --set Subnets=subnet-00000001,${other}`);
    expect(await render('all.json', 'subnet-00000002')).toMatchObject({ status: 0, stderr: '' });
    expect(await render('all.json', 'subnet-00000003')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('InVpc'),
    });
    expect((await render('all.json', 'subnet-00000009')).stderr).toContain('have no subnet id subnet-00000009');
    expect((await render('cut.json', 'subnet-00000009')).stderr).not.toContain('have no');
  });
});

test('the rules between resources see real zones and VPCs', async () => {
  const balanced = `Parameters: {Subnets: {Type: CommaDelimitedList}}
Resources:
  Balancer: {Type: 'AWS::ElasticLoadBalancingV2::LoadBalancer', Properties: {Subnets: !Ref Subnets}}
`;
  inFolder({ 'app.yaml': balanced, 'all.json': JSON.stringify(SUBNETS) });
  const check = (other) => call(`check app.yaml --facts all.json --set Subnets=subnet-00000001,${other} --json`);
  expect((await check('subnet-00000002')).status).toBe(0);
  expect((await check('subnet-00000003')).stdout).toContain('joins vpc-00000001 and vpc-00000002');
  expect((await check('subnet-00000004')).stdout).toContain('in one zone');
});

test('a project that the page opens has the facts that it names, without the value of a SecureString', async () => {
  const files = Object.entries({
    'cfn-tailor.yaml': 'stacks: [{template: app.yaml, environments: [{name: prod, facts: ./facts/}]}]',
    'app.yaml': OUTSIDE,
    ...folder({ 'get-parameters.1.json': STORED }),
  }).map(([name, text]) => ({ name, text }));
  const { project, problems } = await new Session().ask('opening').open(files, true);
  expect(problems).toEqual([]);
  expect(JSON.stringify(project.facts)).toContain('large');
  expect(JSON.stringify(project)).not.toContain('hunter2');
});

test('a catalog publishes the lists that its manifest names, and nothing else', async () => {
  const tagged = { Subnets: [{ ...SUBNETS.Subnets[0], Tags: [{ Key: 'Owner', Value: 'private-tag' }] }] };
  inFolder({
    'app.yaml': NETWORKED,
    'catalog.yaml': 'entries: [{template: app.yaml, environments: [{name: prod, facts: facts}]}]',
    ...folder({
      'describe-subnets.json': tagged,
      'get-parameters.1.json': STORED,
      'get-template.x.json': { TemplateBody: OUTSIDE },
    }),
  });
  const { result, problems } = await new Session()
    .ask('catalog')
    .published({ path: '.', files: readFolder('.') }, 'Ours');
  expect([...result.keys()]).toEqual(['app.yaml', 'catalog.json']);
  expect(result.get('catalog.json')).toContain('eu-west-1a');
  expect(result.get('catalog.json')).not.toMatch(/private-tag|large|hunter2|TemplateBody/);
  expect(problems.map(({ message }) => message).join()).toContain(
    `publishes facts of account ${ACCOUNT}, region eu-west-1: 1 subnet`,
  );
});

describe('reading', () => {
  test.each([
    ['--region us-east-2', /eu-west-1.*us-east-2/],
    ['--account 222222222222', /111111111111.*222222222222/],
  ])('facts of another place are an error: %s', async (flag, both) => {
    inFolder({ 'old.yaml': NETWORKED, 'app.yaml': NETWORKED, ...folder({ 'describe-subnets.json': SUBNETS }) });
    for (const command of [
      'check app.yaml',
      'render app.yaml',
      'render app.yaml --resolve',
      'impact old.yaml app.yaml',
      'impact app.yaml --deployed',
    ]) {
      const { status, stdout, stderr } = await call(`${command} --facts facts ${flag}`);
      expect([command, status, stdout + stderr]).toEqual([command, 1, expect.stringMatching(both)]);
    }
  });

  test('takes UTF-16, and names a file that is cut off or of no use', async () => {
    inFolder({
      'app.yaml': NETWORKED,
      'wide.json': Buffer.from(`\ufeff${JSON.stringify(SUBNETS)}`, 'utf16le'),
      'broken.json': '{"Subnets": [',
      'other.json': '{"Buckets": []}',
    });
    const render = (facts) => call(`render app.yaml --resolve --facts ${facts}`);
    expect(await render('wide.json')).toMatchObject({ status: 0, stderr: '' });
    for (const name of ['broken.json', 'other.json', 'gone'])
      expect(await render(name)).toMatchObject({ status: 1, stderr: expect.stringContaining(name) });
  });

  test('a folder of facts in a repository is no stack', async () => {
    inFolder({
      'app.yaml': OUTSIDE,
      'other.yaml': NETWORKED,
      ...folder({ 'get-template.x.json': { TemplateBody: NETWORKED } }),
    });
    expect((await call('facts .')).stdout).toContain('describe-subnets');
    const { stdout, stderr } = await call('init .');
    expect(stdout + stderr + (await call('check . --json')).stdout).not.toContain('get-template.x');
  });
});

describe('what is deployed', () => {
  const APP = `Parameters:
  Name: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /app/size}
  Token: {Type: String, NoEcho: true, Default: ''}
Resources:
  Queue: {Type: 'AWS::SQS::Queue', Properties: {QueueName: !Ref Name}}
  Child: {Type: 'AWS::CloudFormation::Stack', Properties: {TemplateURL: 'https://b.s3.amazonaws.com/child.yaml'}}
Outputs:
  Url: {Value: one, Export: {Name: 'app:url'}}
`;
  const CHILD = `Resources: {Topic: {Type: 'AWS::SNS::Topic', Properties: {TopicName: a}}}\n`;
  const deployed = ({ status = 'UPDATE_COMPLETE', read = 'large', ...more } = {}) =>
    folder({
      'get-parameters.1.json': STORED,
      'describe-stacks.app.json': {
        Stacks: [
          {
            StackName: 'app',
            StackStatus: status,
            Parameters: [
              { ParameterKey: 'Name', ParameterValue: '/app/size', ResolvedValue: read },
              { ParameterKey: 'Token', ParameterValue: '****' },
            ],
          },
        ],
      },
      'get-template.app.json': { TemplateBody: APP },
      'get-stack-policy.app.json': '',
      'list-stack-resources.app.json': {
        StackResourceSummaries: [
          {
            LogicalResourceId: 'Child',
            ResourceType: 'AWS::CloudFormation::Stack',
            PhysicalResourceId: arn('cloudformation', 'stack/app-Child-X/1'),
          },
        ],
      },
      'get-template.app-Child-X.json': { TemplateBody: CHILD },
      'list-imports.app_url.json': { Imports: ['billing'] },
      ...more,
    });
  async function verdicts(files, name = 'app') {
    inFolder({ 'app.yaml': APP, 'child.yaml': CHILD, ...files });
    const { stdout, ...rest } = await call(`impact app.yaml --deployed --facts facts --stack-name ${name} --json`);
    const rows = stdout ? JSON.parse(stdout).resources : undefined;
    return {
      ...rest,
      rows: rows && Object.fromEntries(Object.entries(rows).map(([id, { verdict }]) => [id, verdict])),
    };
  }

  test('nothing changes where nothing differs', async () => {
    expect(await verdicts(deployed())).toEqual({ status: 0, rows: {}, stderr: '' });
  });

  test('two outputs that were saved by hand are enough', async () => {
    const { 'facts/describe-stacks.app.json': described, 'facts/get-template.app.json': template } = deployed();
    inFolder({ 'app.yaml': APP.replace('Value: one', 'Value: two'), 'a.json': described, 'b.json': template });
    const { stdout } = await call('impact app.yaml --deployed --facts a.json --facts b.json');
    expect(stdout).toContain('The export app:url changes');
  });

  test('a stored value that changed since is a change', async () => {
    expect((await verdicts(deployed({ read: 'small' }))).rows).toEqual({ Queue: 'replace' });
  });

  test.each([
    ['2026-02-01T00:00:00+00:00', { Queue: 'conditional' }],
    [Date.parse('2026-02-01') / 1000, { Queue: 'conditional' }],
    ['2025-12-01T00:00:00+00:00', {}],
  ])('a dynamic reference changes if its value was put after the last update: %s', async (LastModifiedDate, rows) => {
    const text = `Resources: {Queue: {Type: 'AWS::SQS::Queue', Properties: {QueueName: 'a-{{resolve:ssm:/app/size}}'}}}`;
    const facts = folder({
      'get-parameters.1.json': { Parameters: [{ ...STORED.Parameters[0], LastModifiedDate }] },
      'describe-stacks.app.json': { Stacks: [{ StackName: 'app', LastUpdatedTime: '2026-01-01T00:00:00+00:00' }] },
      'get-template.app.json': { TemplateBody: text },
    });
    expect((await verdicts({ ...facts, 'app.yaml': text })).rows).toEqual(rows);
  });

  test('a deployed stack that the project has dropped is removed, and a stranger is not', async () => {
    const facts = deployed({
      'describe-stacks.all.json': { Stacks: [{ StackName: 'archive' }, { StackName: 'stranger' }] },
      'get-template.archive.json': { TemplateBody: `Resources: {Files: {Type: 'AWS::S3::Bucket'}}` },
    });
    expect((await verdicts(facts)).rows).toEqual({});
    const project = 'stacks: [{template: app.yaml, environments: [{name: prod, stackName: app, facts: facts}]}]';
    inFolder({ 'app.yaml': APP, 'child.yaml': CHILD, 'cfn-tailor.yaml': project, ...facts });
    const { stdout, status } = await call('impact . --deployed --json --fail-on data-loss');
    expect([status, JSON.parse(stdout).stacks]).toMatchObject([
      1,
      [{ stack: 'app' }, { stack: 'archive', presence: 'removed', resources: { Files: { dataLoss: true } } }],
    ]);
  });

  test('a nested stack is compared with its deployed template', async () => {
    const { rows } = await verdicts({ ...deployed(), 'child.yaml': CHILD.replace('Name: a', 'Name: b') });
    expect(rows['Child/Topic']).toBe('replace');
  });

  test('an export that a stack outside imports is refused', async () => {
    const { rows } = await verdicts({ ...deployed(), 'app.yaml': APP.replace('Value: one', 'Value: two') });
    expect(rows).toEqual({ 'Outputs.Url': 'refused' });
  });

  test('the deployed policy holds', async () => {
    const Statement = [{ Effect: 'Deny', Principal: '*', Action: 'Update:*', Resource: '*' }];
    const policy = { 'get-stack-policy.app.json': { StackPolicyBody: JSON.stringify({ Statement }) } };
    expect((await verdicts(deployed({ read: 'small', ...policy }))).rows).toEqual({ Queue: 'refused' });
  });

  test('a stack that takes no update says so', async () => {
    const answer = await verdicts(deployed({ status: 'ROLLBACK_COMPLETE' }));
    expect(answer).toMatchObject({ status: 1, stderr: expect.stringContaining('ROLLBACK_COMPLETE') });
  });

  test('a stack is new only if AWS said that there is none', async () => {
    const refused = (text) => verdicts(deployed({ 'describe-stacks.next.error.txt': text }), 'next');
    expect((await refused('Stack with id next does not exist')).rows.Queue).toBe('add');
    expect(await refused('AccessDenied')).toMatchObject({ status: 1, rows: undefined });
  });
});

test.skipIf(process.platform === 'win32')(
  'the script goes on past a denial, and removes only what it wrote',
  async () => {
    const aws = `aws() { case $2 in
    get-caller-identity) echo '{"Account": "${ACCOUNT}"}';;
    describe-subnets) echo AccessDenied >&2; return 254;;
    *) echo '{"Vpcs": []}';;
  esac; }\n`;
    inFolder({
      'app.yaml': NETWORKED,
      ...folder({ 'describe-subnets.json': SUBNETS, 'get-template.old.json': {}, 'list-mine.json': {} }),
    });
    const { stdout } = await call('facts app.yaml --region eu-west-1');
    expect(spawnSync('sh', ['-c', aws + stdout]).status).toBe(0);
    expect(readdirSync('facts').toSorted()).toEqual([
      'cfn-tailor-facts.json',
      'describe-subnets.error.txt',
      'describe-vpcs.json',
      'get-caller-identity.json',
      'list-mine.json',
    ]);
    expect((await call('render app.yaml --facts facts')).stderr).toContain('stays unknown: describe-subnets');
  },
);

test('the script asks for just what is needed', async () => {
  inFolder({ 'app.yaml': OUTSIDE });
  const { stdout } = await call('facts app.yaml --region eu-west-1');
  expect(stdout.match(/(?<=^# {3})\S+/gm)).toEqual([
    'cloudformation:ListExports',
    'ec2:DescribeAvailabilityZones',
    'ssm:DescribeParameters',
    'ssm:GetParameters',
  ]);
  expect(stdout).toContain('--names /app/secret /app/size');
});
