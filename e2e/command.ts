import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../dist/cli/cfn-tailor.js', import.meta.url));

/** Writes files into a folder, and gives a function that runs the built command there. */
export function commandIn(folder: string, files: Record<string, string | Uint8Array> = {}) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (line: string, input = '') =>
    spawnSync(process.execPath, [COMMAND, ...line.split(' ')], { cwd: folder, encoding: 'utf8', input });
}
