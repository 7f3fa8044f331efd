// The shell at every width, and in both colour schemes.
import { example, expect, QUEUE, test, type App } from './app.ts';

const TABS = ['Overview', 'Access', 'Patched', 'Resolved', 'Changes', 'Impact'];
/** What shows that each of them is ready. */
const CONTENT = {
  Overview: 'table',
  Access: 'table',
  Patched: '.view-lines',
  Resolved: '.view-lines',
  Changes: '.line-insert',
  Impact: 'table',
};

const stack = (id: string, template: string, patches: string[]) => ({
  id,
  template,
  patches,
  environments: ['staging', 'production'].map((name) => ({
    name,
    region: 'ap-southeast-2',
    account: '111122223333',
    stackName: `${id}-${name}`,
  })),
});
const PROJECT = {
  'cfn-tailor.yaml': JSON.stringify({
    stacks: [stack('storefront', 'service.yaml', ['patch.yaml']), stack('queue', 'queue.yaml', [])],
  }),
  'service.yaml': example('web-service.yaml'),
  'queue.yaml': QUEUE,
  'patch.yaml': '- {op: set, path: Resources.Cluster.Properties.ClusterName, value: other}\n',
};

async function show(app: App, tab: string) {
  await app.tab(tab);
  await expect(app.region('Result').locator(CONTENT[tab]).first()).toBeAttached();
}

/** The controls that are cut off at a side or too narrow for their text, and the parts of the page that scroll sideways. */
const faults = (app: App) =>
  app.page.evaluate(() => {
    const nameOf = (element: Element) => element.getAttribute('aria-label') ?? element.textContent.slice(0, 40);
    const isShown = (element: Element) =>
      element.checkVisibility() &&
      element.getBoundingClientRect().width > 2 &&
      !element.closest('.monaco-editor, .monaco-diff-editor');
    function isCutOff(element: Element) {
      const { left, right } = element.getBoundingClientRect();
      for (let box = element.parentElement; box; box = box.parentElement) {
        const edges = box.getBoundingClientRect();
        const isShortened = getComputedStyle(box).textOverflow === 'ellipsis';
        if (
          getComputedStyle(box).overflowX !== 'visible' &&
          !isShortened &&
          (left < edges.left - 1 || right > edges.right + 1)
        )
          return true;
      }
      return right > innerWidth + 1;
    }
    const overflows = (element: Element) => element.scrollWidth > element.clientWidth + 1;
    const all = (selector: string) => [...document.querySelectorAll(selector)].filter(isShown);
    const lines = (element: Element) =>
      new Set([...element.children].map((one) => one.getBoundingClientRect().top)).size;
    return [
      ...all('button, input, [role=status]')
        .filter(isCutOff)
        .map((one) => `cut off: ${nameOf(one)}`),
      ...all('[aria-label=Stack] input')
        .filter(overflows)
        .map((one: HTMLInputElement) => `too narrow: ${one.value}`),
      ...all('html, body *')
        .filter(
          (one) =>
            (one === document.documentElement || /auto|scroll/.test(getComputedStyle(one).overflowX)) && overflows(one),
        )
        .map((one) => `scrolls sideways: ${one.className} ${nameOf(one)}`),
      ...all('[role=tablist]')
        .filter((one) => lines(one) > 1)
        .map((one) => `wraps: ${nameOf(one)}`),
    ];
  });

test('nothing is clipped or scrolls sideways, at any width', async ({ app, page }) => {
  test.slow();
  await app.open(PROJECT);
  await app.openStack('storefront');
  await app.field('Container port').fill('0');
  for (const width of [1920, 1440, 1280, 1024, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await app.showProject();
    await expect(app.cell('storefront in staging')).toContainText('error');
    await expect.poll(() => faults(app), { message: `the project at ${width}`, timeout: 5000 }).toEqual([]);
    await app.openStack('storefront');
    if (width === 390) {
      for (const pane of ['Parameters', 'Editor', /^Problems/, 'Result']) {
        await app.tab(pane);
        await expect.poll(() => faults(app), { message: `${pane} at 390`, timeout: 5000 }).toEqual([]);
      }
    }
    for (const tab of TABS) {
      await show(app, tab);
      await expect.poll(() => faults(app), { message: `${tab} at ${width}`, timeout: 5000 }).toEqual([]);
    }
  }
});

test('the stale label stays on one line, and a notice covers nothing', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await app.open({ 'queue.yaml': QUEUE, 'patch.yaml': '- {op: set, path: Description, value: a}\n' });
  await expect(app.lines('Result')).toContainText('Parameters');
  await app.write('- {op: remove, path: /Resources/Qeue}\n');
  await app.open({ 'values.json': '{"Name": "a", "Nome": "b"}' });
  const [label, notice] = [app.region('Result').getByText('Stale'), page.locator('.notice')];
  expect((await label.boundingBox()).height).toBeLessThan(26);
  await expect(async () => {
    const [{ y: top }, problems] = [await notice.boundingBox(), await app.problems.boundingBox()];
    expect(top).toBeGreaterThanOrEqual(problems.y + problems.height - 1);
  }).toPass();
  await app.problems.getByRole('button', { name: /^Change to/ }).click();
  await expect(label).toHaveCount(0);
});

test('a template opens on the form and Overview, with one line for no problems and the editor a click away', async ({
  app,
  page,
}) => {
  await app.open({ 'queue.yaml': QUEUE });
  await expect(app.region('Result').getByRole('tab')).toHaveText(TABS);
  await expect(page.getByRole('tab', { name: 'Overview' })).toHaveAttribute('aria-selected', 'true');
  await expect(app.region('Editor')).toHaveCount(0);
  const height = async () => (await app.problems.boundingBox()).height;
  await app.field('Delay').fill('soon');
  await expect.poll(height).toBeGreaterThan(60);
  await app.field('Delay').fill('5');
  await expect(app.problems).toContainText('No problems');
  await expect.poll(height).toBeLessThan(36);
  await app.button('Show editor').click();
  await expect(app.lines('Editor')).toContainText('Owned by');
});

test('the editor opens by itself for patches and for broken text', async ({ app }) => {
  await app.open({ 'queue.yaml': QUEUE });
  await expect(app.button('Show editor')).toBeVisible();
  await app.open({ 'patch.yaml': '- {op: set, path: Description, value: pasted}\n' });
  await expect(app.lines('Editor')).toContainText('pasted');
  await app.open({ 'broken.yaml': `${QUEUE}  Topic: {Type` });
  await expect(app.lines('Editor')).toContainText('Owned by');
});

test('no accessibility violations on any tab, in dark or light', async ({ app, page }) => {
  test.slow();
  async function expectAccessible() {
    await app.expectAccessible();
    await page.emulateMedia({ colorScheme: 'light' });
    await expect(page.locator('body')).not.toHaveClass(/dark/);
    await app.expectAccessible(['color-contrast', 'link-in-text-block']);
    await page.emulateMedia({ colorScheme: 'dark' });
  }
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('./');
  await expect(page.getByRole('link', { name: 'Static website' })).toBeVisible();
  await expect(page.locator('body')).toHaveClass(/dark/);
  await expectAccessible();
  await app.open(PROJECT);
  await app.openStack('storefront');
  await app.field('Container port').fill('0');
  await app.showProject();
  await expect(app.problems).toContainText('1 error');
  await expectAccessible();
  await app.openStack('storefront');
  await expect(app.lines('Editor')).toContainText('applied');
  for (const tab of TABS) {
    await show(app, tab);
    await expectAccessible();
  }
  await app.menu(/^Environment/, 'Manage and compare…');
  await expectAccessible();
});
