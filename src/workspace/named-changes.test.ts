import { expect, test } from 'vitest';
import { newStack } from '../engine/project/select.ts';
import { namedChanges } from './named-changes.ts';

test('a move that comes or goes is named, and one that stays is not', () => {
  const project = { files: [{ name: 'app.yaml', text: '' }], stacks: [newStack('app.yaml', { id: 'app' })] };
  const [kept, old, added] = ['A', 'B', 'C'].map((id) => ({ from: `app/${id}`, to: `data/${id}` }));
  expect(namedChanges({ ...project, moved: [kept, old] }, { ...project, moved: [added, kept] }, {})).toEqual([
    'The move from app/C to data/C is new.',
    'The move from app/B to data/B is gone.',
  ]);
  expect(namedChanges({ ...project, moved: [kept] }, project, {})).toEqual(['The move from app/A to data/A is gone.']);
});
