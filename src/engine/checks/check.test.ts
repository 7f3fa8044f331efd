import { describe, expect, test } from 'vitest';
import { checkRendering } from './check.ts';
import { locate } from '../findings/locate.ts';
import { resolved } from '../testing/rendering.ts';

async function check(text, given = {}) {
  const rendering = await resolved(text, given);
  const { findings } = await checkRendering(rendering, { thorough: true });
  return findings.map((finding) => locate(finding, '', rendering.layout));
}
const resource = (type, ...lines) =>
  `Resources:\n  Other: {Type: AWS::SQS::Queue}\n  It:\n    Type: ${type}\n    Properties:\n${lines.map((line) => `      ${line}\n`).join('')}`;

const GROUP = ['MinSize: "1"', 'MaxSize: "2"', 'AvailabilityZones: [us-east-1a]'];
const FUNCTION = [
  'Role: arn:aws:iam::123456789012:role/r',
  'Code: {S3Bucket: my-bucket, S3Key: k}',
  'Handler: a.b',
  'Runtime: python3.13',
];
const TABLE = [
  'KeySchema: [{AttributeName: id, KeyType: HASH}]',
  'AttributeDefinitions: [{AttributeName: id, AttributeType: S}]',
];

// The fault is on the line marked ←, or else on the Properties line.
describe('a planted fault is one error, at its place', () => {
  test.each([
    ['an unknown type', 'AWS::SQS::Queu ←', ['DelaySeconds: 1'], 'Did you mean "AWS::SQS::Queue"?'],
    ['an unknown property', 'AWS::SQS::Queue', ['DelaySecond: 1 ←'], 'Did you mean "DelaySeconds"?'],
    ['an unknown nested property', 'AWS::S3::Bucket', ['LoggingConfiguration:', '  LogPrefix: a ←'], 'LogFilePrefix'],
    ['a misspelt required property', 'AWS::S3::Bucket', ['VersioningConfiguration:', '  Satus: Enabled ←'], 'Status'],
    ['an unknown attribute', 'AWS::SNS::Topic', ['DisplayName: !GetAtt Other.QueueNam ←'], 'QueueName'],
    ['an unknown attribute in a Sub', 'AWS::SNS::Topic', ['DisplayName: !Sub a-${Other.Arnn} ←'], '"Arn"'],
    ['a missing property', 'AWS::SSM::Parameter', ['Type: String'], 'Value'],
    ['a missing nested property', 'AWS::SNS::Topic', ['Subscription:', '  - Protocol: sqs ←'], 'Endpoint'],
    ['a custom resource without a token', 'Custom::Thing', ['Any: 1'], 'ServiceToken'],
    ['text for a number', 'AWS::SQS::Queue', ['DelaySeconds: soon ←'], 'whole number'],
    ['a fraction for an integer', 'AWS::SQS::Queue', ['DelaySeconds: 1.5 ←'], 'whole number'],
    ['text for a boolean', 'AWS::SQS::Queue', ['FifoQueue: maybe ←'], 'true or false'],
    ['a list for text', 'AWS::SNS::Topic', ['DisplayName: [a] ←'], 'must be text'],
    ['text for a list', 'AWS::SNS::Topic', ['Tags: a ←'], 'a list'],
    ['a map for a list', 'AWS::SNS::Topic', ['Tags: {a: b} ←'], 'a list'],
    ['text for a map', 'AWS::S3::Bucket', ['VersioningConfiguration: Enabled ←'], 'a map'],
    ['a value outside an enum', 'AWS::S3::Bucket', ['VersioningConfiguration:', '  Status: Enable ←'], '"Enabled"'],
    ['a number outside an enum', 'AWS::Logs::LogGroup', ['RetentionInDays: 4 ←'], '4'],
    ['an item outside an enum', 'AWS::Lambda::Function', [...FUNCTION, 'Architectures:', '  - amd64 ←'], 'arm64'],
    [
      'both of two',
      'AWS::AutoScaling::AutoScalingGroup',
      [...GROUP, 'InstanceId: i-12345678', 'LaunchConfigurationName: a'],
      'InstanceId',
    ],
    ['neither of two', 'AWS::AutoScaling::AutoScalingGroup', GROUP, 'LaunchConfigurationName'],
    ['above a maximum', 'AWS::SQS::Queue', ['DelaySeconds: 901 ←'], '900'],
    ['below a minimum', 'AWS::Lambda::Function', [...FUNCTION, 'Timeout: 0 ←'], 'minimum'],
    ['against a pattern', 'AWS::Logs::LogGroup', ['LogGroupName: a b ←'], 'pattern'],
    ['too long', 'AWS::Lambda::Function', [...FUNCTION, `Description: ${'a'.repeat(257)} ←`], '256'],
    ['too many items', 'AWS::Lambda::Function', [...FUNCTION, 'Architectures: [arm64, x86_64] ←'], '1'],
    ['a malformed id', 'AWS::EC2::Subnet', ['CidrBlock: 10.0.0.0/24', 'VpcId: net-1 ←'], 'VPC'],
    ['required with another', 'AWS::DynamoDB::Table', [...TABLE, 'BillingMode: PROVISIONED'], 'ProvisionedThroughput'],
    [
      'required by a protocol',
      'AWS::ElasticLoadBalancingV2::Listener',
      ['LoadBalancerArn: !Ref Other', 'Port: 443', 'Protocol: HTTPS', 'DefaultActions: []'],
      'Certificates',
    ],
    ['a FIFO queue without its suffix', 'AWS::SQS::Queue', ['FifoQueue: true', 'QueueName: jobs ←'], 'fifo'],
    [
      'a wrong effect in a policy',
      'AWS::IAM::ManagedPolicy',
      [
        'PolicyDocument:',
        '  Version: "2012-10-17"',
        '  Statement:',
        '    - Action: "*"',
        '      Resource: "*"',
        '      Effect: Permit ←',
      ],
      'Allow',
    ],
    [
      'a key without a definition',
      'AWS::DynamoDB::Table',
      ['BillingMode: PAY_PER_REQUEST', 'KeySchema: [{AttributeName: pk, KeyType: HASH}]', TABLE[1]],
      'pk',
    ],
  ])('%s', async (_, type, lines, words) => {
    const text = resource(type, ...lines);
    const line = text.split('\n').findIndex((one) => one.includes('←')) + 1 || 5;
    const errors = (await check(text.replace(' ←', ''))).filter(({ severity }) => severity === 'error');
    expect(errors.map(({ message, range }) => [range.line, message])).toEqual([[line, expect.stringContaining(words)]]);
  });
});

