// Changes and removes each value of the templates that have deployed, and writes how often the gate fails to ACCESS_SWEEP.
import { readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toPlain } from '../../document/tree/plain.ts';
import { DATA, dataFile, dataPath } from '../../testing/data.ts';
import { opened, stackOf } from '../testing.ts';
import { compareAccess } from './changes.ts';

const REPORT = process.env['ACCESS_SWEEP'];

const isValue = (value) =>
  typeof value !== 'object' || value === null || /^(?:Ref|Fn::.*)$/.test(Object.keys(value)[0]);

function* valuesIn(holder, route) {
  for (const [key, value] of Object.entries(holder)) {
    const inner = Array.isArray(holder) ? route : [...route, key];
    if (isValue(value)) yield { holder, key, value, route: inner.join('.') };
    else yield* valuesIn(value, inner);
  }
}

function another(value) {
  if (/^(?:true|false)$/.test(JSON.stringify(value).replaceAll('"', ''))) return String(value) !== 'true';
  return typeof value === 'number' ? value + 1 : typeof value === 'string' ? `${value}2` : 'other';
}

test.skipIf(!DATA || !REPORT)('every edit of one value', { timeout: 3_600_000 }, async () => {
  // An edit that recurs, with the same type, property and value, is run once and counted each time.
  const outcomes = new Map();
  const counts = {};
  for (const name of readdirSync(dataPath('deployed')).filter((one) => /\.(?:ya?ml|json|template)$/.test(one))) {
    const before = await stackOf(dataFile(`deployed/${name}`).text);
    const whole = toPlain(before.template);
    for (const { Type, Properties = {} } of Object.values(whole.Resources))
      for (const { holder, key, value, route } of Array.from(valuesIn(Properties, [])))
        for (const next of [another(value), { Ref: 'AWS::NoValue' }]) {
          const edit = JSON.stringify([Type, route, value, next]);
          if (!outcomes.has(edit)) {
            holder[key] = next;
            const changes = await compareAccess(before, await stackOf(JSON.stringify(whole)));
            holder[key] = value;
            const isDoubt = opened(changes).length === changes.mayChange.length;
            const doubt = changes.mayChange.every(({ unlabelled }) => unlabelled) ? 'unlabelled' : 'mayChange';
            outcomes.set(edit, opened(changes).length === 0 ? 'passes' : isDoubt ? doubt : 'gained');
          }
          const row = (counts[`${Type} ${route}`] ??= { passes: 0, gained: 0, mayChange: 0, unlabelled: 0 });
          row[outcomes.get(edit)]++;
        }
  }
  writeFileSync(REPORT, JSON.stringify(counts, undefined, 1));
  expect(counts['AWS::Lambda::Function MemorySize']).toMatchObject({ gained: 0, mayChange: 0, unlabelled: 0 });
});
