import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { onPath } from '../engine/testing/on-path.ts';
import { call, inFolder, QUEUE, write } from './testing/call.ts';
import { commit, git, onBranch } from './testing/git.ts';

const topic = (id, more = 'Topicname: a') => `  ${id}:\n    Type: AWS::SNS::Topic\n    Properties: {${more}}\n`;
const FAULTY = `Resources:\n${topic('Old')}`;
const LOGS = `Parameters:
  Name: {Type: String, Default: logs}
Resources:
  Logs:
    Type: AWS::S3::Bucket
    Properties: {BucketName: !Ref Name}
`;
const FILES = { 'infra/a.yaml': FAULTY, 'infra/logs.yaml': LOGS };

async function checked(line) {
  const { status, stdout } = await call(`check ${line} --base main --json`);
  const json = JSON.parse(stdout);
  const errors = json.problems.filter(({ severity }) => severity === 'error');
  return {
    ...json,
    status,
    errors: errors.map(({ message }) => message.split(':')[0]),
    stacks: json.checked.map(({ stack }) => stack),
  };
}
const forecast = (line) => call(`impact ${line} --base main --fail-on risk`);

describe.skipIf(!onPath(['git']))('--base', { timeout: 60_000 }, () => {
  test('plan starts from the merge base', async () => {
    onBranch(FILES);
    write({ 'infra/logs.yaml': LOGS.replace('  Logs:', '  Archive:') });
    const { status, stdout } = await call('plan infra/logs.yaml --base main --stack-name logs --out plan --json');
    expect([status, JSON.parse(stdout).steps]).toMatchObject([
      0,
      [{ kind: 'refactor', why: expect.stringContaining('Logs to Archive') }],
    ]);
  });

  test('only what is new fails, wherever the old has moved, and untouched stacks are left alone', async () => {
    onBranch(FILES);
    expect(await checked('infra')).toMatchObject({
      status: 0,
      decision: 'No new problems. Nothing differs from main.',
    });
    expect((await forecast('infra')).stdout).toMatch(/^Passed\. Nothing differs from main\./);
    write({ 'infra/a.yaml': `# More\n\nResources:\n${topic('Fine', '')}${topic('Old')}` });
    expect(await checked('infra')).toMatchObject({
      status: 0,
      stacks: ['a'],
      base: { problems: [{ code: 'unknown-property' }] },
    });
    expect(await checked('infra/a.yaml')).toMatchObject({ status: 0 });
    write({ 'infra/a.yaml': `Resources:\n${topic('New')}${topic('Old')}` });
    expect(await checked('infra')).toMatchObject({ status: 1, errors: ['New'] });
    // A fault that goes does not pay for one that comes.
    write({ 'infra/a.yaml': `Resources:\n${topic('New')}${topic('Old', '')}` });
    expect(await checked('infra/a.yaml')).toMatchObject({ status: 1, errors: ['New'] });
  });

  test('an old problem stays old when its words change, and another in its place is new', async () => {
    const naming = (name, more = '') => ({ 'a.yaml': `Resources:\n${more}${topic('Old', `TopicName: !Ref ${name}`)}` });
    onBranch(naming('Alarms'));
    write(naming('Alarms', topic('Alarm', '')));
    const { status, base } = await checked('a.yaml');
    expect([status, base.problems[0].message]).toEqual([0, expect.stringContaining('Did you mean')]);
    write(naming('Alerts'));
    expect((await checked('a.yaml')).status).toBe(1);
  });

  test('the base is where the branch left, not where the other has got to', async () => {
    onBranch(FILES);
    git('checkout', '-q', 'main');
    commit({ 'infra/a.yaml': QUEUE, 'infra/b.yaml': LOGS });
    git('checkout', '-q', 'work');
    expect([(await checked('infra')).status, (await forecast('infra')).status]).toEqual([0, 0]);
  });

  test('a change reaches the stacks that nest it or import from it', async () => {
    const exporting = (value) => `${QUEUE}Outputs:\n  Out: {Value: ${value}, Export: {Name: delay}}\n`;
    onBranch({
      'cfn-tailor.yaml': `stacks:\n${['from', 'to', 'parent', 'other'].map((id) => `  - {template: ${id}.yaml, environments: [{name: prod}]}\n`).join('')}`,
      'from.yaml': exporting(5),
      'to.yaml': QUEUE.replace('!Ref Delay', '!ImportValue delay'),
      'parent.yaml': 'Resources:\n  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml}}\n',
      'child.yaml': QUEUE,
      'other.yaml': LOGS,
    });
    write({ 'child.yaml': FAULTY });
    expect(await checked('.')).toMatchObject({ status: 1, errors: ['Old'], stacks: ['parent', 'parent'] });
    write({ 'child.yaml': QUEUE, 'from.yaml': exporting(5).replace('jobs', 'orders') });
    expect((await checked('.')).stacks).toEqual(['from', 'to']);
    write({ 'from.yaml': exporting('soon') });
    const { stacks, problems } = await checked('.');
    expect(stacks).not.toContain('other');
    expect(problems).toContainEqual(expect.objectContaining({ stack: 'to', code: 'wrong-type' }));
  });

  test.each([
    ['by Git', () => git('mv', 'infra', 'cloud'), 'cloud'],
    ['without Git', () => renameSync('infra', 'cloud'), 'cloud'],
    ['deeper', () => (mkdirSync('x'), renameSync('infra', 'x/é#[1]')), 'x/é#[1]'],
    ['as one file', () => git('mv', 'infra/logs.yaml', 'store.yaml'), 'store.yaml'],
    ['within the project', () => git('mv', 'infra/logs.yaml', 'infra/store.yaml'), 'infra'],
  ])('what was moved %s is followed', async (_, move, path) => {
    onBranch(FILES);
    move();
    expect([(await checked(path)).status, (await forecast(path)).status]).toEqual([0, 0]);
    const file = { infra: 'infra/store.yaml', 'store.yaml': path }[path] ?? `${path}/logs.yaml`;
    write({ [file]: LOGS.replace('Default: logs', 'Default: other') });
    expect(await forecast(path)).toMatchObject({ status: 1, stdout: expect.stringContaining('1 replaced') });
  });

  test('a new project is all new, unless a template went at the same time', async () => {
    onBranch({ 'old/x.yaml': LOGS });
    write({ 'infra/a.yaml': FAULTY, 'infra/q.yaml': QUEUE });
    expect(await checked('infra')).toMatchObject({ status: 1, errors: ['Old'] });
    rmSync('infra/a.yaml');
    for (const path of ['infra', 'infra/q.yaml'])
      expect(await forecast(path)).toMatchObject({ status: 0, stdout: expect.stringContaining('1 added') });
    rmSync('old', { recursive: true });
    expect(await forecast('infra')).toMatchObject({ status: 1, stderr: expect.stringContaining('old/x.yaml is gone') });
  });

  test('a base that cannot be read is an error that says what to do', async () => {
    onBranch({ ...FILES, '.gitignore': 'built\n' });
    commit();
    write({ 'built/q.yaml': QUEUE, 'infra/built/q.yaml': QUEUE });
    const fails = async (line, advice) =>
      expect(await call(line)).toMatchObject({ status: 1, stderr: expect.stringContaining(advice) });
    await fails('check built --base main', 'Git ignores built');
    await fails('impact infra --base main', 'Git ignores infra/built/q.yaml');
    await fails('check infra --base=--all', 'no branch or commit');
    git('clone', '-q', '--depth=1', '--no-single-branch', `file://${process.cwd()}`, 'shallow');
    await fails('impact shallow/infra --base origin/main', 'git fetch --unshallow');
    expect((await call('impact infra infra --base main')).status).toBe(2);
    expect((await call('impact infra')).status).toBe(2);
  });

  test('outside a repository it says so', async () => {
    inFolder(FILES);
    expect((await call('check infra --base main')).stderr).toContain('needs a Git repository');
  });

  test('a file that cannot be read fails, however old it is', async () => {
    onBranch({
      'cfn-tailor.yaml': 'stacks: [{template: a.yaml}, {template: b.yaml}]',
      'a.yaml': 'Resources: [',
      'b.yaml': QUEUE,
    });
    expect(await checked('.')).toMatchObject({ status: 1, stacks: ['a'] });
  });

  test('line ends that Git converts, and links, are no change', async () => {
    onBranch({
      'shared/logs.yaml': LOGS,
      '.gitattributes': '*.yaml text eol=crlf\n',
      'infra/cfn-tailor.yaml': 'stacks: [{template: lib/logs.yaml}]',
    });
    symlinkSync('../shared', 'infra/lib');
    commit();
    git('branch', '-f', 'main');
    write({ 'shared/logs.yaml': LOGS.replaceAll('\n', '\r\n') });
    expect((await forecast('infra')).stdout).toContain('Nothing differs');
    write({ 'shared/logs.yaml': LOGS.replace('Default: logs', 'Default: other') });
    expect((await forecast('infra')).stdout).toContain('1 replaced');
  });

  test('a file of values is taken as it was, and a first one is no change', async () => {
    onBranch({ 'infra/logs.yaml': LOGS, 'infra/a.yaml': FAULTY, 'q.yaml': QUEUE, 'p.json': '{"Delay": "1"}' });
    write({ 'p.json': '{"Delay": "901"}' });
    expect((await checked('q.yaml --params p.json')).status).toBe(1);
    write({ 'p.json': '{"Name": "other"}' });
    expect((await forecast('q.yaml --params p.json')).stdout).toContain('1 replaced');

    write({ 'infra/params/prod.json': '[{"ParameterKey": "Name", "ParameterValue": "logs-prod"}]' });
    expect(await forecast('infra')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Passed\. No resource changes.*first values/),
    });
    expect((await checked('infra')).status).toBe(0);
  });
});
