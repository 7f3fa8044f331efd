// A temporary folder in which programs run as whole processes.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onPath } from '../../src/engine/testing/on-path.ts';
import type { Files } from './repositories.ts';

const COMMAND = resolve('dist/cli/cfn-tailor.js');
const PEAK = "process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)))";

export const LINTER = onPath(['cfn-lint']);

export class Scratch {
  private readonly cwd = mkdtempSync(join(tmpdir(), 'cfn-tailor-bench-'));

  constructor(files: Files = {}, folder = '') {
    this.write(files, folder);
  }

  write(files: Files, folder = ''): void {
    for (const [name, text] of Object.entries(files)) {
      const path = join(this.cwd, folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  }

  /** Gives what the program printed. */
  run(program: string, args: readonly string[], env = process.env): string {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd: this.cwd, env, maxBuffer: 1e8 });
    // Both tools also exit with a code for what they found.
    if (status === null || /Traceback|^\s+at /m.test(stderr.toString())) throw new Error(stderr.toString());
    return stdout.toString();
  }

  /** Node's own settings are left out of the environment. */
  tailor(...args: string[]): string {
    return this.run(process.execPath, [COMMAND, ...args], { PATH: process.env['PATH'] });
  }

  /** The most memory that a call of the command takes, in megabytes. */
  peakOf(...args: string[]): number {
    this.write({ 'peak.cjs': PEAK });
    this.run(process.execPath, ['--require', './peak.cjs', COMMAND, ...args], {});
    return Number(readFileSync(join(this.cwd, 'peak'), 'utf8')) / 1000;
  }

  remove(): void {
    rmSync(this.cwd, { recursive: true });
  }
}
