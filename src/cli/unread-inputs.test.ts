import { symlinkSync } from 'node:fs';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import * as guard from './policy-runner.ts';
import { call, inFolder, QUEUE, write } from './testing/call.ts';

beforeEach(() => void vi.spyOn(guard, 'runPolicies').mockRejectedValue(new Error('Guard took too long.')));

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const linked = (target: string, name: string) => () => symlinkSync(target, `new/${name}`);
const holding = (name: string, content) => () => write({ [`new/${name}`]: content });
const GATE = 'impact old new --fail-on unchecked';
const FILES = {
  'old/q.yaml': QUEUE,
  'new/q.yaml': QUEUE,
  'outside/t.yaml': QUEUE,
  'outside/r.guard': 'Resources exists',
};

describe('in a folder without a project file', () => {
  test.each([
    ['t.yaml', linked('../outside/t.yaml', 't.yaml')],
    ['stack', linked('../outside/t.yaml', 'stack')],
    ['gone.yaml', linked('nowhere', 'gone.yaml')],
    ['more/', linked('../outside', 'more')],
    ['r.guard', linked('../outside/r.guard', 'r.guard')],
    ['r.ruleset', holding('r.ruleset', latin1('# é'))],
    ['large.yaml', holding('large.yaml', `${'#'.repeat(5_000_001)}\n${QUEUE}`)],
    ['t.cfn', holding('t.cfn', latin1(`# é\n${QUEUE}`))],
    ['wide.yaml', holding('wide.yaml', Buffer.from(QUEUE, 'utf16le'))],
    ['zipped-link.yaml', holding('zipped-link.yaml', '../t.yaml')],
    ['prod.env', holding('prod.env', latin1('Name=é\n'))],
    ['prod.json', holding('prod.json', '{"Name": "a",}')],
    ['list.json', holding('list.json', '[{"ParameterKey": "Name", "ParameterValue": "a"},]')],
    ['wrapped.json', holding('wrapped.json', '{"Parameters": {"Name": "a"\n"Delay": 1}}')],
    ['prod.yaml', holding('prod.yaml', 'Name: "a\nDelay: 1\n')],
    ['samconfig.toml', holding('samconfig.toml', '[default.deploy.parameters]\nparameter_overrides = "Name=a\n')],
    ['fix.yaml', () => write({ 'new/t.yaml': QUEUE, 'new/fix.yaml': '- {op: remove, path: Resources.Queue}' })],
  ])('%s looks like an input and is not read, which fails a gate', async (name, prepare) => {
    inFolder(FILES);
    prepare();
    expect(await call(GATE)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(`new/${name}:\\d+:\\d+: error`),
    });
  });

  test('what is plainly something else fails nothing, however broken', async () => {
    inFolder({
      ...FILES,
      'new/tsconfig.json': '{"compilerOptions": {"strict": true,},}',
      'new/words.properties': latin1('greeting=é\n'),
      'new/data.json': `[${'{"id": 1},'.repeat(600_000)}1]`,
      'new/logo.png': latin1('\x89PNG'),
      'new/docs/notes.txt': 'Notes',
    });
    symlinkSync('docs', 'new/manual');
    expect((await call(GATE)).status).toBe(0);
  });

  test('a link within the folder is read', async () => {
    inFolder(FILES);
    symlinkSync('q.yaml', 'new/twin.yaml');
    expect((await call('impact old new --fail-on add')).stdout).toContain('twin in default (the stack is added)');
  });
});

describe('check', () => {
  test('fails when Guard is stopped, and counts the rules that were not run, linked ones too', async () => {
    inFolder({ ...FILES, 'rules/two.guard': 'rule a { Resources exists }\nrule b { Resources exists }\n' });
    symlinkSync('../outside/r.guard', 'rules/r.guard');
    expect(await call('check new --policy rules')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^Failed.*3 policy rules, 1 check that did not finish/),
    });
  });

  test('fails on what else was not checked only when asked to', async () => {
    inFolder({
      ...FILES,
      't.yaml': `${QUEUE}  Part: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: gone.yaml}}\n`,
    });
    expect((await call('check t.yaml')).status).toBe(0);
    expect(await call('check t.yaml --fail-on unchecked')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^Failed/),
    });
    expect((await call('check new --fail-on unchecked')).status).toBe(0);
  });
});
