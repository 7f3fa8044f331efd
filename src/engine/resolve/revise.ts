// A new value mostly changes a property or two of a resource, and nothing that is known about the resource as a whole.
import { withEntries, withEntry } from '../document/tree/edit.ts';
import type { Node } from '../document/tree/tree.ts';
import type { Resource } from './entries.ts';
import { Evaluation } from './evaluate.ts';
import { resized } from './size.ts';
import { Trace, type Surroundings, type Traced } from './trace.ts';

/** Works out again only the properties whose reads have changed. Gives nothing if more than their values would change. */
export function revised(surroundings: Surroundings, { result, trace }: Traced<Resource>): Resource | undefined {
  const { entry, otherReads } = result;
  const { resolved } = entry;
  const map = resolved?.kind === 'map' ? resolved.entries.get('Properties') : undefined;
  if (resolved?.kind !== 'map' || map?.kind !== 'map' || !surroundings.reads.allHold(otherReads)) return undefined;

  const values = new Map<string, Node>(map.entries);
  const properties = [...result.properties];
  let { size } = entry;
  for (const [at, { key, written, effects, reads }] of result.properties.entries()) {
    if (surroundings.reads.allHold(reads)) continue;
    const [old, fresh] = [values.get(key), new Trace()];
    const value = Evaluation.property(surroundings, fresh, written);
    if (!old || !value || value === written || !fresh.hasEffectsOf(effects)) return undefined;
    values.set(key, value);
    size = resized(size, old, value);
    properties[at] = { key, written, effects, reads: fresh.reads };
  }

  trace.reads.length = 0;
  for (const read of otherReads) trace.reads.push(read);
  for (const { reads } of properties) for (const read of reads) trace.noteRead(read);
  const next = withEntry(resolved, 'Properties', withEntries(map, values));
  return { entry: { ...entry, resolved: next, size }, properties, otherReads };
}
