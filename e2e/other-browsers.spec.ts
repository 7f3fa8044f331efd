import { expect, test } from '@playwright/test';
import { QUEUE } from './app.ts';
import { OTHER_BROWSERS } from './setup/other-browsers.ts';

const PATCH = '- {op: set, path: Resources.Queue.DeletionPolicy, value: Retain}\n';
const app = (bucket) => `Parameters:
  Vpc: {Type: 'AWS::EC2::VPC::Id', Default: vpc-00000001}
Resources:
  ${bucket}: {Type: AWS::S3::Bucket}
  Hosts:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: hosts
      VpcId: !Ref Vpc
      SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.4.0.0/16}]
`;
const PROJECT = {
  'cfn-tailor.yaml': 'stacks: [{template: app.yaml}, {template: slow.yaml}]\n',
  'app.yaml': app('Archive'),
  'slow.yaml': QUEUE.replace('Default: 5', 'Default: 901'),
};
const VPCS = { Vpcs: [{ VpcId: 'vpc-00000002', CidrBlock: '10.4.0.0/16', Tags: [{ Key: 'Name', Value: 'shared' }] }] };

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

function open(files, label = 'Open files') {
  const input = document.querySelector(`input[aria-label="${label}"]`);
  const transfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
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

function select(selector) {
  document.querySelector(selector).focus();
  document.querySelector(selector).select();
}

const exists = (selector) => Boolean(document.querySelector(selector));
const valueOf = (selector) => document.querySelector(selector)?.value;
const textOf = (selector) => document.querySelector(selector)?.innerText.replaceAll('\u00a0', ' ') ?? '';
const NAME = '[data-field="Name"] input';
const VPC = '[data-field="Vpc"] [role="combobox"]';

for (const { name, needs, path, start } of OTHER_BROWSERS) {
  test(`${name}: a template and a project go through each view, with no request elsewhere`, async ({ baseURL }) => {
    test.skip(!path, `Needs ${needs} on PATH.`);
    test.setTimeout(300_000);
    const page = await start(path);
    const until = (work, ...args) => expect.poll(() => page.run(work, ...args), { timeout: 90_000 });
    async function expectNoFaults() {
      const requests = await page.run(() => performance.getEntriesByType('resource').map((entry) => entry.name));
      expect(requests.filter((url) => !url.startsWith(baseURL) && !/^(?:blob|data):/.test(url))).toEqual([]);
      expect(await page.run(() => globalThis.faults)).toEqual([]);
    }
    try {
      await page.go(baseURL);
      await until(exists, 'input[type="file"]').toBe(true);
      await page.run(watch);
      await page.run(open, { 'queue.yaml': QUEUE });
      await until(valueOf, NAME).toBe('jobs');
      await page.run(select, NAME);
      await page.type('orders');
      await page.run(open, { 'keep.yaml': PATCH });

      await until(press, '[role="tab"]', 'Resolved').toBe(true);
      await until(textOf, '[aria-label="Result"] .view-lines').toMatch(/QueueName: orders[^]*DeletionPolicy: Retain/);
      await until(textOf, '[aria-label="Problems"]').toMatch(/No problems(?!.*(?:so far|checking))/i);
      await until(press, 'button', 'Download').toBe(true);
      await until(() => globalThis.downloaded ?? '').toMatch(/QueueName: orders # shown[^]*DeletionPolicy: Retain/);

      await until(textOf, '.save-state').toBe('Saved');
      await expectNoFaults();
      await page.reload();
      await until(valueOf, NAME).toBe('orders');

      await page.run(watch);
      await page.run(open, PROJECT);
      await until(textOf, '[aria-label="Project"]').toMatch(/app[^]*slow[^]*1 error/);
      await until(press, '[aria-label="Project"] button', 'app').toBe(true);
      await until(press, '[role="tab"]', 'Access').toBe(true);
      await until(textOf, '[aria-label="Result"] table').toContain('10.4.0.0/16');

      await page.run(open, { 'vpcs.json': JSON.stringify(VPCS) });
      await until(exists, VPC).toBe(true);
      await page.run(select, VPC);
      await page.type('sha');
      await until(textOf, '[role="option"]').toContain('vpc-00000002');
      await page.run(() =>
        document.querySelector('[role="option"]').dispatchEvent(new MouseEvent('mouseup', { bubbles: true })),
      );
      await until(valueOf, VPC).toBe('vpc-00000002');

      await until(press, '[role="tab"]', 'Impact').toBe(true);
      await until(exists, '[aria-label="Output of get-template and describe-stacks"]').toBe(true);
      await page.run(
        open,
        { 'deployed.json': JSON.stringify({ TemplateBody: app('Logs') }) },
        'Output of get-template and describe-stacks',
      );
      await until(textOf, '[aria-label="Result"] table').toContain('Logs');
      await until(press, 'button', 'Plan').toBe(true);
      await until(textOf, '[aria-label="Plan"]').toContain('Renames Logs to Archive');
      await expectNoFaults();
    } finally {
      await page.close();
    }
  });
}
