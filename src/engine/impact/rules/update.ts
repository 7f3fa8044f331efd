// What a rule may ask about the two versions of a resource.
import { child, itemsOf, nodeAt, type Node } from '../../document/tree.ts';
import { isUnknown, knownText } from '../../resolve/context.ts';
import { fingerprint } from '../../resolve/normal-form.ts';
import { choiceOf } from '../../resolve/uses.ts';

/**
 * Reads resolved values by dotted path. Whatever it has to answer without knowing, it reports to `doubt`, so that a rule
 * is a plain test and still never passes an unknown for false.
 */
export class Settings {
  private readonly node: Node | undefined;
  private readonly doubt: () => void;

  constructor(node: Node | undefined, doubt: () => void) {
    this.node = node;
    this.doubt = doubt;
  }

  private at(path: string): Node | undefined {
    let { node } = this;
    for (const step of path.split('.').filter(Boolean)) {
      if (isUnknown(node)) this.doubt();
      node = child(node, step);
    }
    if (choiceOf(node)) this.doubt();
    return node;
  }

  /** An empty text or list is as good as none. */
  has(path: string): boolean {
    const node = this.at(path);
    return node !== undefined && knownText(node) !== '' && !(node.kind === 'list' && node.items.length === 0);
  }

  text(path: string, absent = ''): string {
    const node = this.at(path);
    const text = knownText(node);
    if (node && (text === undefined || text.includes('{{resolve:'))) this.doubt();
    return text ?? absent;
  }

  isOn(path: string, absent = false): boolean {
    return this.text(path, String(absent)).toLowerCase() === 'true';
  }

  /** `NaN` where it is absent, which no comparison holds of. */
  number(path: string): number {
    return Number(this.text(path, 'absent'));
  }

  /** Equal for equal values. */
  print(path = ''): string {
    const node = this.at(path);
    return node ? fingerprint(node) : '';
  }

  items(path: string): Settings[] {
    const node = this.at(path);
    if (isUnknown(node)) this.doubt();
    return itemsOf(node).map((item) => new Settings(item, this.doubt));
  }

  /** A list's items by the value of one of their keys. */
  by(path: string, key: string): Map<string, Settings> {
    return new Map(this.items(path).map((item) => [item.print(key), item]));
  }
}

export interface Update {
  readonly was: Settings;
  readonly is: Settings;
  /** The new `UpdatePolicy`. */
  readonly policy: Settings;
  /** The top-level properties that change. */
  readonly changed: ReadonlySet<string>;
}

export const updateOf = (before: Node, after: Node, changed: ReadonlySet<string>, doubt: () => void): Update => ({
  was: new Settings(child(before, 'Properties'), doubt),
  is: new Settings(child(after, 'Properties'), doubt),
  policy: new Settings(nodeAt(after, ['UpdatePolicy']), doubt),
  changed,
});
