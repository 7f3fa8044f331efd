// The values of a rendered stack as the parameter file of a deploy tool.
import { error, warning, type Finding } from '../findings/problem.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../parameters/files/model.ts';
import { samOverrides, samTags } from '../parameters/files/sam-pairs.ts';
import { writeParameterFile, type Deployment } from '../parameters/files/write.ts';
import type { Rendering } from '../pipeline/render.ts';
import { schemaAt, valueAt } from '../sources/inputs.ts';
import { lostInputsOf, secretInputsOf } from '../sources/secret-inputs.ts';
import { deploymentOf, exported, naming, resetRefusal, step, withheldFindings, type Exported } from './deployment.ts';

export const samRefusals = (names: readonly string[]): Finding[] =>
  naming(names, (list) =>
    error('cannot-export', `SAM would change the backslashes or quotes in ${list}. Use the AWS CLI for this stack.`),
  );

export const regionFindings = ({ recipe, inputs }: Rendering): Finding[] =>
  step(!recipe.environment.region, `No region is set, so this says ${inputs.region}.`);

function samFindings({ values, tags = {} }: Deployment): Finding[] {
  const { setting, unwritable } = samOverrides(values);
  const note =
    'The backslashes in a value need the table form of parameter_overrides, which only recent versions of SAM read.';
  return [...samRefusals([...unwritable, ...samTags(tags).unwritable]), ...step(typeof setting !== 'string', note)];
}

/** A bundle's spec holds the source's inputs, of every instance. */
async function exportSpec(rendering: Rendering, withSecrets: boolean): Promise<Exported> {
  const [{ readBundle }, { writeSpec }] = await Promise.all([
    import('../sources/proton/bundle.ts'),
    import('../sources/proton/spec.ts'),
  ]);
  const { recipe } = rendering;
  const hidden = withSecrets ? [] : secretInputsOf(rendering);
  const bundle = readBundle(recipe);
  const all = bundle.role === 'environment' ? [recipe.environment] : (recipe.environments ?? [recipe.environment]);
  const reset = hidden.filter((name) => {
    const path = name.split('.');
    const initial = schemaAt(rendering.source.form?.schema, path)?.default;
    return initial !== undefined && all.some(({ inputs }) => (valueAt(inputs, path) ?? initial) !== initial);
  });
  const lost = naming([...new Set(all.flatMap((one) => lostInputsOf(rendering, one)))], (list) =>
    error('cannot-export', `A spec cannot keep a deployed secret. Enter ${list} again.`),
  );
  return exported([...resetRefusal(reset), ...lost, ...withheldFindings(hidden)], () => writeSpec(bundle, all, hidden));
}

export const isSpecExport = ({ source }: Rendering, format: ExportFormat): boolean =>
  format === 'proton' && source.form !== undefined && source.form.kind !== 'ytt';

/** A spec holds inputs only, so the outputs and names that rendering lacks do not hold it back. */
function isLackedBySpec({ source }: Rendering, { code, fields: [name = ''] = [] }: Finding): boolean {
  const path = name.split('.');
  const [outer, schema] = [path.slice(0, -1), path].map((steps) => schemaAt(source.form?.schema, steps));
  return (
    code !== 'missing-value' || Boolean(schema && !schema['x-found'] && outer?.required?.includes(path.at(-1) ?? ''))
  );
}

const ABOUT_PARAMETERS: ReadonlySet<Finding['code']> = new Set([
  'invalid-default',
  'invalid-parameter',
  'invalid-value',
  'missing-value',
  'pattern-unchecked',
  'rule',
  'unknown-parameter',
  'unquoted-boolean',
]);

/** The findings that bear on a parameter file: not those about what the templates do with sound values. */
export function findingsAboutValues(rendering: Rendering, format: ExportFormat): Finding[] {
  const { findings, source, stacks } = rendering;
  const [ofSource, ofTemplates] = [new Set(source.findings), new Set(stacks.flatMap((stack) => stack.findings))];
  const bears = (finding: Finding): boolean =>
    ofTemplates.has(finding)
      ? ABOUT_PARAMETERS.has(finding.code)
      : !isSpecExport(rendering, format) || !ofSource.has(finding) || isLackedBySpec(rendering, finding);
  return findings.filter(bears);
}

/** Git sync deploys a file of the repository as it is, so what patches or Jinja make must be such a file. */
function gitSyncTemplate({ recipe, source, outcomes }: Rendering, path: string): { path: string; findings: Finding[] } {
  if (!source.form && !recipe.expand && !outcomes.some(({ state }) => state === 'applied'))
    return { path, findings: [] };
  const rendered = path
    .replace(/(?:\.(?:jinja2?|j2))?$/, '')
    .replace(/(\.\w+)?$/, (end) => `.rendered${end || '.yaml'}`);
  const message = `Git sync applies no patches and renders nothing, so this names ${rendered}. Make that file with "cfn-tailor render" and the same options, or download the Patched template, and commit it.`;
  return { path: rendered, findings: [warning('deploy-step', message)] };
}

/** `templateFile` is the template's path from the root of its repository. */
export async function exportValues(
  rendering: Rendering,
  format: ExportFormat,
  withSecrets: boolean,
  templateFile = rendering.recipe.template.name,
): Promise<Exported> {
  if (isSpecExport(rendering, format)) return exportSpec(rendering, withSecrets);
  const { deployment, findings } = deploymentOf(rendering, EXPORT_FORMATS[format].carries, withSecrets);
  const synced = format === 'git-sync' ? gitSyncTemplate(rendering, templateFile) : undefined;
  return exported(
    [
      ...findings,
      ...(synced?.findings ?? []),
      ...(format === 'sam' ? [...regionFindings(rendering), ...samFindings(deployment)] : []),
    ],
    () => writeParameterFile(format, { ...deployment, templateFile: synced?.path ?? templateFile }),
  );
}
