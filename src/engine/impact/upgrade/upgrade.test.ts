import { describe, expect, test } from 'vitest';
import { DATA, realTemplates } from '../../testing/data.ts';
import { recipeFrom } from '../../testing/rendering.ts';
import { forecastLines } from '../report.ts';
import { decisionOf } from '../words.ts';
import { projectFrom } from '../../testing/projects.ts';
import { Forecaster } from '../forecast.ts';
import { forecastOf, verdictsOf } from '../testing.ts';

const QUEUE = 'Resources:\n  Queue: {Type: AWS::SQS::Queue}\n';

test('parameters, and the values that they unsettle', async () => {
  const form = (lines) => `Parameters:\n${lines.map((line) => `  ${line}\n`).join('')}${QUEUE}`;
  const before = form([
    'Size: {Type: Number, MaxValue: 10}',
    'Gone: {Type: String}',
    'Mode: {Type: String, Default: a, Description: old}',
    'Key: {Type: String, NoEcho: true, Default: first-secret}',
    'Worded: {Type: String, Default: a, Description: old}',
  ]);
  const after = form([
    'Size: {Type: Number, MaxValue: 5}',
    'Mode: {Type: String}',
    'Key: {Type: String, NoEcho: "true", Default: second-secret}',
    'Worded: {Type: String, Default: a, Description: new}',
    'Fresh: {Type: String}',
    'Optional: {Type: String, Default: ""}',
  ]);
  const forecast = await forecastOf(before, recipeFrom(after, { values: { Size: '8', Gone: 'x' } }), false);
  expect(forecast.parameters).toMatchObject({
    added: ['Fresh', 'Optional'],
    removed: ['Gone'],
    changed: [
      { name: 'Size', changes: [{ key: 'MaxValue', before: '"10"', after: '"5"' }] },
      { name: 'Mode', changes: [{ key: 'Default' }] },
      { name: 'Key', changes: [{ key: 'Default', before: '****', after: '****' }] },
    ],
  });
  expect(Object.fromEntries(forecast.values.map(({ name, state }) => [name, state]))).toEqual({
    Size: 'no-longer-fits',
    Mode: 'needed',
    Fresh: 'needed',
    Gone: 'no-longer-used',
  });
  expect(JSON.stringify(forecast) + decisionOf([forecast]) + forecastLines(forecast).join('\n')).not.toMatch(
    /(?:first|second)-secret/,
  );
});

test("a nested template's parameters are settled at the resource that passes them", async () => {
  const root =
    'Resources:\n  Net:\n    Type: AWS::CloudFormation::Stack\n    Properties: {TemplateURL: net.yaml, Parameters: {Size: 8, Gone: x}}\n';
  const version = (parameters) => ({
    ...recipeFrom(root),
    extras: [{ name: 'net.yaml', text: `Parameters: {${parameters}}\n${QUEUE}` }],
  });
  const { values } = await forecastOf(
    version('Size: {Type: Number}, Gone: {Type: String}'),
    version('Size: {Type: Number, MaxValue: 5}, Fresh: {Type: String}'),
  );
  expect(values.map(({ name, state, place }) => `${name} ${state} ${place.file}:${place.range.line}`)).toEqual([
    'Net/Size no-longer-fits template.yaml:2',
    'Net/Fresh needed template.yaml:2',
    'Net/Gone no-longer-used template.yaml:2',
  ]);
});

const named = (initial = '') =>
  `Parameters:\n  Name: {Type: String${initial && `, Default: ${initial}`}}\nResources:\n  Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Name}}\n`;

test('a required field that is blank may yet get the deployed value', async () => {
  const forecast = await forecastOf(recipeFrom(named(), { values: { Name: 'jobs' } }), named());
  expect(verdictsOf(forecast)).toEqual({ Queue: 'conditional' });
});

