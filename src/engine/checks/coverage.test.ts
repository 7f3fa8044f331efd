// The checks reach children and what SAM makes, and say what they did not reach.
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { isError } from '../findings/problem.ts';
import { problemsIn } from '../testing/checking.ts';
import { resolved } from '../testing/rendering.ts';

const queue = (properties: string) =>
  `Resources:\n  Queue:\n    Type: AWS::SQS::Queue\n    Properties:\n      ${properties}\n`;
const nested = (id: string) =>
  `  ${id}: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml, Parameters: {Seconds: !Ref Delay}}}\n`;

afterEach(() => vi.doUnmock('virtual:aws-validator'));
// The modules that hold the mocked validator must not reach the next test file.
afterAll(() => vi.resetModules());

test('a child is checked with the values that it is passed, once, and the finding points at the field', async () => {
  const parent = `Parameters: {Delay: {Type: Number}}\nResources:\n${nested('A')}${nested('B')}`;
  const text = `${queue('DelaySeconds: !Ref Seconds\n      Typo: 1')}Parameters: {Seconds: {Type: Number}}\n`;
  const { problems, notChecked } = await problemsIn(
    parent,
    { values: { Delay: '901' } },
    { extras: [{ name: 'child.yaml', text }] },
  );
  expect(problems).toMatchObject([
    { code: 'aws-F3034', file: 'child.yaml', range: { line: 5 }, fields: ['Delay'], origin: 'user' },
    { code: 'unknown-property', file: 'child.yaml', range: { line: 6 }, origin: 'template' },
  ]);
  expect(notChecked).toEqual([]);
});

test('a finding in what SAM makes lands on the line that the user wrote', async () => {
  const { problems } = await problemsIn(`Transform: AWS::Serverless-2016-10-31
Globals:
  Function:
    Timeout: 0
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      InlineCode: a
      Handler: index.handler
      Runtime: python3.13
      Events:
        Nightly:
          Type: Schedule
          Properties:
            Schedule: rate(5 minute)
`);
  expect(problems.filter(isError).map(({ code, range }) => [code, range.line])).toEqual([
    ['aws-F3034', 4],
    ['aws-E3027', 16],
  ]);
});

describe('what is skipped is listed', () => {
  const many = `Resources:\n${Array.from({ length: 1001 }, (_, at) => `  Q${at}: {Type: AWS::SQS::Queue}\n`).join('')}`;
  test.each([
    ['a broken template', 'Resources: [', {}, ['broken']],
    ['a patch that fails', queue('Typo: 1'), { patch: '- {op: remove, path: /Nothing}' }, ['broken']],
    ['too many resources', many, {}, ['limit']],
    ['a macro', `Transform: Mine\n${queue('DelaySeconds: 901')}`, {}, ['macro', 'validator']],
    ["a third party's type", 'Resources: {Gear: {Type: Acme::Widgets::Gear}}', {}, ['resource-type']],
    ['a region that is not known', queue('DelaySeconds: 1'), { region: 'us-iso-east-1' }, ['region']],
  ])('%s', async (_, text, given, codes) =>
    expect((await problemsIn(text, given)).notChecked.map(({ code }) => code)).toEqual(codes),
  );

  test('a validator that cannot start, which is tried again next time', async () => {
    const validateTemplate = vi.fn(() => ({ status: 'OK', diagnostics: [] }));
    const startPlainEngine = vi
      .fn()
      .mockRejectedValueOnce(new Error('No memory'))
      .mockResolvedValue({ validateTemplate });
    vi.resetModules();
    vi.doMock('virtual:aws-validator', () => ({ startPlainEngine }));
    const { checkRendering } = await import('./check.ts');
    const validator = new (await import('./validator-memory.ts')).ValidatorMemory();
    const check = async (text: string) => checkRendering(await resolved(text), { thorough: true, validator });
    expect(await check(queue('Typo: 1'))).toMatchObject({
      findings: [{ code: 'unknown-property' }],
      notChecked: [{ code: 'crashed', reason: expect.stringContaining('No memory') }],
    });
    expect((await check(queue('Typo: 1'))).notChecked).toEqual([]);

    await check(`# The same resources.\nParameters: {Unused: {Type: String, Default: a}}\n${queue('Typo: 1')}`);
    expect(validateTemplate).toHaveBeenCalledOnce();
  });
});

test('Equals on a list offers Join', async () => {
  const text = `Parameters: {Zones: {Type: CommaDelimitedList, Default: a}}\nConditions: {None: !Equals [!Ref Zones, ""]}\n${queue('DelaySeconds: 1')}`;
  expect((await problemsIn(text)).problems).toMatchObject([
    { fix: { text: '!Join [",", !Ref Zones]', range: { column: 29 } } },
  ]);
});

test.each([
  ['aliases', 'Tags: &tags []\n      RedriveAllowPolicy: {a: *tags}', 6],
  ['merge keys', '<<: {DelaySeconds: 1}', 5],
  ['the tag !!binary', 'QueueName: !!binary YQ==', 5],
])('CloudFormation does not take %s, which is a warning', async (feature, properties, line) => {
  const { problems } = await problemsIn(queue(properties));
  expect(problems).toMatchObject([{ severity: 'warning', message: expect.stringContaining(feature), range: { line } }]);
});

test('no partition is wrong while no region is given', async () => {
  const text =
    'Resources: {User: {Type: AWS::IAM::User, Properties: {PermissionsBoundary: "arn:aws-cn:iam::aws:policy/PowerUserAccess"}}}';
  expect((await problemsIn(text)).problems).toEqual([]);
});
