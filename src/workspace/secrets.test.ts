// A marked secret goes in by every way that there is, and is looked for in everything that comes out.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importFiles } from '../engine/export/import-files.ts';
import { exportCommand, exportLink } from '../engine/export/launch.ts';
import { passedValues } from '../engine/export/passed-values.ts';
import { exportValues } from '../engine/export/values.ts';
import { locate } from '../engine/findings/locate.ts';
import { Forecaster } from '../engine/impact/forecast.ts';
import { EXPORT_FORMATS } from '../engine/parameters/files/model.ts';
import { openProject } from '../engine/pipeline/open.ts';
import { printView } from '../engine/pipeline/output.ts';
import { ProjectRenderer } from '../engine/pipeline/project-renderer.ts';
import { renderingAt } from '../engine/pipeline/rendering.ts';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../engine/project/recipe.ts';
import { projectOf } from '../engine/project/select.ts';
import { reviewStack } from '../engine/review/on-demand.ts';
import { Session } from '../engine/session/session.ts';
import { runs } from '../engine/testing/generate.ts';
import { sightingOf } from '../engine/session/outline.ts';
import { toSaved } from './format.ts';
import { unpackWorkspace, workspaceHash } from './link.ts';
import { newWorkspace } from './model.ts';
import { withSightings } from './secrecy.ts';
import { shortHash } from './short-link.ts';
import { workspaceFiles } from './zip.ts';

const MARK = 'Zq7xKv9';
const SECRETS = fc
  .tuple(
    fc.constantFrom(
      '',
      '',
      '*',
      '|',
      '>',
      '&',
      '!',
      '!a!',
      '@',
      '"',
      "'",
      '"\\',
      '{',
      '[',
      '“',
      '0',
      'a: ',
      'a,',
      'arn:',
      '10.0.0.0/',
      '{{resolve:',
    ),
    fc.constantFrom('', '', '"', '”', ' #', ',b', '.Arn', '}', '\\'),
  )
  .map(([lead, tail]) => lead + MARK + tail);

/** The mark, and what `Fn::Base64` makes of it. */
const TRACES = [MARK, btoa(MARK).slice(0, 8)];

function expectClean(outputs) {
  for (const [name, output] of Object.entries(outputs)) {
    const text =
      JSON.stringify(output, (_, value) => (value instanceof Map || value instanceof Set ? [...value] : value)) ?? '';
    const at = Math.max(...TRACES.map((trace) => text.toLowerCase().indexOf(trace.toLowerCase())));
    expect(at < 0 ? '' : `${name}: ${text.slice(Math.max(0, at - 150), at + 50)}`).toBe('');
  }
}

const located = (findings, layout?) => findings.map((finding) => locate(finding, '', layout));

/** Unescaped, as people write them, so that many are broken. */
const FILES = [
  (secret) => `Name: x\nToken: ${secret}\n`,
  (secret) => `Parameters:\n  Token: ${secret}\nTags: {a: b}\n`,
  (secret) => `{"Token": "${secret}"}`,
  (secret) => `{"Parameters": {"Token": ${secret}}}`,
  (secret) => `[{"ParameterKey": "Token", "ParameterValue": ${JSON.stringify(secret)}},]`,
  (secret) => `["Token=${secret}"]`,
  (secret) => `Token=${secret}\n`,
  (secret) => `ParameterKey=Token,ParameterValue=${secret}`,
  (secret) => `[default.deploy.parameters]\nparameter_overrides = "Token=${secret}"\n`,
  (secret) => `proton: ServiceSpec\ninstances:\n  - name: a\n    spec:\n      Token: ${secret}\n`,
  (secret) => `https://console.aws.amazon.com/#/stacks?param_Token=${encodeURIComponent(secret)}`,
  (secret) =>
    JSON.stringify({ Stacks: [{ StackName: 'a', Parameters: [{ ParameterKey: 'Token', ParameterValue: secret }] }] }),
];

const DECLARATIONS = ['', ', AllowedValues: [a]', ', AllowedPattern: a, MaxLength: 3'].flatMap((rule) =>
  ['String', 'Number', 'CommaDelimitedList', 'AWS::EC2::VPC::Id', 'AWS::SSM::Parameter::Value<String>'].map(
    (type) => `{Type: ${type}, NoEcho: true${rule}}`,
  ),
);

async function keptAndShared(project) {
  const rendered = await new ProjectRenderer().render(project);
  const sightings = rendered.flatMap(({ stack, rendering }) => sightingOf(stack, rendering) ?? []);
  const secrecy = withSightings({}, project, sightings);
  const baseline = {
    kind: 'pinned',
    reason: 'pinned',
    label: '',
    secrecy,
    state: { kind: 'project', project, hasValues: true },
  };
  const workspace = newWorkspace(project, { secrecy, baseline, upgrade: { label: '', project, secrecy } });
  return {
    record: toSaved(workspace, 'storage'),
    link: await unpackWorkspace((await workspaceHash(workspace)).slice('#workspace='.length)),
    shortLink: shortHash(workspace, { entry: 'e', published: project, conflicts: [] }),
    zip: workspaceFiles(workspace),
    problems: rendered.map(({ rendering }) => located(rendering.findings, rendering.layout)),
  };
}

