import { describe, expect, test } from 'vitest';
import { recipeFrom } from '../testing/rendering.ts';
import { forecastLines } from './report.ts';
import { decisionOf } from './words.ts';
import { forecastOf as forecast, verdictsOf } from './testing.ts';

const patched = (text, patch) => forecast(recipeFrom(text), recipeFrom(text, { patch }));
const withValues = (text, before, after) =>
  forecast(recipeFrom(text, { values: before }), recipeFrom(text, { values: after }));
const set = (path, value) => `- {op: set, path: "Resources.${path}", value: ${value}}\n`;

const CHAIN = `Parameters:
  Name: {Type: String, Default: a}
  Live: {Type: String, Default: "no"}
  Open: {Type: String}
Conditions:
  IsLive: !Equals [!Ref Live, "yes"]
  Unsure: !Equals [!Ref Open, x]
Resources:
  Source: {Type: AWS::SNS::Topic, Properties: {TopicName: !Ref Name, DisplayName: !If [IsLive, x, "80"]}}
  BySub: {Type: AWS::SNS::Topic, Properties: {TopicName: !Sub "\${Source.TopicName}-b"}}
  ByJoin: {Type: AWS::SNS::Topic, Properties: {TopicName: !Join ["-", [!GetAtt BySub.TopicName, c]]}}
  ByIf: {Type: AWS::SNS::Topic, Properties: {TopicName: !If [IsLive, d, !GetAtt ByJoin.TopicName]}}
  ByUnsure: {Type: AWS::SNS::Topic, Properties: {TopicName: !If [Unsure, d, !GetAtt ByIf.TopicName]}}
  InDeadBranch: {Type: AWS::SNS::Topic, Properties: {TopicName: !If [IsLive, !Ref Source, e]}}
  Reader: {Type: AWS::SSM::Parameter, Properties: {Type: String, Value: !Ref ByIf}}
  Foreign: {Type: Acme::Widgets::Gear, Properties: {Topic: !Ref Source}}
  Extra: {Type: AWS::SQS::Queue, Condition: IsLive}
Outputs:
  Arn: {Value: !Ref Source, Export: {Name: arn}}
`;

test('a changed field replaces, and that spreads through Sub, Join and If', async () => {
  const result = await withValues(CHAIN, {}, { Name: 'b' });
  expect(verdictsOf(result)).toEqual({
    Source: 'replace',
    BySub: 'replace',
    ByJoin: 'replace',
    ByIf: 'replace',
    ByUnsure: 'conditional',
    Foreign: 'conditional',
    Reader: 'modify',
  });
  expect(result.resources.find(({ id }) => id === 'ByJoin').reasons[0].chain.map(({ name }) => name)).toEqual([
    'BySub',
    'Source',
    'Name',
  ]);
  expect(result.resources[0].reasons[0]).toMatchObject({ property: 'Properties.TopicName', before: 'a', after: 'b' });
  expect(result.flags).toMatchObject([{ code: 'export-changed' }]);
});

test('a condition that flips adds a resource, and says why', async () => {
  const extra = (await withValues(CHAIN, {}, { Live: 'yes' })).resources.find(({ id }) => id === 'Extra');
  expect(extra).toMatchObject({
    verdict: 'add',
    reasons: [{ chain: [{ kind: 'condition' }, { kind: 'field', name: 'Live' }] }],
  });
});

test.each([
  ['a dead branch', set('Source.Properties.DisplayName.Fn::If.1', 'z')],
  ['a number for its text', set('Source.Properties.DisplayName', '80')],
  ['a Join for a Sub', set('BySub.Properties.TopicName', '!Join ["", [!GetAtt Source.TopicName, "-b"]]')],
])('%s is no change', async (_, patch) => expect((await patched(CHAIN, patch)).resources).toEqual([]));

const STORE = `Parameters:
  Password: {Type: String, NoEcho: true, Default: first-secret}
Resources:
  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    Properties: {TableName: t, KeySchema: [{AttributeName: a, KeyType: HASH}]}
  Database: {Type: AWS::RDS::DBInstance, Properties: {MasterUserPassword: !Ref Password, DBInstanceClass: db.t3.micro}}
  Bucket: {Type: AWS::S3::Bucket}
  Service: {Type: AWS::AppRunner::Service, Properties: {EncryptionConfiguration: {KmsKey: a}}}
  Repository: {Type: AWS::ECR::Repository, Properties: {EncryptionConfiguration: {EncryptionType: AES256}}}
  Role: {Type: AWS::IAM::Role, Properties: {Description: a}}
  Server: {Type: AWS::EC2::Instance, Properties: {Monitoring: false, UserData: a}}
`;

