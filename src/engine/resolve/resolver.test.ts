import { describe, expect, test } from 'vitest';
import { DEFAULT_ENVIRONMENT } from '../project/recipe.ts';
import { resolved } from '../testing/rendering.ts';
import { tree } from '../testing/yaml.ts';
import { Resolver } from './resolver.ts';

const HEAD = `Transform: AWS::LanguageExtensions
Parameters:
  Stage: {Type: String, Default: dev}
  Mode: {Type: String, Default: "OFF", AllowedValues: ["ON", "OFF"]}
  Colours: {Type: CommaDelimitedList, Default: "red, green ,blue"}
  Size: {Type: Number, Default: 1000.0}
  Open: {Type: String}
  Token: {Type: String, NoEcho: true}
  Image: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /app/image}
Mappings:
  Sizes: {dev: {Cpu: 256, Zones: [a, b]}}
Conditions:
  Live: !Equals [!Ref Stage, prod]
  Maybe: !Equals [!Ref Open, x]
  Never: !And [!Condition Live, !Condition Maybe]
  Always: !Or [!Not [!Condition Live], !Condition Maybe]
  Stored: !Equals [!Ref Image, x]
  HasToken: !Equals [!Ref Token, s3cret]
Resources:
  Hook: {Type: AWS::Lambda::Url, Condition: Live}
  Queue: {Type: AWS::SQS::Queue}
  Probe:
    Type: Custom::Probe
    Properties:
      Value: `;
const LINE = HEAD.split('\n').length;
const run = (value, given = {}) =>
  resolved(`${HEAD}${value}\n`, { ...given, values: { Token: 's3cret', ...given.values } });

