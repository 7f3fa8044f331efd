// No value changes on its way in or out.
import { expect, QUEUE, test, type App } from './app.ts';

const PEM = '-----BEGIN KEY-----\nMIIB\nAAAA==\n-----END KEY-----\n';
const NEEDS_PASSWORD = QUEUE.replace(", NoEcho: true, Default: ''", ', NoEcho: true');

const output = (app: App) => app.dialog.locator('textarea');

async function paste(app: App, text: string) {
  await app.button('Import values').click();
  await app.dialog.getByLabel('Values to import').fill(text);
  await app.button('Import').click();
}

test('an export holds the stack name that is shown, or is refused', async ({ app }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await app.field('Stack name').pressSequentially('jira_prod');
  await app.menu('Export', 'Deploy command…');
  await expect(app.dialog.getByRole('alert')).toContainText('The stack name "jira_prod" is not valid');
  await expect(app.button('Copy').last()).toBeDisabled();
});

test('a missing password is named above the export, with or without NoEcho values', async ({ app }) => {
  await app.open({ 'queue.yaml': NEEDS_PASSWORD });
  await app.field('Token').fill('typed');
  await app.field('Token').fill('');
  await app.menu('Export', 'Parameter file…');
  await app.dialog.getByLabel('Include NoEcho values').check();
  const warning = app.dialog.getByText('These still need a value: Token.');
  await expect(app.dialog).not.toContainText('Left out');
  await expect(output(app)).not.toHaveValue(/Token/);
  expect((await warning.boundingBox()).y).toBeLessThan((await output(app).boundingBox()).y);
});

test('pasted lines keep their breaks, in a NoEcho field too', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.open({ 'queue.yaml': QUEUE });
  await page.evaluate((text) => navigator.clipboard.writeText(text), PEM.replaceAll('\n', '\r\n'));
  await app.field('Token').press('Control+v');
  await page.keyboard.type('!');
  await app.field('Name').fill(PEM);
  await expect(app.frame('Token')).not.toContainText('MIIB');
  await app.menu('Export', 'Parameter file…');
  await app.dialog.getByLabel('Include NoEcho values').check();
  await expect(output(app)).toHaveValue(/Token/);
  expect(JSON.parse(await output(app).inputValue()).slice(1)).toEqual([
    { ParameterKey: 'Name', ParameterValue: PEM },
    { ParameterKey: 'Token', ParameterValue: `${PEM}!` },
  ]);
});

test('the import keeps its text until it succeeds, and says when nothing came of it', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await paste(app, 'Token: *hunter2');
  await expect(app.dialog.getByRole('alert')).toContainText('Put the value in quotes');
  await expect(app.dialog.getByRole('alert')).not.toContainText('hunter2');
  await page.keyboard.press('Escape');
  await app.button('Import values').click();
  await expect(output(app)).toHaveValue('Token: *hunter2');
  await output(app).fill('Nmae=x');
  await app.button('Import').click();
  await expect(app.dialog.getByRole('alert')).toContainText(/No values were imported.*Nmae \(did you mean "Name"\?\)/);
  await output(app).fill('Name=x Delay=soon Other=1');
  await app.button('Import').click();
  await app.field('Name').fill('typed on');
  await expect(page.getByText('Left out, being no parameter: Other.')).toBeVisible();
  await expect(page.getByText(/the pasted text:1:8: Delay: .*must be a number/)).toBeVisible();
});

test('UsePreviousValue stays through an export, until a value is typed', async ({ app }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await paste(app, 'ParameterKey=Name,UsePreviousValue=true');
  await expect(app.frame('Name')).toContainText('As deployed');
  await expect(app.field('Name')).toHaveValue('');
  await app.menu('Export', 'Parameter file…');
  await expect(output(app)).toHaveValue(/"Name",\s+"UsePreviousValue": true/);
  await app.button('Close').click();
  await app.field('Name').fill('typed');
  await expect(app.frame('Name')).toHaveAttribute('data-state', 'changed');
});

test('imported tags and a bad region are shown, and tags can be removed', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await paste(app, '{"Region": "mars", "Parameters": {}, "Tags": {"team": "web", "aws:owner": "x"}}');
  await expect(page.getByRole('region', { name: 'Stack', exact: true })).toContainText('A region looks like');
  await expect(app.field('Value of the tag team')).toHaveValue('web');
  await expect(app.region('Parameters')).toContainText('Only AWS may set');
  await app.button('Remove the tag aws:owner').click();
  await expect(app.button('Stack tags (1)')).toBeVisible();
});

test('Copy reaches the clipboard during the click, as Safari demands', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await app.tab('Patched');
  await page.evaluate(() => {
    const write = async (given) => {
      const isInClick = window.event?.type === 'click';
      const text = typeof given === 'string' ? given : await (await given[0].getType('text/plain')).text();
      window.copied = isInClick ? text : 'refused';
    };
    Object.assign(navigator.clipboard, { write, writeText: write });
  });
  await app.region('Result').getByRole('button', { name: /^Copy/ }).click();
  await expect.poll(() => page.evaluate(() => window.copied)).toBe(QUEUE);
});
