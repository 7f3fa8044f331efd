// Follows docs/catalogs.md as it is written, and holds the published JSON Schemas to real files.
import { expect, test } from '@playwright/test';
import { Ajv } from 'ajv';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { commandIn } from './command.ts';

const fileAt = (path: string): string => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const MANUAL = fileAt('docs/catalogs.md');
const block = (language: string): string => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(MANUAL)[1];

const TEAM_FILES = {
  'queue.yaml': `Parameters:
  RetentionDays: {Type: Number, Default: 4}
Resources:
  Logs: {Type: AWS::Logs::LogGroup, Properties: {RetentionInDays: !Ref RetentionDays}}
  Queue: {Type: AWS::SQS::Queue}
`,
  'house.yaml': '- {op: set, path: Resources.Queue.Properties.SqsManagedSseEnabled, value: true}\n',
  'house.guard': 'rule encrypted {\n  Resources.Queue.Properties.SqsManagedSseEnabled == true\n}\n',
};

const handedBack = (days: number, patches = 'house.yaml'): string => `stacks:
  - id: queue
    template: queue.yaml
    patches: [${patches}]
    policies: [house.guard]
    environments:
      - { name: prod, region: eu-west-1, values: { RetentionDays: ${days} } }
`;

test('a project is held to the catalog, and to the site that was built from it', () => {
  const copies = ['templates', 'orders'].flatMap((folder) =>
    Object.entries(TEAM_FILES).map(([name, text]) => [`${folder}/${name}`, text]),
  );
  const having = (project: string) =>
    commandIn(test.info().outputPath(), {
      ...Object.fromEntries(copies),
      'templates/catalog.yaml': block('yaml'),
      'orders/cfn-tailor.yaml': project,
    });
  const run = having(handedBack(14));
  expect(run('site templates --out public')).toMatchObject({ status: 0, stderr: '' });
  expect(run('check orders --against public')).toMatchObject({ status: 0, stdout: 'No problems.\n' });

  const [line, ...printed] = block('console').split('\n');
  const { status, stdout, stderr } = having(handedBack(1))(line.replace('$ cfn-tailor ', ''));
  expect([status, stdout + stderr]).toEqual([1, printed.join('\n')]);

  const { problems } = JSON.parse(having(handedBack(14, ''))('check orders --against public --json').stdout);
  expect(problems.map(({ code }) => code)).toEqual(['against-patch', 'policy']);
});

for (const [name, text] of [
  ['catalog', block('yaml')],
  ['project', fileAt('public/catalog/shop/cfn-tailor.yaml')],
  ['patch', TEAM_FILES['house.yaml']],
]) {
  test(`the published schema of a ${name} file takes one, and refuses a misspelt key`, () => {
    const schema = JSON.parse(fileAt(`dist/site/schemas/${name}.schema.json`));
    const isValid = new Ajv({ strict: false }).compile(schema);
    expect(isValid(parse(text))).toBe(true);
    expect(isValid(parse(text.replace(/template:|path:/, 'pth:')))).toBe(false);
  });
}
