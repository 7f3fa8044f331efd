// The difference between two versions of plain data that share what did not change, so that only edits cross to a worker.
import { commonPrefix, commonSuffix } from '../engine/helpers.ts';
import type { SourceFile } from '../engine/index.ts';

export type Delta =
  | { readonly kind: 'same' }
  | { readonly kind: 'new'; readonly value: unknown }
  /** `text` stands between the old text's first `head` and last `tail` characters. */
  | { readonly kind: 'text'; readonly head: number; readonly tail: number; readonly text: string }
  /** Each item is made from the old item at `from`. */
  | { readonly kind: 'list'; readonly items: readonly (readonly [from: number, Delta])[] }
  | { readonly kind: 'map'; readonly entries: readonly (readonly [key: string, Delta])[] };

const SAME: Delta = { kind: 'same' };
const SHORT_TEXT = 256;

type AnyMap = Readonly<Record<string, unknown>>;

const isMap = (value: unknown): value is AnyMap =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

const at = (map: AnyMap, key: string): unknown => (Object.hasOwn(map, key) ? map[key] : undefined);

function textDelta(old: string, next: string): Delta {
  const head = commonPrefix(old, next);
  const tail = commonSuffix(old, next, head);
  return { kind: 'text', head, tail, text: next.slice(head, next.length - tail) };
}

function listDelta(old: readonly unknown[], next: readonly unknown[]): Delta {
  const items = next.map((item, index) => {
    const found = old[index] === item ? index : old.indexOf(item);
    const from = found < 0 ? index : found;
    return [from, deltaOf(old[from], item)] as const;
  });
  const isSame = old.length === next.length && items.every(([from, delta], index) => from === index && delta === SAME);
  return isSame ? SAME : { kind: 'list', items };
}

function mapDelta(old: AnyMap, next: AnyMap): Delta {
  const keys = Object.keys(old);
  const entries = Object.entries(next).map(([key, value]) => [key, deltaOf(at(old, key), value)] as const);
  const isSame =
    keys.length === entries.length && entries.every(([key, delta], index) => key === keys[index] && delta === SAME);
  return isSame ? SAME : { kind: 'map', entries };
}

/** `text` took the place of `removed` characters at `offset`. */
export interface TextEdit {
  readonly offset: number;
  readonly removed: number;
  readonly text: string;
}

/** By the file that an edit made. The one before is held weakly, or each version would keep all that came before it. */
const edits = new WeakMap<object, { readonly from: WeakRef<object>; readonly delta: Delta }>();

/** The file with a new text. An editor that says how it came about spares joining the text and comparing it. */
export function withText(file: SourceFile, text: string, edit?: TextEdit): SourceFile {
  const next = { name: file.name, text };
  if (edit && text.length === file.text.length - edit.removed + edit.text.length) {
    const tail = file.text.length - edit.offset - edit.removed;
    const entries = [
      ['name', SAME],
      ['text', { kind: 'text', head: edit.offset, tail, text: edit.text }],
    ] as const;
    edits.set(next, { from: new WeakRef(file), delta: { kind: 'map', entries } });
  }
  return next;
}

export function deltaOf(old: unknown, next: unknown): Delta {
  if (old === next) return SAME;
  const edit = isMap(next) ? edits.get(next) : undefined;
  if (edit && old && edit.from.deref() === old) return edit.delta;
  if (typeof old === 'string' && typeof next === 'string' && next.length > SHORT_TEXT) return textDelta(old, next);
  if (Array.isArray(old) && Array.isArray(next)) return listDelta(old, next);
  return isMap(old) && isMap(next) ? mapDelta(old, next) : { kind: 'new', value: next };
}

/** What did not change keeps its identity, on which the engine's caches rest. */
export function withDelta(old: unknown, delta: Delta): unknown {
  switch (delta.kind) {
    case 'same':
      return old;
    case 'new':
      return delta.value;
    case 'text': {
      const text = old as string;
      return text.slice(0, delta.head) + delta.text + text.slice(text.length - delta.tail);
    }
    case 'list':
      return delta.items.map(([from, inner]) => withDelta((old as unknown[])[from], inner));
    case 'map':
      return Object.fromEntries(delta.entries.map(([key, inner]) => [key, withDelta(at(old as AnyMap, key), inner)]));
  }
}
