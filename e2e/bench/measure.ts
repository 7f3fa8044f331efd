export const percentile = (times: readonly number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.min(times.length - 1, Math.floor(times.length * share))];

export const median = (times: readonly number[]) => percentile(times, 0.5);

/** The median time of `count` runs, in milliseconds, after a fifth as many to warm up. */
export async function timed(count: number, work: (run: number) => unknown): Promise<number> {
  const times = [];
  for (let run = -Math.ceil(count / 5); run < count; run++) {
    const start = performance.now();
    await work(run);
    if (run >= 0) times.push(performance.now() - start);
  }
  return median(times);
}

export function heapMegabytes(): number {
  globalThis.gc();
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}

export const figure = (value: number) => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);

export function printTable(title: string, rows: readonly (readonly string[])[]): void {
  const [head, ...body] = rows.map((row) =>
    row.map((cell, column) => cell.padEnd(Math.max(...rows.map((other) => other[column].length)))),
  );
  console.log(
    `\n${title}\n\n${[head, head.map((cell) => '-'.repeat(cell.length)), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n')}`,
  );
}

/**
 * Times each piece of work in turn, round after round, so that a slow spell of the machine hits all alike.
 * Each gives its own time if it has a better one. The first round only warms up.
 */
export async function interleaved<Name extends string>(
  rounds: number,
  works: Record<Name, () => unknown>,
): Promise<Record<Name, number[]>> {
  const times = Object.fromEntries(Object.keys(works).map((name) => [name, []]));
  for (let round = -1; round < rounds; round++)
    for (const [name, work] of Object.entries<() => unknown>(works)) {
      const start = performance.now();
      const own = await work();
      if (round >= 0) times[name].push(typeof own === 'number' ? own : performance.now() - start);
    }
  return times as Record<Name, number[]>;
}

/** The median of the rounds' own ratios. */
export const ratio = (over: readonly number[], under: readonly number[]) =>
  `${figure(median(over.map((time, round) => time / under[round])))}×`;
