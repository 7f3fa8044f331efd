import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_ENVIRONMENT } from '../engine/project/recipe.ts';
import { Chooser, runs, tapes } from '../engine/testing/generate.ts';
import { mutated } from '../engine/testing/mutate.ts';
import { toSaved } from './format.ts';
import { entryHash, routeOf, unpackWorkspace, workspaceHash } from './link.ts';
import { newWorkspace } from './model.ts';

const workspace = newWorkspace(
  { name: 'é.yaml', text: 'Resources: {}\n' },
  {
    environments: [{ ...DEFAULT_ENVIRONMENT, values: { Open: 'a', Hidden: 'b', Unread: 'c' } }],
    secrecy: { Open: 'public', Hidden: 'secret' },
  },
);

test('only a value that is known to be public leaves memory', () => {
  expect(toSaved(workspace).workspace.environments[0].values).toEqual({ Open: 'a' });
});

test('a damaged link opens as it was made, or not at all', { timeout: 3_600_000 }, async () => {
  const { packed } = routeOf(await workspaceHash(workspace));
  const property = fc.asyncProperty(tapes, async (tape) => {
    const outcome = await unpackWorkspace(mutated(packed, new Chooser(tape))).catch(({ message }) => message);
    expect(outcome).toEqual(
      typeof outcome === 'string'
        ? expect.stringContaining('cut off')
        : { ...toSaved(workspace).workspace, id: outcome.id },
    );
  });
  await fc.assert(property, runs(200));
});

test('any value survives a link to an entry', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (value) => {
    expect(routeOf(entryHash('a/b', { Name: value }))).toEqual({ kind: 'entry', id: 'a/b', values: { Name: value } });
  });
  fc.assert(property, runs(200));
});
