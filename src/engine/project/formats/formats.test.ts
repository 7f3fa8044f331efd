import { describe, expect, test } from 'vitest';
import { isError } from '../../findings/problem.ts';
import { ProjectRenderer } from '../../pipeline/project-renderer.ts';
import { problemLines } from '../../testing/projects.ts';
import { environmentsOf, open, template } from './testing.ts';

const nesting = (url, more = '') =>
  `  Child:\n    Type: AWS::CloudFormation::Stack\n${more}    Properties: {TemplateURL: ${url}}\n`;
const rowsOf = async (texts) => Object.keys(environmentsOf((await open(texts)).project));

describe('taskcat', () => {
  const FILES = {
    '.taskcat.yml': `general: {parameters: {Owner: general}}
project:
  name: shop
  template: templates/app.yaml
  regions: [us-east-1]
  parameters: {Size: project, Owner: project, Stranger: x}
tests:
  one:
    regions: [eu-west-1, eu-west-2]
    parameters:
      Size: test
      Place: $[taskcat_test_name]-$[TASKCAT_CURRENT_REGION]
      Zones: $[taskcat_genaz_2]
      Key: hunter2
      Copy: $[taskcat_getval_Key]
`,
    '.taskcat_overrides.yml': 'Size: overridden by file\n',
    'templates/app.yaml': template(
      'Size',
      'Owner',
      'Place',
      'Zones: {Type: String, Default: a}',
      'Key: {Type: String, NoEcho: true}',
      'Copy',
      'Lacking',
    ),
  };

  test('deploys each test in each region, where the wider setting wins', async () => {
    const opened = await open(FILES);
    expect(Object.keys(environmentsOf(opened.project))).toEqual(['app one-eu-west-1', 'app one-eu-west-2']);
    const { region, values, deferred } = environmentsOf(opened.project)['app one-eu-west-2'];
    expect([region, values]).toEqual([
      'eu-west-2',
      { Size: 'overridden by file', Owner: 'general', Place: 'one-eu-west-2', Key: 'hunter2' },
    ]);
    expect(Object.keys(deferred).toSorted()).toEqual(['Copy', 'Lacking', 'Zones']);
    expect(problemLines(opened)).toEqual(['.taskcat.yml:8 warning missing-value']);
  });

  test('does not let what it fills in take its default, and keeps no file with a secret', async () => {
    const { project } = await open(FILES);
    const [{ rendering }] = await new ProjectRenderer().render(project);
    expect([rendering.inputs.previous.includes('Zones'), problemLines(rendering)]).toEqual([true, []]);
    expect(project.files.map(({ name }) => name)).toEqual(['templates/app.yaml']);
  });

  test('has a child that no test switches on checked on its own', async () => {
    const parent = `Conditions: {Never: !Equals [a, b]}\n${template()}${nesting('child.yaml', '    Condition: Never\n')}`;
    const files = {
      '.taskcat.yml': 'project: {template: app.yaml}\ntests: {one: {}}\n',
      'app.yaml': parent,
      'child.yaml': template(),
    };
    expect(await rowsOf(files)).toEqual(['app one', 'child default']);
    expect(await rowsOf({ ...files, 'app.yaml': parent.replace('[a, b]', '[a, a]') })).toEqual(['app one']);
  });
});

test('a samconfig deploys the template that it names, or the one beside it', async () => {
  const { project, findings } = await open({
    'api/samconfig.toml': `version = 0.1
[default.deploy.parameters]
stack_name = "api-dev"
parameter_overrides = "Size=1"
[prod.deploy.parameters]
template_file = "big.yaml"
region = "eu-west-1"
`,
    'api/template.yaml': template('Size', 'Key: {Type: String, NoEcho: true}'),
    'api/big.yaml': template(),
    'twin/template.yaml': template('Size'),
  });
  expect(findings).toEqual([]);
  expect(environmentsOf(project)).toMatchObject({
    'api default': { stackName: 'api-dev', values: { Size: '1' } },
    'big prod': { stackName: '', region: 'eu-west-1', values: {} },
    'twin default': { values: {} },
  });
});

test('a samconfig takes in the files that it names, where a later value wins', async () => {
  const { project, findings, skipped } = await open({
    'samconfig.yaml':
      'prod:\n  deploy:\n    parameters:\n      parameter_overrides: [file://values/prod.yaml, C=own, D=<yours>]\n',
    'values/prod.yaml': '$include: base.toml\nB: prod\nC: prod\n',
    'values/base.toml': 'A = "base"\nB = "base"\n',
    'template.yaml': template('A', 'B', 'C', 'D'),
  });
  expect([environmentsOf(project)['template prod'].values, findings.filter(isError), skipped]).toEqual([
    { A: 'base', B: 'prod', C: 'own' },
    [],
    [],
  ]);
});

