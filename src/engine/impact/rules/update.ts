// What a rule may ask about the two versions of a resource.
import type { Node } from '../../document/tree/tree.ts';
import { ask, type Settings } from '../../query/settings.ts';
import { alone, type Located } from '../../query/site.ts';

export interface Update {
  readonly was: Settings;
  readonly is: Settings;
  /** The new `UpdatePolicy`. */
  readonly policy: Settings;
  /** The top-level properties that change. */
  readonly changed: ReadonlySet<string>;
  /** The new version among its stack's resources, for a rule that follows references. */
  readonly linked: () => { readonly it: Settings; readonly self: Located } | undefined;
}

/** `on` is that of the row which asks. */
export type Test = (update: Update, on: string) => boolean;

export interface Versions {
  /** Resolved resources. */
  readonly before: Node;
  readonly after: Node;
  readonly changed: ReadonlySet<string>;
  /** Whether a new value changes through what it refers to, though it is written as before. */
  readonly moves: (node: Node) => boolean;
  readonly locate?: () => Located | undefined;
}

/** Nothing where the answer rests on a value that is not known. */
export function askOf(
  { before, after, changed, moves, locate }: Versions,
  test: Test,
  on: string,
): boolean | undefined {
  return ask((read) => {
    const update: Update = {
      was: read(alone(before)).at('Properties'),
      is: read(alone(after), moves).at('Properties'),
      policy: read(alone(after), moves).at('UpdatePolicy'),
      changed,
      linked() {
        const self = locate?.();
        return self && { it: read(self.site).at('Properties'), self };
      },
    };
    return test(update, on);
  });
}
