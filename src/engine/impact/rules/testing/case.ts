// How a test writes an update down, with the verdict that it expects.

/** The properties of both versions, and the UpdatePolicy, as the insides of YAML flow maps. */
export type Case = readonly [verdict: string, before: string, after: string, policy?: string];

/** By type, without `AWS::`. */
export type Cases = Readonly<Record<string, readonly Case[]>>;

/** One property, by its dotted path, from one value to another. `-` is no value. */
export function change(verdict: string, path: string, before: string, after: string, rest = '', policy?: string): Case {
  const side = (value: string) =>
    [
      value === '-'
        ? ''
        : path.split('.').reduceRight((inner, key, at) => (at ? `{${key}: ${inner}}` : `${key}: ${inner}`), value),
      rest,
    ]
      .filter(Boolean)
      .join(', ');
  return [verdict, side(before), side(after), policy];
}

export const versions = (path: string, forward = 'modify', [old, next] = ['"3.6"', '"3.10"']) => [
  change('refused', path, next, old),
  change(forward, path, old, next),
];
export const sizes = (path: string) => [change('refused', path, '100', '50'), change('modify', path, '50', '100')];
export const tagged = change('modify', 'Tags', '[{Key: a, Value: a}]', '[{Key: a, Value: b}]');
export const database = (engine: string, version: string, more = '') =>
  `Engine: ${engine}, EngineVersion: "${version}"${more}`;
