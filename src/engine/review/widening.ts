import { fieldOf, type Stack } from '../pipeline/stack.ts';
import { compareAccess } from './access/changes.ts';
import type { Grant } from './model.ts';
import { fieldsBehind } from './text.ts';

export async function widened(before: Stack, after: Stack): Promise<Map<string, Grant[]>> {
  const { gained, lost } = await compareAccess(before, after);
  // A field that also takes access away only moves it, as the name of a bucket does.
  const moving = new Set(lost.flatMap(fieldsBehind));
  const fields = [...new Set(gained.flatMap(fieldsBehind))].filter(
    (field) => !moving.has(field) && fieldOf(before, field)?.text !== fieldOf(after, field)?.text,
  );
  return new Map(fields.map((field) => [field, gained.filter((grant) => fieldsBehind(grant).includes(field))]));
}
