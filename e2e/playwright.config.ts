import { defineConfig } from '@playwright/test';
import { BROWSER_ARGUMENTS } from './setup/browser.ts';

export default defineConfig({
  testMatch: '*.spec.ts',
  globalSetup: './setup/global.ts',
  outputDir: '../test-results',
  reporter: 'list',
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    // Under a sub-path, so tests go to './', not '/'.
    baseURL: process.env.CFN_TAILOR_TEST_URL,
    viewport: { width: 1500, height: 950 },
    actionTimeout: 30_000,
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.CFN_TAILOR_BROWSER, args: BROWSER_ARGUMENTS },
  },
});