test('what is deployed stands for its own environment, and the version before for the others', async () => {
  const version = (initial) =>
    projectFrom({
      'app.yaml': named(initial),
      'cfn-tailor.yaml': 'stacks: [{template: app.yaml, environments: [{name: dev}, {name: prod}]}]',
    });
  const baseline = {
    kind: 'stack',
    stack: 'app',
    environment: 'dev',
    recipe: recipeFrom(named('new')),
    hasValues: true,
    others: await version('old'),
  };
  const { stacks } = await new Forecaster().forecastProject(await version('new'), baseline);
  expect(stacks.map(({ environment, forecast }) => [environment, verdictsOf(forecast)])).toEqual([
    ['dev', {}],
    ['prod', { Queue: 'replace' }],
  ]);
});

describe('operations', () => {
  const queue = (id, properties) => `Resources:\n  ${id}: {Type: AWS::SQS::Queue, Properties: {${properties}}}\n`;
  const before = queue('Jobs8E69', 'DelaySeconds: 1');
  const patch = '- {op: set, path: Resources.Jobs8E69.Properties.DelaySeconds, value: 9}\n';

  test.each([
    ['applies', queue('Jobs8E69', 'DelaySeconds: 1, VisibilityTimeout: 5')],
    ['redundant', queue('Jobs8E69', 'DelaySeconds: 9')],
    ['overwrites', queue('Jobs8E69', 'DelaySeconds: 2')],
    ['no-longer-applies', queue('Jobs77AB', 'DelaySeconds: 1')],
  ])('%s, whether or not the baseline has the patch', async (fate, after) => {
    for (const old of [recipeFrom(before), recipeFrom(before, { patch })])
      expect((await forecastOf(old, recipeFrom(after, { patch }))).operations).toMatchObject([
        { fate, place: { file: 'patch.yaml' } },
      ]);
  });

  test('one that fails is reported, without a forecast', async () => {
    const failing = '- {op: replace, path: /Resources/Jobs8E69/Properties/DelaySeconds, value: 9}\n';
    expect(await forecastOf(before, recipeFrom(QUEUE, { patch: failing }))).toMatchObject({
      isCompared: false,
      operations: [{ fate: 'no-longer-applies' }],
    });
  });
});

describe('who made a change', () => {
  const role = (actions) => `Parameters:
  Audit: {Type: String, Default: "yes"}
  Name: {Type: String, Default: a}
Conditions:
  Audits: !Equals [!Ref Audit, "yes"]
  Never: !Equals [a, b]
Resources:
  Policy:
    Type: AWS::IAM::Policy
    Properties:
      PolicyName: !Ref Name
      PolicyDocument:
        Statement:
          - !If [Never, {Sid: Dead}, !Ref AWS::NoValue]
          - {Sid: Base, Action: [s3:GetObject, s3:ListBucket]}
          - !If [Audits, {Sid: Audit, Action: [${actions}]}, !Ref AWS::NoValue]
`;
  const statement = 'Resources.Policy.Properties.PolicyDocument.Statement';
  const append = `- {op: append, path: ${statement}, value: {Sid: Mine}}\n`;
  const blame = async (before, after) =>
    (await forecastOf(before, after)).resources.flatMap(({ reasons }) =>
      reasons.map(
        ({ before: was, after: is, causedBy }) => `${(is ?? `no ${was}`).replace(/,.*/, '')} by ${causedBy.join('+')}`,
      ),
    );
  const old = role('logs:A');

  test.each([
    [
      'the vendor, inside an If, beside a patch',
      {},
      role('logs:A, logs:B'),
      { patch: append },
      ['logs:B by template', '{Sid: Mine} by patch'],
    ],
    [
      'the vendor, under a patch that both have',
      { patch: append },
      role('logs:B, logs:A'),
      { patch: append },
      ['logs:B by template'],
    ],
    ['the vendor removes', { patch: append }, role(''), { patch: append }, ['no logs:A by template']],
    ['a patch that is gone', { patch: append }, old, {}, ['no {Sid: Mine} by patch']],
    [
      'a patch removes',
      {},
      old,
      { patch: `- {op: unset, path: "${statement}[1].Action[0]"}\n` },
      ['no s3:GetObject by patch'],
    ],
    ['a value', {}, old, { values: { Name: 'b' } }, ['b by value']],
    ['a value, through a condition', {}, old, { values: { Audit: 'no' }, patch: '' }, ['no {Sid: Audit by value']],
    ['a value, back through a condition', { values: { Audit: 'no' } }, old, {}, ['{Sid: Audit by value']],
  ])('%s', async (_, was, text, is, expected) =>
    expect(await blame(recipeFrom(old, was), recipeFrom(text, is))).toEqual(expected),
  );

  test('a resource that a loop makes of a longer list is due to that value', async () => {
    const text = `Transform: AWS::LanguageExtensions
Parameters: {Names: {Type: CommaDelimitedList, Default: A}}
Resources:\n  Fn::ForEach::All: [Name, !Ref Names, {"Topic\${Name}": {Type: AWS::SNS::Topic}}]\n`;
    const { resources } = await forecastOf(text, recipeFrom(text, { values: { Names: 'A,B' } }));
    expect(resources).toMatchObject([{ id: 'TopicB', reasons: [{ causedBy: ['value'] }] }]);
  });

  test("a resource that the vendor adds is the vendor's, though a patch tags it", async () => {
    const patch = '- {op: set, target: {type: AWS::SNS::Topic}, path: Properties.DisplayName, value: a}\n';
    const { resources } = await forecastOf(QUEUE, recipeFrom(`${QUEUE}  Topic: {Type: AWS::SNS::Topic}\n`, { patch }));
    expect(resources).toMatchObject([{ id: 'Topic', reasons: [{ causedBy: ['template'] }] }]);
  });
});

