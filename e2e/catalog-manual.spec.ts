// Follows docs/catalogs.md as it is written, and holds the published JSON Schemas to real files.
import { expect, test } from '@playwright/test';
import { Ajv } from 'ajv';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { commandIn } from './command.ts';

const fileAt = (path: string): string => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');
const BLOCKS = fileAt('docs/catalogs.md').matchAll(/```\w+ file=(\S+)\n([^]*?)```/g);
const FILES = Object.fromEntries(Array.from(BLOCKS, ([, name, text]) => [name, text]));

test('a project is held to the site that was built from the catalog, and to its policy', () => {
  const copies = ['queue.yaml', 'house.yaml', 'house.guard'].map((name) => [
    `orders/${name}`,
    FILES[`templates/${name}`],
  ]);
  const project = FILES['orders/cfn-tailor.yaml'].replace('RetentionDays: 1', 'RetentionDays: 14');
  const having = (text: string) =>
    commandIn(test.info().outputPath(), { ...FILES, ...Object.fromEntries(copies), 'orders/cfn-tailor.yaml': text });
  const run = having(project);
  expect(run('site templates --out public')).toMatchObject({ status: 0, stderr: '' });
  expect(run('check orders --against public')).toMatchObject({ status: 0, stdout: 'No problems.\n' });
  const codesOf = (line: string) =>
    JSON.parse(having(project.replace('[house.yaml]', '[]'))(`${line} --json`).stdout).problems.map(({ code }) => code);
  expect(codesOf('check orders --against public')).toEqual(['against-patch', 'policy']);
  expect(codesOf('check orders/queue.yaml --policy templates')).toEqual(['policy']);
});

for (const [name, text] of [
  ['catalog', FILES['templates/catalog.yaml']],
  ['project', fileAt('public/catalog/shop/cfn-tailor.yaml')],
  ['patch', FILES['templates/house.yaml']],
]) {
  test(`the published schema of a ${name} file takes one, and refuses a misspelt key`, () => {
    const schema = JSON.parse(fileAt(`dist/site/schemas/${name}.schema.json`));
    const isValid = new Ajv({ strict: false }).compile(schema);
    expect(isValid(parse(text))).toBe(true);
    expect(isValid(parse(text.replace(/template:|path:/, 'pth:')))).toBe(false);
  });
}
