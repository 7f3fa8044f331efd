// Every key of a file is used, known to be harmless, or named.
import { didYouMean } from '../../base/close-match.ts';
import { excerpt } from '../../base/text.ts';
import { child, entriesOf, itemsOf, keySpan, type Node } from '../../document/tree/tree.ts';
import { warning, type Finding } from '../../findings/problem.ts';
import { BAD_FILE } from './collector.ts';

export const unusedKeys = (map: Node | undefined, known: readonly string[], advice = ''): Finding[] =>
  [...entriesOf(map).keys()]
    .filter((key) => !known.includes(key))
    .map((key) => {
      const others = known.filter((other) => !entriesOf(map).has(other));
      const hint = didYouMean(key, others) || (advice && ` ${advice}`);
      return warning(BAD_FILE, `The key "${excerpt(key)}" is not used.${hint}`, keySpan(map, key));
    });

/** Of a Proton spec. */
export const unusedSpecKeys = (root: Node): Finding[] => {
  const instances = child(root, 'instances');
  const advice = 'Values belong under "spec".';
  return [
    ...unusedKeys(root, ['proton', 'pipeline', ...(instances ? ['instances'] : ['instances', 'spec', 'name'])], advice),
    ...itemsOf(instances).flatMap((instance) => unusedKeys(instance, ['name', 'environment', 'spec'], advice)),
  ];
};
