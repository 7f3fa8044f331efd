// The shape of IAM's data, which src/build/iam.ts writes and iam.ts reads.
import type { Json } from '../document/tree/plain.ts';

/** As in the IAM console's policy summary, from mildest to strongest. */
export const ACCESS_LEVELS = ['List', 'Read', 'Tagging', 'Write', 'Permissions management'] as const;
export type AccessLevel = (typeof ACCESS_LEVELS)[number];

/** The names of one service's actions, without the prefix. */
export type ServiceActions = Readonly<Partial<Record<AccessLevel, readonly string[]>>>;

export interface IamIndex {
  /** Titles by action prefix. */
  readonly services: Readonly<Record<string, string>>;
  /** The accounts from which AWS itself delivers load balancer logs. */
  readonly awsAccounts: readonly string[];
}

/** The statements of AWS's managed policies, by name in lower case. */
export type ManagedPolicies = Readonly<Record<string, Json>>;

export const IAM_INDEX_FILE = 'iam-index.json';
/** A list of AWS's managed policies, each with its path: `service-role/AWSLambdaRole`. */
export const POLICY_NAMES_FILE = 'iam-policy-names.json';

/** Names share files, because the page stores each file for use offline with a request of its own. */
function shardOf(name: string, count: number): number {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = (hash * 31 + name.charCodeAt(at)) % 1_000_003;
  return hash % count;
}

export const actionsFile = (service: string): string => `iam-actions-${shardOf(service, 32)}.json`;
export const policiesFile = (name: string): string => `iam-policies-${shardOf(name, 48)}.json`;
