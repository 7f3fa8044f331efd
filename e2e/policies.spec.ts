// Guard in the page's own worker.
import { expect, test } from './app.ts';

const SLOW = { timeout: 90_000 };
const project = (rules: string) => ({
  'cfn-tailor.yaml': 'stacks:\n  - {id: jobs, template: jobs.yaml, policies: [house.guard]}\n',
  'jobs.yaml': `Parameters:
  Delay: {Type: Number, Default: 90}
Resources:
  Jobs: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref Delay}}
`,
  'house.guard': rules,
});

test.beforeEach(() => test.slow());

test('a policy fails on the value of a field, and passes once it is changed', async ({ app }) => {
  await app.open(project('rule short { AWS::SQS::Queue { Properties.DelaySeconds <= 60 <<Keep it short.>> } }\n'));
  await expect(app.problems).toContainText('Keep it short. (rule short of house.guard)', SLOW);
  await app.field('Delay').fill('30');
  await expect(app.problems).toContainText('No problems', SLOW);
});

test('a policy that crashes Guard is listed as not checked, and the other checks go on', async ({ app }) => {
  await app.open(project('rule a {\n  b\n}\nrule b {\n  a\n}\n'));
  await expect(app.problems).toContainText(/not checked/i, SLOW);
  await app.field('Delay').fill('901');
  await expect(app.problems).toContainText('maximum of 900', SLOW);
});
