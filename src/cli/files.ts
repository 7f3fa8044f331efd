import { createReadStream } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import {
  decodeFile,
  isJunk,
  LIMIT_MESSAGES,
  LIMITS,
  UnreadableFileError,
  type RawFile,
  type SourceFile,
} from '../engine/index.ts';

export const displayName = (path: string): string => (path === '-' ? '<stdin>' : path);

/** Reads a file, or standard input for `-`. It stops just past `limit`, so that the caller can refuse quickly. */
export async function readBytes(path: string, limit: number = LIMITS.fileBytes): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) break;
    }
  } catch (thrown) {
    const { errno = 0, message } = thrown as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new UnreadableFileError(displayName(path), `The file cannot be read: ${cause}.`);
  }
  return Buffer.concat(chunks);
}

export const readTextFile = async (path: string): Promise<SourceFile> =>
  decodeFile(displayName(path), await readBytes(path));

export const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ?? false;

/** The files under a folder, by relative path. Links are not followed, so nothing outside it is read. */
async function listFiles(folder: string, under = ''): Promise<string[]> {
  const entries = await readdir(join(folder, under), { withFileTypes: true });
  const found = await Promise.all(
    entries.map(async (entry) => {
      const name = under + entry.name;
      if (isJunk(name) || entry.name.startsWith('.')) return [];
      return entry.isDirectory() ? listFiles(folder, `${name}/`) : entry.isFile() ? [name] : [];
    }),
  );
  return found.flat().sort();
}

/** Named by their paths under `folder`, and without those in the folder `skip`. */
export async function readFolder(folder: string, skip?: string): Promise<RawFile[]> {
  const files: RawFile[] = [];
  let size = 0;
  for (const name of await listFiles(folder)) {
    if (skip !== undefined && !relative(skip, join(folder, name)).startsWith('..')) continue;
    const bytes = await readBytes(join(folder, name));
    if ((size += bytes.length) > LIMITS.unpackedBytes)
      throw new UnreadableFileError(folder, LIMIT_MESSAGES.unpackedBytes);
    files.push({ name, bytes });
  }
  return files;
}

export async function writeFileIn(folder: string, name: string, text: string): Promise<void> {
  await mkdir(dirname(join(folder, name)), { recursive: true });
  await writeFile(join(folder, name), text);
}
