// Attributes that a resource has only with certain settings. Reading one that it lacks fails the stack.
import { remembered } from '../../base/remembered.ts';
import { child, type Node } from '../../document/tree/tree.ts';
import { lookUp } from '../../query/across-surveys.ts';
import { plainEntries } from '../../query/walk.ts';
import { usesOf } from '../../resolve/uses.ts';
import { conditionOf } from './conditions.ts';
import type { Fact } from './forms.ts';

/** By resource: the attributes that are surely read, each with its reader. */
const readingsIn = remembered((root: Node) => {
  const readings = new Map<string, { attribute: string; reader: string }[]>();
  for (const [reader, entry] of [...plainEntries(root, 'Resources'), ...plainEntries(root, 'Outputs')])
    for (const { name, attribute, guards } of child(entry, 'Condition') ? [] : usesOf(entry))
      if (attribute && guards.length === 0) readings.set(name, [...(readings.get(name) ?? []), { attribute, reader }]);
  return readings;
});

const noteReadings = lookUp('attributes', (survey, prefix = '', id = '') => {
  const root = survey.scopeAt(prefix)?.stack.resolution.root;
  return [JSON.stringify(root && readingsIn(root).get(id))];
});

/** Where the condition holds, it has no attribute that starts so. */
export function lacks(start: string, where: string): Fact {
  const { holds, words } = conditionOf(where);
  return {
    on: '',
    when(it, self) {
      const { scope, key } = self.site;
      noteReadings(scope.survey, scope.prefix, String(key));
      const read = readingsIn(scope.stack.resolution.root)
        .get(String(key))
        ?.find(({ attribute }) => attribute.startsWith(start));
      return read && holds(it, self) && `${read.reader} reads its ${read.attribute}.`;
    },
    says: `It has no ${start} where ${words}.`,
  };
}
