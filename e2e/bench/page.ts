// The production build in Chromium.
import { chromium, type Browser, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { BROWSER_ARGUMENTS, findBrowser } from '../setup/browser.ts';
import { host } from '../setup/host.ts';
import { LARGE, MARK, SMALL, type Case } from './cases.ts';
import { figure, median, percentile, printTable, ratio } from './measure.ts';

const ROUNDS = 5;
const KEYS = 60;
/** Brisk typing. */
const KEY_MILLISECONDS = 120;

async function opened(
  browser: Browser,
  url: string,
  { template, patch }: Case,
  onRequest?: (url: string) => void,
): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1500, height: 950 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  page.on('request', (request) => onRequest?.(request.url()));
  await page.goto(url);
  const files = Object.entries({ 'template.yaml': template, 'patch.yaml': patch }).map(([name, text]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(text),
  }));
  await page.locator('input[aria-label="Open files"]').setInputFiles(files);
  await page.locator('[data-field="P0"] input').waitFor();
  return page;
}

/** From the key's own time stamp to just after the frame in which the result shows it. */
function watchNextKey(): void {
  const lines = document.querySelector('[aria-label="Result"] .view-lines');
  const before = lines.textContent;
  globalThis.nextKey = new Promise((resolve) => {
    let start = 0;
    addEventListener('keydown', ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      if (!start || lines.textContent === before) return;
      observer.disconnect();
      // The editor draws in an animation frame, so a message arrives once that frame is painted.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - start);
      port2.postMessage(0);
    });
    observer.observe(lines, { childList: true, subtree: true });
  });
}

async function latencies(page: Page): Promise<number[]> {
  await page.locator('[aria-label="Problems"]', { hasText: 'and validator' }).waitFor();
  await page.waitForTimeout(1500);
  const times = [];
  for (let key = 0; key < KEYS; key++) {
    await page.evaluate(watchNextKey);
    await page.keyboard.press(key % 10 < 5 ? 'q' : 'Backspace');
    times.push(await page.evaluate(() => globalThis.nextKey));
    await page.waitForTimeout(Math.max(0, KEY_MILLISECONDS - times.at(-1)));
  }
  return times;
}

async function keystrokes(browser: Browser, url: string, subject: Case): Promise<number[][]> {
  const page = await opened(browser, url, subject);
  const tab = (name: string) => page.locator('[role="tab"]', { hasText: name }).click();
  await tab('Resolved');
  await page.locator('[data-field="P0"] input').click();
  const all = [await latencies(page)];
  for (const name of ['Patches', 'Template']) {
    await tab(name);
    await page.locator('[aria-label="Editor"] .overflow-guard').click({ position: { x: 150, y: 15 } });
    await page.keyboard.press('Control+f');
    await page.keyboard.type(MARK, { delay: 100 });
    await page.locator('[aria-label="Editor"] .currentFindMatch').waitFor();
    for (const key of ['Escape', 'ArrowRight']) await page.keyboard.press(key);
    all.push(await latencies(page));
  }
  await page.close();
  return all;
}

export async function measurePage(): Promise<void> {
  const site = await host('dist/site');
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_ARGUMENTS });
  // In turns, each on a fresh page, so that a slow spell of the machine hits both sizes alike.
  const [small, large] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    small.push(await keystrokes(browser, site.url, SMALL));
    large.push(await keystrokes(browser, site.url, LARGE));
  }
  function cell(of: (times: number[]) => number, at: number): string {
    const [few, lots] = [small, large].map((rounds) => rounds.map((kinds) => of(kinds[at])));
    return `${figure(median(few))} to ${figure(median(lots))} (${ratio(lots, few)})`;
  }
  printTable('Chromium: keystroke to painted result, milliseconds at 5 KB and at 1 MB', [
    ['Keystroke in', 'Median', '95th percentile'],
    ...['a field', 'a patch', 'the template'].map((name, at) => [
      name,
      cell(median, at),
      cell((times) => percentile(times, 0.95), at),
    ]),
  ]);

  const requested = new Set<string>();
  const page = await opened(browser, site.url, SMALL, (url) => void requested.add(url));
  const formAt = await page.evaluate(() => performance.now());
  const files = [...requested]
    .filter((url) => url.startsWith(site.url) && /\.(?:js|wasm)$|\/data-/.test(url))
    .map((url) => url.slice(site.url.length));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/site/${file}`)).length, 0);
  console.log(
    `\nScript before the first form, workers included (${figure(formAt)} ms): ${figure(bytes / 1000)} kB gzipped, in ${files.map((file) => file.replace(/^assets\/|-[\w-]{8}(?=\.)/g, '')).join(', ')}`,
  );
  await browser.close();
  site.close();
}
