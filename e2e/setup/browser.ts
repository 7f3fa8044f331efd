import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { onPath } from '../../src/engine/testing/on-path.ts';

// The headless shell is Chromium without its own interface, and runs the tests with a quarter less work.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

export const BROWSER_ARGUMENTS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

const run = (command: string) => spawnSync(command, { stdio: 'inherit', shell: true, timeout: 600_000 });

function named() {
  const name = process.env.CFN_TAILOR_BROWSER;
  if (!name) return undefined;
  const path = existsSync(name) ? name : onPath([name]);
  if (!path) throw new Error(`CFN_TAILOR_BROWSER names "${name}", which is neither a file nor on PATH.`);
  return path;
}

function playwrights() {
  if (!existsSync(chromium.executablePath())) run('npx playwright install chromium --no-shell');
  return existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined;
}

function debians() {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  run('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium');
  return onPath(['chromium']);
}

const SOURCES: [string, () => string | undefined][] = [
  ['named by CFN_TAILOR_BROWSER', named],
  ['found on PATH', () => onPath(NAMES)],
  ["Playwright's own", playwrights],
  ["Debian's chromium package", debians],
];

/** The path of a Chromium, installed if need be. Says which it took. */
export function findBrowser(): string {
  for (const [source, find] of SOURCES) {
    const path = find();
    if (!path) continue;
    console.log(`Browser: ${path} (${source})`);
    return path;
  }
  throw new Error('No browser was found. Install Chromium or Chrome, or name one in CFN_TAILOR_BROWSER.');
}
