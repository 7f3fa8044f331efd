// The built command on whole repositories and on large inputs. Each part prints its rows of the manual's targets.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DATA, dataPath } from '../../src/engine/testing/data.ts';
import { figure, interleaved, median, printTable } from './measure.ts';
import { chainedConditions, flatRepository, linkedStacks, manyStatements, nestedRepository } from './repositories.ts';
import { LINTER, Scratch } from './scratch.ts';

const ROUNDS = 3;

const seconds = (times: readonly number[]) => `${figure(median(times) / 1000)} s`;
const over = (a: readonly number[], b: readonly number[]) => median(a.map((time, round) => time / b[round]));
const row = (work: string, target: string, measured: string, isMet: boolean) => [
  work,
  target,
  measured,
  isMet ? 'Yes' : 'No',
];
const printRows = (...rows: string[][]) => printTable('Targets', [['Work', 'Target', 'Measured', 'Met'], ...rows]);

/** Runs each call in turn, and shows its headline, so that a run that failed early cannot pass for a quick one. */
function timesOf<Name extends string>(scratch: Scratch, calls: Record<Name, string[]>) {
  const said = new Set<string>();
  const work = (args: string[]) => () => {
    const line = `${args.join(' ')}: ${scratch.tailor(...args).split('\n')[0]}`;
    if (!said.has(line)) console.log(line);
    said.add(line);
  };
  const works = Object.entries<string[]>(calls).map(([name, args]) => [name, work(args)]);
  return interleaved<Name>(ROUNDS, Object.fromEntries(works));
}

/** cfn-lint runs once, because it takes most of a minute. It sees each template once, whatever the environments. */
async function againstLinter(name: string, scratch: Scratch, folder: string, templates: readonly string[]) {
  const { ours } = await timesOf(scratch, { ours: ['check', folder] });
  const megabytes = scratch.peakOf('check', folder);
  const start = performance.now();
  if (LINTER) scratch.run(LINTER, ['-t', ...templates.map((path) => join(folder, path))]);
  const peer = [performance.now() - start];
  const times = peer[0] / median(ours);
  const measured = LINTER ? `${figure(times)} times (${seconds(ours)}, ${seconds(peer)})` : seconds(ours);
  printRows(
    row(`\`check\` of ${name}`, '10 times as fast as cfn-lint', measured, times >= 10),
    row('The memory of that check', 'Under 500 MB', `${figure(megabytes)} MB`, megabytes < 500),
  );
  scratch.remove();
}

const isTemplate = (path: string) => path.endsWith('.yaml');

export async function measureRepository(): Promise<void> {
  if (!DATA) return console.log('\nThe real repository is skipped, because CFN_TAILOR_DATA is not set.');
  const folder = dataPath('repositories/aws-cf-templates');
  const templates = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(isTemplate);
  await againstLinter('aws-cf-templates, with every choice', new Scratch(), folder, templates);
}

export async function measureNested(): Promise<void> {
  const files = nestedRepository();
  const templates = Object.keys(files).filter(isTemplate);
  await againstLinter('157 templates, nested, in 6 environments', new Scratch(files, 'all'), 'all', templates);
}

export async function measureBase(): Promise<void> {
  const files = flatRepository(100);
  const scratch = new Scratch(files);
  const git = (...args: string[]) =>
    scratch.run('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args]);
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message=Add the templates');
  scratch.write({ 'part50.yaml': files['part50.yaml'].replace('Period: 300', 'Period: 60') });
  const { whole, part } = await timesOf(scratch, { whole: ['check', '.'], part: ['check', '.', '--base', 'main'] });
  const share = over(part, whole);
  const measured = `${figure(share * 100)}% (${seconds(part)}, ${seconds(whole)})`;
  printRows(row('`check --base`, 1 template of 100 changed', '20% of the whole check', measured, share <= 0.2));
  scratch.remove();
}

function growth(work: string, { few, lots }: Record<'few' | 'lots', number[]>) {
  const times = over(lots, few);
  return row(work, '11 times as long', `${figure(times)} times (${seconds(few)}, ${seconds(lots)})`, times <= 11);
}

export async function measureImpact(): Promise<void> {
  const scratch = new Scratch();
  const call = (count: number) => {
    scratch.write(linkedStacks(count, false), `before${count}`);
    scratch.write(linkedStacks(count, true), `after${count}`);
    return ['impact', `before${count}`, `after${count}`];
  };
  printRows(growth('`impact`, 80 to 800 stacks', await timesOf(scratch, { few: call(80), lots: call(800) })));
  scratch.remove();
}

export async function measureLargeTemplates(): Promise<void> {
  const scratch = new Scratch({
    '19.yaml': chainedConditions(19),
    '190.yaml': chainedConditions(190),
    'statements.yaml': manyStatements(1000),
  });
  const { statements, ...conditions } = await timesOf(scratch, {
    few: ['check', '19.yaml'],
    lots: ['check', '190.yaml'],
    statements: ['check', 'statements.yaml'],
  });
  printRows(
    growth('`check`, 19 to 190 chained conditions', conditions),
    row('`check` of 1,000 IAM statements', '2 s', seconds(statements), median(statements) <= 2000),
  );
  scratch.remove();
}
