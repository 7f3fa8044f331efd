import { describe, expect, test } from 'vitest';
import { DEFAULT_ENVIRONMENT } from '../project/recipe.ts';
import { newStack } from '../project/select.ts';
import { recipeFrom, resolved } from '../testing/rendering.ts';
import { Forecaster } from './forecast.ts';
import { gateFailures } from './gates.ts';
import { forecastJson, projectForecastJson } from './json.ts';
import { forecastLines } from './report.ts';
import { forecastOf, verdictsOf } from './testing.ts';
import { decisionOf } from './words.ts';

const network = (block = '10.0.0.0/16', name = 'vpc') => `Resources:
  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: ${block}}}
Outputs:
  VpcId: {Value: !Ref Vpc, Export: {Name: ${name}}}
`;
const app = (vpc = '!ImportValue vpc') =>
  `Resources:\n  Hosts: {Type: AWS::EC2::SecurityGroup, Properties: {GroupDescription: a, VpcId: ${vpc}}}\n`;
const BUCKET = 'Resources:\n  Files: {Type: AWS::S3::Bucket}\n';

const projectOf = (texts: Record<string, string>) => ({
  files: Object.entries(texts).map(([id, text]) => ({ name: `${id}.yaml`, text })),
  stacks: Object.keys(texts).map((id) =>
    newStack(`${id}.yaml`, { environments: ['dev', 'prod'].map((name) => ({ ...DEFAULT_ENVIRONMENT, name })) }),
  ),
});
const compare = (before, after, narrowed = {}) =>
  new Forecaster().forecastProject(
    projectOf(after),
    { kind: 'project', project: projectOf(before), hasValues: true },
    narrowed,
  );

describe('two projects', () => {
  const before = { network: network(), app: app() };

  test.each([
    ['Delete', 'conditional', 'removed'],
    ['Retain', 'refused', 'retained'],
  ])('a name that passes to another stack, under DeletionPolicy: %s', async (policy, verdict, fate) => {
    const table = `  Orders: {Type: AWS::DynamoDB::Table, DeletionPolicy: ${policy}, Properties: {TableName: orders}}\n`;
    const { stacks } = await compare(
      { a: BUCKET + table, b: BUCKET },
      { a: BUCKET, b: BUCKET + table },
      { stack: 'b' },
    );
    expect(stacks[0].forecast.resources[0].reasons[0]).toMatchObject({
      verdict,
      refusal: { kind: 'taken', claim: 'name', others: [{ id: 'Orders', stack: 'a', fate }] },
    });
  });

  test.each([
    ['refused', 'changes', { network: network('10.1.0.0/16'), app: app() }],
    ['refused', 'is renamed', { network: network(undefined, 'other'), app: app() }],
    ['refused', 'goes with its stack', { app: app(), files: BUCKET }],
    ['conditional', 'goes with its last import', { network: network(undefined, 'other'), app: app('vpc-1') }],
    [undefined, 'stays', { network: `${network()}Description: a\n`, app: app() }],
  ])('%s: an export in use %s', async (verdict, _, after) => {
    const { stacks } = await compare(before, after, { stack: 'network', environment: 'prod' });
    expect(stacks.map(({ forecast }) => verdictsOf(forecast)['Outputs.VpcId'])).toEqual([verdict]);
  });

  const named = (name) => `${BUCKET}  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: ${name}}}\n`;

  test.each([
    ['refused', 'keeps it', 'jobs', { old: named('jobs'), next: named('jobs') }],
    ['conditional', 'gives it up', 'jobs', { old: BUCKET, next: named('jobs') }],
    ['add', 'has another', 'jobs', { old: named('jobs'), next: named('tasks') }],
    ['add', 'means its own bucket by it', '!Ref Files', { old: named('!Ref Files'), next: named('!Ref Files') }],
  ])('%s: a resource takes the name of one in another stack, which %s', async (verdict, _, name, after) => {
    const { stacks } = await compare({ old: named(name), next: BUCKET }, after, { stack: 'next', environment: 'prod' });
    expect(verdictsOf(stacks[0].forecast)).toEqual({ Jobs: verdict });
  });

  test('an export is named as Sub would write it', async () => {
    const name = '!Join ["", [!Ref AWS::StackName, -vpc]]';
    const { flags } = await forecastOf(network(undefined, name), network('10.1.0.0/16', name));
    expect(flags[0].message).toMatch(/^The export \$\{AWS::StackName\}-vpc changes its value\./);
  });

  test('an export that nobody imports is only flagged', async () => {
    const [{ forecast }] = (
      await compare({ network: network(), files: BUCKET }, { network: network('10.1.0.0/16'), files: BUCKET })
    ).stacks;
    expect(verdictsOf(forecast)).toEqual({ Vpc: 'replace' });
    expect(gateFailures(forecast, ['export', 'refused'])).toMatchObject([{ gate: 'export', id: 'Outputs.VpcId' }]);
  });

  test('stacks that come and go are compared with nothing, in each environment', async () => {
    const { stacks } = await compare({ network: network(), files: BUCKET }, before);
    expect(projectForecastJson(stacks).stacks.filter(({ environment }) => environment === 'prod')).toMatchObject([
      { stack: 'network', presence: undefined, resources: {} },
      { stack: 'app', presence: 'added', resources: { Hosts: { verdict: 'add' } } },
      { stack: 'files', presence: 'removed', resources: { Files: { verdict: 'remove', dataLoss: true } } },
    ]);
    expect(decisionOf(stacks.map(({ forecast }) => forecast))).toMatch(
      /^2 removed, 2 added, 2 unchanged\. Data is at risk in 2 resources\./,
    );
  });

  test('a broken stack is named in the decision, and the others are still compared', async () => {
    const { stacks } = await compare(before, { ...before, app: 'Resources: [' }, { environment: 'dev' });
    expect(decisionOf(stacks.map(({ forecast }) => forecast))).toBe(
      'No resource changes. Not checked: 1 stack with errors.',
    );
    expect(decisionOf([stacks[1].forecast])).toMatch(/^There is no forecast\./);
  });

  test('the graph has the stacks with their imports', async () => {
    expect((await compare(before, before)).graphOf('dev').edges).toEqual([
      { from: 'app', to: 'network', kind: 'import', label: 'vpc' },
    ]);
  });
});

