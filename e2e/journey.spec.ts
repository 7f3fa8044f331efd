import { once } from 'node:events';
import { createServer } from 'node:http';
import { example, expect, QUEUE, test } from './app.ts';

const SERVICE = example('web-service.yaml');

test('paste, fill in, patch and download, with no request but for the app itself', async ({
  app,
  page,
  context,
  baseURL,
}) => {
  const requests = [];
  context.on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.goto('./');
  await page.getByLabel('Paste a template').fill(SERVICE);
  await expect(page.locator('[data-field]')).toHaveCount(60);

  await app.field('Service name').fill('Bad Name');
  await expect(app.frame('ServiceName')).toContainText('lower-case');
  await app.field('Service name').fill('checkout');
  await expect(app.frame('ServiceName')).toHaveAttribute('data-state', 'changed');
  await app.choose('TaskSize', 'large');
  await app.field('Feature flags').fill('dark-mode');
  await page.keyboard.press('Enter');
  await app.frame('EnableCache').getByRole('checkbox').check();

  await app.tab('Patches');
  await app.write('- op: add\n  path: /Resources/Clustr/DeletionPolicy\n  value: Retain\n');
  await expect(app.problems).toContainText('Did you mean "Cluster"?');
  await expect(app.region('Result')).toContainText('Stale');
  await expect(app.button('Download')).toBeDisabled();
  await app.problems.getByRole('button', { name: /^Change to/ }).click();
  await expect(app.lines('Editor')).toContainText('applied');
  await app.tab('Patched');
  const patched = await app.download();
  expect(patched).toContain('DeletionPolicy: Retain');
  expect(patched.replace('    DeletionPolicy: Retain\n', '')).toBe(SERVICE);

  await app.tab('Resolved');
  expect(await app.download()).toMatch(/ClusterName: checkout-dev[^]*AWS::ElastiCache::ReplicationGroup/);
  await app.tab('Changes');
  await expect(app.lines('Result')).toContainText('DeletionPolicy');
  expect(await app.download()).toContain('+    DeletionPolicy: Retain');
  await app.tab('Patched');
  await app.menu('YAML', 'JSON');
  await expect(app.lines('Result')).toContainText('": {');
  expect(JSON.parse(await app.download()).Resources.Cluster.DeletionPolicy).toBe('Retain');

  await expect(app.problems).toContainText("Checked against AWS's schemas and validator");
  const isOwn = (line) => line.startsWith(`GET ${baseURL}`) || /^GET (?:blob|data):/.test(line);
  expect(requests.filter((line) => !isOwn(line) || line.includes('?'))).toEqual([]);
});

test('the browser refuses a request to another server, from the page and from every worker', async ({ app, page }) => {
  let hits = 0;
  const server = createServer((_, response) =>
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end(String(++hits)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  await app.open({ 'queue.yaml': QUEUE, 'patch.yaml': '- {op: set, path: Description, value: a}' });
  await app.tab('Changes');
  await expect(app.problems).toContainText('and validator');
  await expect.poll(() => page.workers().length).toBe(5);
  for (const place of [page, ...page.workers()])
    expect(
      await place.evaluate(
        (to) =>
          fetch(to).then(
            () => 'sent',
            () => 'refused',
          ),
        url,
      ),
    ).toBe('refused');
  expect(page.workers().filter((worker) => !worker.url().startsWith('blob:'))).toEqual([]);
  expect(hits).toBe(0);
  server.close();
});

test('the form needs no editor, schema, graph or WebAssembly', async ({ app, context }) => {
  await context.route(/\/data-\w+\/|setup-|GraphView|editor\.worker|\.wasm/, () => undefined);
  await app.open({ 'queue.yaml': QUEUE });
  await app.field('Delay').fill('soon');
  await expect(app.frame('Delay')).toContainText('must be a number');
});

test('values, focus and the scroll position survive edits', async ({ app, page }) => {
  await app.open({ 'service.yaml': SERVICE });
  await app.tab('Resolved');
  await app.find('Result', 'ClusterName:');
  const firstLine = () =>
    app
      .region('Result')
      .locator('.line-numbers')
      .evaluateAll((all) => Math.min(...all.map((one) => Number(one.textContent))));
  await app.field('Service name').click();
  await expect(app.region('Result').locator('.affected').first()).toBeVisible();
  const before = await firstLine();
  await page.keyboard.press('Control+a');
  await page.keyboard.type('abcdefgh');
  await expect(app.lines('Result')).toContainText('abcdefgh-dev');
  expect(await firstLine()).toBe(before);
  await app.open({ 'more.yaml': '- {op: set, path: Parameters.Added, value: {Type: String}}' });
  await expect(app.frame('Added')).toHaveAttribute('data-state', 'missing');
  await expect(app.field('Service name')).toBeFocused();
  await expect(app.field('Service name')).toHaveValue('abcdefgh');

  await app.button('Needed 1').click();
  await expect(page.locator('[data-field]')).toHaveCount(1);
  await app.button('All 61').click();
  await page.getByLabel('Search the fields').fill('service name');
  await app.frame('ServiceName').getByRole('button', { name: 'Reset' }).click();
  await expect(app.field('Service name')).toHaveValue('storefront');
});

test('a worker that crashes is replaced, with nothing lost', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await app.tab('Resolved');
  await app.field('Name').fill('first');
  await expect(app.lines('Result')).toContainText('first');
  const [live] = page.workers();
  await Promise.all([
    live.waitForEvent('close'),
    live.evaluate(() => void setTimeout(() => reportError(new Error('Canceled')))),
  ]);
  await app.field('Delay').fill('77');
  await expect(app.lines('Result')).toContainText('"77"');
  await expect(app.lines('Result')).toContainText('first');
});

test('a syntax error is listed with its place, and a click goes there', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE.replace('      DelaySeconds', '\tDelaySeconds') });
  await app.problems.getByRole('button', { name: 'queue.yaml:11:1' }).first().click();
  await expect(app.region('Editor').locator('.active-line-number')).toHaveText('11');
  await page.keyboard.press('Control+Shift+k');
  await expect(app.field('Name')).toHaveValue('jobs');
});

test('a file past the limit is refused, and the work stays', async ({ app, page }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await app.field('Name').fill('mine');
  await app.open({ 'huge.yaml': new Uint8Array(6_000_000).fill(97) });
  await expect(page.getByRole('alert').filter({ hasText: '5 MB' })).toBeVisible();
  await expect(app.field('Name')).toHaveValue('mine');
});
