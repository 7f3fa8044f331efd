import { expect, test } from 'vitest';
import { newStack } from '../../engine/helpers.ts';
import { Session } from '../../engine/index.ts';
import { totalsOf } from '../state/totals.ts';
import { needsAttention, problemsIn, rowsOf, withParents } from './rows.ts';
import { projectHeadline } from './totals.ts';

const QUEUE = `Parameters: {Delay: {Type: Number, Default: 1, MaxValue: 60}}
Resources: {Jobs: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref Delay}}}
`;
const nest = (id, file, parameters = '', more = '') =>
  `  ${id}: {Type: AWS::CloudFormation::Stack, ${more} Properties: {TemplateURL: ${file}, Parameters: {${parameters}}}}\n`;

async function checked(files, names = ['prod']) {
  const {
    environments: [plain],
  } = newStack('');
  const environments = names.map((name) => ({ ...plain, name, values: names.length > 1 ? { Stage: name } : {} }));
  const stack = newStack('root.yaml', { environments });
  const all = Object.entries({ 'queue.yaml': QUEUE, ...files }).map(([name, text]) => ({ name, text }));
  const project = { files: all, stacks: [stack] };
  const checking = new Session().ask('checking');
  const reports = [];
  for (const environment of names) {
    const selection = { stack: stack.id, environment };
    const answer = await checking.check({ project, selection }, { isQuick: true });
    reports.push({ ...answer, ...answer.outlines[0], selection });
  }
  return {
    stack,
    reports,
    rows: rowsOf(
      stack,
      reports.map((report) => ({ report })),
    ),
  };
}

const states = (rows, part = 'own') =>
  Object.fromEntries(
    rows.map(({ path, cells }) => [
      path,
      cells.map((cell) => `${cell.presence} ${cell[part].problems.length} ${cell[part].gaps.length}`).join(', '),
    ]),
  );

test('a bad value shows at the child that is passed it, and a missing template at its own row', async () => {
  const { rows } = await checked({
    'root.yaml': `Resources:\n${nest('Fast', 'queue.yaml', 'Delay: 1')}${nest('Fast2', 'middle.yaml')}${nest('Lost', 'lost.yaml')}`,
    'middle.yaml': `Resources:\n${nest('Slow', 'queue.yaml', 'Delay: 99')}`,
  });
  expect(states(rows)).toEqual({
    '': 'present 0 0',
    Fast: 'present 0 0',
    Fast2: 'present 0 0',
    'Fast2/Slow': 'present 1 0',
    Lost: 'unread 0 1',
  });
  expect(states(rows, 'within')).toMatchObject({ '': 'present 1 1', Fast: 'present 0 0', Fast2: 'present 1 0' });
  expect(rows.filter(needsAttention).map(({ path }) => path)).toEqual(['', 'Fast2', 'Fast2/Slow', 'Lost']);
  const found = withParents(rows, ({ path }) => path.endsWith('Slow'));
  expect(found.map(({ depth, hasChildren }) => [depth, hasChildren])).toEqual([
    [0, true],
    [1, true],
    [2, false],
  ]);
});

test('a parameter that a child lacks, or is not passed, shows at that child', async () => {
  const { rows } = await checked({
    'root.yaml': `Resources:\n${nest('Good', 'queue.yaml')}${nest('Stray', 'queue.yaml', 'Dealy: 1')}${nest('Short', 'needs.yaml')}`,
    'needs.yaml': QUEUE.replace('Default: 1, ', ''),
  });
  expect(states(rows)).toEqual({ '': 'present 0 0', Good: 'present 0 0', Short: 'present 1 0', Stray: 'present 1 0' });
});

test('a child that cannot be read has its error, and a macro leaves only its own row unchecked', async () => {
  const { rows } = await checked({
    'root.yaml': `Resources:\n${nest('Broken', 'broken.yaml')}${nest('Good', 'queue.yaml')}${nest('Odd', 'macro.yaml')}`,
    'broken.yaml': 'Resources: {A: [',
    'macro.yaml': `Transform: Mine\n${QUEUE}`,
  });
  expect(states(rows)).toEqual({ '': 'present 0 0', Broken: 'unread 1 1', Good: 'present 0 0', Odd: 'present 0 1' });
});

test('a child is absent where its condition is false, and one cause counts once in the headline', async () => {
  const { rows, reports } = await checked(
    {
      'root.yaml': `Parameters: {Stage: {Type: String}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:\n${nest('Audit', 'queue.yaml', '', 'Condition: IsProd,')}${nest('Slow', 'queue.yaml', 'Delay: 99')}${nest('Lost', 'lost.yaml')}`,
    },
    ['dev', 'prod'],
  );
  expect(states(rows)).toMatchObject({ Audit: 'absent 0 0, present 0 0', Slow: 'present 1 0, present 1 0' });
  const scope = { stacks: 1, templates: 2, unread: 0, isPending: false };
  expect(projectHeadline(totalsOf(reports, problemsIn), scope).text).toBe(
    '1 error in 1 stack and 2 templates · 1 not checked',
  );
});

test('the headline says "No problems" only once all was read and checked', () => {
  const headline = (scope) =>
    projectHeadline(totalsOf([], problemsIn), { stacks: 2, templates: 0, unread: 0, ...scope });
  expect(headline({})).toEqual({ tone: 'success', text: 'No problems in 2 stacks' });
  expect(headline({ isPending: true })).toEqual({ tone: 'pending', text: 'Checking 2 stacks…' });
  expect(headline({ unread: 1 })).toEqual({ tone: 'error', text: 'Nothing found in 2 stacks · 1 file not read' });
});
