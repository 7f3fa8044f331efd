// How the user's patches fare on a newer template.
import { locate } from '../../findings/locate.ts';
import { info } from '../../findings/problem.ts';
import type { SourceFile } from '../../document/tree/tree.ts';
import { operationsAfterUpgrade } from '../../patch/diagnose/skipped-operations.ts';
import type { Renderer } from '../../pipeline/render.ts';
import type { Rendering } from '../../pipeline/rendering.ts';
import { DEFAULT_REGION } from '../../project/recipe.ts';
import type { UpgradedOperation } from './model.ts';

const textsOf = (files: readonly SourceFile[]): string[] => files.map(({ text }) => text);
const areEqual = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((text, at) => text === b[at]);

const templatesOf = ({ recipe, files }: Rendering): string[] => textsOf([recipe.template, ...files.values()]);
const patchedOf = ({ stacks, switchedOff }: Rendering) => [...stacks, ...switchedOff].map(({ patched }) => patched);

/** `renderer` puts today's patches on the older template, where the baseline had other ones or none. */
export async function upgradedOperations(
  before: Rendering,
  after: Rendering,
  renderer: Renderer,
): Promise<UpgradedOperation[]> {
  const { patches, expand, template, environment, environments = [] } = after.recipe;
  if (after.outcomes.length === 0 || areEqual(templatesOf(before), templatesOf(after))) return [];
  const isPatchedAlike = areEqual(textsOf(before.recipe.patches), textsOf(patches)) && before.recipe.expand === expand;
  const older = isPatchedAlike
    ? before
    : await renderer.render({ ...before.recipe, patches, expand }, { asCloudFormation: true });
  const elsewhere = environments
    .filter(({ name }) => name !== environment.name)
    .map((other) => ({ ...other, previous: other.previous, region: other.region || DEFAULT_REGION }));
  const operations = operationsAfterUpgrade(patchedOf(older), patchedOf(after), elsewhere);
  return operations.map(({ title, fate, message, span, fix }) => {
    const placed = locate(info('baseline', message, span, { fix }), template.name, after.layout);
    return { title, fate, message, place: { file: placed.file, range: placed.range }, fix: placed.fix };
  });
}
