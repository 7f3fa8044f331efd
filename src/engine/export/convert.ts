// A Proton bundle as the files that take its place.
import { locate } from '../document/locate.ts';
import type { Finding } from '../document/problem.ts';
import type { SourceFile } from '../document/tree.ts';
import { safeFileName } from '../project/file-names.ts';
import { exportView } from '../pipeline/output.ts';
import { writeParameterFile } from '../parameters/files/write.ts';
import { newRecipe, type Recipe } from '../project/recipe.ts';
import { Renderer } from '../pipeline/render.ts';
import type { Environment } from '../sources/model.ts';
import { convertBundle } from '../sources/proton/convert.ts';

export interface Converted {
  /** The template, with the patches applied, then a parameter file per instance, then the report. None after an error. */
  readonly files: readonly SourceFile[];
  readonly environments: readonly Environment[];
  readonly findings: readonly Finding[];
}

export async function convertProject(recipe: Recipe): Promise<Converted> {
  const { text, instances, findings } = await convertBundle(recipe);
  const environments = instances.map(({ environment, values }) => ({
    ...environment,
    inputs: {},
    values: { ...environment.values, ...values },
  }));
  if (text === undefined) return { files: [], environments, findings };
  const renderer = new Renderer();
  const plain = newRecipe(
    { name: 'template.yaml', text },
    { patches: recipe.patches, ...(environments[0] && { environment: environments[0] }) },
  );
  const rendering = await renderer.render(plain);
  const output = exportView(renderer, rendering, 'patched');
  if (output.text === undefined)
    return { files: [], environments, findings: [...findings, ...rendering.findings, ...output.findings] };
  const isPublic = ([id]: [string, string]): boolean =>
    rendering.form?.fields.some((field) => field.id === id && !field.noEcho) ?? false;
  const parameterFiles = environments.map(({ name, values }) => ({
    name: `parameters/${safeFileName(name)}.json`,
    text: writeParameterFile('aws-cli', {
      templateFile: '',
      values: Object.fromEntries(Object.entries(values).filter(isPublic)),
    }),
  }));
  const lines = findings
    .map((finding) => locate(finding, ''))
    .map(({ range, message }) => `Line ${range.line}: ${message}\n`);
  const report = { name: 'report.txt', text: lines.join('') || 'Nothing was fixed: every value is a Parameter.\n' };
  return {
    files: [{ name: plain.template.name, text: output.text }, ...parameterFiles, report],
    environments,
    findings,
  };
}
