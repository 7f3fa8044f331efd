// Firefox and WebKit as Debian ships them, which Playwright cannot drive: it needs builds of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { onPath } from '../../src/engine/testing/on-path.ts';

export interface Driven {
  go(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Runs a function in the page. It can use nothing from outside but its arguments. */
  run(work: (...args) => unknown, ...args): Promise<unknown>;
  /** Real key presses, into the element that has the focus. */
  type(text: string): Promise<unknown>;
  close(): Promise<unknown>;
}

async function firefox(executablePath: string): Promise<Driven> {
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 90_000 });
  const page = await browser.newPage();
  await page.setViewport({ width: 1500, height: 950 });
  return {
    go: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (work, ...args) => page.evaluate(work, ...args),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function webKit(driverPath: string): Promise<Driven> {
  const port = await freePort();
  // It has no headless mode, so it gets a display of its own. The group is ended as a whole.
  const driver = spawn('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', driverPath, `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  async function call(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      ...(body && { body: JSON.stringify(body) }),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  const stop = () => process.kill(-Number(driver.pid));
  try {
    await expect(() => call('GET', '/status')).toPass({ timeout: 60_000 });
    const { sessionId } = await call('POST', '/session', { capabilities: {} });
    const post = (path: string, body = {}) => call('POST', `/session/${sessionId}/${path}`, body);
    await post('window/rect', { width: 1500, height: 950 });
    const keys = (text: string) =>
      Array.from(text).flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
    return {
      go: (url) => post('url', { url }),
      reload: () => post('refresh'),
      run: (work, ...args) => post('execute/sync', { script: `return (${work})(...arguments)`, args }),
      type: (text) => post('actions', { actions: [{ type: 'key', id: 'keys', actions: keys(text) }] }),
      close: () => call('DELETE', `/session/${sessionId}`).finally(stop),
    };
  } catch (thrown) {
    stop();
    throw thrown;
  }
}

export const OTHER_BROWSERS = [
  { name: 'Firefox', needs: 'firefox-esr or firefox', path: onPath(['firefox-esr', 'firefox']), start: firefox },
  {
    name: 'WebKit',
    needs: 'WebKitWebDriver and xvfb-run',
    path: onPath(['xvfb-run']) && onPath(['WebKitWebDriver']),
    start: webKit,
  },
];
