import { expect, QUEUE, test } from './app.ts';

const LOOP = `Transform: AWS::LanguageExtensions
Parameters:
  Stage: {Type: String, Default: dev}
Conditions:
  Live: !Equals [!Ref Stage, prod]
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: !If [Live, 111, 222]
  Fn::ForEach::Topics:
    - Name
    - [A, B]
    - Topic\${Name}:
        Type: AWS::SNS::Topic
        Properties:
          DisplayName: !Sub shown-\${Name}
`;
const EMPTY = { 'patch.yaml': '- {op: set, path: Description, value: mine}\n' };

test('removing what a loop makes asks for expand, and then removes only that', async ({ app, page }) => {
  await app.open({ 'loop.yaml': LOOP, ...EMPTY });
  await app.tab('Resolved');
  await app.find('Result', 'shown-');
  await page.keyboard.press('Alt+Shift+R');
  await app.button('Turn on expand').click();
  await expect(app.lines('Editor')).toContainText('Resources.TopicA.Properties.DisplayName');
  const text = await app.download();
  expect([text.includes('shown-A'), text.includes('shown-B'), text.includes('Queue:')]).toEqual([false, true, true]);
});

test('removing a branch empties it, and a removal that breaks the template is refused', async ({ app, page }) => {
  await app.open({ 'loop.yaml': LOOP, ...EMPTY });
  await app.tab('Patched');
  await app.find('Result', '11');
  await page.keyboard.press('Alt+Shift+R');
  await expect(app.lines('Editor')).toContainText(/not\sdeployed\swith\sthese\svalues/);
  expect(await app.download()).toContain('!If [Live, !Ref AWS::NoValue, 222]');
  await app.find('Result', 'AWS::SQS');
  await page.keyboard.press('Alt+Shift+R');
  await expect(page.getByText(/Not removed.*needs a Type/)).toBeVisible();
});

test('a miss is not green, and a double click applies its fix once', async ({ app }) => {
  const template =
    'Resources:\n  Files77AB:\n    Type: AWS::S3::Bucket\n    Metadata: {aws:cdk:path: App/Files/Resource}\n';
  await app.open({
    'cdk.yaml': template,
    'patch.yaml': '- op: set\n  path: Resources.Files8E69.DeletionPolicy\n  value: Retain\n',
  });
  await expect(app.lines('Editor').locator('.operation-state.missed')).toBeVisible();
  await app.problems.getByRole('button', { name: /Target the construct/ }).dblclick();
  await expect(app.lines('Editor')).toContainText(/applied\sto\s1\sresource/);
  const saved = await app.saved(() => app.menu('Patch file actions', 'Save this file'));
  expect(saved.toString()).toBe(
    '- op: set\n  target: {cdkPath: App/Files/Resource}\n  path: DeletionPolicy\n  value: Retain\n',
  );
});

test('Enter indents to the next key, and completing a selector leaves one bracket', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE, ...EMPTY });
  await app.write('- op: unset');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');
  await page.keyboard.insertText('path: Resources.Queue.Properties.Tags');
  await page.keyboard.type('[K', { delay: 100 });
  await page.locator('.suggest-widget').getByText('[Key=token]').click();
  const saved = await app.saved(() => app.menu('Patch file actions', 'Save this file'));
  expect(saved.toString()).toBe('- op: unset\n  path: Resources.Queue.Properties.Tags[Key=token]');
});

test('"Add a key" refuses a key that exists, and keeps its text over Escape', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE, ...EMPTY });
  await app.tab('Patched');
  await app.find('Result', 'DelaySec');
  await app.menu('At the caret', 'Add here…');
  await app.dialog.getByLabel('Value').fill('typed');
  await app.dialog.getByLabel('Key', { exact: true }).fill('Tags');
  await expect(app.button('Add')).toBeDisabled();
  await page.keyboard.press('Escape');
  await expect(app.dialog).toBeHidden();
  await app.menu('At the caret', 'Add here…');
  await expect(app.dialog.getByLabel('Value')).toHaveValue('typed');
  await expect(app.dialog.getByLabel('Key', { exact: true })).toHaveValue('Tags');
});

test('the form of properties does not double what a later operation appends', async ({ app, page }) => {
  const path = 'Resources.Queue.Properties.Tags';
  await app.open({
    'queue.yaml': QUEUE,
    'patch.yaml': `- {op: set, path: ${path}, value: [{Key: a, Value: first}]}\n- {op: append, path: ${path}, value: {Key: b, Value: second}}\n`,
  });
  await app.menu('Write for me', 'Edit properties in a form…');
  await app.dialog.getByRole('button', { name: /Choose a resource/ }).click();
  await page.getByRole('option').click();
  const tags = app.dialog.getByRole('textbox', { name: 'Tags' });
  await tags.fill((await tags.inputValue()).replace('first', 'changed'));
  await app.dialog.getByRole('textbox', { name: 'VisibilityTimeout' }).fill('soon');
  await page.keyboard.press('Enter');
  await expect(app.dialog.getByText(/VisibilityTimeout.*(number|integer)/i).first()).toBeVisible();
  await app.button('Close').click();
  await app.tab('Patched');
  expect((await app.download()).match(/changed|first|second/g)).toEqual(['changed', 'second']);
});

test('a removed patch file comes back with Undo', async ({ app }) => {
  await app.open({ 'queue.yaml': QUEUE, ...EMPTY });
  await app.menu('Patch file actions', 'Remove this file');
  await expect(app.lines('Editor')).not.toContainText('mine');
  await app.button('Undo').click();
  await expect(app.lines('Editor')).toContainText('mine');
});