test('Git sync files are the environments of the template that they name from the root', async () => {
  const opened = await open({
    'deploy/app-dev.yaml': 'template-file-path: ./cfn/app.yaml\nparameters: {Size: 1}\n',
    'deploy/app-prod.json': '{"template-file-path": "cfn/app.yaml", "parameters": {"Size": "9"}}',
    'deploy/old.yaml': '# Old\ntemplate-file-path: cfn/gone.yaml\n',
    'cfn/app.yaml': template('Size'),
    'cfn/twin.yaml': template('Size'),
  });
  expect(Object.keys(environmentsOf(opened.project))).toEqual(['app dev', 'app prod', 'twin default']);
  expect(problemLines(opened)).toEqual(['deploy/old.yaml:2 error project']);
});

describe("Control Tower's manifest", () => {
  const MANIFEST = `region: eu-west-1
version: 2021-03-15
resources:
  - {name: deny, deploy_method: scp, resource_file: policies/deny.json}
  - name: logs
    deploy_method: stack_set
    resource_file: templates/logs.yaml
    parameters:
      - {parameter_key: Days, parameter_value: 30}
      - {parameter_key: Bucket, parameter_value: "$[alfred_ssm_/org/bucket]"}
    deployment_targets: {organizational_units: [Work]}
    regions: [us-east-1, us-west-2]
  - {name: audit, deploy_method: stack_set, resource_file: templates/logs.yaml, parameter_file: parameters/audit.json}
  - {name: vendor, deploy_method: stack_set, resource_file: "https://vendor.example/v2/a.yaml?signature=hunter2"}
`;
  const FILES = {
    'manifest.yaml': MANIFEST,
    'templates/logs.yaml': template('Days', 'Bucket'),
    'parameters/audit.json': '[{"ParameterKey": "Days", "ParameterValue": "7"}]',
  };

  test('gives each stack set in each region, and names the template that is not at hand', async () => {
    const { project } = await open(FILES);
    expect(environmentsOf(project)).toMatchObject({
      'logs Work-us-east-1': { values: { Days: '30' }, deferred: { Bucket: '$[alfred_ssm_/org/bucket]' } },
      'logs Work-us-west-2': { region: 'us-west-2' },
      'audit eu-west-1': { values: { Days: '7' } },
    });
    const [{ rendering }] = await new ProjectRenderer().render(project, { stack: 'vendor' });
    expect(rendering.notChecked).toMatchObject([{ code: 'template', id: 'https://vendor.example/v2/a.yaml' }]);
    expect(JSON.stringify(project)).not.toContain('hunter2');
  });

  test('is an example where none of its templates is at hand', async () => {
    const opened = await open({
      'sample/manifest.yaml': MANIFEST.replace(/.*vendor.*\n/, ''),
      'sample/parameters/logs.json': FILES['parameters/audit.json'],
      'logs.yaml': FILES['templates/logs.yaml'],
    });
    expect([Object.keys(environmentsOf(opened.project)), opened.findings]).toEqual([['logs default'], []]);
  });
});

describe('a parameter file', () => {
  const TEMPLATES = {
    'app.yaml': template('Size', 'Stage', 'Instances'),
    'db.yaml': template('Size', 'Stage', 'Engine'),
  };
  test.each([
    ['that names its template', 'params/db-prod.json', { Size: 1, Stage: 'a' }, 'db prod'],
    ['whose keys only one template has', 'params/prod.json', { Size: 1, Engine: 'a' }, 'db prod'],
    ['with a slip in one key', 'params/prod.json', { Size: 1, Instances: 2, Stgae: 'a' }, 'app prod'],
    ['whose keys two templates have', 'params/prod.json', { Size: 1, Stage: 'a' }, 'unpaired'],
    ['with a key of some other template', 'params/prod.json', { Size: 1, Engine: 'a', Domain: 'b' }, 'unpaired'],
    ['that is an example', 'params/db.example.json', { Engine: 'a' }, 'skipped'],
    ['with a placeholder', 'params/db-prod.json', { Engine: '<your engine>' }, 'skipped'],
  ])('%s', async (_, name, values, row) => {
    const { project, skipped } = await open({ ...TEMPLATES, [name]: JSON.stringify(values) });
    const paired = Object.entries(environmentsOf(project)).flatMap(([key, { params }]) => (params ? key : []));
    const unpaired = project.stacks.flatMap((stack) => Object.keys(stack.unpaired ?? {}));
    expect({ paired, unpaired, skipped: skipped.map(({ file }) => file) }).toEqual({
      paired: [],
      unpaired: [],
      skipped: [],
      ...(row.includes(' ') ? { paired: [row] } : { [row]: [name] }),
    });
  });

  test('of common values lies under the others, and is no environment', async () => {
    const { project } = await open({
      ...TEMPLATES,
      'db/common.json': '{"Engine": "a", "Size": 1}',
      'db/prod.json': '{"Size": 9}',
    });
    expect(Object.entries(environmentsOf(project)).map(([row, { values }]) => [row, values])).toEqual([
      ['app default', {}],
      ['db prod', { Engine: 'a', Size: '9' }],
    ]);
  });
});

