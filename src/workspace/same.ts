/** Whether two pieces of plain data say the same. The order of keys does not count, nor a key without a value. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isRecord(a) || !isRecord(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  if (Array.isArray(a) && a.length !== b['length']) return false;
  return keysOf(a, b).every((key) => isSame(valueOf(a, key), valueOf(b, key)));
}

export type AnyRecord = Readonly<Record<string, unknown>>;

export const isRecord = (value: unknown): value is AnyRecord => typeof value === 'object' && value !== null;

export const keysOf = (...records: readonly (object | undefined)[]): string[] => [
  ...new Set(records.flatMap((record) => Object.keys(record ?? {}))),
];

/** Reads a key that may be called `constructor` or `__proto__`. */
export const valueOf = (record: unknown, key: string): unknown =>
  isRecord(record) && Object.hasOwn(record, key) ? record[key] : undefined;
