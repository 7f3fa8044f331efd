// A team publishes, and a user edits, copies, renames, shares, upgrades and saves, in any order.
// The test keeps its own account of which environment is which, and holds the workspace to it after each step.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planWriteBack } from '../engine/export/write-back/write-back.ts';
import { DEFAULT_ENVIRONMENT } from '../engine/project/recipe.ts';
import { fileIn, newStack } from '../engine/project/select.ts';
import { projectFiles } from '../engine/project/write.ts';
import { runs } from '../engine/testing/generate.ts';
import { filesOf, projectFrom } from '../engine/testing/projects.ts';
import { caughtUp } from './entry.ts';
import { withCopiedEnvironment, withRenamedEnvironment } from './environments.ts';
import { withoutSecrets } from './folder/links.ts';
import { conflictsOf } from './folder/reconcile.ts';
import { sidesOf, standingOf, takenIn, versionsToSave } from './folder/standing.ts';
import { toSaved } from './format.ts';
import { routeOf } from './link.ts';
import { fromSaved, received } from './restore.ts';
import { environmentOf, newWorkspace } from './model.ts';
import { changesBesideNames } from './named-changes.ts';
import { prefilled, shortHash } from './short-link.ts';
import { viewOf, withStackChange } from './stack-view.ts';
import { baselineOf, withoutUpgrade } from './upgrade.ts';
import { workspaceAround, workspaceFiles } from './zip.ts';

const FIELDS = ['Days', 'Size', 'Name'];
const NAMES = ['dev', 'prod', 'live', 'qa'];
const secrecy = { app: { fields: Object.fromEntries(FIELDS.map((id) => [id, 'public'])), inputs: [] } };

function publishedAs({ template, patches, locked, values }) {
  const parameters = FIELDS.map((id) => `  ${id}: {Type: String, Default: v${template}}\n`).join('');
  const environments = Object.entries(values).map(([name, own]) => ({ ...DEFAULT_ENVIRONMENT, name, values: own }));
  return structuredClone({
    files: filesOf({
      'app.yaml': `Parameters:\n${parameters}Resources:\n  Queue: {Type: AWS::SQS::Queue}\n`,
      ...patches,
    }),
    stacks: [newStack('app.yaml', { patches: Object.keys(patches), locked, environments })],
  });
}

const started = (published) => newWorkspace(published, { secrecy, origin: { entry: 'app', published, conflicts: [] } });
const environmentsOf = ({ stacks }) => stacks[0].environments;
const valuesOf = (project) => Object.fromEntries(environmentsOf(project).map(({ name, values }) => [name, values]));
const patchesOf = (project) => project.stacks[0].patches.map((name) => fileIn(project, name));
const overJson = (saved) => JSON.parse(JSON.stringify(saved));

/** Every value, patch and lock that differs has to be named. */
function expectNamed(before, after, notice) {
  const [was, is, text] = [valuesOf(before), valuesOf(after), notice.join('\n')];
  for (const name of new Set([...Object.keys(was), ...Object.keys(is)])) {
    if (!was[name] || !is[name]) expect(text).toContain(`environment ${name} `);
    else for (const id of FIELDS) if (was[name][id] !== is[name][id]) expect(text).toContain(`${id} in ${name} `);
  }
  for (const { name, text: patch } of [...patchesOf(before), ...patchesOf(after)])
    if ([before, after].some((project) => fileIn(project, name).text !== patch)) expect(text).toContain(name);
  if (String(before.stacks[0].locked) !== String(after.stacks[0].locked)) expect(text).toContain('"locked"');
}

class World {
  count = 0;
  team = {
    template: 0,
    patches: { 'house.yaml': '[] # team\n' },
    locked: ['Days'],
    values: { dev: { Days: '3', Size: 's' }, prod: { Days: '14', Size: 'l' } },
  };
  workspace = started(publishedAs(this.team));
  /** By the user's environment: the team's that it stems from. */
  stems = { dev: 'dev', prod: 'prod' };
  ownPatch;
  /** The template that the upgrade under way began with. */
  oldest;
  folder;

  get names() {
    return Object.keys(valuesOf(this.workspace.project));
  }

