// Projects in the page: several stacks, their nested templates, and what was not checked.
import { strFromU8, unzipSync } from 'fflate';
import { App, DATA, expect, QUEUE, test } from './app.ts';
import { commandIn } from './command.ts';
import { REAL_PROJECT_FILE, realFiles } from './real-project.ts';

const PARENT = `Resources:
  Alerts:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: "https://bucket.s3.amazonaws.com/team%20alerts.yaml"}
`;
const TOPIC = 'Resources:\n  Topic: {Type: AWS::SNS::Topic}\n';

const headline = (app: App) => app.problems.getByRole('heading', { level: 2 });
const decision = (app: App) => app.region('Project').getByRole('heading', { level: 2 });

async function listed(app: App) {
  await expect(app.problems).toContainText('Checked against', { timeout: 90_000 });
  return new Set(await app.problems.locator('.message').allTextContents());
}

function checked(run, folder: string) {
  const { problems, notChecked } = JSON.parse(run(`check ${folder} --json`).stdout);
  expect(notChecked).toEqual([]);
  return new Set(problems.map(({ message }) => message));
}

test('a real project is filled in and patched in a nested stack, and the command agrees', async ({
  app,
  browser,
}, info) => {
  test.skip(!DATA, 'needs CFN_TAILOR_DATA');
  test.slow();
  commandIn(info.outputPath('infra'), { ...realFiles(), 'cfn-tailor.yaml': REAL_PROJECT_FILE });
  const run = commandIn(info.outputPath());
  await app.openFolder(info.outputPath('infra'));
  await expect(app.cell('table in prod')).toHaveText('1 error', { timeout: 90_000 });
  await expect(decision(app)).toHaveText(/^1 error.* in 4 stacks$/, { timeout: 90_000 });
  await app.openStack('table', 'dev');
  expect(await listed(app)).toEqual(checked(run, 'infra'));
  await app.showProject();

  await app.problems.getByRole('button', { name: /^BillingAndScalingMode/ }).click();
  await expect(app.button('Environment: prod')).toBeVisible();
  await app
    .frame('BillingAndScalingMode')
    .getByRole('button', { name: /^Reset/ })
    .click();
  await app.field('SortKeyName').fill('created');
  await app.tab('Resolved');
  const table = await app.download();
  expect(table).toContain('AttributeName: created');

  await app.openStack('web / VpcStack', 'prod');
  await app.tab('Patches');
  await app.write('- {op: set, file: vpc.yaml, path: Resources.VPC.Properties.InstanceTenancy, value: dedicated}\n');
  await expect(app.lines('Editor')).toContainText('applied');
  const vpc = await app.download();
  expect(vpc).toMatch(/AWS::EC2::VPC\n[^]*CidrBlock: 10\.0\.0\.0\/16[^]*InstanceTenancy: dedicated/);
  await app.showProject();
  await expect(app.cell('table in prod')).toHaveText('No problems');
  await app.page.goBack();

  const zip = await app.saved(() => app.menu('Export', 'Workspace as a zip'));
  commandIn(info.outputPath('back'), unzipSync(zip));
  expect(await listed(app)).toEqual(checked(run, 'back'));
  expect(run('render back --stack table --env prod --resolve').stdout).toBe(table);

  const other = new App(await browser.newPage());
  await other.open({ 'infra.zip': zip });
  await other.button('Project: infra').click();
  await expect(other.button('Stack: web / VpcStack')).toBeVisible();
  await other.tab('Resolved');
  expect(await other.download()).toBe(vpc);
  await other.page.close();
});

test('in a large project, a stack that is picked gets its form, and a result with what it imports', async ({
  app,
}, info) => {
  commandIn(info.outputPath('repo'), {
    'app.yaml': `Parameters:\n  Name: {Type: String}\n${TOPIC}Outputs:\n  Both: {Value: !Join ['-', [!Ref Name, !ImportValue zone]]}\n`,
    'zone.yaml': `${'# Much to read.\n'.repeat(20_000)}${TOPIC}Outputs:\n  Zone: {Value: north, Export: {Name: zone}}\n`,
  });
  await app.openFolder(info.outputPath('repo'));
  await app.openStack('app');
  await app.field('Name').fill('shop');
  await app.tab('Resolved');
  await expect(app.lines('Result')).toContainText('shop-north');
});