test.each([
  resource(
    'AWS::SQS::Queue',
    'DelaySeconds: "30"',
    'SqsManagedSseEnabled: "False"',
    'QueueName: 5',
    'Tags: !Ref AWS::NotificationARNs',
  ),
  resource('AWS::SQS::Queue', 'DelaySeconds: !ImportValue a', 'VisibilityTimeout: "{{resolve:ssm:/a}}"'),
  resource('Custom::Thing', 'ServiceToken: !GetAtt Other.Arn', 'Anything: 1'),
  resource('Acme::Widgets::Gear', 'Teeth: 9'),
  resource('AWS::Lambda::Function', ...FUNCTION.with(1, 'Code: ./src')),
])('no finding in %s', async (text) => expect(await check(text)).toEqual([]));

describe('a finding points to where the user can fix it', () => {
  const text = `Parameters:\n  Delay: {Type: Number, Default: 5}\n${resource('AWS::SQS::Queue', 'DelaySeconds: !Ref Delay', 'Typo: 1')}`;
  const override = '- op: set\n  path: Resources.It.Properties.FifoQeue\n  value: true\n';

  test("the user's come first, at the patch and at the field", async () => {
    expect(await check(text, { patch: override, values: { Delay: '901' } })).toMatchObject([
      { origin: 'user', file: 'patch.yaml', range: { line: 2 } },
      { origin: 'user', fields: ['Delay'] },
      { origin: 'template', file: 'template.yaml', range: { line: 9 }, message: expect.stringContaining('Typo') },
    ]);
  });

  test('raw silences only what it wrote', async () => {
    expect(await check(text, { patch: `${override}  raw: true\n` })).toMatchObject([{ origin: 'template' }]);
  });

  test('a patch that removes a required property, or adds a rival one, is to blame', async () => {
    const parameter = resource('AWS::SSM::Parameter', 'Type: String', 'Value: a');
    expect(await check(parameter, { patch: '- {op: unset, path: Resources.It.Properties.Value}' })).toMatchObject([
      { origin: 'user', file: 'patch.yaml' },
    ]);
    const group = resource('AWS::AutoScaling::AutoScalingGroup', ...GROUP, 'InstanceId: i-12345678');
    const rival = '- {op: set, path: Resources.It.Properties.LaunchConfigurationName, value: a';
    expect(await check(group, { patch: `${rival}}` })).toMatchObject([{ origin: 'user', file: 'patch.yaml' }]);
    expect(await check(group, { patch: `${rival}, raw: true}` })).toEqual([]);
  });
});

test('a value that its parameter refuses is not refused a second time where it is used', async () => {
  const text = `Parameters:\n  Delay: {Type: Number}\n${resource('AWS::SQS::Queue', 'DelaySeconds: !Ref Delay')}`;
  expect(await check(text, { values: { Delay: 'soon' } })).toEqual([]);
  expect(await check(text, { values: { Delay: '901' } })).toHaveLength(1);
});
