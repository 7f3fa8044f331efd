import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openProject } from '../engine/pipeline/open.ts';
import { exportView } from '../engine/pipeline/output.ts';
import { Renderer } from '../engine/pipeline/render.ts';
import { DEFAULT_ENVIRONMENT } from '../engine/project/recipe.ts';
import { newStack, recipeOf } from '../engine/project/select.ts';
import { caughtUp, presumedOrigin } from './entry.ts';
import { toSaved } from './format.ts';
import { fromSaved } from './restore.ts';
import { routeOf, unpackWorkspace } from './link.ts';
import { mergeProjects } from './merge.ts';
import { newWorkspace } from './model.ts';
import { baselineOf } from './upgrade.ts';
import { workspaceAround } from './zip.ts';

const released = (name) => readFileSync(new URL(`../../e2e/fixtures/released/${name}`, import.meta.url));
const RECORDS = JSON.parse(String(released('records.json')));

const filesOfZip = (zip) => Object.entries(unzipSync(zip)).map(([name, bytes]) => ({ name, text: strFromU8(bytes) }));

async function fromZip(files) {
  const { project, file, findings } = await openProject(files);
  expect(findings).toEqual([]);
  return workspaceAround(project, files, file).workspace;
}

const WAYS_IN = {
  record: (entry) => fromSaved(RECORDS.find(({ workspace }) => workspace.origin.entry === entry)),
  link: async (entry) =>
    (await unpackWorkspace(routeOf(String(released(`${entry}.link.txt`)).trim()).packed)).workspace,
  zip: (entry) => fromZip(filesOfZip(released(`${entry}.zip`))),
};

test.each(Object.keys(WAYS_IN).flatMap((way) => ['shop', 'queues'].map((entry) => [way, entry])))(
  'the %s of %s that the first release made resolves as it did, and survives the present format',
  async (way, entry) => {
    const workspace = await WAYS_IN[way](entry);
    const renderer = new Renderer();
    const rendering = await renderer.render(recipeOf(workspace.project, workspace.selection));
    expect(exportView(renderer, rendering, 'resolved').text).toBe(String(released(`${entry}.resolved.txt`)));
    const saved = JSON.parse(JSON.stringify(toSaved(workspace, 'storage')));
    expect(saved.version).toBe(3);
    expect(fromSaved(saved, workspace.id)).toEqual(workspace);
  },
);

test.each(['shop', 'queues'])(
  'a released zip of %s has the environments and the baseline of its record',
  async (entry) => {
    const [zipped, stored] = [await WAYS_IN.zip(entry), WAYS_IN.record(entry)];
    expect(zipped.project.stacks[0].environments).toMatchObject(stored.project.stacks[0].environments);
    expect([zipped.name, zipped.baseline.state?.recipe]).toEqual([stored.name, stored.baseline.state?.recipe]);
  },
);

test('a released record keeps its children, baseline and origin', () => {
  expect(WAYS_IN.record('shop')).toMatchObject({
    project: { files: expect.arrayContaining([expect.objectContaining({ name: 'shop/alerts.yaml' })]) },
    selection: { stack: 'shop', environment: 'prod' },
    baseline: { reason: 'published', state: { kind: 'stack', stack: 'shop' } },
    origin: { entry: 'shop', published: { stacks: [{ id: 'shop', patches: ['shop/house.yaml'] }] } },
  });
});

const environment = {
  ...DEFAULT_ENVIRONMENT,
  values: { Open: 'open', Hidden: 'MARK', Unread: 'MARK' },
  inputs: { service: { name: 'open', token: 'MARK' } },
  invented: 'MARK',
};
const project = {
  files: [{ name: 't', text: '' }],
  stacks: ['read', 'unread'].map((id) => newStack('t', { id, environments: [environment] })),
};
const secrecy = { read: { fields: { Open: 'public', Hidden: 'secret' }, inputs: ['service.token'] } };

test.each(['storage', 'sharing'])('only what is known to be public goes to %s', (to) => {
  const { stacks } = toSaved(newWorkspace(project, { secrecy }), to).workspace.project;
  expect(stacks.map(({ environments }) => environments[0])).toEqual([
    {
      ...DEFAULT_ENVIRONMENT,
      values: { Open: 'open' },
      withheld: ['Hidden', 'service.token'],
      inputs: { service: { name: 'open' } },
    },
    DEFAULT_ENVIRONMENT,
  ]);
});

