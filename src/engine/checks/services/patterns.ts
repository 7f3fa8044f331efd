// Filters in the language of event patterns, where AWS's validator does not read them.
import { isJsonObject, type JsonObject } from '../../document/tree/plain.ts';
import { inDocument, isPlain, isUnsure, json, mapsIn, quoted } from './documents.ts';
import type { Fact } from './forms.ts';

const MATCHERS = ['prefix', 'suffix', 'anything-but', 'numeric', 'exists', 'cidr', 'wildcard', 'equals-ignore-case'];

function faultIn(filter: JsonObject): string | undefined {
  const faults = Object.entries(filter).map(([key, value]) => {
    if (isUnsure(value) || key === '$or') return undefined;
    if (isJsonObject(value)) return faultIn(value);
    if (!Array.isArray(value) || value.length === 0) return `${quoted(key)} has no list of values.`;
    const stray = mapsIn(value)
      .flatMap(Object.keys)
      .find((name) => isPlain(name) && !MATCHERS.includes(name));
    return stray && `${quoted(stray)} is no kind of match.`;
  });
  return faults.find(Boolean);
}

export const pattern = (names: string): Fact[] => [
  ...json(names),
  ...inDocument(names, faultIn, 'A filter gives each key a list of values, or of matches such as {prefix: a}'),
];
