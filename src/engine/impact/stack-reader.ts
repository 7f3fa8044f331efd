import { printView } from '../pipeline/output.ts';
import { Renderer } from '../pipeline/render.ts';
import { renderingAt } from '../pipeline/rendering.ts';
import type { Stack } from '../pipeline/stack.ts';
import type { Recipe } from '../project/recipe.ts';

type Matches = Recipe['children'];

export class StackReader {
  async source(recipe: Recipe): Promise<{ source?: Stack }> {
    return { source: (await new Renderer().render(recipe, { asCloudFormation: true })).stack };
  }

  load(stack: Stack, _recipe: Recipe, _matches: Matches): { stack: Stack } {
    return { stack };
  }

  /** The resolved text of a nested stack, with what its parent passes it. */
  async preview(recipe: Recipe, children: Matches, id: string): Promise<string | undefined> {
    const nested = renderingAt(await new Renderer().render({ ...recipe, children }), id);
    return nested && printView(nested, 'resolved');
  }
}