describe('folding', () => {
  test.each([
    ['!Ref Mode', 'OFF'],
    ['!Ref Size', '1000.0'],
    ['!Join ["+", !Ref Colours]', 'red+green+blue'],
    ['!If [Live, !GetAtt Hook.FunctionUrl, none]', 'none'],
    ['!If [Never, a, b]', 'b'],
    ['!If [Always, a, b]', 'a'],
    ['!If [HasToken, a, b]', 'a'],
    ['!If [Maybe, !Ref Stage, !Ref AWS::NoValue]', { 'Fn::If': ['Maybe', 'dev', { Ref: 'AWS::NoValue' }] }],
    ['!If [Stored, a, b]', { 'Fn::If': ['Stored', 'a', 'b'] }],
    ['!Ref AWS::NoValue', undefined],
    ['[a, !Ref AWS::NoValue, b]', ['a', 'b']],
    ['!Select [1, [!Ref AWS::NoValue, a, b]]', 'b'],
    [
      '!Select [0, [!If [Maybe, a, !Ref AWS::NoValue], b]]',
      { 'Fn::Select': [0, [{ 'Fn::If': ['Maybe', 'a', { Ref: 'AWS::NoValue' }] }, 'b']] },
    ],
    ['!Sub "${Stage}-${!Kept}-${ AWS::Partition }"', 'dev-${Kept}-aws'],
    ['!Sub "${Stage}-${!Kept}-${Queue.Arn}-${Token}"', { 'Fn::Sub': 'dev-${!Kept}-${Queue.Arn}-${Token}' }],
    ['!Sub ["${A}${B}", {A: "${x}", B: !Ref Queue}]', { 'Fn::Sub': ['${!x}${B}', { B: { Ref: 'Queue' } }] }],
    ['!Sub ["${Ref}", {Ref: a}]', 'a'],
    ['!Join ["-", [a, !Ref Stage, !Ref Queue, c]]', { 'Fn::Join': ['-', ['a-dev', { Ref: 'Queue' }, 'c']] }],
    ['!Split [",", "a,,c,"]', ['a', '', 'c', '']],
    ['!Cidr [10.0.0.0/16, 2, 8]', ['10.0.0.0/24', '10.0.1.0/24']],
    ['!Cidr ["2001:db8::/56", "2", "64"]', ['2001:db8::/64', '2001:db8:0:1::/64']],
    ['!FindInMap [Sizes, !Ref Stage, Zones]', ['a', 'b']],
    ['!FindInMap [Sizes, prod, Cpu, {DefaultValue: !Ref Stage}]', 'dev'],
    ['!FindInMap [Sizes, !Ref Open, Cpu]', { 'Fn::FindInMap': ['Sizes', { Ref: 'Open' }, 'Cpu'] }],
    ['{"Fn::Length": !Ref Colours}', 3],
    ['{"Fn::ToJsonString": {a: !Ref Stage, b: [1.0, true]}}', '{"a":"dev","b":[1.0,true]}'],
    ['{"Fn::Base64": !Sub "x ${Stage}"}', { 'Fn::Base64': 'x dev' }],
    ['!ImportValue {"Fn::Sub": "${Stage}-vpc"}', { 'Fn::ImportValue': 'dev-vpc' }],
    ['!Sub "{{resolve:ssm:/${Stage}/a}}"', '{{resolve:ssm:/dev/a}}'],
    ['!Ref Token', { Ref: 'Token' }],
    ['!Ref AWS::AccountId', { Ref: 'AWS::AccountId' }],
    ['{"Fn::ForEach::A": [X, [a-1, b], {"K&{X}": !Sub "${X}/${Stage}"}]}', { Ka1: 'a-1/dev', Kb: 'b/dev' }],
    [
      '{Condition: {StringEquals: {a: b}}, constructor: 1}',
      { Condition: { StringEquals: { a: 'b' } }, constructor: 1 },
    ],
  ])('%s', async (value, expected) => {
    const { data, errors, text } = await run(value);
    expect(errors).toEqual([]);
    expect(data.Resources.Probe.Properties.Value).toEqual(expected);
    expect(text.replace('!Ref Token, s3cret', '')).not.toContain('s3cret');
  });

  test('with the condition true, a reference to its resource stays', async () => {
    const { data } = await run('!If [Live, !GetAtt Hook.FunctionUrl, none]', { values: { Stage: 'prod' } });
    expect(data.Resources.Probe.Properties.Value).toEqual({ 'Fn::GetAtt': ['Hook', 'FunctionUrl'] });
    expect(data.Resources.Hook).toEqual({ Type: 'AWS::Lambda::Url' });
  });

  test('a partition follows the region', async () => {
    const { data } = await run('!Sub "${AWS::Partition} ${AWS::URLSuffix} ${AWS::AccountId}"', {
      region: 'cn-north-1',
      account: '012345678901',
    });
    expect(data.Resources.Probe.Properties.Value).toBe('aws-cn amazonaws.com.cn 012345678901');
  });

  test('assumed values are put in, and listed whether they are assumed or not', async () => {
    const assumed = { 'import:vpc': 'vpc-1', 'zones:us-east-1': 'a, b', 'ssm:/app/image': 'x', 'ssm:/b': 'c' };
    const value =
      '[!ImportValue vpc, !Select [1, !GetAZs ""], !If [Stored, y1, n1], "{{resolve:ssm:/b}}", "{{resolve:ssm-secure:/b}}"]';
    const { data, resolution } = await run(value, { assumed });
    expect(data.Resources.Probe.Properties.Value).toEqual(['vpc-1', 'b', 'y1', 'c', '{{resolve:ssm-secure:/b}}']);
    expect(resolution.unknowns.map(({ key }) => key).sort()).toEqual(Object.keys(assumed).sort());
  });
});

