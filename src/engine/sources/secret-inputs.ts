import type { JsonObject } from '../document/tree/plain.ts';
import type { Node } from '../document/tree/tree.ts';
import { parametersOf } from '../parameters/form.ts';
import type { Environment } from '../model/environment.ts';
import { leavesOf, schemaAt, valueAt, withoutPaths } from './inputs.ts';
import type { SourceOutput } from './model.ts';

interface SourcedTemplate {
  readonly source: SourceOutput;
  readonly root?: Node | undefined;
}

/** The source's inputs that are passwords, or that a mapping file puts into a `NoEcho` parameter. */
export function secretInputsOf({ source: { form, feeds }, root }: SourcedTemplate): string[] {
  if (!form) return [];
  const mapped = parametersOf(root).flatMap(({ id, noEcho }) => (noEcho ? (feeds?.(id) ?? []) : []));
  const passwords = leavesOf(form.schema).flatMap(({ path, schema }) =>
    schema.format === 'password' ? path.join('.') : [],
  );
  return [...new Set([...mapped, ...passwords])];
}

/** The secret inputs whose value is not at hand, and for which the schema's default would stand in. */
export function lostInputsOf(
  template: SourcedTemplate,
  { inputs, withheld = [], previous = [] }: Environment,
  secretInputs = secretInputsOf(template),
): string[] {
  return secretInputs.filter(
    (name) =>
      (withheld.includes(name) || previous.includes(name)) &&
      valueAt(inputs, name.split('.')) === undefined &&
      schemaAt(template.source.form?.schema, name.split('.'))?.default !== undefined,
  );
}

/** The inputs that `!Input` may write into a template. */
export const publicInputsOf = (subject: SourcedTemplate): JsonObject | undefined =>
  subject.source.data && withoutPaths(subject.source.data, secretInputsOf(subject));
