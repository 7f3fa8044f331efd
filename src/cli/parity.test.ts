// The same files go to the command and, as the page sends them, to a worker's jobs. The answers must agree.
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { newRecipe, projectOf, recipeOf, selectionsOf } from '../engine/helpers.ts';
import { evaluatePolicies } from '../engine/index.ts';
import { toSaved } from '../workspace/format.ts';
import { fromSaved } from '../workspace/restore.ts';
import { newWorkspace } from '../workspace/model.ts';
import { jobsOver } from '../worker/jobs.ts';
import { Sender } from '../worker/request.ts';
import * as guard from './policy-runner.ts';
import { call, inFolder, QUEUE, type Files } from './testing/call.ts';

// Guard's thread is a file of the built command.
beforeEach(() => void vi.spyOn(guard, 'runPolicies').mockImplementation((job) => evaluatePolicies(job)));

/** Opens the files as the page does, and gives a request for each stack and environment. */
async function page(files, isFolder) {
  const [jobs, sender] = [jobsOver({ runPolicies: evaluatePolicies }), new Sender()];
  const ask = async (topic, question, ...args) =>
    structuredClone(await jobs.answer(topic, question, structuredClone(sender.pack(args))));
  const raw = Object.entries(files).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) }));
  const opened = await ask('opening', 'open', (await ask('files', 'read', raw)).files, isFolder);
  const { template, patches, policies, extras } = opened;
  const project = opened.project ?? projectOf(newRecipe(template, { patches, policies, extras }));
  const shared = { workspaceId: 'test', project, baseline: { kind: 'unpatched' }, output: {} };
  return { ask, requests: selectionsOf(project).map((one) => ({ ...shared, selection: { ...one, child: '' } })) };
}

const OPEN = QUEUE.replace(', Default: jobs', '');
const PARENT = 'Resources:\n  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml}}\n';
const LARGE = { 'app.yaml': PARENT, 'child.yaml': QUEUE + `# ${'x'.repeat(97)}\n`.repeat(11_000) };
const RENAME = '- {op: replace, path: /Resources/Queue/Properties/QueueName, value: other}\n';
const stack = (rest) => `stacks:\n  - {template: app.yaml, ${rest}}\n`;

/** What is opened, the command's arguments (a folder is `.`), and what both must find. */
const CASES: Record<string, [Files, string, string[]]> = {
  'a template on its own': [{ 'app.yaml': OPEN }, 'app.yaml', ['info missing-value']],
  'a folder of templates on their own': [{ 'a.yaml': OPEN, 'b.yaml': QUEUE }, '.', ['info missing-value']],
  'a named environment': [
    { 'app.yaml': OPEN, 'cfn-tailor.yaml': stack('environments: [{name: dev, values: {Name: a}}, {name: prod}]') },
    '.',
    ['error missing-value'],
  ],
  'a file of values': [
    { 'app.yaml': OPEN, 'v.json': '{"Delay": "9"}', 'cfn-tailor.yaml': stack('params: v.json') },
    '.',
    ['error missing-value'],
  ],
  'a nested template past the quota': [LARGE, 'app.yaml', ['error quota']],
  'a nested template that is missing': [{ 'app.yaml': PARENT }, 'app.yaml', ['nested-stack']],
  'a ruleset': [
    { 'app.yaml': QUEUE, 'team.ruleset': 'rule no_delay { Resources.*.Properties.DelaySeconds !exists }\n' },
    'app.yaml --policy team.ruleset',
    ['error policy'],
  ],
  'a patch with a misspelt property': [
    { 'app.yaml': QUEUE, 'p.yaml': '- {op: add, path: /Resources/Queue/Properties/Tag, value: []}\n' },
    'app.yaml --patch p.yaml',
    ['error unknown-property'],
  ],
};

