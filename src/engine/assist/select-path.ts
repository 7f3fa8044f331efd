// Spells a path so that it survives regeneration: list items by name where they have one.
import { child, entriesOf, type ListNode, type Node, type Path } from '../document/tree.ts';
import { enter } from '../patch/change.ts';
import { formatDotted, formatPointer, type PathStep } from '../patch/path.ts';
import { selectable, selectorText } from '../patch/walk.ts';

const NAME_KEYS = [/^(?:Name|Key|Sid|Id)$/i, /(?:Name|Key|Id)$/];

export function selectorOf(list: ListNode, item: Node): PathStep | undefined {
  const keys = NAME_KEYS.flatMap((pattern) => [...entriesOf(item).keys()].filter((key) => pattern.test(key)));
  const others = selectable(list).map(({ node }) => node);
  for (const name of keys) {
    const value = selectorText(child(item, name));
    if (
      value &&
      !value.includes('\n') &&
      others.filter((other) => selectorText(child(other, name)) === value).length === 1
    )
      return { kind: 'match', name, value };
  }
  return undefined;
}

export function selectPath(root: Node, path: Path): string {
  if (path.length === 0 || path.includes('')) return formatPointer(path);
  let node: Node | undefined = root;
  const steps = path.map((step, index): PathStep => {
    const parent = node;
    node = enter(parent, step);
    if (typeof step === 'string') return { kind: 'name', name: step };
    const isArgument = String(path[index - 1]).startsWith('Fn::');
    return (
      (parent?.kind === 'list' && node && !isArgument && selectorOf(parent, node)) || {
        kind: 'index',
        name: String(step),
      }
    );
  });
  return formatDotted(steps);
}