describe('a secret in a file reaches no message, record, link or zip', { timeout: 60_000 }, () => {
  const templateWith = (declaration) => ({
    name: 'app.yaml',
    text: `Parameters:\n  Name: {Type: String, Default: a}\n  Token: ${declaration}\nResources:\n  Topic: {Type: AWS::SNS::Topic}\n`,
  });
  const cases = [SECRETS, fc.constantFrom(...FILES), fc.constantFrom(...DECLARATIONS)];

  test('when it is imported', async () => {
    const property = fc.asyncProperty(...cases, async (secret, write, declaration) => {
      const recipe = newRecipe(templateWith(declaration));
      const file = { name: 'values', text: write(secret) };
      const { imported, findings } = await importFiles(recipe, [file], {
        locked: [],
        hidden: [],
        isUntouched: true,
      });
      const environment = imported[0]?.environment ?? recipe.environment;
      expectClean({
        findings: located(findings),
        report: imported.map((one) => ({ ...one, environment: undefined })),
        ...(await keptAndShared(projectOf({ ...recipe, environment }))),
      });
    });
    await fc.assert(property, runs(80));
  });

  test('when it is an input that a mapping file passes on', async () => {
    const quotes = fc.constantFrom('', '"', "'");
    const property = fc.asyncProperty(
      SECRETS,
      quotes,
      fc.constantFrom(...DECLARATIONS),
      async (key, quote, declaration) => {
        const extras = [
          { name: 'stack-parameters.jinja', text: `Token: ${quote}{{ service_instance.key }}${quote}\n` },
        ];
        const environment = { ...DEFAULT_ENVIRONMENT, inputs: { service_instance: { key } } };
        expectClean(await keptAndShared(projectOf(newRecipe(templateWith(declaration), { extras, environment }))));
      },
    );
    await fc.assert(property, runs(25));
  });

  test('when its folder is opened, with or without a project file', async () => {
    const projectFiles = fc.constantFrom(
      () => [],
      () => ['stacks:\n  - {template: app.yaml, params: prod.json}\n'],
      (secret) => [
        `stacks:\n  - template: app.yaml\n    environments:\n      - name: a\n        values:\n          Token: ${secret}\n`,
      ],
    );
    const property = fc.asyncProperty(...cases, projectFiles, async (secret, write, declaration, texts) => {
      const files = [
        templateWith(declaration),
        { name: 'prod.json', text: write(secret) },
        ...texts(secret).map((text) => ({ name: 'cfn-tailor.yaml', text })),
      ];
      const { project, findings, skipped } = await openProject(files);
      expectClean({ findings: located(findings), skipped, ...(project && (await keptAndShared(project))) });
    });
    await fc.assert(property, runs(60));
  });
});

/** Each puts a value where it is used as text, as a key or as a name. */
const CALLS = [
  (value) => value,
  (value) => ({ Ref: value }),
  (value) => ({ 'Fn::GetAtt': [value, 'Arn'] }),
  (value) => ({ 'Fn::GetAtt': ['Queue', value] }),
  (value) => ({ 'Fn::Sub': ['a-${V}', { V: value }] }),
  (value) => ({ 'Fn::Join': ['', ['a', value]] }),
  (value) => ({ 'Fn::Select': [0, { 'Fn::Split': [',', value] }] }),
  (value) => ({ 'Fn::Select': [value, ['a']] }),
  (value) => ({ 'Fn::FindInMap': ['Map', value, 'b'] }),
  (value) => ({ 'Fn::FindInMap': [value, 'a', 'b'] }),
  (value) => ({ 'Fn::Base64': value }),
  (value) => ({ 'Fn::Cidr': [value, 1, 8] }),
  (value) => ({ 'Fn::GetAZs': value }),
  (value) => ({ 'Fn::ImportValue': value }),
  (value) => ({ 'Fn::ToJsonString': [value] }),
  (value) => ({ 'Fn::If': ['Always', value, 'a'] }),
];

