import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const PATH_FOLDERS = (process.env['PATH'] ?? '').split(delimiter);

/** The path of the first of these programs that is installed. */
export const onPath = (names: readonly string[]): string | undefined =>
  names.flatMap((name) => PATH_FOLDERS.map((folder) => join(folder, name))).find((path) => existsSync(path));
