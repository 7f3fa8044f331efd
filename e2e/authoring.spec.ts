import { DATA, expect, QUEUE, realTemplate, test } from './app.ts';

const REAL = [
  {
    name: 'Copilot',
    path: 'copilot-cli/workloads/svc-prod.stack.yml',
    pointAt: "Value: !Sub '${AppName}'",
    id: 'LogGroup',
  },
  { name: 'CDK', path: 'localstack/cdk-lambda-redeploy.json', pointAt: '"Handler": "ind', id: 'CDKMetadata' },
];

for (const { name, path, pointAt, id } of REAL) {
  test(`completion, a quick fix, point to patch and the starter, on a ${name} template`, async ({ app, page }) => {
    test.skip(!DATA, 'needs CFN_TAILOR_DATA');
    await app.open({ [path.split('/').at(-1)]: realTemplate(path) });
    await app.tab('Patches');
    const editor = app.lines('Editor');
    await app.write(`- op: set\n  value: Retain\n  path: Resources.${id.slice(0, -2)}`);
    await page.keyboard.press('Control+Space');
    await page.locator('.suggest-widget').getByText(id, { exact: true }).click();
    await page.keyboard.insertText('.DeletionPolicy');
    await expect(editor).toContainText('applied');

    await app.write(`- op: replace\n  value: AWS::SNS::Topic\n  path: /Resources/${id}x/Type`);
    await expect(editor).toContainText('failed');
    // Monaco drops the request if its own look at a new marker comes in between.
    await expect(async () => {
      await page.keyboard.press('Control+.');
      await expect(page.locator('.action-widget').first()).toContainText(`/Resources/${id}/Type`, { timeout: 3000 });
    }).toPass({ timeout: 30_000 });
    await page.keyboard.press('Enter');
    await expect(editor).toContainText('applied');
    await page.keyboard.press('Alt+o');
    await expect(editor).toContainText('switched off');

    await app.tab('Patched');
    await app.find('Result', pointAt);
    await page.keyboard.press('Alt+Shift+C');
    await expect(editor).toContainText(
      name === 'CDK' ? '.Properties.Handler' : 'Environment[Name=COPILOT_APPLICATION_NAME].Value',
    );
    await page.keyboard.insertText('pointed.at');
    await expect(app.lines('Result')).toContainText('pointed.at');

    await app.menu('Write for me', 'Override resources…');
    await app.dialog.getByRole('checkbox', { name: id, exact: true }).check();
    await app.button('Write starter patches').click();
    await expect(editor).toContainText(/merge.*changed\snothing/s);
    await app.menu('Export', 'Patches for Copilot…');
    await expect(app.dialog.locator('textarea')).toHaveValue(
      /^- op: replace\n {2}path: \/Resources\/.*\n {2}value: pointed.at\n$/,
    );
  });
}

test('add and remove at the caret, by mouse', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await app.tab('Patched');
  await app.find('Result', 'QueueNa');
  await app.menu('At the caret', 'Remove this');
  await expect(app.lines('Editor')).toContainText('Resources.Queue.Properties.QueueName');
  const { x, y } = await app.find('Result', 'DelaySec');
  await page.mouse.click(x, y, { button: 'right' });
  await page.getByRole('menuitem', { name: 'Add here…' }).click({ delay: 300 });
  await app.dialog.getByLabel('Key').first().fill('FifoQueue');
  await app.dialog.getByLabel('Value').fill('true');
  await app.button('Add').click();
  await expect(app.lines('Result')).toContainText('FifoQueue');
  expect(await app.download()).toBe(`${QUEUE.replace(/.*QueueName.*\n/, '')}      FifoQueue: true\n`);
});

test('a changed copy, and a form of properties, write operations', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await app.tab('Patches');
  await app.menu('Write for me', 'Edit a copy of the template…');
  const changed = QUEUE.replace('        - Key', '        - Key: team\n          Value: web\n        - Key');
  await app.dialog
    .getByLabel('A changed template')
    .setInputFiles({ name: 'changed.yaml', mimeType: '', buffer: Buffer.from(changed) });
  await expect(app.dialog.locator('.view-lines')).toContainText('team');
  await app.button('Write the patch').click();
  await expect(app.lines('Editor')).toContainText('/Resources/Queue/Properties/Tags/0');

  await app.menu('Write for me', 'Edit properties in a form…');
  await app.dialog.getByRole('button', { name: /Choose a resource/ }).click();
  await page.getByRole('option').click();
  await app.dialog.getByRole('textbox', { name: 'VisibilityTimeout' }).fill('120');
  await app.button('Close').click();
  await app.tab('Patched');
  await expect(app.lines('Result')).toContainText('VisibilityTimeout');
  expect(await app.download()).toBe(`${changed}      VisibilityTimeout: 120\n`);
});

test('patch files apply in the order that the user gives them, and can be recorded', async ({ app }) => {
  await app.open({
    'queue.yaml': QUEUE,
    'a.yaml': '- {op: set, path: Description, value: first}',
    'b.yaml': '- {op: set, path: Description, value: second}',
  });
  await expect(app.lines('Result')).toContainText('second');
  await app.menu('Patch file actions', 'Apply earlier');
  await expect(app.lines('Result')).toContainText('first');
  await app.menu('Patch file actions', 'Record the operations in Metadata');
  await expect(app.lines('Result')).toContainText('CfnTailor');
});

test('patches and values stay when the template is replaced', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE, 'patch.yaml': '- {op: set, path: Description, value: mine}' });
  await app.field('Name').fill('kept');
  await app.tab('Template');
  const newer = QUEUE.replace('platform', 'other');
  await page
    .getByLabel('A newer version')
    .setInputFiles({ name: 'new.yaml', mimeType: '', buffer: Buffer.from(newer) });
  await expect(app.lines('Editor')).toContainText('other');
  await app.tab('Patched');
  expect(await app.download()).toBe(`${newer}Description: mine\n`);
  await expect(app.field('Name')).toHaveValue('kept');
});
