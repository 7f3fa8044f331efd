import type { Rendering } from './render.ts';
import { leavesOf } from './sources/inputs.ts';

/** The source's inputs that are passwords, or that a mapping file puts into a `NoEcho` parameter. */
export function secretInputsOf({ source, form }: Rendering): string[] {
  const mapped = (form?.fields ?? []).flatMap(({ id, noEcho }) => (noEcho ? (source.feeds?.(id) ?? []) : []));
  const passwords = leavesOf(source.form?.schema ?? {}).flatMap(({ path, schema }) =>
    schema.format === 'password' ? path.join('.') : [],
  );
  return [...new Set([...mapped, ...passwords])];
}