describe('long text', () => {
  const server = (lines) => `Parameters: {Token: {Type: String, NoEcho: true, Default: hush-hush}}
Resources:
  Server:
    Type: AWS::EC2::Instance
    Properties:
      UserData:
        Fn::Base64: !Sub |
${lines.map((line) => `          ${line}\n`).join('')}`;
  const script = Array.from({ length: 30 }, (_, at) => `step ${at}`);
  const diffOf = async (before, after) =>
    (await forecastOf(server(before), server(after))).resources[0].reasons[0].diff;

  test('every changed line of a script is shown, with context', async () => {
    expect(await diffOf(script, script.with(1, 'stack ${AWS::StackId}').with(28, 'last'))).toEqual([
      ' step 0',
      '-step 1',
      '+stack ${AWS::StackId}',
      ' step 2',
      ' step 3',
      ' step 4',
      '…',
      ' step 25',
      ' step 26',
      ' step 27',
      '-step 28',
      '+last',
      ' step 29',
    ]);
  });

  test('a script with a secret in it stays masked', async () => {
    const forecast = await forecastOf(server([...script, '${Token}']), server([...script, '${Token}', 'more']));
    expect(forecast.resources).toHaveLength(1);
    expect(JSON.stringify(forecast)).not.toContain('hush-hush');
  });
});

describe('a baseline', () => {
  const whole = `Resources:
  Policy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref Queue]
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: orders
      DelaySeconds: 5
`;
  test.each([
    ['that is other YAML', 'name: a\n'],
    ['that is empty', ''],
    ['cut before its resources', 'Resources:\n'],
    ['cut before a type', whole.slice(0, whole.indexOf('    Type: AWS::SQS::Queue\n'))],
    ['cut after a key', whole.slice(0, whole.indexOf('      QueueName'))],
    ['cut before a resource that it refers to', whole.slice(0, whole.indexOf('  Queue:'))],
    ['cut in a value', whole.slice(0, whole.indexOf('ders'))],
  ])('%s is refused', async (_, text) => {
    const { isCompared, problems } = await forecastOf(text, whole);
    expect([isCompared, problems[0].severity]).toEqual([false, 'error']);
  });

  test('to which the new version only appends is taken', async () => {
    for (const text of [whole, whole.trimEnd()])
      expect((await forecastOf(text, `${whole}  Topic: {Type: AWS::SNS::Topic}\n`)).resources).toMatchObject([
        { id: 'Topic' },
      ]);
  });

  test.skipIf(!DATA)('that is a real template is taken', async () => {
    const refused = [];
    for (const { name, text } of realTemplates()) if (!(await forecastOf(text, QUEUE)).isCompared) refused.push(name);
    expect(refused).toEqual([]);
  });
});