describe('a folder', () => {
  test('takes no code, and no file of another tool, for a template or a patch', async () => {
    const { project, findings } = await open({
      'app.yaml': template(),
      'patch_stack.py': 'def run(:\n  op: set\n  Resources\n',
      'k8s/patch.yaml': '- {op: replace, path: /spec/replicas, value: 2}\n',
      'appspec.yaml': 'Resources:\n  - TargetService: {Type: AWS::ECS::Service}\n',
      'fixture.ts': `export const text = \`\n${template()}\`;`,
    });
    expect([project.stacks.map(({ id, patches }) => [id, patches]), findings]).toEqual([[['app', []]], []]);
  });

  test('has no stack for a child that a parameter chooses', async () => {
    const parent =
      template('Env: {Type: String, AllowedValues: [dev, prod]}') +
      nesting('!Sub "https://b.example/envs/${Env}.yaml"');
    const files = {
      'app.yaml': parent,
      'envs/dev.yaml': template(),
      'envs/prod.yaml': template(),
      'envs/other.yaml': template(),
    };
    expect(await rowsOf(files)).toEqual(['app default', 'other default']);
  });

  test("checks a hidden folder's templates, and names a tool's folder", async () => {
    const { project, skipped } = await open({
      '.deploy/app.yaml': template('Size'),
      '.env': 'Size=1\n',
      '.aws-sam/build/template.yaml': template(),
    });
    expect([Object.keys(environmentsOf(project)), skipped.map(({ file }) => file)]).toEqual([
      ['app default'],
      ['.aws-sam'],
    ]);
  });
});

describe('a project file', () => {
  const FILES = {
    'ci/.taskcat.yml': 'project: {template: ../library/app.yaml}\ntests: {one: {}}\n',
    'library/app.yaml': template(),
    'library/net/vpc.yaml': template(),
    'library/old/vpc.yaml': 'Resources: [',
    'library/notes.yaml': 'a: b\n',
    'elsewhere.yaml': template(),
  };
  const having = (text) => ({ ...FILES, 'cfn-tailor.yaml': text });

  test('includes projects, and takes the templates that are left', async () => {
    const text = 'include: [ci]\ntemplates: ["library/**.yaml"]\nexclude: ["library/old/**"]\n';
    expect(await rowsOf(having(text))).toEqual(['app one', 'vpc default']);
  });

  test('that names nothing to check leaves that to the folder', async () => {
    const { project } = await open(having('exclude: [library/old]\naccept: [{code: open-port, reason: Meant.}]\n'));
    expect([Object.keys(environmentsOf(project)), project.accept.length]).toEqual([
      ['app one', 'elsewhere default', 'vpc default'],
      1,
    ]);
  });

  test('has an error for a glob that matches no template', async () => {
    expect(
      problemLines(
        await open(
          having('templates:\n  - elsewhere.yaml\n  - libary/**\n  - library/old/*\nexclude: [library/old]\n'),
        ),
      ),
    ).toEqual(['cfn-tailor.yaml:3 error project']);
  });

  test('that is proposed gives the same project', async () => {
    const files = {
      ...FILES,
      'db/template.yaml': template('Size'),
      'db/prod.json': '{"Size": 1}',
      'rules.guard': 'rule a { Resources exists }',
    };
    const proposal = await open(files);
    const stacksOf = ({ project }) => project.stacks.toSorted((a, b) => a.id.localeCompare(b.id));
    expect(stacksOf(await open({ ...files, 'cfn-tailor.yaml': proposal.proposedFile }))).toEqual(stacksOf(proposal));
  });

  test('takes the copy of a remote template by the longest prefix, and never a namesake', async () => {
    const childOf = async (version) => {
      const { project } = await open({
        'cfn-tailor.yaml':
          'stacks: [{template: app.yaml}]\nremote: {"https://v.example/": all/, "https://v.example/v2/": vendor/2/}\n',
        'app.yaml': template() + nesting(`https://v.example/${version}/db.yaml`),
        'db.yaml': template(),
        'vendor/2/db.yaml': template(),
      });
      const [{ rendering }] = await new ProjectRenderer().render(project);
      return rendering.stacks[1]?.file ?? rendering.notChecked[0].reason;
    };
    expect(await childOf('v2')).toBe('vendor/2/db.yaml');
    expect(await childOf('v3')).toBe(
      'There is no local copy of https://v.example/v3/db.yaml. By "remote" it would be all/v3/db.yaml.',
    );
  });
});
