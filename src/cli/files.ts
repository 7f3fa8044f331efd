import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { decodeFile, UnreadableFileError } from '../engine/document/decode.ts';
import { LIMITS } from '../engine/document/limits.ts';
import type { SourceFile } from '../engine/document/tree.ts';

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
