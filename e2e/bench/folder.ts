// A repository in the page: how soon it has a form, and whether typing stays live while the rest is checked.
import type { Page } from '@playwright/test';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inBrowser, latencies, showTab } from './browser.ts';
import { figure, median, printTable, ratio } from './measure.ts';
import { flatRepository, nestedRepository } from './repositories.ts';

const ROUNDS = 3;
const KEYS = 10;
const FIELD = '[data-field="RootName"] input';

/** Times from the choice of the files to the project's page and to the form. The first stack is picked at once. */
function watchOpening(field: string): void {
  globalThis.opening = new Promise((resolve) => {
    let [start, listed] = [0, 0];
    addEventListener('change', ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      const stack = document.querySelector<HTMLElement>('[aria-label="Project"] th [data-stop]');
      if (stack && !listed) {
        listed = performance.now() - start;
        requestAnimationFrame(() => setTimeout(() => stack.click()));
      }
      if (!document.querySelector(field)) return;
      observer.disconnect();
      resolve({ listed, form: performance.now() - start });
    });
    observer.observe(document, { childList: true, subtree: true });
  });
}

async function opened(page: Page, input: string, path: string) {
  await page.waitForLoadState('networkidle');
  await page.evaluate(watchOpening, FIELD);
  await page.getByLabel(input).setInputFiles(path);
  const times = await page.evaluate(() => globalThis.opening);
  await showTab(page, 'Resolved');
  await page.locator('[aria-label="Result"] .view-line').first().waitFor();
  await page.locator(FIELD).click();
  const key = median(await latencies(page, KEYS));
  await page.close();
  return { ...times, key };
}

export const measureFolder = () =>
  inBrowser(async (newPage) => {
    const folder = mkdtempSync(join(tmpdir(), 'cfn-tailor-bench-'));
    for (const [name, files] of Object.entries({ flat: flatRepository(150), nested: nestedRepository() }))
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name, path)), { recursive: true });
        writeFileSync(join(folder, name, path), text);
      }
    const subjects = [
      ['One template', 'Open files', 'flat/part0.yaml'],
      ['150 templates', 'Open a folder', 'flat'],
      ['157, with 90 nested in the one in view', 'Open a folder', 'nested'],
    ];
    const results = subjects.map(() => []);
    for (let round = 0; round < ROUNDS; round++)
      for (const [at, [, input, path]] of subjects.entries())
        results[at].push(await opened(await newPage(), input, join(folder, path)));
    rmSync(folder, { recursive: true });
    const times = (at: number, kind: string) => results[at].map((result) => result[kind]);
    const cell = (at: number, kind: string) =>
      `${figure(median(times(at, kind)))} (${ratio(times(at, kind), times(0, kind))})`;
    printTable('Chromium: milliseconds from choosing the files (and against one template)', [
      ['Opened', "The project's page", 'The first form', 'A keystroke during the checks'],
      ...subjects.map(([name], at) => [
        name,
        at ? figure(median(times(at, 'listed'))) : '',
        cell(at, 'form'),
        cell(at, 'key'),
      ]),
    ]);
  });