  pick = (choice) => this.names[choice % this.names.length];
  fresh = () => `n${this.count++}`;

  enter(choice, field, value = this.fresh()) {
    const [name, id] = [this.pick(choice), FIELDS[field % 3]];
    const environments = environmentsOf(this.workspace.project).map((one) => {
      const { [id]: _, ...rest } = one.values;
      return one.name === name ? { ...one, values: value ? { ...rest, [id]: value } : rest } : one;
    });
    this.workspace = withStackChange(this.workspace, { environments, activeEnvironment: name });
  }

  reset(choice, field) {
    this.enter(choice, field, '');
  }

  patch() {
    const { patches } = viewOf(this.workspace);
    this.ownPatch = `[] # ${this.fresh()}\n`;
    this.workspace = withStackChange(this.workspace, {
      patches: patches.with(-1, { ...patches.at(-1), text: this.ownPatch }),
    });
  }

  copy(choice) {
    const name = this.pick(choice);
    this.workspace = withCopiedEnvironment(this.workspace, 'app', name);
    const [values, copy] = [valuesOf(this.workspace.project), this.names.at(-1)];
    expect(values[copy]).toEqual(values[name]);
    this.stems[copy] = this.stems[name];
  }

  rename(choice, wanted) {
    const [before, from] = [this.workspace, this.pick(choice)];
    const at = this.names.indexOf(from);
    this.workspace = withRenamedEnvironment(before, 'app', from, NAMES[wanted % 4]);
    const to = this.names[at];
    this.stems[to] = this.stems[from];
    const environments = environmentsOf(before.project).map((one) => (one.name === from ? { ...one, name: to } : one));
    const renamed = { ...before.project, stacks: [{ ...before.project.stacks[0], environments }] };
    expectNamed(renamed, this.workspace.project, changesBesideNames(before, this.workspace));
    if (before.upgrade && valuesOf(before.upgrade.project)[from])
      expect(valuesOf(this.workspace.upgrade.project)[to]).toEqual(valuesOf(before.upgrade.project)[from]);
  }

  publish(kind, choice) {
    const { team } = this;
    const name = Object.keys(team.values)[choice % Object.keys(team.values).length];
    [
      () => (team.values[name].Days = this.fresh()),
      () => (team.values[name].Size = this.fresh()),
      () => team.template++,
      () => (team.patches[choice % 2 ? 'patches.yaml' : 'house.yaml'] = `[] # team ${this.fresh()}\n`),
      () => (team.locked = choice % 2 ? ['Days', 'Size'] : ['Days']),
      () => (team.values.qa ??= { Days: '7' }),
    ][kind]();
  }

  open(old = this.workspace) {
    const published = publishedAs(this.team);
    const { workspace, details, isUpgrade } = caughtUp(old, old.origin, published);
    expectNamed(this.workspace.project, workspace.project, details);
    expect(fileIn(workspace.project, 'app.yaml')).toEqual(fileIn(published, 'app.yaml'));
    if (isUpgrade) this.oldest ??= fileIn(old.project, 'app.yaml');
    this.workspace = workspace;
  }

  reload() {
    this.open(fromSaved(overJson(toSaved(this.workspace, 'storage')), this.workspace.id));
  }

  link() {
    this.folder = undefined;
    this.open(received(overJson(toSaved(this.workspace))).workspace);
  }

  async zip() {
    this.folder = undefined;
    const files = workspaceFiles(this.workspace);
    const project = await projectFrom(Object.fromEntries(files.map(({ name, text }) => [name, text])));
    this.open(workspaceAround(project, files).workspace);
  }

  /** To someone new, and to the sender, twice each. */
  shortLink() {
    this.open();
    const link = routeOf(shortHash(this.workspace, this.workspace.origin));
    for (const recipient of [started(publishedAs(this.team)), this.workspace]) {
      const { workspace } = prefilled(recipient, link);
      expect(environmentOf(workspace).values).toEqual(environmentOf(this.workspace).values);
      expect(prefilled(workspace, link).workspace).toEqual(workspace);
    }
  }

