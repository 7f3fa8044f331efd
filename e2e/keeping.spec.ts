// No work is lost, and no secret is kept.
import { mkdirSync, symlinkSync } from 'node:fs';
import { App, expect, QUEUE, test } from './app.ts';
import { host, SITE } from './setup/host.ts';

const saveState = (app: App) => app.page.locator('.save-state');

test('a double click deletes one workspace, and each deletion can be undone in the dialog', async ({ app }) => {
  for (const name of ['first', 'second', 'third']) {
    await app.open({ [`${name}.yaml`]: QUEUE });
    await expect(app.button(`Project: ${name}.yaml`)).toBeVisible();
    await app.field('Name').fill(`${name}-jobs`);
  }
  await app.menu('Open', 'Saved workspaces…');
  const rows = app.dialog.locator('tbody tr');
  await app.button('Delete third.yaml').dblclick({ delay: 100 });
  await expect(rows).toHaveCount(2);
  await app.button('Delete first.yaml').click();
  for (const [name, count] of [
    ['first', 2],
    ['third', 3],
  ] as const) {
    await expect(app.dialog).toContainText(`Deleted ${name}.yaml.`);
    await app.button('Undo').click();
    await expect(rows).toHaveCount(count);
  }
  await app.button('Close').click();
  await expect(app.field('Name')).toHaveValue('third-jobs');
});

test('a deleted environment or patch file comes back, and what was typed since stays', async ({ app }) => {
  await app.open({ 'queue.yaml': QUEUE, 'mine.yaml': '- {op: set, path: Description, value: patched}\n' });
  await app.field('Name').fill('mine');
  await app.menu(/^Environment/, 'Manage and compare…');
  await app.button('New environment').click();
  await app.button('Delete default').click();
  await app.dialog.getByRole('button', { name: 'Undo' }).click();
  await app.button('Close').click();
  await expect(app.field('Name')).toHaveValue('mine');

  await app.menu('Patch file actions', 'Remove this file');
  await app.field('Delay').fill('77');
  await app.button('Undo').click();
  await app.tab('Resolved');
  expect(await app.download()).toMatch(/QueueName: mine[^]*"77"[^]*Description: patched/);
});

test('an idle tab follows typing without a copy, and knows when the workspace is deleted', async ({
  app,
  page,
  context,
}) => {
  await app.open({ 'queue.yaml': QUEUE });
  await app.tab('Template');
  await expect(saveState(app)).toHaveText('Saved');
  const idle = new App(await context.newPage());
  await idle.page.goto('./');
  await expect(idle.field('Name')).toHaveValue('jobs');

  // Each key makes another parameter, which the idle tab learns of by itself.
  await app.find('Editor', 'Delay:');
  await page.keyboard.type('InSeconds', { delay: 120 });
  await app.field('Name').pressSequentially('-typed', { delay: 60 });
  await expect(idle.frame('DelayInSeconds')).toBeVisible();
  await expect(idle.field('Name')).toHaveValue(await app.field('Name').inputValue());
  expect(JSON.parse(await app.stored())[0]).toHaveLength(1);

  await app.menu('Open', 'Saved workspaces…');
  await app.button('Delete queue.yaml').click();
  await expect(saveState(idle)).toHaveText('Not saved');
  await idle.button('Save it again').click();
  await expect(saveState(idle)).toHaveText('Saved');
  expect(await app.stored()).toContain('-typed');
});

test('text in a dialog outlives Escape and a failure', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await expect(app.field('Name')).toBeVisible();
  const box = app.dialog.getByLabel('Text to open');
  await app.menu('Open', 'Paste…');
  await box.fill('Unheard: of');
  await page.keyboard.press('Escape');
  await app.menu('Open', 'Paste…');
  await app.dialog.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(app.dialog.getByRole('alert')).toContainText('No values were imported');
  await expect(box).toHaveValue('Unheard: of');
});

test('two sites under one host keep their work apart', async ({ app, page }, info) => {
  mkdirSync(info.outputPath(), { recursive: true });
  for (const name of ['a', 'b']) symlinkSync(SITE, info.outputPath(name));
  const site = await host(info.outputPath());
  await page.goto(`${site.url}a/`);
  await app.open({ 'queue.yaml': QUEUE });
  await app.field('Name').fill('only-in-a');
  await page.goto(`${site.url}b/`);
  await expect(page.getByLabel('Paste a template')).toBeVisible();
  await app.menu('Open', 'Saved workspaces…');
  await app.button('Erase everything stored…').click();
  await expect(app.dialog).toContainText('There are none.');
  await app.button('Erase for good').click();
  await expect(app.dialog).toHaveCount(0);
  await page.goto(`${site.url}a/`);
  await expect(app.field('Name')).toHaveValue('only-in-a');
  site.close();
});

test('Back returns to the catalog, and Forward to the work', async ({ app, page }) => {
  await page.goto('./');
  await page.getByRole('link', { name: 'PostgreSQL database' }).click();
  await app.field('Database name').fill('sales');
  await page.goBack();
  await expect(page.getByLabel('Search the catalog')).toBeVisible();
  await expect(app.button('PostgreSQL database')).toBeVisible();
  await page.goForward();
  await expect(app.field('Database name')).toHaveValue('sales');
});

test('a parameter file with a syntax error is not taken for a template without a question', async ({ app, page }) => {
  const broken = '[{"ParameterKey": "Token", "ParameterValue": "hunter2"\n {"ParameterKey": "Name"}]';
  await app.open({ 'queue.yaml': QUEUE });
  await app.tab('Template');
  await app.open({ 'prod.json': broken });
  await expect(app.dialog).toContainText(/prod\.json is not recognised.*syntax error on line \d/);
  await page.keyboard.press('Escape');
  const file = { name: 'prod.json', mimeType: '', buffer: Buffer.from(broken) };
  await page.getByLabel('A newer version of this file').setInputFiles(file);
  await expect(page.locator('.notice.error')).toContainText('not a CloudFormation template');
  await app.tab('Impact');
  await page.getByLabel('Output of get-template').setInputFiles(file);
  await expect(page.locator('.notice.error')).toContainText('neither a template nor parameter values');
  expect((await app.stored()) + (await page.content())).not.toContain('hunter2');

  await app.open({ 'pipeline.yml': 'jobs:\n  build: {script: make}\n' });
  await app.button('Open as a template').click();
  await expect(app.lines('Result')).toContainText('make');
});
