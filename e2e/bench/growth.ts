// How time and memory grow with each thing that there can be more of.
import { newStack } from '../../src/engine/helpers.ts';
import type { Project } from '../../src/engine/index.ts';
import { ProjectRenderer } from '../../src/engine/pipeline/project-renderer.ts';
import { generated, LARGE, MEDIUM, type Case } from './cases.ts';
import { Live, projectWith } from './live.ts';
import { figure, heapMegabytes, interleaved, median, printTable, ratio, timed } from './measure.ts';

const MODEST = generated('', 10, 10);
const many = <Item>(count: number, make: (index: number) => Item) => Array.from({ length: count }, (_, at) => make(at));

/** It exports a value, and imports that of the stack before it. */
const linked = (subject: Case, index: number, from = index - 1): Case => ({
  ...subject,
  template: `${subject.template}Outputs:
  Mine: {Value: !Ref Stage, Export: {Name: stage${index}}}
${from < 0 ? '' : `  Theirs: {Value: !ImportValue stage${from}}\n`}`,
});

function nested(count: number, childrenOf: (index: number) => number[]): Project {
  const child = (at: number) =>
    `  Child${at}: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: t${at}.yaml}}\n`;
  const files = many(count + 1, (index) => ({
    name: `t${index}.yaml`,
    text: MODEST.template + childrenOf(index).map(child).join(''),
  }));
  return { files, stacks: [newStack('t0.yaml')] };
}

const firstResults = (subject: Case) => async () => {
  const live = new Live(subject);
  await live.update();
  return live;
};
const whole = (project: Project) => async () => {
  const renderer = new ProjectRenderer();
  return [renderer, await renderer.render(project)];
};

const GROWING = [
  ['size (100 KB to 1 MB)', (times) => firstResults(times === 1 ? MEDIUM : LARGE)],
  ['parameters (200 to 2,000)', (times) => firstResults(generated('', 2, 200 * times))],
  ['operations (1,000 to 10,000)', (times) => firstResults(generated('', 50, 20, 1000 * times))],
  ['stacks (10 to 100)', (times) => whole(projectWith(many(10 * times, (at) => linked(MODEST, at))))],
  ['environments (10 to 100)', (times) => whole(projectWith([MODEST], 10 * times))],
  [
    'children (10 to 100)',
    (times) => whole(nested(10 * times, (at) => (at ? [] : many(10 * times, (one) => one + 1)))),
  ],
  ['depth of nesting (10 to 100)', (times) => whole(nested(10 * times, (at) => (at < 10 * times ? [at + 1] : [])))],
] as const;

async function held(work: () => Promise<unknown>): Promise<number> {
  const before = heapMegabytes();
  globalThis.kept = await work();
  const after = heapMegabytes();
  globalThis.kept = undefined;
  return after - before;
}

const cell = ({ few, lots }) => `${figure(median(few))} to ${figure(median(lots))} (${ratio(lots, few)})`;

async function amongTwenty() {
  const others = many(19, (at) => linked(MEDIUM, at + 1, at === 0 ? -1 : at));
  const typing = (rest: readonly Case[]) => async () => {
    const live = new Live(linked(MEDIUM, 0, 19), rest);
    await live.update();
    return timed(100, (run) => live.inTemplate(`v${run + 100}`));
  };
  const times = await interleaved(3, { few: typing([]), lots: typing(others) });
  console.log(`\nA keystroke at 100 KB, alone and at the end of a chain of 20 such stacks: ${cell(times)} ms`);
}

async function overTime() {
  const live = new Live(LARGE);
  let early = 0;
  for (let edit = 1; edit <= 2000; edit++) {
    // Each edit to the template is in another resource, so that anything kept per version would add up.
    const kinds = [live.inField, live.inPatch, (text: string) => live.inTemplate(text, `function-${edit % 500}.zip`)];
    await kinds[edit % 3](`v${edit}`);
    if (edit === 100) early = heapMegabytes();
  }
  const late = heapMegabytes();
  console.log(`\nHeap at 1 MB: ${figure(early)} MB after 100 edits, ${figure(late)} MB after 2,000`);
}

export async function measureGrowth(): Promise<void> {
  const rows = [['Ten times the', 'Time, ms', 'Memory held, MB']];
  for (const [name, workAt] of GROWING) {
    const [few, lots] = [workAt(1), workAt(10)];
    const memory = await interleaved(3, { few: () => held(few), lots: () => held(lots) });
    rows.push([name, cell(await interleaved(5, { few, lots })), cell(memory)]);
  }
  printTable('Growth of the first results', rows);
  await amongTwenty();
  await overTime();
}