  finish() {
    this.workspace = withoutUpgrade(this.workspace);
    this.oldest = undefined;
  }

  async save() {
    const { workspace } = this;
    let writes = projectFiles(withoutSecrets(workspace.project, workspace));
    if (this.folder) {
      const { from, to } = versionsToSave(this.folder, workspace);
      ({ writes } = await planWriteBack(filesOf(this.folder.texts), from, to));
    }
    const texts = { ...this.folder?.texts, ...Object.fromEntries(writes.map(({ name, text }) => [name, text])) };
    this.folder = { texts, base: await projectFrom(texts), renames: workspace.renames?.length };
    expect(standingOf(this.folder, workspace)).toEqual({ unsaved: 0, secret: 0 });
  }

  async changeLockedValueOnDisk() {
    if (!this.folder) return;
    const texts = { ...this.folder.texts };
    texts['cfn-tailor.yaml'] = texts['cfn-tailor.yaml'].replace(/Days: .*/, `Days: ${this.fresh()}`);
    const base = await projectFrom(texts);
    const sides = sidesOf(this.folder, this.workspace, base);
    const { project } = takenIn(
      sides,
      this.workspace,
      conflictsOf(sides).map(() => 'mine'),
    );
    expect(valuesOf(project)).toEqual(valuesOf(this.workspace.project));
    this.workspace = { ...this.workspace, project };
    this.folder = { ...this.folder, texts, base };
  }

  expectInOrder() {
    const { project, origin } = this.workspace;
    const [teams, { locked }] = [valuesOf(origin.published), origin.published.stacks[0]];
    for (const [name, values] of Object.entries(valuesOf(project))) {
      if (teams[name]) this.stems[name] = name;
      for (const id of locked) expect(values[id], `${id} in ${name}`).toBe(teams[this.stems[name]][id]);
    }
    const texts = (version) => patchesOf(version).map(({ text }) => text);
    expect(texts(project)).toEqual([...texts(origin.published), ...(this.ownPatch ? [this.ownPatch] : [])]);
    const { project: baseline } = baselineOf(this.workspace);
    expect(baseline && fileIn(baseline, 'app.yaml')).toEqual(this.oldest);
    if (this.folder && standingOf(this.folder, this.workspace).unsaved === 0)
      expect([valuesOf(this.folder.base), texts(this.folder.base)]).toEqual([valuesOf(project), texts(project)]);
  }
}

const STEPS =
  'enter reset patch copy rename rename publish publish reload link zip shortLink finish save save changeLockedValueOnDisk';
const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS.split(' ')), fc.nat(5), fc.nat(11)), {
  maxLength: 30,
  size: 'max',
});

test('no value, patch or lock changes without a notice that names it', { timeout: 600_000 }, async () => {
  const property = fc.asyncProperty(steps, async (script) => {
    const world = new World();
    for (const [step, first, second] of script) {
      await world[step](first, second);
      world.expectInOrder();
    }
  });
  await fc.assert(property, runs(50));
});

test('a link that names no stack and no environment goes to the first, whatever is in view', () => {
  const one = publishedAs(new World().team);
  const published = { ...one, stacks: [...one.stacks, { ...one.stacks[0], id: 'other' }] };
  const elsewhere = { ...started(published), selection: { stack: 'other', environment: 'prod', child: '' } };
  const { workspace } = prefilled(elsewhere, routeOf('#entry=app&param_Name=a'));
  expect([workspace.selection, environmentOf(workspace).values.Name]).toEqual([
    { stack: 'app', environment: 'dev', child: '' },
    'a',
  ]);
});

test('a link that contradicts the user adds one environment, however often it is opened', () => {
  const world = new World();
  world.enter(0, 2, 'mine');
  const open = (workspace, value) => prefilled(workspace, routeOf(`#entry=app&param_Name=${value}`)).workspace;
  const { project } = ['a', 'a', 'b', 'a'].reduce(open, world.workspace);
  expect(environmentsOf(project).map(({ name, values }) => `${name} ${values.Name}`)).toEqual([
    'dev mine',
    'prod undefined',
    'from-link a',
    'from-link-2 b',
  ]);
});
