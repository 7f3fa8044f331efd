import { fieldOf, type Stack } from '../pipeline/stack.ts';
import { compareAccess } from './access/changes.ts';
import type { AccessSetting, Explained, Grant } from './model.ts';
import { fieldsBehind } from './text.ts';

export interface Widening {
  readonly gained: readonly Grant[];
  readonly mayChange: readonly AccessSetting[];
}

export async function widened(before: Stack, after: Stack): Promise<Map<string, Widening>> {
  const changes = await compareAccess(before, after);
  // A form is there to be filled in, so it does not remark on what is merely not known to be harmless.
  const mayChange = changes.mayChange.filter(({ unlabelled }) => !unlabelled);
  // A field that also takes access away only moves it, as the name of a bucket does.
  const moving = new Set(changes.lost.flatMap(fieldsBehind));
  const fields = [...new Set([...changes.gained, ...mayChange].flatMap(fieldsBehind))].filter(
    (field) => !moving.has(field) && fieldOf(before, field)?.text !== fieldOf(after, field)?.text,
  );
  return new Map(
    fields.map((field) => {
      const isBehind = (one: Explained): boolean => fieldsBehind(one).includes(field);
      return [field, { gained: changes.gained.filter(isBehind), mayChange: mayChange.filter(isBehind) }];
    }),
  );
}
