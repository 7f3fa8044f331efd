import { expect, test } from 'vitest';
import { projectFrom } from '../../engine/testing/projects.ts';
import { newWorkspace } from '../model.ts';
import { standingOf } from './standing.ts';

const toNew = { from: 'app/Old', to: 'app/New' };
const toOther = { from: 'app/Old', to: 'app/Other' };

test.each([
  ['the same item', [{ ...toNew }], 0],
  ['no item', undefined, 1],
  ['one more item', [toNew, { from: 'app/Older', to: 'app/Newer' }], 1],
  ['another item in its place', [toOther], 2],
])('the unsaved changes to a list of moved resources, with %s', async (_, moved, unsaved) => {
  const project = await projectFrom({ 'app.yaml': 'Resources:\n  New:\n    Type: AWS::SNS::Topic\n' });
  const base = { ...project, moved: [toNew] };
  expect(standingOf({ base }, newWorkspace({ ...project, moved }))).toEqual({ unsaved, secret: 0 });
});
