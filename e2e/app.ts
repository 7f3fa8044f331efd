// The page as the tests use it.
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export { expect };

export const DATA = process.env.CFN_TAILOR_DATA ?? '';
export const realTemplate = (path: string) => readFileSync(join(DATA, 'templates', path), 'utf8');
export const example = (name: string) => readFileSync(new URL(`../public/catalog/${name}`, import.meta.url), 'utf8');

export class App {
  readonly page: Page;
  constructor(page: Page) {
    this.page = page;
  }

  region = (name: string) => this.page.getByRole('region', { name, exact: true });
  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  field = (label: string) => this.page.getByRole('main').getByLabel(label, { exact: true });
  frame = (id: string) => this.page.locator(`[data-field="${id}"]`);
  lines = (region: string) => this.region(region).locator('.view-lines').last();
  get dialog() {
    return this.page.getByRole('dialog');
  }
  get problems() {
    return this.region('Problems');
  }

  async open(files: Record<string, string | Uint8Array>) {
    if (this.page.url() === 'about:blank') await this.page.goto('./');
    const payload = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: '',
      buffer: Buffer.from(content),
    }));
    await this.page.getByLabel('Open files').setInputFiles(payload);
  }

  async openFolder(path: string) {
    if (this.page.url() === 'about:blank') await this.page.goto('./');
    await this.page.getByLabel('Open a folder').setInputFiles(path);
  }

  /** The page of the project, which one of several stacks opens on. */
  async showProject() {
    const trail = this.button(/^Project: /);
    if ((await trail.getAttribute('aria-expanded')) === 'false') await trail.click();
    await expect(this.region('Project')).toBeVisible();
    return this.region('Project');
  }

  /** On the page of the project: `web in prod`, or `web / Vpc in prod`. */
  cell = (name: string) => this.region('Project').getByRole('button', { name: new RegExp(`^${name}: `) });

  /** Goes to a stack or a nested stack (`web / Vpc`) by way of the project's page. */
  async openStack(name: string, environment?: string) {
    const project = await this.showProject();
    for (const fold of await project.getByRole('button', { name: /on (its|their) own$/, expanded: false }).all())
      await fold.click();
    await (
      environment ? this.cell(`${name} in ${environment}`) : project.getByRole('button', { name, exact: true })
    ).click();
  }

  /** Opens the editor first, for a tab that is in it. */
  async tab(name: string | RegExp) {
    const tab = this.page.getByRole('tab', { name, exact: true });
    if (name === 'Template' || name === 'Patches') {
      await expect(tab.or(this.button('Show editor'))).toBeVisible();
      if (!(await tab.isVisible())) await this.button('Show editor').click();
    }
    await tab.click();
  }

  async menu(name: string | RegExp, item: string) {
    await this.button(name).click();
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
  }

  async choose(id: string, option: string) {
    await this.frame(id).locator('.control button').click();
    await this.page.getByRole('option', { name: option, exact: true }).click();
  }

  enter = (region: string) =>
    this.region(region)
      .locator('.overflow-guard')
      .last()
      .click({ position: { x: 150, y: 15 } });

  /** Replaces the text of the editor in view. Pasted, because typing would indent it again. */
  async write(text: string) {
    await this.enter('Editor');
    await this.page.keyboard.press('Control+a');
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      document.activeElement?.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
  }

  /** Puts the caret on a text in an editor, and gives its place on the screen. */
  async find(region: string, text: string) {
    await this.enter(region);
    await this.page.keyboard.press('Control+Home');
    await this.page.keyboard.press('Control+f');
    await this.region(region).getByRole('textbox', { name: 'Find', exact: true }).fill(text);
    await expect(this.region(region).locator('.currentFindMatch').first()).toBeVisible();
    await this.page.keyboard.press('Escape');
    await this.page.keyboard.press('ArrowRight');
    await this.page.keyboard.press('ArrowLeft');
    await this.page.waitForTimeout(200);
    const { x, y } = await this.region(region).locator('.cursor').first().boundingBox();
    return { x: x + 3, y: y + 8 };
  }

  async saved(click = () => this.button('Download').click()) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), click()]);
    return readFileSync(await download.path());
  }

  async download() {
    return (await this.saved()).toString();
  }

  /** Everything that the browser has stored for the site, as one text. */
  stored = () =>
    this.page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await result(indexedDB.open('cfn-tailor'));
      const records = await result(database.transaction('workspaces').objectStore('workspaces').getAll());
      database.close();
      return JSON.stringify([
        records,
        Object.entries(localStorage),
        Object.entries(sessionStorage),
        location.href,
        document.cookie,
      ]);
    });

  /** Puts records into the site's storage, by their ids. */
  store = (records: Record<string, unknown>) =>
    this.page.evaluate(async (all) => {
      const request = indexedDB.open('cfn-tailor');
      await new Promise((resolve) => request.addEventListener('success', resolve));
      const transaction = request.result.transaction('workspaces', 'readwrite');
      for (const [id, record] of Object.entries(all)) transaction.objectStore('workspaces').put(record, id);
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    }, records);

  /** By all of axe's rules, or only by those named. */
  async expectAccessible(rules?: string[]) {
    // Colours are only final once dialogs and menus have faded in.
    await this.page.waitForTimeout(600);
    // The page has no frames, so axe needs no second page to merge their results, nor the details of what passed.
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
    expect(
      violations.map(
        ({ id, nodes }) =>
          `${id}: ${nodes
            .slice(0, 3)
            .map(({ html, failureSummary }) => `${html.slice(0, 150)} ${failureSummary?.slice(0, 250)}`)
            .join('\n')}`,
      ),
    ).toEqual([]);
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page }, provide) => {
    const errors: string[] = [];
    // Monaco reports each cancelled request of its own as an error.
    page.on('pageerror', ({ message }) => message !== 'Canceled' && errors.push(message));
    await provide(new App(page));
    expect(errors).toEqual([]);
  },
});

export const QUEUE = `# Owned by the platform team.
Parameters:
  Name: {Type: String, Default: jobs}
  Delay: {Type: Number, Default: 5}
  Token: {Type: String, NoEcho: true, Default: ''}
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Ref Name # shown in the console
      DelaySeconds: !Ref Delay
      Tags:
        - Key: token
          Value: !Ref Token
`;
