import { describe, expect, test } from 'vitest';
import { toPlain } from '../document/tree/plain.ts';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../project/recipe.ts';
import { filesOf, problemLines } from '../testing/projects.ts';
import { tree } from '../testing/yaml.ts';
import { exportTemplates, exportView, printView } from './output.ts';
import { stepsIn } from '../resolve/context.ts';
import { Renderer } from './render.ts';
import { renderingAt } from './rendering.ts';

const PARENT = `Parameters:
  Size: {Type: String, Default: small}
Resources:
  Child:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: https://bucket.example/prefix/parts/child.yaml
      Parameters:
        Kind: !Ref Size
Outputs:
  Name: {Value: !GetAtt Child.Outputs.Name}
`;
const CHILD = `Parameters:
  Kind: {Type: String, AllowedValues: [small, large]}
Resources:
  Files: {Type: AWS::S3::Bucket}
Outputs:
  Name: {Value: !Sub "files-\${Kind}"}
`;

function recipeOf({ root = PARENT, patch = '', values = {}, expand = false, ...texts }) {
  return newRecipe(
    { name: 'root.yaml', text: root },
    {
      extras: filesOf(texts),
      patches: filesOf(patch ? { 'patch.yaml': patch } : {}),
      environment: { ...DEFAULT_ENVIRONMENT, values },
      expand,
    },
  );
}
const render = (given, options = {}) => new Renderer().render(recipeOf(given), options);
const withChild = (given, options = {}) => render({ 'parts/child.yaml': CHILD, ...given }, options);
const dataOf = (rendering, view = 'resolved') => toPlain(tree(exportView(new Renderer(), rendering, view).text));

describe('a nested stack', () => {
  test('takes what it is passed, and hands its outputs back', async () => {
    const rendering = await withChild({ values: { Size: 'large' } });
    expect([problemLines(rendering), rendering.notChecked]).toEqual([[], []]);
    expect(dataOf(rendering).Outputs.Name.Value).toBe('files-large');
    expect(printView(renderingAt(rendering, 'Child'), 'resolved')).toContain('files-large');
  });

  test.each([
    [
      'a dangling Ref',
      { 'parts/child.yaml': CHILD.replace('${Kind}', '${Gone}') },
      'parts/child.yaml:6 error unknown-name',
    ],
    [
      'a parameter that is not passed',
      { 'parts/child.yaml': CHILD.replace('Resources', '  More: {Type: String}\nResources') },
      'root.yaml:8 error nested-parameter',
    ],
    [
      'one that is not declared',
      { root: PARENT.replace('Outputs:', '        More: x\nOutputs:') },
      'root.yaml:10 error nested-parameter',
    ],
    ['one that breaks its constraint', { values: { Size: 'huge' } }, 'root.yaml:9 error invalid-value'],
    [
      'an output that it lacks',
      { root: PARENT.replace('Outputs.Name', 'Outputs.Nam') },
      'root.yaml:11 error nested-output',
    ],
  ])('%s is an error at its place', async (_, given, problem) => {
    expect(problemLines(await withChild(given))).toEqual([problem]);
  });

  test('under a macro, which may rewrite the value, that is only a warning', async () => {
    const rendering = await withChild({ root: `${PARENT}Transform: Rewriter\n`, values: { Size: '~~size~~' } });
    expect(problemLines(rendering)).toEqual(['root.yaml:12 info not-expanded', 'root.yaml:9 warning invalid-value']);
  });

  test("a value that the child refuses is shown at the root's field", async () => {
    const { findings } = await withChild({ values: { Size: 'huge' } });
    expect(findings[0].fields).toEqual(['Size']);
  });

  test("a secret that breaks the child's constraint is not quoted", async () => {
    const root = PARENT.replace('Default: small', 'NoEcho: true');
    const { findings } = await withChild({ root, values: { Size: 'hunter2' } }, { revealSecrets: true });
    expect(JSON.stringify(findings.map(({ message }) => message))).not.toContain('hunter2');
  });

  test("a secret is held to a grandchild's constraint, though that declares no NoEcho", async () => {
    const given = {
      root: PARENT.replace('Default: small', 'NoEcho: true'),
      'parts/child.yaml': PARENT.replace('Size: {', 'Kind: {')
        .replace('Ref Size', 'Ref Kind')
        .replace('child.yaml', 'last.yaml'),
      'parts/last.yaml': CHILD,
    };
    expect(problemLines(await render({ ...given, values: { Size: 'large' } }))).toEqual([]);
    const rendering = await render({ ...given, values: { Size: 'hunter2' } });
    expect(problemLines(rendering)).toEqual(['parts/child.yaml:9 error invalid-value']);
    expect(rendering.findings[0]).toMatchObject({ fields: ['Size'], message: expect.not.stringContaining('hunter2') });
  });

  test('that is missing, or cannot be read, is not checked', async () => {
    expect((await render({})).notChecked).toMatchObject([{ code: 'nested-stack', id: 'Child' }]);
    const broken = await withChild({ 'parts/child.yaml': 'Resources: [' });
    expect(broken.notChecked).toMatchObject([{ code: 'broken', id: 'Child' }]);
    expect(problemLines(broken)).toEqual(['parts/child.yaml:1 error syntax']);
  });

  test('is found by an escaped URL', async () => {
    const rendering = await render({ root: PARENT.replace('child.yaml', 'my%20child.yaml'), 'my child.yaml': CHILD });
    expect(rendering.stacks.map(({ file }) => file)).toEqual(['root.yaml', 'my child.yaml']);
  });

  test('is not taken for its namesake in the next folder', async () => {
    const stack = (id) =>
      `  ${id}: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: "https://b.example/x/services/${id}/app.yaml"}}\n`;
    const onDisk = ['services/shop/app.yaml', 'services/blog/app.yaml'];
    const readFile = async (name) => (onDisk.includes(name) ? { name, text: 'Resources: {A: {Type: X}}' } : undefined);
    const { stacks, notChecked } = await render(
      { root: `Resources:\n${['shop', 'blog', 'wiki'].map(stack).join('')}` },
      { readFile },
    );
    expect(stacks.slice(1).map(({ file }) => file)).toEqual(onDisk);
    expect(notChecked).toMatchObject([{ id: 'wiki' }]);
  });

  test('is read once from disk at each depth, up to the limit of resources', async () => {
    const queues = Array.from({ length: 24 }, (_, at) => `  Queue${at}: {Type: AWS::SQS::Queue}\n`).join('');
    const level = (depth) =>
      `Resources:\n${queues}  Next: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: ${depth + 1}.yaml}}\n`;
    const asked = [];
    const readFile = async (name) => (asked.push(name), { name, text: level(parseInt(name)) });
    const { stacks, notChecked } = await render({ root: level(0) }, { readFile });
    expect([stacks.length, asked.length]).toEqual([100, 100]);
    expect(notChecked).toMatchObject([{ code: 'limit' }]);
  });
});

