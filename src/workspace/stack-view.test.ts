import { expect, test } from 'vitest';
import { DEFAULT_ENVIRONMENT } from '../engine/project/recipe.ts';
import { newStack } from '../engine/project/select.ts';
import { newWorkspace } from './model.ts';
import { viewOf, withStackChange } from './stack-view.ts';

const file = (name, text = name) => ({ name, text });
const environment = (name, values) => ({ ...DEFAULT_ENVIRONMENT, name, values });
const environments = [environment('dev', { Vpc: 'dev' }), environment('prod', { Vpc: 'prod' })];
const project = {
  files: ['app.yaml', 'net.yaml', 'house.yaml'].map((name) => file(name)),
  stacks: ['app.yaml', 'net.yaml'].map((name) =>
    newStack(name, { patches: ['house.yaml'], locked: ['V*'], environments }),
  ),
};
const workspace = newWorkspace(project);

test('a stack is written to in a file of its own, which joins the project with its first change', () => {
  const [house, own] = viewOf(workspace).patches;
  expect(own).toEqual(file('app.patches.yaml', ''));
  expect(withStackChange(workspace, { template: file('app.yaml', 'new') }).project.files).toHaveLength(3);
  const changed = withStackChange(workspace, { patches: [house, file(own.name, 'mine')] }).project;
  expect(changed.stacks[0].patches).toEqual(['house.yaml', 'app.patches.yaml']);
  expect(changed.stacks[1]).toBe(project.stacks[1]);
});

test('a file that another stack needs stays in the project', () => {
  const changed = withStackChange(workspace, { patches: [], extras: [] }).project;
  expect([changed.stacks[0].patches, changed.files]).toEqual([[], project.files]);
});

test("the team's patch can be neither edited, moved nor removed", () => {
  const entry = { ...workspace, origin: { entry: 'e', published: project, conflicts: [] } };
  for (const patches of [[file('own')], [file('own'), file('house.yaml', 'edited')]])
    expect(viewOf(withStackChange(entry, { patches })).patches).toEqual([file('house.yaml'), file('own')]);
});

test('a locked value stays, through a change, a rename and a new environment', () => {
  const wanted = [
    environment('dev', { Vpc: 'mine', Name: 'mine' }),
    { ...environments[1], name: 'live' },
    environment('new', {}),
  ];
  expect(viewOf(withStackChange(workspace, { environments: wanted })).environments.map(({ values }) => values)).toEqual(
    [{ Vpc: 'dev', Name: 'mine' }, { Vpc: 'prod' }, { Vpc: 'dev' }],
  );
});

test("a locked input of a source stays, and an entry's environment cannot take another's name to take its locked values", () => {
  const side = (name, size) => ({ ...environment(name, {}), inputs: { service: { size, note: name } } });
  const published = {
    ...project,
    stacks: [newStack('app.yaml', { locked: ['*.size'], environments: [side('dev', 1), side('prod', 9)] })],
  };
  const entry = newWorkspace(published, { origin: { entry: 'e', published, conflicts: [] } });
  const without = withStackChange(entry, { environments: [side('dev', 5)] });
  const renamed = withStackChange(without, { environments: [{ ...viewOf(without).environments[0], name: 'prod' }] });
  expect([without, renamed].map((one) => viewOf(one).environments[0].inputs.service)).toEqual([
    { size: 1, note: 'dev' },
    { size: 9, note: 'dev' },
  ]);
});
