import type { SourceFile } from '../document/tree.ts';
import type { Environment, SourceInput } from '../sources/model.ts';

/** Everything that one render depends on. */
export interface Recipe extends SourceInput {
  /** Applied in order. */
  readonly patches: readonly SourceFile[];
  /** Lists the applied operations under the template's `Metadata`. */
  readonly record: boolean;
}

export const DEFAULT_ENVIRONMENT: Environment = {
  name: 'default',
  region: 'us-east-1',
  account: '',
  stackName: '',
  values: {},
  assumed: {},
  inputs: {},
};

export const newRecipe = (template: SourceFile, rest: Partial<Recipe> = {}): Recipe => ({
  template,
  extras: [],
  patches: [],
  record: false,
  environment: DEFAULT_ENVIRONMENT,
  ...rest,
});