describe('a patch with `file`', () => {
  const patch = '- {op: set, file: "*", target: {type: AWS::S3::Bucket}, path: DeletionPolicy, value: Retain}\n';
  async function written(given) {
    const renderer = new Renderer();
    const rendering = await renderer.patch(recipeOf({ patch, ...given }), { withSwitchedOff: true });
    const { files } = exportTemplates(renderer, rendering, 'patched');
    return { rendering, texts: Object.fromEntries(files.map(({ name, text }) => [name, text])) };
  }
  const RETAINED = CHILD.replace('Bucket}', 'Bucket, DeletionPolicy: Retain}');

  test('changes the child, and nothing else', async () => {
    const { texts } = await written({ 'parts/child.yaml': CHILD });
    expect(texts).toEqual({ 'root.yaml': PARENT, 'parts/child.yaml': RETAINED });
  });

  test('reaches a child that is switched off', async () => {
    const root = `Conditions:\n  Never: !Equals [a, b]\n${PARENT.replace('    Type: AWS', '    Condition: Never\n    Type: AWS')}`;
    expect((await written({ root, 'parts/child.yaml': CHILD })).texts['parts/child.yaml']).toBe(RETAINED);
  });

  test('says that it did not reach a missing child', async () => {
    const { rendering } = await written({ root: `${PARENT.split('Outputs:')[0]}  Own: {Type: AWS::S3::Bucket}\n` });
    expect(problemLines(rendering)).toEqual(['root.yaml:7 warning nested-unpatched']);
  });
});

describe('another file is put in', () => {
  const include = (path) => `{Name: AWS::Include, Parameters: {Location: ${path}}}`;

  test('by AWS::Include, in place of the call or beside its neighbours', async () => {
    const root = `Parameters:\n  Tags: {Type: String, Default: tags.json}
Resources:
  Fn::Transform: ${include('s3://bucket/more.yaml')}
  Files:
    Type: AWS::S3::Bucket
    Properties:
      Tags:
        Fn::Transform: ${include('!Ref Tags')}
`;
    const more = 'Queue:\n  Type: AWS::SQS::Queue\n  Properties:\n    QueueName: !Ref Gone\n';
    const rendering = await render({ root, 'more.yaml': more, 'tags.json': '[{"Key": "a", "Value": "b"}]' });
    expect(dataOf(rendering).Resources).toMatchObject({
      Queue: { Type: 'AWS::SQS::Queue' },
      Files: { Properties: { Tags: [{ Key: 'a', Value: 'b' }] } },
    });
    expect([problemLines(rendering), rendering.notChecked]).toEqual([['more.yaml:4 error unknown-name'], []]);
    expect(printView(rendering, 'patched')).toBe(root);
  });

  test('unless it grows past the limit', async () => {
    const queue = (at) => `  Queue${at}: {Type: AWS::SQS::Queue, Metadata: {Fn::Transform: ${include('big.json')}}}\n`;
    const root = `Resources:\n${Array.from({ length: 101 }, (_, at) => queue(at)).join('')}`;
    const rendering = await render({ root, expand: true, 'big.json': JSON.stringify(Array(5000).fill(1)) });
    expect([rendering.failed, rendering.findings[0].code]).toEqual([true, 'limit']);
  });

  test('or else listed as not checked', async () => {
    const { notChecked } = await render({ root: `Resources:\n  Fn::Transform: ${include('gone.yaml')}\n` });
    expect(notChecked).toMatchObject([{ code: 'include', reason: expect.stringContaining('gone.yaml') }]);
  });

  test('by a DefinitionUri, and with `expand` a patch reaches it', async () => {
    const root = `Transform: AWS::Serverless-2016-10-31
Resources:
  Flow:
    Type: AWS::Serverless::StateMachine
    Properties: {DefinitionUri: flow/flow.asl.json, Role: arn:aws:iam::111122223333:role/flow}
`;
    const flow = '{"StartAt": "Done", "States": {"Done": {"Type": "Succeed"}}}';
    const patch = '- {op: set, path: Resources.Flow.Properties.Definition.Comment, value: Patched}\n';
    const { Transform, Resources } = dataOf(
      await render({ root, patch, expand: true, 'flow/flow.asl.json': flow }),
      'patched',
    );
    expect(Transform).toBeUndefined();
    expect(Resources.Flow.Properties.Definition).toEqual({ ...JSON.parse(flow), Comment: 'Patched' });
    expect(Resources.Flow.Properties.DefinitionS3Location).toBeUndefined();
  });
});