test.each([
  { kind: 'project', project },
  { kind: 'stack', stack: 'read', recipe: recipeOf(project) },
])('a pinned $kind holds back what either version calls a secret', (state) => {
  const open = { read: { fields: { Open: 'public', Hidden: 'public' }, inputs: [] } };
  for (const [then, now] of [
    [secrecy, open],
    [open, secrecy],
  ]) {
    const baseline = { kind: 'pinned', reason: 'pinned', label: '', state, secrecy: then };
    const text = JSON.stringify(toSaved(newWorkspace(project, { secrecy: now, baseline })).workspace.baseline);
    expect(text).toContain('"Open":"open"');
    expect(text).not.toContain('MARK');
  }
});

test('the id and the renames are stored, but not shared', () => {
  const workspace = { ...WAYS_IN.record('shop'), renames: [{ stack: 'shop', from: 'live', to: 'prod' }] };
  expect(Object.keys(toSaved(workspace, 'storage').workspace)).toEqual(expect.arrayContaining(['id', 'renames']));
  expect(toSaved(workspace).workspace).toEqual({
    ...toSaved(workspace, 'storage').workspace,
    id: undefined,
    renames: undefined,
  });
});

const second = (name) => readFileSync(new URL(`../../e2e/fixtures/format-2/${name}`, import.meta.url));
const [UPGRADING, DEPLOYED] = JSON.parse(String(second('records.json')));

test.each([
  ['record', () => fromSaved(UPGRADING)],
  ['link', async () => (await unpackWorkspace(routeOf(String(second('logs.link.txt')).trim()).packed)).workspace],
  ['zip', () => fromZip(filesOfZip(second('logs.zip')))],
])('a %s of format 2 resolves as it did, and its upgrade goes on', async (_, open) => {
  const workspace = await open();
  const renderer = new Renderer();
  const rendering = await renderer.render(recipeOf(workspace.project, workspace.selection));
  expect(exportView(renderer, rendering, 'resolved').text).toBe(String(second('logs.resolved.txt')));
  expect(workspace.upgrade.label).toBe(UPGRADING.workspace.baseline.label);
  expect(baselineOf(workspace)).toEqual(UPGRADING.workspace.baseline.state);
  expect(fromSaved(JSON.parse(JSON.stringify(toSaved(workspace, 'storage'))), workspace.id)).toEqual(workspace);
});

test.each(['record', 'link'])(
  "a %s of format 2 follows the team's next version, with its copy and its patches",
  async (way) => {
    const { published } = UPGRADING.workspace.origin;
    const next = JSON.parse(
      JSON.stringify({ ...published, files: [...published.files, { name: 'patches.yaml', text: '[]' }] })
        .replace('"14"', '"30"')
        .replace('"patches":["house.yaml"', '$&,"patches.yaml"')
        .replace('service', 'newest'),
    );
    const link = await unpackWorkspace(routeOf(String(second('logs.link.txt')).trim()).packed);
    const old = way === 'link' ? link.workspace : fromSaved(UPGRADING);
    expect(caughtUp(old, old.origin ?? presumedOrigin(old, link.entry, published), published)).toMatchObject({
      isUpgrade: false,
      details: [],
    });
    const { project, selection } = caughtUp(old, old.origin ?? presumedOrigin(old, link.entry, next), next).workspace;
    const { template, patches, environment } = recipeOf(project, selection);
    expect(template.text).toContain('newest');
    expect(patches.map(({ text }) => text)).toEqual([
      expect.stringContaining('Retain'),
      '[]',
      expect.stringContaining('mine'),
    ]);
    expect(environment).toMatchObject({ name: 'prod-2', follows: 'prod', values: { RetentionDays: '30' } });
  },
);

test('a deployed baseline of format 2 is as it was', () => {
  expect(fromSaved(DEPLOYED, DEPLOYED.workspace.id)).toEqual(DEPLOYED.workspace);
});

test('a key that the format does not list is no damage, and outlives a merge', () => {
  const saved = toSaved(fromSaved(UPGRADING), 'storage');
  const base = saved.workspace.project;
  const { project: read } = fromSaved({
    ...saved,
    workspace: { ...saved.workspace, project: { ...base, later: [1] } },
  });
  const theirs = { ...base, files: [...base.files, { name: 'new', text: '' }] };
  expect(mergeProjects({ base, mine: read, theirs }).project).toEqual({ ...theirs, later: [1] });
});

test('facts of the wrong shape are refused where they come in', () => {
  const saved = toSaved(fromSaved(UPGRADING), 'storage');
  const project = { ...saved.workspace.project, facts: [{ source: 'facts', lists: { vpcs: 'none' } }] };
  expect(() => fromSaved({ ...saved, workspace: { ...saved.workspace, project } })).toThrow(/damaged/);
});
