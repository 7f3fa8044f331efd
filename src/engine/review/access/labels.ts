// The bearing of a property in its place: from its type's row, its name, and what it is in.
import { remembered } from '../../base/remembered.ts';
import { own } from '../../document/tree/plain.ts';
import type { ResourceType, Schema } from '../../resource-types/model.ts';
import { shapeOf } from '../../resource-types/property.ts';
import { wordsOf } from '../../resource-types/words.ts';
import { bearingOf, isCosmetic, isNeutral, type Bearing } from './bearing.ts';
import type { TypeExceptions } from './exceptions.ts';
import { harmlessness, TUNING } from './harmless.ts';
import { isTellingKey } from './telling-values.ts';

export interface Label {
  readonly bearing: Bearing;
  /** That of an item, if it is a list. Nothing inside a map or a document that takes any keys. */
  readonly schema: Schema | undefined;
}

function itemSchema(type: ResourceType, schema: Schema): Schema {
  const shape = shapeOf(type, schema);
  return shape.items
    ? { ...itemSchema(type, shape.items), description: shape.description, refersTo: shape.refersTo }
    : shape;
}

function byName(key: string, schema: Schema | undefined) {
  const words = wordsOf(key);
  return { schema, access: TUNING.test(words) ? 'plain' : bearingOf(key, schema), rest: harmlessness(words, schema) };
}

const declared = remembered((schema: Schema, type: ResourceType, key: string) => byName(key, itemSchema(type, schema)));

const UNREAD = new Set<Bearing | undefined>(['ignored', 'code', 'script', 'variables']);

/** What a property takes over from one that bears on access. */
function within(outer: Bearing, inner: Bearing | undefined): Bearing {
  if (inner === 'role' || inner === 'group') return inner;
  if (outer === 'limit' && inner === 'plain') return inner;
  // A firewall's variables are not a function's.
  if (UNREAD.has(inner) || inner === 'plain') return within(outer, undefined);
  if (outer === 'denied' || outer === 'role' || outer === 'group') return outer;
  if (outer === 'limit') return inner ?? 'other';
  return inner === undefined || inner === 'other' ? outer : inner;
}

/** `QueueName` in a `Queue`, or `DBInstanceIdentifier` in a `DBInstance`. */
function isOwnName({ typeName, nameProperty }: ResourceType, key: string): boolean {
  const subject = /^(.+)(?:Name|Identifier|Id)$/.exec(key)?.[1];
  return !/Domain|Host/.test(key) && (key === nameProperty || (subject !== undefined && typeName.endsWith(subject)));
}

export function labelOf(
  type: ResourceType | undefined,
  { bearings }: TypeExceptions,
  { bearing: outer, schema: around }: Label,
  route: readonly string[],
): Label {
  const key = route.at(-1) ?? '';
  const named = bearings.get(route.join('.'));
  if (UNREAD.has(outer))
    return { schema: undefined, bearing: named ?? (outer === 'script' && isTellingKey(key) ? 'opening' : outer) };
  const written = around?.properties && own(around.properties, key);
  const { schema, access, rest } = type && written ? declared(written, type, key) : byName(key, undefined);
  const label = (bearing: Bearing): Label => ({ schema, bearing });
  // Nobody has looked at a property that is newer than AWS's data, or than the labels.
  const isNew = written ? written.unlabelled : around?.properties !== undefined;
  const excepted = named ?? (route.length === 1 && !isNew ? bearings.get('*') : undefined);
  if (excepted) return label(excepted);
  if (isCosmetic(key) || (route.length <= 2 && outer === 'denied' && key === 'Name')) return label('ignored');
  if (!isNeutral(outer)) return label(within(outer, isNew && access === 'plain' ? undefined : access));
  if (access && access !== 'plain' && !UNREAD.has(access)) return label(access);
  if (isNew) return label('unlabelled');
  if (type && route.length === 1 && isOwnName(type, key)) return label('plain');
  // What neither exposes nor protects anything may be switched on and off.
  if (type && !type.access && route.length === 1 && /^(?:Status|State|Enabled)$/.test(key)) return label('plain');
  const bearing = access ?? rest ?? outer;
  // That logs go to a bucket of the template is harmless. Elsewhere, what a resource is tied to may matter.
  return label(bearing === 'pointer' && outer === 'unlabelled' ? outer : bearing);
}
