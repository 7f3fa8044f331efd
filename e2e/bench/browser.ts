// The production build in Chromium.
import { chromium, type Page } from '@playwright/test';
import { BROWSER_ARGUMENTS, findBrowser } from '../setup/browser.ts';
import { host } from '../setup/host.ts';

/** Brisk typing. */
const KEY_MILLISECONDS = 120;

export type NewPage = (onRequest?: (path: string) => void) => Promise<Page>;

/** Each page is a first visit. */
export async function inBrowser(measure: (newPage: NewPage) => Promise<void>): Promise<void> {
  const site = await host('dist/site');
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_ARGUMENTS });
  await measure(async (onRequest) => {
    const page = await browser.newPage({ viewport: { width: 1500, height: 950 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(120_000);
    page.on(
      'request',
      (request) => request.url().startsWith(site.url) && onRequest?.(request.url().slice(site.url.length)),
    );
    await page.goto(site.url);
    return page;
  });
  await browser.close();
  site.close();
}

export const showTab = (page: Page, name: string) => page.locator('[role="tab"]', { hasText: name }).click();

/** From the key's own time stamp to just after the frame in which the result shows it. */
function watchNextKey(): void {
  const lines = document.querySelector('[aria-label="Result"] .view-lines');
  const before = lines.textContent;
  globalThis.nextKey = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('The key changed nothing that is in view.')), 20_000);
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

/** Types where the focus is. */
export async function latencies(page: Page, keys: number): Promise<number[]> {
  const times = [];
  for (let key = 0; key < keys; key++) {
    await page.evaluate(watchNextKey);
    await page.keyboard.press(key % 10 < 5 ? 'q' : 'Backspace');
    times.push(await page.evaluate(() => globalThis.nextKey));
    await page.waitForTimeout(Math.max(0, KEY_MILLISECONDS - times.at(-1)));
  }
  return times;
}
