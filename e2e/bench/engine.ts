// The live worker's jobs beside the plain libraries and yq.
import { spawnSync } from 'node:child_process';
import jsonPatch from 'fast-json-patch';
import { parse, stringify } from 'yaml';
import { LARGE, largestReal, MEDIUM, SMALL, type Case } from './cases.ts';
import { Live } from './live.ts';
import { figure, interleaved, median, printTable, ratio, timed } from './measure.ts';

const QUIET = { logLevel: 'silent' } as const;
const baseline = ({ template, patch }: Case) =>
  stringify(jsonPatch.applyPatch(parse(template, QUIET), parse(patch)).newDocument);

const hasYq = () => /mikefarah/.test(spawnSync('yq', ['--version'], { encoding: 'utf8' }).stdout ?? '');

function yq({ template, patch }: Case) {
  const script = parse(patch).map(({ path, value }) => `${path.replaceAll('/', '.')} = ${JSON.stringify(value)}`);
  if (spawnSync('yq', [script.join(' | ')], { input: template, maxBuffer: 1e8 }).status !== 0)
    throw new Error('yq failed');
}

async function column(subject: Case): Promise<Record<string, string>> {
  const { commonField } = subject;
  let live: Live;
  let typed = 0;
  const typing = (count: number, type: (text: string) => unknown) => () => timed(count, () => type(`v${++typed}`));
  const times = await interleaved(7, {
    Baseline: () => void baseline(subject),
    ...(hasYq() && { yq: () => yq(subject) }),
    'First render, with self-check': () => new Live(subject).exported(),
    'First form and both results': () => (live = new Live(subject)).update(),
    'Keystroke in a field': typing(15, (text) => live.inField(text)),
    'Keystroke in a patch': typing(15, (text) => live.inPatch(text)),
    'Keystroke in the template': typing(15, (text) => live.inTemplate(text)),
    ...(commonField && { 'A field that every resource uses': typing(5, (text) => live.inField(text, commonField)) }),
  });
  const cells = Object.entries(times).map(([name, own]) => [
    name,
    `${figure(median(own))} (${ratio(times.Baseline, own)})`,
  ]);
  return { '': subject.name, Bytes: String(Buffer.byteLength(subject.template)), ...Object.fromEntries(cells) };
}

export async function compareWithBaseline(): Promise<void> {
  const columns = [];
  for (const subject of [SMALL, MEDIUM, LARGE, ...largestReal()]) columns.push(await column(subject));
  printTable(
    'Milliseconds (and how many times faster than the baseline)',
    Object.keys(columns[0]).map((name) => [name, ...columns.map((cells) => cells[name] ?? '')]),
  );
}
