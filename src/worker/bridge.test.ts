import { expose } from 'comlink';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { newStack, recipeOf, withFile } from '../engine/helpers.ts';
import { WorkerClient, WorkerStopped } from './client.ts';
import { deltaOf, withDelta } from './delta.ts';
import { newestWins } from './newest-wins.ts';
import { Receiver, Sender } from './request.ts';

const files = Array.from({ length: 20 }, (_, at) => ({ name: `${at}.yaml`, text: `# ${at}\n`.repeat(20_000) }));
const project = { files, stacks: files.map(({ name }) => newStack(name)) };
const requestOf = (of) => ({
  workspaceId: 'a',
  project: of,
  selection: { stack: '3' },
});
const typed = withFile(project, { name: '3.yaml', text: `${files[3].text.slice(0, 500)}x${files[3].text.slice(500)}` });

test('any data arrives as it was sent, whatever was sent before', () => {
  const text = fc.array(fc.constantFrom('a'.repeat(200), 'b', '😀', '\n')).map((parts) => parts.join(''));
  const data = fc.oneof(fc.jsonValue({ maxDepth: 3 }), text, fc.array(fc.record({ text })));
  const property = fc.property(data, data, (old, next) => {
    expect(JSON.stringify(withDelta(structuredClone(old), structuredClone(deltaOf(old, next))))).toBe(
      JSON.stringify(next),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a keystroke crosses as an edit, and the rest keeps its identity in the worker', () => {
  const [sender, receiver] = [new Sender(), new Receiver()];
  const [first] = receiver.unpack(structuredClone(sender.pack([requestOf(project)])));
  const call = sender.pack([requestOf(typed), 'more']);
  const [second, more] = receiver.unpack(structuredClone(call));
  expect(JSON.stringify(call).length).toBeLessThan(1000);
  expect([second, more]).toEqual([requestOf(typed), 'more']);
  expect(second.project.stacks).toBe(first.project.stacks);
  expect(second.project.files[4]).toBe(first.project.files[4]);
});

test('only the newest of the inputs that wait is run', async () => {
  const seen = [];
  const run = newestWins(async (input, isNewest) => {
    await Promise.resolve();
    seen.push([input, isNewest()]);
  });
  [1, 2, 3].forEach((input) => run(input));
  await vi.waitFor(() =>
    expect(seen).toEqual([
      [1, false],
      [3, true],
    ]),
  );
});

describe('a worker', () => {
  const started = [];
  const JOBS = {
    text: (request) => recipeOf(request.project, request.selection).template.text,
    fail: () => Promise.reject(new Error('No result.')),
    hang: () => new Promise(() => undefined),
  };

  /** A port in place of a thread. */
  function FakeWorker() {
    const { port1, port2 } = new MessageChannel();
    const receiver = new Receiver();
    expose((name, call) => JOBS[name](...receiver.unpack(call)), port2);
    started.push(port1);
    return Object.assign(port1, { terminate: () => port1.close() });
  }
  const run = (client, name, of) => client.call((api, sender) => api(name, sender.pack([requestOf(of)])));

  beforeEach(() => {
    vi.stubGlobal('Worker', FakeWorker);
    vi.stubGlobal('location', { href: 'http://localhost/' });
  });
  afterEach(() => {
    for (const port of started.splice(0)) port.close();
    vi.unstubAllGlobals();
    vi.useRealTimers();
  });

  test('outlives a job that fails, and stays in step', async () => {
    const client = new WorkerClient('worker.js', 'test');
    await expect(run(client, 'fail', project)).rejects.toThrow('No result.');
    expect(await run(client, 'text', typed)).toBe(typed.files[3].text);
    expect(started).toHaveLength(1);
  });

  test('that crashes fails what was pending, and its replacement gets the whole project', async () => {
    const client = new WorkerClient('worker.js', 'test');
    const pending = run(client, 'hang', project);
    started[0].dispatchEvent(new Event('error'));
    await expect(pending).rejects.toBeInstanceOf(WorkerStopped);
    expect(await run(client, 'text', typed)).toBe(typed.files[3].text);
    expect(started).toHaveLength(2);
  });

  test('that misses its deadline is replaced', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const client = new WorkerClient('worker.js', 'test', 30);
    const pending = run(client, 'hang', project);
    vi.advanceTimersByTime(30_000);
    await expect(pending).rejects.toMatchObject({ overdue: true });
    expect(await run(client, 'text', project)).toBe(files[3].text);
  });
});
