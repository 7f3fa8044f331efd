import { locate } from '../document/locate.ts';
import { toPlain } from '../document/plain.ts';
import { exportView } from '../output.ts';
import { DEFAULT_ENVIRONMENT, newProject } from '../project.ts';
import { Renderer } from '../render.ts';
import type { Environment } from '../sources/model.ts';
import { tree } from './yaml.ts';

type Given = Partial<Environment> & { patch?: string };

export const projectFrom = (text: string, { patch, ...environment }: Given = {}) =>
  newProject(
    { name: 'template.yaml', text },
    {
      patches: patch ? [{ name: 'patch.yaml', text: patch }] : [],
      environment: { ...DEFAULT_ENVIRONMENT, ...environment },
    },
  );

/** Runs the whole pipeline. `data` is read back from the resolved text. */
export async function resolved(text: string, given: Given = {}) {
  const renderer = new Renderer();
  const rendering = await renderer.render(projectFrom(text, given), { asCloudFormation: true });
  const output = exportView(renderer, rendering, 'resolved');
  const problems = [...rendering.findings, ...output.findings].map((finding) => locate(finding, 'template.yaml'));
  const errors = problems.filter(({ severity }) => severity === 'error');
  return { ...rendering, text: output.text, data: output.text && toPlain(tree(output.text)), problems, errors };
}
