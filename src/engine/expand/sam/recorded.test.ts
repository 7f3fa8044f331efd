// The templates of AWS's own tests, against what its translator made of them.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DATA, dataFile, dataPath } from '../../testing/data.ts';
import { expandText, outcomeOf, type Recorded } from './testing/compare.ts';

describe.skipIf(!DATA)('the recorded cases', () => {
  const cases = (DATA ? readdirSync(dataPath('sam/cases')) : []).map((name) => ({
    name,
    ...(JSON.parse(dataFile(`sam/cases/${name}`).text) as Recorded),
  }));

  test('are expanded to the same data, or refused alike', async () => {
    const misses: string[] = [];
    for (const recorded of cases) {
      const outcome = outcomeOf(recorded, await expandText(recorded.template));
      if (outcome !== 'same') misses.push(`${recorded.name}: ${outcome}`);
    }
    expect(misses).toEqual([]);
  }, 60_000);
});
