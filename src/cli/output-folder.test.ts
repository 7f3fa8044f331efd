import fs, { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { describe, expect, test, vi } from 'vitest';
import { forgetReads, readFileBytes } from './files.ts';
import { writeOutput, type Writer } from './output-folder.ts';
import { call, inFolder, QUEUE, read, write } from './testing/call.ts';

const output = (writer: Writer, files: Record<string, string>) =>
  writeOutput('out', writer, new Map(Object.entries(files)));

describe('an output folder', () => {
  test('takes the same command again, which drops what it no longer writes and keeps all else', () => {
    inFolder({});
    output('site', { 'index.html': 'one', 'assets/old.js': 'old', 'catalog/gone/a.yaml': 'a' });
    write({ 'out/assets/logo.png': 'mine', 'out/catalog/notes.txt': 'mine' });
    output('site', { 'index.html': 'two', 'assets/new.js': 'new' });
    expect(read('out/index.html')).toBe('two');
    expect(readdirSync('out/assets')).toEqual(['logo.png', 'new.js']);
    expect(readdirSync('out/catalog')).toEqual(['notes.txt']);
  });

  test('keeps the results of several renders', () => {
    inFolder({});
    for (const files of [{ a: '1' }, { b: '1' }, { a: '2' }]) output('render', files);
    expect([read('out/a'), read('out/b')]).toEqual(['2', '1']);
  });

  test.each<[string, () => void, RegExp]>([
    ["the user's file", () => write({ 'out/parts/b': 'mine' }), /did not write it/],
    ["another command's output", () => output('render', { 'parts/b': 'rendered' }), /did not write it/],
    ['edited output', () => write({ 'out/a': 'edited' }), /was edited/],
    ['output that is now the input', () => readFileBytes('out/../out/a'), /input of this call/],
    ['a folder', () => write({ 'out/parts/b/c': '' }), /did not write it/],
    ['a link to a folder', () => symlinkSync('..', 'out/parts'), /not a folder/],
  ])('refuses to replace %s, and writes nothing', (_, prepare, reason) => {
    inFolder({});
    output('convert', { a: 'one' });
    prepare();
    expect(() => output('convert', { first: 'new', a: 'two', 'parts/b': 'two' })).toThrow(reason);
    expect(existsSync('out/first')).toBe(false);
    forgetReads();
  });

  test('is as it was after a call that fails halfway', () => {
    inFolder({});
    output('convert', { a: 'one' });
    const record = read('out/.cfn-tailor-output.json');
    expect(() => output('convert', { a: 'two', 'parts/b': 'new', ['x'.repeat(300)]: '' })).toThrow('cannot be written');
    expect([read('out/a'), read('out/.cfn-tailor-output.json')]).toEqual(['one', record]);
    expect(readdirSync('out')).toHaveLength(2);
  });

  test.each([1, 2, 3, 4])('takes the next call after one that was killed at step %i', (step) => {
    inFolder({});
    output('render', { a: 'one' });
    const { renameSync } = fs;
    let count = 0;
    vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (++count === step) cpSync('out', 'killed', { recursive: true });
      renameSync(from, to);
    });
    syncBuiltinESMExports();
    output('render', { a: 'two', b: 'two' });
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    writeOutput('killed', 'render', new Map(Object.entries({ a: 'three', b: 'three' })));
    expect(readdirSync('killed')).toEqual(['.cfn-tailor-output.json', 'a', 'b']);
  });

  test('does not let one template replace the result of another', async () => {
    inFolder({ 'a/t.yaml': QUEUE, 'b/t.yaml': `# b\n${QUEUE}` });
    expect((await call('render a/t.yaml --out out')).status).toBe(0);
    expect(await call('render b/t.yaml --out out')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('another template, a/t.yaml'),
    });
    expect((await call('render ./b/../a/t.yaml --resolve --out out')).status).toBe(0);
  });

  test('keeps a child that another root rendered differently, and follows an edit of that child', async () => {
    const root = (delay) =>
      `Resources:\n  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: q.yaml, Parameters: {Delay: ${delay}}}}\n`;
    inFolder({ 'a.yaml': root(1), 'b.yaml': root(2), 'same.yaml': root(1), 'q.yaml': QUEUE });
    const render = (name) => call(`render ${name}.yaml --resolve --out out`);
    expect([(await render('a')).status, (await render('same')).status]).toEqual([0, 0]);
    expect(await render('b')).toMatchObject({ status: 1, stderr: expect.stringContaining('differently for a.yaml') });
    expect(read('out/q.yaml')).toContain('DelaySeconds: "1"');
    write({ 'q.yaml': QUEUE.replace('jobs', 'mail') });
    expect([(await render('same')).status, (await render('a')).status]).toEqual([0, 0]);
  });

  test("does not adopt a file of the user's that equals the output", () => {
    inFolder({ 'out/a': 'same' });
    output('convert', { a: 'same' });
    output('convert', { b: 'other' });
    expect(read('out/a')).toBe('same');
  });

  test('names withdrawn output that was edited, and leaves it', () => {
    inFolder({});
    output('site', { a: 'one' });
    write({ 'out/a': 'edited' });
    expect(output('site', { b: 'two' })).toEqual(['a']);
    expect(read('out/a')).toBe('edited');
  });
});
