import { describe, expect, test } from 'vitest';
import { checkResources } from '../check.ts';
import { locate } from '../document/locate.ts';
import { DATA, realTemplates } from '../testing/data.ts';
import { resolved } from '../testing/rendering.ts';

test('x', async () => {
  const out = [];
  for (const { name, text } of realTemplates()) {
    for (const f of await checkResources(await resolved(text), true)) {
      const p = locate(f, '');
      out.push(
        `${f.severity[0]} ${name.slice(10).replace('aws-cloudformation-templates', 'A')}:${p.range.line} ${f.code} ${f.message.slice(0, 170)}`,
      );
    }
  }
  (await import('node:fs')).writeFileSync('/tmp/real.txt', out.sort().join('\n'));
});
