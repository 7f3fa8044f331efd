import { own } from '../../document/tree/plain.ts';
import { isCustom } from '../../resource-types/resources.ts';
import { CACHE_RULES } from './caches.ts';
import { COMPUTE_RULES } from './compute.ts';
import { CONTAINER_RULES } from './containers.ts';
import { FIXED_RULES } from './fixed.ts';
import { IN_USE_RULES } from './in-use.ts';
import { CUSTOM_RESOURCE, MANAGEMENT_RULES } from './management.ts';
import { MESSAGING_RULES } from './messaging.ts';
import { RULE_SOURCES } from '../../query/sources.ts';
import type { Rule, Rules } from './model.ts';
import { NETWORK_RULES } from './network.ts';
import { ONE_WAY_RULES } from './one-way.ts';
import { RDS_RULES } from './rds.ts';
import { SEARCH_RULES } from './search.ts';
import { STORAGE_RULES } from './storage.ts';
import { TABLE_RULES } from './tables.ts';

/** A type may stand in several tables. Its rules are tried in this order. */
const TABLES = [
  FIXED_RULES,
  ONE_WAY_RULES,
  IN_USE_RULES,
  CACHE_RULES,
  COMPUTE_RULES,
  CONTAINER_RULES,
  MANAGEMENT_RULES,
  MESSAGING_RULES,
  NETWORK_RULES,
  RDS_RULES,
  SEARCH_RULES,
  STORAGE_RULES,
  TABLE_RULES,
];

export const RULES: Rules = Object.fromEntries(
  TABLES.flatMap((table) => Object.keys(table)).map((type) => [type, TABLES.flatMap((table) => table[type] ?? [])]),
);

export const rulesOf = (typeName: string): readonly Rule[] =>
  own(RULES, isCustom(typeName) ? CUSTOM_RESOURCE : typeName) ?? [];

export const pathsOf = ({ on }: Rule): string[] => on.trim().split(/\s+/);

/** A type's rules for a reader, in the order in which they are tried. */
export const describeRules = (typeName: string) =>
  rulesOf(typeName).map((rule) => ({
    properties: pathsOf(rule),
    dependsOnValues: rule.when !== undefined,
    verdict: rule.verdict,
    because: rule.because,
    source: RULE_SOURCES[rule.source],
  }));
