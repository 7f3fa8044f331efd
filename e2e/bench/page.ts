// One template in the page: from a key to its result, and the script that the first form waits for.
import type { Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { inBrowser, latencies, showTab } from './browser.ts';
import { LARGE, MARK, SMALL, type Case } from './cases.ts';
import { figure, median, percentile, printTable, ratio } from './measure.ts';

const ROUNDS = 3;
const KEYS = 40;

async function open(page: Page, { template, patch }: Case): Promise<void> {
  const files = Object.entries({ 'template.yaml': template, 'patch.yaml': patch }).map(([name, text]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(text),
  }));
  await page.locator('input[aria-label="Open files"]').setInputFiles(files);
  await page.locator('[data-field="P0"] input').waitFor();
}

async function whenChecked(page: Page): Promise<number[]> {
  await page.locator('[aria-label="Problems"]', { hasText: 'and validator' }).waitFor();
  await page.waitForTimeout(1500);
  return latencies(page, KEYS);
}

async function keystrokes(page: Page, subject: Case): Promise<number[][]> {
  await open(page, subject);
  await showTab(page, 'Resolved');
  await page.locator('[data-field="P0"] input').click();
  const all = [await whenChecked(page)];
  for (const name of ['Patches', 'Template']) {
    await showTab(page, name);
    await page.locator('[aria-label="Editor"] .overflow-guard').click({ position: { x: 150, y: 15 } });
    await page.keyboard.press('Control+f');
    await page.keyboard.type(MARK, { delay: 100 });
    await page.locator('[aria-label="Editor"] .currentFindMatch').waitFor();
    for (const key of ['Escape', 'ArrowRight']) await page.keyboard.press(key);
    all.push(await whenChecked(page));
  }
  await page.close();
  return all;
}

export const measurePaint = () =>
  inBrowser(async (newPage) => {
    // In turns, each on a fresh page, so that a slow spell of the machine hits both sizes alike.
    const [small, large] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      small.push(await keystrokes(await newPage(), SMALL));
      large.push(await keystrokes(await newPage(), LARGE));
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
  });

/** The service worker is registered by the clock, so on a slow line that may come before the form. */
const REGISTRATION = /pwa-register|workbox-window/;

/** Asked for as the form appears. They are never sent here, which shows that it does not wait for them. */
const EDITORS = /\/(?:FileEditor|ResultEditor|setup)-/;

export const measureScript = () =>
  inBrowser(async (newPage) => {
    const requested = new Set<string>();
    const page = await newPage((path) => void requested.add(path));
    await page.route(EDITORS, () => undefined);
    await open(page, SMALL);
    for (const name of readdirSync('dist/site/assets')) if (REGISTRATION.test(name)) requested.add(`assets/${name}`);
    const files = [...requested].filter((path) => /\.(?:js|wasm)$|\/data-/.test(path) && !EDITORS.test(path));
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/site/${file}`)).length, 0);
    const names = files.map((file) => file.replace(/^assets\/|-[\w-]{8}(?=\.)/g, ''));
    console.log(`\nScript before the first form: ${(bytes / 1000).toFixed(1)} kB gzipped, in ${names.join(', ')}`);
  });
