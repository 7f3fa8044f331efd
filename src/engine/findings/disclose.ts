// The one way in which a user's value reaches a message or a report.
import { callOf } from '../document/tree/functions.ts';
import { customTag } from '../document/tree/plain.ts';
import { printInline } from '../document/print/print.ts';
import { excerpt } from '../base/text.ts';
import { textOf } from '../document/tree/scalars.ts';
import { type Node } from '../document/tree/tree.ts';

export const MASK = '****';

/** A node, which knows by its steps where it came from, or a text together with that knowledge. */
export type UserValue = Node | { readonly text: string; readonly secret: boolean };

/** Whether any part of it came from a `NoEcho` field. */
export function isSecret(value: UserValue | undefined): boolean {
  if (!value || !('kind' in value)) return value?.secret ?? false;
  if (value.steps?.some(({ secret }) => secret)) return true;
  if (value.kind === 'scalar') return false;
  for (const inner of value.kind === 'list' ? value.items : value.entries.values()) if (isSecret(inner)) return true;
  return false;
}

/** `!Ref Password` names a secret without holding it, unless the name itself was made from one. */
function onlyNames(value: UserValue): boolean {
  const call = 'kind' in value ? callOf(value) : undefined;
  return call?.name === 'Ref' && !isSecret(call.argument);
}

export interface Disclosure {
  /** Longer text is cut. */
  readonly length?: number;
  /** Leaves text without quotes, as a name is written. */
  readonly bare?: boolean;
}

/** A value in words: text in quotes, anything else as one line of YAML, and a secret as stars. */
export function disclose(value: UserValue, { length = 60, bare = false }: Disclosure = {}): string {
  if (isSecret(value) && !onlyNames(value)) return MASK;
  const spelled = (text: string): string => (bare ? excerpt(text, length) : `"${excerpt(text, length)}"`);
  if (!('kind' in value)) return spelled(value.text);
  const text = customTag(value) ? undefined : textOf(value);
  return text === undefined ? excerpt(printInline(value), length) : spelled(text);
}
