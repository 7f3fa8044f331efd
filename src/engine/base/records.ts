export const namesOf = (items: readonly { readonly name: string }[]): string[] => items.map(({ name }) => name);

type Table<Value> = Readonly<Record<string, Value>>;

/** The entries that pass. A key may be called `__proto__`, here and in `mapValues`. */
export const picked = <Value>(table: Table<Value>, passes: (key: string, value: Value) => unknown): Table<Value> =>
  Object.fromEntries(Object.entries(table).filter(([key, value]) => passes(key, value)));

export const mapValues = <From, To>(table: Table<From>, change: (value: From, key: string) => To): Table<To> =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));
