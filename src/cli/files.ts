// Reads files. It does so synchronously: a call has nothing to do meanwhile, and starts sooner without Node's streams.
import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync, type Stats } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { isJunk, LIMIT_MESSAGES, LIMITS } from '../engine/helpers.ts';
import {
  decodeFile,
  isPolicyName,
  isToolFolder,
  UnreadableFileError,
  type RawFile,
  type ReadFile,
  type SourceFile,
} from '../engine/index.ts';
import { causeOf } from './system-error.ts';

const CHUNK_BYTES = 65_536;
const pathsRead = new Set<string>();

/** The engine knows only forward slashes. */
export const displayName = (path: string): string => (path === '-' ? '<stdin>' : path.split(sep).join('/'));

/** Whether this call has read the file at a real path, under whichever name. */
export const wasRead = (realPath: string): boolean => pathsRead.has(realPath);

export const forgetReads = (): void => pathsRead.clear();

const unreadable = (path: string, thrown: unknown): UnreadableFileError =>
  new UnreadableFileError(displayName(path), `The file cannot be read: ${causeOf(thrown)}.`);

/** It stops just past `limit`, so that the caller can refuse quickly. */
export function readFileBytes(path: string, limit: number = LIMITS.fileBytes): Uint8Array {
  const chunks: Buffer[] = [];
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    for (let [size, count] = [0, 1]; count > 0 && size <= limit; size += count) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      count = readSync(descriptor, chunk);
      chunks.push(chunk.subarray(0, count));
    }
    if (isFile(path)) pathsRead.add(realpathSync.native(path));
  } catch (thrown) {
    throw unreadable(path, thrown);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return Buffer.concat(chunks);
}

/** Reads a file, or standard input for `-`. */
export async function readBytes(path: string, limit: number = LIMITS.fileBytes): Promise<Uint8Array> {
  if (path !== '-') return readFileBytes(path, limit);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > limit) break;
    }
  } catch (thrown) {
    throw unreadable(path, thrown);
  }
  return Buffer.concat(chunks);
}

export const readTextFile = async (path: string): Promise<SourceFile> =>
  decodeFile(displayName(path), await readBytes(path));

export const isUnder = (folder: string, path: string): boolean =>
  relative(folder, path).split(sep)[0] !== '..' && !isAbsolute(relative(folder, path));

/** Nothing for a path that cannot be reached, for whatever cause. */
export function statusOf(path: string, stat: (path: string) => Stats = statSync): Stats | undefined {
  try {
    return stat(path);
  } catch {
    return undefined;
  }
}

export const isFolder = (path: string): boolean => statusOf(path)?.isDirectory() ?? false;
export const isFile = (path: string): boolean => statusOf(path)?.isFile() ?? false;

/** Reads each file once, however many stacks and environments ask for it. */
export function diskReader(): ReadFile {
  const files = new Map<string, SourceFile | undefined>();
  return async (path) => {
    if (!files.has(path)) files.set(path, isFile(path) ? decodeFile(path, readFileBytes(path)) : undefined);
    return files.get(path);
  };
}

export interface ListOptions {
  readonly skips?: (folder: string) => boolean;
  /** By default, nothing hidden is. */
  readonly isListed?: (path: string) => boolean;
}

const isVisible = (path: string): boolean => !isJunk(path) && !/(?:^|\/)\./.test(path);

const MAY_DEPLOY = /\/$|\.(?:ya?ml|json|toml|template|cfn?|j2|jinja2?)$/i;

/**
 * Whether a repository's file, or its folder with a final slash, is read. Of what is hidden, that is only what may be
 * a template or name one. A tool's folder can be huge, so only enough of it is read to say that it holds templates.
 */
export function isInRepository(path: string): boolean {
  const steps = path.split('/');
  const tool = steps.slice(0, -1).findIndex(isToolFolder);
  if (tool >= 0) return !isJunk(path) && steps.length - tool <= 3 && MAY_DEPLOY.test(path);
  return isVisible(path) || (!isJunk(path) && MAY_DEPLOY.test(path));
}

/** The files and links under a folder, by relative path. No link is entered. */
export function listFiles(folder: string, options: ListOptions = {}, under = ''): string[] {
  const found = readdirSync(join(folder, under), { withFileTypes: true }).flatMap((entry) => {
    const name = under + entry.name;
    if (!(options.isListed ?? isVisible)(entry.isDirectory() ? `${name}/` : name)) return [];
    if (entry.isDirectory()) return options.skips?.(join(folder, name)) ? [] : listFiles(folder, options, `${name}/`);
    return entry.isFile() || entry.isSymbolicLink() ? [name] : [];
  });
  return found.sort();
}

const LEADS_OUT =
  'It is a symbolic link that leads out of the folder, and those are not followed. Put a copy here, or name what it leads to in a cfn-tailor.yaml.';

/** Nothing outside `folder` is given as readable. A link to one of its own folders is left out: that is listed itself. */
function rawFile(folder: string, name: string): RawFile[] {
  const [path, nothing] = [join(folder, name), new Uint8Array()];
  if (!statusOf(path)) return [{ name, bytes: nothing, fault: 'It is a symbolic link that leads nowhere.' }];
  const steps = relative(realpathSync(folder), realpathSync(path)).split(sep);
  if (isFolder(path))
    return steps.some((step) => step.startsWith('.') || isJunk(step))
      ? [{ name: `${name}/`, bytes: nothing, fault: LEADS_OUT }]
      : [];
  try {
    return [
      { name, bytes: isFile(path) ? readFileBytes(path) : nothing, ...(steps[0] === '..' && { fault: LEADS_OUT }) },
    ];
  } catch (thrown) {
    return [{ name, bytes: nothing, fault: (thrown as UnreadableFileError).message }];
  }
}

/** Named by their paths under `folder`. */
export function readFolder(folder: string, options?: ListOptions): RawFile[] {
  let size = 0;
  return listFiles(folder, options).flatMap((name) => {
    const files = rawFile(folder, name);
    if ((size += files[0]?.bytes.length ?? 0) > LIMITS.unpackedBytes)
      throw new UnreadableFileError(folder, LIMIT_MESSAGES.unpackedBytes);
    return files;
  });
}

/** Every file of rules at a path that the call names, through links too. */
export function policyFilesIn(folder: string, entered = new Set<string>()): string[] {
  if (entered.has(realpathSync(folder))) return [];
  entered.add(realpathSync(folder));
  return listFiles(folder)
    .map((name) => join(folder, name))
    .flatMap((path) => (isFolder(path) ? policyFilesIn(path, entered) : isPolicyName(path) ? path : []));
}