describe('gates', () => {
  const role = (action) =>
    `  Role: {Type: AWS::IAM::Role, Properties: {Policies: [{PolicyName: a, PolicyDocument: {Statement: [{Effect: Allow, Action: "${action}", Resource: "*"}]}}]}}\n`;
  const lost = '  Lost: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: lost.yaml}}\n';
  const update = () => forecastOf(BUCKET + role('s3:Get*') + lost, `Resources:\n${role('s3:*')}${lost}`);

  test('the first line has the decision and what was not checked', async () => {
    const forecast = await update();
    expect(decisionOf([forecast])).toBe(
      '1 removed, 1 modified, 1 unchanged. Data is at risk in 1 resource. Access is gained in 1 resource. Not checked: 1 nested stack.',
    );
    expect(forecastJson(forecast)).toMatchObject({
      access: { gained: [{ resource: 'Role', kind: 'identity', effect: 'Allow' }], lost: [] },
      notChecked: [{ id: 'Lost' }],
    });
  });

  test('every gate fails on a limit, whatever is allowed', async () => {
    const many = (count, line) =>
      `Resources:\n${Array.from({ length: count }, (_, at) => `  R${at}: ${line}\n`).join('')}`;
    const recipe = {
      ...recipeFrom(many(7, '{Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml}}')),
      extras: [{ name: 'child.yaml', text: many(500, '{Type: AWS::SNS::Topic}') }],
    };
    expect(
      gateFailures(await forecastOf(recipe, recipe), ['refused'], [{ gate: 'refused', resource: '*' }]),
    ).toContainEqual(expect.objectContaining({ id: 'R6' }));
  });
});

describe('deployed values', () => {
  const queue = (initial) =>
    `Parameters:\n  Name: {Type: String, Default: ${initial}}\nResources:\n  Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Name}}\n`;

  test("UsePreviousValue takes the baseline's value, not the default", async () => {
    const forecast = await forecastOf(
      recipeFrom(queue('a'), { values: { Name: 'live' } }),
      recipeFrom(queue('b'), { previous: ['Name'] }),
    );
    expect(forecast).toMatchObject({ resources: [], notes: [], notChecked: [] });
  });

  test('a previous value that the baseline does not give is not checked', async () => {
    const recipe = recipeFrom(queue('a'), { previous: ['Name'] });
    expect(decisionOf([await forecastOf(recipe, recipe, false)])).toContain('Not checked: 1 unknown value.');
  });

  test('a changed default tells deploy from update-stack', async () => {
    const forecast = await forecastOf(queue('a'), queue('b'));
    expect(forecast.notes).toEqual([
      expect.stringMatching(/deploy keeps the old value "a", while update-stack takes the new default "b"/),
    ]);
    expect(forecast.resources[0].reasons[0].causedBy).toEqual(['template']);
  });

  test('a baseline without values says in the headline what was assumed', async () => {
    const forecast = await forecastOf(queue('a'), recipeFrom(queue('a'), { values: { Name: 'b' } }), false);
    expect(decisionOf([forecast])).toBe(
      'No resource changes. Assumed: the deployed values are the same as the new ones.',
    );
  });

  test('a template has no impact on its resolved form, though a condition is undecided', async () => {
    const text = `${queue('a').replace('!Ref Name', '!If [Mine, a, b]')}  Other: {Type: AWS::S3::Bucket, Condition: Mine}
Conditions:\n  Mine: !Equals [!Ref AWS::AccountId, !Ref Name]\n`;
    expect((await forecastOf(text, (await resolved(text)).text)).resources).toEqual([]);
    expect(verdictsOf(await forecastOf(text, recipeFrom(text, { values: { Name: 'b' } })))).toEqual({
      Queue: 'conditional',
      Other: 'conditional',
    });
  });
});