test('a folder without a project file opens as a proposal, and the values of every stack are saved', async ({
  app,
  page,
}, info) => {
  commandIn(info.outputPath('repo'), {
    'alerts/alerts.yaml': TOPIC,
    'queue/queue.yaml': QUEUE,
    'queue/dev.json': '{"Name": "dev-jobs", "Token": "hunter2"}',
    'queue/prod.json': '{"Delay": "901"}',
    'queue/test.json': '{"Delay": "1",}',
    'package.json': '{"name": "repo", "version": "1.0.0"}',
  });
  await app.openFolder(info.outputPath('repo'));
  await app.button('2 other files').click();
  await expect(app.region('Project')).toContainText(/proposal.*test\.json.*trailing comma.*package\.json/);
  await expect.poll(app.stored).toContain('dev-jobs');
  expect(await app.stored()).not.toContain('hunter2');
  await expect(decision(app)).toHaveText('1 error in 1 stack and 1 template · 1 file not read');
  await expect(app.problems).toContainText(/Delay.*queue in prod/);

  await app.button('Remove the stack queue').dblclick();
  await expect(decision(app)).toHaveText('Nothing found in 1 template · 1 file not read');
  await app.button('Undo').click();
  await app.openStack('queue', 'dev');
  await page.reload();
  await expect(app.field('Name')).toHaveValue('dev-jobs');
  const files = unzipSync(await app.saved(() => app.menu('Export', 'Workspace as a zip')));
  expect(strFromU8(files['cfn-tailor.yaml'])).toMatch(/id: alerts[^]*id: queue[^]*Name: dev-jobs/);
});

test('a file of values that is left over is not checked, in Problems and in Impact, after a reload too', async ({
  app,
  page,
}, info) => {
  commandIn(info.outputPath('repo'), { 'alerts.yaml': TOPIC, 'queue.yaml': QUEUE, 'prod.env': 'Delay=1\nZq7xKv9==\n' });
  await app.openFolder(info.outputPath('repo'));
  await expect(decision(app)).toContainText('1 not checked');
  await expect.poll(app.stored).toContain('prod.env');
  expect(await app.stored()).not.toContain('Zq7xKv9');
  await page.reload();
  await app.openStack('queue');
  await expect(app.problems).toContainText(/Not checked.*prod\.env/);
  await app.tab('Impact');
  await expect(app.region('Result')).toContainText('Not checked: 1 parameter file');
});

test('the page of a project is searched, folded and walked by keyboard, and is there again on the way back', async ({
  app,
  page,
}) => {
  const environments = [{ name: 'dev' }, { name: 'prod' }];
  await app.open({
    'cfn-tailor.yaml': JSON.stringify({
      stacks: ['parent', 'queue'].map((id) => ({ id, template: `${id}.yaml`, environments })),
      templates: ['topic.yaml'],
    }),
    'parent.yaml': PARENT,
    'queue.yaml': QUEUE,
    'topic.yaml': TOPIC,
  });
  await expect(decision(app)).toHaveText('Nothing found in 2 stacks and 1 template · 1 not checked');
  const names = app.region('Project').getByRole('rowheader');
  await expect(names).toHaveText([/^parent/, /^Alerts/, /^queue/]);
  await expect(app.cell('parent in dev')).toHaveText('No problems');
  await expect(app.cell('parent / Alerts in dev')).toHaveText('Not checked');
  await app.button('What parent nests').click();
  await expect(app.cell('parent in dev')).toContainText('1 not checked');
  await app.field('Search the project').fill('TOPIC');
  await expect(names).toHaveText([/^topic/]);
  await app.field('Search the project').clear();

  await app.button('parent').focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(app.button('Environment: prod')).toBeVisible();
  await app.field('Delay').fill('soon');
  await page.goBack();
  await expect(app.cell('queue in prod')).toBeFocused();
  await expect(app.cell('queue in prod')).toHaveText('1 error');
  await app.button('What parent nests').click();
  await page.getByLabel('Only with problems').check();
  await expect(decision(app)).toHaveAttribute('aria-busy', 'false');
  await expect(names).toHaveText([/^parent/, /^Alerts/, /^queue/]);
  await app.problems.getByRole('button', { name: /^Delay/ }).click();
  await expect(app.field('Delay')).toBeFocused();
});

