import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_ENVIRONMENT } from '../engine/project/recipe.ts';
import { newStack } from '../engine/project/select.ts';
import { Chooser, runs, tapes } from '../engine/testing/generate.ts';
import { mutated } from '../engine/testing/mutate.ts';
import { toSaved } from './format.ts';
import { entryHash, routeOf, unpackWorkspace, workspaceHash } from './link.ts';
import { newWorkspace } from './model.ts';

const workspace = newWorkspace(
  {
    files: [{ name: 'é.yaml', text: 'Resources: {}\n' }],
    stacks: [newStack('é.yaml', { id: 'a', environments: [{ ...DEFAULT_ENVIRONMENT, values: { Open: 'a' } }] })],
  },
  { secrecy: { a: { fields: { Open: 'public' } } } },
);

test('a damaged link opens as it was made, or not at all', { timeout: 3_600_000 }, async () => {
  const { packed } = routeOf(await workspaceHash(workspace));
  const property = fc.asyncProperty(tapes, async (tape) => {
    const outcome = await unpackWorkspace(mutated(packed, new Chooser(tape))).catch(({ message }) => message);
    expect(outcome).toEqual(
      typeof outcome === 'string'
        ? expect.stringContaining('cut off')
        : { workspace: { ...toSaved(workspace).workspace, id: outcome.workspace.id } },
    );
  });
  await fc.assert(property, runs(200));
});

test('any value survives a link to an entry', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (value) => {
    const settings = { environment: value, stackName: value, inputs: { service: { name: value } } };
    expect(routeOf(entryHash('a/b', { Name: value }, settings))).toEqual({
      kind: 'entry',
      id: 'a/b',
      values: { Name: value },
      ...settings,
    });
  });
  fc.assert(property, runs(200));
});
