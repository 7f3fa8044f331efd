// For tests: the forecast between two versions of one stack.
import type { Recipe } from '../project/recipe.ts';
import { projectOf } from '../project/select.ts';
import { recipeFrom } from '../testing/rendering.ts';
import { Forecaster } from './forecast.ts';
import type { Forecast } from './model.ts';

export async function forecastOf(before: Recipe | string, after: Recipe | string, hasValues = true): Promise<Forecast> {
  const [recipe, next] = [
    typeof before === 'string' ? recipeFrom(before) : before,
    typeof after === 'string' ? recipeFrom(after) : after,
  ];
  const { stacks } = await new Forecaster().forecastProject(projectOf(next, 'stack'), {
    kind: 'stack',
    stack: 'stack',
    recipe,
    hasValues,
  });
  if (!stacks[0]) throw new Error('There is no forecast.');
  return stacks[0].forecast;
}

export const verdictsOf = ({ resources }: Forecast): Record<string, string> =>
  Object.fromEntries(resources.map(({ id, verdict }) => [id, verdict]));