const resource = (Type, Properties) => ({ Resources: { It: { Type, Properties } } });
const PLACES = [
  (value) =>
    resource('AWS::SQS::Queue', { QueueName: value, DelaySeconds: value, Tags: [{ Key: value, Value: value }] }),
  (value) =>
    resource('AWS::RDS::DBInstance', {
      DBInstanceIdentifier: 'kept',
      Engine: value,
      EngineVersion: value,
      DBInstanceClass: value,
      AllocatedStorage: value,
    }),
  (value) => resource('AWS::SSM::Parameter', { Name: value, Type: value, Value: value }),
  (value) =>
    resource('AWS::EC2::SecurityGroupIngress', {
      GroupId: 'g',
      IpProtocol: 'tcp',
      FromPort: 22,
      ToPort: value,
      CidrIp: value,
    }),
  (value) =>
    resource('AWS::IAM::Role', {
      ManagedPolicyArns: [value],
      AssumeRolePolicyDocument: {
        Statement: [
          {
            Effect: 'Allow',
            Action: value,
            Principal: { AWS: value },
            Condition: { StringEquals: { 'sts:ExternalId': value } },
          },
        ],
      },
    }),
  (value) => resource('AWS::Lambda::Function', { Role: value, Code: { S3Bucket: value, S3Key: 'k' } }),
  (value) => resource('AWS::CloudFormation::Stack', { TemplateURL: value }),
  (value) => resource('AWS::CloudFormation::Stack', { TemplateURL: 'child.yaml', Parameters: { Plain: value } }),
  (value) => ({
    Conditions: { Is: { 'Fn::Equals': [value, 'a'] } },
    Resources: { It: { Type: 'AWS::SNS::Topic', Condition: 'Is' } },
  }),
  (value) => ({ Rules: { Must: { Assertions: [{ Assert: { 'Fn::Equals': [value, 'a'] } }] } } }),
  (value) => ({ Outputs: { Out: { Value: value, Export: { Name: value } } } }),
  (value) => ({ Resources: { 'Fn::ForEach::Loop': ['Item', [value], { 'T${Item}': { Type: 'AWS::SNS::Topic' } }] } }),
];

const CHILD = {
  name: 'child.yaml',
  text: `Parameters:\n  Plain: {Type: String, MaxLength: 3}\nResources:\n  Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Plain, DelaySeconds: !Ref Plain}}\nOutputs:\n  Back: {Value: !Ref Plain}\n`,
};

function projectWith({ Resources, Conditions, ...sections }, secret, NoEcho = true) {
  const text = JSON.stringify({
    Transform: 'AWS::LanguageExtensions',
    Parameters: { Token: { Type: 'String', NoEcho } },
    Mappings: { Map: { a: { b: 'c' } } },
    Conditions: { Always: { 'Fn::Equals': [1, 1] }, ...Conditions },
    Resources: { Queue: { Type: 'AWS::SQS::Queue' }, ...Resources },
    ...sections,
  });
  const environment = { ...DEFAULT_ENVIRONMENT, values: { Token: secret } };
  return projectOf(newRecipe({ name: 'app.json', text }, { extras: [CHILD], environment }));
}

async function resultsOf(project, before) {
  const [{ rendering }] = await new ProjectRenderer().render(project);
  const forecast = (baseline) =>
    new Forecaster().forecastProject(project, { kind: 'project', project: baseline, hasValues: true });
  const exports = Object.keys(EXPORT_FORMATS).map(
    async (format) => (await exportValues(rendering, format, false)).text,
  );
  return {
    resolved: rendering.stacks.map(({ prefix }) => printView(renderingAt(rendering, prefix.slice(0, -1)), 'resolved')),
    unknowns: rendering.stacks.map(({ resolution }) => [resolution.unknowns, resolution.idleFields()]),
    passed: passedValues(rendering, 'It'),
    check: await new Session().ask('checking').check({ project, selection: {} }),
    review: rendering.stack && (await reviewStack(rendering.stack)),
    forecasts: await Promise.all(before.map(async (one) => (await forecast(one)).stacks)),
    exports: await Promise.all(exports),
    command: exportCommand(rendering, { shell: 'posix', withSecrets: false, bucket: '' }).text,
    quickCreate: exportLink(rendering, 'https://b/t').text,
  };
}

test('a secret that a template uses reaches no result, report or export', { timeout: 120_000 }, async () => {
  const calls = fc.array(fc.constantFrom(...CALLS), { maxLength: 2 });
  const property = fc.asyncProperty(SECRETS, calls, fc.constantFrom(...PLACES), async (secret, chain, place) => {
    const sections = place(chain.reduce((value, call) => call(value), { Ref: 'Token' }));
    const before = [projectWith(sections, `${secret}2`), projectWith(place('plain'), secret), projectWith({}, secret)];
    expectClean(await resultsOf(projectWith(sections, secret), before));
  });
  const examples = [...PLACES.map((place) => [MARK, [], place]), ...CALLS.map((call) => [MARK, [call], PLACES[8]])];
  await fc.assert(property, { ...runs(40), examples });
});

test('without NoEcho, the same search finds the value', { timeout: 60_000 }, async () => {
  const project = projectWith(PLACES[0]({ Ref: 'Token' }), MARK, false);
  const outputs = {
    ...(await resultsOf(project, [projectWith(PLACES[0]('plain'), 'old')])),
    ...(await keptAndShared(project)),
  };
  for (const name of [
    'resolved',
    'check',
    'forecasts',
    'exports',
    'command',
    'quickCreate',
    'record',
    'link',
    'shortLink',
    'zip',
  ])
    expect(() => expectClean({ [name]: outputs[name] }), name).toThrow(name);
});
