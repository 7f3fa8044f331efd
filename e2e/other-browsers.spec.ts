import { expect, test } from '@playwright/test';
import { QUEUE } from './app.ts';
import { OTHER_BROWSERS } from './setup/other-browsers.ts';

const PATCH = '- {op: set, path: Resources.Queue.DeletionPolicy, value: Retain}\n';

// These run in the page.
function watch() {
  globalThis.faults = [];
  addEventListener('error', ({ message }) => globalThis.faults.push(message));
  addEventListener('securitypolicyviolation', ({ blockedURI }) => globalThis.faults.push(blockedURI));
  // A real download would wait for the browser's own dialog.
  const make = URL.createObjectURL.bind(URL);
  const blobs = new Map();
  URL.createObjectURL = (blob) => [...blobs.set(make(blob), blob).keys()].at(-1);
  HTMLAnchorElement.prototype.click = async function () {
    globalThis.downloaded = await blobs.get(this.href).text();
  };
}

function open(name, text) {
  const input = document.querySelector('input[aria-label="Open files"]');
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], name));
  input.files = transfer.files;
  input.dispatchEvent(new Event('change', { bubbles: true }));
}

function press(selector, label) {
  const found = [...document.querySelectorAll(selector)].find(
    (element) => (element.ariaLabel ?? element.textContent).trim() === label,
  );
  found?.click();
  return Boolean(found);
}

const textOf = (selector) => document.querySelector(selector)?.innerText.replaceAll('\u00a0', ' ') ?? '';
const NAME = '[data-field="Name"] input';

for (const { name, needs, path, start } of OTHER_BROWSERS) {
  test(`${name}: open, fill in, patch, download and reload, with no request elsewhere`, async ({ baseURL }) => {
    test.skip(!path, `Needs ${needs} on PATH.`);
    test.setTimeout(300_000);
    const page = await start(path);
    const until = (work, ...args) => expect.poll(() => page.run(work, ...args), { timeout: 90_000 });
    try {
      await page.go(baseURL);
      await until((selector) => Boolean(document.querySelector(selector)), 'input[type="file"]').toBe(true);
      await page.run(watch);
      await page.run(open, 'queue.yaml', QUEUE);
      await until((selector) => document.querySelector(selector)?.value, NAME).toBe('jobs');
      await page.run((selector) => {
        document.querySelector(selector).focus();
        document.querySelector(selector).select();
      }, NAME);
      await page.type('orders');
      await page.run(open, 'keep.yaml', PATCH);

      await until(press, '[role="tab"]', 'Resolved').toBe(true);
      await until(textOf, '[aria-label="Result"] .view-lines').toMatch(/QueueName: orders[^]*DeletionPolicy: Retain/);
      await until(textOf, '[aria-label="Problems"]').toMatch(/No problems(?!.*(?:so far|checking))/i);
      await until(press, 'button', 'Download').toBe(true);
      await until(() => globalThis.downloaded ?? '').toMatch(/QueueName: orders # shown[^]*DeletionPolicy: Retain/);

      await until(textOf, '.save-state').toBe('Saved');
      const requests = await page.run(() => performance.getEntriesByType('resource').map((entry) => entry.name));
      expect(requests.filter((url) => !url.startsWith(baseURL) && !/^(?:blob|data):/.test(url))).toEqual([]);
      expect(await page.run(() => globalThis.faults)).toEqual([]);
      await page.reload();
      await until((selector) => document.querySelector(selector)?.value, NAME).toBe('orders');
    } finally {
      await page.close();
    }
  });
}