describe('flags', () => {
  test.each([
    [
      'a nested create-only property',
      set('Repository.Properties.EncryptionConfiguration.EncryptionType', 'KMS'),
      { verdict: 'replace' },
      undefined,
    ],
    [
      'a replaced bucket',
      set('Bucket.Properties.BucketName', 'b'),
      { verdict: 'replace', dataLoss: true },
      'data-loss',
    ],
    [
      'DeletionPolicy does not cover a replacement',
      set('Table.Properties.TableName', 'u'),
      { dataLoss: true },
      'data-loss',
    ],
    [
      'UpdateReplacePolicy does',
      set('Table.Properties.TableName', 'u') + set('Table.UpdateReplacePolicy', 'Retain'),
      { dataLoss: false },
      'data-kept',
    ],
    ['a retained removal', '- {op: unset, path: Resources.Table}', { verdict: 'remove', dataLoss: false }, 'data-kept'],
    [
      "a database's default snapshot",
      '- {op: unset, path: Resources.Database}',
      { verdict: 'remove', dataLoss: false },
      'data-kept',
    ],
    ['a weakened policy', set('Table.DeletionPolicy', 'Delete'), { verdict: 'modify' }, 'policy-weakened'],
    ['a changed type', set('Bucket.Type', 'AWS::SNS::Topic'), { verdict: 'refused' }, 'type-changed'],
    ['a kept name', set('Table.Properties.ImportSourceSpecification', '{InputFormat: CSV}'), {}, 'name-kept'],
    [
      'a rename',
      '- {op: move, from: /Resources/Bucket, path: /Resources/Store}',
      { verdict: 'remove', dataLoss: true },
      'likely-rename',
    ],
    ['a role', set('Role.Properties.Description', 'b'), { verdict: 'modify' }, 'security'],
    ['an interruption', set('Database.Properties.DBInstanceClass', 'db.t3.large'), { verdict: 'interrupt' }, undefined],
  ])('%s', async (_, patch, expected, flag) => {
    const [worst] = (await patched(STORE, patch)).resources;
    expect(worst).toMatchObject(expected);
    if (flag) expect(worst.flags.map(({ code }) => code)).toContain(flag);
  });

  test.each([set('Bucket.Properties.BucketName', 'b'), '- {op: unset, path: Resources.Bucket}\n'])(
    'the offered patch ends the loss after %s',
    async (patch) => {
      const [{ retain }] = (await patched(STORE, patch)).resources;
      expect((await patched(STORE, patch + retain.patch)).resources).toMatchObject([{ id: 'Bucket', dataLoss: false }]);
    },
  );

  test('a changed secret counts, and stays masked', async () => {
    const result = await withValues(STORE, {}, { Password: 'second-secret' });
    expect(result.resources).toMatchObject([{ id: 'Database', reasons: [{ before: '****', after: '****' }] }]);
    expect(JSON.stringify(result) + decisionOf([result]) + forecastLines(result).join('\n')).not.toMatch(
      /(?:first|second)-secret/,
    );
  });
});

test('a name that is computed from a secret is not told', async () => {
  const text = `Transform: AWS::LanguageExtensions
Parameters: {Token: {Type: String, NoEcho: true, Default: hush}}
Resources:
  Source: {Type: AWS::SNS::Topic}
  Reader:
    Type: AWS::SNS::Topic
    Properties: {TopicName: !GetAtt [Source, !Ref Token], DisplayName: !GetAtt [!Ref Token, Arn]}\n`;
  const result = await patched(text, set('Source.Properties.DisplayName', 'a'));
  expect(verdictsOf(result)).toEqual({ Reader: 'conditional', Source: 'modify' });
  expect(JSON.stringify(result)).not.toContain('hush');
});

describe('nested stacks', () => {
  const stack = (file, parameters = '{}') =>
    `{Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: "https://b.s3.amazonaws.com/x/${file}", Parameters: ${parameters}}}`;
  const parent = `Parameters:\n  Name: {Type: String, Default: a}\nResources:\n  Child: ${stack('child.yaml', '{Given: !Ref Name}')}\n  Lost: ${stack('lost.yaml')}
  User: {Type: AWS::SNS::Topic, Properties: {TopicName: !GetAtt Child.Outputs.Name}}\n`;
  const child =
    'Parameters:\n  Given: {Type: String}\nResources:\n  Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Given}}\nOutputs:\n  Name: {Value: !GetAtt Queue.QueueName}\n';
  const recipe = (values, text = child) => ({
    ...recipeFrom(parent, { values }),
    extras: [{ name: 'child.yaml', text }],
  });

  test('a change goes down through a parameter and back up through an output', async () => {
    const result = await forecast(recipe({}), recipe({ Name: 'b' }));
    expect(verdictsOf(result)).toEqual({ 'Child/Queue': 'replace', User: 'replace', Child: 'modify' });
    expect(result.stacks).toMatchObject([
      { id: 'Child', notChecked: undefined },
      { id: 'Lost', notChecked: expect.stringContaining('lost.yaml') },
    ]);
  });

  test('a cycle is an error', async () => {
    const looping = recipe({}, `Parameters:\n  Given: {Type: String}\nResources:\n  Back: ${stack('template.yaml')}\n`);
    expect((await forecast(looping, looping)).problems).toContainEqual(
      expect.objectContaining({ severity: 'error', code: 'nested-cycle' }),
    );
  });
});
