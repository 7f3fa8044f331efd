// The values of a rendered recipe, as deploy tools take them.
import { warning, type Finding } from '../document/problem.ts';
import type { ExportFormat } from '../parameters/files/model.ts';
import {
  carriesTags,
  chooseValues,
  writeParameterFile,
  type Chosen,
  type Deployment,
} from '../parameters/files/write.ts';
import type { Rendering } from '../pipeline/render.ts';
import { secretInputsOf } from '../sources/secret-inputs.ts';
import { baseName } from '../sources/kind.ts';

export function deploymentOf({ form, inputs, recipe }: Rendering, withSecrets: boolean): Deployment & Chosen {
  const fields = form?.fields ?? [];
  const { name, region, stackName, tags, stackPolicy } = recipe.environment;
  const numbers = fields.filter(({ type }) => type === 'Number').map(({ id }) => id);
  return {
    name,
    region,
    stackName,
    tags,
    stackPolicy,
    numbers,
    templateFile: baseName(recipe.template.name),
    ...chooseValues(fields, inputs.values, withSecrets),
  };
}

export async function exportValues(
  rendering: Rendering,
  format: ExportFormat,
  withSecrets: boolean,
  templateFile?: string,
): Promise<{ text: string; findings: Finding[] }> {
  const { recipe, source } = rendering;
  if (format === 'proton' && source.form && source.form.kind !== 'ytt') {
    const [{ readBundle }, { writeSpec }] = await Promise.all([
      import('../sources/proton/bundle.ts'),
      import('../sources/proton/spec.ts'),
    ]);
    const hidden = withSecrets ? [] : secretInputsOf(rendering);
    const bundle = readBundle(recipe);
    const all = bundle.role === 'environment' ? [recipe.environment] : (recipe.environments ?? [recipe.environment]);
    return { text: writeSpec(bundle, all, hidden), findings: withheldFindings(hidden) };
  }
  const deployment = deploymentOf(rendering, withSecrets);
  const losesTags = Object.keys(deployment.tags ?? {}).length > 0 && !carriesTags(format);
  return {
    text: writeParameterFile(format, { ...deployment, templateFile: templateFile ?? deployment.templateFile }),
    findings: [
      ...withheldFindings(deployment.withheld),
      ...(losesTags ? [warning('tags-left-out', "This format has no place for the stack's tags.")] : []),
    ],
  };
}

const withheldFindings = (names: readonly string[]): Finding[] =>
  names.length > 0 ? [warning('secret-left-out', `Left out, being NoEcho: ${names.join(', ')}.`)] : [];
