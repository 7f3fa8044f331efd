import { expect, test } from 'vitest';
import { DEFAULT_ENVIRONMENT } from '../engine/project/recipe.ts';
import { carriedOver } from './catalog.ts';
import { newWorkspace } from './model.ts';

const environment = (name, values = {}) => ({ ...DEFAULT_ENVIRONMENT, name, values });
const file = (name, text) => ({ name, text });
const old = {
  template: file('t', 'old'),
  patches: [file('team', 'old')],
  extras: [],
  environments: [environment('dev', { A: '1', B: '1' }), environment('gone')],
};
const mine = newWorkspace(old.template, {
  patches: [...old.patches, file('mine', 'own')],
  environments: [environment('dev', { A: 'mine', B: '1' }), environment('gone')],
  activeEnvironment: 'gone',
  origin: { entry: 'e', published: old },
});

test("what the user changed stays, and the rest follows the team's new version", () => {
  const next = {
    template: file('t', 'new'),
    patches: [file('team', 'new'), file('more', 'new')],
    extras: [],
    environments: [environment('dev', { A: '2', B: '2' })],
  };
  expect(carriedOver(mine, next)).toMatchObject({
    template: next.template,
    patches: [...next.patches, file('mine', 'own')],
    environments: [{ name: 'dev', values: { A: 'mine', B: '2' } }],
    activeEnvironment: 'dev',
  });
  expect(carriedOver(mine, old)).toBeUndefined();
});
