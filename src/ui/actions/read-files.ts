// Reading the files that the user chose or dropped.
import { LIMITS } from '../../engine/helpers.ts';
import type { Problem, SourceFile } from '../../engine/index.ts';
import { files } from '../../worker/workers.ts';
import { problemLines } from '../state/notices.ts';

export interface Chosen {
  /** With its folders, if it came from one. */
  readonly name: string;
  readonly file: Blob;
}

export const chosenFrom = (list: Iterable<File>): Chosen[] =>
  Array.from(list, (file) => ({ name: file.webkitRelativePath || file.name, file }));

const MEANT_FOR_US = /\.(?:ya?ml|json|jinja2?|j2|template|toml|guard|ruleset|txt|env|properties|cfn?)$/i;

const isTooLarge = (chosen: readonly Chosen[]): boolean =>
  chosen.length > 1 && chosen.reduce((sum, { file }) => sum + file.size, 0) > LIMITS.unpackedBytes;

export async function readChosen(chosen: readonly Chosen[]): Promise<{ files: SourceFile[]; problems: Problem[] }> {
  const wanted = chosen.filter(({ name }) => !/(?:^|\/)(?:\.git|node_modules)\//.test(name));
  // One byte past a limit is enough for the worker to name it.
  const all = wanted.map(({ name, file }) => ({
    name,
    file: file.slice(0, (name.includes('/') ? LIMITS.fileBytes : LIMITS.unpackedBytes) + 1),
  }));
  // A repository may be large for its code and pictures, which no stack needs.
  const parts = isTooLarge(all) ? all.filter(({ name }) => !name.includes('/') || MEANT_FOR_US.test(name)) : all;
  if (isTooLarge(parts)) throw new Error('Together the files are larger than the limit of 50 MB.');
  // A browser is asked for each read, which takes longer than the reading. So all is read as one.
  const whole = new Uint8Array(await new Blob(parts.map(({ file }) => file)).arrayBuffer());
  let end = 0;
  return files.read(parts.map(({ name, file }) => ({ name, bytes: whole.subarray(end, (end += file.size)) })));
}

export async function readOne(chosen: readonly Chosen[]): Promise<SourceFile> {
  const {
    files: [file],
    problems,
  } = await readChosen(chosen);
  if (!file) throw new Error(problemLines(problems).join(' '));
  return files.unwrap(file);
}

async function filesIn(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile)
    return [
      {
        name: entry.fullPath.slice(1),
        file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  if (entry.name === 'node_modules' || entry.name === '.git') return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

export async function chosenByDrop({ items, files: dropped }: DataTransfer): Promise<Chosen[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  return entries.some(({ isDirectory }) => isDirectory)
    ? (await Promise.all(entries.map(filesIn))).flat()
    : chosenFrom(dropped);
}
