// `render --out`.
import { posix } from 'node:path';
import { warning, type Rendering, type SourceFile } from '../engine/index.ts';
import { displayName } from './files.ts';
import { writeOutput } from './output-folder.ts';
import { report } from './report.ts';
import { oneLine, print } from './terminal.ts';

const MISSING = new Set(['nested-stack', 'include', 'broken', 'limit']);

const levelsUp = ({ name }: SourceFile): number => name.split('/').filter((step) => step === '..').length;

/** `files` are named by their paths from the root template's folder. */
export function writeTemplates(out: string, { recipe, stacks }: Rendering, files: readonly SourceFile[]): void {
  // A child at ../shared/vpc.yaml has to stay there, and inside `out`, so the root goes as many folders down.
  const depth = Math.max(...files.map(levelsUp));
  const steps = posix.resolve(posix.dirname(recipe.template.name)).split('/');
  const folder = depth > 0 ? steps.slice(-depth).join('/') : '';
  const pathOf = (name: string): string => posix.join(folder, name === displayName('-') ? 'template.yaml' : name);
  const texts = new Map(files.map(({ name, text }) => [pathOf(name), text]));
  writeOutput(out, 'render', texts);

  const missing = stacks.flatMap(({ notChecked }) => notChecked).filter(({ code }) => MISSING.has(code));
  report(
    missing.map(({ id, reason, place }) => ({
      ...warning('output', `Nothing is written for ${id}. ${reason}`),
      place,
    })),
    recipe.template.name,
  );
  print(Array.from(texts.keys(), (name) => `${oneLine(posix.join(out, name))}\n`).join(''));
}