test('a project file with an error opens nothing, and names the place', async ({ app, page }) => {
  await app.open({ 'cfn-tailor.yaml': 'stacks:\n  - template: gone.yaml\n', 'queue.yaml': QUEUE });
  await expect(page.getByRole('alert')).toContainText(/Nothing was opened.*cfn-tailor\.yaml:2:.*gone\.yaml/);
});

for (const [way, add] of Object.entries({
  'opened under its own name': (app) => app.open({ 'team alerts.yaml': TOPIC }),
  'chosen under any name': (app) =>
    app.problems
      .getByLabel('The template of Alerts')
      .setInputFiles({ name: 'v2.yml', mimeType: '', buffer: Buffer.from(TOPIC) }),
})) {
  test(`a missing nested template is in the headline until it is ${way}`, async ({ app }) => {
    await app.open({ 'parent.yaml': PARENT });
    await expect(headline(app)).toHaveText('Nothing found; 1 not checked');
    await add(app);
    await expect(headline(app)).toHaveText('No problems');
    await app.openStack('parent / Alerts');
    await expect(app.lines('Result')).toContainText('AWS::SNS::Topic');
    expect(await app.download()).toBe(TOPIC);
  });
}

test('of two stacks made from one file, only the one at fault has the error', async ({ app }) => {
  const nest = (id, delay) =>
    `  ${id}: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: queue.yaml, Parameters: {Delay: ${delay}}}}\n`;
  await app.open({
    'parent.yaml': `Resources:\n${nest('Fast', 1)}${nest('Slow', 1000)}`,
    'queue.yaml':
      'Parameters: {Delay: {Type: Number}}\nResources: {Jobs: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref Delay}}}\n',
  });
  await expect(app.problems).toContainText(/maximum of 900\..*Slow/);
  await app.showProject();
  await expect(app.cell('parent / Slow in default')).toHaveText('1 error');
  await expect(app.cell('parent / Fast in default')).toHaveText('No problems');
});

test('a switch in Resolved shows what SAM generates', async ({ app, page }) => {
  await app.open({
    'sam.yaml': `Transform: AWS::Serverless-2016-10-31
Resources:
  Worker:
    Type: AWS::Serverless::Function
    Properties: {Runtime: python3.13, Handler: index.run, InlineCode: pass}
`,
  });
  await app.tab('Resolved');
  expect(await app.download()).not.toContain('WorkerRole');
  await page.getByLabel('Show what SAM generates').check();
  await expect(app.lines('Result')).toContainText('AWS::Lambda::Function');
  expect(await app.download()).toMatch(/WorkerRole:\s+Type: AWS::IAM::Role/);
});

test('a template can be exported with its aliases written out', async ({ app }) => {
  const template = 'Resources:\n  A: &topic\n    Type: AWS::SNS::Topic\n  B: *topic\n';
  await app.open({ 'aliases.yaml': template });
  await app.tab('Patched');
  expect(await app.download()).toBe(template);
  expect(String(await app.saved(() => app.menu('Export', 'Template with its aliases written out')))).toBe(
    'Resources:\n  A:\n    Type: AWS::SNS::Topic\n  B:\n    Type: AWS::SNS::Topic\n',
  );
});