describe('what CloudFormation refuses is an error at its place', () => {
  test.each([
    ['!Ref Stge', 'unknown-name', 'Did you mean "Stage"?'],
    ['!Sub "${aws:username}"', 'unknown-name', 'aws:username'],
    ['!Sub "${V:-x}"', 'invalid-function', '${!V:-x}'],
    ['!If [Live, !Ref Nope, a]', 'unknown-name', 'Nope'],
    ['!If [Lives, a, b]', 'unknown-condition', 'Did you mean "Live"?'],
    ['!Ref Hook', 'switched-off', 'Live is false'],
    ['!Ref Probe', 'cycle', 'Probe → Probe'],
    ['!FindInMap [Sizes, !Ref Stage, Cpus]', 'mapping-miss', 'Did you mean "Cpu"?'],
    ['!FindInMap [Size, a, b]', 'unknown-mapping', 'Sizes'],
    ['!Select [3, !Ref Colours]', 'select-index', '3 items'],
    ['!Join ["", !Ref Stage]', 'invalid-function', 'needs a list'],
    ['!Cidr [10.0.0/8, 1, 8]', 'cidr', 'block'],
    ['{"Fn::Jion": []}', 'unknown-function', 'Fn::Join'],
    ['!Equals [a, b]', 'unknown-function', 'only in Conditions'],
  ])('%s', async (value, code, words) => {
    expect((await run(value)).errors).toMatchObject([
      { code, range: { line: LINE }, message: expect.stringContaining(words) },
    ]);
  });

  const topic = 'Resources:\n  A: {Type: AWS::SNS::Topic}\n';
  test.each([
    [`Conditions:\n  A: !Not [!Condition B]\n  B: !Not [!Condition A]\n${topic}`, 'cycle'],
    [`Output: {}\n${topic}`, 'invalid-section'],
    [`Parameters:\n  A: {Type: String, Default: a}\n${topic}`, 'invalid-resource'],
    [`${topic}Outputs:\n  B: {Value: {"Fn::Length": [a]}}\n`, 'needs-transform'],
    [
      `Resources:\n${Array.from({ length: 501 }, (_, index) => `  R${index}: {Type: AWS::SNS::Topic}\n`).join('')}`,
      'quota',
    ],
  ])('%#: %2$s', async (text, code) => expect((await resolved(text)).errors).toMatchObject([{ code }]));

  test('a message never holds a secret', async () => {
    const text = `Parameters:\n  T: {Type: String, NoEcho: true}\nMappings:\n  M: {a: {b: c}}\nConditions:\n  C: !Equals [!FindInMap [M, !Ref T, b], c]\n${topic}`;
    const { errors, resolution } = await resolved(text, { values: { T: 'hunter2' } });
    expect(errors).toMatchObject([{ code: 'mapping-miss' }]);
    expect(JSON.stringify([errors, resolution.conditions.map(({ explanation }) => explanation)])).not.toContain(
      'hunter2',
    );
  });

  test.each([
    ['AWS::Serverless-2016-10-31', '[!GetAtt FnRole.Arn, !Ref ServerlessRestApi, !Ref Fn.Alias]'],
    ['MyMacro', '[!Ref Anything, {"Fn::Custom": 1}]'],
  ])('names that %s would make are no error', (transform, value) => {
    const root = tree(
      `Transform: ${transform}\nResources:\n  Fn:\n    Type: AWS::Serverless::Function\n    Metadata: {A: ${value}}\n`,
    );
    const { findings } = new Resolver().resolve(root, DEFAULT_ENVIRONMENT);
    expect(findings).toMatchObject([{ severity: 'info', message: expect.stringContaining(transform) }]);
  });
});

describe('rules', () => {
  const text = `Parameters:
  Stage: {Type: String, Default: dev}
  Sizes: {Type: CommaDelimitedList, Default: small}
  Subnet: {Type: 'AWS::EC2::Subnet::Id', Default: subnet-12345678}
Rules:
  Prod:
    RuleCondition: !Equals [!Ref Stage, prod]
    Assertions:
      - {Assert: !EachMemberIn [!Ref Sizes, [large, huge]], AssertDescription: Too small.}
  Vpc:
    Assertions:
      - Assert: !Equals [!ValueOf [Subnet, VpcId], vpc-1]
Resources:
  A: {Type: AWS::SNS::Topic}
`;
  test('one that needs the account says so, and one that does not apply is silent', async () => {
    expect((await resolved(text)).problems).toMatchObject([
      { severity: 'info', code: 'rule-undecided', fields: ['Subnet'] },
    ]);
  });
  test('a failure names the fields involved', async () => {
    expect((await resolved(text, { values: { Stage: 'prod' } })).errors).toMatchObject([
      { message: 'Too small. (rule Prod)', fields: ['Sizes', 'Stage'] },
    ]);
    expect((await resolved(text, { values: { Stage: 'prod', Sizes: 'huge,large' } })).errors).toEqual([]);
  });
});

test('a field without effect has a reason, and a condition its operands', async () => {
  const { resolution } = await run('!If [Never, !Ref Size, !Ref Mode]');
  const idle = resolution.idleFields();
  expect(idle.get('Size')).toBe('It is used only when Never is true.');
  expect(idle.get('Open')).toBe('Other values already make Never false.');
  expect(idle.get('Colours')).toBe('No resource or output uses it.');
  expect([idle.has('Mode'), idle.has('Stage')]).toEqual([false, false]);
  expect(resolution.conditions[0]).toMatchObject({ value: false, explanation: 'Stage ("dev") equals "prod"' });
});
