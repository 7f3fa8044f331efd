// The live worker's own jobs, run in Node beside the baseline.
import { spawnSync } from 'node:child_process';
import jsonPatch from 'fast-json-patch';
import { parse, stringify } from 'yaml';
import { DEFAULT_ENVIRONMENT, newRecipe } from '../../src/engine/project/recipe.ts';
import { exportResult, render } from '../../src/worker/jobs/live.ts';
import { generated, LARGE, largestReal, MARK, MEDIUM, SMALL, type Case } from './cases.ts';
import { figure, heapMegabytes, median, printTable, timed } from './measure.ts';

let sessions = 0;

/** Cloned, as the worker gets it: no text is the same string as last time. */
const requestOf = ({ template, patch }: Case, values = {}) =>
  structuredClone({
    workspaceId: String(sessions),
    output: {},
    recipe: newRecipe(
      { name: 'template', text: template },
      { patches: [{ name: 'patch', text: patch }], environment: { ...DEFAULT_ENVIRONMENT, values } },
    ),
  });

async function update(subject: Case, values = {}) {
  const result = structuredClone(await render(requestOf(subject, values)));
  if (!result.texts) throw new Error(`${subject.name} does not render: ${result.facts.problems?.[0]?.message}`);
}

const firstRender = (subject: Case) => (sessions++, exportResult(requestOf(subject), 'patched'));
const firstResults = (subject: Case) => (sessions++, update(subject));

const KEYSTROKES = {
  field: (subject: Case, run: number) => update(subject, { [subject.field]: `v${run + 100}` }),
  patch: (subject: Case, run: number) => update({ ...subject, patch: subject.patch.replace(MARK, MARK + run) }),
  template: (subject: Case, run: number) =>
    update({ ...subject, template: subject.template.replace(MARK, MARK + run) }),
};

const QUIET = { logLevel: 'silent' } as const;
const baseline = ({ template, patch }: Case) =>
  stringify(jsonPatch.applyPatch(parse(template, QUIET), parse(patch)).newDocument);

const hasYq = () => /mikefarah/.test(spawnSync('yq', ['--version'], { encoding: 'utf8' }).stdout ?? '');

function yq({ template, patch }: Case) {
  const script = parse(patch).map(({ path, value }) => `${path.replaceAll('/', '.')} = ${JSON.stringify(value)}`);
  if (spawnSync('yq', [script.join(' | ')], { input: template, maxBuffer: 1e8 }).status !== 0)
    throw new Error('yq failed');
}

async function column(subject: Case): Promise<string[]> {
  const base = await timed(7, () => baseline(subject));
  const against = (time: number) => `${figure(time)} (${figure(base / time)}×)`;
  const cells = [
    subject.name,
    String(Buffer.byteLength(subject.template)),
    figure(base),
    hasYq() ? against(await timed(7, () => yq(subject))) : 'not on PATH',
  ];
  cells.push(against(await timed(7, () => firstRender(subject))), against(await timed(7, () => firstResults(subject))));
  for (const keystroke of Object.values(KEYSTROKES))
    cells.push(against(await timed(100, (run) => keystroke(subject, run))));
  const { commonField } = subject;
  return [
    ...cells,
    commonField ? against(await timed(25, (run) => update(subject, { [commonField]: `v${run + 100}` }))) : '',
  ];
}

export async function compareWithBaseline(): Promise<void> {
  const names = [
    '',
    'Bytes',
    'Baseline',
    'yq',
    'First render, with self-check',
    'First form and both results',
    'Keystroke in a field',
    'Keystroke in a patch',
    'Keystroke in the template',
    'A field that every resource uses',
  ];
  const columns = [];
  for (const subject of [SMALL, MEDIUM, LARGE, ...largestReal()]) columns.push(await column(subject));
  printTable(
    'Milliseconds (and how many times faster than the baseline)',
    names.map((name, row) => [name, ...columns.map((cells) => cells[row])]),
  );
}

async function cost(subject: Case) {
  const time = await timed(9, () => firstResults(subject));
  const held = [];
  for (let run = 0; run < 5; run++) {
    for (const _ of [1, 2]) await firstResults(generated('', 1, 2, 1));
    const before = heapMegabytes();
    await firstResults(subject);
    held.push(heapMegabytes() - before);
  }
  return [time, median(held)];
}

export async function measureGrowth(): Promise<void> {
  const rows = [['Ten times the', 'Time, ms', 'Memory held, MB']];
  for (const [name, small, large] of [
    ['size (100 KB to 1 MB)', MEDIUM, LARGE],
    ['parameters (200 to 2,000)', generated('', 2, 200), generated('', 2, 2000)],
    ['operations (1,000 to 10,000)', generated('', 50, 20, 1000), generated('', 50, 20, 10_000)],
  ] as const) {
    const [few, lots] = [await cost(small), await cost(large)];
    rows.push([
      name,
      ...few.map((value, at) => `${figure(value)} to ${figure(lots[at])} (${figure(lots[at] / value)}×)`),
    ]);
  }
  printTable('Growth of the first form and both results', rows);

  await firstResults(LARGE);
  const keystrokes = Object.values(KEYSTROKES);
  let early = 0;
  for (let edit = 1; edit <= 2000; edit++) {
    // Each edit to the template is in another resource, so that anything kept per version would add up.
    const template = LARGE.template.replace(`function-${edit % 500}.zip`, `function-${edit}.tar`);
    await keystrokes[edit % 3]({ ...LARGE, template }, edit);
    if (edit === 100) early = heapMegabytes();
  }
  const late = heapMegabytes();
  console.log(
    `\nHeap at 1 MB: ${figure(early)} MB after 100 edits, ${figure(late)} MB after 2,000 (${figure(late / early)}×)`,
  );
}
