// Runs the command in the test's own process, in a folder of its own.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { run } from '../program.ts';
import * as terminal from '../terminal.ts';

export type Files = Readonly<Record<string, string | Uint8Array>>;

export function write(files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, content);
  }
}

export const read = (name: string): string => readFileSync(name, 'utf8');

/** Makes a folder with these files the working directory, until the test ends. */
export function inFolder(files: Files): void {
  const [outer, folder] = [process.cwd(), realpathSync(mkdtempSync(join(tmpdir(), 'cfn-tailor-')))];
  process.chdir(folder);
  write(files);
  onTestFinished(() => {
    process.chdir(outer);
    rmSync(folder, { recursive: true });
  });
}

export async function call(line: string): Promise<{ status: number; stdout: string; stderr: string }> {
  const output = { stdout: '', stderr: '' };
  vi.spyOn(terminal, 'print').mockImplementation((text) => void (output.stdout += text));
  vi.spyOn(terminal, 'printError').mockImplementation((text) => void (output.stderr += text));
  const status = await run(line.split(' '));
  return { status, ...output };
}

export const QUEUE = `Parameters:
  Name: {Type: String, Default: jobs}
  Delay: {Type: Number, Default: 5, MaxValue: 900}
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Ref Name
      DelaySeconds: !Ref Delay
`;
