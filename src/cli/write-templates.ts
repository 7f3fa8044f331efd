// `render --out`.
import { posix } from 'node:path';
import type { SourceFile, Templates } from '../engine/index.ts';
import { displayName } from './files.ts';
import { writeOutput } from './output-folder.ts';
import { oneLine, print } from './terminal.ts';

const levelsUp = ({ name }: SourceFile): number => name.split('/').filter((step) => step === '..').length;

export function writeTemplates(out: string, { root, files }: Templates): void {
  // A child at ../shared/vpc.yaml has to stay there, and inside `out`, so the root goes as many folders down.
  const depth = Math.max(...files.map(levelsUp));
  const steps = posix.resolve(posix.dirname(root)).split('/');
  const folder = depth > 0 ? steps.slice(-depth).join('/') : '';
  const pathOf = (name: string): string => posix.join(folder, name === displayName('-') ? 'template.yaml' : name);
  const texts = new Map(files.map(({ name, text }) => [pathOf(name), text]));
  const sources = new Map(files.map(({ name }) => [pathOf(name), posix.join(posix.dirname(root), name)]));
  writeOutput(out, 'render', texts, { root, sources });
  print(Array.from(texts.keys(), (name) => `${oneLine(posix.join(out, name))}\n`).join(''));
}
