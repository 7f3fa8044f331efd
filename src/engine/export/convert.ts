// A Proton bundle as the files that take its place.
import { picked } from '../base/records.ts';
import { locate } from '../findings/locate.ts';
import type { Finding } from '../findings/problem.ts';
import type { SourceFile } from '../document/tree/tree.ts';
import { safeFileName } from '../project/file-names.ts';
import { exportView } from '../pipeline/output.ts';
import { writeParameterFile } from '../parameters/files/write.ts';
import { newRecipe, type Recipe } from '../project/recipe.ts';
import { Renderer } from '../pipeline/render.ts';
import type { Environment } from '../model/environment.ts';
import { convertBundle } from '../sources/proton/convert.ts';
import { publicInputsOf } from '../sources/secret-inputs.ts';
import { withheldFindings } from './deployment.ts';
import { withInputsFixed, type InstanceInputs } from './fix-inputs.ts';
import { withPlaces } from './with-places.ts';

export interface Converted {
  /** The template, with the patches applied, then a parameter file per instance, then the report. None after an error. */
  readonly files: readonly SourceFile[];
  /** The instances that the template fits. */
  readonly environments: readonly Environment[];
  /** The names of the others. */
  readonly misfits: readonly string[];
  readonly findings: readonly Finding[];
}

async function publicInputs(
  recipe: Recipe,
  instances: readonly { environment: Environment }[],
): Promise<InstanceInputs> {
  const inputs = instances.map(async ({ environment }) => {
    const { source, template } = await new Renderer().patch({ ...recipe, patches: [], environment });
    return [environment.name, publicInputsOf({ source, root: template?.root }) ?? {}] as const;
  });
  return Promise.all(inputs);
}

export async function convertProject(recipe: Recipe): Promise<Converted> {
  const { text, instances, findings: ofTemplate } = await convertBundle(recipe);
  const inputs = recipe.patches.length > 0 ? await publicInputs(recipe, instances) : [];
  const fixed = recipe.patches.map((patch) => withInputsFixed(patch, inputs));
  const findings = [...ofTemplate, ...fixed.flatMap((one) => one.findings)];
  const misfits = [
    ...new Set([
      ...instances.flatMap(({ environment, fits }) => (fits ? [] : environment.name)),
      ...fixed.flatMap((one) => one.misfits),
    ]),
  ];
  const all = instances.map(({ environment, values }) => ({
    ...environment,
    inputs: {},
    values: { ...environment.values, ...values },
  }));
  const environments = all.filter(({ name }) => !misfits.includes(name));
  if (text === undefined) return { files: [], environments, misfits, findings };
  const renderer = new Renderer();
  const plain = newRecipe(
    { name: 'template.yaml', text },
    { patches: fixed.map(({ patch }) => patch), ...(environments[0] && { environment: environments[0] }) },
  );
  const rendering = await renderer.render(plain);
  const output = exportView(renderer, rendering, 'patched');
  if (output.text === undefined)
    return {
      files: [],
      environments,
      misfits,
      findings: [...findings, ...withPlaces(rendering.findings, rendering), ...output.findings],
    };
  const isPublic = (id: string): boolean =>
    rendering.form?.fields.some((field) => field.id === id && !field.noEcho) ?? false;
  const secrets = (rendering.form?.fields ?? []).filter(({ noEcho }) => noEcho);
  const given = (values: Environment['values']) => secrets.filter(({ id }) => Object.hasOwn(values, id));
  findings.push(
    ...withheldFindings([...new Set(environments.flatMap(({ values }) => given(values).map(({ id }) => id)))]),
  );
  const parameterFiles = all.map(({ name, values, previous = [] }) => ({
    name: `parameters/${safeFileName(name)}.json`,
    text: writeParameterFile('aws-cli', {
      templateFile: '',
      values: picked(values, isPublic),
      // Left out, a secret would take its default.
      previous: [
        ...previous,
        ...given(values).flatMap(({ id, default: initial }) => ((initial ?? values[id]) === values[id] ? [] : id)),
      ],
    }),
  }));
  const lines = findings
    .map((finding) => locate(finding, ''))
    .map(({ range, message }) => `Line ${range.line}: ${message}\n`);
  const report = { name: 'report.txt', text: lines.join('') || 'Nothing was fixed: every value is a Parameter.\n' };
  return {
    files: [{ name: plain.template.name, text: output.text }, ...parameterFiles, report],
    environments,
    misfits,
    findings,
  };
}
