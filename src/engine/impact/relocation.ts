// Another name, region or account is no update: it is a new, empty stack, and the old one stays where it is.
import type { Environment } from '../model/environment.ts';
import { isWellFormed, SETTING_NAMES, type StackSetting } from '../parameters/stack-settings.ts';
import { describeChange } from './describe.ts';
import { amended, reasonOf, worstFirst } from './impacts.ts';
import type { ForecastGap, Link, Reason, ResourceImpact } from './model.ts';
import { startedBy } from './shift.ts';

export type Relocation = readonly (Link & { readonly name: StackSetting })[];

/** Empty for a stack that stays. */
export const relocationOf = (old: Environment, next: Environment): Relocation =>
  SETTING_NAMES.filter(
    (name) => old[name] !== next[name] && [old, next].every((side) => side[name] && isWellFormed(name, side[name])),
  ).map((name) => ({ kind: 'setting', name, detail: describeChange(old[name], next[name]), by: 'value' }));

export const relocationNote = (relocation: Relocation): string =>
  `The ${relocation.map(({ name, detail }) => `${name} ${detail}`).join(', and the ')}. That makes a new, empty stack, and leaves the old one behind.`;

export const oneSidedGap = (id: StackSetting): ForecastGap => ({
  code: 'setting',
  id,
  reason: 'Only one side gives it, so it is taken to be the same. If it is not, this is a new, empty stack.',
});

const LEFT_BEHIND = 'Its data is left behind in the old stack, and is deleted with that.';

/** The rows of the stack that is left and of the one that is made, as those of one change. */
export function relocated(
  left: readonly ResourceImpact[],
  made: readonly ResourceImpact[],
  relocation: Relocation,
): ResourceImpact[] {
  const reason = (verdict: Reason['verdict'], message: string): Reason =>
    reasonOf({ path: [], verdict, message, shift: startedBy(...relocation) });
  const rows = new Map(made.map((impact) => [impact.id, impact]));
  for (const old of left) {
    const next = rows.get(old.id);
    const flags = old.flags.map((flag) => (flag.code === 'data-loss' ? { ...flag, message: LEFT_BEHIND } : flag));
    const row = { ...(next ?? old), reasons: next?.reasons.filter(({ verdict }) => verdict !== 'add') ?? [], flags };
    const fate = next
      ? reason('replace', 'A new one is made in the new stack, and the old one is left behind.')
      : reason('remove', 'It is left behind, and the new stack has none.');
    rows.set(old.id, amended({ ...row, retain: undefined }, [fate]));
  }
  return worstFirst([...rows.values()]);
}
