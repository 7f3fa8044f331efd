// Each `console` block of the manual is run in a copy of the examples, and has to print what the page says.
// UPDATE_DOCS=1 writes what was printed into the pages instead.
import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { COMMAND } from './command.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const BLOCK = /^(```(?:console|\w+ file=(\S+))\n)([^]*?)^```$/gm;

const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
].map((name) => ({ name, text: readFileSync(join(ROOT, name), 'utf8') }));

function transcript(block: string, cwd: string): string {
  const lines = block.split('\n').filter((line) => line.startsWith('$ '));
  const env = { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined, NODE: process.execPath, COMMAND };
  const run = (line: string) =>
    spawnSync(
      'sh',
      [
        '-c',
        `exec 2>&1; tailor() { "$NODE" "$COMMAND" "$@"; }; ${line.slice(2).replaceAll(/\bcfn-tailor /g, 'tailor ')}`,
      ],
      {
        cwd,
        env,
        encoding: 'utf8',
      },
    ).stdout;
  return lines.map((line) => `${line}\n${run(line)}`).join('');
}

for (const { name, text } of pages.filter((page) => page.text.includes('```console'))) {
  test(`the examples in ${name} print what it says`, () => {
    test.skip(process.platform === 'win32', 'The examples are written for sh.');
    const folder = test.info().outputPath();
    cpSync(join(ROOT, 'public/catalog'), folder, { recursive: true });
    const actual = text.replaceAll(BLOCK, (whole, opening, file, body) => {
      if (!file) return `${opening}${transcript(body, folder)}\`\`\``;
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), body);
      return whole;
    });
    if (process.env.UPDATE_DOCS) writeFileSync(join(ROOT, name), actual);
    else expect(actual).toBe(text);
  });
}

test('every link in the manual leads to a page and a heading that exist', () => {
  const anchorsOf = (path: string) =>
    Array.from(readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap(({ name, text }) =>
    Array.from(text.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)).flatMap(([link, file, anchor]) => {
      const path = file ? join(ROOT, dirname(name), file) : join(ROOT, name);
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : `${name}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
