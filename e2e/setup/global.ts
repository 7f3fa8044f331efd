import { existsSync } from 'node:fs';
import { findBrowser } from './browser.ts';
import { host, SITE } from './host.ts';

// Test workers read the configuration again, and so see the variables set here.
export default async function setUp() {
  if (!existsSync(SITE)) throw new Error('The tests use the production build: run `npm run build` first.');
  process.env.CFN_TAILOR_BROWSER = findBrowser();
  const site = await host();
  process.env.CFN_TAILOR_TEST_URL = site.url;
  return site.close;
}