describe('the page and the command', () => {
  test.for(Object.entries(CASES))('find the same in %s', async ([, [files, args, expected]]) => {
    inFolder(files);
    const { status, stdout } = await call(`check ${args} --json`);
    const { ask, requests } = await page(files, args === '.');
    const [problems, gaps] = [[], []];
    for (const request of requests) {
      const scope = args === '.' ? { stack: request.selection.stack, environment: request.selection.environment } : {};
      const report = await ask('checking', 'check', request, { isListed: true });
      expect((await ask('live', 'render', request)).readout.problems).toEqual(
        report.problems
          .filter((one) => !one.isFromChecks)
          .map((one) => ({ ...one, stack: undefined, environment: undefined })),
      );
      for (const { severity, code, message, file, range } of report.problems)
        problems.push({ severity, code, message, file, line: range.line, column: range.column, ...scope });
      for (const { id, reason, code } of report.notChecked) gaps.push({ id, reason, code, ...scope });
    }
    const printed = JSON.parse(stdout);
    expect([new Set(problems), gaps]).toEqual([new Set(printed.problems), printed.notChecked]);
    const found = [...problems.map(({ severity, code }) => `${severity} ${code}`), ...gaps.map(({ code }) => code)];
    expect(found.sort()).toEqual(expected);
    expect(status).toBe(expected.some((one) => one.startsWith('error')) ? 1 : 0);
  });

  test('give the same templates and parameter file', async () => {
    const files = { 'app.yaml': QUEUE, 'p.yaml': RENAME };
    inFolder(files);
    const { ask, requests } = await page(files, false);
    const [request] = requests;
    const printed = async (line) => (await call(`${line} app.yaml --patch p.yaml`)).stdout;
    expect(await printed('render')).toBe((await ask('live', 'exportResult', request, 'patched')).text);
    expect(await printed('render --resolve')).toBe((await ask('live', 'exportResult', request, 'resolved')).text);
    expect(await printed('params --to sam')).toBe((await ask('exporting', 'parameterFile', request, 'sam')).text);
  });

  const ACCEPT = 'accept:\n  - {code: nested-stack, resource: Child, reason: It is ours.}\n';
  const project = (queue) => ({
    'app.yaml': queue,
    'outer.yaml': PARENT,
    'cfn-tailor.yaml': `${stack('environments: [{name: prod}]')}  - {template: outer.yaml, environments: [{name: prod}]}\n${ACCEPT}`,
  });
  const inside = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
  const unpaired = (queue) => ({ 'app.yaml': queue, 'other.yaml': PARENT, 'prod.env': 'Delay=1\nZq7xKv9==\n' });
  const RENAMED = QUEUE.replace('Default: jobs', 'Default: other');

  /** The new version, the old one, the command's arguments for the new, and what each answer must hold. */
  const UPDATES: Record<string, [Files, Files, string, RegExp]> = {
    'a lone template': [{ 'app.yaml': RENAMED }, { 'app.yaml': QUEUE }, 'app.yaml', /1 replaced/],
    'a project that accepts something': [project(RENAMED), project(QUEUE), '.', /1 accepted.*1 replaced/],
    'a file of values that is left over': [unpaired(RENAMED), unpaired(QUEUE), '.', /Not checked: .*1 parameter file/],
  };

  test.for(Object.entries(UPDATES))('decide and print the same for %s', async ([, [files, old, path, decision]]) => {
    const isFolder = path === '.';
    const { ask, requests } = await page(files, isFolder);
    const [{ project: before }] = (await page(old, isFolder)).requests;
    const { id } = before.stacks[0];
    const baseline = isFolder
      ? { kind: 'project', project: before, hasValues: true }
      : { kind: 'stack', stack: id, recipe: recipeOf(before), hasValues: false };
    const scope = { ...requests[0], selection: {}, baseline };
    inFolder(Object.fromEntries([...inside('new', files), ...inside('old', old)]));
    process.chdir('new');
    const answers = {
      [`check ${path}`]: await ask('checking', 'check', scope),
      [`review ${path}`]: await ask('reviewing', 'review', scope),
      [`impact ../old/${path} ${path}`]: await ask('forecasting', 'forecast', scope),
    };
    for (const [line, answer] of Object.entries(answers)) {
      expect((await call(`${line} --report markdown`)).stdout).toBe(await ask('printing', 'markdown', answer));
      const { stdout, status } = await call(`${line} --json`);
      expect(JSON.parse(stdout)).toEqual(JSON.parse(JSON.stringify(await ask('printing', 'json', answer))));
      expect(status).toBe(answer.fails ? 1 : 0);
    }
    expect(Object.values(answers)[2].decision).toMatch(decision);
    const { json } = await ask('planning', 'plan', scope);
    expect(JSON.parse((await call(`plan ../old/${path} ${path} --json`)).stdout)).toEqual(json);
  });
});

test('a file of values that is left over still counts after a reload, and none of its text is stored', async () => {
  const { ask, requests } = await page({ 'app.yaml': QUEUE, 'prod.env': 'Delay=61723\nZq7xKv9==\n' }, true);
  const stored = JSON.stringify(toSaved(newWorkspace(requests[0].project), 'storage'));
  expect(stored).not.toMatch(/61723|Zq7xKv9/);
  const { project } = fromSaved(JSON.parse(stored));
  const { notChecked } = await ask('checking', 'check', { ...requests[0], project }, { isQuick: true });
  expect(notChecked).toMatchObject([{ code: 'value-file', id: 'prod.env' }]);
});

test('render --resolve refuses a nested template past the quota, as check does', async () => {
  inFolder(LARGE);
  const { status, stderr } = await call('render app.yaml --resolve --out out');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^child.yaml:1:1: error: The template is 1,100,/)]);
});

test("a bundle's own folder is the bundle in both, and another template in it is named", async () => {
  const files = {
    'infrastructure/manifest.yaml': 'infrastructure:\n  templates:\n    - {file: main.yaml, rendering_engine: jinja}\n',
    'infrastructure/main.yaml': QUEUE,
    'rendered.yaml': OPEN,
  };
  inFolder(files);
  const { ask, requests } = await page(files, true);
  expect(requests).toHaveLength(1);
  expect(await call('render .')).toMatchObject({
    stdout: (await ask('live', 'exportResult', requests[0], 'patched')).text,
    stderr: expect.stringContaining('rendered.yaml:1:1: warning: This template was left out'),
  });
});