test('two versions can be held side by side', async () => {
  const renderer = new Renderer();
  const text = 'Resources:\n  A:\n    Type: AWS::SQS::Queue\n  B:\n    Type: AWS::SQS::Queue\n    DependsOn: Gone\n';
  const first = await renderer.render(recipeOf({ root: text }));
  const second = await renderer.render(recipeOf({ root: `# One\n# Two\n${text}` }));
  expect(second.stack.resources.get('B').node).toBe(first.stack.resources.get('B').node);
  expect([first, second].map(problemLines)).toEqual([
    ['root.yaml:6 error unknown-name'],
    ['root.yaml:8 error unknown-name'],
  ]);
});

test('flattening writes out what CloudFormation does not take, and keeps the rest', async () => {
  const root = `Resources:\n  A: &a\n    Type: AWS::SQS::Queue\n  # kept\n  B:\n    <<: *a\n    Metadata: {Key: !!binary aGk=}\n`;
  const { text } = exportView(new Renderer(), await render({ root }), 'patched', { flatten: true });
  expect(text).not.toMatch(/[&*]a|<<|!!/);
  expect(text).toContain('# kept');
  expect(toPlain(tree(text)).Resources.B).toEqual({ Type: 'AWS::SQS::Queue', Metadata: { Key: 'aGk=' } });
});

describe('what the expand setting cannot expand', () => {
  const looped = (list, body = '{"T${A}": {Type: AWS::SNS::Topic}}') => `Transform: AWS::LanguageExtensions
Parameters: {Names: {Type: CommaDelimitedList}}
Resources:
  Fn::ForEach::A: [A, ${list}, ${body}]
`;
  const many = `[${Array.from({ length: 1000 }, (_, index) => `n${index}`).join()}]`;
  const include = 'Resources:\n  Fn::Transform: {Name: AWS::Include, Parameters: {Location: gone.yaml}}\n';

  test.each([
    ['a loop over a known list', looped('[a]'), []],
    ['a loop over an unknown list', looped('!Ref Names'), ['root.yaml:4 warning not-expanded']],
    ['a missing include', include, ['root.yaml:2 warning not-expanded']],
    [
      'loops past the limit',
      looped(many, `{"Fn::ForEach::B": [B, ${many}, {"T\${A}\${B}": {Type: AWS::SNS::Topic}}]}`),
      [':1 error limit'],
    ],
  ])('%s', async (_, root, problems) => {
    expect(problemLines(await new Renderer().patch(recipeOf({ root, expand: true })))).toEqual(problems);
  });
});

test('a value costs a child only what reads it, and explains itself as in a fresh result', async () => {
  const root = `Parameters:
  A: {Type: String}
  B: {Type: String, Default: b}
Resources:
  Child:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: child.yaml, Parameters: {A: !Ref A, B: !Ref B}}
`;
  const text = `Parameters: {A: {Type: String}, B: {Type: String}}
Resources:
  First: {Type: T, Properties: {Name: !Ref A}}
  Second: {Type: T, Properties: {Name: !Ref B}}
`;
  const renderer = new Renderer();
  async function resourcesWith(values, by = renderer) {
    const { stacks } = await by.render(recipeOf({ root, values, 'child.yaml': text }));
    return [...stacks[1].resources.values()].map(({ resolved }) => resolved);
  }
  const [before, after] = [await resourcesWith({ A: '1' }), await resourcesWith({ A: '2' })];
  expect(after.map((node, at) => node === before[at])).toEqual([false, true]);
  // The same text, but no longer the default.
  const values = { A: '2', B: 'b' };
  const explained = (nodes) => nodes.flatMap((node) => stepsIn(node)).map(({ name, detail }) => `${name} ${detail}`);
  expect(explained(await resourcesWith(values))).toEqual(explained(await resourcesWith(values, new Renderer())));
});
