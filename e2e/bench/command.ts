// The built command as a whole process, beside Node itself and cfn-lint.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { realTemplates } from '../../src/engine/testing/data.ts';
import { onPath } from '../../src/engine/testing/on-path.ts';
import { SMALL } from './cases.ts';
import { figure, interleaved, median, printTable, ratio } from './measure.ts';

const COMMAND = resolve('dist/cli/cfn-tailor.js');
const REGIONS = ['us-east-1', 'eu-west-1', 'ap-southeast-2'];
const PEAK = "process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)))";

/** The first twenty of a usual size that need no other file. */
const twentyStacks = () =>
  realTemplates()
    .filter(({ text }) => text.length > 5000 && text.length < 60_000 && !/Transform|::Stack\b|Rain/.test(text))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .slice(0, 20);

export async function measureCommand(): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), 'cfn-tailor-bench-'));
  const write = (name: string, text: string) => (writeFileSync(join(cwd, name), text), name);
  function run(program: string, args: readonly string[], env = process.env) {
    const { status, stderr } = spawnSync(program, args, { cwd, env, maxBuffer: 1e8 });
    // Both tools also exit with a code for what they found.
    if (status === null || /Traceback|^\s+at /m.test(stderr.toString())) throw new Error(stderr.toString());
  }
  const node =
    (...args: string[]) =>
    () =>
      run(process.execPath, args, {});
  const linter = onPath(['cfn-lint']);
  const lint = (...args: string[]) => linter && (() => run(linter, args));
  const rows = [['Work', 'Ours, ms', 'Peer', 'Peer, ms', 'Peer over ours']];
  async function compare(work: string, rounds: number, ours, peerName: string, peer) {
    const times = await interleaved(rounds, { ours, ...(peer && { peer }) });
    const against = peer ? [figure(median(times.peer)), ratio(times.peer, times.ours)] : ['not on PATH', ''];
    rows.push([work, figure(median(times.ours)), peerName, ...against]);
  }

  const [small, patch] = [write('small.yaml', SMALL.template), write('patch.yaml', SMALL.patch)];
  await compare('render, 5 KB', 21, node(COMMAND, 'render', small, '--patch', patch), 'node -e 0', node('-e', '0'));
  await compare('check, 5 KB', 7, node(COMMAND, 'check', small), 'cfn-lint', lint(small));

  const templates = twentyStacks().map(({ text }, index) => write(`stack${index}.template`, text));
  if (templates.length > 0) {
    const environments = REGIONS.map((region) => ({ name: region, region }));
    const project = write(
      'cfn-tailor.yaml',
      JSON.stringify({ stacks: templates.map((template) => ({ template, environments })) }),
    );
    const ours = node('--require', `./${write('peak.cjs', PEAK)}`, COMMAND, 'check', project);
    await compare('check, 20 stacks in 3 regions', 3, ours, 'cfn-lint', lint('-t', ...templates, '-r', ...REGIONS));
    console.log(`\nPeak memory of that check: ${figure(Number(readFileSync(join(cwd, 'peak'), 'utf8')) / 1000)} MB`);
  }
  printTable('The command, whole process', rows);
  rmSync(cwd, { recursive: true });
}
