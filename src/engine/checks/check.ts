// RESOLVED ─schemas, AWS's validator→ findings about resources
import type { Finding } from '../document/problem.ts';
import type { Rendering } from '../pipeline/render.ts';
import { dialectOf } from '../document/dialect.ts';
import { blame } from './blame.ts';
import { checkSchemas } from './check-schema.ts';

/** Twice the quota, which is reported by itself. */
const MAX_RESOURCES = 1000;

/** `thorough` adds AWS's validator, which takes seconds. Rejects if the data or the validator cannot be loaded. */
export async function checkResources(
  { resolution, patched, inputs, failed }: Rendering,
  thorough: boolean,
): Promise<Finding[]> {
  if (!resolution || !patched || failed || resolution.findings.some(({ code }) => code === 'limit')) return [];
  if (resolution.resources.length > MAX_RESOURCES) return [];
  const { root } = resolution;
  const hasMacro = dialectOf(root).macro;
  const quick = await checkSchemas(root);
  const slow =
    thorough && !hasMacro ? await (await import('./check-validator.ts')).checkWithValidator(root, quick) : [];
  return blame([...quick, ...slow], { root, changes: patched.changes, values: inputs.values, hasMacro });
}
