// CloudFormation hands a stack's tags to each resource that takes any, and on to its nested stacks.
import { own } from '../document/tree/plain.ts';
import type { Values } from '../model/environment.ts';
import { childrenMadeBy, type Stack } from '../pipeline/stack.ts';
import { readTraits } from '../resource-types/catalog.ts';
import { describeChange, placeOfResource, subjectOf } from './describe.ts';
import { amended, impactOf, reasonOf, worstFirst } from './impacts.ts';
import type { Link, Reason, ResourceImpact } from './model.ts';
import { startedBy } from './shift.ts';

export const tagChanges = (old: Values = {}, next: Values = {}): Link[] =>
  Object.keys({ ...old, ...next })
    .filter((key) => own(old, key) !== own(next, key))
    .map((key) => ({ kind: 'tag', name: key, detail: describeChange(own(old, key), own(next, key)), by: 'value' }));

const RETAGGED = "The stack's tags change, and it takes them. It is updated in place.";

const retagging = (chain: readonly Link[]): Reason =>
  reasonOf({ path: [], verdict: 'modify', message: RETAGGED, shift: startedBy(...chain) });

const ofOwnTags = (impact: ResourceImpact | undefined): Reason | undefined =>
  impact?.type.startsWith('AWS::CloudFormation::Stack')
    ? impact.reasons.find(
        ({ property, certainty }) => property.startsWith('Properties.Tags') && certainty === 'certain',
      )
    : undefined;

/** The rows, with what the tags of the root, of a nested stack or of a stack set modify. */
export async function withStackTags(
  impacts: readonly ResourceImpact[],
  root: Stack,
  changes: readonly Link[],
): Promise<readonly ResourceImpact[]> {
  if (changes.length === 0 && !impacts.some(ofOwnTags)) return impacts;
  const traits = await readTraits();
  const rows = new Map(impacts.map((impact) => [impact.id, impact]));
  function visit(stack: Stack, inherited: Reason | undefined): void {
    for (const resource of stack.resources.values()) {
      const { type } = resource;
      const id = stack.prefix + resource.id;
      const known = rows.get(id);
      if (known?.verdict === 'add') continue;
      if (inherited && traits.get(type)?.tags) {
        const subject = { ...subjectOf(stack, resource), place: placeOfResource(stack, resource) };
        rows.set(id, amended(known ?? impactOf(subject, [], []), [inherited]));
      }
      const edit = ofOwnTags(known);
      for (const nested of childrenMadeBy(stack, resource.id))
        if (nested.stack) visit(nested.stack, edit ? retagging(edit.chain) : inherited);
    }
  }
  visit(root, changes.length > 0 ? retagging(changes) : undefined);
  return worstFirst([...rows.values()]);
}