describe('data', () => {
  test.each([
    ...['ECR::Repository', 'MemoryDB::Cluster', 'MSK::Cluster', 'Timestream::Table', 'Cassandra::Table'].map((type) => [
      type,
      '',
      true,
    ]),
    ...['DSQL::Cluster', 'S3Tables::Table', 'FSx::Volume'].map((type) => [type, '', true]),
    ['RDS::DBInstance', 'DBClusterIdentifier: a', false],
    ['DocDB::DBInstance', '', false],
  ])('removing %s {%s} loses data: %s', async (type, properties, dataLoss) => {
    const { resources } = await forecastOf(
      `${BUCKET}  It: {Type: AWS::${type}, Properties: {${properties}}}\n`,
      BUCKET,
    );
    expect(resources).toMatchObject([{ id: 'It', dataLoss }]);
  });

  test('the patch that keeps a resource brings back what it refers to', async () => {
    const before = `Parameters: {Days: {Type: Number, Default: 7}}
Mappings: {Classes: {a: {b: STANDARD}}}
Conditions: {Short: !Equals [!Ref Days, 7]}
${BUCKET}  Key: {Type: AWS::KMS::Alias}
  First: {Type: AWS::SNS::Topic}
  Log:
    Type: AWS::Logs::LogGroup
    DependsOn: First
    Properties: {KmsKeyId: !Ref Key, RetentionInDays: !If [Short, 1, 3], LogGroupClass: !FindInMap [Classes, a, b]}\n`;
    const { retain } = (await forecastOf(before, BUCKET)).resources.find(({ id }) => id === 'Log');
    const kept = await forecastOf(before, recipeFrom(BUCKET, { patch: retain.patch }));
    expect(kept.problems).toEqual([]);
    expect(kept.resources).toMatchObject([{ id: 'Log', verdict: 'modify', reasons: [{ property: 'DeletionPolicy' }] }]);
  });

  test('the patch reaches into a nested stack', async () => {
    const side = (name, patch?) => ({
      ...recipeFrom(
        'Resources:\n  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: parts/child.yaml}}\n',
        { patch },
      ),
      extras: [
        {
          name: 'parts/child.yaml',
          text: `Resources:\n  Files: {Type: AWS::S3::Bucket, Properties: {BucketName: ${name}}}\n`,
        },
      ],
    });
    const [{ retain }] = (await forecastOf(side('a'), side('b'))).resources;
    expect((await forecastOf(side('a'), side('b', retain.patch))).resources[0]).toMatchObject({
      id: 'Child/Files',
      verdict: 'replace',
      dataLoss: false,
    });
  });
});

test('what SAM generates is compared, and says by what', async () => {
  const sam = (events) => `Transform: AWS::Serverless-2016-10-31
Resources:
  Worker: {Type: AWS::Serverless::Function, Properties: {Runtime: nodejs22.x, Handler: a.b, InlineCode: a, Events: {${events}}}}\n`;
  const forecast = await forecastOf(sam(''), sam('Tick: {Type: Schedule, Properties: {Schedule: rate(1 day)}}'));
  expect(forecastLines(forecast).join('\n')).toContain('WorkerTick (AWS::Events::Rule, generated by Worker)');
});

test('a CDK resource goes by its construct path', async () => {
  const cdk = (name) => `Resources:
  Files8E69: {Type: AWS::S3::Bucket, Properties: {BucketName: ${name}}, Metadata: {aws:cdk:path: App/Store/Files/Resource}}
  Policy12AB: {Type: AWS::S3::BucketPolicy, Properties: {Bucket: !Ref Files8E69}, Metadata: {aws:cdk:path: App/Store/Files/Policy/Resource}}\n`;
  const result = await compare({ app: cdk('a') }, { app: cdk('b') }, { environment: 'dev' });
  expect(forecastLines(result.stacks[0].forecast).join('\n')).toMatch(
    /Store\/Files\/Policy \(Policy12AB.*because it reads Store\/Files\./s,
  );
  expect(result.graphOf('dev', 'app').nodes.map(({ name }) => name)).toEqual(['Store/Files', 'Store/Files/Policy']);
});
