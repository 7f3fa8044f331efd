import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { onPath } from '../src/engine/testing/on-path.ts';
import { QUEUE } from './app.ts';
import { COMMAND, commandIn } from './command.ts';

const LONG = `${QUEUE}${'# a comment that makes the template longer than a pipe holds\n'.repeat(5000)}`;
const at = (...steps: string[]) => test.info().outputPath(...steps);

function inShell(script: string) {
  commandIn(at(), { 'q.yaml': QUEUE, 'long.yaml': LONG });
  const env = { ...process.env, NODE: process.execPath, COMMAND };
  const lines = `set -o pipefail; tailor() { "$NODE" "$COMMAND" "$@"; }; ${script}`;
  return spawnSync('bash', ['-c', lines], { cwd: at(), env, encoding: 'utf8' });
}

test('output that cannot be written whole exits 1', () => {
  test.skip(!existsSync('/dev/full'), 'needs /dev/full');
  for (const line of ['render q.yaml', 'form q.yaml', 'params q.yaml --to deploy', 'check q.yaml --json', '--help'])
    expect(inShell(`tailor ${line} >/dev/full`), line).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no space left'),
    });
  // With a cap on the size of files, the first write succeeds in part, as on a disk that fills up.
  expect(inShell('ulimit -f 8; tailor render long.yaml >cut.yaml').status).toBe(1);
  expect(inShell('ulimit -f 8; tailor render long.yaml --out out; echo $?; ls -A out').stdout).toBe('1\n');
});

test('a slow reader gets everything, and one that leaves early changes no exit code', () => {
  expect(inShell('tailor render long.yaml | (sleep 0.5; cat)')).toMatchObject({ status: 0, stdout: LONG });
  expect(inShell('tailor render long.yaml | head -n 1')).toMatchObject({ status: 0, stderr: '' });
  expect(inShell('tailor check q.yaml --set Delay=x --json | true').status).toBe(1);
});

test('a terminal gets progress and colour, and no colour with NO_COLOR', () => {
  test.skip(process.platform !== 'linux' || !onPath(['script']), 'needs the script of util-linux');
  // The input comes late, because a short run shows no progress.
  const onTerminal = (colour: string) =>
    inShell(`TERM=xterm NO_COLOR=${colour} script -qec '(sleep 1; cat q.yaml) | "$NODE" "$COMMAND" check -' /dev/null`)
      .stdout;
  expect(onTerminal('')).toMatch(/\[1\/1\] Checking .*\r.\[K.\[1;32mNo problems\./);
  expect(onTerminal('1')).toMatch(/\r.\[KNo problems\./);
});

test('a second site replaces only the first, and no site inside the catalog is published', () => {
  const run = commandIn(at(), { 'in/q.yaml': QUEUE });
  expect(run('site in --out in/first').status).toBe(0);
  writeFileSync(at('in/first/assets/logo.png'), 'mine');
  expect(run('site in --out in/first')).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(at('in/first/assets/logo.png'), 'utf8')).toBe('mine');
  expect(run('site in --out second').stderr).toMatch(/first is skipped/);
  expect(JSON.parse(readFileSync(at('second/catalog/catalog.json'), 'utf8')).entries).toHaveLength(1);
});
