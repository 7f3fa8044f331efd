// The built command as a whole process, beside Node itself and cfn-lint.
import { realTemplates } from '../../src/engine/testing/data.ts';
import { SMALL } from './cases.ts';
import { figure, interleaved, median, printTable, ratio } from './measure.ts';
import { LINTER, Scratch } from './scratch.ts';

const REGIONS = ['us-east-1', 'eu-west-1', 'ap-southeast-2'];

/** The first twenty of a usual size that need no other file. */
const twentyStacks = () =>
  realTemplates()
    .filter(({ text }) => text.length > 5000 && text.length < 60_000 && !/Transform|::Stack\b|Rain/.test(text))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .slice(0, 20);

export async function measureCommand(): Promise<void> {
  const scratch = new Scratch({ 'small.yaml': SMALL.template, 'patch.yaml': SMALL.patch });
  const tailor =
    (...args: string[]) =>
    () =>
      scratch.tailor(...args);
  const lint = (...args: string[]) => LINTER && (() => scratch.run(LINTER, args));
  const rows = [['Work', 'Ours, ms', 'Peer', 'Peer, ms', 'Peer over ours']];
  async function compare(work: string, rounds: number, ours, peerName: string, peer) {
    const times = await interleaved(rounds, { ours, ...(peer && { peer }) });
    const against = peer ? [figure(median(times.peer)), ratio(times.peer, times.ours)] : ['not on PATH', ''];
    rows.push([work, figure(median(times.ours)), peerName, ...against]);
  }

  const node = () => scratch.run(process.execPath, ['-e', '0'], {});
  await compare('render, 5 KB', 21, tailor('render', 'small.yaml', '--patch', 'patch.yaml'), 'node -e 0', node);
  await compare('check, 5 KB', 7, tailor('check', 'small.yaml'), 'cfn-lint', lint('small.yaml'));

  const files = Object.fromEntries(twentyStacks().map(({ text }, index) => [`stack${index}.template`, text]));
  const templates = Object.keys(files);
  if (templates.length > 0) {
    const environments = REGIONS.map((region) => ({ name: region, region }));
    const stacks = templates.map((template) => ({ template, environments }));
    scratch.write({ ...files, 'cfn-tailor.yaml': JSON.stringify({ stacks }) });
    const peer = lint('-t', ...templates, '-r', ...REGIONS);
    await compare('check, 20 stacks in 3 regions', 3, tailor('check', 'cfn-tailor.yaml'), 'cfn-lint', peer);
    console.log(`\nPeak memory of that check: ${figure(scratch.peakOf('check', 'cfn-tailor.yaml'))} MB`);
  }
  printTable('The command, whole process', rows);
  scratch.remove();
}
